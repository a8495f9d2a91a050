//===- PtxasFusion.cpp - What ptxas fuses by itself -----------------------===//

#include "gpuopt/Target/PtxasFusion.h"
#include "gpuopt/Target/PTX.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace gpuopt;

constexpr StringRef NumberPrefix = "/*gpuopt.sum ";

std::string gpuopt::numberSum(unsigned Number) {
  return (NumberPrefix + Twine(Number) + "*/").str();
}

/// The names of the registers in \p Operands.
static SmallVector<StringRef> registersOf(ArrayRef<StringRef> Operands) {
  SmallVector<StringRef> Names;
  for (StringRef Operand : Operands)
    SplitString(Operand, Names, "{}, \t");
  return Names;
}

static bool isProduct(const PTXStatement &S) {
  return (S.operation() == "mul" && S.isFusable()) ||
         (is_contained({"div", "rcp"}, S.operation()) &&
          (S.Opcode.contains(".approx") || S.Opcode.contains(".full")));
}

/// ptxas folds a float's power of two into the product before it, which shows
/// where the result is subnormal.
static bool isScaling(const PTXStatement &S) {
  StringRef Factor = S.Operands.back();
  uint32_t Bits = 0;
  return Factor.consume_front("0f") && to_integer(Factor, Bits, 16) &&
         APFloat(bit_cast<float>(Bits)).getExactLog2Abs() != INT_MIN;
}

/// The fusable instructions that may see a product, and could absorb it.
static SmallVector<const PTXStatement *>
findSuspects(ArrayRef<PTXStatement> Statements) {
  SmallVector<const PTXStatement *> Suspects;
  // ptxas inlines calls and keeps local memory in registers, so all such
  // memory counts as one more register.
  constexpr StringRef Memory = "[]";
  StringSet<> Products;
  auto AnyProduct = [&](ArrayRef<StringRef> Names) {
    return any_of(Names, [&](StringRef N) { return Products.contains(N); });
  };
  size_t Known = 0;
  do {
    Known = Products.size();
    Suspects.clear();
    for (const PTXStatement &S : Statements) {
      if (S.isDirective() || S.Operands.size() < 2)
        continue;
      bool Private = S.Opcode.contains(".local") || S.Opcode.contains(".param");
      bool Loads = Private && S.operation() == "ld",
           Stores = Private && S.operation() == "st";
      bool Sees = Loads
                      ? Products.contains(Memory)
                      : AnyProduct(registersOf(ArrayRef(S.Operands).slice(1)));
      if (Sees && S.isFusable() && (S.operation() != "mul" || isScaling(S)))
        Suspects.push_back(&S);
      bool Passes = Loads || is_contained({"mov", "neg", "abs", "selp", "prmt"},
                                          S.operation());
      if (Sees && Stores)
        Products.insert(Memory);
      else if (isProduct(S) || (Sees && Passes))
        Products.insert_range(registersOf(S.Operands.front()));
    }
  } while (Known != Products.size());
  return Suspects;
}

namespace {
struct Fusion {
  const PTXStatement *Product;
  unsigned Input;
};
using Fusions = DenseMap<const PTXStatement *, Fusion>;
} // namespace

/// The instruction in the block of \p Sum that computes its \p Input, if that
/// is a product that nothing else uses.
static const PTXStatement *findOwnProduct(ArrayRef<PTXStatement> Statements,
                                          const PTXStatement &Sum,
                                          unsigned Input) {
  StringRef Name = Sum.Operands[Input + 1];
  auto Mentions = [&](const PTXStatement &S) {
    return is_contained(registersOf(S.Operands), Name);
  };
  const PTXStatement *Before = &Sum;
  do
    --Before;
  while (Before != Statements.begin() && !Mentions(*Before) &&
         !Before->IsLabel && Before->operation() != "bra");
  // Each function numbers its registers anew.
  const PTXStatement *After =
      std::find_if(&Sum + 1, Statements.end(), [&](const PTXStatement &S) {
        return S.Depth == 0 || Mentions(S);
      });
  bool IsOnlyUse = After == Statements.end() || After->Depth == 0;
  return IsOnlyUse && Before->operation() == "mul" && !Before->IsLabel &&
                 Before->modifiers() == Sum.modifiers() &&
                 Before->Operands.front() == Name
             ? Before
             : nullptr;
}

static void printFused(const PTXStatement &Sum, Fusion F, raw_ostream &OS) {
  StringRef Factor = F.Product->Operands[1], Addend = Sum.Operands[2 - F.Input];
  OS << '{';
  if (Sum.operation() == "sub") {
    StringRef &Subtracted = F.Input == 0 ? Addend : Factor;
    StringRef Bits = Sum.Opcode.ends_with("16")   ? "16"
                     : Sum.Opcode.ends_with("64") ? "64"
                                                  : "32";
    OS << formatv(".reg .b{0} gpuopt_minus; neg{1} gpuopt_minus, {2}; ", Bits,
                  Sum.modifiers(), Subtracted);
    Subtracted = "gpuopt_minus";
  }
  OS << formatv("fma.rn{0} {1}, {2}, {3}, {4};", Sum.modifiers(),
                Sum.Operands[0], Factor, F.Product->Operands[2], Addend)
     << '}';
}

/// \p Code, with \p Guess made explicit and the other \p Suspects rounded. Any
/// further change could alter the machine code for other reasons.
static PTXModule spellOut(const PTXModule &Plain,
                          ArrayRef<const PTXStatement *> Suspects,
                          const Fusions &Guess) {
  StringRef Text = Plain.Text;
  PTXModule Code = {"", Plain.ArchName, Plain.NeedsLink};
  raw_string_ostream OS(Code.Text);
  size_t Copied = 0;
  for (const PTXStatement *S : Suspects) {
    size_t Start = S->Text.begin() - Text.begin();
    OS << Text.slice(Copied, Start);
    Copied = Text.find(';', Start + S->Text.size()) + 1;
    if (auto Found = Guess.find(S); Found != Guess.end())
      printFused(*S, Found->second, OS);
    else
      OS << withExplicitRounding(S->Text) << ';';
  }
  OS << Text.substr(Copied);
  return Code;
}

Expected<DenseMap<unsigned, unsigned>>
gpuopt::findFusedByPtxas(const PTXModule &Code, const Ptxas *Assembler) {
  DenseMap<unsigned, unsigned> Inputs;
  PTXText Parsed(Code.Text);
  auto Suspects = findSuspects(Parsed.Statements);
  if (Suspects.empty())
    return Inputs;
  if (!Assembler)
    return createStringError(
        "without ptxas, nothing shows which products it would fuse");

  Fusions Guess;
  for (const PTXStatement *Sum : Suspects) {
    StringRef Comment = Sum->Comment;
    unsigned Number = 0;
    if (!Comment.consume_front(NumberPrefix) ||
        Comment.consumeInteger(10, Number))
      continue;
    for (unsigned Input : {0, 1})
      if (const PTXStatement *Product =
              findOwnProduct(Parsed.Statements, *Sum, Input);
          Product && Inputs.try_emplace(Number, Input).second)
        Guess[Sum] = {Product, Input};
  }

  // Only the first product's rounding mode keeps a scaling out of it.
  if (any_of(Suspects, [](const PTXStatement *S) {
        return isScaling(*S) || S->Operands[1] == S->Operands.back();
      })) {
    for (const PTXStatement &S : Parsed.Statements)
      if (S.isFusable() && S.operation() == "mul" && S.Opcode.ends_with(".f32"))
        Suspects.push_back(&S);
    sort(Suspects);
    Suspects.erase(unique(Suspects), Suspects.end());
  }

  Expected<MachineCode> Plain = Assembler->machineCodeOf(Code);
  if (!Plain)
    return Plain.takeError();
  // Half-precision FMAs also serve as moves, sums and products.
  bool CountsTell = none_of(
      Suspects, [](const PTXStatement *S) { return S->Opcode.contains("16"); });
  auto Confirms = [&](const Fusions &Claim) {
    std::optional<MachineCode> Explicit = expectedToOptional(
        Assembler->machineCodeOf(spellOut(Code, Suspects, Claim)));
    return Explicit && (Explicit->Hash == Plain->Hash ||
                        (CountsTell && Claim.empty() && Plain->Products &&
                         Explicit->Products == Plain->Products));
  };
  if (!Guess.empty() && Confirms(Guess))
    return Inputs;
  if (Confirms(Fusions()))
    return DenseMap<unsigned, unsigned>();
  return createStringError("ptxas fuses a product in a way that is not known");
}
