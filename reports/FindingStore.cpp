#include "reports/FindingStore.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdio>
#include <fcntl.h>

using namespace llvm;

namespace rafuzz {

std::string Prerequisites::str() const {
  if (Options.empty())
    return "";
  return "needs " + join(Options, " ") +
         (UnofferedOption ? ", which the target does not offer" : "") +
         (Advisors ? "; reproduces in rafuzz only" : "");
}

static Error writeFile(const std::string &Path, StringRef Text) {
  std::error_code Problem;
  raw_fd_ostream OS(Path, Problem);
  if (!Problem) {
    OS << Text;
    OS.close();
    Problem = OS.error();
    OS.clear_error();
  }
  return Problem ? createFileError(Path, Problem) : Error::success();
}

static Error writeFinding(const std::string &Folder, const Finding &F) {
  json::Object Fields = std::move(*toJSON(F.What).getAsObject());
  Fields["format"] = FindingStore::FormatVersion;
  Fields["id"] = F.What.id();
  Fields["title"] = jsonText(F.What.title());
  Fields["reproduces"] = F.Reproduces;
  Fields["needs"] = json::Object{{"options", F.Needs.Options},
                                 {"unoffered_option", F.Needs.UnofferedOption},
                                 {"advisors", F.Needs.Advisors}};
  for (const auto &[Key, Value] : F.Origin)
    Fields[Key] = Value;
  if (Error E = writeFile(Folder + "/repro.mir", F.Reproducer))
    return E;
  if (!F.Unreduced.empty())
    if (Error E = writeFile(Folder + "/unreduced.mir", F.Unreduced))
      return E;
  return writeFile(Folder + "/finding.json",
                   formatv("{0:2}\n", json::Value(std::move(Fields))).str());
}

std::string FindingStore::pathOf(StringRef ID) const {
  return Folder + "/" + ID.str();
}

bool FindingStore::contains(StringRef ID) const {
  return sys::fs::exists(pathOf(ID));
}

Error FindingStore::add(const Finding &F) const {
  return contains(F.What.id()) ? Error::success() : publish(F, false);
}

Error FindingStore::replace(const Finding &F) const {
  return publish(F, contains(F.What.id()));
}

Error FindingStore::publish(const Finding &F, bool Replaces) const {
  std::string ID = F.What.id();
  // Beside the store, so that a kill leaves nothing half-written inside it.
  SmallString<128> Draft;
  sys::fs::createUniquePath(Folder + ".draft-%%%%%%%%", Draft,
                            /*MakeAbsolute=*/false);
  for (StringRef Path : {StringRef(Folder), Draft.str()})
    if (std::error_code Problem = sys::fs::create_directories(Path))
      return createFileError(Path, Problem);

  Error Result = writeFinding(Draft.str().str(), F);
  if (!Result &&
      renameat2(AT_FDCWD, Draft.c_str(), AT_FDCWD, pathOf(ID).c_str(),
                Replaces ? RENAME_EXCHANGE : 0)) {
    std::error_code Problem = errnoAsErrorCode();
    if (!contains(ID))
      Result = createFileError(pathOf(ID), Problem);
  }
  // A draft that cannot be removed does no harm.
  [[maybe_unused]] std::error_code Ignored = sys::fs::remove_directories(Draft);
  return Result;
}

} // namespace rafuzz
