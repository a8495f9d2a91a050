#include "kernels.h"

__global__ void mixed::addTen(int *P) { *P += 10; }

void launchFromSecond(int *P) {
  mixed::addOne<<<1, 1>>>(P);
  mixed::add<100><<<1, 1>>>(P);
}

int main() {
  int *P = nullptr;
  if (cudaMallocManaged(&P, sizeof(int)))
    return 2;
  *P = 0;
  launchFromFirst(P);
  launchFromSecond(P);
  void *Arguments[] = {&P};
  cudaLaunchKernel((void *)mixed::addOne, 1, 1, Arguments);
  return cudaDeviceSynchronize() || cudaGetLastError() || *P != 212;
}
