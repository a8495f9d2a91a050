//===- Variants.cpp - The launches that may replace a launch --------------===//

#include "Executor/Variants.h"
#include "gpuopt/Launch/DescriptorName.h"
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

static Variant derive(Launch L, StringRef Symbol, const runtime::Descriptor &D,
                      const runtime::Choice &C) {
  const descriptor::Variant &V = D.Variants[C.Variant];
  L.Kernel = Symbol;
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
  std::vector<StringRef> Names = Code.functionNames();
  auto Carrier = find_if(Names, [&](StringRef Name) {
    return descriptor::decodeKey(Name) == descriptor::hashSymbol(L.Kernel);
  });
  if (Carrier == Names.end())
    return Legal;
  std::vector<char> Bytes(descriptor::decodeBytes(*Carrier, nullptr));
  descriptor::decodeBytes(*Carrier, Bytes.data());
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
  for (unsigned Number = 0; Number != D->Header.Variants; ++Number) {
    auto Symbol = find_if(Names, [&](StringRef Name) {
      return descriptor::hashSymbol(Name) == D->Variants[Number].Symbol;
    });
    if (Symbol == Names.end())
      return createStringError("one of its variants is missing");
    if (std::optional<runtime::Choice> C = Chooser.ifLegal(Number))
      Legal.push_back(derive(L, *Symbol, *D, *C));
  }
  return Legal;
}
