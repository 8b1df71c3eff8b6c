// The targets that have a description folder.

#ifndef RAFUZZ_GENERATORS_DESCRIPTIONS_H
#define RAFUZZ_GENERATORS_DESCRIPTIONS_H

#include "generators/Description.h"

namespace rafuzz::gen {

std::unique_ptr<Description> describeX86();
std::unique_ptr<Description> describeAArch64();
std::unique_ptr<Description> describeR600();

struct NamedDescription {
  llvm::StringRef Name;
  std::unique_ptr<Description> (*Create)();
};

inline constexpr NamedDescription Descriptions[] = {
    {"x86", describeX86},
    {"aarch64", describeAArch64},
    {"r600", describeR600},
};

} // namespace rafuzz::gen

#endif
