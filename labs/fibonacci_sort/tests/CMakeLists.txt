set(lab fibonacci_sort)
set(program ${lab}_solution)

# The expected values are from exact arithmetic, not from this lab's code.
wb_expect(${lab}.sorts_500_terms STATUS 0
          OUTPUT "before: 0 1 1 2 3 .* -1766226792 2081405077\n.*after: -2144101118 -2143601239 .* 2131858402 2144908973\n"
          COMMAND ${program} -n 500 --print --step quick)
wb_expect(${lab}.makes_500_terms_in_parallel STATUS 0
          OUTPUT "terms: 0 1 1 2 3 .* 1836311903 -1323752223 .* -1766226792 2081405077\n"
          COMMAND wb_cli run ${lab} -- -n 500 --print --unsorted)
wb_expect(${lab}.says_which_terms_are_wrong STATUS 0 OUTPUT "rejected on terms_[^\n]* values differ"
          COMMAND wb_cli check ${lab} --wrong --step 5_)
# No case of `wb check` has more tiles than one group of the table holds.
wb_expect(${lab}.finds_places_across_groups_of_tiles STATUS 0 OUTPUT "is correct"
          COMMAND wb_cli run ${lab} -- -n 270000 --step 7b)
wb_expect(${lab}.shows_the_first_terms_that_overflow STATUS 0
          OUTPUT "Term 47, 2971215073, [^\n]* 32 bits[^\n]* -1323752223\nTerm 93, 12200160415121876738, [^\n]* 64 bits"
          COMMAND ${program} --step heap)
wb_expect(${lab}.compares_every_sort_and_says_that_it_skips_bubble_sort STATUS 0
          OUTPUT "1_bubble_sort skipped.*2_quick.* ms.*3_merge.* ms.*4_heap.* ms.*std::sort.* ms.*is correct"
          COMMAND ${program} -n 100001)

foreach(size -1 ten 1.5 268435457 99999999999999999999)
  wb_expect(${lab}.refuses_the_size_${size} STATUS 2
            OUTPUT "^[^\n]*-n must be a whole number from 0 to 268435456" COMMAND ${program} -n ${size})
endforeach()
wb_expect(${lab}.refuses_too_large_a_block STATUS 2 OUTPUT "--threads must be .* 1 to 1024"
          COMMAND ${program} --threads 1025)
wb_expect(${lab}.refuses_a_size_beside_an_input STATUS 2 OUTPUT "cannot go with an input"
          COMMAND ${program} -n 5 -i "${PROJECT_SOURCE_DIR}/datasets/${lab}/33/input.raw")
