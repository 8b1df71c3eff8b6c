#include "harness/campaign/Collector.h"

#include "harness/campaign/CaseMaker.h"
#include "harness/campaign/Worker.h"
#include "harness/check/Checker.h"

using namespace llvm;

namespace rafuzz {

/// Reading a function back from text can change the order of its use lists, and
/// with it what LLVM does.
static constexpr unsigned MaxRetries = 8;

FindingStore Collector::storeFor(const Outcome &O) const {
  return FindingStore(Options.Folder +
                      (isFinding(O.Result) ? "/findings" : "/undecided"));
}

Finding Collector::describe(uint64_t Number, const Outcome &O) const {
  const CaseSpace &Space = Options.Space;
  Finding F{O, "", false,
            json::Object{{"seed", Space.Seed},
                         {"index", Space.functionOf(Number)},
                         {"size", Space.Shape.Size}}};
  if (Options.Check.Llc.empty())
    F.Origin["llvm"] = LLVM_VERSION_STRING;
  else
    F.Origin["llc"] = jsonText(Options.Check.Llc);

  Case C = Space[Number];
  if (O.Result == Verdict::Malformed)
    C.Flags.set("verify-machineinstrs", "");
  auto Print = [&]() -> Expected<std::string> {
    auto Maker = CaseMaker::create(C.Target, C.Flags);
    if (!Maker)
      return Maker.takeError();
    return (*Maker)->reproducer(C, O.Function);
  };
  if (Error E =
          callContained(Options.Check.Bounds, Print).moveInto(F.Reproducer)) {
    F.Reproducer = "# The generator failed: " + toString(std::move(E)) + "\n";
    return F;
  }

  LlcFlags Flags = LlcFlags::fromFirstLine(F.Reproducer);
  if (Space.Flags.has("load"))
    Flags = LlcFlags().set("load", Space.Flags.value("load")).append(Flags);
  CheckOptions Check = Options.Check;
  Check.AlwaysSolve = C.Solves;
  Check.Explain = O.Result == Verdict::Unknown;
  CheckResult Again =
      checkContained({"repro.mir", F.Reproducer, /*IsMIR=*/true}, Flags, Check);
  F.Reproduces = !Again.Outcomes.empty() && Again.Outcomes[0].id() == O.id();
  if (F.Reproduces) // Its remarks number registers as the file does.
    F.What = std::move(Again.Outcomes[0]);
  F.What.Witness = O.Witness;
  return F;
}

Error Collector::add(uint64_t Number, Outcome O) {
  if (O.Result == Verdict::Infeasible)
    return Error::success();
  O.Function = functionName(Options.Space, Number);
  std::string ID = O.id();
  FindingStore Store = storeFor(O);
  auto [Found, IsFirst] = Known.try_emplace(ID, Entry{Signatures.size(), 0});
  Entry &Seen = Found->second;
  if (IsFirst) {
    bool IsNew = !Store.contains(ID);
    if (IsNew) {
      Finding F = describe(Number, O);
      if (Error E = Store.add(F))
        return E;
      Seen.Retries = F.Reproduces ? 0 : MaxRetries;
      O = std::move(F.What);
    }
    Signatures.push_back({std::move(O), 1, Store.pathOf(ID), IsNew});
    Listener.onSignature(Signatures.back());
    return Error::success();
  }

  ++Signatures[Seen.Index].Count;
  if (!Seen.Retries)
    return Error::success();
  Finding F = describe(Number, O);
  Seen.Retries = F.Reproduces ? 0 : Seen.Retries - 1;
  return F.Reproduces ? Store.replace(F) : Error::success();
}

} // namespace rafuzz
