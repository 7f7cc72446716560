find_package(OpenMP QUIET COMPONENTS CXX)
wb_provide(openmp OpenMP_CXX_FOUND LIBRARIES OpenMP::OpenMP_CXX
           CURE "build with g++, or apt install libomp-dev for clang")
