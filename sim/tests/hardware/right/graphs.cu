// Captured work runs only when the graph is launched, with the arguments of the capture.
#include "../fixture.cuh"

__global__ void accumulate(int* totals, int* scratch, int amount) {
  scratch[threadIdx.x] += amount;
  totals[threadIdx.x] += scratch[threadIdx.x] * threadIdx.x;
}

int main() {
  DeviceArray<int> totals(4), scratch(4), copy(4);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(scratch.data, 0, 4 * sizeof(int), stream);
  for (int amount = 1; amount <= 3; ++amount)
    accumulate<<<1, 4, 0, stream>>>(totals.data, scratch.data, amount);
  cudaMemcpyAsync(copy.data, totals.data, 4 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  SHOW("%d", cudaStreamEndCapture(stream, &graph));
  print("captured", totals);

  cudaGraphExec_t executable;
  SHOW("%d", cudaGraphInstantiate(&executable, graph, 0));
  cudaGraphDestroy(graph);
  for (int run = 0; run < 3; ++run) cudaGraphLaunch(executable, stream);
  cudaStreamSynchronize(stream);
  print("launched three times", copy);
  cudaGraphExecDestroy(executable);
  cudaStreamDestroy(stream);
}
