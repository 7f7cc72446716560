// Step 6: packing, with AVX2 or AVX-512. The work is in the header, which step 7 uses too.
#include "06_avx_packed.hpp"

namespace {

template <class T>
void multiply(const Product<T>& product, InstructionSet vectors) {
  //@@ Have packed::multiply compute all of C. Then fill the gaps in 06_avx_packed.hpp.
  WB_TODO();
}

}  // namespace

WB_STEP(AvxStep{multiply, multiply});
