// From what a compiler printed as it failed to a cause that is fit for a
// signature.

#ifndef RAFUZZ_REPORTS_CRASHLOG_H
#define RAFUZZ_REPORTS_CRASHLOG_H

#include "oracles/Verdict.h"

#include "llvm/ADT/ArrayRef.h"

namespace rafuzz {

/// The reason where an earlier pass, or the input, is at fault.
inline constexpr llvm::StringLiteral RefusedByCoalescer =
    "the input of the coalescer fails -verify-coalescing";

/// \p Message with registers, numbers and quoted names made anonymous.
std::string withoutParticulars(llvm::StringRef Message);

/// "LiveRange::join" for the demangled
/// "llvm::LiveRange::join(llvm::LiveRange&, int const*)".
std::string shortFunctionName(llvm::StringRef Demangled);

/// `malformed`, for each complaint of the machine verifier in \p Log.
std::vector<Judgement> parseComplaints(llvm::StringRef Log);
/// The first of those.
std::optional<Judgement> parseVerifierReport(llvm::StringRef Log);

/// The last fatal error or failed assertion in \p Log, or nothing.
llvm::StringRef fatalMessage(llvm::StringRef Log);

/// `crash`, or `malformed` if it was the verifier that stopped LLVM. The cause
/// is LLVM's message if it left one, and otherwise the top of \p Frames, which
/// are demangled names, innermost first.
Judgement describeCrash(llvm::StringRef Log,
                        llvm::ArrayRef<std::string> Frames);

/// `crash`, for a program in any language that has left \p Log. The cause is
/// the line that looks most like the reason.
Judgement describeDeath(llvm::StringRef Log, int ExitCode, int Signal);

/// The start of a line of any bytes, fit for a terminal.
std::string shownLine(llvm::StringRef Line);

/// Whether a crash with \p Cause shows only in an LLVM that has assertions.
bool isFailedAssertion(llvm::StringRef Cause);

/// Where a hang was caught is chance, so all have one cause.
Judgement describeHang();

/// The end of a log that llc's signal handler wrote.
struct StackDump {
  std::string PassTitle; ///< "Greedy Register Allocator"
  std::string Function;
  std::vector<std::string> Frames;
};
StackDump parseStackDump(llvm::StringRef Log);

} // namespace rafuzz

#endif
