include("${CMAKE_CURRENT_LIST_DIR}/../wbOffload.cmake")
find_package(OpenACC QUIET)

wb_provide(openacc OpenACC_CXX_FOUND LIBRARIES OpenACC::OpenACC_CXX CURE "build with g++ or nvc++")
if(OpenACC_CXX_FOUND AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  _wb_choose_offload_options(offload_options)
  target_link_options(wb_need_openacc INTERFACE ${offload_options})
endif()
