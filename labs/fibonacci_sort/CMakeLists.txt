set(sorts_in_a_kernel "global_store_bytes >= 80000" "your own kernels should move the keys"
                      "downloaded_bytes <= 200000" "only the result should go back to the host")
set(by_digits ${sorts_in_a_kernel} "global_load_bytes + shared_load_bytes <= 5000000"
              "a key should be read a few times in each pass, not once for each comparison")
set(by_warps ${by_digits}
             "global_load_bytes / global_load_sectors >= 20" "neighbouring lanes should read neighbouring keys"
             "warp_shuffles >= 1" "lanes with the same digit should find each other by a vote")
set(staged "global_store_sectors / global_store_requests <= 12"
           "a tile should be put in order in shared memory before it is written")
# The CPU's sorts are told apart by how they move through memory and what they find. 20,000 keys take 80,000 bytes,
# and no sort that compares them can do with fewer than 250,000 comparisons.
set(own_sort "library_sort_percent <= 75" "your own code should do the sorting")
set(in_place "distinct_loaded_bytes <= 110000" "this sort should need no second array")
set(in_order "jumps / work <= 0.25" "this sort should walk through the keys in order")

wb_add_lab(fibonacci_sort
  TITLE "Sorting Fibonacci terms: four CPU sorts, Thrust, bitonic and radix sort"
  SOURCES terms.cpp turns.cpp
  TRAFFIC_CASE 20000
  STEP 1_bubble_sort.cpp MARKS 5 VERSUS peer_std_sort.cpp TRAFFIC_CASE 4097
    REQUIRE ${own_sort} "stored_bytes >= 12000000" "a key should move one place at a time"
            "scalar_loads >= 5000000" "each sweep should compare all neighbours that are not settled"
  STEP 2_quick_sort.cpp MARKS 10 VERSUS peer_std_sort.cpp
    REQUIRE ${own_sort} ${in_order}
            "value_turns / value_changes >= 0.27" "keys should be split before they are sorted, and not merged after"
            "value_changes >= 200000" "each key should be compared with a pivot at every level"
  STEP 3_merge_sort.cpp MARKS 10 VERSUS peer_std_sort.cpp
    REQUIRE ${own_sort} ${in_order}
            "distinct_loaded_bytes >= 90000" "runs should be merged by way of a second array"
            "stored_bytes >= 640000" "each round of merging should move every key"
            "value_turns / value_changes <= 0.45" "most keys that are read should come from sorted runs"
  STEP 4_heap_sort.cpp MARKS 10 VERSUS peer_std_sort.cpp
    REQUIRE ${own_sort} ${in_place} "jumps >= 120000" "a key should sink from parent to child"
  STEP 5_parallel_terms.cu MARKS 10 VERSUS peer_serial_terms.cpp
  STEP 6_thrust_sort.cu MARKS 5
  STEP 7_bitonic_sort.cu MARKS 20
    REQUIRE ${sorts_in_a_kernel}
            "shared_load_requests / global_load_requests >= 2"
            "keys that are near each other should be compared in shared memory"
  STEP 7b_digit_sort.cu
    REQUIRE ${by_digits}
  STEP 7c_warp_sort.cu
    REQUIRE ${by_warps}
  STEP 7d_staged_sort.cu
    REQUIRE ${by_warps} ${staged}
  STEP 8_radix_sort.cu MARKS 20 SPEED_MARKS 10 SPEED_CASE uniform_64M
    REQUIRE ${sorts_in_a_kernel}
            "global_store_bytes <= 440000" "four passes should write each key once each"
            ${staged}
  PEER peer_cub.cu
  PEER peer_std_sort.cpp
  PEER peer_serial_terms.cpp)
