#include "harness/Buffer.h"

#include <string_view>

namespace gpuopt::bench {

/// Rounds up to whole words and leaves room to notice a store past the end.
static size_t withPadding(size_t Bytes) { return (Bytes + 256) / 8 * 8; }

Buffer::Buffer(BufferSpec Description)
    : Spec(std::move(Description)),
      Bytes(withPadding(Spec.Count * Spec.ElementBytes)),
      Seed(std::hash<std::string_view>()(Spec.Name)), Memory(allocate(Bytes)) {
  if (!Spec.Generate) {
    fillRandom(Memory.get(), Bytes, Spec.Kind, Spec.Values, Seed);
    return;
  }
  std::vector<std::byte> Host(Bytes);
  Spec.Generate(Host.data());
  Spec.Generate = nullptr; // It refers to its caller's locals.
  check(cudaMemcpy(Memory.get(), Host.data(), Bytes, cudaMemcpyHostToDevice));
}

void *Buffer::element(size_t Index) const {
  return static_cast<char *>(Memory.get()) + Index * Spec.ElementBytes;
}

void Buffer::reset() const {
  if (Spec.Use != Role::Structure)
    fillRandom(Memory.get(), Bytes, Spec.Kind, Spec.Values, Seed);
}

void Buffer::addToHash(void *Sum) const {
  addHash(Memory.get(), Bytes, Seed, Sum);
}

} // namespace gpuopt::bench
