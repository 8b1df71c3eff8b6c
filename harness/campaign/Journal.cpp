#include "harness/campaign/Journal.h"

#include "reports/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace llvm;

namespace rafuzz {

/// A killed campaign holds its lock until the kernel has torn it down.
static constexpr std::chrono::milliseconds LockPatience(500);

/// The lock goes with the process, and forked workers do not inherit it.
static Error lock(const std::string &Folder, int &Descriptor) {
  std::string Path = Folder + "/.lock";
  std::error_code Problem =
      sys::fs::openFileForWrite(Path, Descriptor, sys::fs::CD_OpenAlways);
  if (!Problem)
    Problem = sys::fs::tryLockFile(Descriptor, LockPatience);
  if (Problem == std::errc::no_lock_available)
    return createStringError(
        Folder + ": another campaign is using this folder; give each its own "
                 "--out, and merge them with 'rafuzz report'");
  return Problem ? createFileError(Path, Problem) : Error::success();
}

static void removeDrafts(const std::string &Folder) {
  for (const std::string &Path : expectedToOptional(listFolder(Folder))
                                     .value_or(std::vector<std::string>())) {
    StringRef Suffix = sys::path::filename(Path).rsplit(DraftMark).second;
    if (Suffix.size() != 8 || !all_of(Suffix, isHexDigit))
      continue;
    std::ignore = sys::fs::is_directory(Path)
                      ? sys::fs::remove_directories(Path)
                      : sys::fs::remove(Path);
  }
}

Expected<std::unique_ptr<Journal>> Journal::open(const std::string &Folder) {
  for (StringRef Part : {"/findings", "/runs"}) {
    if (Error E = makeFolder(Folder + Part))
      return E;
    if (auto Problem =
            sys::fs::access(Folder + Part, sys::fs::AccessMode::Write))
      return createFileError(Folder + Part, Problem);
  }
  std::unique_ptr<Journal> Self(new Journal);
  if (Error E = lock(Folder, Self->Lock))
    return E;
  removeDrafts(Folder);
  removeDrafts(Folder + "/runs");

  if (Error E = RunRecord::pathsIn(Folder).moveInto(Self->EarlierPaths))
    return E;
  erase_if(Self->EarlierPaths,
           [](StringRef Path) { return !RunRecord::numberOf(Path); });
  unsigned Last = 0;
  for (StringRef Path : Self->EarlierPaths)
    Last = std::max(Last, *RunRecord::numberOf(Path));
  Self->Path = formatv("{0}/runs/{1,0+6}.json", Folder, Last + 1);
  Self->Past = History::read(Folder);
  Self->Run.Started = Self->Run.Updated = currentTime();
  return Self;
}

Journal::~Journal() {
  if (Lock >= 0)
    close(Lock);
}

Error Journal::resume() {
  for (const std::string &Earlier : reverse(EarlierPaths)) {
    std::optional<RunRecord> Last =
        expectedToOptional(RunRecord::read(Earlier));
    if (Last && Last->IsReplay)
      continue;
    if (!Last || Last->IsFinished || Last->Key != Run.Key)
      break;
    // It is the latest run again.
    if (std::error_code Problem = sys::fs::rename(Earlier, Path))
      return createFileError(Earlier, Problem);
    Run = std::move(*Last);
    Run.Summary.WasResumed = true;
    break;
  }
  return Error::success();
}

Error Journal::save() const { return replaceFile(Path, Run.text()); }

} // namespace rafuzz
