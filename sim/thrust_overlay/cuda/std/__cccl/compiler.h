// CCCL must take the host compiler for what it is.
#define CCCL_DISABLE_FP16_SUPPORT
#define CCCL_DISABLE_BF16_SUPPORT
#define CCCL_DISABLE_NVFP8_SUPPORT
#define CCCL_DISABLE_NVFP6_SUPPORT
#define CCCL_DISABLE_NVFP4_SUPPORT

#pragma push_macro("__CUDACC__")
#undef __CUDACC__
#include_next <cuda/std/__cccl/compiler.h>
#pragma pop_macro("__CUDACC__")
