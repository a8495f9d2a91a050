//===- DescriptorName.h - A descriptor as a kernel's name -------*- C++ -*-===//
//
// The host can read the names of a module's kernels without waiting for the
// device, unlike its variables. So a descriptor is the name of an empty kernel:
//
//   __gpuopt_descriptor_KEY_BYTES
//
// KEY is the hash of the described kernel's symbol. Both are in hexadecimal,
// but in BYTES the letters g to z stand for 1 to 20 digits 0, and G to Z for as
// many digits f. The runtime includes this header, so it uses nothing of
// LLVM's.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_LAUNCH_DESCRIPTORNAME_H
#define GPUOPT_LAUNCH_DESCRIPTORNAME_H

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace gpuopt::descriptor {

constexpr std::string_view NamePrefix = "__gpuopt_descriptor_";
constexpr unsigned KeyDigits = 16, LongestRun = 20;
constexpr size_t BytesOffset = NamePrefix.size() + KeyDigits + 1;

/// 64-bit FNV-1a.
inline uint64_t hashSymbol(std::string_view Symbol) {
  uint64_t Hash = 0xcbf29ce484222325;
  for (unsigned char C : Symbol)
    Hash = (Hash ^ C) * 0x100000001b3;
  return Hash;
}

inline std::string encodeName(std::string_view Kernel, std::string_view Bytes) {
  constexpr char Hex[] = "0123456789abcdef";
  std::string Name(NamePrefix);
  uint64_t Key = hashSymbol(Kernel);
  for (unsigned I = KeyDigits; I--;)
    Name += Hex[Key >> 4 * I & 0xf];
  Name += '_';
  for (unsigned char Byte : Bytes)
    for (int Digit : {Byte >> 4, Byte & 0xf}) {
      char Run = Digit ? 'G' : 'g', &Last = Name.back();
      if (Digit != 0 && Digit != 0xf)
        Name += Hex[Digit];
      else if (Last >= Run && unsigned(Last - Run) + 1 < LongestRun)
        ++Last;
      else
        Name += Run;
    }
  return Name;
}

inline std::optional<unsigned> digitValue(char C) {
  if (C >= '0' && C <= '9')
    return C - '0';
  if (C >= 'a' && C <= 'f')
    return C - 'a' + 10;
  return std::nullopt;
}

/// The key, if \p Name is a descriptor's.
inline std::optional<uint64_t> decodeKey(std::string_view Name) {
  if (Name.size() < BytesOffset ||
      std::memcmp(Name.data(), NamePrefix.data(), NamePrefix.size()) != 0)
    return std::nullopt;
  uint64_t Key = 0;
  for (unsigned I = 0; I != KeyDigits; ++I) {
    std::optional<unsigned> Digit = digitValue(Name[NamePrefix.size() + I]);
    if (!Digit)
      return std::nullopt;
    Key = Key << 4 | *Digit;
  }
  return Key;
}

/// Counts the bytes in \p Name, and stores them unless \p Bytes is null. A
/// malformed name has none.
inline size_t decodeBytes(std::string_view Name, char *Bytes) {
  size_t Digits = 0;
  auto Repeat = [&](unsigned Digit, unsigned Times) {
    for (; Times--; ++Digits)
      if (Bytes)
        Bytes[Digits / 2] = static_cast<char>(
            Digits % 2 ? Bytes[Digits / 2] | Digit : Digit << 4);
  };
  for (size_t I = BytesOffset; I < Name.size(); ++I)
    if (char C = Name[I]; C >= 'g' && C <= 'z')
      Repeat(0, C - 'g' + 1);
    else if (C >= 'G' && C <= 'Z')
      Repeat(0xf, C - 'G' + 1);
    else if (std::optional<unsigned> Digit = digitValue(C))
      Repeat(*Digit, 1);
    else
      return 0;
  return Digits % 2 ? 0 : Digits / 2;
}

} // namespace gpuopt::descriptor

#endif // GPUOPT_LAUNCH_DESCRIPTORNAME_H
