// Many programs include this by habit. The driver API (cuInit, cuMemAlloc) is not simulated.
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
