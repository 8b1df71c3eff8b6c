// Liveness by the byte. Bytes are live where some path has written them and
// some path will read them, so a lane that was never defined holds no register.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_LIVENESS_H
#define RAFUZZ_ORACLES_INTERFERENCE_LIVENESS_H

#include "oracles/interference/AccessGraph.h"

namespace rafuzz::interference {

/// Fills in `Block::LiveInChanges` and `Access::LiveAfter`. Works one unit at a
/// time, so the cost is the total length of the live ranges.
void computeLiveness(AccessGraph &P);

/// An instruction names a whole tuple even if some members are dead. After
/// this, a copy, spill or reload reads only the members that are needed at its
/// destination, and members that may be undefined are left to the value oracle.
/// It takes several rounds, so it waits until a conflict shows. False if \p P
/// has no such reads.
bool ignoreDeadMembers(AccessGraph &P);

} // namespace rafuzz::interference

#endif
