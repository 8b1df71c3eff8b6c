#include "harness/outside/Batch.h"

using namespace llvm;

namespace rafuzz {
namespace {

class BatchCompiler {
public:
  BatchCompiler(const Batch &Work, const LlcFlags &Flags)
      : Work(Work), Flags(Flags) {}

  void compile(std::vector<unsigned> Chosen) {
    // Those that llc got through before it died. It prints nothing until the
    // end.
    std::vector<unsigned> Cleared;
    while (!Chosen.empty()) {
      std::string Text = Work.Input.text(Chosen);
      LlcRun Run = Work.run(Text, Flags);
      if (Run.succeeded()) {
        Result.Log += Run.Log;
        Result.Texts.emplace_back(std::move(Run.Output), std::move(Chosen));
        break;
      }
      if (Chosen.size() == 1) {
        Result.Failures[Chosen.front()] = std::move(Run);
        break;
      }
      if (removeRefused(Chosen, Run, Text) || removeErrors(Chosen, Run))
        continue;
      auto Culprit = find_if(Chosen, [&, Name = Run.culprit()](unsigned Index) {
        return !Name.empty() && Work.Input.name(Index) == Name;
      });
      if (Culprit == Chosen.end()) {
        auto Middle = Chosen.begin() + ptrdiff_t(Chosen.size() / 2);
        compile({Chosen.begin(), Middle});
        Chosen.erase(Chosen.begin(), Middle);
        continue;
      }
      // The time limit is for the whole run, so a hang must show alone.
      if (Run.How == LlcRun::Status::Hung)
        compile({*Culprit});
      else
        Result.Failures[*Culprit] = std::move(Run);
      Cleared.insert(Cleared.end(), Chosen.begin(), Culprit);
      Chosen.erase(Chosen.begin(), std::next(Culprit));
    }
    if (!Cleared.empty())
      compile(std::move(Cleared));
  }

  Batch::Output Result;

private:
  /// Leaves out what llc does not read: the function where its parser or its
  /// verifier stopped, and every other with an opcode or class that it lacks.
  bool removeRefused(std::vector<unsigned> &Chosen, const LlcRun &Run,
                     StringRef Text) {
    std::string Complaint = Run.complaint();
    std::set<std::string> Refused;
    if (Run.rejectsInput())
      Refused.insert(Run.culprit());
    if (unsigned Line = Run.lineOfComplaint(); Line && Work.Input.isMIR()) {
      MIRDocuments Documents = MIRDocuments::split(Text);
      for (const MIRDocuments::Function &Each : Documents.Functions)
        if (usesName(Each.Text, unknownName(Complaint)))
          Refused.insert(Each.Name);
      if (std::optional<size_t> Index = Documents.functionAt(Line))
        Refused.insert(Documents.Functions[*Index].Name);
    }
    return std::erase_if(Chosen, [&](unsigned Index) {
      return Refused.contains(Work.Input.name(Index)) &&
             Result.Failures.try_emplace(Index, Run).second;
    });
  }

  /// An error about inline assembly names no function. So those that have any
  /// are compiled again, with a log of which one each pass is at.
  std::map<std::string, LlcRun> errorsOf(const LlcRun &Run,
                                         std::vector<unsigned> Suspects) const {
    std::map<std::string, LlcRun> Errors = Run.errorsOfPasses();
    if (!Errors.contains(""))
      return Errors;
    erase_if(Suspects, [&](unsigned Index) {
      return !Work.Input.mayHaveAssembly(Index) &&
             !Errors.contains(Work.Input.name(Index));
    });
    LlcRun Logged = Work.run(Work.Input.text(Suspects),
                             LlcFlags(Flags).set("debug-pass", "Executions"));
    return StringRef(Logged.Log).count("error: ") ==
                   StringRef(Run.Log).count("error: ")
               ? Logged.errorsOfPasses()
               : Errors;
  }

  /// Leaves out the functions for which a pass reported an error.
  bool removeErrors(std::vector<unsigned> &Chosen, LlcRun &Run) {
    std::map<std::string, LlcRun> Errors = errorsOf(Run, Chosen);
    size_t Removed = std::erase_if(Chosen, [&](unsigned Index) {
      auto Found = Errors.find(Work.Input.name(Index));
      return Found != Errors.end() && !Found->first.empty() &&
             Result.Failures.try_emplace(Index, Found->second).second;
    });
    // If llc went on to the end, what it printed holds for the others.
    if (Removed && Removed == Errors.size() &&
        StringRef(Run.Output).ends_with("\n...\n"))
      Result.Texts.emplace_back(std::move(Run.Output),
                                std::exchange(Chosen, {}));
    return Removed;
  }

  const Batch &Work;
  const LlcFlags &Flags;
};

} // namespace

Batch::Output Batch::compile(std::vector<unsigned> Chosen,
                             const LlcFlags &Flags) const {
  BatchCompiler Compiling(*this, Flags);
  Compiling.compile(std::move(Chosen));
  return std::move(Compiling.Result);
}

LlcRun Batch::run(StringRef Text, const LlcFlags &Flags) const {
  while (true) {
    LlcRun Run = Compiler.program().run(
        Input.isMIR() ? Compiler.translate(Text, How, NumClasses) : Text,
        Input.isMIR(), Flags, How.Bounds);
    if (Input.isMIR() && Run.lineOfComplaint() &&
        Compiler.learn(Run.complaint(), New, How))
      continue;
    Run.Output = Compiler.translateBack(std::move(Run.Output), How);
    return Run;
  }
}

} // namespace rafuzz
