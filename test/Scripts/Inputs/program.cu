// Needs no GPU to run. Fails unless it is given "two words".

#include <cstdio>
#include <cstring>

__global__ void sum(const float *X, float *Total, int N) {
  for (int I = 0; I < N; I++)
    Total[threadIdx.x] += X[I];
}

int main(int Argc, char **Argv) {
#ifndef __GPUOPT__
  std::puts("nvcc");
#endif
  return Argc == 2 && std::strcmp(Argv[1], "two words") == 0 ? 0 : STATUS;
}
