//===- Device.h - The buffers of a case on the GPU --------------*- C++ -*-===//

#ifndef GPUOPT_TEST_REPLAY_DEVICE_H
#define GPUOPT_TEST_REPLAY_DEVICE_H

#include "Case/Values.h"

namespace gpuopt::test {

/// Any error of CUDA's is fatal, as a kernel's fault leaves the context
/// unusable.
extern llvm::ExitOnError ExitOnErr;

/// Loads the shared CUDA runtime at \p Path, for this program and the libraries
/// that it opens, and creates the context.
void startCuda(const std::string &Path);

/// Exits unless \p Status, which \p Call returned, is cudaSuccess.
void checkCuda(int Status, llvm::StringRef Call);

using Bytes = std::vector<uint8_t>;

/// Each buffer has an allocation of its own.
class DeviceBuffers {
public:
  /// With \p Tight, an allocation ends where its buffer does.
  DeviceBuffers(const Launch &L, bool Tight);
  DeviceBuffers(const DeviceBuffers &) = delete;
  ~DeviceBuffers();

  const AddressMap &addresses() const { return Addresses; }
  /// Restores the contents that the launch starts from.
  void reset() const;
  /// Waits for the GPU, and returns what each buffer holds.
  std::vector<Bytes> read() const;

private:
  const Launch &L;
  unsigned Margin;
  AddressMap Addresses;
  std::vector<Bytes> Initial;
};

} // namespace gpuopt::test

#endif
