wb_expect(pi.refuses_no_points STATUS 2 OUTPUT "-n must be a whole number from 1"
          COMMAND pi_solution -n 0)
wb_expect(pi.refuses_too_many_points STATUS 2 OUTPUT "to 1000000000000, not '2e12'"
          COMMAND pi_solution -n 2e12)
