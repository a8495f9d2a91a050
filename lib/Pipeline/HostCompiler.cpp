//===- HostCompiler.cpp - The options of the pipeline ---------------------===//
//
// Whether the back end fuses, and whether loops are unrolled or vectorised, is
// not in the IR, and a PassBuilder has no accessor for it. An explicit
// instantiation may name a private member, so that is used instead.
//
//===----------------------------------------------------------------------===//

#include "gpuopt/Pipeline/HostCompiler.h"

using namespace llvm;
using namespace gpuopt;

namespace {
// The friend below has to be in the namespace of its class.
// NOLINTNEXTLINE(llvm-prefer-static-over-anonymous-namespace)
Probe readOptions(const PassBuilder &PB);

template <auto Machine, auto Tuning> struct Accessor {
  // NOLINTNEXTLINE(llvm-prefer-static-over-anonymous-namespace)
  friend Probe readOptions(const PassBuilder &PB) {
    return {PB.*Machine, PB.*Tuning};
  }
};

template struct Accessor<&PassBuilder::TM, &PassBuilder::PTO>;
} // namespace

Probe gpuopt::probeLike(const PassBuilder &PB) { return readOptions(PB); }
