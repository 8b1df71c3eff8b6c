// Liveness by the byte. Bytes are live where some path has written them and
// some path will read them, so a lane that was never defined holds no register.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_LIVENESS_H
#define RAFUZZ_ORACLES_INTERFERENCE_LIVENESS_H

#include "oracles/interference/Program.h"

namespace rafuzz::interference {

/// Fills in `Block::LiveIn` and `Access::LiveAfter`. Works one unit at a time,
/// so the cost is the total length of the live ranges.
void computeLiveness(Program &P);

} // namespace rafuzz::interference

#endif
