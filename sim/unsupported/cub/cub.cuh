#error "the simulator does not support CUB; run this program on a GPU"
