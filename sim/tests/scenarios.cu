// Small situations that the hardware record cannot hold, chosen by name: faults that a GPU's tools
// do not see or that would hang it, and right programs that resemble them.
#include <cuda_pipeline.h>
#include <sys/wait.h>
#include <unistd.h>

#include <initializer_list>

constexpr int many_blocks = 2048, threads = 128, size = many_blocks * threads;

int *a, *b, *pinned;
cudaStream_t first, second;
int host_array[threads];
__device__ int device_array[threads];

__device__ int thread_index() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void fill(int* values) {
  values[thread_index()] = 1;  // @fill
}

__global__ void copy(const int* from, int* to) {
  to[thread_index()] = from[thread_index()];  // @copy
}

__global__ void race_in_late_blocks(int* values) {
  values[thread_index()] += 1;
  if (blockIdx.x == 2000 && threadIdx.x == 0) values[7 * threads] += 1;  // @late
}

__global__ void shift_bytes(unsigned char* bytes) {
  bytes[thread_index()] = bytes[thread_index() + 1] + 1;  // @bytes
}

template <bool fence>
__global__ void last_block_sums(int* parts, int* ticket) {
  parts[blockIdx.x] = 1;
  if (fence) __threadfence();
  if (atomicAdd(ticket, 1) != gridDim.x - 1) return;
  for (int block = 0; block < gridDim.x; ++block) ticket[1] += parts[block];  // @ticket
}

__global__ void meet_all_blocks(int* values, volatile int* arrived) {
  values[thread_index()] = 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(const_cast<int*>(arrived), 1);
    while (*arrived < gridDim.x) continue;  // @meet
  }
  __syncthreads();
  assert(values[(thread_index() + blockDim.x) % (gridDim.x * blockDim.x)] == 1);
}

__global__ void search_until_found(volatile int* found) {
  for (int attempt = 0; attempt < 20000 && *found == 0; ++attempt) {
    if (blockIdx.x == 2 && attempt == 15000) *found = 1;
  }
}

__global__ void raise_maximum(int* maximum) {
  if (thread_index() % 1000 > *maximum) atomicMax(maximum, thread_index() % 1000);
}

// Both threads read the word, and only the second goes on to the atomic.
__global__ void claim_bit(int* word) {
  if (((*word | 1) & 1 << threadIdx.x) == 0 && word[1] == 0) atomicOr(word, 1 << threadIdx.x);
}

__global__ void forget_to_wait(const int* from, int* to) {
  __shared__ int tile[threads];
  __pipeline_memcpy_async(&tile[threadIdx.x], &from[threadIdx.x], sizeof(int));
  __pipeline_commit();
  __syncthreads();
  to[threadIdx.x] = tile[threadIdx.x];  // @wait
}

__global__ void shuffle_in_branch(int* out) {
  int value = 1;
  if (threadIdx.x < 16) value += __shfl_down_sync(0xffffffff, value, 1);  // @shuffle
  __syncthreads();
  out[threadIdx.x] = value;
}

__global__ void walk_whole_tile(int* out) {
  __shared__ int tile[4][threads / 4];
  tile[0][threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x % 4][threadIdx.x / 4];
}

__device__ void meet_unless_idle(int busy) {
  if (threadIdx.x >= busy) return;
  __syncthreads();
}

__global__ void leave_in_a_function() {
  meet_unless_idle(10);
}

__global__ void step_back(int* values) {
  values[threadIdx.x - 1] = 1;  // @wild
}

// Right only if every block runs after the one before it has finished.
__global__ void trust_the_order(int* ticket, volatile int* totals, int* wrong) {
  const int turn = atomicAdd(ticket, 1);
  totals[turn] = -1;
  int before = 0;
  while (turn > 0 && (before = totals[turn - 1]) == 0) continue;
  if (before < 0) atomicAdd(wrong, 1);
  totals[turn] = turn + 1;
}

__global__ void note_order(int* ticket, int* order) {
  order[atomicAdd(ticket, 1)] = blockIdx.x;
}

__global__ void count_remainders(int* counts) {
  atomicAdd(&counts[thread_index() % 7], 1);
}

__global__ void add_one(const int* from, int* to) {
  to[thread_index()] = from[thread_index()] + 1;
}

void print_first(const int* values, int count) {
  cudaMemcpy(pinned, values, count * sizeof(int), cudaMemcpyDeviceToHost);
  for (int i = 0; i < count; ++i) printf("%d ", pinned[i]);
}

// The first five find memory as it was; each of the others finds what the one before left.
void repeat_launches() {
  for (int turn = 0; turn < 5; ++turn) {
    cudaMemset(b, 0, size * sizeof(int));
    add_one<<<many_blocks, threads>>>(a, b);
  }
  for (int turn = 0; turn < 5; ++turn) add_one<<<many_blocks, threads>>>(b, b);
  print_first(b + size - 1, 1);
}

__global__ void count_down(int* out) {
  if (threadIdx.x == 0) out[blockIdx.x] = -1 - blockIdx.x;
}

// Prints how many addresses the buffer had, and what the last launch left in it.
void repeat_with_fresh_buffers() {
  constexpr int blocks = 1024;
  int addresses = 0, last = 0;
  int* before = nullptr;
  for (int turn = 0; turn < 4; ++turn) {
    int* out;
    cudaMalloc(&out, blocks * sizeof(int));
    addresses += std::exchange(before, out) != out;
    count_down<<<blocks, 1024>>>(out);
    cudaMemcpy(&last, out + blocks - 1, sizeof last, cudaMemcpyDeviceToHost);
    cudaFree(out);
  }
  printf("%d %d", addresses, last);
}

float elapsed_over(void (*work)()) {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  cudaEventRecord(start);
  work();
  cudaEventRecord(end);
  cudaEventSynchronize(end);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, end);
  return milliseconds;
}

__global__ void add_by_swapping(int* total, int more) {
  for (int assumed = -1, seen = 0; seen != assumed;) {
    assumed = seen;
    seen = atomicCAS(total, assumed, assumed + more);
  }
}

// A hundredth of a microsecond is far more than an atomic takes, and far less than a trip to L2.
template <int more>
void time_swaps() {
  const float milliseconds = elapsed_over([] { add_by_swapping<<<many_blocks, 1>>>(a, more); });
  printf("%s", milliseconds / many_blocks > 1e-5 ? "slow" : "fast");
}

template <bool one_stream>
void copy_both_ways() {
  constexpr size_t half = size / 2;
  for (int turn = 0; turn < 8; ++turn) {
    cudaMemcpyAsync(a, pinned, half * sizeof(int), cudaMemcpyHostToDevice, first);
    cudaMemcpyAsync(pinned + half, b, half * sizeof(int), cudaMemcpyDeviceToHost,
                    one_stream ? first : second);
  }
}

void describe_card() {
  cudaDeviceProp card;
  cudaGetDeviceProperties(&card, 0);
  printf("%d.%d %d %zu", card.major, card.minor, card.multiProcessorCount,
         card.sharedMemPerBlockOptin);
}

void time_with_the_host() {
  const clock_t start = clock();
  fill<<<1, threads>>>(a);
  assert(clock() >= start);  // @clock
}

void wait_for_event() {
  cudaEvent_t filled;
  cudaEventCreate(&filled);
  fill<<<1, threads, 0, first>>>(a);
  cudaEventRecord(filled, first);
  cudaStreamWaitEvent(second, filled);
  copy<<<1, threads, 0, second>>>(a, b);
}

void read_early_without_hooks() {
  cudaMemcpyAsync(pinned, a, size, cudaMemcpyDeviceToHost, first);
  printf("%zu\n", strlen(reinterpret_cast<char*>(pinned)));  // @libc
}

void copy_past_host_array() {
  cudaMemcpy(host_array, a, sizeof host_array + 4, cudaMemcpyDeviceToHost);  // @short
}

void launch_in_child() {
  fill<<<many_blocks, threads>>>(a);
  if (fork() == 0) {
    fill<<<many_blocks, threads>>>(a);
    exit(0);
  }
  int status = 1;
  wait(&status);
  assert(status == 0);
}

void print_sum_after_race() {
  race_in_late_blocks<<<many_blocks, threads>>>(a);
  cudaMemcpy(pinned, a, size * sizeof(int), cudaMemcpyDeviceToHost);
  int sum = 0;
  for (int i = 0; i < size; ++i) sum += pinned[i];
  printf("%d more than one each\n", sum - size);
}

void use_two_streams() {
  for (cudaStream_t stream : {first, second}) {
    const int offset = stream == first ? 0 : size / 2;
    cudaMemcpyAsync(a + offset, pinned + offset, size / 2 * sizeof(int), cudaMemcpyHostToDevice,
                    stream);
    copy<<<many_blocks / 2, threads, 0, stream>>>(a + offset, b + offset);
  }
  cudaMemcpy(host_array, b, sizeof host_array, cudaMemcpyDeviceToHost);
}

void allocate_in_turns() {
  void *kept, *passing, *on_host;
  cudaMalloc(&kept, 1000);
  cudaMallocHost(&on_host, 4000);
  for (const int bytes : {30'000, 20'000}) {
    cudaMalloc(&passing, bytes);
    cudaFree(passing);
  }
  cudaFreeHost(on_host);
  cudaFree(kept);
}

void time_without_waiting() {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  cudaEventRecord(start);
  fill<<<1, threads>>>(a);
  cudaEventRecord(end);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, end);  // @elapsed
}

__global__ void add_to(int& total, const int& more) {
  total += more;
}

void pass_references() {
  int* managed = nullptr;
  cudaMallocManaged(&managed, 2 * sizeof(int));
  cudaStreamAttachMemAsync(first, managed);
  const int half1 = 1, half2 = 2, tex2D = 5;  // CUDA's names, but only in its headers or as calls
  managed[0] = half1;
  managed[1] = half2;
  add_to<<<1, 1>>>(managed[0], managed[1]);
  int* addresses[] = {&managed[0], &managed[1]};
  void* arguments[] = {&addresses[0], &addresses[1]};
  cudaLaunchKernel((void*)add_to, 1, 1, arguments, 0, nullptr);
  cudaDeviceSynchronize();
  if (managed[0] != tex2D) printf("%d\n", managed[0]);
  cudaFree(managed);
}

// A course's wbCheck returns -1 on failure, which invites a function with no other return.
#pragma GCC diagnostic ignored "-Wreturn-type"
__attribute__((noinline)) int forget_to_return() {
  if (cudaDeviceSynchronize() != cudaSuccess) return -1;
}

const struct {
  const char* name;
  void (*run)();
} scenarios[] = {
    {"kernels_in_two_streams",
     [] { fill<<<1, threads, 0, first>>>(a), copy<<<1, threads, 0, second>>>(a, b); }},
    {"copy_in_another_stream",
     [] {
       cudaMemcpyAsync(a, pinned, size, cudaMemcpyHostToDevice, first);
       copy<<<1, threads, 0, second>>>(a, b);
     }},
    {"wait_for_event", wait_for_event},
    {"two_streams", use_two_streams},
    {"allocate_in_turns", allocate_in_turns},
    {"read_early_without_hooks", read_early_without_hooks},
    {"copy_past_host_array", copy_past_host_array},
    {"late_race", print_sum_after_race},
    {"shift_bytes", [] { shift_bytes<<<4, 1>>>(reinterpret_cast<unsigned char*>(a)); }},
    {"ticket_with_fence", [] { last_block_sums<true><<<8, 1>>>(a, b); }},
    {"ticket_without_fence", [] { last_block_sums<false><<<8, 1>>>(a, b); }},
    {"meet_resident_blocks", [] { meet_all_blocks<<<20, 64>>>(a, b); }},
    {"meet_too_many_blocks", [] { meet_all_blocks<<<5000, 2>>>(a, b); }},
    {"search", [] { search_until_found<<<4, 4>>>(a); }},
    {"second_reader_peeks", [] { claim_bit<<<1, 2>>>(a); }},
    {"peek_before_atomic", [] { raise_maximum<<<16, threads>>>(a); }},
    {"forget_to_wait", [] { forget_to_wait<<<1, threads>>>(a, b); }},
    {"shuffle_in_branch", [] { shuffle_in_branch<<<1, threads>>>(a); }},
    {"walk_whole_tile", [] { walk_whole_tile<<<1, threads>>>(a); }},
    {"leave_in_a_function", [] { leave_in_a_function<<<1, threads>>>(); }},
    {"wild_index", [] { step_back<<<1, threads>>>(a); }},
    {"null_pointer", [] { fill<<<1, threads>>>(NULL); }},
    {"host_array", [] { fill<<<1, threads>>>(host_array); }},
    {"device_array", [] { fill<<<1, threads>>>(device_array); }},  // @symbol
    {"time_without_waiting", time_without_waiting},
    {"trust_the_order", [] { trust_the_order<<<64, 1>>>(b, a, b + 1), print_first(b + 1, 1); }},
    {"note_order", [] { note_order<<<5, 1>>>(b, a), print_first(a, 5); }},
    {"count_remainders", [] { count_remainders<<<many_blocks, threads>>>(a), print_first(a, 7); }},
    {"repeat_launches", repeat_launches},
    {"repeat_with_fresh_buffers", repeat_with_fresh_buffers},
    {"overlap",
     [] {
       printf("%d", elapsed_over(copy_both_ways<false>) < 0.6 * elapsed_over(copy_both_ways<true>));
     }},
    {"swaps_that_change", time_swaps<1>},
    {"swaps_that_change_nothing", time_swaps<0>},
    {"time_with_the_host", time_with_the_host},
    {"describe_card", describe_card},
    {"pass_references", pass_references},
    {"forget_to_return", [] { forget_to_return(); }},
    {"fork", launch_in_child},
};

int main(int argc, char** argv) {
  for (int** buffer : {&a, &b}) {
    cudaMalloc(buffer, size * sizeof(int));
    cudaMemset(*buffer, 0, size * sizeof(int));
  }
  cudaMallocHost(&pinned, size * sizeof(int));
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  int status = 2;
  for (const auto& scenario : scenarios) {
    if (argc < 2 || strcmp(argv[1], scenario.name) != 0) continue;
    scenario.run();
    status = argc > 2 ? atoi(argv[2]) : 0;
  }
  cudaFree(a);
  cudaFree(b);
  cudaFreeHost(pinned);
  return status;
}
