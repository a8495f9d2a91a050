//===- Refusal.h - Why code is left alone -----------------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_REFUSAL_H
#define GPUOPT_ANALYSIS_REFUSAL_H

#include "gpuopt/LLVM.h"
#include "llvm/ADT/Twine.h"
#include "llvm/IR/DebugLoc.h"
#include <string>

namespace gpuopt {

/// The reason that a transform does not apply. It becomes a missed remark.
class Refusal : public llvm::ErrorInfo<Refusal> {
public:
  static char ID;

  Refusal(StringRef Name, const llvm::Twine &Reason, llvm::DebugLoc Cause)
      : Name(Name), Reason(Reason.str()), Cause(std::move(Cause)) {}

  void log(raw_ostream &OS) const override { OS << Reason; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  /// Identifies the remark in saved optimisation records.
  StringRef Name;
  std::string Reason;
  /// Where the instruction at fault is, if there is a single one.
  llvm::DebugLoc Cause;
};

Error refuse(StringRef Name, const llvm::Twine &Reason,
             const Instruction *Cause = nullptr);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_REFUSAL_H
