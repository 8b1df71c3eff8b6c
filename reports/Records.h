// The JSON files of an output folder, each with its format version.

#ifndef RAFUZZ_REPORTS_RECORDS_H
#define RAFUZZ_REPORTS_RECORDS_H

#include "support/Files.h"

#include "llvm/Support/JSON.h"

namespace rafuzz {

/// Refuses nesting so deep that the parser would run out of stack.
llvm::Expected<llvm::json::Value> readJSON(const llvm::Twine &Path);
/// A JSON object whose "format" is at most \p Newest.
llvm::Expected<llvm::json::Object> readRecord(const llvm::Twine &Path,
                                              int Newest);
/// Use this and not erase: LLVM 19 reads freed memory when it copies an object
/// from which a field was erased.
llvm::json::Object withoutFields(const llvm::json::Object &Fields,
                                 llvm::ArrayRef<llvm::StringRef> Keys);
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
