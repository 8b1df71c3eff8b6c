// The targets that have a description folder.

#ifndef RAFUZZ_GENERATORS_DESCRIPTIONS_H
#define RAFUZZ_GENERATORS_DESCRIPTIONS_H

#include "generators/Description.h"

namespace rafuzz::gen {

std::unique_ptr<Description> describeX86();
std::unique_ptr<Description> describeAArch64();
std::unique_ptr<Description> describeR600();
std::unique_ptr<Description> describeI386();
std::unique_ptr<Description> describeBigEndianAArch64();

struct NamedDescription {
  llvm::StringRef Name;
  std::unique_ptr<Description> (*Create)();
  /// For a variant, which a default campaign leaves out: its target.
  llvm::StringRef VariantOf = "";
};

inline constexpr NamedDescription Descriptions[] = {
    {"x86", describeX86},
    {"aarch64", describeAArch64},
    {"r600", describeR600},
    {"i386", describeI386, "x86"},
    {"aarch64_be", describeBigEndianAArch64, "aarch64"},
};

} // namespace rafuzz::gen

#endif
