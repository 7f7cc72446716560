#pragma once

#include <wb/step.hpp>

using Double = void (*)(const int* input, int* output, int count);
