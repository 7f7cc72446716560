// OpenBLAS on one thread.
#include "openblas.hpp"

namespace {

const std::string label = openblas_name() + " on 1 thread";

template <class T>
void multiply(const Product<T>& product) {
  multiply_with_openblas(product, 1);
}

}  // namespace

WB_PEER(label.c_str(), SerialStep{multiply, multiply});
