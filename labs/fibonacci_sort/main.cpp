#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <wb/lab.hpp>
#include <wb/output.hpp>
#include <wb/poison.hpp>

#include "device_turns.hpp"
#include "fibonacci_sort.hpp"
#include "reference.hpp"

namespace {

// Bubble sort takes some ten seconds over this many, and minutes over four times as many.
constexpr std::size_t most_keys_for_bubble_sort = 100'000;

struct Options {
  unsigned count = 1000;
  int block_threads = 0;
  bool unsorted = false;
  bool prints = false;
  bool compares_sorts = false;
};

template <class Signed>
void report_first_overflow() {
  int index = 0;
  std::uint64_t term = 0;
  for (std::uint64_t next = 1; std::in_range<Signed>(term); ++index) {
    term = std::exchange(next, term + next);
  }
  const int bits = std::numeric_limits<Signed>::digits + 1;
  const auto wrapped = static_cast<Signed>(term);
  wb::report(
      "overflow",
      wb::Record().set("bits", bits).set("index", index).set("term", term).set("wrapped", wrapped),
      fmt::format("Term {}, {}, is the first that does not fit in {} bits: it wraps to {}", index,
                  term, bits, wrapped));
}

void print_keys(const std::string& label, std::span<const int> keys) {
  const std::string text = fmt::format("{}", fmt::join(keys, " "));
  wb::report("keys", wb::Record().set("label", label).set("keys", text), label + ": " + text);
}

void use_fibonacci_terms(wb::Lab& lab, const Options& options) {
  constexpr std::size_t copies = 5;  // input, answer, result, its copy and a spare
  wb::require_host_memory(copies * options.count * sizeof(int));
  report_first_overflow<std::int32_t>();
  report_first_overflow<std::int64_t>();
  std::vector<int> terms = fibonacci_terms(options.count);
  wb::Dataset dataset{{}, wb::as_column(options.unsorted ? terms : sorted_copy(terms))};
  dataset.inputs.emplace_back(wb::as_column(std::move(terms)));
  lab.use_dataset(fmt::format("{} terms", options.count), std::move(dataset));
}

void run_on_host(const wb::Trial& trial, std::span<const int> input, std::vector<int>& result) {
  if (trial.name().find("bubble") != std::string::npos &&
      input.size() > most_keys_for_bubble_sort) {
    throw wb::Unavailable(fmt::format("bubble sort is quadratic, so it is given {} keys at most",
                                      most_keys_for_bubble_sort));
  }
  std::vector<int> spare(trial.is<HostSortWithSpare>() ? input.size() : 0);
  const auto run_step = [&] {
    if (trial.is<HostTerms>()) {
      return wb::time_on_host([&] { trial.step<HostTerms>().write(result); });
    }
    std::ranges::copy(input, result.begin());
    if (trial.is<HostSort>()) return wb::time_on_host([&] { trial.step<HostSort>()(result); });
    wb::poison<int>(spare);
    return wb::time_on_host([&] { trial.step<HostSortWithSpare>()(result, spare); });
  };
  trial.perform(
      {wb::host_device(), {static_cast<double>(result.size()), key_rate_unit}, run_step, [&] {
         return wb::as_column(result);
       }});
}

void give_turn(const wb::Trial& trial, const Options& options, std::span<const int> input,
               std::vector<int>& result) {
  const bool makes_terms = trial.is<DeviceTerms>() || trial.is<HostTerms>();
  if (makes_terms && options.compares_sorts) return;
  if (makes_terms != options.unsorted) {
    throw wb::Unavailable(makes_terms ? "it only makes the terms; --unsorted asks for that"
                                      : "--unsorted needs step 5, and a GPU or the simulator");
  }
  wb::poison<int>(result);
#ifdef WB_HAVE_CUDA
  if (trial.is<DeviceTerms>()) return make_terms_on_device(trial, result);
  if (trial.is<DeviceSort>()) return sort_on_device(trial, input, options.block_threads, result);
#endif
  run_on_host(trial, input, result);
}

void run(wb::Lab& lab) {
  Options options;
  wb::Arguments& arguments = lab.arguments();
  arguments.option("-n", options.count, "generate this many terms", 0, most_keys);
  arguments.option("--threads", options.block_threads, "the block size, where a step takes one", 1,
                   1024);
  arguments.flag("--unsorted", options.unsorted, "only generate the terms, on the GPU");
  arguments.flag("--print", options.prints, "show the keys before and after sorting");
  lab.parse(0, 1);

  if (lab.input_count() > 0 && (arguments.given("-n") || options.unsorted)) {
    throw wb::InputError(
        "-n and --unsorted are for generated terms, so they cannot go with an input");
  }
  if (lab.input_count() == 0 && !lab.has_case()) {
    options.compares_sorts = !arguments.given("--step") && !options.unsorted;
    if (options.compares_sorts) lab.choose_every_step();
    use_fibonacci_terms(lab, options);
  }
  const auto input = options.unsorted ? std::span<const int>() : lab.table<int>(0).values;
  if (input.size() > most_keys) {
    throw wb::InputError(fmt::format("{} holds {} keys, and this lab sorts {} at most",
                                     lab.input_name(0), input.size(), most_keys));
  }

  std::vector<int> result(options.unsorted ? options.count : input.size());
  if (options.prints && !options.unsorted) print_keys("before", input);
  lab.run_steps([&](const wb::Trial& trial) { give_turn(trial, options, input, result); });
  if (options.prints) print_keys(options.unsorted ? "terms" : "after", result);
}

}  // namespace

int main(int argc, char** argv) {
  return wb::run_lab(argc, argv,
                     "Sorts a file of 32-bit integers. With no input it generates Fibonacci terms "
                     "and, unless --step names one, compares every sort on them.",
                     run);
}
