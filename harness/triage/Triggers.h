// What the known bugs need in a function. Each of these takes its trigger out,
// and tells whether it was there.
//
// Any change may make a failure go by chance, so each changes as little as it
// can. The function must stay valid, and need not keep its meaning.

#ifndef RAFUZZ_HARNESS_TRIAGE_TRIGGERS_H
#define RAFUZZ_HARNESS_TRIAGE_TRIGGERS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace rafuzz {

using Trigger = bool(llvm::MachineFunction &);

#define TRIGGER(Name) Trigger Name;
#include "harness/triage/Triggers.def"

} // namespace rafuzz

#endif
