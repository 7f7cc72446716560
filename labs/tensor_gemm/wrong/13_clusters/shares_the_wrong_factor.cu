// A cluster's two tiles lie one above the other, and yet they share A.
#include "../../right/shared_a.cuh"

struct OneAboveTheOther {
  static constexpr int rows = 2 * Plan::rows;
  static constexpr int columns = Plan::columns;
};

WB_STEP(multiply<OneAboveTheOther>);
