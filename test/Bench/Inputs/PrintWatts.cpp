// Prints the power of the device with the given bus ID, or why it is unknown.

#include "harness/EnergyCounter.h"

#include <cstdio>

using namespace gpuopt::bench;

int main(int, char **Argv) {
  try {
    std::printf("%.0f W\n", EnergyCounter(Argv[1]).meanWatts(Seconds(0.45)));
  } catch (const NvmlError &Error) {
    std::puts(Error.what());
  }
}
