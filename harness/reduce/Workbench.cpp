#include "harness/reduce/Workbench.h"

#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {

static Cost costOf(const MachineFunction &MF, const LlcFlags &Flags,
                   StringRef Text) {
  Cost Size{MF.getInstructionCount(),     MF.size(),  0, 0,
            unsigned(Flags.all().size()), Text.size()};
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block) {
      for (const MachineOperand &MO : MI.all_uses())
        Size.Reads += isVirtual(MO) && !MO.isUndef();
      // Of two instructions that read the same, a real one says more.
      Size.Operands += isStandIn(MI) ? 4 + MI.getNumOperands()
                                     : count_if(MI.operands(), isPhysical) / 2;
    }
  // The IR is longer than the flags that take its place.
  Size.Flags += Text.contains("--- |") ? 3 : 0;
  return Size;
}

/// Those of \p Flags that our LLVM knows. Another llc may know more.
static LlcFlags knownFlags(const LlcFlags &Flags) {
  LlcFlags Known = Flags;
  for (const LlcFlags::Flag &Each : Flags.all())
    if (!expectedToOptional(
            ScopedOptions::apply(LlcFlags().set(Each.Name, Each.Value))))
      Known.remove(Each.Name);
  return Known;
}

Expected<std::unique_ptr<Workbench>> Workbench::open(Candidate C,
                                                     const Goal &Aim) {
  std::unique_ptr<Workbench> Bench(new Workbench(std::move(C), Aim));
  if (Error E = Bench->load())
    return E;
  return Bench;
}

Error Workbench::load() {
  LlcFlags Flags = Aim.Check.Llc.empty() ? Held.Flags : knownFlags(Held.Flags);
  Expected<ScopedOptions> Scope = ScopedOptions::apply(Flags);
  if (!Scope)
    return Scope.takeError();
  if (Error E = Program::load(Held.Input, Flags).moveInto(Loaded))
    return E;
  if (Error E = Loaded.verifyMachineFunctions(Held.Input))
    return E;
  MF = Loaded.find(Aim.Wanted.Function);
  if (!MF)
    return createStringError("the function is not in the MIR");
  if (Error E = Pipeline::create(*Loaded.Machine, *Loaded.Module,
                                 std::move(Loaded.Info), Flags,
                                 Pipeline::Use::WholeModule)
                    .moveInto(Passes))
    return E;
  Size = costOf(*MF, Held.Flags, Held.Input.Text);
  Mending.emplace(*MF, Passes->span());
  return Error::success();
}

Draft Workbench::draft() const {
  return {*MF, Held.Flags,
          Layout{StringRef(Held.Input.Text).contains("--- |"), {}},
          Aim.Wanted.Result == Verdict::Wrong};
}

namespace {

class LoneJudge : public SpanJudge {
public:
  LoneJudge(const Span &Plan, Look Depth, const Function &Subject)
      : SpanJudge(Plan, {Depth}), Subject(Subject) {}
  bool wants(const Function &F) override { return &F == &Subject; }

private:
  const Function &Subject;
};

} // namespace

Outcome Workbench::compile(const LlcFlags &Flags) {
  ScopedOptions Scope = cantFail(ScopedOptions::apply(knownFlags(Flags)));
  // The parser finds these out, and passes skip work by them.
  if (all_of(draft().registers(), [&](Register Reg) {
        auto Defs = MF->getRegInfo().def_operands(Reg);
        return Defs.empty() ||
               (hasSingleElement(Defs) && !Defs.begin()->getSubReg());
      }))
    MF->getProperties().set(MachineFunctionProperties::Property::IsSSA);

  Verdict Kind = Aim.Wanted.Result;
  LoneJudge Judge(Passes->span(),
                  Kind == Verdict::GaveUp ? Look::Feasibility
                  : Kind == Verdict::Crash || Kind == Verdict::Hang
                      ? Look::First
                      : Look::Close,
                  MF->getFunction());
  Passes->run(Judge);
  return Judge.outcome();
}

void Workbench::attemptInChild(function_ref<void(Draft &)> Change,
                               const Rules &How) {
  Draft D = draft();
  Change(D);
  if (!Mending->mend(D) || !compat::verifierReport(*MF).empty())
    return;
  std::string Text = printTidily(*MF, Passes->machineInfo(), D.Shape);
  uint64_t Hash = xxh3_64bits(D.Flags.command() + Text) >> 1;
  if (How.Tried.contains(Hash) ||
      (How.MustShrink && costOf(*MF, D.Flags, Text) >= Size))
    return;
  sendToParent(json::Object{
      {"hash", Hash}, {"text", jsonText(Text)}, {"flags", D.Flags.words()}});
  if (!How.Compiles || Aim.isMetBy(compile(D.Flags)))
    sendToParent({});
}

std::optional<Candidate> Workbench::attempt(function_ref<void(Draft &)> Change,
                                            const Rules &How) {
  Candidate Result{{Held.Input.Name, "", /*IsMIR=*/true}, {}};
  bool Passed = false;
  auto OnMessage = [&](const json::Object &Message) {
    Passed = Message.empty();
    if (Passed)
      return;
    How.Tried.insert(*Message.get("hash")->getAsUINT64());
    Result.Input.Text = *Message.getString("text");
    std::vector<std::string> Words;
    json::Path::Root Root;
    fromJSON(*Message.get("flags"), Words, Root);
    Result.Flags = cantFail(LlcFlags::parse(Words));
  };
  auto OnEnd = [&](const Ending &End) {
    if (End.IsClean || End.Last.Now != Stage::Compiling ||
        Result.Input.Text.empty())
      return;
    Outcome O = End.outcome();
    O.Target = Aim.Wanted.Target;
    foldKnownLimit(O);
    Passed = Aim.isMetBy(O);
  };
  ProcessPool Pool;
  if (Error E =
          Pool.start(Aim.Check.Bounds, [&] { attemptInChild(Change, How); },
                     {OnMessage, OnEnd}))
    failInChild(std::move(E));
  while (Pool.size())
    Pool.wait(std::chrono::seconds(1));
  restartClock();
  return Passed ? std::optional(std::move(Result)) : std::nullopt;
}

} // namespace rafuzz
