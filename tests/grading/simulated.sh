#!/usr/bin/env bash
# simulated.sh BUILD_FOLDER SCENARIO: what the wb command does with the simulator's cards and estimates.
# shellcheck source=tests/grading/made_up_class.sh
source "$(dirname "$0")/made_up_class.sh"

run_chooses_the_card_and_the_order() {
  cat >card.cu <<'END'
#include <cstdio>
__global__ void speak() {
#ifdef __CUDA_ARCH__
  printf("block %u on %d\n", blockIdx.x, __CUDA_ARCH__);
#endif
}
int main() {
  speak<<<2, 1>>>();
  return cudaDeviceSynchronize();
}
END
  expect 0 'Tesla T4.*block 1 on 750.block 0 on 750' \
    env WB_SIM_WORKERS=1 "$wb" run card.cu --gpu t4 --order reverse --profile counts.json
  holds counts.json '"gpu": "Tesla T4"'
  expect 2 "no GPU 'a100'. Choose h100, " "$wb" run card.cu --gpu a100
  expect 2 'names a simulated GPU' "$wb" check min_max --gpu t4 --on gpu
  expect 2 'forward, reverse or a number' "$wb" run card.cu --order backward
  expect 2 'would be overwritten' "$wb" run card.cu --picture card.cu
  echo 'name,id' >roster.csv
  expect 2 'roster.csv holds something else' "$wb" run card.cu --profile roster.csv
  expect 2 'counts.json holds something else' "$wb" run card.cu --picture counts.json
}

run_links_the_libraries_that_a_file_uses() {
  cat >libraries.cu <<'END'
#include <cublas_v2.h>
#include <omp.h>

#include <cstdio>
int main() {
  float* values;
  cudaMallocManaged(&values, 3 * sizeof(float));
#pragma omp parallel num_threads(3)
  values[omp_get_thread_num()] = omp_get_thread_num() + 1;
  cublasHandle_t handle;
  cublasCreate(&handle);
  float dot;
  cublasSdot(handle, 3, values, 1, values, 1, &dot);
  printf("dot %g\n", dot);
}
END
  output=$("$wb" run libraries.cu --on sim 2>&1) || true
  if [[ $output =~ has\ no\ (cublas|OpenMP) ]]; then skip "$output"; fi
  [[ $output == *'dot 14'* ]] || fail "$output"
}

# column FILE STEP NAME: that cell of the step's row on the simulated case.
column() {
  sed 's/"[^"]*"//g' "$1" | awk -F, -v step="$2" -v name="$3" '
    NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i }
    $2 == step && $3 ~ /^simulated/ { print $at }'
}

bench_estimates_and_report_says_so() {
  expect 0 'on simulated .*H100.*scaled up from 25% of it.*estimated ms' "$wb" bench min_max --on sim --step 4_ --csv times.csv
  [[ -z $(column times.csv 4_tuned median_ms) ]] || fail 'an estimate stands as a measured time'
  ! grep -q ',main\.' times.csv || fail "a rule's counters have become columns"
  # 32 MiB at a quarter of the H100's 3.35 TB/s take 0.04 ms, and the rate is that of the whole.
  awk -v ms="$(column times.csv 4_tuned estimated_ms)" -v rate="$(column times.csv 4_tuned rate)" \
    'BEGIN { exit !(ms > 0.035 && ms < 0.08 && rate > 2000 && rate < 3350) }' ||
    fail "$(cat times.csv)"
  command -v gnuplot >/dev/null || skip 'there is no gnuplot'
  expect 0 'simulated_8M: estimated, not measured.*roofline in int32, estimated' "$wb" report times.csv
}

# With a thread for each vertex, one block gets the hub. The whole card gives 8 times, and a sample of blocks 11.
an_estimate_sees_the_one_block_that_is_slow() {
  for step in 1_ 6_; do
    expect 0 'scaled up from 2.3% of it' "$wb" bench bfs --on sim --step "$step" --csv times.csv
  done
  awk -v slow="$(column times.csv 1_by_vertex estimated_ms)" \
    -v fast="$(column times.csv 6_push_or_pull estimated_ms)" 'BEGIN { exit !(slow > 12 * fast) }' ||
    fail "$(cat times.csv)"
}

speed_marks_follow_the_estimate() {
  need_sandbox --sandbox auto
  student class/GROUP_01_quick 4
  student class/GROUP_02_slow 4
  # Right, and within the rules, but each thread first walks a long chain of dependent divisions.
  sed -i 's|^  const std::size_t vector_count = .*|&\n  float idle = count + threadIdx.x;\n  for (int i = 0; i < 400; ++i) idle = 1e9f / idle + i;\n  if (idle < 0) return {};|' \
    "$files/4_tuned.cu"
  local grade=("$wb" grade min_max class --out marks.csv --step 4_)
  expect 0 'an estimated .* ms on simulated_8M' "${grade[@]}" --speed estimated --gpu rtx4060
  holds marks.csv '^GROUP_01_quick,30,30,.*speed marks are estimated'
  expect 0 'an estimated' "${grade[@]}" --speed estimated
  holds marks.csv '^GROUP_02_slow,(1[5-9]|2[0-5])(\.[0-9])?,30,.*speed marks are estimated'
  expect 0 '15 of 15' "${grade[@]}" --on sim
  expect 1 '^$' grep estimated marks.csv
}

"$2"
