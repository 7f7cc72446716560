#pragma once

#include <cstddef>

// `size` is a multiple of 16.
void multiply_in_tiles(const float* a, const float* b, float* product, int size);
void increment_words(void* data, std::size_t bytes);
void increment_bytes(void* data, std::size_t bytes);
