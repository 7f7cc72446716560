# A made-up class, graded through the wb command: here, on Slurm and as Gradescope would.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT TARGET wb_cli)
  return()
endif()

wb_add_test(wb_grading_test LIBRARIES wb_cli_core SOURCES course_test.cpp grader_test.cpp
            marks_file_test.cpp platforms_test.cpp speed_test.cpp submissions_test.cpp)
if(TARGET wb_grading_test)
  target_compile_definitions(wb_grading_test PRIVATE KIT="${PROJECT_SOURCE_DIR}")
endif()

function(grading_scenario label script name)
  add_test(NAME grading.${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${CMAKE_BINARY_DIR}" ${name})
  set_tests_properties(grading.${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

add_executable(in_a_cell in_a_cell.cpp)
wb_apply_conventions(in_a_cell)
target_link_libraries(in_a_cell PRIVATE wb_cli_core)
foreach(name IN ITEMS one_program_has_a_gpu_at_a_time debians_nvcc_finds_its_profile
                      apparmor_is_named_with_the_way_on)
  grading_scenario(quick machines.sh ${name})
endforeach()

if(BUILD_LIBWB_LIBRARY)
  grading_scenario(quick term.sh a_term_runs_from_release_to_upload)
endif()
if(NOT TARGET min_max_solution OR NOT TARGET wb::sim)
  return()
endif()

foreach(name IN ITEMS a_class_gets_the_marks_it_deserves an_interrupted_run_resumes
                      bubblewrap_confines a_separate_user_confines bad_requests_are_refused
                      a_job_script_keeps_text_as_text the_example_courses_release_and_grade)
  grading_scenario(quick scenarios.sh ${name})
endforeach()
foreach(name IN ITEMS run_chooses_the_card_and_the_order run_links_the_libraries_that_a_file_uses
                      bench_estimates_and_report_says_so)
  grading_scenario(quick simulated.sh ${name})
endforeach()
grading_scenario(slow simulated.sh speed_marks_follow_the_estimate)
grading_scenario(slow simulated.sh an_estimate_sees_the_one_block_that_is_slow)
grading_scenario(slow scenarios.sh opencl_steps_run_the_students_kernel)
grading_scenario(slow scenarios.sh openmp_steps_are_traced_in_the_sandbox)
grading_scenario(slow slurm.sh slurm_runs_a_job_and_an_array)
grading_scenario(slow gradescope.sh the_autograder_works_in_768_mb)
grading_scenario(slow gradescope.sh every_labs_autograder_gives_full_marks)
# It builds every lab, which takes over an hour on two busy cores.
set_tests_properties(grading.every_labs_autograder_gives_full_marks PROPERTIES TIMEOUT 10800)
