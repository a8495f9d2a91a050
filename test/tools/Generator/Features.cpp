//===- Features.cpp - Statements of the kernels with a feature ------------===//

#include "Generator/Features.h"

using namespace llvm;
using namespace gpuopt::test;

static void storeAt(KernelWriter &W, const std::string &Subscript,
                    const std::string &Value) {
  Array &Out = W.dataArray();
  W.store(Out, W.element(Out, Subscript), "=", Value);
}

//===----------------------------------------------------------------------===//
// Roundings
//===----------------------------------------------------------------------===//

/// A pattern of one value that ends in a multiplication.
static StringRef productPattern(KernelWriter &W) {
  if (W.feature() == Feature::Intrinsics && W.Rng.percent(80))
    return W.Rng.pick({"fastLog(__builtin_fabsf($0))", "fastTan($0)",
                       "fastLog(__builtin_fabsf($0))", "fastDivide(0.7f, $0)"});
  return W.Rng.pick({"$0 * $0", "$0 * V(0.3)"});
}

static void storeSum(KernelWriter &W, const std::string &Product,
                     const std::string &Other) {
  StringRef Pattern = W.Rng.pick({"$0 + $1", "$1 + $0", "$0 - $1", "$1 - $0"});
  storeAt(W, W.rowWalk(), expand(Pattern, {Product, Other}));
}

/// An iteration's second product is the next one's first.
static void sharedProduct(KernelWriter &W) {
  Array &From = W.dataArray();
  std::string Walk = W.rowWalk();
  StringRef Pattern = productPattern(W);
  std::string First = W.variable(W.read(From, Walk));
  std::string Second = W.variable(W.read(From, Walk + " + 1"));
  storeSum(W, expand(Pattern, {First}), expand(Pattern, {Second}));
}

/// The product is under the branch with its sum, or just ahead of it.
static void conditionalProduct(KernelWriter &W) {
  std::string Factor = W.variable(W.readAny(W.rowWalk()));
  std::string Product = expand(productPattern(W), {Factor});
  if (W.Rng.percent(35))
    Product = W.variable(Product);
  W.open("if ($0)", {W.test(Factor, /*Seldom=*/false)});
  storeSum(W, Product, W.readAny(W.rowWalk()));
  W.close();
}

/// Only an optimiser that knows the arrays apart can hoist the product.
static void invariantProduct(KernelWriter &W) {
  std::string Factor = W.variable(W.readAny(W.cell()));
  std::string Product = expand(productPattern(W), {Factor});
  storeSum(W, Product, W.readAny(W.rowWalk()));
}

void gpuopt::test::fragileSum(KernelWriter &W) {
  W.Rng.pick({sharedProduct, conditionalProduct, invariantProduct})(W);
}

//===----------------------------------------------------------------------===//
// Memory order
//===----------------------------------------------------------------------===//

/// Each atomic has an array to itself, so that the order of threads is of no
/// consequence.
static std::string atomicCell(KernelWriter &W, const std::string &Subscript) {
  return "&" + W.element(W.newArray(Array::Atomic), Subscript);
}

static void update(KernelWriter &W) {
  std::string Cell = atomicCell(W, W.Rng.pick({"0", "t & 3", "blockIdx.x"}));
  if (W.Rng.percent(40))
    W.open("if ($0)", {W.test(W.readAny("0"), /*Seldom=*/false)});
  else
    W.open("");
  std::string Operand = W.Rng.pick({"1", "u32(t) * 0x9e3779b1"});
  // The first is the toolkit's atomicAdd.
  if (W.Rng.percent(30))
    W.line("__nvvm_atom_add_gen_i((int *)$0, $1);", {Cell, Operand});
  else
    W.line("__atomic_fetch_$0($1, $2, __ATOMIC_$3);",
           {W.Rng.pick({"add", "sub", "min", "max", "and", "or", "xor"}), Cell,
            Operand, W.Rng.pick({"RELAXED", "RELAXED", "ACQ_REL"})});
  W.close();
}

/// Reads an element on both sides of the acquire.
static void acquire(KernelWriter &W) {
  Array &A = W.dataArray();
  std::string Earlier = W.variable(W.read(A, "0"));
  W.open("if (__atomic_load_n($0, __ATOMIC_ACQUIRE) & 3)",
         {atomicCell(W, "t & 1")});
  storeAt(W, "1", W.combine({W.read(A, "0"), Earlier}));
  W.close();
}

static void release(KernelWriter &W) {
  W.line("__atomic_store_n($0, 1, __ATOMIC_RELEASE);", {atomicCell(W, "t")});
}

static void fence(KernelWriter &W) {
  W.line(W.Rng.pick({"__nvvm_membar_gl();", "__nvvm_membar_cta();",
                     "__atomic_thread_fence(__ATOMIC_SEQ_CST);",
                     R"(asm volatile("fence.acq_rel.gpu;" ::: "memory");)"}));
}

static void orderingStatement(KernelWriter &W) {
  W.Rng.pick({update, update, update, acquire, release, fence})(W);
}

void gpuopt::test::prologue(KernelWriter &W) {
  if (W.feature() == Feature::Ordering && W.Rng.percent(50))
    orderingStatement(W);
  if (W.feature() == Feature::Assembly && W.Rng.percent(25))
    storeAt(W, "0", "V(oncePerKernel(t))");
}

void gpuopt::test::epilogue(KernelWriter &W) {
  if (W.feature() == Feature::Ordering)
    do
      orderingStatement(W);
    while (W.Rng.percent(30));
}
