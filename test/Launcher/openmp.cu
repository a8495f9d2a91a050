// Host code uses GCC's OpenMP runtime, which the project's link names.
//
// RUN: %launch -Xcompiler -fopenmp %s -o %t
// RUN: %t | FileCheck %s
// CHECK: 499500 3 3

#include <omp.h>

int main() {
  long Sum = 0;
  int Arrived = 0, Threads = 0;
#pragma omp parallel for reduction(+ : Sum) num_threads(3)
  for (int I = 0; I < 1000; I++)
    Sum += I;
#pragma omp parallel num_threads(3)
  {
#pragma omp atomic
    ++Arrived;
#pragma omp barrier
#pragma omp master
    Threads = omp_get_num_threads();
  }
  printf("%ld %d %d\n", Sum, Arrived, Threads);
}
