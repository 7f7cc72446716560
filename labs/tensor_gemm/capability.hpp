// What the GPU can do. A compute capability of 8.0 is written 80.
#pragma once

#include <cuda_runtime.h>

#include <initializer_list>

int gpu_attribute(cudaDeviceAttr which);

// Has the step skipped, with the reason, unless both the GPU and the build have the feature. A
// build holds its kernels once for each of its `architectures`: capabilities times ten, the lowest
// first.
void require_capability(int least, const char* feature, std::initializer_list<int> architectures);

// The same unless the GPU is a Hopper, whose own instructions no later GPU has.
void require_hopper(const char* feature);
