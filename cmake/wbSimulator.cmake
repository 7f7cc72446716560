# Building CUDA sources for the simulator. `if(TARGET wb::sim)` tells whether there is one.
include_guard(GLOBAL)

# wb_sim_sources(<target> [NO_CHECKS] <file.cu>...)
# Adds .cu files to an executable or OBJECT library, and links the simulator. The target's other
# sources are compiled as usual. NO_CHECKS leaves out the instrumentation.
function(wb_sim_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_CHECKS" "" "")
  get_target_property(simcc wb_simcc WB_PATH)
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    # A source's language holds for its whole folder, so C++ gets a file of its own.
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM LAST_ONLY stem)
    string(MD5 folder "${source}")
    string(SUBSTRING "${folder}" 0 8 folder)
    set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/sim_sources/${folder}/${stem}.sim.cpp")
    file(CONFIGURE OUTPUT "${wrapper}" CONTENT "#include \"@source@\"\n" @ONLY)
    target_sources(${target} PRIVATE "${wrapper}")
    set_source_files_properties("${wrapper}" TARGET_DIRECTORY ${target}
                                PROPERTIES OBJECT_DEPENDS "${simcc}")
  endforeach()

  get_target_property(prepared ${target} WB_USES_SIMULATOR)
  if(prepared)
    return()
  endif()
  set(launcher "${simcc}")
  if(arg_NO_CHECKS)
    list(APPEND launcher --no-checks)
  endif()
  set_target_properties(${target} PROPERTIES WB_USES_SIMULATOR TRUE
                        CXX_COMPILER_LAUNCHER "${launcher};--only-wrappers")
  add_dependencies(${target} wb_simcc)
  target_link_libraries(${target} PUBLIC wb::sim)
endfunction()
