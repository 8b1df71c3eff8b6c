#include "generators/ir/Flow.h"

#include "generators/ir/Steps.h"
#include "generators/ir/Types.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz::gen::ir {

Flow::Flow(Writer &Out, Signature Declared, unsigned Last)
    : Out(Out), Roll(Out.Roll), Declared(std::move(Declared)), Last(Last),
      Fuel(("%" + Writer::VariablePrefix + "fuel").str()) {
  Out.Allocas += "  " + Fuel + " = alloca i32\n";
}

std::string Flow::label(unsigned Block) { return "label %b" + utostr(Block); }

unsigned Flow::later() {
  return std::min(Last, Current + Roll.between(Roll.percent(15) ? 1 : 2,
                                               Roll.percent(70) ? 4 : 12));
}

/// R600 runs no pass that mends a loop with two entries.
unsigned Flow::earlier() {
  return Out.Offered.has("r600")
             ? Current
             : Current -
                   std::min(Current, Roll.below(Roll.percent(70) ? 3 : 12));
}

std::string Flow::weights() {
  static constexpr StringRef Odds[] = {"1, i32 2000", "2000, i32 1",
                                       "1, i32 9"};
  return Roll.percent(70) ? ""
                          : ", !prof !{!\"branch_weights\", i32 " +
                                Roll.pick(Odds).str() + "}";
}

std::string Flow::condition() {
  std::string Type = Out.anyType();
  Shape Tested = Shape::of(Type);
  if (Type == "i1")
    return Out.read(Type);
  if (Tested.Lanes || !Tested.elementBits())
    Tested = Shape::of(Type = "i32");
  return Out.expand(Tested.isInteger()
                        ? "%0 = icmp #[eq|ne|slt|ult|sge] #T #a, #[#b|#K]"
                        : "%0 = fcmp #[oeq|une|olt|uge] #T #a, #b",
                    Type);
}

std::string Flow::takeFuel() {
  return Out.expand("%1 = load i32, ptr " + Fuel +
                        "; %2 = lshr i32 %1, 1; store i32 %2, ptr " + Fuel +
                        "; %0 = and i32 %1, 1",
                    "i32");
}

void Flow::branch(StringRef Condition, StringRef Taken) {
  Out.add("br i1 " + Condition + ", " + Taken + ", " + label(Current + 1) +
          weights());
}

void Flow::enter(bool MayReturn) {
  std::string Loaded =
      Out.compute("load i32, " + Out.pointerType() + " %buffer, align 16");
  Out.add("store i32 " + Loaded + ", ptr " + Fuel);
  if (MayReturn) {
    Out.add("br i1 " + Out.compute("icmp eq i32 " + Loaded + ", 0") +
            ", label %idle, label %busy" + weights());
    Out.begin("idle");
    Out.add("ret " + resultType(Declared.Results) +
            (Declared.Results.empty() ? "" : " zeroinitializer"));
    Out.begin("busy");
  }
  Out.initialize();
  Out.add("br " + label(0));
  Out.begin("b0");
}

void Flow::leave(unsigned Share) {
  for (const Writer::Variable &Each : Out.variables())
    if (Roll.percent(Share))
      Out.publish(Each.Type, Out.read(Each));
  std::string Type = resultType(Declared.Results), Value;
  if (Roll.percent(12) && Out.Offered.has("!r600 !kernel"))
    Value = planCall(Out, Declared.Convention, Declared.Results)
                .add(Out, "tail call");
  else if (!Declared.Results.empty())
    Value = Out.read(Type);
  Out.add("ret " + Type + " " + Value);
}

void Flow::endInSwitch() {
  std::string Cases;
  for (unsigned Number = 0, Left = Roll.between(2, 7); Left; --Left)
    Cases +=
        " i32 " + utostr(Number += Roll.between(1, 2)) + ", " + label(later());
  Out.add("switch i32 " + Out.expand("%0 = and i32 #a, 15", "i32") + ", " +
          label(Current + 1) + " [" + Cases + " ]");
}

void Flow::endInInvoke() {
  bool IsShared = !SharedPad.empty() && Roll.percent(40);
  std::string Normal = Out.freshName("returned"),
              Pad = IsShared ? SharedPad : Out.freshName("pad");
  Call Made = planCall(Out);
  std::string Value =
      Made.add(Out, "invoke", " to label %" + Normal + " unwind label %" + Pad);
  Out.begin(Normal);
  Made.keep(Out, Value);
  Out.add("br " + label(Current + 1));
  if (IsShared)
    return;
  Out.begin(Pad);
  Out.expand("%1 = landingpad {ptr, i32} catch ptr null"
             "#[|; #r = extractvalue {ptr, i32} %1, 1"
             "|; %2 = extractvalue {ptr, i32} %1, 0;"
             "#r{i1} = icmp eq ptr %2, null]",
             "i32");
  // A later call may share the pad only if no loop comes of that.
  bool IsLast = Roll.percent(50);
  if (IsLast)
    SharedPad = Pad;
  Out.add("br " + label(IsLast ? Last : later()));
}

void Flow::endInAssembly() {
  bool MayLoop = Roll.percent(30);
  unsigned NumLabels = Roll.between(1, 3);
  Call Made =
      planAssembly(Out, NumLabels, MayLoop ? takeFuel() : Out.read("i32"));
  // A way has a block of its own if it takes the results.
  std::vector<std::pair<std::string, unsigned>> Takers;
  auto WayTo = [&](unsigned Block, unsigned Chance) {
    if (Made.Results.empty() || !Roll.percent(Chance))
      return label(Block);
    return "label %" + Takers.emplace_back(Out.freshName("way"), Block).first;
  };
  std::string Normal = WayTo(Current + 1, 95);
  std::vector<std::string> Ways;
  while (Ways.size() < NumLabels)
    Ways.push_back(
        WayTo(MayLoop && Roll.percent(70) ? earlier() : later(), 50));
  std::string Value =
      Made.add(Out, "callbr", " to " + Normal + " [" + join(Ways, ", ") + "]");
  for (const auto &[Name, Block] : Takers) {
    Out.begin(Name);
    Made.keep(Out, Value);
    Out.add("br " + label(Block));
  }
}

void Flow::end(Ending How) {
  switch (How) {
  case Loop:
    branch(Out.compute("icmp ne i32 " + takeFuel() + ", 0"), label(earlier()));
    break;
  case Jump:
    // The block between is then the other arm of an earlier branch.
    Out.add("br " + label(Current + 1 + (LastSkip == Current + 1)));
    break;
  case Switch:
    endInSwitch();
    break;
  case Return: {
    std::string Early = Out.freshName("early");
    branch(condition(), "label %" + Early);
    Out.begin(Early);
    leave(/*Share=*/15);
    break;
  }
  case Invoke:
    endInInvoke();
    break;
  case AssemblyJump:
    endInAssembly();
    break;
  case IndirectJump: {
    unsigned Far = later();
    auto AddressOf = [&](unsigned Block) {
      return ", ptr blockaddress(@" + Out.Name + ", %b" + utostr(Block) + ")";
    };
    Out.add("indirectbr ptr " +
            Out.compute("select i1 " + condition() + AddressOf(Far) +
                        AddressOf(Current + 1)) +
            ", [" + label(Far) + ", " + label(Current + 1) + "]");
    break;
  }
  default: {
    unsigned Far = Roll.percent(50) ? std::min(Last, Current + 2) : later();
    LastSkip = Far < Last ? Far : 0;
    branch(condition(), label(Far));
  }
  }
  Out.begin("b" + utostr(++Current));
}

void Flow::finish() { leave(/*Share=*/92); }

} // namespace rafuzz::gen::ir
