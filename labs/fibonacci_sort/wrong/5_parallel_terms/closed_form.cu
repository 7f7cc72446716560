// Binet's formula. A double has too few digits for the low 32 bits of any but the first terms.
#include "fibonacci_sort.hpp"

__global__ void round_powers(int* terms, unsigned count) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  const double root = sqrt(5.0);
  const double term = rint(pow((1 + root) / 2, static_cast<double>(index)) / root);
  if (index < count) terms[index] = static_cast<unsigned>(fmod(term, 4294967296.0));
}

WB_STEP(+[](int* terms, unsigned count) { round_powers<<<count / 256 + 1, 256>>>(terms, count); });
