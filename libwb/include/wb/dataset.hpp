// A lab's cases: how its dataset_generator.cpp declares them, and how they are stored.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "wb/compare.hpp"
#include "wb/data.hpp"
#include "wb/files.hpp"
#include "wb/random.hpp"

namespace wb {

// The seed of the cases under datasets/.
inline constexpr std::uint64_t default_seed = 1;

// What one of a step's outputs should be. The first has no name.
struct ExpectedOutput {
  std::string name;
  Data data;
  Tolerance tolerance = {};
  ElementTolerance element_tolerance = {};
};

// As the other compare, and says which output it is.
Comparison compare(const ExpectedOutput& expected, const Data& actual);

struct Dataset {
  std::vector<Data> inputs;
  Data expected;
  Tolerance tolerance = {};
  ElementTolerance element_tolerance = {};
  std::vector<ExpectedOutput> named_outputs = {};  // those of Lab::add_output
};

enum class CaseUse {
  committed,  // checked; small, and kept under datasets/
  generated,  // checked; written to the build folder when needed
  benchmark,  // timed; too large for a file, so made in memory
  estimated,  // as a benchmark, but small enough for the simulator, which estimates its time
};

// What grows along a series, for plots of time against size.
struct CaseSize {
  double value = 0;
  const char* name = "";  // of the axis, such as "keys"
};

struct Case {
  std::string name;
  CaseUse use;
  std::function<Dataset(Random&)> make;
  std::vector<std::string> arguments = {};  // the lab's own flags, such as --radius 2
  // Benchmark cases of one series grow in cost, so a step that is too slow for one skips the rest.
  std::string series = {};
  // If not empty, the case is only for steps whose name contains one of these.
  std::vector<std::string> steps = {};
  CaseSize size = {};
  unsigned times_smaller = 1;  // see scale_model
  bool is_uneven = false;      // see uneven

  Dataset generate(std::uint64_t seed) const {
    Random random(seed, name);
    return make(random);
  }
};

// An estimated case that stands for one with `times_smaller` times its data. It is estimated on as
// small a part of the card, which it then fills as the large one fills the whole.
inline Case scale_model(unsigned times_smaller, Case recipe) {
  recipe.times_smaller = times_smaller;
  return recipe;
}

// An estimated case that may give a few blocks most of the work, which a sample of blocks can miss.
inline Case uneven(Case recipe) {
  recipe.is_uneven = true;
  return recipe;
}

// The one series whose cases do not grow in cost: they differ only in the number of threads.
inline constexpr const char* thread_series = "threads";

// Adds `model` as threads_1, threads_2, threads_4 and so on up to all of this machine's, each with
// its flag --threads.
void add_thread_series(std::vector<Case>& cases, const Case& model);

// Each lab's dataset_generator.cpp defines this.
std::vector<Case> lab_cases();

// An ExpectedOutput in files.
struct StoredOutput {
  std::string name;
  std::filesystem::path expected;
  std::string type;  // as type_of gives it
  Tolerance tolerance;
  std::filesystem::path element_tolerances;  // empty if there are none

  ExpectedOutput read() const;
  // Where a checker has it written, if the first output goes to `first`.
  std::filesystem::path path_beside(const std::filesystem::path& first) const;
};

// A case in a folder: its data files and case.json.
struct StoredCase {
  std::string name;
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path expected;
  std::string type;  // of the expected data
  Tolerance tolerance;
  std::vector<std::string> arguments;
  std::vector<std::string> steps;
  std::filesystem::path element_tolerances = {};
  std::vector<StoredOutput> named_outputs = {};
  std::filesystem::path description = {};  // its case.json

  // The one without a name, and then the others.
  std::vector<StoredOutput> outputs() const;
  // Those that have a lab program write them all, the first to `first`.
  std::vector<std::string> output_flags(const std::filesystem::path& first) const;
  // Whether its expected file, --atol and --rtol say it all. If not, -e takes the description.
  bool is_plain() const { return element_tolerances.empty() && named_outputs.empty(); }
};

// Whether a case with this list of `steps` is for that step.
bool case_suits(const std::vector<std::string>& steps, const std::string& step);

void store_case(const std::filesystem::path& folder, const Case& recipe, std::uint64_t seed);
StoredCase load_case(const std::filesystem::path& folder);

// Data files whose type is known only at run time.
Data read_data(const std::filesystem::path& path, const std::string& type,
               const TableOptions& options = {.rank = any_rank});
void write_data(const std::filesystem::path& path, const Data& data);

// Returns false, and writes nothing, where there is no difference_picture.
bool write_difference_picture(const std::filesystem::path& path, const Data& expected,
                              const Data& actual);

// The whole of a <lab>_dataset_generator program.
int run_generator(int argc, char** argv, const std::vector<Case>& cases);

}  // namespace wb
