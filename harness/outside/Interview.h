// What an outside llc tells about itself: its options, its passes and its
// dialect. Nothing here goes by its version, since a bisection meets every
// state between two releases.

#ifndef RAFUZZ_HARNESS_OUTSIDE_INTERVIEW_H
#define RAFUZZ_HARNESS_OUTSIDE_INTERVIEW_H

#include "harness/compiler/Compiler.h"
#include "harness/outside/Llc.h"
#include "harness/outside/PassList.h"
#include "support/dialect/Dialect.h"

#include "llvm/ADT/StringSet.h"

namespace rafuzz {

class Interview {
public:
  explicit Interview(Llc Program) : Program(std::move(Program)) {}

  const Llc &program() const { return Program; }

  /// What --version prints.
  std::string banner();
  bool hasOption(llvm::StringRef Name);

  /// The whole pipeline for the flags of \p How, which name the triple.
  llvm::Expected<const PassList &> passes(const Request &How);
  /// \p Flags as this llc takes them, if \p Passes is its pipeline.
  LlcFlags spell(LlcFlags Flags, const PassList &Passes);
  /// The same with what makes it print MIR whatever state that is in.
  LlcFlags spellForRun(LlcFlags Flags, const PassList &Passes);

  /// \p MIR in its dialect for the target of \p How, which has about
  /// \p NumClasses register classes.
  std::string translate(llvm::StringRef MIR, const Request &How,
                        unsigned NumClasses);
  /// What it has \p Printed, without the names that we would misread.
  std::string translateBack(std::string Printed, const Request &How) const;
  /// Takes in a \p Complaint of its parser, for all processes of the command.
  /// False if translate() would run into it again.
  bool learn(llvm::StringRef Complaint, Novelties New, const Request &How);

private:
  /// Has llc read a function with these \p Instructions.
  LlcRun read(llvm::StringRef Instructions, const Request &How,
              bool Verifies = false) const;
  bool hasOpcode(llvm::StringRef Name, const Request &How) const;
  /// Whether it gives a RISC-V opcode in \p MIR another meaning than we do.
  bool differsOnVectors(llvm::StringRef MIR, const Request &How) const;
  bool teach(Dialect &Spoken, llvm::StringRef Complaint, Novelties New,
             const Request &How) const;
  Dialect &dialect(const Request &How);
  void findClasses(llvm::ArrayRef<std::string> Wanted, unsigned NumClasses,
                   const Request &How);

  Llc Program;
  std::optional<llvm::StringSet<>> Options;
  llvm::StringMap<PassList> Pipelines;
  struct Learned {
    Dialect Spoken;
    size_t NumLessons = 0;
  };
  /// By triple.
  llvm::StringMap<Learned> Dialects;
};

} // namespace rafuzz

#endif
