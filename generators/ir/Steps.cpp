#include "generators/ir/Steps.h"

#include "generators/ir/Types.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace rafuzz::gen::ir {

std::string resultType(ArrayRef<std::string> Results) {
  return Results.empty()       ? "void"
         : Results.size() == 1 ? Results.front()
                               : "{" + join(Results, ", ") + "}";
}

std::string Call::add(Writer &Out, StringRef Verb, const Twine &Ways) const {
  if (!Results.empty())
    return Out.compute(Verb + " " + Text + Ways);
  Out.add(Verb + " " + Text + Ways);
  return "";
}

void Call::keep(Writer &Out, StringRef Value) const {
  for (auto [Field, Type] : enumerate(Results))
    if (Out.Roll.percent(90))
      Out.write(Type, Results.size() == 1
                          ? Value.str()
                          : Out.compute("extractvalue " + resultType(Results) +
                                        " " + Value + ", " + Twine(Field)));
}

/// What comes from outside must not be taken for an address.
static std::vector<std::string> drawResults(Writer &Out, unsigned Count) {
  std::vector<std::string> Results;
  while (Count--)
    if (std::string Type = Out.anyType(); !Shape::of(Type).isPointer())
      Results.push_back(std::move(Type));
  // A structure's fields are all scalable, or none is.
  auto IsScalable = [](StringRef Type) { return Type.contains("vscale"); };
  if (any_of(Results, [&](StringRef Type) {
        return Type.starts_with("target") ||
               (Type != Results.front() && any_of(Results, IsScalable));
      }))
    Results.resize(1);
  return Results;
}

Call planCall(Writer &Out, std::optional<StringRef> Convention,
              ArrayRef<std::string> Results) {
  static constexpr unsigned Arities[] = {0, 0, 1, 1, 2, 3, 4, 6, 9, 13};
  static constexpr unsigned NumResults[] = {0, 0, 1, 1, 1, 1, 2, 3};
  Dice &Roll = Out.Roll;
  bool IsLast = Convention.has_value();
  Call Made{"",
            IsLast ? Results.vec() : drawResults(Out, Roll.pick(NumResults))};
  std::vector<Offer> Conventions =
      Out.Offered.among(Out.Offered.Target.Conventions);
  erase_if(Conventions,
           [](Offer Each) { return Each.Text.contains("kernel"); });
  if (!IsLast)
    Convention =
        (Roll.percent(60) ? Conventions.front() : Roll.pick(Conventions)).Text;

  std::vector<std::string> Types, Arguments;
  for (unsigned Left = Roll.pick(Arities); Left; --Left) {
    std::string Type = Out.anyType();
    // The first few still go in registers.
    if (!isPassable(Type) && Arguments.size() >= 2)
      continue;
    std::string Value = Out.read(Type);
    if (!IsLast && Roll.percent(5) && !Out.Offered.Target.IsGPU &&
        !StringRef(Type).contains("vscale") && !Shape::of(Type).isMask() &&
        !StringRef(Type).starts_with("target")) {
      std::string Object = Out.allocate(Type + ", align 16");
      Out.add(Twine("store ") + Type + " " + Value + ", ptr " + Object +
              ", align 16");
      Type = (Twine("ptr byval(") + Type + ") align 16").str();
      Value = Object;
    }
    Arguments.push_back((Twine(Type) + " " + Value).str());
    Types.push_back(std::move(Type));
  }
  std::string Head = Convention->str() + " " + resultType(Made.Results);
  auto Declare = [&] {
    return Out.declare(Head, "(" + join(Types, ", ") + ")");
  };
  std::string Callee = Declare();
  if (Roll.percent(10))
    Callee = Out.compute("select i1 " + Out.read("i1") + ", ptr " + Callee +
                         ", ptr " + Declare());
  Made.Text = Head + " " + Callee + "(" + join(Arguments, ", ") + ")";
  return Made;
}

void addCall(Writer &Out) {
  Call Made = planCall(Out);
  Made.keep(Out, Made.add(Out, "call"));
}

namespace {

/// Keeps the operands and the clobbers of one statement within what its banks
/// can hold.
class Statement {
public:
  explicit Statement(Writer &Out)
      : Out(Out), Roll(Out.Roll),
        Banks(Out.Offered.among(Out.Offered.Target.Banks)) {}

  void addOperand() {
    std::string Type = Out.anyType();
    SmallVector<const Bank *> Fitting;
    for (const Bank &Each : Banks)
      if (admits(Each.Types, Type))
        Fitting.push_back(&Each);
    if (Fitting.empty())
      return;
    std::string Where = constraintIn(*Roll.pick(Fitting));
    if (Where.empty())
      return;
    enum { Input, Output, Tied };
    unsigned Role = Shape::of(Type).isPointer() ? Input : Roll.below(3);
    if (Role != Input) {
      Outputs.push_back((Roll.percent(35) ? "=&" : "=") + Where);
      Where = utostr(Results.size());
      Results.push_back(Type);
    }
    if (Role != Output)
      addInput(Where, Type, Out.read(Type));
  }

  void addInput(const std::string &Where, const std::string &Type,
                StringRef Value) {
    Inputs.push_back(Where);
    Arguments.push_back(Type + " " + Value.str());
  }

  void addClobbers() {
    static constexpr unsigned Shares[] = {10, 30, 60, 85, 100};
    const Bank &Own = Roll.pick(Banks);
    auto Registers = to_vector(split(Own.Registers, ' '));
    // An operand may take two registers.
    size_t Left = Registers.size() - std::min(Registers.size(), 2 * Operands);
    for (unsigned Share = Roll.pick(Shares); StringRef Each : Registers)
      if (Left && Roll.percent(Share) && take(Own, Each)) {
        Clobbers.push_back("~{" + Each.str() + "}");
        --Left;
      }
  }

  Call finish(unsigned Labels) {
    std::vector<std::string> All = Outputs;
    append_range(All, Inputs);
    All.insert(All.end(), Labels, "!i");
    append_range(All, Clobbers);
    if (Roll.percent(40))
      All.emplace_back("~{memory}");
    bool IsVolatile = Labels || Results.empty() || Roll.percent(70);
    return {resultType(Results) + (IsVolatile ? " asm sideeffect" : " asm") +
                " \"\", \"" + join(All, ",") + "\"(" + join(Arguments, ", ") +
                ")",
            Results};
  }

  size_t Operands = 0;

private:
  bool take(const Bank &Own, StringRef Name) {
    return Taken.insert((Own.SameAs + Name.drop_front(Own.SameAs.size())).str())
        .second;
  }

  /// Empty if the register that was drawn is taken.
  std::string constraintIn(const Bank &Own) {
    ++Operands;
    if (!Own.Registers.empty() && Own.MayBeNamed && Roll.percent(25)) {
      StringRef Named = Roll.pick(to_vector(split(Own.Registers, ' ')));
      return take(Own, Named) ? "{" + Named.str() + "}" : "";
    }
    auto Choices = to_vector(split(Own.Constraints, ' '));
    // The others are narrow, and could not hold many operands.
    return (Operands > 2 || Roll.percent(65) ? Choices.front()
                                             : Roll.pick(Choices))
        .str();
  }

  Writer &Out;
  Dice &Roll;
  std::vector<Bank> Banks;
  std::vector<std::string> Outputs, Inputs, Clobbers, Arguments, Results;
  StringSet<> Taken;
};

} // namespace

Call planAssembly(Writer &Out, unsigned Labels, StringRef Choice) {
  static constexpr unsigned Arities[] = {0, 0, 1, 1, 2, 2, 3, 4, 5};
  Statement Made(Out);
  for (unsigned Left = Out.Roll.pick(Arities); Left; --Left)
    Made.addOperand();
  if (Labels) {
    ++Made.Operands;
    Made.addInput("r", "i32", Choice);
  }
  if (!Made.Operands || Out.Roll.percent(55))
    Made.addClobbers();
  return Made.finish(Labels);
}

void addAssembly(Writer &Out) {
  Call Made = planAssembly(Out);
  Made.keep(Out, Made.add(Out, "call"));
}

/// Empty if the two have nothing in common.
static std::string conversion(const Shape &From, const Shape &To, Dice &Roll) {
  std::string Other = To.str(), Result = "#r{" + Other + "} = ";
  auto Cast = [&](const char *Verb) {
    return Result + Verb + " #T #a to " + Other;
  };
  bool AreAlike = From.IsScalable == To.IsScalable;
  if (!From.elementBits() || !To.elementBits() || From.str() == Other)
    return "";
  if (From.Element == To.Element && !To.Lanes)
    return Result + "extractelement #T #a, i32 #L";
  if (From.Element == To.Element && From.Lanes && From.Lanes != To.Lanes &&
      AreAlike) {
    auto [Fewer, More] = std::minmax(From.Lanes, To.Lanes);
    std::string At = "i64 " + utostr(Fewer * Roll.below(More / Fewer)) + ")";
    return Result + "call " + Other +
           (From.Lanes == More ? " @llvm.vector.extract(#T #a, "
                               : " @llvm.vector.insert(" + Other + " #b{" +
                                     Other + "}, #T #a, ") +
           At;
  }
  if (AreAlike && From.bits() == To.bits() && From.bits() != 80)
    return Cast("bitcast");
  if (!AreAlike || From.Lanes != To.Lanes)
    return "";
  bool Grows = From.bits() < To.bits();
  if (From.isInteger() && To.isInteger())
    return Cast(Grows ? "#[zext|sext]" : "trunc");
  if (From.isInteger())
    return Cast("#[sitofp|uitofp]");
  if (To.isInteger())
    return Result + "call " + Other + " @llvm.fptosi.sat(#T #a)";
  return Cast(Grows ? "fpext" : "fptrunc");
}

void addConversion(Writer &Out) {
  constexpr unsigned Tries = 6;
  for (unsigned Try = 0; Try < Tries; ++Try) {
    std::string From = Out.anyType(), To = Out.anyType();
    if (std::string Text = conversion(Shape::of(From), Shape::of(To), Out.Roll);
        !Text.empty()) {
      Out.expand(Text, From);
      return;
    }
  }
}

/// Several at once, so that PHIs may form a cycle.
void addCopy(Writer &Out) {
  std::string Type = Out.anyType();
  SmallVector<std::string> Values;
  for (unsigned Left = Out.Roll.between(1, 3); Left; --Left)
    Values.push_back(Out.read(Type));
  for (const std::string &Each : Values)
    Out.write(Type, Each);
}

void addDynamicObject(Writer &Out) {
  Out.expand("%1 = call ptr @llvm.stacksave(); %2 = and i32 #a, 255;"
             "%3 = add i32 %2, 1; %4 = alloca i32, i32 %3, align #[4|16|64];"
             "%5 = getelementptr i32, ptr %4, i32 %2;"
             "store volatile i32 #b, ptr %5; #r = load volatile i32, ptr %5"
             "#[|; call void @llvm.stackrestore(ptr %1)]",
             "i32");
}

} // namespace rafuzz::gen::ir
