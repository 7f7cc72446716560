#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <wb/error.hpp>
#include <wb/files.hpp>

#include "build/builder.hpp"
#include "build/loose_files.hpp"
#include "check/inspection.hpp"
#include "system/locked_file.hpp"
#include "verbs/verbs.hpp"

namespace wb::cli {
namespace {

// The step that the program's arguments name in full, unless they ask for more than that step.
const LabStep* named_step(const LabEntry& lab, const Words& program_words) {
  const auto count = [&](const char* word) { return std::ranges::count(program_words, word); };
  if (count("--step") != 1 || count("--bench") + count("--then") + count("--help") > 0) {
    return nullptr;
  }
  const auto name = std::ranges::find(program_words, "--step") + 1;
  if (name == program_words.end()) return nullptr;
  const auto step = std::ranges::find(lab.steps, *name, &LabStep::name);
  return step == lab.steps.end() ? nullptr : &*step;
}

// The same, also by a part of its name, if it is no CUDA step.
const LabStep* step_to_inspect(const LabEntry& lab, Words program_words) {
  const auto flag = std::ranges::find(program_words, "--step");
  if (program_words.end() - flag < 2) return nullptr;
  std::vector<LabStep> matches = lab.steps;
  std::erase_if(matches, [&](const LabStep& step) { return !answers_to(step.name, flag[1]); });
  if (matches.size() > 1) {
    std::erase_if(matches, [](const LabStep& step) { return is_in_between(step.name); });
  }
  if (matches.size() == 1) flag[1] = matches.front().name;
  const LabStep* step = named_step(lab, program_words);
  return step == nullptr || step->is_cuda() ? nullptr : step;
}

int run_inspected(const Manifest& manifest, const LabEntry& lab, const LabStep& step,
                  bool use_template, const fs::path& profile, const Words& program_words) {
  if (step.tool == Tool::none) {
    throw InputError(step.name + " has no rules, so it is not built for counting");
  }
  const std::string obstacle =
      step.obstacle.empty() ? inspection_obstacle(manifest, step) : step.obstacle;
  if (!obstacle.empty()) throw Error(fmt::format("{} cannot be counted: {}", step.name, obstacle));
  const std::string edition = lab.edition(use_template);
  if (edition == "template") require_current_templates(manifest, lab);
  const Program* program = pick_program(lab, {"sim", "", ""}, false, edition, step.name);
  if (program == nullptr)
    throw Error(fmt::format("this build has no {} of {}", edition, step.name));
  auto [command, targets] = inspection_of(manifest, lab, step, *program);
  build_or_throw(manifest, targets);
  command.words = command.words + program_words;
  command.environment.push_back(profile_setting(fs::absolute(profile)));
  const Ending ending = attend(command);
  if (ending.signal != 0) {
    fmt::print(stderr, "error: the program ended with {}\n", describe_signal(ending.signal));
  } else if (ending.status == exit_passed && fs::is_regular_file(profile)) {
    fmt::print(stderr, "Counting slows a step down, so ignore its time.\n{}",
               counts_by_line(read_profile(profile)));
  }
  return ending.status == status_of_a_finding ? exit_failed : ending.status;
}

// One step's own program builds sooner, and does so even if another step does not compile.
fs::path build_lab(const Manifest& manifest, const LabEntry& lab, bool use_template,
                   const Backend& backend, const Words& program_words) {
  const std::string edition = lab.edition(use_template);
  if (edition == "template") require_current_templates(manifest, lab);
  const LabStep* step = named_step(lab, program_words);
  const Program* program = step != nullptr
                               ? pick_program(lab, backend, step->is_cuda(), edition, step->name)
                               : pick_program(lab, backend, false, edition, "");
  if (program == nullptr) {
    throw Error("nothing can run here: " +
                (step != nullptr ? backend.obstacle_to(*step) : backend.obstacle));
  }
  build_or_throw(manifest, {program->executable.name});
  return program->executable.path;
}

// That of the MPI which the kit was built with. Open MPI 4 and 5 must be told to start more ranks
// than there are cores.
Command mpi_launcher(const Manifest& manifest, int ranks) {
  if (manifest.toolchain.mpiexec.empty()) {
    throw InputError("--ranks needs MPI, which this build lacks. wb doctor says how to get it");
  }
  return {.words = {manifest.toolchain.mpiexec, "-n", std::to_string(ranks)},
          .environment = {"OMPI_MCA_rmaps_base_oversubscribe=1",
                          "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe"}};
}

void require_order(const std::string& order) {
  if (order.empty() || order == "forward" || order == "reverse") return;
  std::uint32_t seed = 0;
  const char* const end = order.data() + order.size();
  const auto [stop, error] = std::from_chars(order.data(), end, seed);
  if (error == std::errc() && stop == end) return;
  throw InputError(fmt::format(
      "--order must be forward, reverse or a number from 0 to {}, not '{}'", UINT32_MAX, order));
}

// The simulator writes it only when the run is over. Every file of its kind holds `mark`.
void require_writable(const fs::path& output, const Words& subjects, std::string_view mark) {
  if (output.empty()) return;
  if (names_a_source(output) || std::ranges::count(subjects, output.string()) > 0) {
    throw InputError(output.string() +
                     " would be overwritten. Name the file to write straight after its flag");
  }
  if (fs::is_directory(output) || !fs::is_directory(fs::absolute(output).parent_path())) {
    throw InputError(
        fmt::format("cannot write {}: name a file in a folder that exists", output.string()));
  }
  if (LockedFile(output).has_content() && read_file(output).find(mark) == std::string::npos) {
    throw InputError(output.string() + " holds something else, so it stays. Name another file");
  }
}

}  // namespace

int run(const Manifest& manifest, Arguments& arguments, const Words& words) {
  Words subjects;
  std::string asked_backend;
  std::string card;
  std::string order;
  fs::path profile;
  fs::path picture;
  LooseFiles files;
  bool use_template = false;
  bool no_checks = false;
  bool debug = false;
  int ranks = 1;
  arguments.option("LAB_OR_FILES", subjects,
                   "a lab, or a program's source files; its arguments follow after --");
  arguments.flag("--template", use_template, "the steps in template/, not the solutions");
  declare_backend_option(arguments, asked_backend);
  declare_card_option(arguments, card);
  files.declare_build_options(arguments);
  arguments.option("--profile", profile,
                   "count what a kernel or a step does, by line, into this JSON file");
  arguments.option("--picture", picture, "draw the simulated run, into this HTML page");
  arguments.option("--order", order,
                   "of the simulator's blocks: forward, reverse, or a seed to shuffle them");
  arguments.flag("--no-checks", no_checks, "let the simulator run without looking for faults");
  arguments.flag("--gdb", debug, "start the program in gdb");
  arguments.option("--ranks", ranks, "start so many processes of it here, through mpiexec", 1,
                   1024);
  const Words program_words = parse_up_to_divider(arguments, words);
  if (subjects.empty()) throw InputError("name a lab or a source file; see wb run --help");

  if (ranks > 1 && (debug || !profile.empty() || !picture.empty())) {
    throw InputError("--gdb, --profile and --picture are for one process, so leave out --ranks");
  }
  const Command launcher = ranks > 1 ? mpi_launcher(manifest, ranks) : Command();
  require_order(order);
  require_writable(profile, subjects, R"("totals")");
  require_writable(picture, subjects, "<!DOCTYPE html>");
  if (!profile.empty() && subjects.size() == 1 && !names_a_source(subjects.front())) {
    const LabEntry& lab = *manifest.select(subjects).front();
    if (const LabStep* step = step_to_inspect(lab, program_words)) {
      return run_inspected(manifest, lab, *step, use_template, profile, program_words);
    }
  }
  const bool needs_simulator = !profile.empty() || !picture.empty() || !order.empty();
  if (needs_simulator && asked_backend == "gpu") {
    throw InputError("--profile, --picture and --order are for the simulator; a GPU has ncu");
  }
  const Backend backend =
      choose_backend(manifest.toolchain, needs_simulator ? "sim" : asked_backend, card);
  if ((needs_simulator || !card.empty()) && !backend.obstacle.empty())
    throw Error(backend.headline());

  fs::path program;
  if (names_a_source(subjects.front())) {
    files.sources.assign(subjects.begin(), subjects.end());
    files.checks = !no_checks || !profile.empty() || !picture.empty();
    files.debugs = debug;
    files.require_sources();
    if (files.is_cuda() && !backend.obstacle.empty()) throw Error(backend.headline());
    if (files.is_cuda()) fmt::print(stderr, "{}\n", backend.headline());
    program = build_loose_files(manifest, files, backend);
  } else {
    if (subjects.size() > 1) throw InputError("name one lab, and put its arguments after --");
    const LabEntry& lab = *manifest.select(subjects).front();
    if (!files.build_options().empty()) {
      throw InputError(
          "-D, -I, -l and --std are for source files. Labs take flags from CMAKE_CXX_FLAGS and "
          "CMAKE_CUDA_FLAGS");
    }
    fmt::print(stderr, "{}\n", backend.headline());
    program = build_lab(manifest, lab, use_template, backend, program_words);
  }

  Command command = debug ? Command{{"gdb", "--args"}} : launcher;
  command.words = command.words + Words{program} + program_words;
  if (!profile.empty())
    command.environment.push_back("WB_SIM_PROFILE=" + fs::absolute(profile).string());
  if (!picture.empty())
    command.environment.push_back("WB_SIM_PICTURE=" + fs::absolute(picture).string());
  if (!order.empty()) command.environment.push_back("WB_SIM_ORDER=" + order);
  if (no_checks) command.environment.emplace_back("WB_SIM_CHECKS=0");
  const Ending ending = attend(command);
  if (ending.signal != 0) {
    fmt::print(stderr, "error: the program ended with {}\n", describe_signal(ending.signal));
  }
  return ending.status;
}

}  // namespace wb::cli
