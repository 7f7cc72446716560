// The host reads a result without copying it back.
#include "../fixture.cuh"

int main() {
  DeviceArray<int> values(32);
  volatile int first = values.data[0];  // fault: device pointer
  return first;
}
