// Judges a row by how far apart its first and last columns lie, and not by a model of the cache.
#include "../split_by_span.cuh"

WB_STEP(OwnFormat{split_by_span<8192>});
