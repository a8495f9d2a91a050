#include "kernels.h"

__global__ void mixed::addOne(int *P) { *P += 1; }

void launchFromFirst(int *P) {
  mixed::addTen<<<1, 1>>>(P);
  mixed::add<100><<<1, 1>>>(P);
}
