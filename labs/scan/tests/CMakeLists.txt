# Where there is nvcc but no GPU, only the simulator's program gets past reading its input.
set(program scan_solution)
if(TARGET scan_solution_sim)
  set(program scan_solution_sim)
endif()
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

wb_expect(scan.gives_the_handouts_example STATUS 0 OUTPUT "is correct"
          COMMAND ${program} -i "${here}/example.txt" --exclusive -e "${here}/example_exclusive.txt")
wb_expect(scan.wraps_round_in_both_directions STATUS 0 OUTPUT "is correct"
          COMMAND ${program} -i "${here}/limit.txt" -e "${here}/limit_sums.txt")
wb_expect(scan.gives_no_sums_for_no_values STATUS 0 OUTPUT "is correct"
          COMMAND ${program} -i "${here}/empty.raw" -e "${here}/empty.raw")

if(NOT TARGET wb::sim)
  return()
endif()

# On this card most blocks cannot start until others have ended.
set(small_card "${CMAKE_CURRENT_BINARY_DIR}/one_multiprocessor.json")
file(READ "${PROJECT_SOURCE_DIR}/sim/cards/t4.json" card)
string(JSON card SET "${card}" multiprocessors 1)
file(CONFIGURE OUTPUT "${small_card}" CONTENT "@card@" @ONLY)

foreach(order IN ITEMS reverse 1)
  set(test scan.looks_back_on_a_full_gpu_in_order_${order})
  wb_expect(${test} STATUS 0 OUTPUT "5_look_back.*is correct.*6_tuned.*is correct"
            COMMAND ${program} --step 5_ --case 150001 --then --step 6_ --case 850003)
  if(TEST ${test})
    set_tests_properties(${test} PROPERTIES
                         ENVIRONMENT "WB_SIM_GPU=${small_card};WB_SIM_ORDER=${order}")
  endif()
endforeach()
wb_expect(scan.a_look_back_by_block_index_deadlocks_on_a_full_gpu STATUS 0
          OUTPUT "tile_from_block_index[^\n]*\n +rejected on [^\n]*deadlock"
          COMMAND wb_cli check scan --wrong --step 5_look_back --gpu "${small_card}")
