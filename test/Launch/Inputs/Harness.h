//===- Harness.h - Checks of launches on a GPU ------------------*- C++ -*-===//

#ifndef GPUOPT_TEST_LAUNCH_HARNESS_H
#define GPUOPT_TEST_LAUNCH_HARNESS_H

#include <cuda_runtime.h>
#include <string>
#include <vector>

/// A static one of these adds a check to the program.
struct Check {
  Check(const char *Name, void (*Body)());
};

#define EXPECT(Condition) expect(Condition, #Condition, __LINE__)
#define SUCCEEDS(Call) expectSuccess(Call, #Call, __LINE__)
void expect(bool Holds, const std::string &What, int Line);
void expectSuccess(cudaError_t Status, const char *Call, int Line);

/// The plans that the build script forces, in the order of their rules.
constexpr char Split[] = "few.split.proved", Merged[] = "plain.merge-x4",
               Proved[] = "any.proved", Original[] = "original";

/// The plans in the runtime's log since the last call.
std::vector<std::string> takeLog();
void expectLog(const char *Plan, size_t Times = 1, int Line = __builtin_LINE());

/// Ten blocks leave a remainder when they are merged, and the last is not full.
constexpr int Columns = 2500, Rows = 40, Cells = Rows * Columns;
constexpr unsigned Blocks = 10, Threads = 256;

template <typename T> T *allocate(size_t Count) {
  T *Memory = nullptr;
  SUCCEEDS(cudaMalloc(&Memory, Count * sizeof(T)));
  return Memory;
}

/// Every kernel adds each column of In, and a bias for each row, to Out, which
/// may be a row of In.
struct Problem {
  explicit Problem(int *In = allocate<int>(Cells),
                   int *Out = allocate<int>(Columns));

  /// Waits for the device, and compares with that many runs on the host.
  void expectSolved(int Bias = 0, int Runs = 1, int Line = __builtin_LINE());
  /// Waits only for the blocking streams.
  bool matches(int Bias, int Runs) const;

  int *In;
  int *Out;
};

#endif // GPUOPT_TEST_LAUNCH_HARNESS_H
