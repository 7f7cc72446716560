set(by_a_grid
    "global_store_bytes / uploaded_bytes >= 1" "a kernel should write the transpose"
    "main.blocks >= 4" "many blocks should share the work")
# A sector has 32 bytes. A warp that goes down a column uses 4 of each.
set(coalesced_reads "global_load_bytes / global_load_sectors >= 24"
                    "neighbouring threads should read neighbouring values")
set(coalesced_writes "global_store_bytes / global_store_sectors >= 24"
                     "neighbouring threads should write neighbouring values")
set(through_a_tile ${by_a_grid} ${coalesced_reads} ${coalesced_writes}
    "shared_load_bytes / uploaded_bytes >= 1" "the values should pass through shared memory")
set(few_conflicts
    "shared_load_bank_conflicts + shared_store_bank_conflicts / shared_load_requests + shared_store_requests <= 1"
    "a column of the tile should lie in many banks")

wb_add_lab(transpose
  TITLE "The transpose of a matrix, and how memory likes to be used"
  TRAFFIC_CASE 128x384
  STEP 1_coalesced_reads.cu MARKS 15 REQUIRE ${by_a_grid} ${coalesced_reads}
  STEP 2_coalesced_writes.cu MARKS 10 REQUIRE ${by_a_grid} ${coalesced_writes}
  STEP 3_shared_tile.cu MARKS 30 REQUIRE ${through_a_tile}
  STEP 4_padding.cu MARKS 15 REQUIRE ${through_a_tile} ${few_conflicts}
  STEP 5_vectors.cu MARKS 15 SPEED_MARKS 15 SPEED_CASE 8192x8192
    REQUIRE ${through_a_tile} ${few_conflicts}
            "global_load_bytes / global_load_requests >= 384" "a thread should load 16 bytes at a time"
            "global_store_bytes / global_store_requests >= 384" "a thread should store 16 bytes at a time"
  STEP 6_whole_sectors.cu TRAFFIC_CASE 515x129
    REQUIRE ${through_a_tile} ${few_conflicts}
            "global_store_bytes / global_store_sectors >= 30" "a warp's store should begin where a sector does"
  PEER peer.cu NEEDS cublas)
