cmake_minimum_required(VERSION 3.25...4.1)
project(warpbench VERSION 1.0.0 DESCRIPTION "A lab kit for GPU and parallel programming"
        LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

option(BUILD_LIBWB_LIBRARY "Build libwb; OFF uses an installed one through find_package(wb)" ON)
option(WB_BUILD_TESTS "Build the kit's own tests (needs GoogleTest)" ${PROJECT_IS_TOP_LEVEL})
if(WB_BUILD_TESTS)
  enable_testing()
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(wbConventions)
include(wbLab)
include(wbCuda)

if(BUILD_LIBWB_LIBRARY)
  add_subdirectory(libwb)
else()
  find_package(wb REQUIRED)
endif()
add_subdirectory(sim)
if(UNIX)
  add_subdirectory(cli)
endif()

file(GLOB lab_lists CONFIGURE_DEPENDS labs/*/CMakeLists.txt)
foreach(lab_list IN LISTS lab_lists)
  cmake_path(GET lab_list PARENT_PATH lab_folder)
  add_subdirectory("${lab_folder}")
endforeach()

if(WB_BUILD_TESTS AND EXISTS "${PROJECT_SOURCE_DIR}/tests")  # a release has no such folder
  add_subdirectory(tests)
endif()
