wb_add_lab(doubling
  TITLE "Twice each number"
  STEP 1_loop.cpp MARKS 40
  STEP 2_shift.cpp MARKS 50
  STEP 3_exotic.cpp MARKS 10 NEEDS abacus
  PEER peer.cpp)
