// The files of an output folder.

#ifndef RAFUZZ_REPORTS_FILES_H
#define RAFUZZ_REPORTS_FILES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace rafuzz {

/// Part of the name of whatever is still being written.
inline constexpr llvm::StringLiteral DraftMark = ".draft-";

llvm::Error makeFolder(const llvm::Twine &Path);
/// The paths in \p Folder, sorted. None if there is no such folder.
llvm::Expected<std::vector<std::string>> listFolder(const llvm::Twine &Folder);

llvm::Expected<std::string> readFile(const llvm::Twine &Path);
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Text);
/// \p Path has its old contents or all of \p Text, whenever we are killed.
llvm::Error replaceFile(const llvm::Twine &Path, llvm::StringRef Text);

/// A JSON object whose "format" is at most \p Newest.
llvm::Expected<llvm::json::Object> readRecord(const llvm::Twine &Path,
                                              int Newest);
std::string recordText(llvm::json::Object Fields);
llvm::Error damaged(const llvm::Twine &Path, const llvm::Twine &How);
/// Whether readRecord failed with \p E because a newer rafuzz wrote the file.
bool isTooNew(llvm::Error E);

/// Seconds since 1970.
double currentTime();
/// "2026-01-31T02:00:00Z"
std::string timeText(double Time);

} // namespace rafuzz

#endif
