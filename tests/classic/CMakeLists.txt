# Programs in the style of existing courses, run through the wb command.
if(NOT TARGET wb_cli)
  return()
endif()

function(classic_scenario name)
  add_test(NAME classic.${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scenarios.sh" "${CMAKE_BINARY_DIR}" ${ARGN})
  set_tests_properties(classic.${name} PROPERTIES LABELS quick SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

# The wb command builds the programs. These targets only tell clang-tidy how.
function(classic_program name)
  add_library(classic_${name} OBJECT EXCLUDE_FROM_ALL programs/${name}.cpp)
  target_link_libraries(classic_${name} PRIVATE wb::wb ${ARGN})
endfunction()

foreach(scenario IN ITEMS runs_an_old_lab rejects_a_wrong_answer keeps_the_verdict_after_a_fault
                          reads_datasets_as_courses_keep_them)
  classic_scenario(${scenario} ${scenario})
endforeach()
classic_scenario(gputk_histogram passes histogram.cu Histogram)
classic_scenario(image passes greyscale.cu Greyscale)
classic_scenario(thrust passes thrust_scan.cu Scan)
classic_scenario(openacc passes openacc_add.cpp VectorAdd)
classic_program(dataset_generator)
classic_program(openacc_add)

find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
  classic_scenario(openmp passes openmp_sparse_product.cpp SparseProduct)
  classic_program(openmp_sparse_product OpenMP::OpenMP_CXX)
else()
  classic_scenario(openmp skip "this compiler has no OpenMP")
endif()

find_package(OpenCL QUIET)
if(OpenCL_FOUND)
  classic_scenario(opencl passes opencl_add.cpp VectorAdd)
  classic_program(opencl_add OpenCL::OpenCL)
  target_compile_definitions(classic_opencl_add PRIVATE WB_USE_OPENCL)
else()
  classic_scenario(opencl skip "OpenCL is not installed")
endif()

if(BUILD_LIBWB_LIBRARY)
  set(course_options "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}")
  if(TARGET wb::cuda)
    list(APPEND course_options "-DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER}")
  endif()
  classic_scenario(builds_in_a_course builds_in_a_course "${CMAKE_COMMAND}" ${course_options})
endif()
