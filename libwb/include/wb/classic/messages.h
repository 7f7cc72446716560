// Part of wb.h: strings, the log and timers.
#pragma once

#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include "devices.h"

enum wbLogLevel_t {
  wbLogLevel_unknown = -1,
  wbLogLevel_OFF,
  wbLogLevel_FATAL,
  wbLogLevel_ERROR,
  wbLogLevel_WARN,
  wbLogLevel_INFO,
  wbLogLevel_DEBUG,
  wbLogLevel_TRACE
};

enum wbTimerKind_t {
  wbTimerKind_Generic,
  wbTimerKind_IO,
  wbTimerKind_GPU,
  wbTimerKind_Copy,
  wbTimerKind_Driver,
  wbTimerKind_CopyAsync,
  wbTimerKind_Compute,
  wbTimerKind_CPUGPUOverlap
};

namespace wb_classic {

template <class Part>
std::string text_of(const Part& part) {
  std::ostringstream text;
  text << part;
  return text.str();
}
std::string text_of(bool truth);
std::string text_of(const std::vector<int>& list);
std::string text_of(const std::vector<double>& list);
std::string text_of(const std::vector<std::string>& list);

void log_message(wbLogLevel_t level, const std::string& message, const char* file,
                 const char* function, int line);
void start_timer(wbTimerKind_t kind, const std::string& message, const char* file,
                 const char* function, int line);
void stop_timer(wbTimerKind_t kind, const std::string& message, const char* file,
                const char* function, int line);

}  // namespace wb_classic

// The parts as a stream would print them, with nothing in between.
template <class... Parts>
std::string wbString(const Parts&... parts) {
  std::string joined;
  for (const std::string& text : {std::string(), wb_classic::text_of(parts)...}) joined += text;
  return joined;
}

// The copy comes from malloc.
char* wbString_duplicate(const char* text);
char* wbString_duplicate(const std::string& text);

// The level and the kind are pasted, so they work where ERROR or DEBUG is a macro.
#define wbLog(level, ...) \
  ::wb_classic::log_message(wbLogLevel_##level, wbString(__VA_ARGS__), __FILE__, __func__, __LINE__)
#define wbTime_start(kind, ...)                                                               \
  (WB_WAIT_FOR_DEVICE(), ::wb_classic::start_timer(wbTimerKind_##kind, wbString(__VA_ARGS__), \
                                                   __FILE__, __func__, __LINE__))
#define wbTime_stop(kind, ...)                                                               \
  (WB_WAIT_FOR_DEVICE(), ::wb_classic::stop_timer(wbTimerKind_##kind, wbString(__VA_ARGS__), \
                                                  __FILE__, __func__, __LINE__))
