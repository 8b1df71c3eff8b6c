#include "tests/oracles/OracleTest.h"

#include "oracles/lift/Lifter.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <map>

using namespace llvm;

namespace rafuzz {

static const compat::CodeGenTargetMachine &
machineFor(const TargetSpec &Target) {
  static std::map<std::string, std::unique_ptr<compat::CodeGenTargetMachine>>
      Machines;
  auto &Machine = Machines[Target.Triple + Target.CPU + Target.Features];
  if (!Machine)
    Machine = cantFail(createTargetMachine(Target));
  return *Machine;
}

/// Takes the sizes out of \p Body.
static std::string declareSlots(std::string &Body) {
  std::map<std::string, std::string> Sizes;
  Regex Slot("%stack\\.([0-9])(<([0-9]+)>)?");
  SmallVector<StringRef, 4> Parts;
  for (StringRef Rest = Body; Slot.match(Rest, &Parts);
       Rest = Rest.substr(Parts[0].end() - Rest.begin()))
    if (!Parts[3].empty() || !Sizes.contains(Parts[1].str()))
      Sizes[Parts[1].str()] = Parts[3].empty() ? "8" : Parts[3];
  for (Regex Size("(%stack\\.[0-9])<[0-9]+>"); Size.match(Body);)
    Body = Size.sub("\\1", Body);

  std::string Declarations = Sizes.empty() ? "" : "stack:\n";
  for (const auto &[Id, Size] : Sizes)
    Declarations += formatv(
        "  - {{ id: {0}, type: spill-slot, size: {1}, alignment: {2} }\n", Id,
        Size, bit_floor(unsigned(std::stoi(Size))));
  return Declarations;
}

std::unique_ptr<MIRModule> parseBody(const TargetSpec &Target, StringRef Body,
                                     StringRef Header) {
  std::string Lines = Body.str();

  for (size_t At; (At = Lines.find("(i)")) != std::string::npos;)
    Lines.replace(At, 3, compat::X86NamesEveryImmediate ? "i" : "");
  std::string Text =
      "--- |\n  @g = external global i64\n  @h = external global i64\n"
      "  @__stack_chk_guard = external global i64\n"
      "  declare void @callee()\n  declare i32 @personality(...)\n"
      "  define void @f() ssp personality ptr @personality { ret void }\n"
      "...\n---\nname: f\ntracksRegLiveness: true\n" +
      Header.str();
  if (!Header.contains("stack:"))
    Text += declareSlots(Lines);
  Text += Body.contains("bb.0:") ? "body: |\n" : "body: |\n  bb.0:\n";
  std::ranges::replace(Lines, ';', '\n');
  for (StringRef Line : split(Lines, '\n'))
    if (!Line.trim().empty())
      Text += (Line.trim().starts_with("bb.") ? "  " : "    ") +
              Line.trim().str() + "\n";

  auto Parsed = MIRModule::parse(Text + "...\n", "test", machineFor(Target));
  if (!Parsed)
    throw std::runtime_error(toString(Parsed.takeError()) + "\n" + Text);
  return std::move(*Parsed);
}

std::string toText(const Judgement &Said) {
  std::string Text = verdictName(Said.Result).str();
  if (!Said.isCorrect())
    Text += ": " + Said.Cause + "\n";
  for (const Remark &Each : Said.Remarks)
    Text += (Each.Instruction.empty()
                 ? ""
                 : Each.Block + ": " + Each.Instruction + "\n") +
            "  " + Each.Text + "\n";
  return Text;
}

std::string judgePair(const TargetSpec &Target, StringRef Before,
                      StringRef After, StringRef Header, const char *Lowered) {
  auto Input = parseBody(Target, Before, Header),
       Output = parseBody(Target, After, Lowered ? Lowered : Header);
  if (Lowered)
    Output->find("f")->getFrameInfo().setCalleeSavedInfoValid(true);
  LiftedFunction In = liftInput(*Input->find("f"), Detail::Brief),
                 Out = liftOutput(*Output->find("f"), In.Facts, Detail::Brief,
                                  LivenessFlags::Believed);
  for (const LiftedFunction *Side : {&In, &Out})
    EXPECT_EQ(Side->Unsupported.empty() ? flat::flawOf(Side->Flat) : "", "")
        << flat::print(Side->Flat);
  Judgement Brief =
      Specification(*Input->find("f"), Detail::Brief).judge(*Output->find("f"));
  Judgement Explained = Specification(*Input->find("f"), Detail::Explained)
                            .judge(*Output->find("f"));
  EXPECT_EQ(Brief.Result, Explained.Result);
  EXPECT_EQ(Brief.Cause, Explained.Cause);
  return toText(Explained);
}

std::string replaced(StringRef Text, StringRef From, StringRef To) {
  EXPECT_EQ(Text.count(From), 1U) << From.str();
  auto [Head, Tail] = Text.split(From);
  return (Head + To + Tail).str();
}

void expectRule(const TargetSpec &Target, const RuleCase &Case) {
  EXPECT_EQ(
      judgePair(Target, Case.Before, Case.After, Case.Header, Case.Lowered),
      "correct");
  EXPECT_THAT(judgePair(Target, Case.Before,
                        replaced(Case.After, Case.From, Case.To), Case.Header,
                        Case.Lowered),
              testing::HasSubstr(Case.Rejection));
}

void PrintTo(const RuleCase &Case, std::ostream *Stream) {
  *Stream << Case.Name;
}

} // namespace rafuzz
