#include "harness/judge/FormJudge.h"

#include "reports/CrashLog.h"
#include "support/LLVMVersion.h"

#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace rafuzz {

static std::vector<Judgement> complaintsAbout(const PassSubject &Subject) {
  if (Subject.Code)
    return parseComplaints(compat::verifierReport(*Subject.Code));
  std::string Report;
  raw_string_ostream OS(Report);
  if (!verifyFunction(Subject.IR, &OS))
    return {};
  auto [Complaint, Rest] = StringRef(Report).split('\n');
  return {{Verdict::Malformed,
           withoutParticulars(Complaint),
           {{"", Rest.split('\n').first.trim().str(), "", Complaint.str()}}}};
}

/// One defect draws other words from the verifier once registers are physical.
/// The verifier of IR stops at its first complaint, so all of those are alike.
static StringRef kindOf(const Judgement &Complaint, const PassSubject &About) {
  if (!About.Code)
    return "IR";
  StringRef Text = Complaint.Cause;
  auto Mentions = [&](std::initializer_list<StringRef> Words) {
    return any_of(
        Words, [&](StringRef Word) { return Text.contains_insensitive(Word); });
  };
  if (Mentions({"undefined", "live", "kill", "dominate", "without a def"}))
    return "liveness";
  return Mentions({"class", "illegal", "subregister"}) ? "classes" : Text;
}

Judgement FormJudge::judge(const PassSubject &Subject) const {
  for (Judgement &Each : complaintsAbout(Subject))
    if (!Tolerated.contains(kindOf(Each, Subject)))
      return std::move(Each);
  return Judgement::correct();
}

Judgement FormJudge::tolerate(const PassSubject &Input) {
  std::vector<Judgement> All = complaintsAbout(Input);
  for (const Judgement &Each : All)
    Tolerated.insert(kindOf(Each, Input));
  return All.empty() ? Judgement::correct() : All.front();
}

} // namespace rafuzz
