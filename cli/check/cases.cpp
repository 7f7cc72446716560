#include "check/cases.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <wb/arguments.hpp>
#include <wb/error.hpp>
#include <wb/files.hpp>

#include "build/builder.hpp"
#include "system/terminal.hpp"

namespace wb::cli {
namespace {

std::string run_generator(const LabEntry& lab, const Words& flags, const std::string& input = {}) {
  if (!lab.generator.exists()) {
    throw InputError("this needs the generators. Configure with -DBUILD_DATASET_GENERATOR=ON");
  }
  const Ending ending = capture({.words = Words{lab.generator.path} + flags, .input = input});
  if (ending.status != 0) {
    throw Error(fmt::format("{} ended with status {}\n{}", shown(lab.generator.path), ending.status,
                            ending.errors));
  }
  return ending.output;
}

// The cases are kept until the generator changes.
fs::path generated_folder(const Manifest& manifest, const LabEntry& lab, std::uint64_t seed,
                          const std::string& use) {
  const std::string name = use == "committed" ? use : fmt::format("seed_{}", seed);
  fs::path folder = manifest.build_folder / "datasets" / lab.name / name;
  const fs::path stamp = folder / "complete";
  fs::create_directories(folder.parent_path());
  const FileLock lock(folder.parent_path() / ".lock");
  if (!lab.generator.exists() || !fs::exists(stamp) ||
      fs::last_write_time(stamp) < fs::last_write_time(lab.generator.path)) {
    fs::remove_all(folder);
    fs::create_directories(folder);
    run_generator(lab, {"--out", folder, "--seed", std::to_string(seed), "--use", use});
    write_file(stamp, "");
  }
  return folder;
}

bool says_the_same(const fs::path& fresh, const fs::path& kept) {
  if (!fs::is_regular_file(kept)) return false;
  if (fresh.extension() != ".json") return read_file(fresh) == read_file(kept);
  // An earlier release may have spelled a case.json otherwise.
  return nlohmann::json::parse(read_file(fresh)) ==
         nlohmann::json::parse(read_file(kept), nullptr, false);
}

// Pads each run of digits, so that 9 sorts before 10.
std::string natural_key(const StoredCase& stored) {
  constexpr std::size_t digits_of_a_number = 20;
  std::string key;
  std::string digits;
  for (const unsigned char letter : stored.name + '\0') {
    if (std::isdigit(letter) != 0) {
      digits += static_cast<char>(letter);
      continue;
    }
    if (!digits.empty()) key += fmt::format("{:0>{}}", digits, digits_of_a_number);
    digits.clear();
    key += static_cast<char>(letter);
  }
  return key;
}

std::vector<StoredCase> cases_in(const fs::path& parent) {
  std::vector<StoredCase> cases;
  if (!fs::is_directory(parent)) return cases;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    if (entry.is_directory() && !entry.path().filename().string().starts_with('.')) {
      cases.push_back(load_case(entry.path()));
    }
  }
  std::ranges::sort(cases, {}, natural_key);
  return cases;
}

}  // namespace

void require_current_cases(const Manifest& manifest, const LabEntry& lab) {
  if (!lab.has_solutions() || !lab.generator.exists()) return;
  const fs::path fresh = generated_folder(manifest, lab, default_seed, "committed");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fresh)) {
    const fs::path kept = lab.datasets_folder / entry.path().lexically_relative(fresh);
    if (!entry.is_regular_file() || entry.path().parent_path() == fresh) continue;
    if (says_the_same(entry, kept)) continue;
    throw InputError(fmt::format(
        "{} is out of date: it is not what the generator writes. To write the cases anew: {}\n"
        "If you have edited that case, first copy its folder to a name of your own",
        shown(kept), upkeep_command(manifest, lab.name, {"datasets"})));
  }
}

std::vector<StoredCase> checked_cases(const Manifest& manifest, const LabEntry& lab,
                                      std::uint64_t seed) {
  if (seed != default_seed) return cases_in(generated_folder(manifest, lab, seed, "checked"));
  std::vector<StoredCase> cases = cases_in(lab.datasets_folder);
  if (cases.empty()) {
    throw InputError(fmt::format("{} holds no case. Build the target `datasets` to write them",
                                 shown(lab.datasets_folder)));
  }
  require_current_cases(manifest, lab);
  if (lab.generator.exists()) {
    std::ranges::move(cases_in(generated_folder(manifest, lab, seed, "generated")),
                      std::back_inserter(cases));
  }
  return cases;
}

Words checked_case_names(const Manifest& manifest, const std::vector<const LabEntry*>& labs,
                         std::uint64_t seed) {
  Words names;
  for (const LabEntry* lab : labs) {
    if (lab->generator.exists()) build_or_throw(manifest, {lab->generator.name});
    for (const StoredCase& stored : checked_cases(manifest, *lab, seed))
      names.push_back(stored.name);
  }
  return names;
}

std::vector<StoredCase> generate_cases(const LabEntry& lab, std::uint64_t seed,
                                       const fs::path& folder) {
  run_generator(lab, {"--out", folder, "--secret-seed"}, std::to_string(seed));
  std::vector<StoredCase> cases = cases_in(folder);
  for (const StoredCase& stored : cases_in(lab.datasets_folder)) {
    if (!fs::exists(folder / stored.name)) cases.push_back(stored);
  }
  return cases;
}

std::vector<BenchmarkCase> benchmark_cases(const LabEntry& lab, const char* use) {
  std::vector<BenchmarkCase> cases;
  for (const std::string& line : split(run_generator(lab, {"--list", "--use", use}), '\n')) {
    constexpr std::string_view scale = "scale 1:";
    const std::size_t tab = line.find('\t');
    const std::size_t next_tab = std::min(line.find('\t', tab + 1), line.size());
    BenchmarkCase entry{line.substr(0, tab), line.substr(tab + 1, next_tab - tab - 1)};
    for (const std::string& fact : split(line.substr(next_tab), '\t')) {
      if (fact == "uneven") {
        entry.is_uneven = true;
      } else if (fact.starts_with(scale)) {
        entry.times_smaller = std::stoul(fact.substr(scale.size()));
      } else if (!fact.empty()) {
        entry.size = std::stod(fact);
      }
    }
    cases.push_back(entry);
  }
  return cases;
}

Words input_flags(const StoredCase& stored, std::string (*spell)(const fs::path&)) {
  std::string inputs;
  for (const fs::path& input : stored.inputs) inputs += (inputs.empty() ? "" : ",") + spell(input);
  return (inputs.empty() ? Words() : Words{"-i", inputs}) + stored.arguments;
}

}  // namespace wb::cli
