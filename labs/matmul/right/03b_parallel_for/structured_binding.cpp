// The plain answer to step 7 answers this step too.
#include "../07_openmp/parallel_for_structured_binding.cpp"
