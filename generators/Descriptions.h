// The targets that have a description folder.

#ifndef RAFUZZ_GENERATORS_DESCRIPTIONS_H
#define RAFUZZ_GENERATORS_DESCRIPTIONS_H

#include "generators/Description.h"

namespace rafuzz::gen {

std::unique_ptr<Description> describeX86();

struct NamedDescription {
  llvm::StringRef Name;
  std::unique_ptr<Description> (*Create)();
};

inline constexpr NamedDescription Descriptions[] = {
    {"x86", describeX86},
};

} // namespace rafuzz::gen

#endif
