//===- Library.h - One build of an exported module --------------*- C++ -*-===//

#ifndef GPUOPT_TEST_REPLAY_LIBRARY_H
#define GPUOPT_TEST_REPLAY_LIBRARY_H

#include "Replay/Device.h"

namespace gpuopt::test {

/// The plugin's runtime reads its environment once, so each plan needs the
/// library loaded afresh. Only one may be open at a time.
class Library {
public:
  /// An empty \p Plan leaves the choice to the runtime.
  Library(std::string Path, const std::string &Plan);
  Library(const Library &) = delete;
  ~Library();

  /// Launches \p L and returns the plan that the runtime says it took.
  std::string launch(const Launch &L, const AddressMap &Addresses) const;

private:
  void *find(const std::string &Name) const;

  std::string Path;
  bool Forced;
  void *Handle;
};

} // namespace gpuopt::test

#endif
