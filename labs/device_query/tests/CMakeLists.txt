set(cases "${PROJECT_SOURCE_DIR}/datasets/device_query")
# NVIDIA's data sheet for the H100 SXM gives 3.35 TB/s and 67 TFLOP/s.
wb_expect(device_query.derives_the_published_peaks_of_an_h100 STATUS 0
          OUTPUT "3352.3 GB/s, peak 66908.2 GFLOP/s"
          COMMAND device_query_solution -i "${cases}/peaks_h100/input.raw")
wb_expect(device_query.refuses_a_table_of_other_columns STATUS 2 OUTPUT "has 3 columns, and needs 18"
          COMMAND device_query_solution -i "${cases}/shapes_h100/input1.raw")
if(TARGET wb::cuda)
  wb_expect(device_query.explains_a_missing_gpu STATUS 77 OUTPUT "NVIDIA driver.*--on sim"
            COMMAND device_query_solution)
  if(TEST device_query.explains_a_missing_gpu)
    set_tests_properties(device_query.explains_a_missing_gpu PROPERTIES
                         ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
  endif()
endif()
