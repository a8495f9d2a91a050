//===- Values.h - Write, print and compare memory ---------------*- C++ -*-===//

#ifndef GPUOPT_TEST_CASE_VALUES_H
#define GPUOPT_TEST_CASE_VALUES_H

#include "Case/Launch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace gpuopt::test {

/// The address of each buffer as the kernel sees it.
using AddressMap = llvm::StringMap<uint64_t>;

/// Writes \p Value as a \p Type. Integers convert to any type.
llvm::Error encode(const Literal &Value, const ElementType &Type,
                   const AddressMap &Addresses, uint8_t *Out);

/// Writes the initial contents of \p B.
llvm::Error fill(const Buffer &B, const AddressMap &Addresses, uint8_t *Out);

std::string formatElement(const ElementType &Type, const uint8_t *Data);

/// Fails with the first element that differs. All NaNs are equal, and so are
/// numbers within \p Tolerance * max(1, |number|) if that is not zero.
llvm::Error compareElements(llvm::StringRef Name, const ElementType &Type,
                            llvm::ArrayRef<uint8_t> Before,
                            llvm::ArrayRef<uint8_t> After, double Tolerance);

} // namespace gpuopt::test

#endif
