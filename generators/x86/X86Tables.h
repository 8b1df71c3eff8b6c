#ifndef RAFUZZ_GENERATORS_X86_X86TABLES_H
#define RAFUZZ_GENERATORS_X86_X86TABLES_H

#include "generators/Description.h"

namespace rafuzz::gen {

/// The first is in 32-bit mode, and the others in 64-bit mode.
enum class X86Level : uint8_t { SSE, AVX2, AVX512 };

Tables x86Tables(X86Level Level);

} // namespace rafuzz::gen

#endif
