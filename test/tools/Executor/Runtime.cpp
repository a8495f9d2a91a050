//===- Runtime.cpp - What lowered kernels call ----------------------------===//

#include "Executor/Runtime.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include <cstring>

using namespace llvm;
using namespace llvm::NVPTXAS;
using namespace gpuopt::test;
using hooks::Word;

namespace {

struct RunState {
  const Launch &L;
  Memory &Mem;
  AccessObserver Observer;
  int64_t StepsLeft;
  Scheduler Threads;
  Outcome Result;
};

} // namespace

static RunState *Run;

Expected<Outcome> gpuopt::test::runGrid(const Launch &L, Memory &Mem,
                                        function_ref<void()> Kernel,
                                        AccessObserver Observer,
                                        uint64_t MaxSteps) {
  if (volume(L.Block) > 1024 || volume(L.Grid) > (1 << 20) / volume(L.Block))
    return createStringError("the launch has too many threads");
  RunState State = {L,           Mem, Observer, static_cast<int64_t>(MaxSteps),
                    {L, Kernel}, {}};
  Run = &State;
  Error Failure = State.Threads.run();
  Run = nullptr;
  if (Failure)
    return std::move(Failure);
  return std::move(State.Result);
}

static Thread &self() { return Run->Threads.current(); }

static void fail(Site Where, const Twine &Problem) {
  Run->Threads.stop(Problem + ", at " + describe(Where));
}

static unsigned coordinate(unsigned Number, const Dim3 &Extents, Word Axis) {
  for (unsigned Extent : ArrayRef(Extents).take_front(Axis))
    Number /= Extent;
  return Number % Extents[Axis];
}

Word hooks::readRegister(Register Which, Word Axis) {
  const Dim3 &Extents = Which < BlockIdx ? Run->L.Block : Run->L.Grid;
  if (Which == BlockDim || Which == GridDim)
    return Extents[Axis];
  return coordinate(Which == ThreadIdx ? self().InBlock : self().Block, Extents,
                    Axis);
}

Word hooks::threadInBlock() { return self().InBlock; }

Word hooks::dynamicSharedSize() { return Run->L.SharedBytes; }

Word hooks::sharedAddress(const Variable *V) {
  if (V)
    return Run->Mem.storage(*V, self().Block).address();
  Variable Dynamic = {"dynamic shared memory", ElementType::find("u8"),
                      dynamicSharedSize(), ADDRESS_SPACE_SHARED};
  return sharedAddress(&Dynamic);
}

static bool isLocal(Word Address, Word Size) {
  return any_of(self().Locals, [&](std::pair<uint64_t, uint64_t> Bounds) {
    return Address >= Bounds.first && Address < Bounds.second &&
           Size <= Bounds.second - Address;
  });
}

Word hooks::isInSpace(Word Address, Word Space) {
  if (const Region *R = Run->Mem.near(Address))
    return R->Space == Space;
  return Space ==
         (isLocal(Address, 1) ? ADDRESS_SPACE_LOCAL : ADDRESS_SPACE_GLOBAL);
}

void hooks::declareLocal(uint8_t *Data, Word Size, Word Initialized) {
  if (!Initialized)
    std::memset(Data, Memory::Garbage, Size);
  // What it overlaps belonged to a function that has returned.
  auto Begin = reinterpret_cast<uint64_t>(Data);
  erase_if(self().Locals, [&](std::pair<uint64_t, uint64_t> Bounds) {
    return Bounds.first < Begin + Size && Begin < Bounds.second;
  });
  self().Locals.emplace_back(Begin, Begin + Size);
}

static void spend(int64_t Steps) {
  Run->StepsLeft -= Steps;
  if (Run->StepsLeft < 0)
    Run->Threads.stop("exceeds the step limit");
}

static const char *findProblem(const Region *R, Word Address, Word Size,
                               Word Alignment, Word Space, Word Flags) {
  if (R ? Size > R->Size || Address - R->address() > R->Size - Size
        : !isLocal(Address, Size))
    return "out of bounds";
  if (Address % Alignment)
    return "misaligned";
  unsigned Actual = R ? R->Space : ADDRESS_SPACE_LOCAL;
  if (Space != Actual && Space != ADDRESS_SPACE_GENERIC &&
      Space != ADDRESS_SPACE_PARAM)
    return "wrong address space";
  if (Actual == ADDRESS_SPACE_CONST && (Flags & Access::Write))
    return "constant memory";
  if (!R)
    return nullptr;
  return Run->Observer(
      {self(), *R, Address, Size, static_cast<unsigned>(Flags)});
}

void hooks::access(Site Where, Word Address, Word Size, Word Alignment,
                   Word Space, Word Flags) {
  if (Size == 0)
    return;
  if (Flags & (Access::Atomic | Access::Volatile)) {
    // This may be a spin. Switching costs about as much as this many steps.
    spend(20);
    Run->Threads.yield();
  }
  const Region *R = Run->Mem.near(Address);
  const char *Problem = findProblem(R, Address, Size, Alignment, Space, Flags);
  if (!Problem)
    return;
  std::string Place = "outside every buffer";
  if (R)
    Place = "at byte " +
            std::to_string(static_cast<int64_t>(Address - R->address())) +
            " of " + R->Name;
  fail(Where, Twine(Flags & Access::Write ? "writes " : "reads ") +
                  Twine(Size) + (Size == 1 ? " byte " : " bytes ") + Place +
                  ": " + Problem);
}

void hooks::step() { spend(1); }

void hooks::enterPath(const char *Name, Word Length) {
  Run->Result.Paths.insert(std::string(Name, Length));
}

void hooks::require(Site Where, Word Condition, const char *Problem) {
  if (!Condition)
    fail(Where, Problem);
}

void hooks::trap() {
  Run->Result.Trapped = true;
  Run->Threads.stop("");
}

template <typename T>
static void printArgument(raw_ostream &OS, StringRef Conversion,
                          const uint8_t *Arguments, size_t &Offset) {
  T Value;
  Offset = alignTo(Offset, sizeof(T));
  std::memcpy(static_cast<void *>(&Value), Arguments + Offset, sizeof(T));
  Offset += sizeof(T);
  OS << format(Conversion.str().c_str(), Value);
}

Word hooks::print(const char *Format, const uint8_t *Arguments) {
  raw_string_ostream OS(Run->Result.Printed);
  size_t Offset = 0;
  for (Word Consumed = 0;;) {
    for (; *Format && *Format != '%'; ++Format)
      OS << *Format;
    size_t Last = StringRef(Format).find_first_not_of("-+ #0123456789.hlz", 1);
    if (Last == StringRef::npos)
      return Consumed;
    StringRef Conversion(Format, Last + 1);
    Format += Conversion.size();
    char Letter = Conversion.back();
    Consumed += Letter != '%';
    if (Letter == '%')
      OS << '%';
    else if (StringRef("aAeEfFgG").contains(Letter))
      printArgument<double>(OS, Conversion, Arguments, Offset);
    else if (!StringRef("cdiopsuxX").contains(Letter))
      Run->Threads.stop("reaches the unsupported conversion " + Conversion);
    else if (Conversion.find_first_of("lzps") != StringRef::npos)
      printArgument<uint64_t>(OS, Conversion, Arguments, Offset);
    else
      printArgument<int>(OS, Conversion, Arguments, Offset);
  }
}

static const Contributions &meet(const Meeting &M) {
  if (M.Kind == Meeting::Warp &&
      !(M.Members >> (self().InBlock % WarpSize) & 1))
    fail(M.Where, "is not in its own member mask");
  return Run->Threads.meet(M);
}

Word hooks::reduce(Site Where, Word Kind, Word Members, Reduction Op,
                   Word Value) {
  const Contributions &Values =
      meet({static_cast<Meeting::Category>(Kind), Where,
            static_cast<uint32_t>(Members), Value});
  Word Result = 0;
  for (auto [Number, Theirs] : Values) {
    Word Holds = Op == Match || Op == Uniform ? Theirs == Value : Theirs;
    Result +=
        Op == Ballot || Op == Match ? Holds << (Number % WarpSize) : Holds;
  }
  if (Op == All || Op == Uniform)
    return Result == Values.size();
  return Op == Any ? Result != 0 : Result;
}

Word hooks::shuffle(Site Where, ShuffleMode Mode, Word Members, Word Value,
                    Word Operand, Word Control) {
  // The lane arithmetic of shfl.sync in the PTX manual.
  int Lane = self().InBlock % WarpSize;
  int Delta = Operand % WarpSize;
  int Segment = (Control >> 8) % WarpSize;
  int Bound = (Lane & Segment) | (Control % WarpSize & ~Segment);
  int Sources[] = {(Lane & Segment) | (Delta & ~Segment), Lane - Delta,
                   Lane + Delta, Lane ^ Delta};
  bool InRange = Mode == Up ? Sources[Mode] >= Bound : Sources[Mode] <= Bound;
  unsigned Source = InRange ? Sources[Mode] : Lane;

  // What a lane that does not take part supplies is undefined.
  Word Result = Memory::Garbage * 0x01010101U;
  for (auto [Number, Theirs] :
       meet({Meeting::Warp, Where, static_cast<uint32_t>(Members), Value}))
    if (Number % WarpSize == Source)
      Result = Theirs;
  return Result | Word{InRange} << 32;
}

static const fltSemantics &semanticsOf(Word Format) {
  return APFloat::EnumToSemantics(static_cast<APFloat::Semantics>(Format));
}

static APFloat realOf(Word Bits, Word Format) {
  const fltSemantics &Semantics = semanticsOf(Format);
  return {Semantics, APInt(APFloat::getSizeInBits(Semantics), Bits)};
}

Word hooks::roundedFma(Word X, Word Y, Word Z, Word Format, Word Rounding) {
  APFloat Result = realOf(X, Format);
  Result.fusedMultiplyAdd(realOf(Y, Format), realOf(Z, Format),
                          static_cast<RoundingMode>(Rounding));
  return Result.bitcastToAPInt().getZExtValue();
}

Word hooks::convertReal(Word X, Word From, Word To) {
  APFloat Result = realOf(X, From);
  bool Inexact = false;
  Result.convert(semanticsOf(To), RoundingMode::NearestTiesToEven, &Inexact);
  return Result.bitcastToAPInt().getZExtValue();
}
