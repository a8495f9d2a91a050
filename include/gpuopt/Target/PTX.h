//===- PTX.h - Read the text of PTX -----------------------------*- C++ -*-===//

#ifndef GPUOPT_TARGET_PTX_H
#define GPUOPT_TARGET_PTX_H

#include "gpuopt/LLVM.h"
#include <string>

namespace gpuopt {

/// An instruction, directive or label of a module or of inline assembly.
struct PTXStatement {
  /// From the opcode to the last operand, within the parsed text.
  StringRef Text;
  /// Such as "add.rn.f32" or ".reg", or the name of a label.
  StringRef Opcode;
  /// A vector such as "{a, b}" is one operand.
  SmallVector<StringRef, 4> Operands;
  /// The comment just before it.
  StringRef Comment;
  /// How many braces are open around it.
  int Depth = 0;
  bool IsPredicated = false;
  bool IsLabel = false;

  bool isDirective() const { return Opcode.starts_with("."); }
  /// The opcode without its modifiers.
  StringRef operation() const { return Opcode.split('.').first; }
  /// The modifiers, each with its dot.
  StringRef modifiers() const { return Opcode.substr(operation().size()); }
  /// Whether it is a real add, sub or mul without a rounding mode, which
  /// allows ptxas to fuse it with another.
  bool isFusable() const;
};

struct PTXText {
  explicit PTXText(StringRef Text);

  SmallVector<PTXStatement, 1> Statements;
  /// Whether it closes the braces that it opens, and no others.
  bool IsBalanced = true;
};

/// \p Text, with every fusable instruction rounding to nearest by itself.
std::string withExplicitRounding(StringRef Text);

} // namespace gpuopt

#endif // GPUOPT_TARGET_PTX_H
