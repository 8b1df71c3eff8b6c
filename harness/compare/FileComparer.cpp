// A comparison on the user's own code.

#include "harness/compare/Ledger.h"
#include "harness/process/Interruption.h"
#include "harness/triage/FileSuspect.h"

using namespace llvm;

namespace rafuzz {

namespace {

class FileComparer : public InputListener {
public:
  FileComparer(const CompareOptions &Options, const OwnCode &Code)
      : Options(Options), Code(Code), Book(Options),
        Checks(Options.New.Check, Options.New.Jobs) {
    Book.Result.Expected = Expectation::SomeCase;
    Checks.WhileWaiting = [this] {
      Book.Result.Looks = Checks.NumLooks;
      Book.tick();
    };
  }

  Expected<Comparison> run() {
    readInputs(Code.Paths, Code.Reading, *this);
    Checks.finish();
    std::vector<std::string> &Gaps = Book.Result.Gaps;
    if (!Bare.empty())
      Gaps.push_back(describeBare(Bare));
    if (NumLate)
      Gaps.push_back(
          formatv("the time was up before {0} of the modules", NumLate));
    Interruption Signals;
    if (Error E = Book.finish())
      return E;
    return Book.Result;
  }

  void onModule(InputModule Next) override {
    Book.tick();
    if (Book.isOver()) {
      ++NumLate;
      return;
    }
    std::vector<LlcFlags> Compilations = Code.FlagsFor(Next);
    auto Input = std::make_shared<const Source>(std::move(Next.Input));
    for (const LlcFlags &Flags : Compilations) {
      auto Both = std::make_shared<Pair>(
          Pair{Input, Next.IsPartOfWhole, {Flags}, {Flags}});
      start(Both, Both->Old, Options.Old, Options.forOld());
      start(Both, Both->New, Options.New.Check, Options.forNew());
    }
  }
  void onError(const std::string &File, const std::string &Message) override {
    Code.OnError(File, Message);
  }
  void onBare(const std::string &File) override { Bare.push_back(File); }
  void onWarning(const std::string &Message) override {
    Code.OnWarning(Message);
  }

private:
  struct Side {
    LlcFlags Flags;
    std::optional<CheckResult> Result = std::nullopt;
  };
  struct Pair {
    std::shared_ptr<const Source> Input;
    bool MayBeEmpty;
    Side Old, New;
  };

  void start(const std::shared_ptr<Pair> &Both, Side &Own, CheckOptions Check,
             const Amendment &Change) {
    Change.applyTo(Own.Flags);
    Check.Looks.Measures = true;
    Checks.start(
        Both->Input, Own.Flags,
        [this, Both, &Own](CheckResult Result) {
          Own.Result = std::move(Result);
          if (Both->Old.Result && Both->New.Result)
            record(*Both);
        },
        std::move(Check));
  }

  unsigned pairingOf(const Outcome &O) {
    std::vector<Comparison::Pairing> &Pairings = Book.Result.Pairings;
    size_t Index = find_if(Pairings,
                           [&](const Comparison::Pairing &Each) {
                             return Each.Target == O.Target &&
                                    Each.Allocator == O.Allocator;
                           }) -
                   Pairings.begin();
    if (Index == Pairings.size())
      Pairings.push_back({O.Target, O.Allocator});
    return Index;
  }

  void record(const Pair &Both, const Outcome &Old, Outcome New) {
    const std::string &File = Both.Input->Name;
    if (Old.isCorrect() && New.Result == Verdict::Unknown)
      Book.Result.Gaps.push_back(
          formatv("{0}: {1} is no longer proved", File, New.Function));
    std::optional<FileSuspect> Failed;
    if (Comparison::needsExcuse(Old, New)) {
      Failed.emplace(Candidate{*Both.Input, Both.New.Flags}, New,
                     Book.onNew().Check);
      New.Excused = Options.triage().excuse(*Failed, New);
      // The compiler is no worse for that, but the user's program is.
      if (Old.isCorrect() && New.Excused && New.Excused.Is != Excuse::Flaky)
        Book.Result.Gaps.push_back(
            formatv("{0}: {1} now meets an old bug", File, New.Function));
    }
    auto DescribeOld = [&] {
      return FileSuspect({*Both.Input, Both.Old.Flags}, Old, Book.onOld().Check)
          .describe({});
    };
    auto DescribeNew = [&] { return Failed->describe(New.Excused); };
    Book.add(pairingOf(New), {Old, DescribeOld}, {New, DescribeNew}, File);
  }

  void record(const Pair &Both) {
    const CheckResult &Old = *Both.Old.Result, &New = *Both.New.Result;
    if (Both.MayBeEmpty && Old.lacksFunctions())
      return;
    if (!Old.Problem.empty())
      onError(Both.Input->Name, Old.Problem);
    else if (!New.Problem.empty())
      Book.Result.Gaps.push_back("only the old compiler takes " + New.Problem);
    // Either may delete a function that nothing calls.
    StringMap<const Outcome *> ByName;
    for (const Outcome &Each : Old.Outcomes)
      ByName[Each.Function] = &Each;
    for (const Outcome &Each : New.Outcomes)
      if (const Outcome *Earlier = ByName.lookup(Each.Function))
        record(Both, *Earlier, Each);
      else if (Old.Problem.empty())
        record(Both, Outcome::of(Judgement::unknown("it has no such function")),
               Each);
  }

  const CompareOptions &Options;
  const OwnCode &Code;
  Ledger Book;
  Checker Checks;
  std::vector<std::string> Bare;
  uint64_t NumLate = 0;
};

} // namespace

Expected<Comparison> compareFiles(const CompareOptions &Options,
                                  const OwnCode &Code) {
  return FileComparer(Options, Code).run();
}

} // namespace rafuzz
