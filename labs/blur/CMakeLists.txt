add_library(blur_reference STATIC EXCLUDE_FROM_ALL reference.cpp)
wb_apply_conventions(blur_reference)
target_include_directories(blur_reference INTERFACE .)
target_link_libraries(blur_reference PUBLIC wb::wb)

# The traffic case has 12288 samples, and its windows have 21 x 21 pixels. A request serves a warp.
set(no_loop_over_the_window "global_load_requests + shared_load_requests <= 10000"
                            "no thread should loop over its window")
set(one_kernel "launches <= 1" "at a small radius one launch should do it all"
               "global_store_bytes <= 13000" "only the output should go to global memory"
               ${no_loop_over_the_window})
set(word_loads "global_load_bytes / global_load_requests >= 64"
               "a thread should load words or vectors, not single bytes")

wb_add_lab(blur
  TITLE "Blurring an image: tiles, separable passes and prefix sums"
  LIBRARIES blur_reference
  TRAFFIC_CASE 128x32_r10
  STEP 1_naive.cu MARKS 15
    REQUIRE "global_store_bytes >= 12288" "a kernel should write the output"
            "downloaded_bytes <= 20000" "the input should stay on the device"
  STEP 2_shared_tile.cu MARKS 25
    REQUIRE "global_load_bytes <= 200000" "a block should load its tile and halo only once"
            "shared_load_requests >= 1000" "the threads should add from shared memory"
  STEP 3_separable.cu MARKS 20
    REQUIRE "global_load_requests + shared_load_requests <= 60000"
            "a sample should cost about 2(2R+1) loads, not (2R+1)^2"
  STEP 4_summed_area.cu MARKS 15
    REQUIRE ${no_loop_over_the_window}
  STEP 4b_running_sums.cu
    REQUIRE ${no_loop_over_the_window}
            "global_store_bytes <= 80000" "a sample should leave one sum of 32 bits, and no table"
  STEP 4c_one_kernel.cu
    REQUIRE ${one_kernel}
  STEP 4d_word_loads.cu
    REQUIRE ${one_kernel} ${word_loads}
  STEP 4e_own_runs.cu
    REQUIRE ${one_kernel} ${word_loads}
            "warp_shuffles <= 1500" "one scan should serve a whole row of a channel"
            "shared_load_bytes <= 130000" "the column sums should stay in registers"
  STEP 5_sliding_window.cu MARKS 10 SPEED_MARKS 15 SPEED_CASE 4001x3001_r4
    REQUIRE ${one_kernel} ${word_loads}
  PEER peer.cu NEEDS npp)
