#include "harness/pipeline/PassJudge.h"

#include "reports/CrashLog.h"

#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace rafuzz {

Judgement judgeForm(const PassSubject &Subject) {
  if (Subject.Code)
    return parseVerifierReport(compat::verifierReport(*Subject.Code))
        .value_or(Judgement());
  std::string Report;
  raw_string_ostream OS(Report);
  if (!verifyFunction(Subject.IR, &OS))
    return {};
  auto [Complaint, Rest] = StringRef(Report).split('\n');
  return {Verdict::Malformed,
          withoutParticulars(Complaint),
          {{"", Rest.split('\n').first.trim().str(), "", Complaint.str()}}};
}

Judgement judgeAgainstAssembly(const PassDescription &Pass,
                               const MachineFunction &Final,
                               StringRef Assembly) {
  std::optional<Listing> Emitted = readListing(Assembly, Final);
  if (!Emitted)
    return Judgement::unknown("the assembly lacks the function");
  PassSubject Subject{Final.getFunction(), &Final, &*Emitted};
  return Pass.Oracle(Subject, Detail::Explained, SolverUse::OnFailure)
      ->judge(Subject);
}

// llc itself stops at invalid IR, whatever follows.
PassJudge::PassJudge(const PassDescription &Pass, const PassSubject &Before,
                     Detail Level, SolverUse Solver, bool IsLast)
    : Oracle(Pass.Oracle(Before, Level, Solver)),
      ChecksForm((Pass.Level == PassLevel::IR ||
                  (Pass.Level == PassLevel::Machine && IsLast)) &&
                 judgeForm(Before).isCorrect()) {}

Judgement PassJudge::judge(const PassSubject &After) const {
  Judgement Form = ChecksForm ? judgeForm(After) : Judgement();
  // Invalid IR has no meaning to compare.
  if (!Form.isCorrect() && !After.Code)
    return Form;
  Judgement Meaning = Oracle->judge(After);
  return Form.isCorrect() || Meaning.Result == Verdict::Wrong ||
                 Meaning.IsOracleFault
             ? Meaning
             : Form;
}

} // namespace rafuzz
