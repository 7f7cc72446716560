find_package(OpenACC QUIET)
wb_provide(openacc OpenACC_CXX_FOUND LIBRARIES OpenACC::OpenACC_CXX CURE "build with g++ or nvc++")
