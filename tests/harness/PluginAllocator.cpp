// An allocator for `llc -load`, under a name that rafuzz does not know.

#include "llvm/CodeGen/RegAllocRegistry.h"

namespace llvm {
FunctionPass *createBasicRegisterAllocator();
} // namespace llvm

static llvm::RegisterRegAlloc Plugin("plugin", "basic, by another name",
                                     llvm::createBasicRegisterAllocator);
