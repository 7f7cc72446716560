#include "reports/source_line.hpp"

#include <backtrace.h>

#include <filesystem>
#include <string_view>
#include <vector>

namespace wb::sim {
namespace {

struct Frame {
  std::uintptr_t pc;
  SourceLine source;
};

// A program without debug information gets reports without lines.
void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

backtrace_state* debug_information() {
  static backtrace_state* const state = backtrace_create_state(nullptr, 1, ignore_error, nullptr);
  return state;
}

int collect_frame(void* frames, std::uintptr_t pc, const char* file, int line,
                  const char* /*function*/) {
  if (file != nullptr)
    static_cast<std::vector<Frame>*>(frames)->push_back(
        {pc, {std::filesystem::path(file).lexically_normal(), line}});
  return 0;
}

std::vector<Frame> call_stack() {
  std::vector<Frame> frames;
  backtrace_full(debug_information(), 0, collect_frame, ignore_error, &frames);
  return frames;
}

bool is_in_thrust(std::string_view file) {
  return file.find("/thrust/") != std::string_view::npos &&
         (file.ends_with(".h") || file.ends_with(".inl"));
}

bool is_library(std::string_view file) {
  for (const std::string_view part :
       {"/include/wb_sim/", "/include/cooperative_groups", "/include/cuda_pipeline.h",
        "sim/runtime/", "/usr/include/", "/include/c++/", "/cuda/std/", "sysdeps/"}) {
    if (file.find(part) != std::string_view::npos) return true;
  }
  return is_in_thrust(file);
}

std::vector<Frame> inlined_frames(std::uintptr_t return_address) {
  std::vector<Frame> frames;
  backtrace_pcinfo(debug_information(), return_address - 1, collect_frame, ignore_error, &frames);
  return frames;
}

}  // namespace

std::string SourceLine::text() const {
  return (file.empty() ? "(no debug information)" : file) + ":" + std::to_string(line);
}

SourceLine source_line(std::uintptr_t return_address) {
  const std::vector<Frame> frames = inlined_frames(return_address);
  for (const Frame& frame : frames) {
    if (!is_library(frame.source.file) && frame.source.line != 0) return frame.source;
  }
  return frames.empty() ? SourceLine{} : frames.back().source;
}

SourceLine calling_line(std::uintptr_t return_address) {
  SourceLine source = source_line(return_address);
  if (!source.file.empty() && !is_library(source.file)) return source;
  for (const Frame& frame : call_stack()) {
    const std::string& file = frame.source.file;
    const bool in_c_library = file.ends_with(".c") || file.ends_with(".S");
    if (!is_library(file) && !in_c_library) return frame.source;
  }
  return source;
}

bool is_program_code(std::uintptr_t return_address) {
  thread_local std::uintptr_t last_found = 0;
  if (last_found != return_address && !is_library(source_line(return_address).file))
    last_found = return_address;
  return last_found == return_address;
}

bool called_from_thrust() {
  for (const Frame& frame : call_stack()) {
    if (is_in_thrust(frame.source.file)) return true;
  }
  return false;
}

std::string static_variable_at(std::uintptr_t address) {
  std::string name;
  backtrace_syminfo(
      debug_information(), address,
      [](void* result, std::uintptr_t, const char* symbol, std::uintptr_t, std::uintptr_t) {
        if (symbol != nullptr) *static_cast<std::string*>(result) = symbol;
      },
      ignore_error, &name);
  return name;
}

}  // namespace wb::sim
