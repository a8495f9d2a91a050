//===- FormulaBuilder.cpp - Formulas for a kernel's values ----------------===//

#include "gpuopt/Analysis/FormulaBuilder.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/LaunchIndices.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;
using Node = FormulaNode;

std::optional<ParameterField> ParameterField::find(const Value *V) {
  if (const auto *Param = dyn_cast<Argument>(V);
      Param && !Param->hasByValAttr())
    return ParameterField{Param, 0};
  const auto *Load = dyn_cast<LoadInst>(V);
  const Argument *Struct = Load ? readOnlyParameterOf(*Load) : nullptr;
  const DataLayout *DL = Struct ? &Load->getDataLayout() : nullptr;
  int64_t Offset = 0;
  if (!Struct || GetPointerBaseWithConstantOffset(Load->getPointerOperand(),
                                                  Offset, *DL) != Struct)
    return std::nullopt;
  return ParameterField{Struct, Offset};
}

FormulaBuilder::FormulaBuilder(const LoopInfo &LI, const DominatorTree &DT)
    : LI(LI), DT(DT), Nodes(1), Exact(1, false) {}

Formula FormulaBuilder::intern(Node N, bool IsExact, bool IsPointer) {
  std::tuple Key(N.Op, N.Bits, N.First, N.Second, N.Value);
  if (auto Found = Interned.find(Key); Found != Interned.end())
    return Found->second;
  if (Nodes.size() >= MaxFormulaNodes - (IsPointer ? 0 : PointerNodes))
    return UnknownFormula;
  Nodes.push_back(N);
  Exact.push_back(IsExact);
  return Interned[Key] = Nodes.size() - 1;
}

Formula FormulaBuilder::constant(int64_t N) {
  return intern({Node::Constant, 0, 0, 0, N}, true);
}

Formula FormulaBuilder::combine(Node::Operation Op, Formula First,
                                Formula Second) {
  auto Is = [&](Formula F, int64_t N) {
    return Nodes[F].Op == Node::Constant && Nodes[F].Value == N;
  };
  if (First == UnknownFormula || Second == UnknownFormula)
    return UnknownFormula;
  if (Op == Node::Add && Is(First, 0))
    return Second;
  bool Scales = Op == Node::Multiply || Op == Node::Divide;
  if (Op == Node::Add ? Is(Second, 0)
      : Scales        ? Is(Second, 1)
                      : First == Second)
    return First;
  return intern({Op, 0, First, Second, 0}, Exact[First] && Exact[Second]);
}

Formula FormulaBuilder::wrap(Formula F, unsigned Bits, bool Signed) {
  if (Bits > 64)
    return UnknownFormula;
  Node N = Nodes[F];
  Node::Operation Op = Signed ? Node::Signed : Node::Unsigned;
  bool Fits = N.Op == Node::Constant
                  ? (Signed ? isIntN(Bits, N.Value)
                            : N.Value >= 0 && isUIntN(Bits, N.Value))
                  : N.Bits == Bits &&
                        (N.Op == Op || (Signed && N.Op == Node::Parameter));
  if (Fits || (Signed && Bits == 64))
    return F;
  return intern({Op, static_cast<uint16_t>(Bits), F, 0, 0}, Exact[F]);
}

Formula FormulaBuilder::extended(const Value *V, bool Signed,
                                 const BasicBlock &At) {
  return wrap(value(V, At), V->getType()->getScalarSizeInBits(), Signed);
}

/// A phi that moves by Step until it reaches Limit.
struct FormulaBuilder::Counter {
  const Value *Start;
  const Value *Step;
  const Value *Limit;
  /// The loop goes on while the next value compares like this with the limit.
  CmpInst::Predicate Continues;
  const BinaryOperator *Next;
  /// Whether it is the phi that is compared, and not the next value.
  bool TestsPhi;
};

std::optional<FormulaBuilder::Counter>
FormulaBuilder::findCounter(const PHINode &Phi, const Loop &L) {
  BinaryOperator *Next = nullptr;
  Value *Start = nullptr, *Step = nullptr;
  const ICmpInst *Test = L.getLatchCmpInst();
  if (!Test || !L.isLoopExiting(L.getLoopLatch()) ||
      !matchSimpleRecurrence(&Phi, Next, Start, Step) ||
      Next->getOpcode() != Instruction::Add || !L.isLoopInvariant(Step) ||
      !L.isLoopInvariant(Start))
    return std::nullopt;
  CmpInst::Predicate Continues =
      L.getLoopLatch()->getTerminator()->getSuccessor(0) == L.getHeader()
          ? Test->getPredicate()
          : Test->getInversePredicate();
  const Value *Tested = Test->getOperand(0), *Limit = Test->getOperand(1);
  if (L.isLoopInvariant(Tested)) {
    std::swap(Tested, Limit);
    Continues = CmpInst::getSwappedPredicate(Continues);
  }
  if ((Tested != Next && Tested != &Phi) || !L.isLoopInvariant(Limit))
    return std::nullopt;
  return Counter{Start, Step, Limit, Continues, Next, Tested == &Phi};
}

Formula FormulaBuilder::counter(const PHINode &Phi, const BasicBlock &At) {
  const Loop &L = *LI.getLoopFor(Phi.getParent());
  std::optional<Counter> C = findCounter(Phi, L);
  if (!C || C->TestsPhi || C->Continues == CmpInst::ICMP_EQ)
    return UnknownFormula;
  // With another exit, it may start past its limit and still end in time.
  bool UpToLimit = C->Continues == CmpInst::ICMP_NE &&
                   match(C->Step, m_One()) && L.getExitingBlock();
  bool Signed =
      UpToLimit ? C->Next->hasNoSignedWrap() : CmpInst::isSigned(C->Continues);
  bool NoWrap =
      Signed ? C->Next->hasNoSignedWrap() : C->Next->hasNoUnsignedWrap();
  if (UpToLimit
          ? !NoWrap
          : !ICmpInst::isLT(C->Continues) && !ICmpInst::isLE(C->Continues))
    return UnknownFormula;

  // Every value but the first has passed the test.
  Formula Last = extended(C->Limit, Signed, At);
  if (!ICmpInst::isLE(C->Continues))
    Last = minusOne(Last);
  Formula Start = extended(C->Start, Signed, At);
  Formula Values =
      combine(Node::Between, Start, combine(Node::Max, Start, Last));
  if (!Signed)
    return NoWrap ? Values : combine(Node::Between, constant(0), Values);
  if (!NoWrap)
    return UnknownFormula;
  if (match(C->Step, m_NonNegative()))
    return Values;
  // This is zero, or unknown if the step turns out not to be positive.
  return combine(
      Node::Add, Values,
      combine(Node::Divide, constant(0), extended(C->Step, true, At)));
}

Formula FormulaBuilder::arithmetic(const Instruction &I, const BasicBlock &At) {
  auto Operand = [&](unsigned Index) { return value(I.getOperand(Index), At); };
  auto Both = [&](Node::Operation Op, bool Signed) {
    Formula First = extended(I.getOperand(0), Signed, At);
    return combine(Op, First, extended(I.getOperand(1), Signed, At));
  };
  auto Modular = [&](Node::Operation Op) {
    Formula First = Operand(0);
    return combine(Op, First, Operand(1));
  };
  auto UpTo = [&](Formula Greatest) {
    return combine(Node::Between, constant(0), Greatest);
  };
  uint64_t Shift = 0;
  bool ShiftsByConstant =
      I.isShift() && match(I.getOperand(1), m_ConstantInt(Shift)) && Shift < 63;

  if (const auto *Clamp = dyn_cast<MinMaxIntrinsic>(&I))
    return Both(ICmpInst::isLT(Clamp->getPredicate()) ? Node::Min : Node::Max,
                Clamp->isSigned());
  if (match(&I, m_AddLike(m_Value(), m_Value())))
    return Modular(Node::Add);
  switch (I.getOpcode()) {
  case Instruction::Sub: {
    Formula First = Operand(0), Second = Operand(1);
    return combine(Node::Add, First,
                   combine(Node::Multiply, Second, constant(-1)));
  }
  case Instruction::Mul:
    return Modular(Node::Multiply);
  case Instruction::SDiv:
  case Instruction::UDiv:
    return Both(Node::Divide, I.getOpcode() == Instruction::SDiv);
  case Instruction::Shl:
  case Instruction::LShr: {
    if (!ShiftsByConstant)
      return UnknownFormula;
    Formula Power = constant(int64_t(1) << Shift);
    return I.getOpcode() == Instruction::Shl
               ? combine(Node::Multiply, Operand(0), Power)
               : combine(Node::Divide, extended(I.getOperand(0), false, At),
                         Power);
  }
  case Instruction::URem:
    return UpTo(minusOne(extended(I.getOperand(1), false, At)));
  case Instruction::And:
    return UpTo(Both(Node::Min, false));
  case Instruction::SExt:
  case Instruction::ZExt:
    return extended(I.getOperand(0), isa<SExtInst>(I), At);
  case Instruction::Trunc:
    return Operand(0);
  case Instruction::Select: {
    Formula First = Operand(1);
    return combine(Node::Between, First, Operand(2));
  }
  default:
    return UnknownFormula;
  }
}

Formula FormulaBuilder::compute(const Value *V, const BasicBlock &At) {
  unsigned Bits = At.getDataLayout().getTypeSizeInBits(V->getType());
  if (!V->getType()->isIntOrPtrTy() || Bits > 64)
    return UnknownFormula;
  if (const auto *C = dyn_cast<ConstantInt>(V))
    return constant(C->getSExtValue());
  if (std::optional<ParameterField> Field = ParameterField::find(V))
    return intern({Node::Parameter, static_cast<uint16_t>(alignTo(Bits, 8)),
                   static_cast<uint16_t>(Field->Of->getArgNo()), 0,
                   Field->Offset},
                  true, V->getType()->isPointerTy());
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || V->getType()->isPointerTy())
    return UnknownFormula;
  if (std::optional<LaunchIndex> Index = LaunchIndex::readBy(*I)) {
    Formula Extent =
        intern({Index->isOfGrid() ? Node::GridExtent : Node::BlockExtent, 0,
                static_cast<uint16_t>(Index->Dimension), 0, 0},
               true);
    if (Index->isExtent())
      return Extent;
    Formula Last = minusOne(Extent);
    return combine(Node::Between, constant(0), Last);
  }
  const auto *Phi = dyn_cast<PHINode>(I);
  if (!Phi)
    return arithmetic(*I, At);
  if (LI.isLoopHeader(Phi->getParent()))
    return counter(*Phi, At);
  Formula Any = value(Phi->getIncomingValue(0), *Phi->getIncomingBlock(0));
  for (auto [In, From] :
       drop_begin(zip_equal(Phi->incoming_values(), Phi->blocks())))
    Any = combine(Node::Between, Any, value(In, *From));
  return Any;
}

/// Narrows \p F by the tests, such as `i < n`, that a thread passed to get
/// here.
Formula FormulaBuilder::applyTests(Formula F, const Value *V,
                                   const BasicBlock &At) {
  if (!V->getType()->isIntegerTy() || isa<Constant>(V) ||
      ParameterField::find(V))
    return F;
  for (const PassedTest &Test : testsPassedAt(At, DT)) {
    // A limit that varies would rarely help, and might depend on this value.
    if (Test.Left != V || ICmpInst::isEquality(Test.Holds) ||
        !isLaunchInvariant(Test.Right))
      continue;
    bool Signed = CmpInst::isSigned(Test.Holds);
    bool Upper = ICmpInst::isLT(Test.Holds) || ICmpInst::isLE(Test.Holds);
    Formula Limit = extended(Test.Right, Signed, At);
    if (CmpInst::isStrictPredicate(Test.Holds))
      Limit = combine(Node::Add, Limit, constant(Upper ? -1 : 1));
    if (Limit != UnknownFormula)
      F = combine(Upper ? Node::Min : Node::Max,
                  wrap(F, V->getType()->getIntegerBitWidth(), Signed), Limit);
  }
  return F;
}

Formula FormulaBuilder::value(const Value *V, const BasicBlock &At) {
  constexpr unsigned MaxDepth = 32;
  if (auto Found = Cache.find({V, &At}); Found != Cache.end())
    return Found->second;
  if (Depth == MaxDepth ||
      (V->getType()->isIntegerTy() && V->getType()->getIntegerBitWidth() > 64))
    return UnknownFormula;
  SaveAndRestore Nested(Depth, Depth + 1);
  Formula F = applyTests(compute(V, At), V, At);
  return Cache[{V, &At}] = F;
}

Formula FormulaBuilder::bytes(const Value *Pointer, uint64_t Size,
                              const Value *Base, const BasicBlock &At) {
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Fixed(64, 0);
  while (Pointer != Base) {
    const auto *GEP = dyn_cast<GEPOperator>(Pointer);
    if (!isa<AddrSpaceCastOperator>(Pointer) &&
        !(GEP && GEP->collectOffset(At.getDataLayout(), 64, Indices, Fixed)))
      return UnknownFormula;
    Pointer = cast<User>(Pointer)->getOperand(0);
  }
  Formula Sum = constant(0);
  for (auto &[Index, Scale] : Indices) {
    Formula Elements = extended(Index, true, At);
    Sum = combine(
        Node::Add, Sum,
        combine(Node::Multiply, Elements, constant(Scale.getSExtValue())));
  }
  Formula First = constant(Fixed.getSExtValue());
  return combine(Node::Add, Sum,
                 combine(Node::Between, First,
                         constant((Fixed + Size - 1).getSExtValue())));
}

Formula FormulaBuilder::trips(const Loop &L) {
  const BasicBlock &At = *L.getHeader();
  for (const PHINode &Phi : At.phis()) {
    std::optional<Counter> C = findCounter(Phi, L);
    if (!C)
      continue;
    Formula Minus = constant(-1);
    Formula From = extended(C->Start, true, At),
            To = extended(C->Limit, true, At);
    Formula Step = extended(C->Step, true, At);
    if (match(C->Step, m_Negative())) {
      std::swap(From, To);
      Step = combine(Node::Multiply, Step, Minus);
    }
    Formula Trips = combine(
        Node::Divide,
        combine(Node::Add, To, combine(Node::Multiply, From, Minus)), Step);
    return Exact[Trips] ? Trips : UnknownFormula;
  }
  return UnknownFormula;
}

void gpuopt::printFormula(Formula F, ArrayRef<Node> Nodes,
                          const Function &Kernel, raw_ostream &OS) {
  const Node &N = Nodes[F];
  auto Binary = [&](StringRef Open, StringRef Middle, StringRef Close) {
    printFormula(N.First, Nodes, Kernel, OS << Open);
    printFormula(N.Second, Nodes, Kernel, OS << Middle);
    OS << Close;
  };
  switch (N.Op) {
  case Node::Unknown:
    OS << '?';
    return;
  case Node::Constant:
    OS << N.Value;
    return;
  case Node::Parameter:
    if (const Argument *Param = Kernel.getArg(N.First); Param->hasName())
      OS << Param->getName();
    else
      OS << "arg" << N.First + 1;
    if (Kernel.getArg(N.First)->hasByValAttr())
      OS << '@' << N.Value;
    return;
  case Node::GridExtent:
  case Node::BlockExtent:
    OS << (N.Op == Node::GridExtent ? "gridDim." : "blockDim.")
       << "xyz"[N.First];
    return;
  case Node::Signed:
  case Node::Unsigned:
    return printFormula(N.First, Nodes, Kernel, OS);
  case Node::Between:
    return Binary("[", ", ", "]");
  case Node::Add:
    if (const Node &Addend = Nodes[N.Second];
        Addend.Op == Node::Constant && Addend.Value < 0) {
      printFormula(N.First, Nodes, Kernel, OS << '(');
      OS << " - " << -static_cast<uint64_t>(Addend.Value) << ')';
      return;
    }
    return Binary("(", " + ", ")");
  case Node::Multiply:
    return Binary("", " * ", "");
  case Node::Divide:
    return Binary("(", " / ", ")");
  case Node::Min:
    return Binary("min(", ", ", ")");
  case Node::Max:
    return Binary("max(", ", ", ")");
  }
}
