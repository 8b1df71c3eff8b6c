#include "harness/outside/Interview.h"

#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Memo.h"
#include "harness/process/Shared.h"
#include "support/dialect/Scanning.h"
#include "support/dialect/VectorNames.h"

#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace rafuzz {

/// For the questions that need no target, and so no memory to speak of. An llc
/// with AddressSanitizer still reserves terabytes.
static constexpr Limits WithoutTarget = {10, 1U << 30};

/// The complaints that dialects have learned from, each after its llc's path
/// and its triple.
static Shared<Memo> Lessons;

std::string Interview::banner() {
  return Program.ask("", LlcFlags().set("version", ""), WithoutTarget).Output;
}

bool Interview::hasOption(StringRef Name) {
  if (!Options) {
    Options.emplace();
    std::string Help =
        Program.ask("", LlcFlags().set("help-hidden", ""), WithoutTarget)
            .Output;
    for (StringRef Line : split(Help, '\n'))
      if (Line.consume_front("  -"))
        Options->insert(Line.ltrim('-').take_while(isWordCharacter));
  }
  return Options->contains(Name);
}

LlcFlags Interview::spell(LlcFlags Flags, const PassList &Passes) {
  Flags = passOverMissing(std::move(Flags), Passes.Names);
  Flags.renamePasses([&](StringRef Name) { return Passes.spellingOf(Name); });
  return !Flags.has("optimize-regalloc") || hasOption("optimize-regalloc")
             ? Flags
             : Flags.removePipelineSwitch();
}

LlcFlags Interview::spellForRun(LlcFlags Flags, const PassList &Passes) {
  // Only the old pass manager lists its passes, and stops at each.
  if (hasOption("force-new-pm-codegen") && !Flags.has("force-new-pm-codegen"))
    Flags.set("force-new-pm-codegen", "0");
  // Malformed code is worth reading: it may be wrong as well.
  if (hasOption("disable-mir-output-verify"))
    Flags.set("disable-mir-output-verify", "");
  return spell(std::move(Flags), Passes);
}

Expected<const PassList &> Interview::passes(const Request &How) {
  LlcFlags Flags = LlcFlags(How.Flags).remove("x");
  for (StringRef Name : SpanFlags)
    Flags.remove(Name);
  for (const LlcFlags::Flag &Each : How.Tuning.all())
    Flags.remove(Each.Name);
  PassList &List = Pipelines[Flags.command()];
  if (!List.Names.empty())
    return List;
  LlcRun Run = Program.ask(
      "", spellForRun(Flags, {}).set("debug-pass", "Structure"), How.Bounds);
  if (!Run.succeeded())
    return createStringError("llc fails on an empty module: " +
                             Run.complaint());
  List = PassList::parse(Run.Log);
  if (List.Names.empty())
    return createStringError(
        "the program does not list its passes as llc does");
  return List;
}

LlcRun Interview::read(StringRef Instructions, const Request &How,
                       bool Verifies) const {
  return Program.ask((Twine("---\nname: f\n") +
                      (Verifies ? "" : "failedISel: true\n") +
                      "body: |\n  bb.0:\n" + Instructions)
                         .str(),
                     LlcFlags()
                         .set("mtriple", How.Flags.value("mtriple"))
                         .set("run-pass", "none"),
                     How.Bounds);
}

bool Interview::hasOpcode(StringRef Name, const Request &How) const {
  return unknownOpcode(read(("    " + Name + "\n").str(), How).complaint())
      .empty();
}

bool Interview::differsOnVectors(StringRef MIR, const Request &How) const {
  return Triple(How.Flags.value("mtriple")).isRISCV() && hasVectorNames(MIR) &&
         hasOpcode(OlderVectorOpcode, How) != compat::HasOlderVectorNames;
}

bool Interview::teach(Dialect &Spoken, StringRef Complaint, Novelties New,
                      const Request &How) const {
  return Spoken.learn(Complaint, New,
                      [&](StringRef Opcode) { return hasOpcode(Opcode, How); });
}

static std::string lessonHead(const Llc &Program, const Request &How) {
  return join_items('\n', Program.path(), How.Flags.value("mtriple"), "");
}

Dialect &Interview::dialect(const Request &How) {
  Learned &Known = Dialects[How.Flags.value("mtriple")];
  std::vector<StringRef> All = Lessons->answers();
  if (std::exchange(Known.NumLessons, All.size()) != All.size())
    for (StringRef Lesson : All)
      if (Lesson.consume_front(lessonHead(Program, How)))
        teach(Known.Spoken, Lesson, Novelties::Ignored, How);
  return Known.Spoken;
}

bool Interview::learn(StringRef Complaint, Novelties New, const Request &How) {
  // Another process may have had the same complaint since we last translated.
  if (!teach(Dialects[How.Flags.value("mtriple")].Spoken, Complaint, New, How))
    return false;
  std::string Lesson = lessonHead(Program, How) + Complaint.str();
  Lessons->keep(Lesson, Lesson);
  return true;
}

// llc prints the name of every class that some inline assembly has by number. A
// number past its last class may kill it, so search for the most that it takes.
void Interview::findClasses(ArrayRef<std::string> Wanted, unsigned NumClasses,
                            const Request &How) {
  ClassNumbers &Numbers = dialect(How).Classes;
  auto HasAll = [&] {
    return all_of(Wanted,
                  [&](StringRef Name) { return Numbers.contains(Name); });
  };
  for (unsigned Low = 0, High = NumClasses * 5 / 4 + 1, Count = NumClasses;
       Low < Count && !HasAll(); Count = (Low + High) / 2) {
    std::string Text;
    for (unsigned Class : seq(Count)) {
      InlineAsm::Flag Word(InlineAsm::Kind::RegUse, 1);
      Word.setRegClass(Class);
      Text += "    INLINEASM &\"\", 0, " + utostr(Word) + ", $noreg\n";
    }
    LlcRun Run = read(Text, How);
    std::vector<std::string> Names = asmClassesIn(Run.Output);
    bool Answers = Run.succeeded() && Names.size() == Count;
    (Answers ? Low : High) = Count;
    for (unsigned Class : seq(Answers ? Count : 0))
      Numbers.try_emplace(Names[Class], Class);
  }
}

std::string Interview::translate(StringRef MIR, const Request &How,
                                 unsigned NumClasses) {
  findClasses(asmClassesIn(MIR), NumClasses, How);
  Dialect &Spoken = dialect(How);
  if (usesName(MIR, "SUBREG_TO_REG"))
    Spoken.SubregToRegHasImmediate =
        !StringRef(read("    $noreg = SUBREG_TO_REG 0, $noreg, 1\n", How,
                        /*Verifies=*/true)
                       .Log)
             .contains("Extra explicit operand");
  return differsOnVectors(MIR, How) ? Spoken.translate(withVectorNames(
                                          MIR, !compat::HasOlderVectorNames))
                                    : Spoken.translate(MIR);
}

std::string Interview::translateBack(std::string Printed,
                                     const Request &How) const {
  return differsOnVectors(Printed, How)
             ? withVectorNames(Printed, compat::HasOlderVectorNames)
             : std::move(Printed);
}

} // namespace rafuzz
