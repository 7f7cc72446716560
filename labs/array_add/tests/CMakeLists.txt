wb_expect(array_add.sweeps_when_given_no_input STATUS 0
          OUTPUT ", 1M.*is correct.*, 2M.*is correct.*, 4M.*is correct"
          COMMAND wb_cli run array_add -- --step 3_vector_loads)
wb_expect(array_add.refuses_a_negative_size STATUS 2 OUTPUT "-n must be a whole number from 1"
          COMMAND array_add_solution -n -5)
