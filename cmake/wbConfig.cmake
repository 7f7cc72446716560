# find_package(wb) gives the target wb::wb and the function wb_add_lab.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include("${CMAKE_CURRENT_LIST_DIR}/wbTargets.cmake")
if(NOT COMMAND wb_add_lab)
  include("${CMAKE_CURRENT_LIST_DIR}/wbLab.cmake")
endif()
