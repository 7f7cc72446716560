# A course's own build, in C++11, against an installed libwb.
cmake_minimum_required(VERSION 3.25)
project(course LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
find_package(wb REQUIRED)

add_executable(generator ../programs/dataset_generator.cpp)
target_link_libraries(generator PRIVATE wb::wb)
# Not as a system header, whose warnings would be hidden.
set_target_properties(generator PROPERTIES NO_SYSTEM_FROM_IMPORTED ON)
target_compile_options(generator PRIVATE -Wall -Wextra -Wpedantic -Werror)

if(CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_STANDARD 11)
  enable_language(CUDA)
  add_executable(histogram ../programs/histogram.cu)
  target_compile_definitions(histogram PRIVATE GPUTK_USE_CUDA)
  target_link_libraries(histogram PRIVATE wb::wb)
endif()
