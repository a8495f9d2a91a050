//===- SplitSpaces.h - One access for each memory space ---------*- C++ -*-===//
//
//   p = c ? &tile[i] : &in[j];      if (c) v = tile[i];  // ld.shared
//   v = *p;                     =>  else   v = in[j];    // ld.global
//
// LLVM merges the accesses of two branches, and the generic address that this
// needs costs more than the branch did.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_SPLITSPACES_H
#define GPUOPT_TRANSFORMS_SPLITSPACES_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Whether \p Access is a load or store whose address was just chosen between
/// shared memory and something else.
bool mixesSpaces(const Instruction &Access);

void splitBySpace(Instruction &Access);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_SPLITSPACES_H
