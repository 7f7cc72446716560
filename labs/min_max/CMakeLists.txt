set(few_atomics "global_atomics / blocks <= 8" "a block should combine its values before its atomics")

wb_add_lab(min_max
  TITLE "The minimum and maximum of an array, by parallel reduction"
  TRAFFIC_CASE 16000
  STEP 1_atomic.cu MARKS 15
    REQUIRE "global_load_bytes >= 64000" "a kernel should read the values"
  STEP 2_shared_tree.cu MARKS 30
    REQUIRE ${few_atomics}
            "barriers / blocks >= 2" "the block should reduce as a tree in shared memory"
            "shared_load_bank_conflicts + shared_store_bank_conflicts <= 0"
            "neighbouring threads should use neighbouring words of shared memory"
  STEP 3_warp_shuffle.cu MARKS 25
    REQUIRE ${few_atomics}
            "warp_shuffles >= 1" "a warp should reduce by shuffles"
            "barriers / blocks <= 2" "shuffles should leave one barrier, or two at most"
  STEP 4_tuned.cu MARKS 15 SPEED_MARKS 15 SPEED_CASE 32M
    REQUIRE ${few_atomics}
            "launches <= 1" "one launch should do it all"
            "global_load_bytes <= 120000" "one pass should find both extremes"
            "global_load_bytes / global_load_requests >= 256" "a thread should load 16 bytes at a time"
  PEER peer.cu)
