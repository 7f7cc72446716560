// The generators whose values the lab counts.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <mapreduce/job.hpp>
#include <wb/arguments.hpp>

struct Distribution {
  std::string name = "rand";
  double low = 0;
  double high = 1;
  double mean = 0;
  double deviation = 1;
  double lambda = 4;

  void declare_flags(wb::Arguments& arguments);
  // Refuses parameters that are impossible, or that belong to another distribution.
  void check(const wb::Arguments& arguments) const;
  bool is_whole() const { return name == "rand" || name == "poisson"; }

  // Values `wanted` of the sequence that the seed gives, however it is shared out.
  template <class T>
  std::vector<T> draw(std::uint64_t seed, mr::Indices wanted, int threads) const;
};
