cmake_minimum_required(VERSION 3.25...4.1)
project(warpbench VERSION 1.0.0 DESCRIPTION "A lab kit for GPU and parallel programming"
        LANGUAGES CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(wbConventions)

option(WB_BUILD_TESTS "Build the kit's own tests (needs GoogleTest)" ${PROJECT_IS_TOP_LEVEL})
if(WB_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(libwb)
add_subdirectory(sim)
