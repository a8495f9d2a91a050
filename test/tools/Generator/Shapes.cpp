//===- Shapes.cpp - The loop nests that are generated ---------------------===//
//
// A kernel is one or two nests. A nest is up to two outer loops around a core,
// and most cores are a loop around a few statements. To cover a new transform,
// add a statement or a core to the tables here.
//
//===----------------------------------------------------------------------===//

#include "Generator/Features.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace gpuopt::test;

using Shape = void (*)(KernelWriter &);

/// The constant that variables and cells are set to. Its products are exact:
/// plain clang folds them in a peeled iteration and fuses them in all others,
/// and no optimiser can be held to that.
static const std::string Initial = "V(2)";

/// A value made from one to three arrays.
static std::string inputs(KernelWriter &W) {
  std::vector<std::string> Values(W.Rng.pick({1, 1, 2, 2, 3}));
  for (std::string &Value : Values)
    Value = W.readAny(&Value != Values.data() && W.Rng.percent(20) ? W.cell()
                                                                   : W.walk());
  if (Values.size() == 1)
    Values.push_back(W.Rng.percent(80) ? W.constant()
                                       : expand("V($0)", {W.index()}));
  return W.combine(Values);
}

static std::string product(KernelWriter &W) {
  return expand("$0 * $1", {W.readAny(W.walk()), W.readAny(W.walk())});
}

static std::string condition(KernelWriter &W, bool Seldom) {
  if (W.Rng.percent(55))
    return W.test(W.readAny(W.rowWalk()), Seldom);
  if (Seldom || W.Rng.percent(50))
    return expand(Seldom ? "$0 == $1"
                         : W.Rng.pick({"$0 < $1", "$0 > $1", "$0 != $1"}),
                  {W.index(), W.position()});
  return expand(W.Rng.pick({"$0 & 1", "$0 % 3", "($0 + t) & 2"}), {W.index()});
}

static void sometimesConditional(KernelWriter &W, function_ref<void()> Write) {
  if (!W.Rng.percent(18))
    return Write();
  W.open("if ($0)", {condition(W, /*Seldom=*/W.Rng.percent(25))});
  Write();
  W.close();
}

static void storeAt(KernelWriter &W, const std::string &Subscript,
                    StringRef Operator, const std::string &Value) {
  Array &Out = W.dataArray();
  W.store(Out, W.element(Out, Subscript), Operator, Value);
}

static void assignOrAdd(KernelWriter &W, const std::string &Subscript,
                        const std::string &Value) {
  storeAt(W, Subscript, W.Rng.pick({"=", "=", "+="}), Value);
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

static void mapElements(KernelWriter &W) {
  std::string Value = inputs(W);
  assignOrAdd(W, W.walk(), Value);
}

static void copyElements(KernelWriter &W) {
  Array &From = W.dataArray();
  Array &To = W.dataArray();
  std::string Source = W.element(From, W.rowWalk());
  std::string Place = W.element(To, W.rowWalk());
  if (From.Type != To.Type)
    return W.store(To, Place, "=", W.load(From, Source));
  // Through a temporary, as a struct may not be assigned to one it overlaps.
  To.Written = true;
  W.line("{ auto copy = $0; $1 = copy; }", {Source, Place});
}

static void accumulate(KernelWriter &W) {
  std::string Value = W.Rng.percent(60) ? product(W) : inputs(W);
  storeAt(W, W.cell(), W.Rng.pick({"+=", "+=", "-="}), Value);
}

/// Reads at fixed distances from the element that it writes, in the same array
/// (a recurrence) or in another (a sliding window).
static void slide(KernelWriter &W) {
  Array &From = W.dataArray();
  Array &To = W.Rng.percent(55) ? From : W.dataArray();
  std::string Walk = W.Rng.percent(75) ? W.rowWalk() : W.walk();
  int Lowest = W.kernel().SignedIndex ? W.Rng.between(-4, 0) : 0;
  auto Shifted = [&] {
    return expand("$0 + $1", {Walk, itostr(Lowest + W.Rng.between(0, 4))});
  };
  std::vector<std::string> Values(W.Rng.between(1, 3));
  for (std::string &Value : Values)
    Value = W.read(From, Shifted());
  Values.push_back(W.Rng.percent(50) ? W.readAny(W.walk()) : W.constant());
  std::string Place = W.element(To, Shifted());
  W.store(To, Place, "=", W.combine(Values));
}

/// Rows and cells of one array, as in Gaussian elimination.
static void updateRows(KernelWriter &W) {
  Array &A = W.dataArray();
  std::string Pitch = W.pitch();
  auto InSomeRow = [&](const std::string &Column) {
    return W.element(
        A, expand("$0 * $1 + $2", {W.scalar(Scalar::Step), Pitch, Column}));
  };
  std::string Value = W.load(A, InSomeRow(W.index()));
  std::string Cell = InSomeRow(W.position());
  if (W.Rng.percent(35))
    return W.store(A, Cell, "+=", Value);
  Value += " * " + W.load(A, Cell);
  W.store(A, InSomeRow(W.index()), "-=", Value);
}

static void gather(KernelWriter &W) {
  std::string Value = W.readAny(W.loadedIndex());
  if (W.Rng.percent(50))
    Value += " * " + W.readAny(W.rowWalk());
  if (W.Rng.percent(50))
    return storeAt(W, W.cell(), "+=", Value);
  assignOrAdd(W, W.rowWalk(), Value);
}

/// Scatters and histograms.
static void scatter(KernelWriter &W) {
  std::string Subscript = W.loadedIndex();
  if (W.Rng.percent(30))
    return storeAt(W, Subscript, "+=", "V(1)");
  std::string Value =
      W.Rng.percent(25) ? W.readAny(W.loadedIndex()) : inputs(W);
  storeAt(W, Subscript, W.Rng.pick({"=", "+="}), Value);
}

/// The product is rounded when it is stored, so the sum must not fuse with it.
static void reloadProduct(KernelWriter &W) {
  Array &Middle = W.dataArray();
  std::string Subscript = W.Rng.percent(70) ? W.rowWalk() : W.cell();
  std::string Place = W.element(Middle, Subscript);
  W.store(Middle, Place, "=", product(W));
  // Only an optimiser that knows the arrays apart forwards past this store.
  storeAt(W, W.rowWalk(), "=", Initial);
  std::string Sum =
      expand("$0 + $1", {W.load(Middle, Place), W.readAny(W.walk())});
  assignOrAdd(W, W.rowWalk(), Sum);
}

/// Something that no access may be moved across.
static void interrupt(KernelWriter &W) {
  Array &A = W.dataArray();
  std::string Place = W.element(A, W.cell());
  A.Written = true;
  if (A.Type->Name == "i32" || A.Type->Name == "u32")
    W.line("__atomic_fetch_add(&$0, 1, __ATOMIC_RELAXED);", {Place});
  else if (A.Type->Name == A.Type->Scalar)
    W.line("*(volatile $0 *)&$1 = $2;",
           {A.Type->Name.str(), Place, W.constant()});
  else
    W.line(W.Rng.pick(
               {"__nvvm_membar_gl();", "if ($0 > 99999) __builtin_trap();"}),
           {W.index()});
}

static void redirectPointers(KernelWriter &W) {
  for (const Array &A : W.kernel().Arrays)
    if (A.Indirect && !W.kernel().NeedsWarps && W.Rng.percent(50))
      W.line("if ($0 == $1) *$2_slot = $2_next;",
             {W.index(), W.position(), A.Name});
}

static void sometimesLeave(KernelWriter &W) {
  if (W.Rng.percent(5))
    W.line("if ($0) $1;", {condition(W, /*Seldom=*/true),
                           W.Rng.pick({"break", "break", "continue"})});
}

static bool sometimesFragileSum(KernelWriter &W) {
  if (W.feature() == Feature::None || !W.isReal() || !W.Rng.percent(45))
    return false;
  fragileSum(W);
  return true;
}

static void statement(KernelWriter &W) {
  if (sometimesFragileSum(W))
    return;
  static constexpr Shape Statements[] = {
      mapElements, mapElements, mapElements, copyElements, accumulate,
      accumulate,  slide,       slide,       slide,        updateRows,
      gather,      gather,      scatter,     scatter,      reloadProduct};
  sometimesConditional(W, [&] { W.Rng.pick(Statements)(W); });
}

//===----------------------------------------------------------------------===//
// Cores
//===----------------------------------------------------------------------===//

static void statementLoop(KernelWriter &W) {
  W.openLoop();
  sometimesLeave(W);
  do
    statement(W);
  while (W.Rng.percent(22));
  if (W.Rng.percent(3))
    interrupt(W);
  redirectPointers(W);
  sometimesLeave(W);
  W.closeLoop();
}

/// The subscript of the result that a core computes for its outer loops.
static std::string resultCell(KernelWriter &W) {
  return W.depth() ? W.rowWalk() : "0";
}

/// A sum in memory, with statements before and after it as in a matrix product.
static void sumInMemory(KernelWriter &W) {
  Array &Sums = W.dataArray();
  std::string Place = W.element(Sums, resultCell(W));
  if (W.Rng.percent(70))
    W.store(Sums, Place, W.Rng.pick({"=", "*="}), Initial);
  W.openLoop();
  sometimesLeave(W);
  sometimesConditional(W, [&] { W.store(Sums, Place, "+=", product(W)); });
  W.closeLoop();
  if (W.depth() && W.Rng.percent(40)) {
    Array &Mirror = W.Rng.percent(50) ? Sums : W.dataArray();
    std::string Value = W.load(Sums, Place);
    W.store(Mirror, W.element(Mirror, W.walk()), "=", Value);
  }
}

/// A sum or a scan in a register.
static void sumInRegister(KernelWriter &W) {
  std::string Sum = W.variable(Initial);
  W.openLoop();
  sometimesLeave(W);
  sometimesConditional(W, [&] {
    W.line("$0 = $1;",
           {Sum, W.combine({Sum, W.Rng.percent(20) ? W.readAny(W.loadedIndex())
                                                   : inputs(W)})});
  });
  if (W.Rng.percent(35))
    storeAt(W, W.walk(), "=", Sum);
  W.closeLoop();
  assignOrAdd(W, resultCell(W), Sum);
}

static void pointerLoop(KernelWriter &W) {
  unsigned Count = W.count();
  Array &From = W.newArray(Array::Walked, Count);
  Array &To = W.newArray(Array::Walked, Count);
  W.open("");
  W.line("auto *p = &$0, *end = p + $1;",
         {W.element(From, "0"), W.scalarName(Count)});
  W.line("auto *q = &$0;", {W.element(To, "0")});
  bool Backwards = W.Rng.percent(25);
  W.open(Backwards
             ? "while (end != p)"
             : W.Rng.pick({"for (; p != end; ++p)", "for (; p < end; ++p)"}));
  if (Backwards)
    W.line("--end;");
  std::string Value =
      W.combine({W.load(From, Backwards ? "(*end)" : "(*p)"), W.constant()});
  bool Sums = W.Rng.percent(30);
  // A pointer that advances under a condition compacts its input.
  bool Filters = W.Rng.percent(20);
  if (Filters)
    W.line("if ($0) continue;", {W.test(Value, /*Seldom=*/false)});
  W.store(To, "(*q)", Sums ? "+=" : "=", Value);
  if (!Sums)
    W.line("++q;");
  W.close();
  W.close();
}

static void core(KernelWriter &W) {
  static constexpr Shape Cores[] = {statementLoop, statementLoop, statementLoop,
                                    statementLoop, statementLoop, statementLoop,
                                    statementLoop, sumInMemory,   sumInMemory,
                                    sumInRegister, sumInRegister, pointerLoop};
  W.Rng.pick(Cores)(W);
}

//===----------------------------------------------------------------------===//
// Nests
//===----------------------------------------------------------------------===//

static void nest(KernelWriter &W, unsigned OuterLoops) {
  if (OuterLoops == 0)
    return core(W);
  W.openLoop();
  if (W.Rng.percent(12))
    statement(W);
  nest(W, OuterLoops - 1);
  if (W.Rng.percent(12))
    statement(W);
  W.closeLoop();
}

/// What a synchronising loop does besides: a statement or a loop of its own.
static void privateWork(KernelWriter &W) {
  W.Rng.pick<Shape>({statement, statement, core})(W);
}

static void shuffleLoop(KernelWriter &W) {
  W.requireWarps();
  // The halves of a warp may run apart, each with its own mask. Nor can the
  // compiler know that t >> 20 is the same in all threads.
  bool Halves = W.Rng.percent(35);
  std::string Mask = Halves ? "0xffffu << (t & 16)" : "~0u";
  W.openCountedLoop(Halves
                        ? " + (t >> 4 & 1)"
                        : W.Rng.pick({"", "", " + (t >> 5)", " + (t >> 20)"}));
  if (W.Rng.percent(50))
    privateWork(W);
  std::string Value = W.variable(inputs(W));
  if (W.Rng.percent(25))
    W.line("$0 += __builtin_popcount(__nvvm_vote_ballot_sync($1, $2));",
           {Value, Mask, W.test(Value, /*Seldom=*/false)});
  else
    W.line(
        "$0 += __nvvm_shfl_sync_bfly_$1($2, $1($0), $3, 31);",
        {Value, W.isReal() ? "f32" : "i32", Mask, W.Rng.pick({"1", "2", "8"})});
  assignOrAdd(W, W.Rng.percent(50) ? W.cell() : W.rowWalk(), Value);
  W.closeLoop();
}

/// Threads pass values through shared or global memory in every iteration.
static void barrierLoop(KernelWriter &W) {
  Array *Global = W.Rng.percent(45) ? &W.newArray() : nullptr;
  if (Global)
    Global->Layout = Array::Common;
  else
    W.line("__shared__ V tile[$0];", {utostr(MaxBlockSize)});
  auto Slot = [&](const std::string &Thread) {
    return Global ? W.element(*Global, "blockIdx.x * blockDim.x + " + Thread)
                  : expand("tile[$0]", {Thread});
  };
  auto Receive = [&](const std::string &Thread) {
    return Global ? W.load(*Global, Slot(Thread)) : Slot(Thread);
  };

  W.openCountedLoop(W.Rng.pick({"", "", " + I(blockIdx.x)", " + (t >> 20)"}));
  bool OneWriter = W.Rng.percent(35);
  W.open(OneWriter ? "if (threadIdx.x == 0)" : "");
  std::string Sent = inputs(W);
  if (Global)
    W.store(*Global, Slot("threadIdx.x"), "=", Sent);
  else
    W.line("tile[threadIdx.x] = $0;", {Sent});
  W.close();
  W.line("__syncthreads();");
  if (W.Rng.percent(40))
    privateWork(W);
  bool Tiled = W.Rng.percent(40);
  if (Tiled)
    W.openCountedLoop();
  std::string Sender =
      OneWriter ? "0" : expand("(threadIdx.x + $0) % blockDim.x", {W.index()});
  std::string Value = W.combine({Receive(Sender), W.readAny(W.walk())});
  storeAt(W, W.Rng.percent(60) ? W.cell() : W.rowWalk(), "+=", Value);
  if (Tiled)
    W.closeLoop();
  W.line("__syncthreads();");
  W.closeLoop();
}

//===----------------------------------------------------------------------===//
// Kernels that can run on another grid
//===----------------------------------------------------------------------===//

/// Every array has an element for each thread, so neighbours can be merged.
static void elementwise(KernelWriter &W) {
  W.openLoopOverThreads();
  do {
    if (sometimesFragileSum(W))
      continue;
    std::string Value =
        W.variable(W.combine({W.readAny(W.index()), W.readAny(W.index())}));
    if (W.Rng.percent(40))
      W.line("if ($0) $1 = $2;", {W.test(Value, /*Seldom=*/false), Value,
                                  W.combine({Value, W.constant()})});
    assignOrAdd(W, W.index(), Value);
  } while (W.Rng.percent(30));
  W.closeLoop();
}

static void branches(KernelWriter &W, unsigned Depth) {
  if (sometimesFragileSum(W))
    return;
  if (Depth == 0 || W.Rng.percent(30))
    return W.Rng.pick<Shape>(
        {mapElements, copyElements, gather, reloadProduct})(W);
  std::string Value = W.variable(W.Rng.percent(50) ? product(W) : inputs(W));
  W.open("if ($0)", {condition(W, /*Seldom=*/false)});
  branches(W, Depth - 1);
  W.line("$0 = $1;", {Value, W.combine({Value, W.readAny(W.index())})});
  if (W.Rng.percent(15))
    W.line("return;");
  W.close();
  if (W.Rng.percent(50)) {
    W.open("else");
    branches(W, Depth - 1);
    W.close();
  }
  assignOrAdd(W, W.index(), Value);
}

static void loopFree(KernelWriter &W) {
  W.openLoopOverThreads();
  branches(W, 2);
  W.closeLoop();
}

static void filteredNest(KernelWriter &W) {
  if (W.Rng.percent(60))
    W.line(W.Rng.pick({"if (t >= $0) return;", "if (t < $0) return;",
                       "if (t % 3 == 1 || t > $0) return;"}),
           {W.scalar(Scalar::ThreadCount)});
  if (W.Rng.percent(15))
    storeAt(W, "0", "=", Initial);
  nest(W, W.Rng.pick({0, 0, 1}));
}

Kernel gpuopt::test::generateKernel(uint64_t Seed, bool ForGrids) {
  KernelWriter W(Seed);
  prologue(W);
  if (ForGrids) {
    Shape Body = W.Rng.pick<Shape>(
        {elementwise, loopFree, filteredNest, filteredNest, filteredNest});
    W.requireGrid(Body == elementwise ? 1 : W.Rng.between(1, 2));
    Body(W);
  } else if (W.Rng.percent(12)) {
    W.Rng.pick<Shape>({shuffleLoop, barrierLoop})(W);
  } else {
    nest(W, W.Rng.pick({0, 0, 0, 0, 0, 1, 1, 1, 2}));
  }
  if (!ForGrids && W.Rng.percent(12))
    nest(W, 0);
  epilogue(W);
  return W.finish();
}
