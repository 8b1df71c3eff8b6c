#ifndef RAFUZZ_GENERATORS_AMDGCN_AMDGCNTABLES_H
#define RAFUZZ_GENERATORS_AMDGCN_AMDGCNTABLES_H

#include "generators/Description.h"

namespace rafuzz::gen::amdgcn {

/// The first has waves of 64, accumulation registers and aligned tuples, and
/// reaches its stack by buffer instructions. The second has none of that.
enum class GPU : uint8_t { GFX90A, GFX1100 };

Tables tablesOf(GPU Which);

/// "sub2_sub3"
std::string subRegisterName(unsigned FirstWord, unsigned Words);

} // namespace rafuzz::gen::amdgcn

#endif
