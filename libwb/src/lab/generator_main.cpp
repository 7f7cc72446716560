#include "wb/dataset.hpp"

int main(int argc, char** argv) {
  return wb::run_generator(argc, argv, wb::lab_cases());
}
