#error "the simulator does not support cuBLAS; run this program on a GPU"
