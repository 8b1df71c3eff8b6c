#include "generators/ir/Writer.h"

#include "generators/ir/Types.h"
#include "support/Convention.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace rafuzz::gen::ir {

namespace layout = convention::ir;

std::string Writer::freshName(StringRef Stem) {
  return Stem.str() + utostr(NumNames++);
}

std::string Writer::compute(const Twine &Instruction) {
  std::string Value = freshName("%t");
  add(Value + " = " + Instruction);
  return Value;
}

std::string Writer::allocate(const Twine &What) {
  std::string Object = freshName("%object");
  Allocas += ("  " + Object + " = alloca " + What +
              (Offered.Target.IsGPU ? ", addrspace(5)\n" : "\n"))
                 .str();
  return Object;
}

std::string Writer::declare(const Twine &Before, const Twine &After) {
  std::string Callee = freshName("@" + Name + ".callee");
  Declarations += ("declare " + Before + " " + Callee + After + "\n").str();
  return Callee;
}

void Writer::addVariable(StringRef Type, bool IsGuarded) {
  auto Home = [&](StringRef Of, StringRef First) {
    std::string Own = freshName(("%" + VariablePrefix).str());
    Allocas += ("  " + Own + " = alloca " + Of + "\n  store " + Of + " " +
                First + ", ptr " + Own + "\n")
                   .str();
    return Own;
  };
  Variables.push_back({Type.str(), Home(Type, "poison"), ""});
  if (IsGuarded)
    Variables.back().Guard = Home("i1", "false");
}

void Writer::initialize() {
  for (const Variable &Each : Variables)
    if (Each.Guard.empty())
      add("store " + Each.Type + " " +
          (Roll.percent(6) ? constant(Each.Type) : fresh(Each.Type)) +
          ", ptr " + Each.Home);
  HasValues = true;
}

std::string Writer::anyType() {
  unsigned Count = Variables.size();
  return Variables[Roll.below(Focus && Roll.percent(80) ? std::min(Focus, Count)
                                                        : Count)]
      .Type;
}

const Writer::Variable *Writer::choose(StringRef Type) {
  SmallVector<const Variable *> Alike;
  for (const Variable &Each : Variables)
    if (Each.Type == Type)
      Alike.push_back(&Each);
  if (Focus && Alike.size() > Focus && Roll.percent(80))
    Alike.resize(Focus);
  return Alike.empty() ? nullptr : Roll.pick(Alike);
}

std::string Writer::address(unsigned Offset) {
  return Offset ? compute("getelementptr i8, " + pointerType() +
                          " %buffer, i32 " + Twine(Offset))
                : "%buffer";
}

static unsigned offsetIn(convention::Region Where, unsigned Place) {
  return Where.Begin + Place * layout::Grain % Where.size();
}

std::string Writer::output() {
  // Far enough apart that only the widest vectors overlap.
  constexpr unsigned Stride = 8;
  return address(offsetIn(layout::Outputs, Stride * NumOutputs++));
}

/// Not every pattern of bits in memory is a value of every type.
std::string Writer::fresh(StringRef Type) {
  Shape Own = Shape::of(Type);
  if (Own.isPointer())
    return address(offsetIn(layout::Inputs, Roll.below(256)));
  if (Own.isMask())
    return expand("%1 = load #T, #P #p, align 16; %0 = icmp slt #T %1, #C{0}",
                  Own.with("i8").str());
  if (Type == "x86_fp80")
    return expand("%1 = load i64, #P #p, align 16; %0 = sitofp i64 %1 to #T",
                  Type);
  return expand("%0 = load #T, #P #p, align 16", Type);
}

std::string Writer::constant(StringRef Type) {
  static constexpr int Integers[] = {0, 0, 1, -1, 2, 7, 100, -128, 127};
  static constexpr StringRef Floats[] = {"0.0", "1.0", "-2.0", "0.5", "31.0"};
  Shape Own = Shape::of(Type);
  std::string Number;
  if (Own.isMask())
    Number = Roll.percent(50) ? "true" : "false";
  else if (Own.isInteger() && Own.elementBits() >= 32 && Roll.percent(30))
    Number = itostr(int64_t(Roll.next()) >> (Own.elementBits() > 32 ? 0 : 32));
  else if (Own.isInteger())
    Number = itostr(Roll.pick(Integers));
  else if (Own.elementBits() && Own.elementBits() <= 64)
    Number = Roll.pick(Floats);
  else
    return fresh(Type);
  return Own.Lanes ? "splat (" + Own.Element + " " + Number + ")" : Number;
}

std::string Writer::read(const Variable &Which) {
  std::string Value = compute("load " + Which.Type + ", ptr " + Which.Home);
  if (!Which.Guard.empty()) {
    std::string IsSet = compute("load i1, ptr " + Which.Guard);
    Value = compute("select i1 " + IsSet + ", " + Which.Type + " " + Value +
                    ", " + Which.Type + " " + constant(Which.Type));
  }
  LastRead = &Which;
  return Value;
}

std::string Writer::read(StringRef Type) {
  const Variable *Which = choose(Type);
  if (Which && !Roll.percent(6))
    return read(*Which);
  return Roll.percent(30) ? constant(Type) : fresh(Type);
}

void Writer::write(StringRef Type, StringRef Value) {
  // To overwrite a value that nothing has read would make it dead.
  const Variable *Which = LastRead && LastRead->Type == Type && Roll.percent(65)
                              ? LastRead
                              : choose(Type);
  LastRead = nullptr;
  if (!Which)
    return publish(Type, Value);
  add("store " + Type + " " + Value + ", ptr " + Which->Home);
  if (!Which->Guard.empty())
    add("store i1 true, ptr " + Which->Guard);
}

void Writer::publish(StringRef Type, StringRef Value) {
  Shape Own = Shape::of(Type);
  std::string Stored = Value.str();
  // Where the buffer lies is no part of the result.
  if (Own.isPointer()) {
    Own = Shape::of("i32");
    Stored = compute("load i32, " + Type + " " + Value + ", align 16");
  } else if (Own.isMask()) {
    Own = Own.with("i8");
    Stored = compute("sext " + Type + " " + Value + " to " + Own.str());
  }
  add("store " + Own.str() + " " + Stored + ", " + pointerType() + " " +
      output() + ", align 16");
}

class Writer::Expansion {
public:
  Expansion(Writer &Out, StringRef Type)
      : Out(Out), Roll(Out.Roll), Own(Shape::of(Type)),
        Stem(Out.freshName("%t") + "."), Count(Roll.between(2, 4)) {}

  std::string run(StringRef Template) {
    for (std::string Text = fill(Template); StringRef Line : split(Text, ';'))
      Out.add(Line.trim());
    for (const auto &[Type, Value] : Results)
      Out.write(Type, Value);
    return Stem + "0";
  }

private:
  /// Takes from \p Text what stands between the brackets that it begins with.
  static StringRef takeArgument(StringRef &Text) {
    size_t End = 0;
    for (int Depth = 0; !End || Depth; ++End)
      Depth += is_contained({'{', '['}, Text[End]) -
               is_contained({'}', ']'}, Text[End]);
    StringRef Inside = Text.slice(1, End - 1);
    Text = Text.drop_front(End);
    return Inside;
  }

  std::string fill(StringRef Text) {
    std::string Filled;
    while (!Text.empty()) {
      char Next = Text.front();
      Text = Text.drop_front();
      if (Next == '#')
        Filled += hole(Text);
      else if (Next == '%' && isDigit(Text.front()))
        Filled += Stem;
      else
        Filled += Next;
    }
    return Filled;
  }

  std::string hole(StringRef &Text) {
    if (Text.front() == '[')
      return fill(Roll.pick(to_vector(split(takeArgument(Text), '|'))));
    char Code = Text.front();
    Text = Text.drop_front();
    StringRef Argument = Text.starts_with("{") ? takeArgument(Text) : "";
    if (Code == '*')
      return listOf(Count, [&] { return fill(Argument); });
    if (!StringRef("abcdrstupqio").contains(Code))
      return make(Code, fill(Argument));
    if (!Named.contains(Code))
      Named[Code] = make(Code, fill(Argument));
    return Named[Code];
  }

  static std::string listOf(unsigned Length, function_ref<std::string()> Item) {
    SmallVector<std::string> Items;
    std::generate_n(std::back_inserter(Items), Length, Item);
    return join(Items, ", ");
  }

  std::string splat(const std::string &Number) const {
    return Own.Lanes ? "splat (" + Own.Element + " " + Number + ")" : Number;
  }

  std::string result(const std::string &Type) {
    return Results.emplace_back(Type, Out.freshName("%t")).second;
  }

  std::string spread(const std::string &Aggregate) {
    std::string Type = Own.str(), Lines;
    for (unsigned Field : seq(Count))
      if (!Field || Roll.percent(75))
        Lines += (Field ? ";" : "") + result(Type) + " = extractvalue {" +
                 listOf(Count, [&] { return Type; }) + "} " + Aggregate + ", " +
                 utostr(Field);
    return Lines;
  }

  std::string object() {
    static constexpr unsigned Alignments[] = {16, 16, 16, 32, 64, 256};
    static constexpr unsigned Counts[] = {1, 1, 1, 2, 9, 70, 600, 4400};
    unsigned Length = Roll.pick(Counts), Alignment = Roll.pick(Alignments);
    if (Own.IsScalable || Out.Offered.Target.IsGPU)
      Length = 1;
    // Programs seldom align these any further, and AArch64 refuses to.
    if (Own.IsScalable && (Roll.percent(80) || Out.Offered.has("aarch64")))
      Alignment = Alignments[0];
    return Out.allocate(Own.str() + ", i32 " + Twine(Length) + ", align " +
                        Twine(Alignment));
  }

  std::string make(char Code, const std::string &Argument);

  Writer &Out;
  Dice &Roll;
  Shape Own;
  std::string Stem;
  unsigned Count;
  std::map<char, std::string> Named;
  SmallVector<std::pair<std::string, std::string>> Results;
};

std::string Writer::Expansion::make(char Code, const std::string &Argument) {
  std::string Type = Argument.empty() ? Own.str() : Argument;
  auto Integers = [&](unsigned Bits) {
    return Own.with("i" + utostr(Bits)).str();
  };
  switch (Code) {
  case 'T':
    return Own.str();
  case 'E':
    return Own.Element;
  case 'M':
    return Integers(1);
  case 'I':
    return Integers(Own.elementBits());
  case 'W':
    return Integers(2 * Own.elementBits());
  case 'D':
    return Own.times(2).str();
  case 'P':
    return Out.pointerType().str();
  case 'p':
    if (const Variable *Pointer = Out.choose(Out.pointerType());
        Pointer && Out.HasValues && Roll.percent(60))
      return Out.read(*Pointer);
    return Out.address(offsetIn(layout::Inputs, Roll.below(256)));
  case 'q':
    return Roll.percent(25)
               ? Out.address(offsetIn(layout::Scratch, Roll.below(256)))
               : Out.output();
  case 'i':
    return Out.address(offsetIn(layout::Constants, Roll.below(256)));
  case 'o':
    return object();
  case 'k':
    return utostr(Roll.below(std::stoi(Argument)));
  case 'L':
    return utostr(Roll.below(Own.Lanes));
  case 'C':
    return splat(Argument);
  case 'K':
    return Out.constant(Own.str());
  case 'B':
    return splat(utostr(Own.elementBits() - 1));
  case 'S':
    return "<" + utostr(Own.Lanes) + " x i32> <" +
           listOf(Own.Lanes,
                  [&] { return "i32 " + utostr(Roll.below(2 * Own.Lanes)); }) +
           ">";
  case 'n':
    return utostr(Count);
  case 'X':
    return spread(Argument);
  default:
    return Code >= 'r' ? result(Type) : Out.read(Type);
  }
}

std::string Writer::expand(StringRef Template, StringRef Type) {
  return Expansion(*this, Type).run(Template);
}

} // namespace rafuzz::gen::ir
