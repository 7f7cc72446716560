#error "the simulator does not support tensor cores; run this program on a GPU"
