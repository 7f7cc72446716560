set(by_a_grid
    "global_store_bytes / uploaded_bytes >= 1" "a kernel should write the sums"
    "main.blocks >= 4" "many blocks should share the work")
set(in_rounds ${by_a_grid}
    "main.barriers / main.blocks >= 4" "a block should scan its tile in rounds, in shared memory"
    "main.most_shared_loads_a_warp <= 80" "no one thread should go through the tile's values")
set(by_shuffles ${by_a_grid} "main.warp_shuffles / main.blocks >= 5" "a warp should scan by shuffles")
set(written_once ${by_shuffles}
    "global_store_bytes / uploaded_bytes <= 1.5" "each sum should be written only once")
set(in_one_pass ${written_once}
    "global_load_bytes / uploaded_bytes <= 1.5" "each value should be read only once"
    "main.global_atomics / main.blocks >= 1"
    "blocks start in any order, so each should draw its tile's number from a counter"
    "main.most_waits_in_a_chain <= 4"
    "a block should add up the totals of tiles that are not finished, and not wait until they are")

wb_add_lab(scan
  TITLE "The running sums of an array, by parallel scan"
  TRAFFIC_CASE 150001
  STEP 1_kogge_stone.cu MARKS 15 TRAFFIC_CASE 16384 REQUIRE ${in_rounds}
  STEP 2_brent_kung.cu MARKS 15 TRAFFIC_CASE 16384
    REQUIRE ${in_rounds}
            "main.shared_store_bytes / main.global_load_bytes <= 4.75"
            "the two trees should store only a few sums for each value"
  STEP 3_warp_shuffle.cu MARKS 15
    REQUIRE ${by_shuffles}
            "main.global_load_bytes / main.threads >= 7" "a thread should take several values"
            "main.barriers / main.warp_shuffles <= 0.5" "shuffles should replace most barriers"
  STEP 4_reduce_then_scan.cu MARKS 15 REQUIRE ${written_once}
  STEP 5_look_back.cu MARKS 20 REQUIRE ${in_one_pass}
  STEP 6_tuned.cu MARKS 10 SPEED_MARKS 10 SPEED_CASE 32M
    REQUIRE ${in_one_pass}
            "main.global_load_bytes / main.global_load_requests >= 256"
            "a thread should load 16 bytes at a time"
  PEER peer.cu)
