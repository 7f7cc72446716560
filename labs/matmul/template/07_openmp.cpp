// Step 7: cut C into rectangles, and let each thread compute whole ones with step 6. No two write
// the same element and each packs for itself, so they share nothing and never wait for each other.
#include <limits>

#include "06_avx_packed.hpp"

namespace {

// Multiples of every tile's sides, so that only the edge of C has tiles that overhang.
constexpr std::size_t row_unit = 12;
constexpr std::size_t column_unit = 64;
// Waking a thread takes microseconds, in which one core does about this many multiply-adds.
constexpr double least_work_of_a_thread = 1 << 18;

struct Rectangle {
  std::size_t rows;
  std::size_t columns;
};

// A rectangle copies all its rows of A and columns of B, so large, square ones waste least. But
// the threads must also come out even. This tries each grid of up to 4 rectangles a thread.
Rectangle choose_rectangle(std::size_t rows, std::size_t columns, std::size_t threads) {
  constexpr double multiply_adds_per_copy = 16;
  constexpr double lateness = 0.1;
  Rectangle best{rows, columns};
  double least_time = std::numeric_limits<double>::max();
  for (std::size_t down = 1; down <= 4 * threads; ++down) {
    for (std::size_t across = 1; down * across <= 4 * threads; ++across) {
      const Rectangle each{round_up(divide_up(rows, down), row_unit),
                           round_up(divide_up(columns, across), column_unit)};
      const std::size_t count = divide_up(rows, each.rows) * divide_up(columns, each.columns);
      const double time_of_one =
          each.rows * each.columns + multiply_adds_per_copy * (each.rows + each.columns);
      // Cores differ, and the last to finish keeps the others waiting for a part of its rectangle.
      const double time = (divide_up(count, threads) + (threads > 1 ? lateness : 0)) * time_of_one;
      if (time < least_time) {
        least_time = time;
        best = each;
      }
    }
  }
  return best;
}

template <class T>
void multiply(const Product<T>& product, InstructionSet vectors, int most_threads) {
  const double work = 1.0 * product.rows * product.depth * product.columns;
  const int threads = std::clamp<double>(work / least_work_of_a_thread, 1, most_threads);
  const Rectangle each = choose_rectangle(product.rows, product.columns, threads);

  //@@ Share the rectangles among `threads` threads, each of which takes another when it is done.
  //@@ packed::piece_of gives a rectangle's rows or columns, cut off at the edge of C.
  WB_TODO();
}

}  // namespace

WB_STEP(OpenMpStep{multiply, multiply});
