// librafuzz is linked from our archives, of which the linker takes only what
// something needs.

#include "rafuzz/Testing.h"
#include "rafuzz/Text.h"

#include <tuple>

namespace rafuzz::problem {

[[gnu::used]] constexpr std::tuple EntryPoints = {&builtInMachine, &generate,
                                                  &judge, &serve};

} // namespace rafuzz::problem
