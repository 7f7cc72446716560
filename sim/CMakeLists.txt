# The simulator: wb-simcc compiles .cu files, and wb::sim runs them on the CPU. They, the headers and
# the cards stand in one folder, in the build as in an install.
include(wbSimulator)

# Leaves this folder, and a test that says why the simulator's own are absent.
macro(go_without_simulator)
  if(WB_BUILD_TESTS)
    add_test(NAME simulator COMMAND "${CMAKE_COMMAND}" -E echo "This build has no simulator: see wb doctor")
    set_tests_properties(simulator PROPERTIES LABELS quick SKIP_REGULAR_EXPRESSION "no simulator")
  endif()
  return()
endmacro()

_wb_find_simulator_needs(can_simulate)
if(NOT can_simulate)
  go_without_simulator()
endif()
find_package(nlohmann_json QUIET)
if(NOT TARGET nlohmann_json::nlohmann_json)
  wb_report_missing(nlohmann-json simulator "apt install nlohmann-json3-dev")
  go_without_simulator()
endif()
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(compiler)
elseif(WB_NATIVE_SIMCC)
  add_executable(wb_simcc IMPORTED GLOBAL)
  add_executable(wb::simcc ALIAS wb_simcc)
  set_target_properties(wb_simcc PROPERTIES IMPORTED_LOCATION "${WB_NATIVE_SIMCC}")
  file(CREATE_LINK "${WB_NATIVE_SIMCC}" "${CMAKE_CURRENT_BINARY_DIR}/wb-simcc" SYMBOLIC)
else()
  wb_report_missing("wb-simcc for this machine" simulator "name one with -DWB_NATIVE_SIMCC=PATH")
endif()
if(NOT TARGET wb_simcc)
  go_without_simulator()
endif()
foreach(folder IN ITEMS include cards)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" "${CMAKE_CURRENT_BINARY_DIR}/${folder}" SYMBOLIC)
endforeach()
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/preludes")  # wb-simcc fills it

file(GLOB cards CONFIGURE_DEPENDS cards/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cards})
set(card_entries "")
foreach(card IN LISTS cards)
  cmake_path(GET card STEM name)
  file(READ "${card}" json)
  string(APPEND card_entries "{\"${name}\", R\"json(${json})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/shipped_cards.hpp @ONLY CONTENT
     "constexpr struct { const char *name, *json; } shipped_cards[] = {\n@card_entries@};\n")

include(tools/pictures/page/embed.cmake)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*.cpp tools/*.cpp)
add_library(wb_sim STATIC ${runtime_sources})
add_library(wb::sim ALIAS wb_sim)
wb_apply_conventions(wb_sim)
wb_compile_by_folder(wb_sim)
set_source_files_properties(runtime/execution/context.cpp PROPERTIES COMPILE_OPTIONS "-g;-gdwarf-4"
                            SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(wb_sim PROPERTIES EXPORT_NAME sim
                      ARCHIVE_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
target_include_directories(wb_sim SYSTEM INTERFACE
                           "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>")
target_include_directories(wb_sim PRIVATE include runtime tools "${CMAKE_CURRENT_BINARY_DIR}/generated")
# Optimised in every configuration, since every access of a kernel passes through it.
target_compile_options(wb_sim PRIVATE -O2 -fno-stack-protector "-idirafter${WB_BACKTRACE_INCLUDE_DIR}")
# Line tables, so that a report can name a call made from a .cpp file.
target_compile_options(wb_sim INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-gdwarf-4;$<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1>>")
target_link_libraries(wb_sim PRIVATE Threads::Threads "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
_wb_complete_simulator(wb_sim "${CMAKE_CURRENT_BINARY_DIR}/wb-simcc")
# By name, since the g++ that links may be of another version, with a copy of its own.
cmake_path(GET WB_BACKTRACE_LIBRARY PARENT_PATH backtrace_folder)
file(CONFIGURE OUTPUT libwb_sim.flags CONTENT "-L@backtrace_folder@\n-lbacktrace\n-pthread\n" @ONLY)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/libraries/CMakeLists.txt")
  add_subdirectory(libraries)
endif()
# A release for students has neither, because their programs would answer labs.
if(PROJECT_IS_TOP_LEVEL AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/benchmark")
  add_subdirectory(benchmark)
endif()
if(WB_BUILD_TESTS AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tests")
  add_subdirectory(tests)
endif()
