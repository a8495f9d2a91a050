//===- Dependences.h - Which accesses can meet ------------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_DEPENDENCES_H
#define GPUOPT_ANALYSIS_DEPENDENCES_H

#include "gpuopt/Analysis/Accesses.h"

namespace gpuopt {

/// Whether one thread can touch the same byte through two groups of accesses.
enum class Dependence {
  /// Proved not to, or neither group writes.
  Absent,
  /// One affine group with itself: the distances are known.
  Known,
  /// A guard before the nest can tell.
  Checkable,
  /// Only the addresses themselves can tell.
  Irregular,
};

class Dependences {
public:
  explicit Dependences(const NestAccesses &Accesses);

  Dependence between(const AccessGroup &A, const AccessGroup &B) const;

private:
  bool provedApart(const Access &A, const Access &B) const;

  const NestAccesses &Accesses;
  /// Scopes that are declared in the nest hold within one iteration only.
  bool TrustScopes;
  mutable DenseMap<std::pair<unsigned, unsigned>, Dependence> Cache;
};

/// The iterations of \p L after which \p Later touches what \p Earlier did;
/// nothing if it never does. The two are members of one affine group.
std::optional<int64_t> dependenceDistance(const Access &Earlier,
                                          const Access &Later, const Loop &L);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_DEPENDENCES_H
