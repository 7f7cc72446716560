// The cases that a lab is checked and timed on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <wb/dataset.hpp>

#include "build/manifest.hpp"
#include "system/terminal.hpp"

namespace wb::cli {

// Where there are solutions, and so someone who may change the lab: throws InputError unless its
// committed cases are what its generator, which must have been built, writes now.
void require_current_cases(const Manifest& manifest, const LabEntry& lab);

// With the default seed, the folders under datasets/ and the generator's larger cases; with any
// other, all of the generator's. The generator must have been built.
std::vector<StoredCase> checked_cases(const Manifest& manifest, const LabEntry& lab,
                                      std::uint64_t seed);

// The names of those, for several labs. This builds their generators.
Words checked_case_names(const Manifest& manifest, const std::vector<const LabEntry*>& labs,
                         std::uint64_t seed);

// The generator's checked cases, which go into `folder`, and then those that were written by hand.
// No other user can see the seed.
std::vector<StoredCase> generate_cases(const LabEntry& lab, std::uint64_t seed,
                                       const fs::path& folder);

struct BenchmarkCase {
  std::string name;
  std::string series;
  double size = 0;  // if it states one
  unsigned times_smaller = 1;
  bool is_uneven = false;
};

// `use` is benchmark or estimated.
std::vector<BenchmarkCase> benchmark_cases(const LabEntry& lab, const char* use = "benchmark");

// The flags that give a lab's program this case's input. `spell` turns each path into text.
Words input_flags(const StoredCase& stored, std::string (*spell)(const fs::path&) = shown);

}  // namespace wb::cli
