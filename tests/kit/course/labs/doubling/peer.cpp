#include "doubling.hpp"

WB_PEER(
    "=by hand, slowly", +[](const int* input, int* output, int count) {
      while (count-- > 0) output[count] = input[count] * 2;
    });
