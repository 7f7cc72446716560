# Writes a lab's committed cases with GENERATOR into FRESH, and fails unless COMMITTED holds the same.
# Other folders in COMMITTED are an instructor's own cases.
file(REMOVE_RECURSE "${FRESH}")
execute_process(COMMAND "${GENERATOR}" --use committed --out "${FRESH}" OUTPUT_QUIET
                COMMAND_ERROR_IS_FATAL ANY)
file(GLOB_RECURSE files RELATIVE "${FRESH}" "${FRESH}/*")
if(NOT files)
  message(FATAL_ERROR "The generator has no committed case.")
endif()
foreach(file IN LISTS files)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E compare_files "${FRESH}/${file}"
                  "${COMMITTED}/${file}" RESULT_VARIABLE differs)
  if(differs)
    message(SEND_ERROR "${COMMITTED}/${file} is out of date. Build the target `datasets`.")
  endif()
endforeach()
