//===- Assembly.cpp - Interpret inline PTX that only computes -------------===//
//
// Each statement becomes IR. As in PTX, a register holds bits, and the
// instruction says what they mean.
//
//===----------------------------------------------------------------------===//

#include "Executor/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace gpuopt::test;

namespace {

struct Statement {
  /// With its modifiers and types, as in "add.rn.f16".
  StringRef Opcode;
  /// The destination comes first.
  SmallVector<StringRef, 4> Operands;

  StringRef operation() const { return Opcode.split('.').first; }
  StringRef type() const { return Opcode.rsplit('.').second; }
  /// What stands between those two.
  StringRef modifiers() const {
    StringRef Rest = Opcode.split('.').second;
    return Rest.contains('.') ? Rest.rsplit('.').first : "";
  }
};

/// Its functions return null or false for what they do not know.
class Interpreter {
public:
  explicit Interpreter(HookBuilder &B) : B(B) {}

  bool run(StringRef Text);
  Value *read(StringRef Operand, Type *Ty);
  bool write(StringRef Operand, Value *V);

private:
  Value *evaluate(const Statement &S);
  Value *convert(const Statement &S, Value *From);
  Value *compare(const Statement &S, Value *X, Value *Y);
  Value *computeInteger(const Statement &S, ArrayRef<Value *> Args);

  HookBuilder &B;
  StringMap<Value *> Registers;
};

} // namespace

/// Splits at the commas outside braces.
static SmallVector<StringRef, 4> splitOperands(StringRef Text) {
  SmallVector<StringRef, 4> Operands;
  while (!(Text = Text.ltrim()).empty()) {
    size_t End = Text.find(',', Text.front() == '{' ? Text.find('}') : 0);
    Operands.push_back(Text.take_front(End).rtrim());
    Text = Text.substr(End).substr(1);
  }
  return Operands;
}

/// Leaves out declarations and scopes, so a name may not hide another.
static SmallVector<Statement> parse(StringRef Text) {
  SmallVector<Statement> Statements;
  for (StringRef Piece : split(Text, ';')) {
    auto [Opcode, Operands] = getToken(Piece.ltrim("{} \t\n"));
    if (!Opcode.empty() && !Opcode.starts_with(".reg"))
      Statements.push_back({Opcode, splitOperands(Operands)});
  }
  return Statements;
}

static Type *typeNamed(IRBuilderBase &B, StringRef Name) {
  if (Name.consume_back("x2")) {
    Type *Element = typeNamed(B, Name);
    return Element && Element->is16bitFPTy() ? FixedVectorType::get(Element, 2)
                                             : nullptr;
  }
  return StringSwitch<Type *>(Name)
      .Case("f16", B.getHalfTy())
      .Case("bf16", B.getBFloatTy())
      .Case("f32", B.getFloatTy())
      .Case("f64", B.getDoubleTy())
      .EndsWith("16", B.getInt16Ty())
      .EndsWith("32", B.getInt32Ty())
      .EndsWith("64", B.getInt64Ty())
      .Default(nullptr);
}

/// The halves of a register that \p Operand lists, as in `{low, high}`.
static SmallVector<StringRef, 4> halvesOf(StringRef Operand) {
  if (Operand.consume_front("{") && Operand.consume_back("}"))
    return splitOperands(Operand);
  return {};
}

Value *Interpreter::read(StringRef Operand, Type *Ty) {
  unsigned Width = Ty->getPrimitiveSizeInBits();
  if (Value *V = Registers.lookup(Operand))
    return V->getType()->getPrimitiveSizeInBits() == Width
               ? B.CreateBitCast(V, Ty)
               : nullptr;
  if (auto Halves = halvesOf(Operand); Halves.size() == 2) {
    Type *Half = B.getIntNTy(Width / 2), *Whole = B.getIntNTy(Width);
    Value *Low = read(Halves[0], Half), *High = read(Halves[1], Half);
    if (!Low || !High)
      return nullptr;
    High = B.CreateShl(B.CreateZExt(High, Whole), Width / 2);
    return B.CreateBitCast(B.CreateOr(High, B.CreateZExt(Low, Whole)), Ty);
  }
  bool Negative = Operand.consume_front("-");
  bool IsReal = Operand.consume_front_insensitive(Width == 64 ? "0d" : "0f");
  uint64_t Bits = 0;
  if (IsReal == Ty->isIntegerTy() ||
      !to_integer(Operand.rtrim('U'), Bits, IsReal ? 16 : 0))
    return nullptr;
  return B.fromWord(B.getInt64(Negative ? -Bits : Bits), Ty);
}

bool Interpreter::write(StringRef Operand, Value *V) {
  unsigned Width = V ? V->getType()->getPrimitiveSizeInBits() : 0;
  if (!Width)
    return false;
  auto Halves = halvesOf(Operand);
  if (Halves.empty()) {
    Registers[Operand] = V;
    return true;
  }
  Type *Half = B.getIntNTy(Width / 2);
  V = B.CreateBitCast(V, B.getIntNTy(Width));
  return Halves.size() == 2 && write(Halves[0], B.CreateTrunc(V, Half)) &&
         write(Halves[1], B.CreateTrunc(B.CreateLShr(V, Width / 2), Half));
}

/// Only between real types, and to nearest.
Value *Interpreter::convert(const Statement &S, Value *From) {
  StringRef Name = S.modifiers();
  Name.consume_front("rn.");
  Type *To = Name.contains('.') ? nullptr : typeNamed(B, Name);
  if (!To || !To->isFloatingPointTy() || !From->getType()->isFloatingPointTy())
    return nullptr;
  return B.fromWord(
      B.call(hooks::convertReal, From, formatOf(From->getType()), formatOf(To)),
      To);
}

Value *Interpreter::compare(const Statement &S, Value *X, Value *Y) {
  struct Relation {
    StringRef Name;
    CmpInst::Predicate Real, Signed, Unsigned;
  };
  using P = CmpInst;
  static constexpr Relation Relations[] = {
      {"eq", P::FCMP_OEQ, P::ICMP_EQ, P::ICMP_EQ},
      {"ne", P::FCMP_ONE, P::ICMP_NE, P::ICMP_NE},
      {"lt", P::FCMP_OLT, P::ICMP_SLT, P::ICMP_ULT},
      {"le", P::FCMP_OLE, P::ICMP_SLE, P::ICMP_ULE},
      {"gt", P::FCMP_OGT, P::ICMP_SGT, P::ICMP_UGT},
      {"ge", P::FCMP_OGE, P::ICMP_SGE, P::ICMP_UGE}};
  Type *Ty = X->getType();
  for (const Relation &R : Relations)
    if (R.Name == S.modifiers() && !Ty->isVectorTy())
      return B.CreateCmp(Ty->isFloatingPointTy()     ? R.Real
                         : S.type().starts_with("s") ? R.Signed
                                                     : R.Unsigned,
                         X, Y);
  return nullptr;
}

Value *Interpreter::computeInteger(const Statement &S, ArrayRef<Value *> Args) {
  StringRef Op = S.Opcode.rsplit('.').first;
  bool Signed = S.type().starts_with("s");
  if (Op == "mad.lo" && Args.size() == 3)
    return B.CreateAdd(B.CreateMul(Args[0], Args[1]), Args[2]);
  if (Args.size() != 2)
    return nullptr;
  if (Intrinsic::ID ID =
          StringSwitch<Intrinsic::ID>(Op)
              .Case("min", Signed ? Intrinsic::smin : Intrinsic::umin)
              .Case("max", Signed ? Intrinsic::smax : Intrinsic::umax)
              .Default(Intrinsic::not_intrinsic))
    return B.CreateBinaryIntrinsic(ID, Args[0], Args[1]);
  if (auto Opcode = StringSwitch<std::optional<Instruction::BinaryOps>>(Op)
                        .Case("add", Instruction::Add)
                        .Case("sub", Instruction::Sub)
                        .Case("mul.lo", Instruction::Mul)
                        .Case("and", Instruction::And)
                        .Case("or", Instruction::Or)
                        .Case("xor", Instruction::Xor)
                        .Default(std::nullopt))
    return B.CreateBinOp(*Opcode, Args[0], Args[1]);
  return nullptr;
}

Value *Interpreter::evaluate(const Statement &S) {
  Type *Ty = typeNamed(B, S.type());
  if (!Ty || S.Operands.size() < 2)
    return nullptr;
  StringRef Op = S.operation();
  SmallVector<Value *> Args;
  for (StringRef Operand : drop_begin(S.Operands))
    Args.push_back(
        read(Operand, Op == "selp" && Args.size() == 2 ? B.getInt1Ty() : Ty));
  if (is_contained(Args, nullptr))
    return nullptr;

  if (Op == "mov")
    return Args[0];
  if (Op == "cvt")
    return Args.size() == 1 ? convert(S, Args[0]) : nullptr;
  if (Op == "setp")
    return Args.size() == 2 ? compare(S, Args[0], Args[1]) : nullptr;
  if (Op == "selp")
    return Args.size() == 3 ? B.CreateSelect(Args[2], Args[0], Args[1])
                            : nullptr;
  // The intrinsics share the names of PTX's arithmetic.
  return Ty->isIntegerTy() ? computeInteger(S, Args)
                           : emitMath(B, S.Opcode, Args, Ty);
}

bool Interpreter::run(StringRef Text) {
  return all_of(parse(Text), [&](const Statement &S) {
    Value *Result = evaluate(S);
    return Result && write(S.Operands.front(), Result);
  });
}

static std::string operandName(unsigned Number) { return "$" + utostr(Number); }

Value *gpuopt::test::interpretAssembly(HookBuilder &B, CallBase &Call) {
  auto &Assembly = cast<InlineAsm>(*Call.getCalledOperand());
  Type *Ty = Call.getType();
  ArrayRef<Type *> Outputs = Ty->isStructTy() ? Ty->subtypes() : Ty;
  if (Ty->isVoidTy())
    return nullptr;
  Interpreter Machine(B);
  for (auto [Number, Input] : enumerate(Call.args()))
    Machine.write(operandName(Outputs.size() + Number), Input);
  for (auto [Number, Constraint] : enumerate(Assembly.ParseConstraints()))
    if (Constraint.hasMatchingInput())
      Machine.write(
          operandName(Number),
          Call.getArgOperand(Constraint.MatchingInput - Outputs.size()));
  if (!Machine.run(Assembly.getAsmString()))
    return nullptr;

  Value *Result = PoisonValue::get(Ty);
  for (auto [Number, Output] : enumerate(Outputs)) {
    Value *V = Machine.read(operandName(Number), Output);
    if (!V)
      return nullptr;
    Result = Ty->isStructTy() ? B.CreateInsertValue(Result, V, Number) : V;
  }
  return Result;
}

/// Returns the statement if \p V is just `OPERATION.TYPE $0, $1, $2` on reals,
/// which states no rounding and so leaves ptxas free to fuse it.
static std::optional<Statement> asUnrounded(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  if (!Call || !Call->isInlineAsm())
    return std::nullopt;
  SmallVector<Statement> All =
      parse(cast<InlineAsm>(Call->getCalledOperand())->getAsmString());
  if (All.size() != 1 || !All[0].type().contains('f') ||
      !is_contained({"", "ftz"}, All[0].modifiers()) ||
      !equal(All[0].Operands, ArrayRef<StringRef>{"$0", "$1", "$2"}))
    return std::nullopt;
  return All[0];
}

/// Returns null unless that operand of \p Sum fuses into it.
static Value *emitFused(Instruction &Sum, const Statement &S,
                        unsigned Operand) {
  StringRef Suffix = S.Opcode.substr(S.operation().size());
  Value *Term = Sum.getOperand(Operand);
  while (isa<BitCastInst>(Term) && Term->hasOneUse())
    Term = cast<BitCastInst>(Term)->getOperand(0);
  std::optional<Statement> Multiply = asUnrounded(Term);
  auto *Product = dyn_cast<Instruction>(Term);
  if (!Multiply || Multiply->Opcode != "mul" + Suffix.str() ||
      !Product->hasOneUse() || Product->getParent() != Sum.getParent())
    return nullptr;

  HookBuilder B(&Sum, nullptr);
  Interpreter Machine(B);
  Machine.write("x", Product->getOperand(0));
  Machine.write("y", Product->getOperand(1));
  Machine.write("z", Sum.getOperand(1 - Operand));
  if (S.operation() == "sub")
    Machine.run(("neg" + Suffix + (Operand == 0 ? " z, z" : " x, x")).str());
  return Machine.run(("fma.rn" + Suffix + " z, x, y, z").str())
             ? Machine.read("z", Sum.getType())
             : nullptr;
}

void gpuopt::test::contractAssembly(Function &F) {
  for (Instruction &Sum : make_early_inc_range(instructions(F))) {
    std::optional<Statement> S = asUnrounded(&Sum);
    if (!S || !is_contained({"add", "sub"}, S->operation()))
      continue;
    for (unsigned Operand : {0, 1})
      if (Value *Fused = emitFused(Sum, *S, Operand)) {
        Sum.replaceAllUsesWith(Fused);
        Sum.eraseFromParent();
        break;
      }
  }
}
