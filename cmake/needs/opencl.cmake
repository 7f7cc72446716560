if(TARGET wb::opencl)
  set(has_opencl ON)
endif()
wb_provide(opencl has_opencl LIBRARIES wb::opencl CURE
  "apt install ocl-icd-opencl-dev opencl-clhpp-headers, or set OpenCL_INCLUDE_DIR and OpenCL_LIBRARY")
