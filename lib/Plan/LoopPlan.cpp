//===- LoopPlan.cpp - How to run an innermost loop ------------------------===//

#include "gpuopt/Plan/LoopPlan.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace gpuopt;

unsigned LoopPlan::reach() const {
  unsigned Reach = 0;
  for (const TierPlan &T : Tiers)
    Reach = std::max(Reach, (T.Pipelined ? 2 : 1) * T.Factor - 1);
  return Reach;
}

void LoopPlan::print(raw_ostream &OS) const {
  const TierPlan &Main = Tiers.front();
  OS << "by " << Main.Factor;
  for (const TierPlan &T : drop_begin(Tiers))
    OS << ", then " << T.Factor;
  if (!Main.WideGroups.empty())
    OS << ", with 16-byte accesses";
  if (Main.Pipelined)
    OS << ", loading a batch ahead";
  if (Optimistic)
    OS << ", checking each batch for conflicts";
}
