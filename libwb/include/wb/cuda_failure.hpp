// CUDA's error codes in plain words. This needs no CUDA.
#pragma once

namespace wb::cuda {

// Throws Unavailable if the code means that there is no usable GPU, and Error otherwise.
[[noreturn]] void throw_failure(int code, const char* description, const char* call,
                                const char* file, int line);

}  // namespace wb::cuda
