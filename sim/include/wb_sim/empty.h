// wb-simcc precompiles the prelude by compiling this file.
