// Bytes to the text of one function, with its variables still in memory.

#ifndef RAFUZZ_GENERATORS_IR_FUNCTION_H
#define RAFUZZ_GENERATORS_IR_FUNCTION_H

#include "generators/ir/IRGenerator.h"
#include "generators/ir/Offers.h"

namespace rafuzz::gen::ir {

/// With the declarations of its callees.
std::string writeFunction(Offers Offered, const FunctionBytes &From);

} // namespace rafuzz::gen::ir

#endif
