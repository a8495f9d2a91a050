//===- Profiler.cpp - Let launches take turns, and time them --------------===//

#include "gpuopt/Runtime/Profiler.h"
#include "gpuopt/Plan/ProfileFormat.h"
#include "gpuopt/Runtime/Locks.h"
#include "gpuopt/Runtime/ProfileFile.h"
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <numeric>
#include <sched.h>
#include <unistd.h>
#include <utility>

using namespace gpuopt::runtime;
using namespace gpuopt;

constexpr unsigned SamplesPerPlan = 9;
/// Programs whose grids keep changing would otherwise fill the profile.
constexpr unsigned MaxSeriesPerKernel = 64;
/// A kernel that takes longer may be waiting for this very thread.
constexpr time_t PatienceSeconds = 30;

namespace {
struct Samples {
  unsigned Count;
  float Milliseconds[SamplesPerPlan];
};

/// Addresses, as a few ranges that may cover more.
struct Ranges {
  static constexpr unsigned Capacity = 32;
  /// JSON has no larger whole numbers.
  static constexpr Interval Anywhere = {0, (int64_t(1) << 53) - 1};

  unsigned Count;
  Interval Items[Capacity];

  void add(Interval New);
  void print(const char *Name, std::FILE *Out) const;
};

/// The launches of one kernel that are alike.
struct Series {
  Series *Next;
  const Descriptor *Described;
  Shape Launch;
  uint32_t Iterations;
  /// The start of its entry.
  char *Key;
  const char *Model;
  unsigned Turn;
  bool Stalled;
  /// One for each variant, and then the original's.
  Samples *Plans;
  /// When the first of them was, which orders the kernels of a process.
  timespec Started = {};
  Ranges Reads = {};
  Ranges Writes = {};

  unsigned candidates() const { return Described->Header.Variants + 1; }
  const char *planName(unsigned Index) const {
    return Index + 1 == candidates()
               ? OriginalPlanName
               : Described->Strings + Described->Variants[Index].Plan;
  }
};
} // namespace

/// Guards the list and its samples, but is not held across a launch.
static pthread_mutex_t SeriesLock = PTHREAD_MUTEX_INITIALIZER;
static Series *AllSeries;

template <typename PrintT> static Owned<char> printToString(PrintT Print) {
  char *Text = nullptr;
  size_t Size = 0;
  if (std::FILE *Stream = open_memstream(&Text, &Size)) {
    Print(Stream);
    std::fclose(Stream);
  }
  return Owned<char>(Text);
}

void Ranges::add(Interval New) {
  New = {std::max(New.Low, Anywhere.Low), std::min(New.High, Anywhere.High)};
  Interval *Old = std::find_if(Items, Items + Count, [&](Interval I) {
    return I.Low <= New.High && New.Low <= I.High;
  });
  if (Old == Items + Capacity)
    --Old;
  else if (Old == Items + Count)
    Items[Count++] = New;
  *Old = {std::min(Old->Low, New.Low), std::max(Old->High, New.High)};
}

void Ranges::print(const char *Name, std::FILE *Out) const {
  std::fprintf(Out, ", \"%s\": [", Name);
  for (unsigned I = 0; I != Count; ++I)
    std::fprintf(Out, "%s[%" PRId64 ", %" PRId64 "]", I ? ", " : "",
                 Items[I].Low, Items[I].High);
  std::fputc(']', Out);
}

static void recordAddresses(Series &S, Chooser &Judge) {
  const Descriptor &D = *S.Described;
  for (unsigned R = 0; R != D.Header.Regions; ++R)
    (D.Regions[R].Written ? S.Writes : S.Reads)
        .add(Judge.addressesOf(D.Regions[R]));
  if (D.Header.ReadsElsewhere)
    S.Reads.add(Ranges::Anywhere);
  if (D.Header.WritesElsewhere)
    S.Writes.add(Ranges::Anywhere);
}

static void printEntries(std::FILE *Out) {
  const char *BeforeEntry = "";
  for (Series *S = AllSeries; S; S = S->Next) {
    if (std::none_of(S->Plans, S->Plans + S->candidates(),
                     [](const Samples &T) { return T.Count; }))
      continue;
    std::fprintf(Out, "%s  %s\n   \"process\": %d, \"started\": %" PRId64,
                 std::exchange(BeforeEntry, ",\n"), S->Key, getpid(),
                 int64_t(S->Started.tv_sec) * 1'000'000 +
                     S->Started.tv_nsec / 1000);
    S->Reads.print("reads", Out);
    S->Writes.print("writes", Out);
    std::fprintf(Out, ",\n   \"model\": \"%s\", \"plans\": {", S->Model);
    const char *BeforePlan = "";
    for (unsigned Plan = 0; Plan != S->candidates(); ++Plan) {
      auto &[Count, Times] = S->Plans[Plan];
      if (!Count)
        continue;
      // Noise only adds, so the slowest are left out. A whole number reads
      // alike in every locale.
      std::sort(Times, Times + Count);
      unsigned Kept = Count - (Count + 2) / 4;
      double Mean = std::accumulate(Times, Times + Kept, 0.0) / Kept;
      std::fprintf(Out,
                   "%s\n    \"%s\": {\"launches\": %u, \"nanoseconds\": %.0f}",
                   std::exchange(BeforePlan, ","), S->planName(Plan), Count,
                   std::max(1e6 * Mean, 1.0));
    }
    std::fputs("}}", Out);
  }
}

static void saveProfile() {
  if (Owned<char> Entries =
          whileLocked(SeriesLock, [] { return printToString(printEntries); });
      Entries && Entries[0])
    addToProfile(profilePath(), Entries.get());
}

/// Lets a program that launches a kernel once go on where its last run stopped.
static unsigned countEarlierTurns(const char *Key) {
  static char *Earlier;
  if (!AllSeries)
    Earlier = readFile(profilePath()).release();
  unsigned Turns = 0;
  for (const char *At = Earlier; At && (At = std::strstr(At, Key));) {
    const char *End = std::strstr(At, "}}");
    while ((At = std::strstr(At + 1, "\"launches\"")) && At < End)
      ++Turns;
    At = End;
  }
  return Turns;
}

static Series *findSeries(const Descriptor &D, const Shape &Launch,
                          Chooser &Judge) {
  uint32_t Iterations = Judge.longestLoop();
  unsigned OfKernel = 0;
  for (Series *S = AllSeries; S; S = S->Next) {
    if (S->Described != &D)
      continue;
    if (S->Iterations == Iterations &&
        !std::memcmp(&S->Launch, &Launch, sizeof(Launch)))
      return S;
    if (++OfKernel == MaxSeriesPerKernel)
      return nullptr;
  }
  Owned<Series> New = allocate<Series>(1);
  Owned<Samples> Plans = allocate<Samples>(D.Header.Variants + 1);
  Owned<char> Key = printToString([&](std::FILE *Out) {
    const auto &[Grid, Block] = Launch;
    std::fprintf(Out,
                 "{%s,\n   \"grid\": [%u, %u, %u], \"block\": [%u, %u, %u],",
                 D.Strings + D.Header.ProfileKey, Grid.X, Grid.Y, Grid.Z,
                 Block.X, Block.Y, Block.Z);
    if (Iterations != UINT32_MAX)
      std::fprintf(Out, " \"iterations\": %u,", Iterations);
  });
  if (!New || !Plans || !Key || (!AllSeries && std::atexit(saveProfile)))
    return nullptr;
  unsigned Turns = countEarlierTurns(Key.get());
  New[0] = {AllSeries, &D,    Launch, Iterations,     Key.release(),
            nullptr,   Turns, false,  Plans.release()};
  clock_gettime(CLOCK_MONOTONIC, &New[0].Started);
  std::optional<Choice> Model = Judge.best();
  New[0].Model = New[0].planName(Model ? Model->Variant : D.Header.Variants);
  return AllSeries = New.release();
}

/// The turns start at the model's plan, which all others are compared with.
static std::optional<unsigned> takeTurn(Series &S, Chooser &Judge) {
  auto IsLegal = [&](unsigned Plan) {
    return Plan + 1 == S.candidates() || Judge.ifLegal(Plan);
  };
  unsigned Legal = 0, Plan = 0;
  for (unsigned Other = 0; Other != S.candidates(); ++Other) {
    Legal += IsLegal(Other);
    if (S.planName(Other) == S.Model)
      Plan = Other;
  }
  for (unsigned Skip = S.Turn++ % std::max(Legal, 1U);
       !IsLegal(Plan) || Skip-- > 0;)
    Plan = (Plan + 1) % S.candidates();
  return S.Plans[Plan].Count < SamplesPerPlan && !S.Stalled
             ? std::optional(Plan)
             : std::nullopt;
}

static bool waitFor(Handle Event, const Driver &CUDA) {
  time_t Deadline = std::time(nullptr) + PatienceSeconds;
  int Status = 0;
  while ((Status = CUDA.EventQuery(Event)) == NotReady &&
         std::time(nullptr) < Deadline)
    sched_yield();
  return !Status;
}

bool runtime::launchTimed(const LoadedKernel &K, const Request &R) {
  const Descriptor &D = *K.Described;
  if (D.Header.ProfileKey == descriptor::NotProfiled || isCapturing(R.Stream))
    return false;
  Chooser Judge(D, R.Launch, R.Arguments, K.SMs, findAllocation);
  Series *S = nullptr;
  std::optional<unsigned> Plan = whileLocked(SeriesLock, [&] {
    S = findSeries(D, R.Launch, Judge);
    if (S)
      recordAddresses(*S, Judge);
    return S ? takeTurn(*S, Judge) : std::nullopt;
  });
  if (!Plan)
    return false;
  std::optional<Choice> C =
      *Plan < D.Header.Variants ? Judge.ifLegal(*Plan) : std::nullopt;

  const Driver &CUDA = *Driver::get();
  RelaxedCapture Relaxed;
  Handle Start = nullptr, End = nullptr;
  bool Launched = !CUDA.EventCreate(&Start, 0) && !CUDA.EventCreate(&End, 0) &&
                  !CUDA.EventRecord(Start, R.Stream) &&
                  K.launch(C ? &*C : nullptr, R);
  float Milliseconds = 0;
  bool Timed = Launched && !CUDA.EventRecord(End, R.Stream) &&
               waitFor(End, CUDA) &&
               !CUDA.EventElapsedTime(&Milliseconds, Start, End);
  whileLocked(SeriesLock, [&] {
    S->Stalled |= Launched && !Timed;
    if (Samples &T = S->Plans[*Plan]; Timed && T.Count < SamplesPerPlan)
      T.Milliseconds[T.Count++] = Milliseconds;
  });
  for (Handle Event : {Start, End})
    if (Event)
      CUDA.EventDestroy(Event);
  return Launched;
}
