#ifndef RAFUZZ_GENERATORS_X86_X86TABLES_H
#define RAFUZZ_GENERATORS_X86_X86TABLES_H

#include "generators/Description.h"

namespace rafuzz::gen {

/// 64-bit mode has AVX-512, and 32-bit mode has SSE 4.2.
Tables x86Tables(bool Is64Bit);

} // namespace rafuzz::gen

#endif
