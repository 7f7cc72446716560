#error "the simulator does not support cuRAND; run this program on a GPU"
