# The readers and writers behind wb/files.hpp.
