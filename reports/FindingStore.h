// Findings on disk: one folder for each signature.

#ifndef RAFUZZ_REPORTS_FINDINGSTORE_H
#define RAFUZZ_REPORTS_FINDINGSTORE_H

#include "reports/Outcome.h"

#include "llvm/Support/Error.h"

namespace rafuzz {

/// What a finding takes beyond the defaults of a stock llc.
struct Prerequisites {
  std::vector<std::string> Options;
  /// One of them forces on what the target does not support.
  bool UnofferedOption = false;
  /// One of them has rafuzz advise greedy, which no llc can repeat.
  bool Advisors = false;

  /// "needs -terminal-rule=1", or nothing.
  std::string str() const;
};

struct Finding {
  Outcome What;
  /// MIR whose first line is the llc command. IR, under `-x=ir`, only if the
  /// fault does not survive as MIR. Or a neutral problem.
  std::string Reproducer;
  /// Whether the reproducer, read back as text, gave the same signature.
  bool Reproduces = false;
  /// Further fields of finding.json: where the case came from.
  llvm::json::Object Origin;
  Prerequisites Needs = {};
  /// What the reproducer was reduced from. The witness belongs to this one.
  std::string Unreduced = {};
  /// If any is known, IR with which llc shows the same from its first pass on.
  /// Its first line is the command.
  std::string IR = {};
  /// That IR with a `main` that prints the wrong value.
  std::string Program = {};

  /// What a reduction starts from. IR that a search has found is of another
  /// function than the reproducer, and has been reduced.
  const std::string &leadingText() const {
    return IR.empty() || Origin.get("lifted") ? Reproducer : IR;
  }

  bool isProblem() const;
  /// Those of the two reproducers in its folder.
  llvm::StringRef fileName() const;
  llvm::StringRef unreducedFileName() const;

  /// Of the LLVM that it was found in. Empty if that was not noted.
  std::string version() const;
  /// Whether `rafuzz reduce` could make more of it.
  bool awaitsReduction() const;
};

class FindingStore {
public:
  static constexpr int FormatVersion = 1;

  /// Findings go in \p Folder/ID. The folder is made with the first of them.
  explicit FindingStore(std::string Folder) : Folder(std::move(Folder)) {}

  std::string pathOf(llvm::StringRef ID) const;
  bool contains(llvm::StringRef ID) const;
  /// The finding appears whole or not at all. One that is there is kept.
  llvm::Error add(const Finding &F) const;
  /// Swaps \p F for the stored finding with its signature, in one step where
  /// the file system can.
  llvm::Error replace(const Finding &F) const;
  /// Moves a finding out of the store, to "replaced" beside it.
  llvm::Error setAside(llvm::StringRef ID) const;

  /// The path of the reproducer in the folder \p Path, whether or not it is
  /// there.
  static std::string reproducerIn(const std::string &Path);
  /// The finding in the folder \p Path.
  static llvm::Expected<Finding> read(const std::string &Path);

private:
  llvm::Error publish(const Finding &F, bool Replaces) const;

  std::string Folder;
};

} // namespace rafuzz

#endif
