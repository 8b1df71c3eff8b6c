// Runs an llc that is not ours.

#ifndef RAFUZZ_HARNESS_OUTSIDE_LLC_H
#define RAFUZZ_HARNESS_OUTSIDE_LLC_H

#include "harness/pipeline/LlcFlags.h"
#include "harness/process/ProcessPool.h"
#include "support/MIRText.h"

namespace rafuzz {

struct LlcRun {
  enum class Status { Succeeded, Refused, Crashed, Hung };

  Status How = Status::Succeeded;
  std::string Output;
  std::string Log;

  bool succeeded() const { return How == Status::Succeeded; }
  /// The error that made llc give up, without its place.
  std::string complaint() const;
  /// The function that the log blames, if it names one.
  std::string culprit() const;
  bool ranOutOfRegisters() const;
  /// The parser runs the verifier, and aborts outside any pass.
  bool rejectsInput() const;
  /// `crash` or `hang` with the pass, or `unknown` if llc refused its input.
  Outcome failure() const;
};

/// The instruction for which llc refused a function, if \p O names one.
std::string refusedOpcode(const Outcome &O);
/// The one that a parser's \p Message names, if it does.
std::string unknownOpcode(llvm::StringRef Message);

class Llc {
public:
  Llc(std::string Path, const Limits &Bounds)
      : Path(std::move(Path)), Bounds(Bounds) {}

  /// Compiles \p Text, which is IR, bitcode or MIR.
  LlcRun run(llvm::StringRef Text, bool IsMIR, const LlcFlags &Flags) const;

  /// The same for a question about llc itself, which is asked only once.
  LlcRun ask(llvm::StringRef Text, bool IsMIR, const LlcFlags &Flags) const;

  /// How this llc numbers the register classes of the target in \p Flags, which
  /// has about \p Expected of them.
  ClassNumbers classNumbers(const LlcFlags &Flags, unsigned Expected) const;

private:
  std::string Path;
  Limits Bounds;
};

} // namespace rafuzz

#endif
