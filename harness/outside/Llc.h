// Runs an llc that is not ours, and reads its log.

#ifndef RAFUZZ_HARNESS_OUTSIDE_LLC_H
#define RAFUZZ_HARNESS_OUTSIDE_LLC_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/process/ProcessPool.h"

#include <map>

namespace rafuzz {

struct LlcRun {
  enum class Status : uint8_t { Succeeded, Refused, Crashed, Hung };

  Status How = Status::Succeeded;
  std::string Output;
  std::string Log;

  bool succeeded() const { return How == Status::Succeeded; }
  /// The error that made llc give up, without its place.
  std::string complaint() const;
  /// The line of the input at which the parser stopped, or zero.
  unsigned lineOfComplaint() const;
  /// The function that the log blames, if it names one.
  std::string culprit() const;
  /// llc goes on after the errors of a pass. These are they, by function, with
  /// an empty name where the log does not tell.
  std::map<std::string, LlcRun> errorsOfPasses() const;
  bool ranOutOfRegisters() const;
  /// The parser runs the verifier, and aborts outside any pass.
  bool rejectsInput() const;
  /// `crash` or `hang` with the pass, or `unknown` if llc refused its input.
  Outcome failure() const;
};

class Llc {
public:
  explicit Llc(std::string Path) : Path(std::move(Path)) {}

  const std::string &path() const { return Path; }

  /// Compiles \p Text, which is IR, bitcode or MIR. \p Flags are in this llc's
  /// spelling.
  LlcRun run(llvm::StringRef Text, bool IsMIR, const LlcFlags &Flags,
             const Limits &Bounds) const;

  /// The same for a question about llc itself, which all the processes of a
  /// command ask only once.
  LlcRun ask(llvm::StringRef MIR, const LlcFlags &Flags,
             const Limits &Bounds) const;

  /// An error that names this llc, if with \p Flags it cannot even compile a
  /// function that only returns. No input is then to blame for a failure.
  llvm::Error checkWorks(const LlcFlags &Flags, const Limits &Bounds) const;

private:
  std::string Path;
};

} // namespace rafuzz

#endif
