#include "system/process_tree.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include <wb/arguments.hpp>

namespace wb::cli {
namespace {

namespace fs = std::filesystem;

// A file `stat`, whose fields are numbered as in proc(5). It is empty for a task that is gone.
class Stat {
 public:
  explicit Stat(const fs::path& task) {
    std::string line;
    std::getline(std::ifstream(task / "stat"), line, '\0');
    fields_ = split(line.substr(line.rfind(')') + 1), ' ');
  }

  char state() const { return fields_.empty() ? 'X' : fields_.front().front(); }
  long operator[](std::size_t number) const {
    return number - first_number < fields_.size() ? std::stol(fields_[number - first_number]) : 0;
  }

 private:
  static constexpr std::size_t first_number = 3;  // the two before it end at the bracket
  std::vector<std::string> fields_;
};

fs::path folder_of(pid_t process) {
  return "/proc/" + std::to_string(process);
}

// Without the pages of files on disk. Those are shared, as two compilers share their libraries, and
// the kernel can drop them.
std::uintmax_t own_resident_bytes(pid_t process) {
  std::ifstream status(folder_of(process) / "status");
  std::uintmax_t kibibytes = 0;
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("RssAnon:") || line.starts_with("RssShmem:"))
      kibibytes += std::stoull(line.substr(line.find(':') + 1));
  }
  return kibibytes << 10;
}

void add_tree(pid_t process, bool with_root, Usage& usage) {
  if (with_root) {
    const Stat stat(folder_of(process));
    usage.processes.push_back(process);
    usage.processor_time +=
        Seconds(stat[14] + stat[15] + stat[16] + stat[17]) / sysconf(_SC_CLK_TCK);
    usage.tasks += stat[20];
    usage.resident_bytes += own_resident_bytes(process);
  }
  std::error_code gone;
  for (fs::directory_iterator task(folder_of(process) / "task", gone), end; task != end;
       task.increment(gone)) {
    if (with_root && !usage.wants_to_run) {
      const char state = Stat(task->path()).state();
      usage.wants_to_run = state == 'R' || state == 'D' || state == 'T';
    }
    std::ifstream children(task->path() / "children");
    for (pid_t child = 0; children >> child;) add_tree(child, true, usage);
  }
}

}  // namespace

Usage usage_of_tree(pid_t root) {
  Usage usage;
  add_tree(root, true, usage);
  return usage;
}

Usage usage_of_descendants(pid_t parent) {
  Usage usage;
  add_tree(parent, false, usage);
  return usage;
}

bool is_alive(pid_t process) {
  const char state = Stat(folder_of(process)).state();
  return state != 'Z' && state != 'X';
}

Seconds TimeAccount::charge(const Usage& usage) {
  // So that a program which hangs in a driver, or has suspended itself, still comes to an end.
  constexpr double least_share = 0.02;
  const auto now = std::chrono::steady_clock::now();
  const Seconds passed = now - last_look_;
  const Seconds computed = usage.processor_time - processor_time_;
  charged_ += usage.wants_to_run ? std::clamp(computed, least_share * passed, passed) : passed;
  last_look_ = now;
  processor_time_ = usage.processor_time;
  return charged_;
}

}  // namespace wb::cli
