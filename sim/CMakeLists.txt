# The simulator: wb-simcc rewrites and compiles .cu files, and wb::sim runs them on the CPU.
include(wbSimulator)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$"
   OR CMAKE_CROSSCOMPILING)
  wb_report_missing("native g++ or clang for Linux" simulator "use WSL or the container")
  return()
endif()
find_package(Boost CONFIG QUIET COMPONENTS context)
if(NOT TARGET Boost::context)
  wb_report_missing(Boost.Context simulator "apt install libboost-context-dev")
  return()
endif()
find_package(nlohmann_json QUIET)
if(NOT TARGET nlohmann_json::nlohmann_json)
  wb_report_missing(nlohmann-json simulator "apt install nlohmann-json3-dev")
  return()
endif()
# libbacktrace comes with g++, in a folder whose other headers clang must not see first.
find_library(WB_BACKTRACE_LIBRARY backtrace HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
find_path(WB_BACKTRACE_INCLUDE_DIR backtrace.h HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
          PATH_SUFFIXES include)
if(NOT WB_BACKTRACE_LIBRARY OR NOT WB_BACKTRACE_INCLUDE_DIR)
  wb_report_missing(libbacktrace simulator "apt install g++")
  return()
endif()
find_package(Threads REQUIRED)

find_path(WB_THRUST_INCLUDE_DIR thrust/version.h
          HINTS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ENV CUDA_PATH /usr/local/cuda
          PATH_SUFFIXES include/cccl cccl include)
set(thrust_folder "")
if(WB_THRUST_INCLUDE_DIR)
  set(thrust_folder "${WB_THRUST_INCLUDE_DIR}")
else()
  wb_report_missing(Thrust "Thrust on the simulator" "apt install libthrust-dev")
endif()

add_executable(wb_simcc
  compiler/casts.cpp
  compiler/command_line.cpp
  compiler/declarations.cpp
  compiler/main.cpp
  compiler/rewriter.cpp
  compiler/source.cpp
  compiler/variables.cpp)
wb_apply_conventions(wb_simcc)
set_target_properties(wb_simcc PROPERTIES OUTPUT_NAME wb-simcc
                      RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>"
                      WB_PATH "${CMAKE_CURRENT_BINARY_DIR}/wb-simcc")
target_compile_definitions(wb_simcc PRIVATE WB_SIM_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
                           WB_SIM_THRUST_DIR="${thrust_folder}")
target_compile_options(wb_simcc PRIVATE -O2)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(wb_sim STATIC ${runtime_sources})
add_library(wb::sim ALIAS wb_sim)
wb_apply_conventions(wb_sim)
target_include_directories(wb_sim SYSTEM INTERFACE include)
target_include_directories(wb_sim PRIVATE include runtime)
# Optimised in every configuration: the hooks' fast paths must call no shared template.
target_compile_options(wb_sim PRIVATE -O2 -fno-stack-protector "-idirafter${WB_BACKTRACE_INCLUDE_DIR}")
# Line tables, so that a report can name a call made from a .cpp file.
target_compile_options(wb_sim INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-gdwarf-4;$<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1>>")
target_link_libraries(wb_sim PRIVATE Boost::context Threads::Threads nlohmann_json::nlohmann_json
                      "${WB_BACKTRACE_LIBRARY}")
# Where Boost.Context is a shared library, the program must find it again when it runs.
get_target_property(context_configurations Boost::context IMPORTED_CONFIGURATIONS)
list(GET context_configurations 0 context_configuration)
get_target_property(context_library Boost::context IMPORTED_LOCATION_${context_configuration})
cmake_path(GET context_library PARENT_PATH context_folder)
set_property(TARGET wb_sim PROPERTY WB_LINK_LINE "$<TARGET_FILE:wb_sim>" "${context_library}"
             "-Wl,-rpath,${context_folder}" "${WB_BACKTRACE_LIBRARY}" -pthread)

# A release for students has neither, because their programs would answer labs.
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/benchmark")
  add_subdirectory(benchmark)
endif()
if(WB_BUILD_TESTS AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tests")
  add_subdirectory(tests)
endif()
