#include "harness/reduce/Tidy.h"

#include "support/MIRModule.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// The top-level field that begins on \p Line, or nothing.
StringRef fieldOf(StringRef Line) {
  return !Line.empty() && isAlpha(Line.front()) ? Line.split(':').first : "";
}

/// Replaces the N of every "%N" outside double quotes.
std::string mapRegisters(StringRef Text, function_ref<unsigned(unsigned)> Map) {
  std::string Result;
  bool IsQuoted = false;
  while (!Text.empty()) {
    char C = Text.front();
    Text = Text.drop_front();
    Result += C;
    IsQuoted = C != '\n' && IsQuoted != (C == '"');
    if (unsigned Number = 0;
        C == '%' && !IsQuoted && !Text.consumeInteger(10, Number))
      Result += utostr(Map(Number));
  }
  return Result;
}

std::string withoutFields(StringRef Text, ArrayRef<std::string> Fields) {
  std::string Result;
  bool Skips = false;
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    if (!Line.starts_with(" ") && !Line.empty())
      Skips = is_contained(Fields, fieldOf(Line));
    if (!Skips)
      Result += Line.rtrim().str() + "\n";
  }
  return Result;
}

/// The list "registers", for \p Order.
std::string declarations(const MachineFunction &MF, ArrayRef<unsigned> Order,
                         StringRef Printed,
                         const DenseMap<unsigned, unsigned> &Numbers) {
  DenseMap<unsigned, StringRef> Entries;
  StringRef List = Printed.split("\nregisters:").second;
  while (List.consume_front("\n  - { id: ")) {
    unsigned Number = 0;
    List.consumeInteger(10, Number);
    std::tie(Entries[Number], List) = List.split('}');
  }
  std::string Result;
  for (unsigned Number : Order) {
    StringRef Entry = Entries.lookup(Number);
    Register Hint =
        MF.getRegInfo().getSimpleHint(Register::index2VirtReg(Number));
    std::string Rest =
        Hint.isVirtual() && !Numbers.contains(Hint.virtRegIndex())
            ? Entry.split(", preferred-register").first.str() + " "
            : mapRegisters(Entry,
                           [&](unsigned N) { return Numbers.lookup(N); });
    Result += "  - { id: " + utostr(Numbers.lookup(Number)) + Rest + "}\n";
  }
  return Result.empty() ? "" : "registers:\n" + Result;
}

} // namespace

std::string printTidily(const MachineFunction &MF,
                        const MachineModuleInfo &Info, const Layout &Shape) {
  std::string Printed = printFunctionDocument(MF, Info);
  std::vector<std::string> Omitted = Shape.Omitted;
  Omitted.emplace_back("registers");
  if (!StringRef(Printed).contains("%const."))
    Omitted.emplace_back("constants");
  if (!StringRef(Printed).contains("%jump-table."))
    Omitted.emplace_back("jumpTable");
  std::string Text = withoutFields(Printed, Omitted);

  SetVector<unsigned> Seen;
  mapRegisters(Text, [&](unsigned Number) { return Seen.insert(Number); });
  SmallVector<unsigned, 0> Order = Seen.takeVector();
  bool Declares = !is_contained(Shape.Omitted, "registers");
  if (Declares)
    sort(Order);
  DenseMap<unsigned, unsigned> Numbers;
  for (auto [New, Old] : enumerate(Order))
    Numbers[Old] = New;
  Text = mapRegisters(Text, [&](unsigned Old) { return Numbers.lookup(Old); });
  if (Declares)
    Text.insert(Text.find("\nbody:") + 1,
                declarations(MF, Order, Printed, Numbers));
  if (!Shape.HasIR)
    return Text;
  // The reader names a module after its file.
  auto &M = const_cast<Module &>(*MF.getFunction().getParent());
  M.setModuleIdentifier("");
  M.setSourceFileName("");
  for (Function &F : M)
    if (Attribute Features = F.getFnAttribute("target-features");
        Features.isValid())
      F.addFnAttr("target-features",
                  withoutRepeats(Features.getValueAsString()));
  return printIRDocument(M) + Text;
}

std::string withoutRepeats(StringRef Features) {
  auto Items = to_vector(split(Features, ','));
  SetVector<StringRef> Latest(Items.rbegin(), Items.rend());
  return join(reverse(Latest), ",");
}

std::vector<std::string> optionalFields(StringRef Text) {
  std::vector<std::string> Fields;
  for (StringRef Line : split(Text, '\n'))
    // Without the last two, the same instructions would mean something else.
    if (!is_contained(
            {"", "name", "body", "tracksRegLiveness", "exposesReturnsTwice"},
            fieldOf(Line)))
      Fields.push_back(fieldOf(Line).str());
  return Fields;
}

} // namespace rafuzz
