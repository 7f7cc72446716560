# Where there is nvcc but no GPU, only the simulator's program gets past reading its input.
set(program transpose_solution)
if(TARGET transpose_solution_sim)
  set(program transpose_solution_sim)
endif()
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

wb_expect(transpose.gives_the_handouts_example STATUS 0 OUTPUT "is correct"
          COMMAND ${program} -i "${here}/example.csv" -e "${here}/example_transposed.csv")
wb_expect(transpose.turns_an_empty_matrix STATUS 0 OUTPUT "is correct"
          COMMAND ${program} -i "${here}/no_rows.raw" -e "${here}/no_columns.raw")
wb_expect(transpose.refuses_rows_of_unequal_length STATUS 2 OUTPUT "ragged.csv.*2"
          COMMAND ${program} -i "${here}/ragged.csv")

if(TARGET wb::sim)
  wb_expect(transpose.names_the_fault_behind_wrong_values STATUS 0
            OUTPUT "one_test_for_both[^\n]*\n +rejected on [^\n]*one_test_for_both.cu:[0-9]+: error: "
            COMMAND wb_cli check transpose --wrong --step 3_ --on sim)
endif()
