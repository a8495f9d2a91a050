#include "harness/Experiment.h"

namespace gpuopt::bench {

void Experiment::reset() const {
  for (const auto &[Name, Data] : Buffers)
    Data.reset();
}

cudaError_t Experiment::launch(const Benchmark &B, Blocks Shape,
                               Overlap Placement) {
  Current = {Shape, (B.Traits & Cooperative) != 0, std::move(Placement),
             nullptr};
  B.Launch(*this, Size.N, Size.M, Size.Conflicts);
  return cudaGetLastError();
}

std::string Experiment::outcome(const Benchmark &B, Blocks Shape,
                                const Overlap &Placement) {
  reset();
  if (Placement.Shared)
    Placement.Shared->reset();
  if (cudaError_t Status = launch(B, Shape, Placement); Status != cudaSuccess)
    return cudaGetErrorName(Status);

  uint64_t Sum = 0;
  check(cudaMemsetAsync(Hash.get(), 0, sizeof(Sum)));
  for (const auto &[Name, Data] : Buffers)
    Data.addToHash(Hash.get());
  if (Placement.Shared)
    Placement.Shared->addToHash(Hash.get());
  check(cudaMemcpy(&Sum, Hash.get(), sizeof(Sum), cudaMemcpyDeviceToHost));
  return std::to_string(Sum);
}

cudaFuncAttributes Experiment::attributes() const {
  cudaFuncAttributes Attributes;
  check(cudaFuncGetAttributes(&Attributes, Current.Kernel));
  return Attributes;
}

// Buffers go by name because compilers evaluate arguments in different orders.
void *Experiment::buffer(const BufferSpec &Spec) {
  const auto &[Shared, Starts] = Current.Placement;
  if (auto Start = Starts.find(Spec.Name); Start != Starts.end())
    return Shared->element(Start->second);
  return Buffers.try_emplace(Spec.Name, Spec).first->second.element(0);
}

Geometry Experiment::configure(const void *Kernel, Threads Needed) {
  Current.Kernel = Kernel;
  unsigned Count = Current.Shape == Blocks::Largest ? 1024 : 256;
  dim3 Block = Needed.Y == 1 ? dim3(Count) : dim3(32, Count / 32);
  if (Current.Shape == Blocks::Alone)
    return {dim3(1), Current.Cooperative ? Block : dim3(1)};
  return {dim3((Needed.X + Block.x - 1) / Block.x,
               (Needed.Y + Block.y - 1) / Block.y),
          Block};
}

} // namespace gpuopt::bench
