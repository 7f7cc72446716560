#include <fmt/core.h>
#include <wb/error.hpp>

#include "scratch_folder.hpp"
#include "student_kit.hpp"
#include "terminal.hpp"
#include "verbs/verbs.hpp"

namespace wb::cli {

int release(const Manifest& manifest, Arguments& arguments, const Words& words) {
  fs::path asked_folder;
  Words names;
  arguments.option("DIR", asked_folder, "a new or empty folder for the students' repository");
  arguments.option("LAB", names, "which labs; all by default");
  arguments.parse(words);
  if (asked_folder.empty()) throw InputError("name the folder to write; see wb release --help");

  const std::vector<const LabEntry*> labs = manifest.select(names);
  const fs::path folder = (fs::weakly_canonical(fs::absolute(asked_folder)) / "").parent_path();
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw InputError(
        fmt::format("{} is not empty, and a release overwrites nothing", shown(folder)));
  }

  // Nothing appears under its own name until all of it has been checked.
  const ScratchFolder draft(manifest.build_folder / "scratch");
  write_student_kit(manifest, labs, draft.path());
  require_no_answers(manifest, draft.path());
  fs::create_directories(folder);
  fs::copy(draft.path(), folder, fs::copy_options::recursive);

  fmt::print("Wrote {} lab{} to {}. It was searched for answers, and holds none.\n", labs.size(),
             labs.size() == 1 ? "" : "s", shown(folder));
  return exit_passed;
}

}  // namespace wb::cli
