find_package(fmt REQUIRED)

add_library(wb STATIC)
add_library(wb::wb ALIAS wb)
wb_apply_conventions(wb)
target_include_directories(wb PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(wb PUBLIC fmt::fmt)

add_subdirectory(src/files)
