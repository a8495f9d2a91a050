//===- Variants.cpp - The launches that may replace a launch --------------===//

#include "Executor/Variants.h"
#include "gpuopt/Runtime/Chooser.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace gpuopt;
using namespace gpuopt::test;

/// Those of an H100.
static constexpr unsigned SMs = 132;

/// The chooser's lookup takes no context.
static const Memory *Allocations;

static std::optional<runtime::Interval> allocationAt(uint64_t Address) {
  const Region *R = Allocations->near(Address);
  if (!R || Address - R->address() >= R->Size)
    return std::nullopt;
  return runtime::Interval{static_cast<int64_t>(R->address()),
                           static_cast<int64_t>(R->address() + R->Size - 1)};
}

static runtime::Dim3 convert(const Dim3 &D) { return {D[0], D[1], D[2]}; }
static Dim3 convert(const runtime::Dim3 &D) { return {D.X, D.Y, D.Z}; }

static Variant derive(Launch L, const runtime::Descriptor &D,
                      const runtime::Choice &C) {
  const descriptor::Variant &V = D.Variants[C.Variant];
  L.Kernel = D.Strings + V.Symbol;
  L.Grid = convert(C.Launch.Grid);
  L.Block = convert(C.Launch.Block);
  for (uint32_t Extra : C.Extras)
    L.Arguments.push_back({Literal::integer(Extra)});
  return {D.Strings + V.Plan, std::move(L),
          V.Grid != GridChange::None &&
              (V.Grid != GridChange::Split || C.Extras[0] || C.Extras[1])};
}

Expected<std::vector<Variant>>
test::legalVariants(const Program &Code, const Launch &L, const Memory &Mem) {
  std::vector<Variant> Legal;
  std::vector<char> Bytes = Code.initialBytes(L.Kernel + descriptor::Suffix);
  if (Bytes.empty())
    return Legal;
  std::optional D = runtime::Descriptor::view(Bytes.data(), Bytes.size());
  if (!D)
    return createStringError("its descriptor cannot be read");
  Expected<EncodedArguments> Arguments = Code.encodeArguments(L);
  if (!Arguments)
    return Arguments.takeError();

  runtime::Shape Shape = {convert(L.Grid), convert(L.Block)};
  std::vector<void *> Pointers = Arguments->pointers();
  SaveAndRestore Current(Allocations, &Mem);
  runtime::Chooser Chooser(*D, Shape, Pointers.data(), SMs, allocationAt);
  for (unsigned Number = 0; Number != D->Header.Variants; ++Number)
    if (std::optional<runtime::Choice> C = Chooser.ifLegal(Number))
      Legal.push_back(derive(L, *D, *C));
  return Legal;
}
