//===- Passes.h - Make clang's IR mean what nvcc's does ---------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_DIALECT_PASSES_H
#define GPUOPT_TOOLS_DIALECT_PASSES_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/Module.h"

namespace gpuopt {

/// Gives each kernel's host stub the kernel's own symbol, as nvcc does, so that
/// either compiler's objects can launch the other's kernels. With
/// \p StaticTemplates, each object keeps its own instances of a template. If
/// \p Hidden, no other shared library can take a kernel's place.
void nameStubsAsNvcc(llvm::Module &M, bool StaticTemplates, bool Hidden);

/// Clang names a relocatable module after its path as it was spelt, which two
/// objects of one link may share.
void renameModule(llvm::Module &M, StringRef ID);

/// Reports a registered kernel that is in none of \p PTXFiles. Clang numbers
/// lambdas differently where only the host sees some of them.
void checkKernelsExist(llvm::Module &M, ArrayRef<std::string> PTXFiles);

/// Reports a read of a `const` device variable, whose value only nvcc's host
/// code has.
void checkDeviceConstantsUnread(llvm::Module &M);

/// Reports a template instance that GCC's objects would not find, or provide.
void checkSymbolsMatchGCC(llvm::Module &M);

/// Reports a use of OpenMP that gpuopt_openmp.h does not provide.
void checkOpenMPCalls(llvm::Module &M);

/// Turns the annotations of gpuopt_nvcc.h into attributes.
void applyAnnotations(llvm::Module &M);

/// Puts in global memory what is `const` but not annotated as `__constant__`.
void moveImpliedConstants(llvm::Module &M);

/// Without a device link, nothing else can call a module's functions.
void internalizeFunctions(llvm::Module &M);

/// Gives a conversion to an integer the GPU's result where it is out of range.
/// Expects the IR of `-fno-strict-float-cast-overflow`.
void convertAsHardware(llvm::Module &M);

/// Reports a call of one of nvcc's builtins, which would fail only at a link.
void checkBuiltinCalls(llvm::Module &M);

/// Keeps the addresses of shared variables out of constant tables, where ptxas
/// rejects them.
void avoidSharedAddressTables(llvm::Module &M);

/// Writes `a / b` as `a * rcp(b)`, as ptxas does for an approximate division,
/// but where LLVM can fuse and hoist the parts.
void divideByReciprocals(llvm::Module &M);

/// With relocatable code, clang renames a static variable when it comes to a
/// use by the host, and leaves earlier device code with the old name.
void joinRenamedStatics(llvm::Module &M);

/// The tables of abstract classes name functions that the device lacks.
void defineVirtualTraps(llvm::Module &M);

/// Division as with `-prec-div=false`. The back end could choose the same
/// instruction, but then no pass would see that it approximates.
void divideApproximately(llvm::Module &M);

} // namespace gpuopt

#endif // GPUOPT_TOOLS_DIALECT_PASSES_H
