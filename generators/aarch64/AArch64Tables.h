#ifndef RAFUZZ_GENERATORS_AARCH64_AARCH64TABLES_H
#define RAFUZZ_GENERATORS_AARCH64_AARCH64TABLES_H

#include "generators/Description.h"

namespace rafuzz::gen {

Tables aarch64Tables(bool HasSVE2);

} // namespace rafuzz::gen

#endif
