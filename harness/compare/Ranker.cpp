#include "harness/compare/Ranker.h"

#include "harness/problem/Cost.h"
#include "harness/problem/Optimum.h"
#include "harness/process/Interruption.h"
#include "harness/process/Shared.h"
#include "harness/reduce/problem/Shrink.h"
#include "rafuzz/Text.h"
#include "support/Files.h"

#include <atomic>

using namespace llvm;
using namespace std::chrono_literals;

namespace rafuzz {
namespace {

using problem::Problem;

/// On longer ones Z3 takes seconds, and often gives up.
constexpr size_t MostInstructionsOfSmall = 60;
/// Z3 bounds its own work, which may yet take longer than an allocator may.
constexpr unsigned SecondsOfSolver = 120;
constexpr auto TimeToReduce = 20s;

/// From a child: the smallest form of a specimen.
struct Shrunk {
  std::string Text, Answer;
  Outcome What;
  uint64_t Instructions = 0;
};

json::Value toJSON(const Shrunk &S) {
  return json::Object{{"text", jsonText(S.Text)},
                      {"answer", jsonText(S.Answer)},
                      {"outcome", S.What},
                      {"instructions", S.Instructions}};
}

bool fromJSON(const json::Value &Value, Shrunk &S, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("text", S.Text) &&
         Fields.map("answer", S.Answer) && Fields.map("outcome", S.What) &&
         Fields.map("instructions", S.Instructions);
}

class Ranker {
public:
  explicit Ranker(const RankOptions &Options)
      : Options(Options), Space(Options.Space) {
    Result.Seed = Space.Seed;
    for (const std::string &Target : Space.Targets) {
      Result.Tables.push_back({Target});
      for (size_t Index : seq(Options.Allocators.size()))
        Result.Tables.back().Entries.push_back(
            {allocator(Index).support().Name});
    }
  }

  Expected<Ranking> run() {
    Interruption Signals;
    race();
    for (Ranking::Table &Each : Result.Tables)
      for (auto [Index, Own] : enumerate(Each.Entries)) {
        std::string Stem = fileNameOf(Each.Target + "-" + Own.Allocator);
        if (Own.Worst)
          keepAs(Stem + "-worst", *Own.Worst, Index);
        for (auto &[ID, Failure] : Own.Failures)
          keepAs(join_items('-', Stem, ID), Failure, Index);
      }
    Pool.finish();
    if (!Trouble.empty())
      return createStringError(Trouble);
    return std::move(Result);
  }

private:
  const problem::AnsweringCompiler &allocator(size_t Index) const {
    return *Options.Allocators[Index]->answering();
  }

  /// Allocators and machines choose their own names.
  static std::string fileNameOf(std::string Name) {
    std::ranges::replace_if(
        Name, [](char Each) { return !isAlnum(Each) && Each != '-'; }, '_');
    return Name;
  }

  void note(Error E) {
    std::string Message = toString(std::move(E));
    if (Trouble.empty())
      Trouble = std::move(Message);
  }

  Problem problemOf(uint64_t Number) const {
    Case C = Space[Number];
    return {Space.Setting->machineOf(C.Target), functionOf(C)};
  }

  problem::Attempt attempt(size_t Index, const Problem &P) const {
    return allocator(Index).attempt(P.M, P.F, Options.Bounds,
                                    {.Measures = true});
  }

  Ranking::Heat heatOf(uint64_t Number) const {
    noteStage(Stage::Judging);
    restartClock();
    Problem P = problemOf(Number);
    Ranking::Heat Made{Number, executedIn(P.F),
                       P.F.Instructions.size() <= MostInstructionsOfSmall};
    for (size_t Index : seq(Options.Allocators.size())) {
      problem::Attempt Own = attempt(Index, P);
      Made.Outcomes.push_back(std::move(Own.What));
      Made.Seconds.push_back(Own.Seconds);
    }
    if (Made.IsSmall)
      Made.Least = leastSpillCost(P.M, P.F);
    return Made;
  }

  template <typename Message>
  void start(function_ref<void()> Work,
             std::function<void(Message)> OnMessage) {
    note(Pool.start<Message>(
        {Options.Bounds.CPUSeconds + SecondsOfSolver, Options.Bounds.Megabytes},
        [&] {
          Work();
          return Error::success();
        },
        std::move(OnMessage),
        [this](const Ending &End) {
          if (!End.problem().empty())
            note(createStringError("a worker died: " + End.problem()));
        }));
  }

  void race() {
    uint64_t NumAll = Options.Functions * Space.numPairings(), NumDone = 0;
    Shared<std::atomic<uint64_t>> Next;
    auto Work = [&] {
      for (uint64_t Number; (Number = (*Next)++) < NumAll;)
        sendToParent(heatOf(Number));
    };
    auto OnHeat = [&](Ranking::Heat Done) {
      ++NumDone;
      Ranking::Table &Own = Result.Tables[Space.pairingOf(Done.Number)];
      Own.add(std::move(Done));
    };
    while (Pool.size() < Options.Jobs && Trouble.empty())
      start<Ranking::Heat>(Work, OnHeat);
    while (Pool.size()) {
      if (Interruption::Happened || !Trouble.empty())
        *Next = NumAll;
      Pool.wait(200ms);
      Options.OnProgress(NumDone);
    }
  }

  /// In a child. A worst case stays as bad for each instruction that runs.
  void shrink(const Ranking::Specimen &Kept, size_t Index) const {
    Shrunk Latest;
    auto IsAsBad = [&](const Problem &P, bool IsFirst) {
      problem::Attempt Own = attempt(Index, P);
      if (!IsFirst && Own.What.id() != Kept.What.id())
        return false;
      std::string Comment;
      if (Own.What.isCorrect()) {
        double Cost = Own.What.Measured->spillCost(),
               Allowed = Cost - Kept.Excess * executedIn(P.F) + 1e-9;
        std::optional<double> Least =
            IsFirst || Allowed >= 0 ? leastSpillCost(P.M, P.F) : std::nullopt;
        if (!IsFirst && (!Least || *Least > Allowed))
          return false;
        if (Least)
          Comment = formatv("# The spill cost of {0} is {1:F2}, and the least "
                            "possible is {2:F2}.\n",
                            Own.What.Allocator, Cost, *Least);
      }
      Latest = {Comment + P.text(),
                Own.Given ? problem::VersionLine + print(P.M, P.F, *Own.Given)
                          : "",
                std::move(Own.What), P.F.Instructions.size()};
      return true;
    };
    auto Deadline = std::chrono::steady_clock::now() + TimeToReduce;
    auto HasTime = [&] { return std::chrono::steady_clock::now() < Deadline; };
    Problem Start = problemOf(Kept.Number);
    IsAsBad(Start, /*IsFirst=*/true);
    if (Options.Reduces && !Interruption::Happened &&
        Kept.What.Result != Verdict::Unknown)
      problem::Shrinking{
          Space.Setting->For, /*ChangesMachine=*/false,
          [&](const Problem &P) { return HasTime() && IsAsBad(P, false); },
          [&](const Problem &) { return HasTime(); }}
          .run(std::move(Start));
    sendToParent(Latest);
  }

  void keepAs(const std::string &Name, Ranking::Specimen &Kept, size_t Index) {
    while (Pool.size() >= Options.Jobs)
      Pool.wait(200ms);
    std::string Stem = Options.Folder + "/" + Name;
    Kept.Path = Stem + ".txt";
    start<Shrunk>([&] { shrink(Kept, Index); },
                  [this, &Kept, Stem](Shrunk Done) {
                    if (Done.What.id() == Kept.What.id())
                      Kept.What = std::move(Done.What);
                    Kept.Instructions = Done.Instructions;
                    note(replaceFile(Kept.Path, Done.Text));
                    if (!Done.Answer.empty())
                      note(replaceFile(Stem + ".answer.txt", Done.Answer));
                  });
  }

  const RankOptions &Options;
  const CaseSpace &Space;
  Ranking Result;
  std::string Trouble;
  ProcessPool Pool;
};

} // namespace

Expected<Ranking> rank(const RankOptions &Options) {
  return Ranker(Options).run();
}

} // namespace rafuzz
