# Runs COMMAND and fails unless it ends with STATUS and prints something that matches OUTPUT.
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE output
                ERROR_VARIABLE output)
message("${output}")
if(NOT STATUS EQUAL 77 AND (status EQUAL 77 OR output MATCHES "Nothing could run here"))
  message("This test cannot run here.")
elseif(NOT status STREQUAL STATUS)
  message(FATAL_ERROR "Expected status ${STATUS}, got ${status}.")
elseif(NOT output MATCHES "${OUTPUT}")
  message(FATAL_ERROR "The output does not match: ${OUTPUT}")
endif()
