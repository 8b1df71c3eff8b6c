#include "harness/judge/PassJudge.h"

#include "reports/CrashLog.h"

#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace rafuzz {

Judgement judgeForm(const PassSubject &Subject) {
  if (Subject.Code)
    return parseVerifierReport(compat::verifierReport(*Subject.Code))
        .value_or(Judgement::correct());
  std::string Report;
  raw_string_ostream OS(Report);
  if (!verifyFunction(Subject.IR, &OS))
    return Judgement::correct();
  auto [Complaint, Rest] = StringRef(Report).split('\n');
  return {Verdict::Malformed,
          withoutParticulars(Complaint),
          {{"", Rest.split('\n').first.trim().str(), "", Complaint.str()}}};
}

// llc itself stops at invalid IR, whatever follows.
PassJudge::PassJudge(const PassRow &Pass, const PassSubject &Before,
                     Detail Level, SolverUse Solver, bool IsLast)
    : Oracle(Pass.Oracle(Before, Level, Solver)),
      NeedsListing(Pass.Level == PassLevel::Assembly),
      ChecksForm((Pass.Level == PassLevel::IR ||
                  (Pass.Level == PassLevel::Machine && IsLast)) &&
                 judgeForm(Before).isCorrect()) {}

Judgement PassJudge::judge(const PassSubject &After) const {
  if (NeedsListing && !After.Emitted)
    return Judgement::unknown("the assembly lacks the function");
  Judgement Form = ChecksForm ? judgeForm(After) : Judgement::correct();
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
