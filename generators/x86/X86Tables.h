#ifndef RAFUZZ_GENERATORS_X86_X86TABLES_H
#define RAFUZZ_GENERATORS_X86_X86TABLES_H

#include "generators/Description.h"

namespace rafuzz::gen {

/// Only what \p For has. In 32-bit mode, vectors go no further than SSE.
Tables x86Tables(const llvm::MCSubtargetInfo &For);

} // namespace rafuzz::gen

#endif
