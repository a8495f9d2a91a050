#ifndef GPUOPT_BENCH_HARNESS_OVERLAPS_H
#define GPUOPT_BENCH_HARNESS_OVERLAPS_H

#include "harness/Benchmark.h"

#include <map>
#include <string>

namespace gpuopt::bench {

/// The outcome of a run, by a description of that run.
using Outcomes = std::map<std::string, std::string>;

/// Runs tiny versions of Size with each output laid over each other buffer of
/// its type, at a range of distances.
Outcomes runWithOverlaps(const Benchmark &B, const Problem &Size);

} // namespace gpuopt::bench

#endif
