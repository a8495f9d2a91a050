//===- Remarks.h - Decisions, held until they are final ---------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_REMARKS_H
#define GPUOPT_PIPELINE_REMARKS_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace gpuopt {

/// The remarks of one attempt at a kernel. They wait here because the attempt
/// may yet be undone.
class Remarks {
public:
  enum Kind { Passed, Missed, Analysis };
  using Argument = llvm::DiagnosticInfoOptimizationBase::Argument;

  struct Remark {
    Kind Is;
    StringRef Name;
    llvm::DiagnosticLocation Location;
    SmallVector<Argument, 0> Arguments;

    Remark &operator<<(StringRef Text) { return *this << Argument(Text); }
    Remark &operator<<(Argument Named) {
      Arguments.push_back(std::move(Named));
      return *this;
    }
  };

  Remark &add(Kind Is, StringRef Name, llvm::DiagnosticLocation Where);
  Remark &add(Kind Is, StringRef Name, const Loop &L);
  Remark &add(Kind Is, StringRef Name, const Function &F);
  Remark &add(Kind Is, StringRef Name, const Instruction &I);
  /// Records "<Outcome>: <the refusal's reason>".
  void addRefusal(const Loop &L, StringRef Outcome, Error Refused);
  void addRefusal(const Function &F, StringRef Outcome, Error Refused);
  void addRefusal(const Instruction &I, StringRef Outcome, Error Refused);
  /// Turns each transform's remark into a missed one: the attempt was undone.
  void retract(const Function &Kernel, Error Refused);
  /// Likewise, but each remark still says what had been done.
  void takeBack(Error Refused);
  /// Adds the transforms of \p Other as analysis remarks.
  void addDetails(StringRef Prefix, const Remarks &Other);
  void emit(Function &F) const;

private:
  void addRefusal(llvm::DiagnosticLocation Where, StringRef Outcome,
                  Error Refused);

  std::vector<Remark> All;
};

/// Whether the compiler saves optimisation records, which justifies remarks
/// that only gpuopt-report wants.
bool savesRecords(const Function &F);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_REMARKS_H
