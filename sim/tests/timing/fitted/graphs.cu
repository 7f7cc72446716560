// Graphs, tables and lists: one load gives the next one's address.
#include "../launches.cuh"

__global__ void rank_by_pulling(const int* starts, const int* neighbours, const float* shares,
                                float* ranks) {
  int node = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int edge = starts[node]; edge < starts[node + 1]; ++edge) sum += shares[neighbours[edge]];
  ranks[node] = 0.15f + 0.85f * sum;
}

__global__ void rank_by_pushing(const int* starts, const int* neighbours, const float* shares,
                                float* ranks) {
  int node = blockIdx.x * blockDim.x + threadIdx.x;
  float share = 0.85f * shares[node];
  for (int edge = starts[node]; edge < starts[node + 1]; ++edge) {
    atomicAdd(&ranks[neighbours[edge]], share);
  }
}

__global__ void rank_by_edges(const int* sources, const int* neighbours, const float* shares,
                              float* ranks, int edges) {
  int edge = blockIdx.x * blockDim.x + threadIdx.x;
  if (edge < edges) atomicAdd(&ranks[neighbours[edge]], 0.85f * shares[sources[edge]]);
}

__global__ void embed_thread_a_token(const int* tokens, const float* table, float* out, int width) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, token = tokens[i];
  for (int j = 0; j < width; ++j) out[i * width + j] = table[token * width + j];
}

__global__ void embed_block_a_token(const int* tokens, const float* table, float* out, int width) {
  out[blockIdx.x * width + threadIdx.x] = table[tokens[blockIdx.x] * width + threadIdx.x];
}

__global__ void walk(const int* next, int* ends, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = i;
  for (int step = 0; step < steps; ++step) at = next[at];
  ends[i] = at;
}

template <bool by_stores>
__global__ void reverse_bits(const float2* in, float2* out, int bits) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, mirror = __brev(i) >> (32 - bits);
  out[by_stores ? mirror : i] = in[by_stores ? i : mirror];
}

__global__ void rotate(const float* in, float* out, int n, float cosine, float sine) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float dx = x - n / 2, dy = y - n / 2;
  int u = cosine * dx - sine * dy + n / 2, v = sine * dx + cosine * dy + n / 2;
  out[y * n + x] = u >= 0 && u < n && v >= 0 && v < n ? in[v * n + u] : 0;
}

void launch_all() {
  const int nodes = 1 << 19;
  std::vector<int> owners, firsts{0};
  for (int node = 0; node < nodes; ++node) {
    owners.insert(owners.end(), random_below(100) ? 1 + random_below(12) : 150, node);
    firsts.push_back(owners.size());
  }
  const int edges = owners.size();
  Array<int> starts(firsts), sources(owners);
  auto neighbours = integers(edges, nodes);
  auto values = fractions(1 << 24);
  Array<float> out(1 << 24);
  rank_by_pulling<<<nodes / 256, 256>>>(starts, neighbours, values, out);
  launched("page rank", "pull");
  rank_by_pushing<<<nodes / 256, 256>>>(starts, neighbours, values, out);
  launched("page rank", "push");
  rank_by_edges<<<edges / 256 + 1, 256>>>(sources, neighbours, values, out, edges);
  launched("page rank", "thread an edge");

  const int count = 1 << 16, width = 96;
  auto tokens = integers(count, 150'000);
  embed_thread_a_token<<<count / 128, 128>>>(tokens, values, out, width);
  launched("embedding", "thread a token");
  embed_block_a_token<<<count, width>>>(tokens, values, out, width);
  launched("embedding", "block a token");

  auto long_list = integers(24 << 20, 24 << 20), short_list = permutation(1 << 17);
  walk<<<1024, 256>>>(long_list, out.as<int>(), 16);
  launched("many walks through 96 MB", "thread a walk");
  walk<<<2, 64>>>(long_list, out.as<int>(), 300);
  launched("few walks through 96 MB", "thread a walk");
  walk<<<64, 128>>>(short_list, out.as<int>(), 500);
  launched("walks through 512 KB", "thread a walk");

  const int bits = 22;
  reverse_bits<false><<<(1 << bits) / 256, 256>>>(values.as<float2>(), out.as<float2>(), bits);
  launched("bit reversal", "scattered loads");
  reverse_bits<true><<<(1 << bits) / 256, 256>>>(values.as<float2>(), out.as<float2>(), bits);
  launched("bit reversal", "scattered stores");

  const int side = 3072;
  rotate<<<dim3(side / 256, side), 256>>>(values, out, side, 0.34f, 0.94f);
  launched("rotation", "blocks of one row");
  rotate<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(values, out, side, 0.34f, 0.94f);
  launched("rotation", "square blocks");
}
