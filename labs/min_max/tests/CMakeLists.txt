wb_expect(min_max.refuses_an_empty_input STATUS 2 OUTPUT "empty.raw is empty"
          COMMAND min_max_solution -i "${CMAKE_CURRENT_SOURCE_DIR}/empty.raw")
wb_expect(min_max.rejects_a_step_that_leaves_state_behind STATUS 0
          OUTPUT "right_only_once[^\n]*\n +rejected on [0-9]+:"
          COMMAND wb_cli check min_max --wrong --step 4_tuned)
