#error "the simulator does not support cuFFT; run this program on a GPU"
