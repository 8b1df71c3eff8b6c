// The instructions that a linker hint can name.

#ifndef RAFUZZ_ORACLES_PASSES_AARCH64_ACCESSES_H
#define RAFUZZ_ORACLES_PASSES_AARCH64_ACCESSES_H

#include "llvm/ADT/StringRef.h"

namespace rafuzz::aarch64 {

enum class Role : uint8_t { Page, Add, Load, Store };

struct Hintable {
  llvm::StringLiteral Opcode;
  Role Plays;
  /// In assembly: the mnemonic, and the letter of the first register.
  llvm::StringLiteral Mnemonic;
  char Letter;
};

inline constexpr Hintable Hintables[] = {
    {"ADRP", Role::Page, "adrp", 'x'},
    {"ADDXri", Role::Add, "add", 'x'},
    {"LDRXui", Role::Load, "ldr", 'x'},
    {"LDRWui", Role::Load, "ldr", 'w'},
    {"LDRBui", Role::Load, "ldr", 'b'},
    {"LDRHui", Role::Load, "ldr", 'h'},
    {"LDRSui", Role::Load, "ldr", 's'},
    {"LDRDui", Role::Load, "ldr", 'd'},
    {"LDRQui", Role::Load, "ldr", 'q'},
    {"LDRBBui", Role::Load, "ldrb", 'w'},
    {"LDRHHui", Role::Load, "ldrh", 'w'},
    {"LDRSBWui", Role::Load, "ldrsb", 'w'},
    {"LDRSBXui", Role::Load, "ldrsb", 'x'},
    {"LDRSHWui", Role::Load, "ldrsh", 'w'},
    {"LDRSHXui", Role::Load, "ldrsh", 'x'},
    {"LDRSWui", Role::Load, "ldrsw", 'x'},
    {"STRXui", Role::Store, "str", 'x'},
    {"STRWui", Role::Store, "str", 'w'},
    {"STRBui", Role::Store, "str", 'b'},
    {"STRHui", Role::Store, "str", 'h'},
    {"STRSui", Role::Store, "str", 's'},
    {"STRDui", Role::Store, "str", 'd'},
    {"STRQui", Role::Store, "str", 'q'},
    {"STRBBui", Role::Store, "strb", 'w'},
    {"STRHHui", Role::Store, "strh", 'w'},
};

} // namespace rafuzz::aarch64

#endif
