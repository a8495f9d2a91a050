//===- Object.cu - One of several objects in a program --------------------===//
//
// Each is built in another way, with a NAME and a NUMBER of its own. PLAIN says
// that it is to have no variants.
//
//===----------------------------------------------------------------------===//

#include "Kernels.cuh"
#include <cstdlib>

static __global__ void sameName(int *Out, const int *In, int Width,
                                int Height) {
  addColumn(Out, Width, Height, [=](int Cell) { return In[Cell] + NUMBER; });
}

/// Launches that the runtime leaves alone are not logged.
static void expectOwnPlan() {
#ifdef PLAIN
  std::string Plan = "off";
#else
  const char *Forced = std::getenv("GPUOPT_VARIANTS");
  std::string Plan = Forced ? Forced : Split;
#endif
  expectLog(Plan.c_str(), Plan != "off");
}

static void staticKernel() {
  Problem P;
  sameName<<<Blocks, Threads>>>(P.Out, P.In, Columns, Rows);
  P.expectSolved(NUMBER);
  expectOwnPlan();
}

static void templates() {
  // Whether this one has variants depends on whose copy CUDA takes.
  Problem InAll;
  launchSum<0>(InAll);
  InAll.expectSolved();
  takeLog();
#ifndef PLAIN
  Problem InThoseWithVariants;
  launchSum<1>(InThoseWithVariants);
  InThoseWithVariants.expectSolved(1);
  expectOwnPlan();
#endif
}

static const Check Checks[] = {{NAME ": a static kernel", staticKernel},
                               {NAME ": templates", templates}};

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
/// In the legacy stream the kernel would wait for the blocked one.
static const Check PerThread(NAME ": the default stream", [] {
  Problem P;
  staticKernel();
  whileBlocked(createStream(cudaStreamDefault), [&] {
    sameName<<<Blocks, Threads>>>(P.Out, P.In, Columns, Rows);
    SUCCEEDS(cudaStreamSynchronize(cudaStreamPerThread));
  });
  P.expectSolved(NUMBER);
  expectOwnPlan();
});
#endif
