#include <cfloat>

#include <fmt/format.h>
#include <wb/benchmark.hpp>
#include <wb/dataset.hpp>

#include "thirds.hpp"

namespace {

using wb::CaseUse;
using wb::Random;

// One float addition rounds the same everywhere, so the tolerance is zero.
wb::Dataset with_answer(std::vector<float> array, float x) {
  std::vector<float> sums = array;
  for (float& sum : sums) sum += x;
  wb::Dataset dataset{{}, wb::as_column(std::move(sums))};
  dataset.inputs.emplace_back(wb::as_column(std::move(array)));
  return dataset;
}

wb::Case random_array(std::size_t count, CaseUse use, float x) {
  return {std::to_string(count),
          use,
          [=](Random& random) { return with_answer(random.values(count, -1e3F, 1e3F), x); },
          {"-x", fmt::format("{}", x)}};
}

wb::Case thirds_case(std::string name, CaseUse use, std::size_t count, const std::string& timed) {
  return {std::move(name),
          use,
          [=](Random&) { return thirds(count, default_addend); },
          {"--time", timed},
          timed,
          {},
          {static_cast<double>(count), "elements"}};
}

wb::Dataset extreme_values(Random&) {
  return with_answer({FLT_MAX, -FLT_MAX, FLT_MIN, 0.0F, -0.0F, 0x1p24F, -default_addend, 1e-7F},
                     default_addend);
}

}  // namespace

wb::Dataset thirds(std::size_t count, float x) {
  constexpr std::size_t copies =
      4;  // the input, the expected result, the step's and its fetched one
  wb::require_host_memory(copies * count * sizeof(float));
  std::vector<float> array(count);
  for (std::size_t i = 0; i < count; ++i) array[i] = static_cast<float>(i) / 3.0F;
  return with_answer(std::move(array), x);
}

std::vector<wb::Case> wb::lab_cases() {
  std::vector<Case> cases{
      random_array(1, CaseUse::committed, 1.0F),
      random_array(31, CaseUse::committed, -0.1F),
      random_array(33, CaseUse::committed, 1e3F),
      random_array(255, CaseUse::committed, 7.25F),
      random_array(258, CaseUse::committed, -3.0F),
      {"extreme_values", CaseUse::committed, extreme_values},
      {"thirds", CaseUse::committed, [](Random&) { return thirds(100, default_addend); }},
      random_array(1023, CaseUse::generated, 0.3F),
      random_array(1025, CaseUse::generated, 0.7F),
      random_array(16000, CaseUse::generated, 0.5F),
      random_array(200'003, CaseUse::generated, -12.5F),
  };
  // More than a fixed grid covers, unless its threads loop.
  cases.push_back(random_array(2'100'003, CaseUse::generated, 2.5F));
  cases.back().steps = {"1_", "3_"};
  for (std::size_t count = mebi; count <= largest_of_sweep; count *= 2) {
    cases.push_back(
        thirds_case(fmt::format("{}M", count / mebi), CaseUse::benchmark, count, "kernel"));
  }
  for (const std::size_t count : {16 * mebi, largest_of_sweep}) {
    cases.push_back(thirds_case(fmt::format("round_trip_{}M", count / mebi), CaseUse::benchmark,
                                count, "round_trip"));
  }
  cases.push_back(
      scale_model(4, thirds_case("simulated_8M", CaseUse::estimated, 8 * mebi, "kernel")));
  cases.push_back(scale_model(
      2, thirds_case("simulated_round_trip_8M", CaseUse::estimated, 8 * mebi, "round_trip")));
  return cases;
}
