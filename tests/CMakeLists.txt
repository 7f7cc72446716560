add_subdirectory(classic)
add_subdirectory(kit)
