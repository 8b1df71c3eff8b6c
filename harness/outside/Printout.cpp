#include "harness/outside/Printout.h"

#include "harness/pipeline/KnownLimits.h"
#include "harness/pipeline/LlcOptions.h"
#include "harness/process/Activity.h"
#include "harness/process/Recovery.h"

using namespace llvm;

namespace rafuzz {

/// "Name:line:column: message" for an empty name.
static std::pair<size_t, StringRef> splitError(StringRef Error) {
  auto [Place, Message] = Error.split(' ');
  size_t Line = 0;
  Place.substr(1).consumeInteger(10, Line);
  return {Line, Message};
}

void Printout::parse(const std::string &Head,
                     ArrayRef<MIRDocuments::Function> Functions) {
  std::vector<MIRDocuments::Function> Left = Functions.vec();
  while (!Left.empty()) {
    MIRDocuments Text{Head, std::move(Left)};
    std::unique_ptr<MIRModule> Parsed;
    std::string Error;
    restartClock();
    std::optional<Outcome> Crash = runRecovering([&] {
      Error = toString(
          MIRModule::parse(Text.join(), "", Machine, Novelties::Ignored)
              .moveInto(Parsed));
    });
    ArrayRef<MIRDocuments::Function> All = Text.Functions;
    if (Parsed) {
      for (const MIRDocuments::Function &Each : All) {
        Entry &Read = Entries[Each.Name];
        Read.IR = Parsed->module().getFunction(Each.Name);
        Read.Code = Parsed->find(Each.Name);
      }
      Modules.push_back(std::move(Parsed));
      return;
    }
    // A crash leaves no line to go by.
    if (Crash && All.size() > 1) {
      parse(Head, All.take_front(All.size() / 2));
      return parse(Head, All.drop_front(All.size() / 2));
    }
    auto [Line, Message] = splitError(Error);
    std::optional<size_t> Failed = Text.functionAt(Line);
    parse(Head, All.take_front(Failed.value_or(0)));
    Left.clear();
    for (size_t Index = Failed.value_or(0); Index < All.size(); ++Index)
      // An opcode or class that we lack stops every function that has it.
      if (!Failed || Index == Failed ||
          usesName(All[Index].Text, unknownName(Message)))
        Entries[All[Index].Name].Problem =
            Crash ? "it crashes LLVM's parser" : Message.str();
      else
        Left.push_back(All[Index]);
  }
}

void Printout::read(StringRef Text, const StringSet<> &Wanted, bool HasCode) {
  MIRDocuments Printed = MIRDocuments::split(Text);
  std::vector<MIRDocuments::Function> Functions;
  for (const MIRDocuments::Function &Each : Printed.Functions) {
    if (!HasCode || !Wanted.contains(Each.Name) || !Each.hasCode())
      continue;
    Functions.push_back(
        {Each.Name, Kept ? codeWithDebugDetail(Each.Text, *Kept) : Each.Text});
    std::string &Code = Functions.back().Text;
    if (removeDroppedSpillSlots(targetFamily(Machine.getTargetTriple()),
                                Code)) {
      Entries[Each.Name].HidesSpills = true;
      // Debug values may point into those slots.
      Code = codeWithDebugDetail(Code, DebugDetail::Locations);
    }
  }
  if (!HasCode && Printed.hasIR())
    for (StringRef Name : Wanted.keys())
      Functions.push_back({Name.str(), ""});

  parse(Kept && Printed.hasIR()
            ? MIRDocuments::headFor(irWithDebugDetail(Printed.ir(), *Kept))
            : Printed.Head,
        Functions);
  for (const MIRDocuments::Function &Each : Printed.Functions)
    if (auto Found = Entries.find(Each.Name);
        Found != Entries.end() && isDanglingReference(Found->second.Problem))
      Found->second.Text = Printed.Head + Each.Text;
}

const Printout::Entry *Printout::find(StringRef Name) const {
  auto Found = Entries.find(Name);
  if (Found == Entries.end())
    return nullptr;
  const Entry &Read = Found->second;
  return !Read.Problem.empty() || (Read.IR && !Read.IR->isDeclaration())
             ? &Read
             : nullptr;
}

} // namespace rafuzz
