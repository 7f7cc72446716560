#include "exit_status.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "wb/log.hpp"

namespace wb_classic {
namespace {

std::mutex status_mutex;
int failure_status = 0;

#ifdef __GLIBC__
// glibc tells a handler the status, and lets it call exit() again: the other handlers still run.
void register_handler() {
  on_exit(
      [](int status, void*) {
        constexpr int reported_bits = 0xFF;
        if ((status & reported_bits) == 0) std::exit(failure_status);
      },
      nullptr);
}
#else
// The program's own status cannot be seen here; one failure replaces another.
void register_handler() {
  std::atexit([] {
    std::fflush(nullptr);
    std::_Exit(failure_status);
  });
}
#endif

}  // namespace

void fail_at_exit(int status) {
  const std::scoped_lock lock(status_mutex);
  if (failure_status == 0) register_handler();
  failure_status = std::max(failure_status, status);
}

void log_error(std::string_view message, wb::Place place) {
  wb::log(wb::Level::error, message, place);
}

void give_up(std::string_view message, wb::Place place) {
  log_error(message, place);
  std::exit(wb::exit_bad_input);
}

}  // namespace wb_classic
