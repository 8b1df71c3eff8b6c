// A function that has failed, and that can be compiled again in other ways.

#ifndef RAFUZZ_HARNESS_TRIAGE_SUSPECT_H
#define RAFUZZ_HARNESS_TRIAGE_SUSPECT_H

#include "harness/reduce/Goal.h"
#include "harness/triage/Triggers.h"

namespace rafuzz {

struct Amendment {
  std::vector<Trigger *> Removed = {};
  /// They take the place of the suspect's own.
  LlcFlags Flags = {};
  /// The suspect does without these.
  LlcFlags Dropped = {};

  /// Whether the last of the triggers was there.
  bool applyTo(llvm::MachineFunction &MF) const {
    bool WasThere = true;
    for (Trigger *Remove : Removed)
      WasThere = Remove(MF);
    return WasThere;
  }
  void applyTo(LlcFlags &Command) const {
    for (const LlcFlags::Flag &Each :
         concat<const LlcFlags::Flag>(Dropped.all(), Flags.all()))
      Command.remove(Each.Name);
    Command.append(Flags);
  }
};

class Suspect {
public:
  virtual ~Suspect() = default;

  /// In a child. Nothing if the function lacks the last trigger of \p Change.
  virtual std::optional<Outcome> retry(const CheckOptions &On,
                                       const Amendment &Change) = 0;
  /// Those that were not drawn at random.
  virtual const LlcFlags &flags() const = 0;
  /// Its place in a campaign. It then had other functions before it, which a
  /// retry lacks.
  virtual std::optional<uint64_t> index() const { return std::nullopt; }
  /// As a user would get it.
  virtual std::optional<Candidate> text() = 0;
};

} // namespace rafuzz

#endif
