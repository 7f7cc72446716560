// Classic programs own main() and catch nothing, so failures reach the exit status from here.
#pragma once

#include <exception>
#include <string_view>

#include "wb/error.hpp"
#include "wb/place.hpp"

namespace wb_classic {

// Makes the program end with `status` if it would end with 0. The highest one asked for wins.
void fail_at_exit(int status);

// Both log at level ERROR. The second ends the program as for bad input.
void log_error(std::string_view message, wb::Place place = wb::Place::here());
[[noreturn]] void give_up(std::string_view message, wb::Place place = wb::Place::here());

template <class Work>
auto or_give_up(Work work, wb::Place place = wb::Place::here()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    give_up("There is too little host memory.", place);
  } catch (const std::exception& error) {
    give_up(error.what(), place);
  }
}

}  // namespace wb_classic
