// The llc command in a comment on a file's first line. A file may come from
// anywhere, and some of llc's flags run programs or write files, so only flags
// that are known to be harmless are taken from one.

#ifndef RAFUZZ_HARNESS_PIPELINE_FILEFLAGS_H
#define RAFUZZ_HARNESS_PIPELINE_FILEFLAGS_H

#include "harness/pipeline/LlcFlags.h"

namespace rafuzz {

struct FileFlags {
  /// What the user has \p Given is accepted too, with the user's values.
  static FileFlags read(llvm::StringRef Text, const LlcFlags &Given = {});

  bool HasCommand = false;
  LlcFlags Accepted;
  /// As they were spelled.
  std::vector<std::string> Refused;
  /// The text after the command.
  llvm::StringRef Body;

  /// Names the refused flags. Empty if there are none.
  std::string warning() const;
  static std::string describeRefusal(const std::vector<std::string> &Flags);
};

bool isHarmless(const LlcFlags::Flag &F);

/// The command of \p Text with only the accepted flags, and with the passes as
/// it spells them.
std::string harmlessCommand(llvm::StringRef Text, const LlcFlags &Given);

/// The lines that FileFlags::read takes back. \p Spelled are \p Flags as one
/// compiler takes them.
std::string commandLines(const LlcFlags &Flags, const LlcFlags &Spelled,
                         bool IsMIR);

/// llc tells the language by the name of a file. These add to the command of \p
/// Text the flag that lets it stand under the other name.
std::string asIRInPlaceOfMIR(llvm::StringRef Text);
std::string asMIRInPlaceOfIR(llvm::StringRef Text);

} // namespace rafuzz

#endif
