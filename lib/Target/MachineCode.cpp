//===- MachineCode.cpp - A summary of a cubin -----------------------------===//

#include "gpuopt/Target/MachineCode.h"
#include "gpuopt/Target/Architecture.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace gpuopt;

static std::array<unsigned, 3> countProducts(StringRef Instructions) {
  // The bits above these say which operands are registers.
  constexpr unsigned InstructionBytes = 16, OpcodeMask = 0x1ff;
  constexpr unsigned Opcodes[] = {0x020, 0x023, 0x02b};
  std::array<unsigned, 3> Counts = {};
  for (; Instructions.size() >= InstructionBytes;
       Instructions = Instructions.drop_front(InstructionBytes))
    for (auto [Count, Opcode] : zip_equal(Counts, Opcodes))
      Count += (support::endian::read16le(Instructions.data()) & OpcodeMask) ==
               Opcode;
  return Counts;
}

std::optional<MachineCode> MachineCode::read(StringRef Cubin,
                                             StringRef ArchName) {
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Cubin));
  if (!File)
    return std::nullopt;
  // The other sections differ with the text of the PTX.
  std::string Instructions, Constants;
  for (const object::SectionRef &Section : File->getBinary()->sections())
    if (StringRef Name = expectedToOptional(Section.getName()).value_or("");
        Name.starts_with(".text") || Name.starts_with(".nv.constant"))
      (Name.starts_with(".text") ? Instructions : Constants) +=
          expectedToOptional(Section.getContents()).value_or("");
  if (Instructions.empty())
    return std::nullopt;

  MachineCode Code = {xxh3_64bits(Instructions + Constants), std::nullopt};
  // Later ones also have packed and uniform forms.
  constexpr unsigned LastPlainVersion = 90;
  if (const Architecture *Arch = Architecture::lookup(ArchName);
      Arch && Arch->SMVersion <= LastPlainVersion)
    Code.Products = countProducts(Instructions);
  return Code;
}
