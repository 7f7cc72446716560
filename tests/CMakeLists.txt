add_subdirectory(classic)
add_subdirectory(grading)
add_subdirectory(kit)
