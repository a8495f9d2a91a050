//===- Inputs.cpp - Choose sharp and well-defined inputs ------------------===//
//
// The kernel itself says where its accesses are:
//
//   1. run it on large, separate buffers to measure each array;
//   2. move some arrays so that they touch or overlap, and space the threads;
//   3. run it again, rejecting races, to measure each buffer;
//   4. cut each buffer down to what was accessed.
//
//===----------------------------------------------------------------------===//

#include "Generator/Inputs.h"
#include "Generator/RaceDetector.h"
#include "Generator/Sizes.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace gpuopt::test;

/// Keeps a case to a few milliseconds.
static constexpr uint64_t MaxSteps = 40'000;
/// How many elements on either side of its pointer an array may reach.
static constexpr int64_t Reach = 10'000;
/// Room, in elements, for accesses that an overlap changes.
static constexpr int64_t Margin = 300;

namespace {

/// A half-open range of bytes.
struct Extent {
  int64_t Low = INT64_MAX;
  int64_t High = INT64_MIN;

  bool empty() const { return Low > High; }
  void include(int64_t From, int64_t To) {
    Low = std::min(Low, From);
    High = std::max(High, To);
  }
};

/// Where an array is. Each starts as the host of a buffer, and may move into
/// another's. Offsets are in bytes from the host's pointer.
struct Placement {
  const Array *A;
  Placement *Host = nullptr;
  int64_t Offset = 0;
  int64_t Slab = 0;
  bool Null = false;
  /// Whether a pointer that the kernel stores replaces this one.
  bool Redirected = false;

  // The rest describes a host's buffer.
  Contents Initial = {};
  int64_t Misalignment = 0;
  Extent Bounds = {};
  Extent Accessed = {};

  int64_t size() const { return A->Type->size(); }
  bool isHost() const { return Host == this; }
};

class InputChooser {
public:
  InputChooser(const Kernel &K, Random &Rng, Reference &Ref, bool FewThreads);
  Expected<Launch> choose();

private:
  Contents chooseContents(const Array &A);
  bool canMove(const Placement &Guest, const Placement &Host) const;
  int64_t chooseOffset(const Placement &Guest, const Placement &Host);
  void overlap();
  void spaceThreads(Placement &Host);
  void trim(Placement &Host);
  Error measure(bool RejectRaces);
  void addPointer(const Placement &P, Launch &L) const;
  Launch describeLaunch() const;

  auto residents(const Placement &Host) {
    return make_filter_range(Places,
                             [&](Placement &P) { return P.Host == &Host; });
  }

  const Kernel &K;
  Random &Rng;
  Reference &Ref;
  Sizes Chosen;
  std::deque<Placement> Places;
};

} // namespace

InputChooser::InputChooser(const Kernel &K, Random &Rng, Reference &Ref,
                           bool FewThreads)
    : K(K), Rng(Rng), Ref(Ref), Chosen(chooseSizes(K, Rng, FewThreads)) {
  for (const Array &A : K.Arrays) {
    Placement &P = Places.emplace_back(Placement{&A});
    P.Host = &P;
    P.Redirected = Rng.percent(60);
    P.Initial = chooseContents(A);
    if (!Chosen.Aligned && Rng.percent(70))
      P.Misalignment = A.Type->alignment() * Rng.between(0, 15) % 32;
    P.Bounds = {-Reach * P.size(), Reach * P.size()};
  }
}

Contents InputChooser::chooseContents(const Array &A) {
  Contents C;
  C.Seed = Rng.between(1, 999) * 1'000'000;
  if (A.Kind == Array::Bound) {
    C.Kind = Contents::Range;
    C.Low = C.High = Chosen.Values[A.Of];
  } else if (A.Kind == Array::Offsets) {
    C.Kind = Contents::Iota;
    C.Step = Chosen.Values[A.Of];
  } else if (A.Kind == Array::Indices) {
    // From no conflict at all to one in every iteration.
    C.Kind = Rng.percent(35) ? Contents::Iota : Contents::Range;
    C.Step = Rng.pick({1, 1, 3});
    C.High = Rng.pick({0, 3, 15, 63, 127, 1000});
  }
  return C;
}

bool InputChooser::canMove(const Placement &Guest,
                           const Placement &Host) const {
  for (const Placement *P : {&Guest, &Host})
    if (!P->isHost() || P->Accessed.empty() || P->A->Restrict ||
        P->A->Kind == Array::Atomic ||
        (K.NeedsWarps && P->A->Layout != Array::Slabs))
      return false;
  // A guest gives up its contents, which only plain data can afford.
  if (&Guest == &Host ||
      (Guest.A->Kind != Array::Data && Guest.A->Kind != Array::Walked) ||
      count_if(Places, [&](const Placement &P) { return P.Host == &Guest; }) >
          1)
    return false;
  // Bytes may alias anything, but in real numbers they would see NaN payloads.
  return Guest.A->Type == Host.A->Type ||
         (Guest.A->Type->Name == "u8" && !Host.A->Type->isReal());
}

int64_t InputChooser::chooseOffset(const Placement &Guest,
                                   const Placement &Host) {
  int64_t Size = Guest.size();
  // The offsets at which the guest is just above and just below the host.
  int64_t Above =
      divideCeilSigned(Host.Accessed.High - Guest.Accessed.Low, Size);
  int64_t Below =
      divideFloorSigned(Host.Accessed.Low - Guest.Accessed.High, Size);
  int64_t Sign = Rng.pick({-1, 1});
  return Size * Rng.pick<int64_t>(
                    {0, Above, Below, Above - 1, Below + 1, Above - 1,
                     Below + 1, Sign, Sign * Rng.between(1, 4),
                     Sign * nearUnrollFactor(Rng), Rng.between(Below, Above)});
}

/// Mostly moves one array, so that a single comparison of a guard decides.
void InputChooser::overlap() {
  for (int Moves = Rng.pick({0, 0, 1, 1, 1, 1, 2, 3}); Moves > 0; --Moves) {
    SmallVector<std::pair<Placement *, Placement *>> Pairs;
    for (Placement &Guest : Places)
      for (Placement &Host : Places)
        if ((Guest.A->Written || Host.A->Written) && canMove(Guest, Host))
          Pairs.emplace_back(&Guest, &Host);
    if (Pairs.empty())
      return;
    auto [Guest, Host] = Rng.pick(Pairs);
    Guest->Offset = chooseOffset(*Guest, *Host);
    Guest->Host = Host;
  }
}

void InputChooser::spaceThreads(Placement &Host) {
  Extent Used = {0, 0};
  for (const Placement &P : residents(Host))
    if (!P.Accessed.empty())
      Used.include(P.Offset + P.Accessed.Low, P.Offset + P.Accessed.High);

  // A guest that drifts by an element a thread passes a guard in some threads
  // and fails it in others.
  int64_t Drift = Rng.percent(K.NeedsWarps ? 60 : 25) ? Rng.pick({-1, 1}) : 0;
  int64_t Elements = divideCeil(Used.High - Used.Low, Host.size()) +
                     std::abs(Drift) * Chosen.threads();
  Elements =
      Chosen.Aligned ? alignTo(Elements, 16) : Elements + Rng.between(0, 1);
  int64_t Slab = Elements * Host.size();
  int64_t LastStart = 0;
  for (Placement &P : residents(Host)) {
    if (P.A->Layout != Array::Slabs)
      continue;
    P.Slab = Slab + (P.isHost() ? 0 : Drift * P.size());
    LastStart = std::max(LastStart, P.Slab * (Chosen.threads() - 1));
  }
  Host.Bounds = {Used.Low - Margin * Host.size(),
                 Used.High + LastStart + Margin * Host.size()};
}

void InputChooser::trim(Placement &Host) {
  Host.Bounds = Host.Accessed;
  // Every pointer that the kernel forms must point into its buffer.
  for (Placement &P : residents(Host)) {
    int64_t Farthest = P.A->Indirect ? P.size() : 0;
    if (P.A->Kind == Array::Walked)
      Farthest =
          P.Slab * (Chosen.threads() - 1) + Chosen.Values[P.A->Of] * P.size();
    Host.Bounds.include(P.Offset, P.Offset + Farthest);
    P.Null = Host.Accessed.empty() && Farthest == 0 && Rng.percent(50);
  }
}

/// The index of the first scalar of \p Host's buffer, from its pointer.
static int64_t firstIndex(const Placement &Host) {
  return divideFloorSigned(Host.Bounds.Low,
                           int64_t{Host.A->Type->element().Size});
}

static int64_t firstByte(const Placement &Host) {
  return firstIndex(Host) * Host.A->Type->element().Size;
}

static Buffer describeBuffer(const Placement &Host) {
  const ElementType &Element = Host.A->Type->element();
  Buffer B = {Host.A->Name, &Element,
              divideCeil(Host.Bounds.High - firstByte(Host), Element.Size),
              static_cast<unsigned>(Host.Misalignment + firstByte(Host)) %
                  Buffer::Alignment,
              Host.Initial};
  B.Initial.startAt(firstIndex(Host));
  return B;
}

static Literal addressOf(const Placement &P, int64_t Element) {
  int64_t Bytes = P.Offset + Element * P.size() - firstByte(*P.Host);
  int64_t Scale = P.Host->A->Type->element().Size;
  if (Bytes % Scale)
    Scale = 1;
  return Literal::address(P.Host->A->Name, Bytes / Scale, Scale);
}

void InputChooser::addPointer(const Placement &P, Launch &L) const {
  if (!P.A->Indirect) {
    L.Arguments.push_back({P.Null ? Literal::integer(0) : addressOf(P, 0)});
    return;
  }
  Buffer Table = {P.A->Name + "_table", ElementType::find("ptr"), 2, 0, {}};
  Table.Initial.Kind = Contents::List;
  Table.Initial.Values = {addressOf(P, 0)};
  for (bool Slot : {false, !P.Redirected})
    L.Arguments.push_back(
        {Literal::address(Table.Name, Slot, Table.Type->Size)});
  L.Arguments.push_back({addressOf(P, 1)});
  L.Buffers.push_back(std::move(Table));
}

Launch InputChooser::describeLaunch() const {
  Launch L;
  L.Kernel = K.Name;
  L.Grid = Chosen.Grid;
  L.Block = Chosen.Block;
  for (const Placement &P : Places)
    if (P.isHost())
      L.Buffers.push_back(describeBuffer(P));
  for (const Placement &P : Places)
    addPointer(P, L);
  for (auto [S, Value] : zip_equal(K.Scalars, Chosen.Values))
    L.Arguments.push_back({Literal::integer(
        S.Kind == Scalar::Slab ? Places[S.Of].Slab / Places[S.Of].size()
                               : Value)});
  if (K.Bundled) {
    Argument Fields;
    for (const Argument &Field : L.Arguments)
      append_range(Fields, Field);
    L.Arguments = {Fields};
  }
  return L;
}

Error InputChooser::measure(bool RejectRaces) {
  RaceDetector Detector;
  StringMap<Extent> Accessed;
  auto Observe = [&](const Access &A) -> const char * {
    int64_t At = A.Address - A.In.address();
    Accessed[A.In.Name].include(At, At + A.Size);
    return RejectRaces && Detector.races(A) ? "data race" : nullptr;
  };
  Launch L = describeLaunch();
  Ref.Mem.allocate(L);
  Expected<Outcome> Result = Ref.Code->run(L, Observe, MaxSteps);
  if (!Result)
    return Result.takeError();
  if (Result->Trapped)
    return createStringError("the kernel traps");
  for (Placement &P : Places) {
    P.Accessed = Accessed.lookup(P.A->Name);
    if (!P.Accessed.empty())
      P.Accessed = {P.Accessed.Low + firstByte(P),
                    P.Accessed.High + firstByte(P)};
  }
  return Error::success();
}

Expected<Launch> InputChooser::choose() {
  if (Error E = measure(/*RejectRaces=*/false))
    return std::move(E);
  overlap();
  auto Hosts =
      make_filter_range(Places, [](Placement &P) { return P.isHost(); });
  for (Placement &Host : Hosts)
    spaceThreads(Host);
  if (Error E = measure(/*RejectRaces=*/true))
    return std::move(E);
  for (Placement &Host : Hosts)
    trim(Host);
  Launch L = describeLaunch();
  // With many threads, a subscript can jump a guard into another buffer.
  if (K.GridDimensions)
    if (Error E = measure(/*RejectRaces=*/false))
      return std::move(E);
  return L;
}

Expected<Launch> gpuopt::test::chooseLaunch(const Kernel &K, Random &Rng,
                                            Reference &Ref) {
  constexpr unsigned Tries = 6;
  for (unsigned Try = 1;; ++Try) {
    // Most rejections are races, which one thread cannot have.
    bool FewThreads = Try > (K.GridDimensions ? Tries / 2 : 1);
    Expected<Launch> L = InputChooser(K, Rng, Ref, FewThreads).choose();
    if (L || Try == Tries)
      return L;
    consumeError(L.takeError());
  }
}
