#include "harness/Stopwatch.h"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <cmath>

namespace gpuopt::bench {

namespace {
class TimingCollector final : public benchmark::BenchmarkReporter {
public:
  bool ReportContext(const Context &) override { return true; }

  void ReportRuns(const std::vector<Run> &Runs) override {
    for (const Run &R : Runs) {
      if (R.aggregate_name == "median")
        Result.MedianMicroseconds = R.GetAdjustedRealTime();
      else if (R.aggregate_name == "noise")
        Result.NoiseMicroseconds = R.GetAdjustedRealTime();
    }
  }

  Timing Result;
};
} // namespace

static double median(std::vector<double> Values) {
  auto Middle = Values.begin() + Values.size() / 2;
  std::nth_element(Values.begin(), Middle, Values.end());
  return *Middle;
}

static double medianDeviation(const std::vector<double> &Samples) {
  double Median = median(Samples);
  std::vector<double> Deviations = Samples;
  for (double &Value : Deviations)
    Value = std::abs(Value - Median);
  return median(std::move(Deviations));
}

double Stopwatch::sampleSeconds(Experiment &Data, const Benchmark &B) const {
  Data.reset();
  Cache.flush();
  // The launch is queued before the clock starts, which hides its latency and
  // the host's choice of a variant.
  stallStream();
  check(cudaEventRecord(Start.get()));
  check(Data.launch(B, Blocks::Usual));
  check(cudaEventRecord(Stop.get()));
  check(cudaEventSynchronize(Stop.get()));
  float Milliseconds = 0;
  check(cudaEventElapsedTime(&Milliseconds, Start.get(), Stop.get()));
  return Milliseconds / 1e3;
}

Timing Stopwatch::measure(Experiment &Data, const Benchmark &B) const {
  auto Sample = [&](benchmark::State &State) {
    while (State.KeepRunning())
      State.SetIterationTime(sampleSeconds(Data, B));
  };
  benchmark::RegisterBenchmark(B.Name, Sample)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond)
      ->Iterations(1)
      ->Repetitions(Repetitions)
      ->ComputeStatistics("noise", medianDeviation);
  TimingCollector Collector;
  benchmark::RunSpecifiedBenchmarks(&Collector, "all");
  benchmark::ClearRegisteredBenchmarks();
  return Collector.Result;
}

} // namespace gpuopt::bench
