#include "harness/CacheFlusher.h"

namespace gpuopt::bench {

static size_t cacheBytes() {
  int Bytes = 0;
  check(cudaDeviceGetAttribute(&Bytes, cudaDevAttrL2CacheSize, 0));
  return Bytes;
}

CacheFlusher::CacheFlusher() : Bytes(2 * cacheBytes()), Data(allocate(Bytes)) {
  fillRandom(Data.get(), Bytes, Scalar::Float, {}, 0);
}

// Flushing by reading leaves no dirty lines for the kernel to write back.
void CacheFlusher::flush() const { addHash(Data.get(), Bytes, 0, Hash.get()); }

} // namespace gpuopt::bench
