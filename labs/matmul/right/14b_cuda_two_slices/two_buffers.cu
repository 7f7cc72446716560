// The answer to step 15 with two buffers and asynchronous copies answers this step too.
#include "../15_cuda_tuned/two_buffers.cu"
