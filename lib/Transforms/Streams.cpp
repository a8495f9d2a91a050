//===- Streams.cpp - Addresses of affine accesses in a batch --------------===//

#include "gpuopt/Transforms/Streams.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace gpuopt;

static unsigned addressSpaceOf(MemorySpace Space) {
  return Space == MemorySpace::Global   ? NVPTXAS::ADDRESS_SPACE_GLOBAL
         : Space == MemorySpace::Shared ? NVPTXAS::ADDRESS_SPACE_SHARED
                                        : NVPTXAS::ADDRESS_SPACE_GENERIC;
}

Stream::Stream(const AccessGroup &G, const NestAccesses &Accesses,
               TieredLoop &Loops)
    : G(G), FixedStride(G.constantStride(Accesses.nest())),
      Bias(constantPart(G.Address->Form.Start)) {
  ScalarEvolution &SE = Accesses.context().SE;
  const LinearForm &Form = G.Address->Form;
  IRBuilderBase &B = Loops.builder();
  const SCEV *Offset =
      SE.getMinusSCEV(Form.Start, SE.getConstant(B.getInt64Ty(), Bias, true));
  // The back end does not always infer the address space of a cursor.
  Value *Base = G.Address->Base;
  if (Base->getType() == B.getPtrTy())
    Base = B.CreateAddrSpaceCast(Base, B.getPtrTy(addressSpaceOf(G.Space)));
  Value *Origin = B.CreatePtrAdd(Base, Loops.invariant(Offset));
  Stride = FixedStride ? B.getInt64(*FixedStride)
                       : Loops.invariant(Form.strideIn(&Accesses.nest()));
  Cursor = Loops.createCursor(Origin, Stride);
}

Value *Stream::anchor(IRBuilderBase &B) const {
  Value *Anchor = B.CreateLoad(Cursor->getAllocatedType(), Cursor, "stream");
  if (FixedStride)
    return Anchor;
  // Strength reduction would give each row a pointer of its own, two registers
  // apiece. This intrinsic hides the recurrence from it and then costs nothing.
  return B.CreateStripInvariantGroup(Anchor);
}

Value *Stream::advance(Value *Anchor, unsigned Iterations,
                       IRBuilderBase &B) const {
  return B.CreatePtrAdd(Anchor, B.CreateMul(Stride, B.getInt64(Iterations)));
}

Stream::Place Stream::placeOf(const Access &A, unsigned Iteration) const {
  int64_t Strides = A.Shift + Iteration, Bytes = Bias + A.Offset;
  return FixedStride ? Place(0, Bytes + Strides * *FixedStride)
                     : Place(Strides, Bytes);
}

Value *Stream::address(Value *Anchor, Place P, IRBuilderBase &B) {
  // Each row comes from its neighbour. Multiples of the stride would be hoisted
  // out of the loop and take two registers each.
  Value *Row = Anchor;
  int64_t Direction = P.first < 0 ? -1 : 1;
  for (int64_t Index = 0; Index != P.first;) {
    Index += Direction;
    Value *&Next = Rows[{Anchor, Index}];
    if (!Next)
      Next = B.CreatePtrAdd(Row, Direction < 0 ? B.CreateNeg(Stride) : Stride);
    Row = Next;
  }
  return P.second ? B.CreatePtrAdd(Row, B.getInt64(P.second)) : Row;
}

std::pair<Value *, Value *> Stream::span(Value *Anchor, unsigned Factor,
                                         IRBuilderBase &B) {
  auto [Least, Greatest] = G.shifts();
  auto [Begin, End] = G.offsets();
  Value *First = B.CreateMul(Stride, B.getInt64(Least));
  Value *Last = B.CreateMul(Stride, B.getInt64(Greatest + Factor - 1));
  Value *Low = B.CreateBinaryIntrinsic(Intrinsic::smin, First, Last);
  Value *High = B.CreateBinaryIntrinsic(Intrinsic::smax, First, Last);
  return {B.CreatePtrAdd(Anchor, B.CreateAdd(Low, B.getInt64(Bias + Begin))),
          B.CreateAdd(B.CreateSub(High, Low), B.getInt64(End - Begin))};
}
