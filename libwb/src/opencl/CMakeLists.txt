# wb::opencl exists where OpenCL's loader and C++ bindings do.
# OpenCL_INCLUDE_DIR and OpenCL_LIBRARY name another place to find them.
find_package(OpenCL QUIET GLOBAL)
find_path(OpenCL_HPP_INCLUDE_DIR CL/opencl.hpp HINTS "${OpenCL_INCLUDE_DIR}"
          DOC "The folder that holds CL/opencl.hpp")
mark_as_advanced(OpenCL_HPP_INCLUDE_DIR)
if(NOT OpenCL_FOUND OR NOT OpenCL_HPP_INCLUDE_DIR)
  return()
endif()

add_library(wb_opencl STATIC session.cpp status.cpp)
add_library(wb::opencl ALIAS wb_opencl)
wb_apply_conventions(wb_opencl)
target_link_libraries(wb_opencl PUBLIC wb OpenCL::OpenCL)
target_include_directories(wb_opencl SYSTEM PUBLIC "${OpenCL_HPP_INCLUDE_DIR}")
set_target_properties(wb_opencl PROPERTIES EXPORT_NAME opencl)

# An export of its own, so that the rest of an installed libwb needs no OpenCL.
install(TARGETS wb_opencl EXPORT wbOpenCLTargets COMPONENT libwb)
install(EXPORT wbOpenCLTargets NAMESPACE wb:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/wb"
        COMPONENT libwb)

wb_add_test(wb_opencl_test SOURCES ../../tests/opencl/session_test.cpp LIBRARIES wb::opencl)
