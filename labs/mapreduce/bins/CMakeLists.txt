wb_add_lab(bins
  TITLE "A histogram by MapReduce"
  SOURCES distributions.cpp histogram.cpp
  LIBRARIES wb::mapreduce
  TRAFFIC_CASE 50000
  STEP 1_classic.cu MARKS 40
    REQUIRE "global_store_bytes >= 200000" "the classic path should store a pair for each sample"
  STEP 2_cpu_combiner.cpp MARKS 20
  STEP 3_gpu_combiner.cu MARKS 25 SPEED_MARKS 15 SPEED_CASE int32_1e8
    REQUIRE "global_load_bytes >= 200000" "the GPU should read the samples"
            "global_store_bytes <= 1000" "with a combiner no pair should be stored"
  PEER peer.cu)
