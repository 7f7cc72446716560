#include "check/traffic.hpp"

#include <algorithm>
#include <random>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <wb/arguments.hpp>
#include <wb/error.hpp>
#include <wb/files.hpp>

#include "../../sim/include/wb_sim/seal.h"

namespace wb::cli {
namespace {

const std::string of_main = "main.";

void add_counts(const nlohmann::json& object, const std::string& prefix, Counts& counts) {
  for (const auto& [name, value] : object.items()) {
    if (!value.is_number()) continue;
    double& count = counts[prefix + name];
    count = name.starts_with("most_") ? std::max(count, value.get<double>())
                                      : count + value.get<double>();
  }
}

// "main.barriers / main.blocks" becomes "barriers per block".
std::string in_words(const std::string& quantity) {
  std::string words;
  bool divides = false;
  for (std::string word : split(quantity, ' ')) {
    if (word.starts_with(of_main)) word.erase(0, of_main.size());
    if (divides && word.ends_with('s')) word.resize(word.size() - (word.ends_with("ches") ? 2 : 1));
    divides |= word == "/";
    std::ranges::replace(word, '_', ' ');
    words += (words.empty() ? "" : " ") + (word == "/" ? "per" : word == "+" ? "and" : word);
  }
  return words;
}

// The line that adds most to a sum of counters, if they are counted by line.
std::string busiest_line(std::string sum, const Profile& profile) {
  if (const std::size_t most = sum.find("most_shared_loads_a_warp"); most != std::string::npos)
    sum = sum.substr(0, most) + "shared_load_requests";
  const auto share = [&](const CountedLine& line) {
    double total = 0;
    for (const std::string& name : split(sum, ' '))
      total += line.counts.contains(name) ? line.counts.at(name) : 0;
    return total;
  };
  const auto line = std::ranges::max_element(profile.lines, {}, share);
  if (line == profile.lines.end() || share(*line) == 0) return "";
  return fmt::format(", most of all at {}:{}", line->file.filename().string(), line->line);
}

}  // namespace

ProfileSeal::ProfileSeal(fs::path file) : file_(std::move(file)) {
  std::random_device entropy;
  key_ = fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
  write_file(file_, key_);
}

bool ProfileSeal::vouches_for(const fs::path& profile) const {
  return fs::exists(file_) && read_file(file_) == sim::seal_of(read_file(profile), key_);
}

Profile read_profile(const fs::path& file) {
  const auto root = nlohmann::json::parse(read_file(file));
  Profile profile;
  add_counts(root.at("totals"), "", profile.counts);
  Counts instructions;
  for (const auto& launch : root.at("kernels"))
    instructions[launch.at("name")] += launch.value("warp_instructions", 0.0);
  if (!instructions.empty())
    profile.main_kernel =
        std::ranges::max_element(instructions, {}, &Counts::value_type::second)->first;

  // A run with no launch has these too, as zeros.
  for (const auto& [name, count] : Counts(profile.counts)) profile.counts[of_main + name] = 0;
  for (const char* name : {"most_shared_loads_a_warp", "most_waits_in_a_chain"})
    profile.counts[of_main + name] = 0;
  std::map<std::pair<std::string, int>, Counts> lines;
  for (const auto& launch : root.at("kernels")) {
    const bool is_main = launch.at("name") == profile.main_kernel;
    if (is_main) add_counts(launch, of_main, profile.counts);
    if (is_main) ++profile.counts[of_main + "launches"];
    for (const auto& line : launch.at("lines")) {
      Counts& counts = lines[{line.at("file"), line.at("line")}];
      add_counts(line, "", counts);
      if (is_main) add_counts(line, of_main, counts);
    }
  }
  for (const auto& [place, counts] : lines)
    profile.lines.push_back({place.first, place.second, counts});
  return profile;
}

double evaluate(const std::string& quantity, const Counts& counts) {
  if (const std::size_t bar = quantity.find('/'); bar != std::string::npos) {
    const double numerator = evaluate(quantity.substr(0, bar), counts);
    const double denominator = evaluate(quantity.substr(bar + 1), counts);
    return numerator == 0 ? 0 : numerator / denominator;
  }
  double sum = 0;
  for (const std::string& term : split(quantity, '+')) {
    const Words names = split(term, ' ');
    if (names.size() != 1 || !counts.contains(names[0])) {
      throw InputError(fmt::format("there is no counter '{}'", term));
    }
    sum += counts.at(names[0]);
  }
  return sum;
}

std::string breach_of(const std::string& rule, const Profile& profile) {
  const std::size_t operator_position = rule.find_first_of("<>");
  std::istringstream condition(rule.substr(std::min(operator_position, rule.size())));
  std::string relation;
  double bound = 0;
  if (!(condition >> relation >> bound) || (relation != "<=" && relation != ">=")) {
    throw InputError(fmt::format("the rule '{}' must end in <= or >= and a number", rule));
  }
  const std::string quantity = rule.substr(0, operator_position);
  const double value = evaluate(quantity, profile.counts);
  if (relation == "<=" ? value <= bound : value >= bound) return {};
  // Too much comes from what is counted; too little of a ratio, from what it is divided by.
  const std::size_t bar = quantity.find('/');
  const std::string blamed = relation == "<="           ? quantity.substr(0, bar)
                             : bar == std::string::npos ? ""
                                                        : quantity.substr(bar + 1);
  const bool of_kernel =
      quantity.find(of_main) != std::string::npos && !profile.main_kernel.empty();
  return fmt::format("{} {}: {:.6g}{}. This step asks for at {} {:.8g}.",
                     of_kernel ? fmt::format("Kernel `{}`'s", profile.main_kernel) : "The run's",
                     in_words(quantity), value, busiest_line(blamed, profile),
                     relation == "<=" ? "most" : "least", bound);
}

}  // namespace wb::cli
