#include "reports/Outcome.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace rafuzz {

std::string Outcome::id() const {
  std::string Signature = join_items('\n', verdictName(Result), StringRef(Pass),
                                     StringRef(Target), StringRef(Cause));
  auto Hash = SHA256::hash(arrayRefFromStringRef(Signature));
  return toHex(ArrayRef(Hash).take_front(6), /*LowerCase=*/true);
}

std::string Outcome::title() const {
  std::string Title = verdictName(Result).str();
  if (!Pass.empty())
    Title += " in " + Pass;
  return Title + " (" + Target + "): " + Cause;
}

json::Value jsonText(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

json::Value toJSON(const Remark &R) {
  return json::Object{{"block", jsonText(R.Block)},
                      {"instruction", jsonText(R.Instruction)},
                      {"source", jsonText(R.Source)},
                      {"text", jsonText(R.Text)}};
}

bool fromJSON(const json::Value &Value, Remark &R, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("block", R.Block) &&
         Fields.map("instruction", R.Instruction) &&
         Fields.map("source", R.Source) && Fields.map("text", R.Text);
}

json::Value toJSON(const Outcome &O) {
  json::Object Fields{{"function", jsonText(O.Function)},
                      {"target", O.Target},
                      {"allocator", jsonText(O.Allocator)},
                      {"verdict", verdictName(O.Result)}};
  if (!O.Cause.empty())
    Fields[O.Result == Verdict::Unknown ? "reason" : "cause"] =
        jsonText(O.Cause);
  if (!O.Pass.empty())
    Fields["pass"] = jsonText(O.Pass);
  if (!O.JudgedTo.empty()) {
    Fields["judged"] = json::Object{{"from", jsonText(O.JudgedFrom)},
                                    {"to", jsonText(O.JudgedTo)}};
    Fields["trusted"] = json::Array(map_range(O.Trusted, jsonText));
  }
  if (!O.Remarks.empty())
    Fields["remarks"] = O.Remarks;
  if (isFinding(O.Result))
    Fields["id"] = O.id();
  if (!O.Witness.empty())
    Fields["witness"] = json::Object(O.Witness);
  if (O.Measured)
    Fields["quality"] = *O.Measured;
  if (O.Excused)
    Fields["excuse"] = O.Excused;
  if (std::string Plain = demangle(O.Function); Plain != O.Function)
    Fields["demangled"] = jsonText(Plain);
  if (O.IsLatent)
    Fields["latent"] = true;
  if (O.IsOracleFault)
    Fields["internal_error"] = true;
  return Fields;
}

bool fromJSON(const json::Value &Value, Outcome &O, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  std::string Name;
  if (!Fields || !Fields.map("verdict", Name))
    return false;
  std::optional<Verdict> Parsed = parseVerdict(Name);
  if (!Parsed) {
    P.field("verdict").report("not a verdict");
    return false;
  }
  O.Result = *Parsed;
  if (const json::Object *Witness = Value.getAsObject()->getObject("witness"))
    O.Witness = *Witness;
  if (const json::Object *Judged = Value.getAsObject()->getObject("judged")) {
    O.JudgedFrom = Judged->getString("from").value_or("");
    O.JudgedTo = Judged->getString("to").value_or("");
  }
  return Fields.mapOptional("trusted", O.Trusted) &&
         Fields.map("function", O.Function) && Fields.map("target", O.Target) &&
         Fields.map("allocator", O.Allocator) &&
         Fields.mapOptional("reason", O.Cause) &&
         Fields.mapOptional("cause", O.Cause) &&
         Fields.mapOptional("pass", O.Pass) &&
         Fields.mapOptional("remarks", O.Remarks) &&
         Fields.mapOptional("excuse", O.Excused) &&
         Fields.map("quality", O.Measured) &&
         Fields.mapOptional("latent", O.IsLatent) &&
         Fields.mapOptional("internal_error", O.IsOracleFault);
}

static std::string withFewerOperands(StringRef Instruction,
                                     ArrayRef<Remark> Remarks) {
  constexpr size_t MostOperands = 12, AlwaysShown = 4;
  SmallVector<StringRef> Operands(split(Instruction, ", "));
  if (Operands.size() <= MostOperands)
    return Instruction.str();
  auto Matters = [&](StringRef Operand) {
    StringRef Name =
        Operand.substr(Operand.find_last_of("$%")).take_until([](char Each) {
          return is_contained(StringRef(" :("), Each);
        });
    return Operand.contains(" = ") ||
           (!Name.empty() && any_of(Remarks, [&](const Remark &Each) {
             return StringRef(Each.Text).contains(Name);
           }));
  };
  std::vector<std::string> Shown(Operands.begin(),
                                 Operands.begin() + AlwaysShown);
  for (ArrayRef Rest = ArrayRef(Operands).drop_front(AlwaysShown);
       !Rest.empty();) {
    size_t Count = std::max<size_t>(1, Rest.take_until(Matters).size());
    Shown.push_back(Count > 1 ? "<" + utostr(Count) + " more>"
                              : Rest.front().str());
    Rest = Rest.drop_front(Count);
  }
  return join(Shown, ", ");
}

static void printRemark(raw_ostream &OS, const Remark &R) {
  std::string Label = R.Block.empty() ? "" : R.Block + ": ";
  if (R.Instruction.empty()) {
    OS << "  " << Label << R.Text << '\n';
    return;
  }
  OS << "  " << Label << R.Instruction << '\n';
  unsigned Margin = 2 + std::max<unsigned>(Label.size(), 2);
  if (!R.Source.empty())
    OS.indent(Margin) << "at " << R.Source << '\n';
  OS.indent(Margin) << R.Text << '\n';
}

void printDiagnostic(raw_ostream &OS, const Outcome &O, bool IsWhole) {
  OS << verdictName(O.Result) << ": " << demangle(O.Function) << " ("
     << O.Target;
  if (!O.Allocator.empty())
    OS << ", " << O.Allocator;
  OS << ')';
  bool IsBadOutput = isFaultOfCode(O.Result);
  if (!O.Pass.empty())
    OS << (IsBadOutput ? ", introduced by " : ", in ") << O.Pass;
  OS << '\n';
  if (!O.Cause.empty())
    OS << "  " << O.Cause << '\n';
  for (Remark R : O.Remarks) {
    if (!IsWhole)
      R.Instruction = withFewerOperands(R.Instruction, O.Remarks);
    printRemark(OS, R);
  }
  auto Seen = [&](StringRef Key) {
    return O.Witness.getString(Key).value_or("");
  };
  if (!O.Witness.empty())
    OS << "  confirmed by " << Seen("method") << ", for " << Seen("where")
       << ": expected " << Seen("expected") << ", actual " << Seen("actual")
       << '\n';
  if (O.Excused)
    OS << (O.Excused.Is == Excuse::Flaky ? "  flaky: " : "  known: ")
       << O.Excused.str() << '\n';
  if (O.IsOracleFault)
    OS << "  INTERNAL ERROR: this is a bug in rafuzz, not in LLVM. Please "
          "report it with the input.\n";
}

} // namespace rafuzz
