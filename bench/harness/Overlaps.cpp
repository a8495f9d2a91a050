#include "harness/Overlaps.h"

#include "harness/Experiment.h"

#include <algorithm>
#include <sstream>

namespace gpuopt::bench {

/// Buffers of different types may be assumed apart, so they are left so.
static bool mayOverlap(const BufferSpec &Written, const BufferSpec &Other) {
  return &Written != &Other && Written.Use == Role::Output &&
         Other.Use != Role::Structure && Written.Kind == Other.Kind &&
         Written.ElementBytes == Other.ElementBytes;
}

static void slide(Experiment &Data, const Benchmark &B, int N,
                  const BufferSpec &Written, const BufferSpec &Other,
                  Outcomes &Results) {
  // Equal; neighbours; still aligned for wide accesses; within a row; touching
  // at either end of a row; a row apart.
  const int Distances[] = {0, 1, -1, 4, -4, N / 3 + 2, N - 1, 1 - N, N};
  const int Margin = (N / 16 + 1) * 16;
  BufferSpec Both = Other;
  Both.Count = 2 * Margin + std::max(Written.Count, Other.Count);
  Buffer Shared(Both);
  for (int Distance : Distances) {
    std::ostringstream Run;
    Run << Written.Name << " = " << Other.Name << std::showpos << Distance
        << std::noshowpos << ", N = " << N;
    Results[Run.str()] = Data.outcome(
        B, Blocks::Alone,
        {&Shared, {{Other.Name, Margin}, {Written.Name, Margin + Distance}}});
  }
}

Outcomes runWithOverlaps(const Benchmark &B, const Problem &Size) {
  Outcomes Results;
  if (B.Traits & Restrict)
    return Results;
  // Shorter than a batch, whole batches, and batches with a remainder.
  for (int N : {7, 96, 101}) {
    Experiment Data({Size.Name, N, std::min(Size.M, N), Size.Conflicts});
    Results["apart, N = " + std::to_string(N)] = Data.outcome(B, Blocks::Usual);
    for (const auto &[WrittenName, Written] : Data.buffers())
      for (const auto &[OtherName, Other] : Data.buffers())
        if (mayOverlap(Written.spec(), Other.spec()))
          slide(Data, B, N, Written.spec(), Other.spec(), Results);
  }
  return Results;
}

} // namespace gpuopt::bench
