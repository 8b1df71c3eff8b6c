#include "reports/History.h"

#include "reports/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace rafuzz {

StringRef statusName(Status S) {
  static constexpr StringLiteral Names[] = {"new", "back again", "known",
                                            "fixed"};
  return Names[size_t(S)];
}

namespace {

/// When a round began. Latest rounds sort after all others.
struct Round {
  bool IsLatest;
  double Began;

  auto operator<=>(const Round &) const = default;
};

struct Dossier {
  History::Entry Entry;
  /// True if it showed in that round, and false if only its reproducer passed.
  std::map<Round, bool> Shown;
  std::set<std::string> Files;
  bool WasSuppressed = false;

  void see(Round When, double From, double To, const std::string &Version) {
    if (!Entry.FirstSeen || From < Entry.FirstSeen)
      std::tie(Entry.FirstSeen, Entry.FirstVersion) = std::tie(From, Version);
    if (To >= Entry.LastSeen)
      std::tie(Entry.LastSeen, Entry.LastVersion) = std::tie(To, Version);
    Shown[When] = true;
  }

  Status status() const {
    std::optional<bool> Earlier, Latest;
    for (auto [When, HasShown] : Shown)
      if (When.IsLatest)
        Latest = Latest.value_or(false) || HasShown;
      else
        Earlier = HasShown;
    if (!Latest)
      return Earlier == false ? Status::Fixed : Status::Known;
    if (!*Latest)
      return Status::Fixed;
    if (Earlier == false)
      return Status::Back;
    return Earlier || Entry.IsInBaseline || WasSuppressed ? Status::Known
                                                          : Status::New;
  }
};

class Reader {
public:
  void readFolder(const std::string &Folder) {
    std::vector<RunRecord> Runs;
    for (const std::string &Path : listed(RunRecord::pathsIn(Folder), Folder))
      if (Expected<RunRecord> Run = RunRecord::read(Path))
        Runs.push_back(std::move(*Run));
      else
        Result.Problems.push_back({Path, toString(Run.takeError())});

    std::vector<Round> Rounds = roundsOf(Runs);
    for (auto [Run, When] : zip(Runs, Rounds))
      addRun(Run, When);
    for (StringRef Store : {"/findings", "/undecided"})
      for (const std::string &Path : listed(listFolder(Folder + Store), Folder))
        if (sys::fs::is_directory(Path))
          addStored(Path, Rounds.empty() ? Round{true, 0} : Rounds.back());
  }

  History finish(const Suppressions &Baseline) {
    applyPasses();
    for (auto &[ID, Each] : Dossiers) {
      Each.Entry.IsInBaseline = Baseline.covers(Each.Entry.What);
      Each.Entry.Now = Each.status();
      (isFinding(Each.Entry.What.Result) ? Result.Findings : Result.Undecided)
          .push_back(std::move(Each.Entry));
    }
    sort(Result.Findings, [](const auto &A, const auto &B) {
      return std::pair(A.Now, A.What.title()) <
             std::pair(B.Now, B.What.title());
    });
    sort(Result.Campaigns,
         [](const auto &A, const auto &B) { return A.Started < B.Started; });
    return std::move(Result);
  }

private:
  std::vector<std::string> listed(Expected<std::vector<std::string>> Paths,
                                  const std::string &Folder) {
    if (Paths)
      return std::move(*Paths);
    Result.Problems.push_back({Folder, toString(Paths.takeError())});
    return {};
  }

  // Nobody was told what a killed campaign found, so it ends no round.
  static std::vector<Round> roundsOf(ArrayRef<RunRecord> Runs) {
    std::vector<Round> Rounds;
    size_t First = 0;
    for (auto [Index, Run] : enumerate(Runs)) {
      bool IsLast = Index + 1 == Runs.size();
      if (!IsLast &&
          (Run.IsReplay || !(Run.IsFinished || Run.Summary.WasInterrupted)))
        continue;
      Rounds.resize(Index + 1, {IsLast, Runs[First].Started});
      First = Index + 1;
    }
    return Rounds;
  }

  void addRun(const RunRecord &Run, Round When) {
    for (const CampaignSummary::Signature &S : Run.Summary.Signatures) {
      Dossier &Known = Dossiers[S.First.id()];
      if (Known.Shown.empty() && !Known.Entry.Stored) {
        Known.Entry.What = S.First;
        Known.Entry.Path = S.Path;
      }
      Known.Entry.Count += S.Count;
      Known.Files.insert(S.Path);
      Known.WasSuppressed |= S.IsSuppressed;
      Known.see(When, Run.Started + S.Seconds, Run.Updated, Run.Version);
    }
    for (const std::string &Name : Run.Passed)
      Passes.emplace(Name, When);
    if (Run.IsReplay)
      return;
    Result.Campaigns.push_back(Run);
    for (const CampaignSummary::Lane &Row : Run.Summary.Lanes) {
      addLane(Row);
      if (When.IsLatest)
        Result.LatestCases +=
            Row.Verdicts.total() - Row.Verdicts[Verdict::Unknown];
    }
  }

  void addLane(const CampaignSummary::Lane &Row) {
    auto Sum = find_if(Result.Lanes, [&](const CampaignSummary::Lane &Each) {
      return Each.Target == Row.Target && Each.Allocator == Row.Allocator;
    });
    if (Sum == Result.Lanes.end())
      Result.Lanes.push_back({Row.Target, Row.Allocator, Row.Verdicts, {}});
    else
      Sum->Verdicts += Row.Verdicts;
  }

  void addStored(const std::string &Path, Round Latest) {
    Expected<Finding> F = FindingStore::read(Path);
    if (!F)
      return Result.Problems.push_back({Path, toString(F.takeError())});
    Dossier &Known = Dossiers[F->What.id()];
    // The first version noted no time, and a kill may have lost the run's note.
    std::optional<double> Noted = F->Origin.getNumber("stored_at");
    if (!Noted || Known.Shown.empty()) {
      sys::fs::file_status File;
      std::ignore = sys::fs::status(Path + "/finding.json", File);
      double Time =
          Noted.value_or(sys::toTimeT(File.getLastModificationTime()));
      bool IsLatest = Noted.value_or(0) >= Latest.Began;
      Known.see(IsLatest ? Latest : Round{false, 0}, Time, Time, F->version());
      Known.Entry.Count += !Known.Entry.Count;
    }
    auto Demerit = [](const Finding &Each) {
      return std::tuple(!Each.Reproduces, Each.Needs.Advisors,
                        Each.Reproducer.size());
    };
    if (Known.Entry.Stored && Demerit(*Known.Entry.Stored) <= Demerit(*F))
      return;
    Known.Entry.What = F->What;
    Known.Entry.Path = Path;
    Known.Entry.Stored = std::move(*F);
  }

  void applyPasses() {
    for (auto &[ID, Each] : Dossiers) {
      Each.Files.insert(ID);
      for (const std::string &Name : Each.Files)
        for (const auto &Pass : make_range(Passes.equal_range(Name)))
          if (Each.Shown.begin()->first < Pass.second)
            Each.Shown.try_emplace(Pass.second, false);
    }
  }

  History Result;
  std::map<std::string, Dossier> Dossiers;
  std::multimap<std::string, Round> Passes;
};

} // namespace

History History::read(ArrayRef<std::string> Folders,
                      const Suppressions &Baseline) {
  Reader All;
  for (const std::string &Folder : Folders)
    All.readFolder(Folder);
  return All.finish(Baseline);
}

Tally History::verdicts() const {
  Tally All;
  for (const CampaignSummary::Lane &Row : Lanes)
    All += Row.Verdicts;
  return All;
}

size_t History::count(Status S) const {
  return count_if(Findings, [S](const Entry &Each) { return Each.Now == S; });
}

bool History::isRed() const {
  return !LatestCases || count(Status::New) || count(Status::Back);
}

std::string History::headline() const {
  std::vector<std::string> Parts;
  for (Status S : {Status::New, Status::Back, Status::Known, Status::Fixed})
    Parts.push_back(formatv("{0} {1}", count(S), statusName(S)));
  return join(Parts, ", ");
}

std::string History::accept(StringRef Baseline) const {
  std::string Text;
  for (StringRef Line : split(Baseline.rtrim(), '\n'))
    if (!Baseline.empty() && none_of(Findings, [&](const Entry &Each) {
          return Each.Now == Status::Fixed &&
                 Line.split('#').first.trim() == Each.What.id();
        }))
      Text += Line.str() + "\n";
  Suppressions Listed = Suppressions::parse(Text);
  for (const Entry &Each : Findings)
    if (Each.Now != Status::Fixed && !Listed.covers(Each.What))
      Text += Each.What.id() + "  # " +
              join(split(Each.What.title(), '\n'), " ") + "\n";
  return Text;
}

} // namespace rafuzz
