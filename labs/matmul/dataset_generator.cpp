#include <string>

#include <fmt/format.h>
#include <wb/dataset.hpp>

#include "recipes.hpp"

namespace {

using wb::CaseUse;
using wb::Random;
using Words = std::vector<std::string>;

template <class T, class Bound>
wb::Case checked(const std::string& kind, CaseUse use, Shape shape, Bound low, Bound high,
                 const Words& steps = {}, Words flags = {}) {
  flags.insert(flags.end(), {"--precision", precision_name<T>});
  return {.name = fmt::format("{}_{}x{}x{}", kind, shape.rows, shape.depth, shape.columns),
          .use = use,
          .make = [=](Random& random) { return random_product<T>(random, shape, low, high); },
          .arguments = std::move(flags),
          .steps = steps};
}

template <class T>
wb::Case reals(CaseUse use, Shape shape, const Words& steps = {}, Words flags = {}) {
  return checked<T>(precision_name<T>, use, shape, -1.0, 1.0, steps, std::move(flags));
}

wb::Case integers(CaseUse use, Shape shape, const Words& steps = {}, Words flags = {}) {
  return checked<float>("integers", use, shape, -9, 9, steps, std::move(flags));
}

template <class T>
wb::Case square(std::size_t side) {
  return {fmt::format("{}_{}", precision_name<T>, side),
          CaseUse::benchmark,
          [=](Random& random) { return large_product<T>(random, side); },
          {"--precision", precision_name<T>},
          precision_name<T>,
          {},
          {static_cast<double>(side), "side of the matrices"}};
}

template <class T>
void add_sweeps(std::vector<wb::Case>& cases, std::initializer_list<std::size_t> sides) {
  for (const std::size_t side : sides) cases.push_back(square<T>(side));
  for (const int power : {8, 12, 16, 20, 24}) {
    const std::string series = std::string("dot_") + precision_name<T>;
    cases.push_back({fmt::format("{}_{}", series, 1 << power),
                     CaseUse::benchmark,
                     [=](Random& random) { return dot_product<T>(random, 1 << power); },
                     {"--precision", precision_name<T>},
                     series,
                     {"dot_product"},
                     {static_cast<double>(1 << power), "length of the vectors"}});
  }
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  const Words blocked_for_caches = {"parallel_for", "cache", "avx", "openmp"};
  const Words not_simulated = {"dot", "loop", "parallel_for", "cache", "avx", "open"};
  std::vector<Case> cases = {
      reals<float>(CaseUse::committed, {1, 1, 1}),
      integers(CaseUse::committed, {2, 3, 4}),
      integers(CaseUse::committed, {16, 16, 16}),
      reals<float>(CaseUse::committed, {1, 67, 1}),
      reals<float>(CaseUse::committed, {17, 1, 19}),
      reals<float>(CaseUse::committed, {31, 17, 33}),
      reals<double>(CaseUse::committed, {13, 11, 7}),
      reals<float>(CaseUse::generated, {128, 64, 128}),
      reals<float>(CaseUse::generated, {129, 41, 131}),
      reals<double>(CaseUse::generated, {67, 35, 132}),
      reals<float>(CaseUse::generated, {3, 8192, 5}, not_simulated),
      // Past a cache block in each direction, with the narrower vectors too.
      reals<float>(CaseUse::generated, {37, 523, 1031}, blocked_for_caches, {"--threads", "3"}),
      reals<double>(CaseUse::generated, {67, 521, 523}, blocked_for_caches, {"--threads", "5"}),
      integers(CaseUse::generated, {7, 515, 2053}, blocked_for_caches, {"--vectors", "avx2"}),
      // Those on which the rules are counted; see CMakeLists.txt.
      reals<float>(CaseUse::generated, {97, 65, 289}, {"loop_order"}),
      reals<float>(CaseUse::generated, {641, 7, 643}, {"parallel_for", "openmp"},
                   {"--threads", "4"}),
      reals<float>(CaseUse::generated, {96, 64, 288}, {"avx"}, {"--vectors", "avx2"}),
      reals<float>(CaseUse::generated, {33, 35, 37}, {"opencl"}),
      reals<float>(CaseUse::generated, {127, 19, 125}, {"opencl_register"}),
      // So many tiles for the simulator that a step with a choice takes its largest.
      integers(CaseUse::generated, {511, 35, 252}, {"tuned"}),
  };
  add_sweeps<float>(cases, {4, 16, 64, 128, 256, 512, 1024, 2048, 4096, 4097, 8192});
  add_sweeps<double>(cases, {4, 16, 64, 128, 256, 512, 1024, 2048, 4096});
  Case& for_simulator = cases.emplace_back(scale_model(16, square<float>(1024)));
  for_simulator.name = "simulated_float_1024";
  for_simulator.use = CaseUse::estimated;
  Case for_threads = square<float>(2048);
  for_threads.steps = {"openmp"};
  add_thread_series(cases, for_threads);
  return cases;
}
