// Takes no row to be scattered.
#include "../../right/split_by_span.cuh"

WB_STEP(OwnFormat{split_by_span<most_rows_and_entries>});
