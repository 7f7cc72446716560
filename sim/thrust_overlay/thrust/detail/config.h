// Thrust's "device" is its serial back end, working on the simulator's device memory.
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#define CCCL_IGNORE_DEPRECATED_CPP_DIALECT
#endif

#pragma push_macro("__CUDACC__")
#undef __CUDACC__
#include_next <thrust/detail/config.h>
#pragma pop_macro("__CUDACC__")
