// A terminal gets one line that keeps changing, and a log gets plain lines.

#ifndef RAFUZZ_HARNESS_CLI_PROGRESSLINE_H
#define RAFUZZ_HARNESS_CLI_PROGRESSLINE_H

#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>

namespace rafuzz {

class ProgressLine {
public:
  void show(double Seconds, llvm::StringRef Text) {
    if (IsTerminal) {
      clear();
      llvm::errs() << Text;
    } else if (Seconds >= NextLine) {
      NextLine = Seconds + std::clamp(Seconds / 10, 10., 300.);
      llvm::errs() << Text << '\n';
    }
  }
  void clear() const {
    if (IsTerminal)
      llvm::errs() << "\r\033[K";
  }

private:
  bool IsTerminal = llvm::sys::Process::StandardErrIsDisplayed();
  double NextLine = 10;
};

} // namespace rafuzz

#endif
