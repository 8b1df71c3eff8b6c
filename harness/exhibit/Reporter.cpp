#include "harness/exhibit/Reporter.h"

#include "harness/exhibit/Exhibitor.h"
#include "harness/pipeline/FileFlags.h"
#include "reports/Records.h"
#include "reports/render/Render.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {

static std::string fingerprint(const Finding &F) {
  return utohexstr(xxh3_64bits(F.Reproducer));
}

/// An exhibit is kept with its folder, since the compiler that made it may be
/// mended by now, or on another machine.
static std::optional<Exhibit> keptExhibit(const History::Entry &Found,
                                          const LlcFlags &Given) {
  StringRef Home = sys::path::parent_path(sys::path::parent_path(Found.Path));
  std::optional<json::Object> Fields = expectedToOptional(
      readRecord(Home + "/report/" + Found.What.id() + "/exhibit.json",
                 Exhibit::FormatVersion));
  Exhibit Shown;
  json::Path::Root Root;
  if (!Fields || Fields->getString("of") != fingerprint(*Found.Stored) ||
      !fromJSON(std::move(*Fields), Shown, Root))
    return std::nullopt;
  // The folder may come from anywhere, and lit will run this.
  Shown.Command = harmlessCommand("# " + Shown.Command, Given);
  return Shown;
}

using NamedTexts = std::vector<std::pair<StringRef, std::string>>;

static Error writeAll(const std::string &Folder, const NamedTexts &Files) {
  if (Error E = makeFolder(Folder))
    return E;
  for (const auto &[Name, Text] : Files)
    if (Error E = replaceFile(Folder + "/" + Name, Text))
      return E;
  return Error::success();
}

static NamedTexts filesOf(const History::Entry &Found, const Exhibit &Shown,
                          const LlcFlags &Given) {
  const Finding &F = *Found.Stored;
  NamedTexts Files = {{F.fileName(), F.Reproducer}};
  if (!F.isProblem()) {
    Files.emplace_back("test.mir", renderLitTest(F, Shown));
    Files.emplace_back(
        "bug.md", renderBugReport(Found, Shown, harmlessCommand(F.IR, Given)));
  } else if (!Shown.WrongBody.empty()) {
    Files.emplace_back("answer.txt", Shown.WrongBody);
  }
  if (!F.IR.empty())
    Files.emplace_back("repro.ll", F.IR);
  if (!F.Program.empty())
    Files.emplace_back("program.ll", F.Program);
  if (Shown.Obstacle.empty()) {
    json::Object Fields = std::move(*toJSON(Shown).getAsObject());
    Fields["format"] = Exhibit::FormatVersion;
    Fields["of"] = fingerprint(F);
    Files.emplace_back("exhibit.json", recordText(std::move(Fields)));
  }
  return Files;
}

Error writeReport(const History &All, const std::string &Folder,
                  const CheckOptions &Check, const LlcFlags &Given) {
  Exhibits Shown;
  for (const History::Entry &Found : All.Findings) {
    if (!Found.Stored)
      continue;
    std::string ID = Found.What.id();
    std::optional<Exhibit> Kept = keptExhibit(Found, Given);
    Shown[ID] = Kept ? *Kept : makeExhibit(*Found.Stored, Check, Given);
    std::string Own = (Twine(Folder) + "/report/" + ID).str();
    for (StringRef Path : {sys::path::parent_path(Own), StringRef(Own)})
      if (sys::fs::is_symlink_file(Path))
        return createStringError(
            Path + ": a link, through which no report is written");
    if (Error E = writeAll(Own, filesOf(Found, Shown[ID], Given)))
      return E;
  }
  return writeAll(Folder, {{"index.html", renderPage(All, Shown)},
                           {"junit.xml", renderJUnit(All)},
                           {"summary.md", renderMarkdown(All)}});
}

} // namespace rafuzz
