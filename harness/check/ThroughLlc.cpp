#include "harness/check/Task.h"
namespace rafuzz {
llvm::Error judgeThroughLlc(const Task &, const Agenda &,
                            const CheckOptions &) {
  return llvm::createStringError("--llc is not available yet");
}
} // namespace rafuzz
