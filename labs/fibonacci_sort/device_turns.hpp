// The turns of the steps that run on a GPU or the simulator. Each leaves its answer in `result`.
#pragma once

#include <span>
#include <vector>

#include <wb/lab.hpp>

inline constexpr const char* key_rate_unit = "Gkeys/s";

// `block_threads` is 0 for the step's own choice.
void sort_on_device(const wb::Trial& trial, std::span<const int> input, int block_threads,
                    std::vector<int>& result);

// Makes as many terms as `result` holds.
void make_terms_on_device(const wb::Trial& trial, std::vector<int>& result);
