# `rows_of_100` has about 24,300 entries. `long_rows` has about 30,000, in 9,003 rows.
# `scattered` has 16,000, in 2,000 rows. `partly_scattered` has 5,000 in a band and 11,000 anywhere.
set(in_parallel "downloaded_bytes / uploaded_bytes <= 0.25" "the matrix should stay on the device"
    "global_load_bytes / global_load_requests >= 32" "a warp's lanes should work side by side")
set(coalesced "global_load_sectors / global_load_requests <= 12"
    "neighbouring lanes should read neighbouring words of the matrix")
set(balanced "global_load_bytes / global_load_requests >= 64"
    "no few lanes should be left alone with a long row"
    "global_load_requests <= 28000" "a short row should not take up a whole warp")

wb_add_lab(spmv
  TITLE "A sparse matrix times a vector"
  SOURCES formats.cpp picture.cpp
  TRAFFIC_CASE rows_of_100
  STEP 1_coo_atomic.cu MARKS 10
    REQUIRE ${in_parallel}
  STEP 2_csr_thread.cu MARKS 10
    REQUIRE ${in_parallel} "global_atomics <= 0" "a thread that owns a row needs no atomics"
  STEP 3_csr_warp.cu MARKS 15
    REQUIRE ${in_parallel} ${coalesced}
            "warp_shuffles >= 1" "the lanes should add up their sums by shuffles"
  STEP 4_ell.cu MARKS 15
    REQUIRE ${in_parallel} ${coalesced}
  STEP 5_merge_path.cu MARKS 20 TRAFFIC_CASE long_rows
    REQUIRE ${balanced}
  STEP 6_merge_tiles.cu MARKS 15 SPEED_MARKS 15 SPEED_CASE power_law_4M TRAFFIC_CASE long_rows
    REQUIRE ${balanced} ${coalesced}
            "global_atomics <= 15000" "a block should add up a row's products before they go to y"
  STEP 7_column_panels.cu TRAFFIC_CASE scattered
    REQUIRE "global_load_sectors / global_load_requests <= 5"
            "neighbouring lanes should take entries of neighbouring columns"
            "shared_atomics >= 1" "a panel's sums should be added up in shared memory"
            "global_atomics <= 5000" "a block should add up a row's products before they go to y"
  STEP 8_hybrid.cu TRAFFIC_CASE partly_scattered
    REQUIRE "shared_atomics >= 9000" "the rows whose columns are scattered should go into panels"
            "main.shared_atomics <= 13000" "the rows whose columns lie together should stay in CSR"
  PEER peer.cu NEEDS cusparse)
