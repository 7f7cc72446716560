# Asks the compiler, not this processor: a login node may lack what the compute nodes have.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_source_compiles([=[
  #include <immintrin.h>
  [[gnu::target("avx512f")]] void clear(float* to) { _mm512_storeu_ps(to, _mm512_setzero_ps()); }
  int main() { return __builtin_cpu_supports("avx2"); }]=] WB_COMPILER_HAS_AVX)
wb_provide(avx WB_COMPILER_HAS_AVX CURE "build for an x86-64 processor, with g++ or clang")
