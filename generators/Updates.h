// Steps that update a variable in place, with the copies that programs have
// around such updates.

#ifndef RAFUZZ_GENERATORS_UPDATES_H
#define RAFUZZ_GENERATORS_UPDATES_H

#include "generators/Builder.h"

namespace rafuzz::gen {

/// `a = a + b; b = a`, and the like: a result replaces one of its own inputs.
void addWriteBack(Builder &B);
/// `x = a++ < n ? y : z`: the old value dies after the update.
void addTestOfOldValue(Builder &B);
/// `saved = a; a += x`, or `a = saved`. A variable always has the same backup.
void addBackup(Builder &B);

} // namespace rafuzz::gen

#endif
