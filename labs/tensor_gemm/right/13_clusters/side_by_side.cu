// A cluster's two tiles lie side by side, so it is A that they share.
#include "../shared_a.cuh"

struct SideBySide {
  static constexpr int rows = Plan::rows;
  static constexpr int columns = 2 * Plan::columns;
};

WB_STEP(multiply<SideBySide>);
