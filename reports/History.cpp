#include "reports/History.h"

#include "reports/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace rafuzz {

StringRef statusName(Status S) {
  static constexpr StringLiteral Names[] = {"new", "back again", "known",
                                            "flaky", "fixed"};
  return Names[size_t(S)];
}

namespace {

/// When a period began. Latest periods sort after all others.
struct Period {
  bool IsLatest;
  double Began;

  auto operator<=>(const Period &) const = default;
};

/// What one period saw of a signature.
enum Sighting : unsigned {
  Passed = 1,
  SeenFlaky = 2,
  SeenExcused = 4,
  /// A reproducer failed, and not by chance nor on the reference too.
  Replayed = 8,
  Unexcused = 16,
  /// The same in a campaign, where the case is not one that was seen before.
  Fuzzed = 32,
  /// A list covered it, in the last campaign of that period to show it.
  Suppressed = 64,
};

unsigned sightingOf(const CampaignSummary::Signature &S, bool IsReplay) {
  unsigned Seen = S.Excused.count(Excuse::Flaky) ? SeenFlaky : 0;
  if (S.Excused.total() > S.Excused.count(Excuse::Flaky))
    Seen |= SeenExcused;
  if (IsReplay && S.Excused.count(Excuse::KnownBug))
    Seen |= Replayed;
  if (S.unexcused())
    Seen |= Unexcused | (IsReplay ? Replayed : Fuzzed) |
            (S.IsSuppressed ? Suppressed : 0);
  return Seen;
}

struct Dossier {
  History::Entry Entry;
  std::map<Period, unsigned> Shown;

  void see(Period When, unsigned What, double From, double To,
           const std::string &Version) {
    if (!Entry.FirstSeen || From < Entry.FirstSeen)
      std::tie(Entry.FirstSeen, Entry.FirstVersion) = std::tie(From, Version);
    if (To >= Entry.LastSeen)
      std::tie(Entry.LastSeen, Entry.LastVersion) = std::tie(To, Version);
    // The list of an interrupted campaign does not speak for the next one.
    if (What & Fuzzed)
      Shown[When] &= ~Suppressed;
    Shown[When] |= What;
  }

  Status status() const {
    unsigned Latest = 0, Previous = 0, Earlier = 0;
    for (auto [When, What] : Shown)
      if (When.IsLatest)
        Latest |= What;
      else
        Earlier |= Previous = What;
    unsigned Ever = Earlier | Latest;
    // To pass once says nothing of what fails only now and then.
    bool IsSteady = !(Ever & SeenFlaky);
    if (Previous == Passed && IsSteady && Latest & (Unexcused | Replayed))
      return Status::Back;
    // Wrong code from most bugs looks alike, so a signature excuses none.
    bool IsOld = Earlier & Unexcused &&
                 !(Entry.What.Result == Verdict::Wrong && Latest & Fuzzed);
    if (Latest & Unexcused && !IsOld && !Entry.IsInBaseline &&
        !(Latest & Suppressed))
      return Status::New;
    if (IsSteady && (Latest ? Latest : Previous) == Passed)
      return Status::Fixed;
    return Ever & (SeenExcused | Unexcused) ? Status::Known : Status::Flaky;
  }
};

/// Wrong code before crashes, and default options before exotic ones.
auto urgency(const History::Entry &Each) {
  static constexpr Verdict Gravest[] = {Verdict::Wrong, Verdict::Crash,
                                        Verdict::Hang, Verdict::Malformed};
  Prerequisites Needs = Each.Stored ? Each.Stored->Needs : Prerequisites();
  return std::tuple(Each.Now, find(Gravest, Each.What.Result) - Gravest,
                    Needs.Advisors || Needs.UnofferedOption,
                    Needs.Options.size(), Each.What.title());
}

class Reader {
public:
  void readFolder(const std::string &Folder) {
    std::vector<RunRecord> Runs = readRuns(Folder);

    std::vector<Period> Periods = periodsOf(Runs);
    for (auto [Run, When] : zip(Runs, Periods))
      addRun(Run, When);
    for (StringRef Store : {"/findings", "/undecided"})
      for (const std::string &Path : listed(listFolder(Folder + Store), Folder))
        if (sys::fs::is_directory(Path))
          addStored(Path, Periods.empty() ? Period{true, 0} : Periods.back());
  }

  History finish(const Suppressions &Baseline) {
    applyPasses();
    for (auto &[ID, Each] : Dossiers) {
      Outcome Least = Each.Entry.What;
      if (Each.Entry.Count > Each.Entry.Excused.total())
        Least.Excused = {};
      Each.Entry.IsInBaseline = Baseline.covers(Least);
      Each.Entry.Now = Each.status();
      (isFinding(Each.Entry.What.Result) ? Result.Findings : Result.Undecided)
          .push_back(std::move(Each.Entry));
    }
    sort(Result.Findings,
         [](const auto &A, const auto &B) { return urgency(A) < urgency(B); });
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

  /// A run is known by when it began, so a copy of its file adds nothing.
  std::vector<RunRecord> readRuns(const std::string &Folder) {
    std::map<double, RunRecord> ByStart;
    std::vector<double> Order;
    for (const std::string &Path : listed(RunRecord::pathsIn(Folder), Folder)) {
      Expected<RunRecord> Run = RunRecord::read(Path);
      if (!Run) {
        Result.Problems.push_back({Path, toString(Run.takeError())});
        continue;
      }
      auto [Kept, IsFirst] = ByStart.try_emplace(Run->Started, *Run);
      if (IsFirst)
        Order.push_back(Run->Started);
      else if (Run->Updated > Kept->second.Updated)
        Kept->second = std::move(*Run);
    }
    std::vector<RunRecord> Runs;
    Runs.reserve(Order.size());
    for (double Started : Order)
      Runs.push_back(std::move(ByStart[Started]));
    return Runs;
  }

  // No gate has seen what a campaign found that was killed or interrupted, so
  // it ends no period.
  static std::vector<Period> periodsOf(ArrayRef<RunRecord> Runs) {
    std::vector<Period> Periods;
    size_t First = 0;
    for (auto [Index, Run] : enumerate(Runs)) {
      bool IsLast = Index + 1 == Runs.size();
      if (!IsLast && (Run.IsReplay || !Run.IsFinished))
        continue;
      Periods.resize(Index + 1, {IsLast, Runs[First].Started});
      First = Index + 1;
    }
    return Periods;
  }

  void addRun(const RunRecord &Run, Period When) {
    // The folder may be a copy of another.
    if ((Run.IsReplay || !Run.Key.empty()) &&
        !Counted.emplace(Run.Started, Run.Key).second)
      return;
    for (const CampaignSummary::Signature &S : Run.Summary.Signatures) {
      Dossier &Known = Dossiers[S.First.id()];
      if (Known.Shown.empty())
        Known.Entry.SecondsToFind = S.Seconds;
      if (!Known.Entry.Stored &&
          (Known.Shown.empty() ||
           (Known.Entry.What.Excused && S.unexcused()))) {
        Known.Entry.What = S.First;
        Known.Entry.Path = S.Path;
      }
      Known.Entry.Count += S.Count;
      for (const ExcusedCases::Share &Each : S.Excused.Shares)
        Known.Entry.Excused.add(Each.Why, Each.Count);
      if (Run.IsReplay && sys::path::filename(S.Path) == S.First.id())
        Known.Entry.IsReproducerExcused = bool(S.First.Excused);
      Known.Entry.Files.insert(S.Path);
      Known.see(When, sightingOf(S, Run.IsReplay), Run.Started + S.Seconds,
                Run.Updated, Run.Version);
    }
    for (const std::string &Name : Run.Passed)
      Passes.emplace(Name, When);
    if (Run.IsReplay)
      return;
    Result.Campaigns.push_back(Run);
    for (const CampaignSummary::Pairing &Row : Run.Summary.Pairings) {
      addPairing(Row);
      if (When.IsLatest)
        Result.LatestCases +=
            Row.Verdicts.total() - Row.Verdicts[Verdict::Unknown];
    }
  }

  void addPairing(const CampaignSummary::Pairing &Row) {
    auto Sum =
        find_if(Result.Pairings, [&](const CampaignSummary::Pairing &Each) {
          return Each.Target == Row.Target && Each.Allocator == Row.Allocator;
        });
    if (Sum == Result.Pairings.end())
      Result.Pairings.push_back({Row.Target, Row.Allocator, Row.Verdicts, {}});
    else
      Sum->Verdicts += Row.Verdicts;
  }

  void addStored(const std::string &Path, Period Latest) {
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
      CampaignSummary::Signature Only{F->What, 1, Path};
      Only.Excused.add(F->What.Excused);
      Known.see(IsLatest ? Latest : Period{false, 0},
                sightingOf(Only, /*IsReplay=*/false), Time, Time, F->version());
      if (!Known.Entry.Count) {
        Known.Entry.Count = 1;
        Known.Entry.Excused = Only.Excused;
      }
    }
    auto Demerit = [](const Finding &Each) {
      return std::tuple(bool(Each.What.Excused), !Each.Reproduces,
                        Each.Needs.Advisors, Each.Reproducer.size());
    };
    if (Known.Entry.Stored && Demerit(*Known.Entry.Stored) <= Demerit(*F))
      return;
    Known.Entry.What = F->What;
    Known.Entry.IsReproducerExcused |= bool(F->What.Excused);
    Known.Entry.Path = Path;
    Known.Entry.Stored = std::move(*F);
  }

  void applyPasses() {
    for (auto &[ID, Each] : Dossiers) {
      std::set<std::string> Names = Each.Entry.Files;
      Names.insert(ID);
      for (const std::string &Name : Names)
        for (const auto &Pass : make_range(Passes.equal_range(Name)))
          if (Each.Shown.begin()->first < Pass.second)
            Each.Shown[Pass.second] |= Passed;
    }
  }

  History Result;
  std::map<std::string, Dossier> Dossiers;
  std::multimap<std::string, Period> Passes;
  std::set<std::pair<double, std::string>> Counted;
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
  for (const CampaignSummary::Pairing &Row : Pairings)
    All += Row.Verdicts;
  return All;
}

bool History::isRed() const {
  return !LatestCases ||
         any_of(Findings, [](const Entry &Each) { return Each.isAlarming(); });
}

std::string History::accept(StringRef Baseline) const {
  std::string Text;
  for (StringRef Line : split(Baseline.rtrim(), '\n'))
    if (!Baseline.empty() && none_of(Findings, [&](const Entry &Each) {
          return Each.Now == Status::Fixed &&
                 Line.split('#').first.trim() == Each.What.id();
        }))
      Text += Line.str() + "\n";
  auto List = [&](const Outcome &O, const std::string &Line,
                  StringRef Comment) {
    if (!Suppressions::parse(Text).covers(O))
      Text += Line + "  # " + join(split(Comment, '\n'), " ") + "\n";
  };
  for (const Entry &Each : Findings) {
    if (Each.Now == Status::Fixed)
      continue;
    Outcome Case = Each.What;
    Case.Excused = {};
    if (Each.Count > Each.Excused.total())
      List(Case, Case.id(), Case.title());
    for (const ExcusedCases::Share &Some : Each.Excused.Shares)
      if (Case.Excused = Some.Why; Some.Why.Is == Excuse::KnownBug)
        List(Case, Some.Why.Name, Some.Why.Summary);
  }
  return Text;
}

} // namespace rafuzz
