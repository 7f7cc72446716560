if(TARGET wb::cuda AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.9)
  set(has_device_transform ON)
endif()
wb_provide(cub_transform has_device_transform CURE "install the CUDA toolkit, 12.9 or later")
