#include <wb/dataset.hpp>

namespace {

wb::Case random_vector(std::size_t count, wb::CaseUse use) {
  return {std::to_string(count), use, [count](wb::Random& random) {
            const std::vector<float> input = random.values(count, -100.0F, 100.0F);
            std::vector<float> squares = input;
            for (float& value : squares) value *= value;
            // One product rounds the same everywhere. A sum would need a wb::Tolerance here.
            return wb::Dataset{{wb::as_column(input)}, wb::as_column(squares)};
          }};
}

}  // namespace

std::vector<wb::Case> wb::lab_cases() {
  return {
      random_vector(1, CaseUse::committed),
      random_vector(33, CaseUse::committed),
      random_vector(257, CaseUse::committed),
      random_vector(4000, CaseUse::generated),
      random_vector(1 << 24, CaseUse::benchmark),
      scale_model(4, random_vector(1 << 22, CaseUse::estimated)),
  };
}
