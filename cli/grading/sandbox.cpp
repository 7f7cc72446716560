#include "grading/sandbox.hpp"

#include <pwd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include <fmt/format.h>
#include <wb/arguments.hpp>
#include <wb/files.hpp>

#include "grading/confine.hpp"
#include "system/terminal.hpp"

namespace wb::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::array system_paths{"/usr",
                                  "/bin",
                                  "/sbin",
                                  "/lib",
                                  "/lib64",
                                  "/sys",
                                  "/etc/OpenCL",
                                  "/etc/nvcc.profile",
                                  "/etc/ld.so.cache",
                                  "/etc/alternatives"};
constexpr std::array folder_lists{"LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH",
                                  "OCL_ICD_VENDORS"};
constexpr std::array other_variables{
    "PATH",     "CUDA_VISIBLE_DEVICES", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
    "ADDR2LINE"};

// Numbers that neither Debian nor systemd gives out, and that a container still maps.
constexpr unsigned first_user = 60600;
constexpr unsigned last_user = 61100;

bool is_root() {
  return geteuid() == 0;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool anyone_can_reach(const fs::path& path) {
  const fs::path parent = path.parent_path();
  return parent == path ||
         ((fs::status(parent).permissions() & fs::perms::others_exec) != fs::perms::none &&
          anyone_can_reach(parent));
}

bool lies_in_any(const std::set<fs::path>& folders, const fs::path& path) {
  return std::ranges::any_of(folders,
                             [&](const fs::path& folder) { return lies_in(folder, path); });
}

Words bare_environment(const fs::path& temporary) {
  // Many runs go side by side, so each gets only enough threads to show a race.
  Words words{"env",
              "-i",
              "HOME=" + temporary.string(),
              "TMPDIR=" + temporary.string(),
              "LC_ALL=C",
              "CCACHE_DISABLE=1",
              "WB_SIM_WORKERS=1",
              "OMP_NUM_THREADS=4",
              "OMP_WAIT_POLICY=passive",
              "POCL_MAX_PTHREAD_COUNT=4"};
  const auto keep = [&](const char* name) {
    if (std::getenv(name) != nullptr) words.push_back(fmt::format("{}={}", name, variable(name)));
  };
  std::ranges::for_each(folder_lists, keep);
  std::ranges::for_each(other_variables, keep);
  return words;
}

// Ubuntu 24.04 gives namespaces only to programs that have an AppArmor profile.
std::string cure_for_bubblewrap() {
  const fs::path setting = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
  if (!fs::exists(setting) || !read_file(setting).starts_with('1')) {
    return "Install bubblewrap, and allow user namespaces.";
  }
  return "AppArmor keeps user namespaces from bubblewrap here. An administrator can allow them:\n"
         "  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' |\n"
         "    sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap";
}

void erase_all(std::string& text, const std::string& part) {
  std::string rest;
  std::size_t from = 0;
  for (std::size_t at = 0; (at = text.find(part, from)) != std::string::npos;
       from = at + part.size()) {
    rest.append(text, from, at - from);
  }
  text = rest + text.substr(from);
}

}  // namespace

Sandbox::Sandbox(SandboxOptions options)
    : options_(std::move(options)),
      root_(fs::canonical(fs::temp_directory_path())),
      visible_(system_paths.begin(), system_paths.end()) {
  const fs::perms passable = fs::perms::owner_all | fs::perms::others_exec;
  for (const fs::path& folder : {shared_folder(), root_.path() / "cells", private_folder()}) {
    fs::create_directory(folder);
    fs::permissions(folder, folder == private_folder() ? fs::perms::owner_all : passable);
  }
  if (is_root()) fs::permissions(root_.path(), passable);
  for (const char* name : folder_lists) {
    for (const std::string& folder : split(variable(name), ':')) {
      if (folder.starts_with('/')) show(folder);
    }
  }
  for (const std::string& folder : options_.shown_folders) show(fs::canonical(folder));

  // Any other mode may leave the network open, so it has to be asked for.
  const std::string wanted = mode() == "auto" ? "bubblewrap" : mode();
  const std::string obstacle = obstacle_to(wanted);
  if (obstacle.empty()) return;
  throw InputError(fmt::format(
      "there is no sandbox for the students' code.\n  {}: {}\n{}\n"
      "As root, --sandbox user runs that code as another user, which may leave it the network.\n"
      "--sandbox none goes without, and lets it do whatever you can",
      wanted, obstacle, cure_for_bubblewrap()));
}

std::string Sandbox::obstacle_to(const std::string& mode) {
  if (mode == "user" && !is_root()) return "only root can run a program as another user";
  if (mode != "none" && is_root() && !anyone_can_reach(root_.path())) {
    return fmt::format("other users cannot enter {}; set TMPDIR to a folder such as /tmp",
                       root_.path().parent_path().string());
  }
  options_.mode = mode;
  const Ending ending = Cell(*this).run({.words = {"true"}, .time_limit = 20s});
  if (ending.status == 0) return "";
  return ending.errors.empty() ? "it does not start" : split(ending.errors, '\n').at(0);
}

// Under root, a cell is set up by a user of its own.
bool Sandbox::can_show(const fs::path& path) {
  return !is_root() || anyone_can_reach(path);
}

void Sandbox::show(const fs::path& folder) {
  std::error_code unreachable;
  for (const fs::path& path : {folder.lexically_normal(), fs::canonical(folder, unreachable)}) {
    if (unreachable || path == "/" || lies_in_any(visible_, path)) continue;
    if (can_show(path)) visible_.insert(path);
  }
}

void Sandbox::seal(const std::vector<fs::path>& hidden_folders,
                   const std::vector<fs::path>& witnesses) {
  constexpr fs::perms read_and_enter = fs::perms::others_read | fs::perms::others_exec;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(shared_folder())) {
    fs::permissions(entry, read_and_enter, fs::perm_options::add);
  }
  for (const fs::path& folder : hidden_folders) hidden_.insert(fs::weakly_canonical(folder));
  if (mode() == "none") return;

  Words probe{"sh", "-c",
              R"(for path; do
                   if [ -d "$path" ]; then ls -A "$path"; else head -c 1 "$path"; fi 2>/dev/null |
                     grep -aq '' && echo "$path"
                 done; true)",
              "sh", private_folder()};
  for (const fs::path& witness : witnesses) probe.push_back(fs::weakly_canonical(witness));
  const Ending ending = Cell(*this).run({.words = probe, .time_limit = 20s});
  if (ending.status != 0) throw SandboxFailure("the sandbox does not start:\n" + ending.errors);
  if (ending.output.empty()) return;
  std::string folders;
  for (const fs::path& folder : hidden_) folders += " " + shell_text({folder});
  throw InputError(
      fmt::format("students' code could read\n{}To close them to other users: chmod o-rwx{}",
                  excerpt(ending.output, witnesses.size() + 1, 2), folders));
}

Words Sandbox::bubblewrap_words(const fs::path& cell, bool with_gpu) const {
  Words words{"bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--proc", "/proc",
              "--dev", "/dev"};
  const auto bind = [&](const char* how, const fs::path& from, const fs::path& to) {
    words = words + Words{how, from, to};
  };
  // What it writes anywhere counts towards its folder's limit.
  for (const char* temporary : {"/tmp", "/dev/shm"}) bind("--bind", cell / "tmp", temporary);
  if (with_gpu) {
    for (const fs::directory_entry& device : fs::directory_iterator("/dev")) {
      const std::string name = device.path().filename();
      if (name.starts_with("nvidia") || name == "dxg") bind("--dev-bind", device, device);
    }
  }
  Words masks;
  // A kit may lie inside /usr, and a toolchain inside the kit.
  for (const fs::path& path : visible_) {
    // /lib often leads to /usr/lib, and a library there finds its data by way of "..".
    if (path.parent_path() == "/" && fs::is_symlink(path) &&
        lies_in("/usr", fs::weakly_canonical(path))) {
      bind("--symlink", fs::read_symlink(path), path);
    } else if (!lies_in_any(hidden_, path)) {
      bind("--ro-bind-try", path, path);
    }
  }
  for (const fs::path& folder : hidden_) {
    if (lies_in_any(visible_, folder) && can_show(folder)) {
      words = words + Words{"--tmpfs", folder};
      masks = masks + Words{"--remount-ro", folder};
    }
  }
  // To name one line, the simulator would unpack the symbols of the whole C library.
  if (const fs::path symbols = "/usr/lib/debug"; fs::is_directory(symbols)) {
    words = words + Words{"--tmpfs", symbols};
    masks = masks + Words{"--remount-ro", symbols};
  }
  for (const fs::path& path : visible_) {
    if (lies_in_any(hidden_, path) && !hidden_.contains(path)) bind("--ro-bind-try", path, path);
  }
  bind("--ro-bind", shared_folder(), shared_folder());
  bind("--bind", cell, cell);
  return words + masks + Words{"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cell, "--"};
}

Claim::Claim() : socket_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {}

Claim::~Claim() {
  close(socket_);
}

bool Claim::try_to_take(const std::string& name) const {
  // An address that starts with a zero byte is no file, so nothing is left behind.
  sockaddr_un address{AF_UNIX, {}};
  ("warpbench " + name).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  if (bind(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0) return true;
  if (errno == EADDRINUSE) return false;
  throw SandboxFailure(fmt::format("cannot reserve the {}: {}", name, std::strerror(errno)));
}

Cell::Cell(const Sandbox& sandbox) : sandbox_(sandbox), folder_(sandbox.root_.path() / "cells") {
  if (!is_root() || sandbox.mode() == "none") return;
  for (user_ = first_user; user_ <= last_user; ++user_) {
    if (getpwuid(user_) == nullptr && claim_on_user_.try_to_take(fmt::format("user {}", user_))) {
      return;
    }
  }
  throw SandboxFailure("no user number is free to run a submission as");
}

// A link could lead the judge to the expected answer, and a pipe would stop it for good.
void Cell::tidy(const fs::path& folder) const {
  const auto hand_over = [&](const fs::path& path) {
    fs::permissions(path, fs::perms::owner_all);
    if (user_ != 0 && chown(path.c_str(), user_, user_) != 0) {
      throw SandboxFailure(
          fmt::format("cannot give a file to user {}: {}", user_, std::strerror(errno)));
    }
  };
  hand_over(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::file_status status = entry.symlink_status();
    if (fs::is_directory(status)) {
      tidy(entry);
    } else if (fs::is_regular_file(status) && entry.hard_link_count() == 1) {
      hand_over(entry);
    } else {
      fs::remove(entry);
    }
  }
}

Ending Cell::run(const Command& command, bool with_gpu, unsigned megabytes) const {
  const fs::path temporary = path() / "tmp";
  fs::create_directory(temporary);
  tidy(path());
  Words words{"/proc/self/exe",
              confine_word,
              fmt::format("--seconds={}", command.time_limit.count()),
              fmt::format("--megabytes={}", megabytes != 0 ? megabytes : sandbox_.megabytes()),
              fmt::format("--user={}", user_),
              "--folder=" + path().string()};
  if (sandbox_.mode() == "user") {
    for (const fs::path& place : sandbox_.visible_) words.push_back("--readable=" + place.string());
    words.push_back("--readable=" + sandbox_.shared_folder().string());
  }
  words =
      words + Words{"--"} + bare_environment(temporary) + sandbox_.variables_ + command.environment;
  if (sandbox_.mode() == "bubblewrap") words = words + sandbox_.bubblewrap_words(path(), with_gpu);

  const Claim gpu;
  while (with_gpu && !gpu.try_to_take("GPU " + sandbox_.options_.gpu_uuid)) {
    std::this_thread::sleep_for(5ms);
  }
  Ending ending =
      capture({.words = words + command.words, .time_limit = 2 * command.time_limit + 60s});
  if (ending.signal != 0) throw SandboxFailure("the sandbox was stopped from outside");
  tidy(path());

  ending.timed_out = ending.status == status_of_time_out;
  if (const int signal = ending.status - signal_status_base; signal > 0 && signal < NSIG) {
    ending.signal = signal;
  }
  erase_all(ending.errors, path().string() + '/');
  erase_all(ending.errors, sandbox_.shared_folder().string() + '/');
  return ending;
}

}  // namespace wb::cli
