# matmult-benchmark runs the solutions or, where there are none, the templates. A build with both
# also has matmult-benchmark-template.
add_library(matmul_delft OBJECT EXCLUDE_FROM_ALL matmult_benchmark.cpp ../runners/cuda.cpp)
wb_apply_conventions(matmul_delft)
target_link_libraries(matmul_delft PUBLIC wb::wb matmul_runners)

set(program matmult-benchmark)
foreach(edition IN ITEMS solution template)
  set(steps "")
  foreach(step IN ITEMS 01_dot_product 02_three_loops 06_avx_packed 07_openmp
                        10_opencl_register_tiles)
    if(TARGET matmul_${edition}_${step}_cpu_objects)
      list(APPEND steps matmul_${edition}_${step}_cpu_objects)
    endif()
  endforeach()
  if(steps)
    add_executable(${program})
    target_link_libraries(${program} PRIVATE matmul_delft matmul_cases ${steps})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
    set(program matmult-benchmark-template)
  endif()
endforeach()

if(TARGET matmul_solution)
  wb_expect(matmul.matmult_benchmark_prints_csv STATUS 0
    OUTPUT "^experiment,precision,threads,size,.*\nvector,float,1,4,1,.*\nmatrix,double,1,8,2,[^\n]*\n$"
    COMMAND matmult-benchmark -v -m -x 2 -y 3 -r 2)
  wb_expect(matmul.matmult_benchmark_runs_the_tests STATUS 0
    OUTPUT "vector / float_1x1x1: passed.*matrix: all [1-9][0-9]* tests passed"
    COMMAND matmult-benchmark -t -u -v -m -y 1)
  wb_expect(matmul.matmult_benchmark_refuses_a_backward_range STATUS 2 OUTPUT "-x 9 is above -y 8"
    COMMAND matmult-benchmark -m -x 9)
endif()
