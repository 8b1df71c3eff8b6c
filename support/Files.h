// Reading and writing whole files.

#ifndef RAFUZZ_SUPPORT_FILES_H
#define RAFUZZ_SUPPORT_FILES_H

#include "llvm/Support/Error.h"

namespace rafuzz {

/// Part of the name of whatever is still being written.
inline constexpr llvm::StringLiteral DraftMark = ".draft-";

/// With its parents, and all the permissions that the umask leaves.
llvm::Error makeFolder(const llvm::Twine &Path);
/// The paths in \p Folder, sorted. None if there is no such folder.
llvm::Expected<std::vector<std::string>> listFolder(const llvm::Twine &Folder);

/// \p Bytes without any byte-order mark. UTF-16 is refused.
llvm::Expected<std::string> decodeText(const llvm::Twine &Name,
                                       llvm::StringRef Bytes);
/// The same for a file.
llvm::Expected<std::string> readFile(const llvm::Twine &Path);
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Text);
/// For a file that the user names: where its links lead. Fails for anything but
/// a regular file or a new one.
llvm::Expected<std::string> resolveOutput(llvm::StringRef Path);
/// \p Path has its old contents or all of \p Text, whenever we are killed. A
/// link is replaced and not followed, and a device or a pipe is refused.
llvm::Error replaceFile(const llvm::Twine &Path, llvm::StringRef Text);

} // namespace rafuzz

#endif
