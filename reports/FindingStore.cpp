#include "reports/FindingStore.h"

#include "reports/Records.h"
#include "support/problem/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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

bool fromJSON(const json::Value &Value, Prerequisites &Needs, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("options", Needs.Options) &&
         Fields.map("unoffered_option", Needs.UnofferedOption) &&
         Fields.map("advisors", Needs.Advisors);
}

std::string Finding::version() const {
  return Origin.getString("llvm")
      .value_or(Origin.getString("llc_version").value_or(""))
      .str();
}

bool Finding::awaitsReduction() const {
  const json::Object *Done = Origin.getObject("reduction");
  return Reproduces && isFinding(What.Result) &&
         !(Done && Done->getBoolean("complete") == true);
}

static constexpr StringLiteral MIRFile = "repro.mir",
                               ProblemFile = "problem.txt";

bool Finding::isProblem() const { return problem::isProblemText(Reproducer); }

StringRef Finding::fileName() const {
  return isProblem() ? ProblemFile : MIRFile;
}

StringRef Finding::unreducedFileName() const {
  return isProblem() ? "unreduced.txt" : "unreduced.mir";
}

static std::array<std::pair<std::string, std::string Finding::*>, 3>
optionalFilesOf(const Finding &F) {
  return {{{"/" + F.unreducedFileName().str(), &Finding::Unreduced},
           {"/repro.ll", &Finding::IR},
           {"/program.ll", &Finding::Program}}};
}

std::string FindingStore::reproducerIn(const std::string &Path) {
  std::string OfProblem = Path + "/" + ProblemFile.str();
  return sys::fs::exists(OfProblem) ? OfProblem : Path + "/" + MIRFile.str();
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
  if (Error E = writeFile(Folder + "/" + F.fileName(), F.Reproducer))
    return E;
  for (const auto &[Name, Text] : optionalFilesOf(F))
    if (!(F.*Text).empty())
      if (Error E = writeFile(Folder + Name, F.*Text))
        return E;
  return writeFile(Folder + "/finding.json", recordText(std::move(Fields)));
}

Expected<Finding> FindingStore::read(const std::string &Path) {
  std::string Record = Path + "/finding.json";
  Expected<json::Object> Stored = readRecord(Record, FormatVersion);
  if (!Stored)
    return Stored.takeError();
  Finding F;
  json::Value Whole = json::Object(*Stored);

  json::Path::Root Root("finding");
  json::ObjectMapper Fields(Whole, Root);
  if (!fromJSON(Whole, F.What, Root) ||
      !Fields.map("reproduces", F.Reproduces) ||
      !Fields.mapOptional("needs", F.Needs))
    return damaged(Record, toString(Root.getError()));
  if (Stored->getString("id") != F.What.id())
    return damaged(Record, "\"id\" is not that of its signature");
  json::Value Known = toJSON(F.What);
  std::vector<StringRef> Keys = {"format", "id", "title", "reproduces",
                                 "needs"};
  append_range(Keys, make_first_range(*Known.getAsObject()));
  F.Origin = withoutFields(*Stored, Keys);

  if (Error E = readFile(reproducerIn(Path)).moveInto(F.Reproducer))
    return E;
  if (F.Reproducer.empty())
    return damaged(reproducerIn(Path), "it is empty");
  for (const auto &[Name, Text] : optionalFilesOf(F))
    if (sys::fs::exists(Path + Name))
      if (Error E = readFile(Path + Name).moveInto(F.*Text))
        return E;
  return F;
}

Error FindingStore::setAside(StringRef ID) const {
  std::string Aside = (sys::path::parent_path(Folder) + "/replaced").str();
  if (Error E = makeFolder(Aside))
    return E;
  std::string Path = Aside + "/" + ID.str();
  for (unsigned Copy = 2; sys::fs::exists(Path); ++Copy)
    Path = Aside + "/" + ID.str() + "-" + utostr(Copy);
  if (std::error_code Problem = sys::fs::rename(pathOf(ID), Path))
    return createFileError(pathOf(ID), Problem);
  return Error::success();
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

/// One that another process has put there meanwhile is as good.
static Error moveFolder(const std::string &Draft, const std::string &Path) {
  std::error_code Problem = sys::fs::rename(Draft, Path);
  return Problem && !sys::fs::exists(Path) ? createFileError(Path, Problem)
                                           : Error::success();
}

static Error exchangeFolder(const std::string &Draft, const std::string &Path) {
  if (!renameat2(AT_FDCWD, Draft.c_str(), AT_FDCWD, Path.c_str(),
                 RENAME_EXCHANGE))
    return Error::success();
  // NFS cannot exchange folders. In this order, the finding has its signature
  // and a reproducer whenever we are killed.
  for (StringRef Name :
       {"/unreduced.mir", "/unreduced.txt", "/repro.ll", "/program.ll",
        "/repro.mir", "/problem.txt", "/finding.json"})
    if (std::error_code Problem =
            sys::fs::exists(Draft + Name)
                ? sys::fs::rename(Draft + Name, Path + Name)
                : sys::fs::remove(Path + Name))
      return createFileError(Path + Name, Problem);
  return Error::success();
}

Error FindingStore::publish(const Finding &F, bool Replaces) const {
  std::string ID = F.What.id();
  // Beside the store, so that a kill leaves nothing half-written inside it.
  SmallString<128> Draft;
  sys::fs::createUniquePath("%%%%%%%%", Draft, /*MakeAbsolute=*/false);
  Draft = (Folder + DraftMark + Draft).str();
  for (StringRef Path : {StringRef(Folder), Draft.str()})
    if (Error E = makeFolder(Path))
      return E;

  Error Result = writeFinding(Draft.str().str(), F);
  if (!Result)
    Result = Replaces ? exchangeFolder(Draft.str().str(), pathOf(ID))
                      : moveFolder(Draft.str().str(), pathOf(ID));
  // A draft that cannot be removed does no harm.
  [[maybe_unused]] std::error_code Ignored = sys::fs::remove_directories(Draft);
  return Result;
}

} // namespace rafuzz
