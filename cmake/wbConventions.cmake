# What every target of the kit shares: language level, warnings, and how a test is declared.
include_guard(GLOBAL)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# C++20 and the kit's warnings. CI adds CMAKE_COMPILE_WARNING_AS_ERROR.
function(wb_apply_conventions target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wall;-Wextra>")
endfunction()

# One line about something optional that this machine lacks, and how to get it.
function(wb_report_missing what dropped cure)
  message(STATUS "No ${what}, so no ${dropped}. To get it: ${cure}")
endfunction()

# wb_add_test(<name> SOURCES ... [LIBRARIES ...] [SLOW])
# A GoogleTest program. SLOW tests run only under `./wb test --full`.
function(wb_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SLOW" "" "SOURCES;LIBRARIES")
  if(NOT WB_BUILD_TESTS)
    return()
  endif()
  find_package(GTest QUIET)
  if(NOT TARGET GTest::gmock)
    wb_report_missing(GoogleTest ${name} "apt install libgtest-dev libgmock-dev")
    return()
  endif()
  include(GoogleTest)
  add_executable(${name} ${arg_SOURCES})
  wb_apply_conventions(${name})
  # Optimising the tests' own code costs more time than it saves.
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-O0>")
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  set(label quick)
  if(arg_SLOW)
    set(label slow)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${label})
endfunction()
