//===- DeviceCode.cpp - Device code as nvcc would have it -----------------===//

#include "Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

/// The numbers after the text of an annotation.
static SmallVector<std::string> argumentsOf(const ConstantStruct &Annotation) {
  constexpr unsigned ArgumentsField = 4;
  SmallVector<std::string> Numbers;
  if (auto *All = dyn_cast<GlobalVariable>(
          Annotation.getOperand(ArgumentsField)->stripPointerCasts()))
    for (unsigned Index = 0;
         auto *Number = dyn_cast_or_null<ConstantInt>(
             All->getInitializer()->getAggregateElement(Index));
         ++Index)
      Numbers.push_back(utostr(Number->getZExtValue()));
  return Numbers;
}

void gpuopt::applyKernelAnnotations(Module &M) {
  const GlobalVariable *All = M.getNamedGlobal("llvm.global.annotations");
  if (!All)
    return;
  for (const Value *V : All->getInitializer()->operand_values()) {
    const auto &Annotation = *cast<ConstantStruct>(V);
    auto *Kernel =
        dyn_cast<Function>(Annotation.getOperand(0)->stripPointerCasts());
    StringRef Text;
    if (!Kernel || !getConstantStringInfo(Annotation.getOperand(1), Text))
      continue;
    SmallVector<std::string> Numbers = argumentsOf(Annotation);
    if (Text == "gpuopt.maxnreg") {
      Kernel->addFnAttr("nvvm.maxnreg", join(Numbers, ","));
    } else if (Text == "gpuopt.cluster_dims") {
      // Zeros leave the size to the launch.
      Numbers.resize(3, Numbers.empty() ? "0" : "1");
      Kernel->addFnAttr("nvvm.cluster_dim", join(Numbers, ","));
    }
  }
}

void gpuopt::joinRenamedStatics(Module &M) {
  SmallVector<GlobalVariable *> Stale;
  for (GlobalVariable &G : M.globals())
    if (auto [Name, Unit] = G.getName().rsplit("__static__"); !Unit.empty())
      if (GlobalVariable *Old = M.getNamedGlobal(Name)) {
        Old->replaceAllUsesWith(
            ConstantExpr::getPointerCast(&G, Old->getType()));
        Stale.push_back(Old);
      }
  for (GlobalVariable *Old : Stale)
    Old->eraseFromParent();
}

void gpuopt::defineVirtualTraps(Module &M) {
  for (StringRef Name : {"__cxa_pure_virtual", "__cxa_deleted_virtual"})
    if (Function *F = M.getFunction(Name); F && F->isDeclaration()) {
      F->setLinkage(GlobalValue::InternalLinkage);
      IRBuilder<> B(BasicBlock::Create(M.getContext(), "", F));
      B.CreateIntrinsic(Intrinsic::trap, {});
      B.CreateUnreachable();
    }
}

void gpuopt::checkBuiltinCalls(Module &M) {
  for (const Function &F : M)
    if (F.isDeclaration() && !F.use_empty() &&
        (F.getName().starts_with("__nv_") || F.getName().starts_with("__cxa_")))
      M.getContext().emitError("only nvcc has " + F.getName());
}

static bool holdsSharedAddress(const Value *V) {
  if (const auto *G = dyn_cast<GlobalValue>(V))
    return G->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
  const auto *C = dyn_cast<Constant>(V);
  return C && any_of(C->operand_values(), holdsSharedAddress);
}

/// Gives each function that reads \p Table a copy of its own on the stack.
static void moveToStack(GlobalVariable &Table) {
  convertUsersOfConstantsToInstructions(&Table);
  DenseMap<Function *, Value *> Copies;
  for (Use &U : make_early_inc_range(Table.uses())) {
    auto *Reader = dyn_cast<Instruction>(U.getUser());
    if (!Reader)
      continue;
    Value *&Copy = Copies[Reader->getFunction()];
    if (!Copy) {
      IRBuilder<> B(&Reader->getFunction()->front().front());
      AllocaInst *Storage = B.CreateAlloca(Table.getValueType());
      Storage->setAlignment(
          std::max(Storage->getAlign(), Table.getAlign().valueOrOne()));
      B.CreateStore(Table.getInitializer(), Storage);
      Copy = Storage;
    }
    U = Copy;
  }
  if (Table.use_empty())
    Table.eraseFromParent();
}

void gpuopt::avoidSharedAddressTables(Module &M) {
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.isConstant() && G.hasLocalLinkage() && G.getAddressSpace() == 0 &&
        holdsSharedAddress(G.getInitializer()))
      moveToStack(G);
  // LLVM would make such a table of a switch.
  for (Function &F : M)
    if (any_of(instructions(F), [](const Instruction &I) {
          return isa<PHINode>(I) &&
                 any_of(I.operand_values(), holdsSharedAddress);
        }))
      F.addFnAttr("no-jump-tables", "true");
}

void gpuopt::divideApproximately(Module &M) {
  for (Function &F : M) {
    bool Flushes = F.getDenormalMode(APFloat::IEEEsingle()).Output ==
                   DenormalMode::PreserveSign;
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (I.getOpcode() == Instruction::FDiv && I.getType()->isFloatTy()) {
        I.replaceAllUsesWith(IRBuilder<>(&I).CreateIntrinsic(
            Flushes ? Intrinsic::nvvm_div_full_ftz : Intrinsic::nvvm_div_full,
            {I.getOperand(0), I.getOperand(1)}));
        I.eraseFromParent();
      }
  }
}

void gpuopt::divideByReciprocals(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      Value *Dividend = nullptr, *Divisor = nullptr;
      if (!I.getType()->isFloatTy() ||
          !match(&I, m_CombineOr(m_FDiv(m_Value(Dividend), m_Value(Divisor)),
                                 m_Intrinsic<Intrinsic::nvvm_div_approx_ftz_f>(
                                     m_Value(Dividend), m_Value(Divisor)))))
        continue;
      IRBuilder<> B(&I);
      B.setFastMathFlags(I.getFastMathFlags());
      Value *Square = nullptr;
      Value *Reciprocal =
          isa<Constant>(Divisor)
              ? B.CreateFDiv(ConstantFP::get(I.getType(), 1), Divisor)
          : match(Divisor, m_Intrinsic<Intrinsic::nvvm_sqrt_approx_ftz_f>(
                               m_Value(Square)))
              ? B.CreateIntrinsic(Intrinsic::nvvm_rsqrt_approx_ftz_f, {Square})
              : B.CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f, {Divisor});
      I.replaceAllUsesWith(B.CreateFMul(Dividend, Reciprocal));
      I.eraseFromParent();
    }
}
