#include "harness/cases/ProblemCase.h"

#include "rafuzz/Testing.h"

using namespace llvm;

namespace rafuzz {

const problem::Machine &ProblemSetting::machineOf(StringRef Target) const {
  return *std::ranges::find(Machines, Target, &problem::Machine::Name);
}

problem::Function functionOf(const Case &C) {
  problem::Function F =
      generate(C.Setting->machineOf(C.Target), C.Setting->For, C.Bytes);
  F.Name = C.name();
  return F;
}

} // namespace rafuzz
