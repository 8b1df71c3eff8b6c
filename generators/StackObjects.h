// Memory in the frame that the function writes and reads back.

#ifndef RAFUZZ_GENERATORS_STACKOBJECTS_H
#define RAFUZZ_GENERATORS_STACKOBJECTS_H

#include "generators/Builder.h"

namespace rafuzz::gen {

/// The type of some variable that has a fixed size.
const Type &pickStorableType(Builder &B);
/// Stores a value at \p Where, which later steps may then use.
void fillStackObject(Builder &B, const Type &Ty, const Address &Where);
/// Loads a value from \p Where, and makes use of it.
void readStackObject(Builder &B, const Type &Ty, const Address &Where);

/// Reads or writes an object, or adds a small one.
void addStackAccess(Builder &B);

} // namespace rafuzz::gen

#endif
