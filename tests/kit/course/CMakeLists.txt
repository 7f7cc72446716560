# A course's own project, on an installed libwb. The tests copy it and then misuse it.
cmake_minimum_required(VERSION 3.25)
project(course LANGUAGES CXX)
find_package(wb REQUIRED)
add_subdirectory(labs/doubling)
