wb_expect(min_max.refuses_an_empty_input STATUS 2 OUTPUT "empty.raw is empty"
          COMMAND min_max_solution -i "${CMAKE_CURRENT_SOURCE_DIR}/empty.raw")
