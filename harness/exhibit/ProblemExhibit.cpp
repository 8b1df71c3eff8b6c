// A neutral problem beside the code that its answer makes of it.

#include "harness/exhibit/Exhibitor.h"
#include "harness/problem/Files.h"
#include "oracles/problem/Code.h"
#include "rafuzz/Text.h"

using namespace llvm;

namespace rafuzz {

static Exhibit::Listing listingOf(const problem::Code &C, std::string Caption) {
  Exhibit::Listing Code{std::move(Caption), {}};
  for (auto [Id, B] : enumerate(C.F.Blocks)) {
    auto AddEdits = [&](ArrayRef<problem::Edit> Edits) {
      for (const problem::Edit &Each : Edits)
        Code.Lines.push_back({C.remarkAt(Id, Each).Instruction});
    };
    Code.Lines.push_back({"bb." + utostr(Id), "", false, /*IsLabel=*/true});
    for (const problem::Phi &Each : B.Phis) {
      Code.Lines.push_back({"phi %" + utostr(Each.Value)});
      for (auto [From, Input] : Each.Inputs)
        Code.Lines.back().Text += formatv(" {0}:%{1}", From, Input);
    }
    for (problem::InstructionId At : seq(B.Begin, B.End)) {
      AddEdits(C.editsBefore(At));
      Code.Lines.push_back({C.remarkAt(Id, At).Instruction});
    }
    for (problem::BlockId To : B.Successors) {
      AddEdits(C.editsOn(Id, To));
      Code.Lines.push_back({"to bb." + utostr(To)});
    }
  }
  return Code;
}

Error exhibitProblem(const Source &Input, const Outcome &Fault,
                     const CheckOptions &Check, Exhibit &Shown) {
  Expected<problem::Problem> P = problem::readProblem(Input, Fault.Function);
  if (!P)
    return P.takeError();
  Shown.Before = listingOf({P->M, P->F, {}}, "The problem");
  // It would cost the whole limit, and show nothing.
  if (Fault.Result == Verdict::Hang)
    return Error::success();
  problem::Attempt Again =
      Check.Tested->answering()->attempt(P->M, P->F, Check.Bounds);
  if (Again.What.id() != Fault.id())
    return createStringError("this allocator does not show the fault");
  if (Fault.Result != Verdict::Wrong)
    return Error::success();
  Shown.After = listingOf({P->M, P->F, *Again.Given}, "With the answer");
  Shown.WrongBody = problem::VersionLine + print(P->M, P->F, *Again.Given);
  markRemarks(Shown, Again.What.Remarks);
  return Error::success();
}

} // namespace rafuzz
