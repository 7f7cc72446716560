add_subdirectory(classic)
