// OpenBLAS on as many threads as the OpenMP step.
#include "openblas.hpp"

namespace {

const std::string label = openblas_name() + " at equal threads";

template <class T>
void multiply(const Product<T>& product, InstructionSet /*its own choice*/, int threads) {
  multiply_with_openblas(product, threads);
}

}  // namespace

WB_PEER(label.c_str(), OpenMpStep{multiply, multiply});
