//===- LLVM.h - LLVM's vocabulary types in namespace gpuopt -----*- C++ -*-===//

#ifndef GPUOPT_LLVM_H
#define GPUOPT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace llvm {
class AAResults;
class AllocaInst;
class Argument;
class BasicBlock;
class CallBase;
class DominatorTree;
class Function;
class GlobalValue;
class Instruction;
class IRBuilderBase;
class LoadInst;
class Loop;
class LoopInfo;
class MemIntrinsic;
class PHINode;
class ScalarEvolution;
class SCEV;
class Use;
class Value;
} // namespace llvm

namespace gpuopt {
using llvm::AAResults;
using llvm::ArrayRef;
using llvm::BasicBlock;
using llvm::DenseMap;
using llvm::DominatorTree;
using llvm::Error;
using llvm::Expected;
using llvm::Function;
using llvm::Instruction;
using llvm::IRBuilderBase;
using llvm::LoadInst;
using llvm::Loop;
using llvm::LoopInfo;
using llvm::PHINode;
using llvm::raw_ostream;
using llvm::ScalarEvolution;
using llvm::SCEV;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Value;
} // namespace gpuopt

#endif // GPUOPT_LLVM_H
