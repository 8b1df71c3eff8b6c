// The targets that have a description folder.

#ifndef RAFUZZ_GENERATORS_DESCRIPTIONS_H
#define RAFUZZ_GENERATORS_DESCRIPTIONS_H

#include "generators/Description.h"

namespace rafuzz::gen {

std::unique_ptr<Description> describeX86();
std::unique_ptr<Description> describeAArch64();
std::unique_ptr<Description> describeR600();
std::unique_ptr<Description> describeRISCV();
std::unique_ptr<Description> describeGFX90A();
std::unique_ptr<Description> describeGFX1100();
std::unique_ptr<Description> describeI386();
std::unique_ptr<Description> describeBigEndianAArch64();

struct NamedDescription {
  llvm::StringRef Name;
  std::unique_ptr<Description> (*Create)();
  /// As a signature names it.
  llvm::StringRef Family;
  /// Whether a campaign has it unless it is told its targets.
  bool IsDefault;
  /// Separated by spaces.
  llvm::StringRef OtherSpellings = "";
};

inline constexpr NamedDescription Descriptions[] = {
    {"x86", describeX86, "x86", true, "x86_64 x86-64 x64 amd64"},
    {"aarch64", describeAArch64, "aarch64", true, "arm64"},
    {"r600", describeR600, "r600", true},
    {"riscv64", describeRISCV, "riscv", true, "riscv risc-v rv64"},
    {"i386", describeI386, "x86", false, "i486 i586 i686 x86_32 x86-32 ia32"},
    {"aarch64_be", describeBigEndianAArch64, "aarch64", false, "arm64_be"},
    {"amdgcn", describeGFX90A, "amdgcn", true, "amdgpu gcn gfx90a"},
    {"gfx1100", describeGFX1100, "amdgcn", false, "gfx11"},
};

} // namespace rafuzz::gen

#endif
