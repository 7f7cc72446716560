# The traffic cases take 256 x 128 x 256 and 128 x 64 x 128 multiply-adds.
set(on_tensor_cores "main.tensor_multiply_adds >= 8388608" "tensor cores should do the work")
# A warp that fetches its own two fragments does 4 multiply-adds for each byte.
set(with_tiles ${on_tensor_cores}
    "tensor_multiply_adds / global_load_bytes >= 12" "a block should fetch tiles for at least 64 by 64 sums"
    "shared_load_bytes / global_load_bytes >= 1" "the factors should pass through shared memory")
# One of ldmatrix's squares has 128 bytes, and so has a request of wmma's in the simulator.
set(with_ldmatrix ${with_tiles}
    "shared_load_bytes / shared_load_requests >= 256" "one ldmatrix should load several squares")
set(few_conflicts
    "shared_load_bank_conflicts + shared_store_bank_conflicts / shared_load_requests + shared_store_requests <= 0.5"
    "rows that are read together should lie in different banks")
set(with_cp_async "async_copy_bytes / global_load_bytes >= 0.9" "the tiles should come by cp.async")

wb_add_lab(tensor_gemm
  TITLE "A matrix product on tensor cores, in three precisions"
  SOURCES capability.cpp
  TRAFFIC_CASE bf16_256x128x256
  STEP 01_wmma.cu MARKS 10 REQUIRE ${on_tensor_cores} "main.blocks >= 4" "many blocks should share the work"
  STEP 02_shared_tiles.cu MARKS 15 REQUIRE ${with_tiles}
  STEP 03_mma_sync.cu MARKS 20 REQUIRE ${with_ldmatrix}
  STEP 04_swizzle.cu MARKS 10
    REQUIRE ${with_ldmatrix} ${few_conflicts}
            "main.shared_bytes / main.launches <= 32768" "the tiles should take no more room than in step 3"
  STEP 05_pipeline.cu MARKS 15 SPEED_MARKS 10 SPEED_CASE bf16_4096
    REQUIRE ${with_ldmatrix} ${few_conflicts} ${with_cp_async}
  STEP 06_fp64.cu MARKS 10 TRAFFIC_CASE fp64_128x64x128
    REQUIRE "main.tensor_multiply_adds >= 1048576" "tensor cores should do the work"
  STEP 07_split_fp32.cu MARKS 10 TRAFFIC_CASE fp32_128x64x128
    REQUIRE "tensor_multiply_adds >= 3145728" "tensor cores should do three products of parts"
  STEP 08_wgmma.cu ARCHITECTURE 90a
  STEP 09_tma.cu ARCHITECTURE 90a
  STEP 10_specialised_warps.cu ARCHITECTURE 90a
  STEP 11_persistent.cu ARCHITECTURE 90a
  STEP 12_panel_stores.cu ARCHITECTURE 90a
  STEP 13_clusters.cu ARCHITECTURE 90a
  PEER peer.cu NEEDS cublas)

# The simulator has no driver to ask.
if(TARGET tensor_gemm_main_gpu)
  target_sources(tensor_gemm_main_gpu PRIVATE tensor_map.cpp)
endif()

# Tensor cores are slow to simulate, and this test runs every case of every step a second time.
if(TEST tensor_gemm.every_right_answer_passes)
  set_tests_properties(tensor_gemm.every_right_answer_passes PROPERTIES LABELS slow)
endif()
