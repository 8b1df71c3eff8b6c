// A linker optimization hint names a chain of instructions that compute or use
// one address, and allows the linker to rewrite it in any of these ways:
//
//   adrp P, sym           adr A, sym     nop            adrp P, sym
//   add  A, P, sym        nop            nop            nop
//   ldr  R, [A]           ldr R, [A]     ldr R, sym     ldr R, [P, sym]
//
// A load from the GOT becomes that `add` if the symbol turns out to be local. A
// hint is sound if no rewrite can change what the function does:
//
// - Each instruction is the only definition that reaches the next, which is its
//   only user, and uses it only as the address.
// - A may be written at the `adrp`: its old value is not needed after that, and
//   nothing overwrites the new one before the `add`.
// - P may be read at the access: nothing overwrites it before, not even the
//   early write of another hint.
//
// AdrpAdrp allows the linker to drop the second of two `adrp`s, so the first
// must be the only definition of the same register that reaches it.

#include "oracles/lift/Text.h"
#include "oracles/passes/PassOracle.h"
#include "oracles/passes/aarch64/Accesses.h"
#include "oracles/passes/aarch64/RegisterFlow.h"

#include "llvm/CodeGen/TargetInstrInfo.h"

#include <map>

using namespace llvm;

namespace rafuzz::aarch64 {
namespace {

struct Chain {
  MCLOHType Kind;
  /// Nodes of the flow.
  SmallVector<unsigned, 3> Members;

  /// Whether the second instruction's result may be written at the first.
  bool writesEarly() const {
    return Kind != MCLOH_AdrpAdrp && Kind != MCLOH_AdrpLdr;
  }
};

SmallVector<Role, 3> rolesOf(MCLOHType Kind) {
  using enum Role;
  switch (Kind) {
  case MCLOH_AdrpAdrp:
    return {Page, Page};
  case MCLOH_AdrpAdd:
    return {Page, Add};
  case MCLOH_AdrpLdr:
  case MCLOH_AdrpLdrGot:
    return {Page, Load};
  case MCLOH_AdrpAddLdr:
    return {Page, Add, Load};
  case MCLOH_AdrpAddStr:
    return {Page, Add, Store};
  case MCLOH_AdrpLdrGotLdr:
    return {Page, Load, Load};
  case MCLOH_AdrpLdrGotStr:
    return {Page, Load, Store};
  }
  return {};
}

class HintJudge {
public:
  HintJudge(const MachineFunction &MF, Detail Level)
      : MF(MF), Flow(MF), Level(Level) {}

  Judgement judge(const Listing &Emitted) {
    if (!locate(Emitted))
      return Judgement::unknown(
          "a hint's instructions are not found in the machine function");
    for (auto Rule : {&HintJudge::judgeShape, &HintJudge::judgeLinks,
                      &HintJudge::judgeEarlyWrite, &HintJudge::judgeLateRead})
      for (const Chain &Each : Chains)
        if (Judgement Said = (this->*Rule)(Each); !Said.isCorrect())
          return Said;
    return Judgement::correct();
  }

private:
  /// The Nth instruction of a kind in the listing is the Nth in the function,
  /// provided that both have equally many.
  bool locate(const Listing &Emitted) {
    std::map<Listing::Entry, std::vector<unsigned>> InCode;
    for (auto [Index, Each] : enumerate(Flow.nodes()))
      if (Each.MI && roleOf(*Each.MI))
        InCode[entryOf(*Each.MI)].push_back(Index);
    std::map<Listing::Entry, unsigned> Counts;
    std::vector<unsigned> Ordinals;
    Ordinals.reserve(Emitted.Entries.size());
    for (const Listing::Entry &Each : Emitted.Entries)
      Ordinals.push_back(Counts[Each]++);

    for (const Listing::Hint &Hint : Emitted.Hints) {
      Chain &Found = Chains.emplace_back(Chain{Hint.Kind, {}});
      for (unsigned Member : Hint.Members) {
        if (Member >= Ordinals.size())
          return false;
        const Listing::Entry &Wanted = Emitted.Entries[Member];
        if (InCode[Wanted].size() != Counts[Wanted])
          return false;
        Found.Members.push_back(InCode[Wanted][Ordinals[Member]]);
      }
    }
    return true;
  }

  static Listing::Entry entryOf(const MachineInstr &MI) {
    const MachineOperand &Second = MI.getOperand(1);
    return {MI.getOpcode(), MI.getOperand(0).getReg(),
            Second.isReg() ? Second.getReg().id() : 0};
  }

  std::optional<Role> roleOf(const MachineInstr &MI) const {
    StringRef Name = MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode());
    for (const Hintable &Each : Hintables)
      if (Each.Opcode == Name)
        return Each.Plays;
    return std::nullopt;
  }

  RegisterSet operand(unsigned Node, unsigned Index) const {
    return Flow.registersOf(Flow[Node].MI->getOperand(Index));
  }

  static std::string name(RegisterSet Reg) {
    return "$x" + std::to_string(countr_zero(Reg));
  }

  Judgement reject(const Chain &C, StringRef Cause, unsigned Culprit = 0,
                   const std::string &Text = "") const {
    Judgement Said{Verdict::Wrong, Cause.str(), {}};
    if (Level == Detail::Brief)
      return Said;
    InstructionPrinter Printer(MF);
    std::string Hint = "the hint " + MCLOHIdToName(C.Kind).str();
    for (auto [Index, Member] : enumerate(C.Members))
      Said.Remarks.push_back(Printer.remarkAt(
          *Flow[Member].MI, Index == 0                     ? "begins " + Hint
                            : Index + 1 < C.Members.size() ? "continues it"
                                                           : "ends it"));
    if (Flow[Culprit].MI)
      Said.Remarks.push_back(Printer.remarkAt(*Flow[Culprit].MI, Text));
    else if (!Text.empty())
      Said.Remarks.push_back({"", "", "", "the caller " + Text});
    return Said;
  }

  /// LLVM's pass does not see the halves of a pair at all, whichever rule that
  /// breaks.
  Judgement rejectFor(const Chain &C, StringRef Cause, unsigned Culprit,
                      RegisterSet Reg, const std::string &Text) const {
    return reject(C,
                  Flow[Culprit].InPairs & Reg
                      ? "a hint overlooks a register pair"
                      : Cause,
                  Culprit, Text);
  }

  Judgement judgeShape(const Chain &C) const {
    SmallVector<Role, 3> Roles = rolesOf(C.Kind);
    if (Roles.empty())
      return Judgement::unknown("a hint is of an unknown kind");
    if (!std::ranges::equal(Roles, C.Members, [&](Role Wanted, unsigned Node) {
          return roleOf(*Flow[Node].MI) == Wanted;
        }))
      return reject(C, "a hint names instructions of another kind");
    if (C.Kind == MCLOH_AdrpAdrp)
      return operand(C.Members[0], 0) == operand(C.Members[1], 0)
                 ? Judgement::correct()
                 : reject(C, "an AdrpAdrp hint joins two different registers");
    for (auto [From, To] : zip(C.Members, drop_begin(C.Members)))
      if (!operand(From, 0) || operand(From, 0) != operand(To, 1))
        return reject(C, "a hint's instructions do not form a chain");
    return Judgement::correct();
  }

  Judgement judgeLinks(const Chain &C) const {
    for (auto [From, To] : zip(C.Members, drop_begin(C.Members))) {
      RegisterSet Reg = operand(From, 0);
      for (unsigned Other : Flow.reachingDefinitions(To, Reg))
        if (Other != From)
          return rejectFor(C, "another definition reaches into a hint", Other,
                           Reg, "also defines " + name(Reg));
      if (C.Kind == MCLOH_AdrpAdrp)
        break;
      for (unsigned Other : Flow.reachedUses(From, Reg))
        if (Other != To)
          return rejectFor(C, "a hinted address has another user", Other, Reg,
                           "also reads " + name(Reg) +
                               ", which the linker need not compute");
      if (roleOf(*Flow[To].MI) == Role::Store && operand(To, 0) == Reg)
        return reject(C, "a hinted store stores its own address", To,
                      "stores " + name(Reg) +
                          ", which the linker need not compute");
    }
    return Judgement::correct();
  }

  std::optional<unsigned> findWriter(unsigned From, unsigned To,
                                     RegisterSet Reg) const {
    for (unsigned Inside : Flow.between(From, To))
      if (Flow[Inside].Writes & Reg)
        return Inside;
    return std::nullopt;
  }

  Judgement judgeEarlyWrite(const Chain &C) const {
    unsigned First = C.Members[0];
    unsigned Second = C.Members[1];
    RegisterSet Address = operand(Second, 0);
    if (!C.writesEarly() || Address == operand(First, 0))
      return Judgement::correct();
    std::string Early =
        name(Address) + ", which the linker may set at the adrp";
    if (Flow[First].LiveAfter & Address)
      for (unsigned Reader : Flow.reachedUses(First, Address))
        return rejectFor(C, "a hint's early write destroys a live value",
                         Reader, Address, "needs the old value of " + Early);
    if (Flow[Second].LiveAfter & Address)
      if (std::optional<unsigned> Writer = findWriter(First, Second, Address))
        return reject(C, "a hint's early write is overwritten", *Writer,
                      "overwrites " + Early);
    return Judgement::correct();
  }

  Judgement judgeLateRead(const Chain &C) const {
    RegisterSet Page = operand(C.Members[0], 0);
    if (C.Members.size() < 3)
      return Judgement::correct();
    std::string Late =
        name(Page) + ", which the linker may use for the last access";
    if (auto Writer = findWriter(C.Members[1], C.Members[2], Page))
      return reject(C, "a hint's page register does not last until the access",
                    *Writer, "overwrites " + Late);
    std::vector<unsigned> Inside = Flow.between(C.Members[1], C.Members[2]);
    for (const Chain &Other : Chains)
      if (Other.writesEarly() && operand(Other.Members[1], 0) == Page &&
          is_contained(Inside, Other.Members[0]))
        return reject(C, "one hint's early write destroys another's page",
                      Other.Members[0],
                      "under its hint " + MCLOHIdToName(Other.Kind).str() +
                          ", may overwrite " + Late);
    return Judgement::correct();
  }

  const MachineFunction &MF;
  RegisterFlow Flow;
  Detail Level;
  std::vector<Chain> Chains;
};

/// The pass changes no code, so there is nothing to remember.
class HintOracle final : public PassOracle {
public:
  explicit HintOracle(Detail Level) : Level(Level) {}

  Judgement judge(const PassSubject &After) const override {
    if (After.Emitted->Hints.empty())
      return Judgement::correct();
    return HintJudge(*After.Code, Level).judge(*After.Emitted);
  }

private:
  Detail Level;
};

} // namespace
} // namespace rafuzz::aarch64

std::unique_ptr<rafuzz::PassOracle>
rafuzz::createHintOracle(const PassSubject &, Detail Level, SolverUse) {
  return std::make_unique<aarch64::HintOracle>(Level);
}
