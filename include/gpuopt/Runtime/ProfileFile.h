//===- ProfileFile.h - Add to a profile on disk -----------------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_PROFILEFILE_H
#define GPUOPT_RUNTIME_PROFILEFILE_H

#include "gpuopt/Runtime/Memory.h"

namespace gpuopt::runtime {

/// $GPUOPT_PROFILE_FILE, or else gpuopt-profile.json.
const char *profilePath();

/// The contents of \p Path, with a zero after them; null if it cannot be read.
Owned<char> readFile(const char *Path);

/// Adds \p Entries, which commas separate, to the profile at \p Path. Runs take
/// turns, and replace the file in one step. If it is not a profile of this
/// version, they go to a new file beside it.
void addToProfile(const char *Path, const char *Entries);

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_PROFILEFILE_H
