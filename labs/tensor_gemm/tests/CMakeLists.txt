# Where there is nvcc but no GPU, only the simulator's program gets past reading its input.
set(program tensor_gemm_solution)
if(TARGET tensor_gemm_solution_sim)
  set(program tensor_gemm_solution_sim)
endif()
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(example -i "${here}/a.csv,${here}/b.csv")
set(extreme -i "${here}/extreme.csv,${here}/extreme.csv")

wb_expect(tensor_gemm.rounds_its_inputs_to_bf16 STATUS 0 OUTPUT "is correct"
          COMMAND ${program} ${example} -e "${here}/product_in_bf16.csv" --atol 0)
foreach(precision IN ITEMS fp32 fp64)
  wb_expect(tensor_gemm.keeps_all_digits_in_${precision} STATUS 0 OUTPUT "is correct"
            COMMAND ${program} ${example} -e "${here}/product.csv" --atol 0 --precision ${precision})
endforeach()
wb_expect(tensor_gemm.gives_zeros_for_no_terms STATUS 0 OUTPUT "is correct"
          COMMAND ${program} -i "${here}/no_columns.raw,${here}/no_rows.raw" -e "${here}/zeros.csv")
wb_expect(tensor_gemm.refuses_sizes_that_do_not_match STATUS 2 OUTPUT "must have 3 rows, but it is 2 x 3"
          COMMAND ${program} -i "${here}/a.csv,${here}/a.csv")
wb_expect(tensor_gemm.refuses_to_split_infinity STATUS 2 OUTPUT "has inf in row 2, column 2"
          COMMAND ${program} ${extreme} --precision fp32)

if(NOT TARGET wb::sim OR NOT BUILD_SOLUTION OR NOT EXISTS "${here}/../solution")
  return()
endif()

wb_expect(tensor_gemm.names_the_precision_of_a_step STATUS 77 OUTPUT "06_fp64 is for --precision fp64"
          COMMAND ${program} ${example} --step 06)

function(expect_on card name)
  wb_expect(${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "WB_SIM_GPU=${card}")
endfunction()

expect_on(t4 tensor_gemm.a_t4_runs_four_steps_and_skips_the_fifth STATUS 0
  OUTPUT "04_swizzle on .*05_pipeline skipped: cp.async needs compute capability 8.0, and this GPU has 7.5.*is correct"
  COMMAND ${program} --case bf16_17x33x9 --step all)

# No checked case has enough large tiles for an H100, so give it only two multiprocessors. Small
# tiles would take 6 and 9 blocks.
file(READ "${PROJECT_SOURCE_DIR}/sim/cards/h100.json" card)
string(JSON card SET "${card}" multiprocessors 2)
file(CONFIGURE OUTPUT small_h100.json CONTENT "@card@" @ONLY)
set(cases bf16_130x270x150 fp64_130x70x150)
set(large_tiles 2 6)
foreach(case blocks IN ZIP_LISTS cases large_tiles)
  set(test tensor_gemm.large_tiles_are_right_on_${case})
  expect_on("${CMAKE_CURRENT_BINARY_DIR}/small_h100.json" ${test} STATUS 0
            OUTPUT "is correct.*1 launch, ${blocks} blocks" COMMAND ${program} --case ${case})
  set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT "WB_SIM_PROFILE=${case}.json")
endforeach()

# The simulator's steps are built for an H100. A T4's own build takes fp16, and other instructions.
add_executable(tensor_gemm_for_t4)
wb_apply_conventions(tensor_gemm_for_t4)
wb_sim_sources(tensor_gemm_for_t4 ../right/04_swizzle/rotated_rows.cu)
target_compile_options(tensor_gemm_for_t4 PRIVATE -arch=sm_75)
target_compile_definitions(tensor_gemm_for_t4 PRIVATE WB_STEP_NAME="04_swizzle" WB_STEP_ORDER=0 WB_STEP_PEER="")
target_include_directories(tensor_gemm_for_t4 PRIVATE ..)
target_link_libraries(tensor_gemm_for_t4 PRIVATE tensor_gemm_main_sim tensor_gemm_cases)
expect_on(t4 tensor_gemm.a_build_without_bf16_is_right STATUS 0 OUTPUT "is correct"
          COMMAND tensor_gemm_for_t4 --case bf16_130x270x150)
expect_on(t4 tensor_gemm.a_build_without_bf16_skips_what_fp16_cannot_hold STATUS 77
          OUTPUT "without bf16, and fp16 cannot hold the input's value 1.0" COMMAND tensor_gemm_for_t4 ${extreme})
