//===- Kernels.cuh - What the checks launch ---------------------*- C++ -*-===//

#ifndef GPUOPT_TEST_LAUNCH_KERNELS_CUH
#define GPUOPT_TEST_LAUNCH_KERNELS_CUH

#include "Harness.h"

template <typename TermT>
__device__ void addColumn(int *Out, int Width, int Height, TermT Term) {
  int Column = blockIdx.x * blockDim.x + threadIdx.x;
  if (Column < Width)
    for (int Row = 0; Row < Height; ++Row)
      Out[Column] += Term(Row * Width + Column);
}

/// Each bias gives a kernel that no other check has loaded.
template <int Bias>
__global__ void sum(int *Out, const int *In, int Width, int Height) {
  addColumn(Out, Width, Height, [=](int Cell) { return In[Cell] + Bias; });
}

/// Static, so that each object launches with its own host code.
template <int Bias>
static void launchSum(const Problem &P, cudaStream_t Stream = nullptr) {
  sum<Bias><<<Blocks, Threads, 0, Stream>>>(P.Out, P.In, Columns, Rows);
}

template <int Bias>
static void expectSum(const char *Plan, Problem P = Problem()) {
  launchSum<Bias>(P);
  P.expectSolved(Bias);
  expectLog(Plan);
}

inline cudaStream_t createStream(unsigned Flags = cudaStreamNonBlocking) {
  cudaStream_t Stream = nullptr;
  SUCCEEDS(cudaStreamCreateWithFlags(&Stream, Flags));
  return Stream;
}

enum GateState { Queued, Spinning, Opened, TimedOut };

static __global__ void spin(volatile GateState *State) {
  constexpr long long Patience = 3'000'000'000;
  *State = Spinning;
  for (long long Start = clock64(); *State == Spinning;)
    if (clock64() - Start > Patience)
      *State = TimedOut;
}

/// Keeps a kernel spinning in \p Stream during \p Body, which must not wait for
/// it.
template <typename BodyT>
static void whileBlocked(cudaStream_t Stream, BodyT Body) {
  GateState *Memory = nullptr;
  SUCCEEDS(cudaMallocHost(&Memory, sizeof(GateState)));
  volatile GateState &State = *Memory;
  State = Queued;
  spin<<<1, 1, 0, Stream>>>(Memory);
  while (State == Queued && cudaStreamQuery(Stream) == cudaErrorNotReady)
    ;
  takeLog();
  Body();
  EXPECT(State == Spinning);
  State = Opened;
}

#endif // GPUOPT_TEST_LAUNCH_KERNELS_CUH
