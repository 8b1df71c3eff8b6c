#include "harness/outside/Batch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace rafuzz {
namespace {

class BatchCompiler {
public:
  BatchCompiler(const Llc &Compiler, const MIRDocuments &Input,
                const LlcFlags &Flags)
      : Compiler(Compiler), Input(Input), Flags(Flags) {}

  void compile(std::vector<size_t> Chosen) {
    // Those that llc got through before it died. It prints nothing until the
    // end.
    std::vector<size_t> Cleared;
    while (!Chosen.empty()) {
      LlcRun Run = Compiler.run(textOf(Chosen), /*IsMIR=*/true, Flags);
      if (Run.succeeded()) {
        keep(Chosen, MIRDocuments::split(Run.Output));
        break;
      }
      if (Chosen.size() == 1) {
        Result.Failures[nameOf(Chosen.front())] = std::move(Run);
        break;
      }
      if (removeRefused(Chosen, Run))
        continue;
      auto Culprit = find_if(Chosen, [&, Name = Run.culprit()](size_t Index) {
        return nameOf(Index) == Name;
      });
      if (Culprit == Chosen.end()) {
        auto Middle = Chosen.begin() + ptrdiff_t(Chosen.size() / 2);
        compile({Chosen.begin(), Middle});
        Chosen.erase(Chosen.begin(), Middle);
        continue;
      }
      // The time limit is for the whole run, so a hang must show alone.
      if (Run.How == LlcRun::Status::Hung)
        compile({*Culprit});
      else
        Result.Failures[nameOf(*Culprit)] = std::move(Run);
      Cleared.insert(Cleared.end(), Chosen.begin(), Culprit);
      Chosen.erase(Chosen.begin(), std::next(Culprit));
    }
    if (!Cleared.empty())
      compile(std::move(Cleared));
  }

  BatchOutput Result;

private:
  const std::string &nameOf(size_t Index) const {
    return Input.Functions[Index].Name;
  }

  /// Leaves out what llc does not read: the function that its verifier names,
  /// or every function with an opcode that it lacks.
  bool removeRefused(std::vector<size_t> &Chosen, const LlcRun &Run) {
    std::string Opcode = unknownOpcode(Run.complaint());
    std::string Rejected = Run.rejectsInput() ? Run.culprit() : "";
    return std::erase_if(Chosen, [&](size_t Index) {
      if (nameOf(Index) != Rejected &&
          !hasOpcode(Input.Functions[Index].Text, Opcode))
        return false;
      Result.Failures[nameOf(Index)] = Run;
      return true;
    });
  }

  /// llc compiles every function of the IR, so the others get an empty body.
  std::string textOf(ArrayRef<size_t> Chosen) const {
    bool HasIR = StringRef(Input.Head).contains("--- |");
    std::string Text = Input.Head;
    for (auto [Index, Each] : enumerate(Input.Functions))
      if (binary_search(Chosen, Index))
        Text += Each.Text;
      else if (HasIR)
        Text += "---\nname: \"" + yaml::escape(Each.Name) +
                "\"\ntracksRegLiveness: true\nbody: |\n  bb.0:\n...\n";
    return Text;
  }

  void keep(ArrayRef<size_t> Chosen, MIRDocuments Output) {
    StringSet<> Wanted;
    for (size_t Index : Chosen)
      Wanted.insert(Input.Functions[Index].Name);
    // For MIR without IR, llc makes up IR for just the functions of this run.
    bool IsPartial = Chosen.size() < Input.Functions.size() &&
                     !StringRef(Input.Head).contains("--- |");
    Result.Text.Head = IsPartial ? "" : std::move(Output.Head);
    for (MIRDocuments::Function &Each : Output.Functions)
      if (Wanted.contains(Each.Name))
        Result.Text.Functions.push_back(std::move(Each));
  }

  const Llc &Compiler;
  const MIRDocuments &Input;
  const LlcFlags &Flags;
};

/// The function whose document has line \p Line of the whole text.
const MIRDocuments::Function *functionAt(const MIRDocuments &Text,
                                         size_t Line) {
  size_t End = count(Text.Head, '\n');
  if (Line <= End)
    return nullptr;
  for (const MIRDocuments::Function &Each : Text.Functions)
    if (End += count(Each.Text, '\n'); Line <= End)
      return &Each;
  return nullptr;
}

void findParserCrashes(const std::string &Head,
                       ArrayRef<MIRDocuments::Function> Functions,
                       const compat::CodeGenTargetMachine &Machine,
                       StringMap<std::string> &Problems) {
  auto Parse = [&]() -> Expected<std::string> {
    consumeError(
        MIRModule::parse(MIRDocuments{Head, Functions}.join(), "", Machine)
            .takeError());
    return "";
  };
  std::string Crash = toString(callContained({}, Parse).takeError());
  if (Crash.empty() || Functions.empty())
    return;
  if (Functions.size() == 1) {
    Problems[Functions.front().Name] = "the parser was " + Crash;
    return;
  }
  size_t Half = Functions.size() / 2;
  findParserCrashes(Head, Functions.take_front(Half), Machine, Problems);
  findParserCrashes(Head, Functions.drop_front(Half), Machine, Problems);
}

} // namespace

bool hasOpcode(StringRef Document, StringRef Opcode) {
  return !Opcode.empty() && Document.contains((" " + Opcode + " ").str());
}

BatchOutput compileBatch(const Llc &Compiler, const MIRDocuments &Input,
                         ArrayRef<size_t> Chosen, const LlcFlags &Flags) {
  BatchCompiler Batch(Compiler, Input, Flags);
  Batch.compile(Chosen.vec());
  return std::move(Batch.Result);
}

ReadBatch readBatch(MIRDocuments Text,
                    const compat::CodeGenTargetMachine &Machine, bool IsWary) {
  ReadBatch Result;
  if (IsWary) {
    findParserCrashes(Text.Head, Text.Functions, Machine, Result.Problems);
    erase_if(Text.Functions, [&](const MIRDocuments::Function &Each) {
      return Result.Problems.contains(Each.Name);
    });
  }
  while (!Text.Functions.empty()) {
    restartClock();
    auto Parsed = MIRModule::parse(Text.join(), "", Machine);
    if (Parsed) {
      Result.Module = std::move(*Parsed);
      break;
    }
    std::string Error = toString(Parsed.takeError()); // ":line:column: message"
    auto [Place, Message] = StringRef(Error).split(' ');
    size_t Line = 0;
    Place.drop_front().consumeInteger(10, Line);
    const MIRDocuments::Function *Failed = functionAt(Text, Line);
    std::string Name = Failed ? Failed->Name : "";
    // An opcode that we lack stops every function that has it.
    std::string Opcode = unknownOpcode(Message);
    erase_if(Text.Functions, [&](const MIRDocuments::Function &Each) {
      bool IsLost =
          !Failed || Each.Name == Name || hasOpcode(Each.Text, Opcode);
      if (IsLost)
        Result.Problems[Each.Name] = Message.str();
      return IsLost;
    });
  }
  return Result;
}

} // namespace rafuzz
