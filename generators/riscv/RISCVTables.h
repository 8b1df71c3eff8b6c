#ifndef RAFUZZ_GENERATORS_RISCV_RISCVTABLES_H
#define RAFUZZ_GENERATORS_RISCV_RISCVTABLES_H

#include "generators/Description.h"

namespace rafuzz::gen {

Tables riscvTables();

} // namespace rafuzz::gen

#endif
