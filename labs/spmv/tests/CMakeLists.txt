# The simulator's program, which runs on any machine.
set(program spmv_solution)
if(TARGET spmv_solution_sim)
  set(program spmv_solution_sim)
endif()
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

foreach(vector IN ITEMS x.txt x.mtx)
  wb_expect(spmv.multiplies_a_symmetric_matrix_by_${vector} STATUS 0 OUTPUT "is correct"
            COMMAND ${program} --step all -i "${here}/symmetric.mtx,${here}/${vector}" -e "${here}/y.txt")
endforeach()
wb_expect(spmv.tells_an_error_in_the_sixth_digit STATUS 1 OUTPUT "1 of 3 values differ"
          COMMAND ${program} -i "${here}/symmetric.mtx,${here}/x.txt" -e "${here}/nearly_y.txt")
wb_expect(spmv.refuses_a_vector_of_another_length STATUS 2 OUTPUT "has 4 columns, but .*x.txt has 3"
          COMMAND ${program} -i "${PROJECT_SOURCE_DIR}/datasets/spmv/example/input0.mtx,${here}/x.txt")
wb_expect(spmv.refuses_a_matrix_as_the_vector STATUS 2 OUTPUT "is 3 x 3, and so no vector"
          COMMAND ${program} -i "${here}/symmetric.mtx,${here}/symmetric.mtx")
wb_expect(spmv.skips_ell_where_it_is_all_padding STATUS 77 OUTPUT "ELL would pad"
          COMMAND ${program} --step 4_ell --case power_law_32K)

wb_add_test(spmv_picture_test SOURCES picture_test.cpp ../picture.cpp LIBRARIES wb::wb)

if(TARGET wb::sim AND TARGET ${program})
  add_test(NAME spmv.agrees_with_scipy_on_public_matrices
           COMMAND "${here}/public_matrices.sh" $<TARGET_FILE:${program}>)
  set_tests_properties(spmv.agrees_with_scipy_on_public_matrices PROPERTIES LABELS quick SKIP_RETURN_CODE 77)
endif()

# With so little shared memory, panels are full before they have their share of the work.
if(TARGET wb::sim)
  set(small_card "${CMAKE_CURRENT_BINARY_DIR}/little_shared_memory.json")
  file(READ "${PROJECT_SOURCE_DIR}/sim/cards/t4.json" card)
  string(JSON card SET "${card}" block_shared_bytes_opt_in 4096)
  file(CONFIGURE OUTPUT "${small_card}" CONTENT "@card@" @ONLY)
  wb_expect(spmv.panels_fit_the_shared_memory_of_the_card STATUS 0 OUTPUT "is correct"
            COMMAND wb_cli run spmv --gpu "${small_card}" -- --step 7_ --case long_rows)
endif()
