// The instructions that only Hopper has, for the steps from 8 on. The simulator lacks them.
#pragma once

#include <cstdint>

#include <wb/kernel.cuh>

#include "instructions.cuh"

// Four neighbouring warps are a warpgroup. All its threads must call the functions on products
// together.
constexpr int group_threads = 4 * wb::warp_threads;
constexpr int wgmma_rows = 64;
constexpr int wgmma_depth = 16;

// wgmma and TMA know one kind of tile, a panel: rows of 128 bytes with step 4's swizzle. They take
// the swizzle from the address, so a panel must begin at a multiple of 8 rows' bytes.
constexpr int panel_row_bytes = 128;
constexpr int panel_alignment = 8 * panel_row_bytes;

// Tells wgmma where a factor lies. `first` is its top left value, in a row of a panel whose number
// is a multiple of 8. A factor that is wider than a panel goes on `panel_bytes` further on.
__device__ inline std::uint64_t describe(const Short* first, unsigned panel_bytes = 0) {
  constexpr std::uint64_t swizzled = 1;
  const auto field = [](unsigned bytes) { return std::uint64_t{(bytes & 0x3FFFF) / 16}; };
  return field(shared_address(first)) | field(panel_bytes) << 16 | field(panel_alignment) << 32 |
         swizzled << 62;
}

// Comes before each batch of products: from here on, the tensor cores own the sums' registers.
__device__ inline void begin_products() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

#define FRAGMENT(j) "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3])
#define FOUR_FRAGMENTS(j) FRAGMENT(j), FRAGMENT(j + 1), FRAGMENT(j + 2), FRAGMENT(j + 3)

// wgmma starts to add A B to the sums, and does not wait. A is 64 x 16 and B is 16 x 256. Each warp
// holds 16 rows of the sums, as a row of mma.sync's fragments.
__device__ inline void start_product(float (&sums)[32][4], std::uint64_t a, std::uint64_t b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
      "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
      "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
      "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
      "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, "
      "%87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, %103, "
      "%104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, %117, "
      "%118, %119, %120, %121, %122, %123, %124, %125, %126, %127},"
      " %128, %129, 1, 1, 1, 0, 1;"  // keep the sums, negate neither, and B is stored row after row
      : FOUR_FRAGMENTS(0), FOUR_FRAGMENTS(4), FOUR_FRAGMENTS(8), FOUR_FRAGMENTS(12),
        FOUR_FRAGMENTS(16), FOUR_FRAGMENTS(20), FOUR_FRAGMENTS(24), FOUR_FRAGMENTS(28)
      : "l"(a), "l"(b));
}

// The same where B is 16 x 128.
__device__ inline void start_product(float (&sums)[16][4], std::uint64_t a, std::uint64_t b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
      "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
      "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
      "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63},"
      " %64, %65, 1, 1, 1, 0, 1;"
      : FOUR_FRAGMENTS(0), FOUR_FRAGMENTS(4), FOUR_FRAGMENTS(8), FOUR_FRAGMENTS(12)
      : "l"(a), "l"(b));
}

#undef FOUR_FRAGMENTS
#undef FRAGMENT

// Makes one batch of the products that were started since the last call.
__device__ inline void commit_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for this warp's batches, except for the newest `pending`.
template <int pending>
__device__ void wait_for_products() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(pending) : "memory");
}

// wgmma and TMA reach shared memory by a path of their own. A thread that has written what they are
// to read calls this, and then passes a barrier.
__device__ inline void publish_writes() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}
