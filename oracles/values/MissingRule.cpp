#include "oracles/values/MissingRule.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

#include <map>

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static constexpr unsigned NarrowestVector = 16;

std::set<uint64_t> familiesOf(const flat::Function &F) {
  std::set<uint64_t> Families;
  for (const Form &Each : F.Forms)
    Families.insert(Each.Family);
  return Families;
}

bool isForeign(const flat::Function &Out, const Step &Made,
               const std::set<uint64_t> &OfInput) {
  // A plain load, store or sum is lifted as such in every form.
  return Made.Means == Meaning::Opaque && !Made.Alignment &&
         none_of(Made.Forms.in(Out.Forms),
                 [&](const Form &Own) { return OfInput.contains(Own.Family); });
}

/// An allocated input loses an operation only when a pseudo is expanded.
static StringRef vanishedPseudo(const flat::Function &In,
                                const flat::Function &Out) {
  std::set<uint64_t> Families = familiesOf(Out);
  // By instruction, since one may be several steps.
  std::map<uint32_t, bool> Survives;
  for (const Step &Each : In.Steps)
    for (const Form &Own : Each.Forms.in(In.Forms))
      if (In.Instructions[Each.Instruction].IsPseudo)
        Survives[Each.Instruction] |= Families.contains(Own.Family);
  for (auto [Pseudo, IsInOutput] : Survives)
    if (!IsInOutput)
      return In.Instructions[Pseudo].Opcode;
  return "";
}

/// Late passes choose among vector instructions that do the same, by tables of
/// hundreds. That shows as fewer of one operation, and more of another.
static StringRef replacedVectorOperation(const flat::Function &In,
                                         const flat::Function &Out) {
  std::map<StringRef, int> Growth;
  std::map<uint64_t, StringRef> Names;
  for (const flat::Function *F : {&In, &Out})
    for (const Step &Each : F->Steps) {
      auto IsVector = [&](const Range &Bytes) {
        return Bytes.Location != None &&
               F->Locations[Bytes.Location].Kind == Location::Physical &&
               F->Locations[Bytes.Location].Size >= NarrowestVector;
      };
      if (Each.Instruction == None || Each.Kind == Effect::Barrier ||
          Each.Means != Meaning::Opaque ||
          (none_of(Each.Results.in(F->Results),
                   [&](const Result &Made) { return IsVector(Made.To); }) &&
           none_of(Each.Transfers.in(F->Transfers),
                   [&](const Transfer &Move) { return IsVector(Move.To); })))
        continue;
      // All moves of bytes count as one operation, with no name.
      StringRef Name;
      if (Each.Forms.Size)
        Name = Names
                   .try_emplace(F->Forms[Each.Forms.Begin].Family,
                                F->Instructions[Each.Instruction].Opcode)
                   .first->second;
      Growth[Name] += F == &In ? -1 : 1;
    }
  StringRef Changed;
  bool Grows = false, Shrinks = false;
  for (auto [Name, More] : Growth) {
    Grows |= More > 0;
    Shrinks |= More < 0;
    if (More && !Name.empty())
      Changed = Name;
  }
  return Grows && Shrinks ? Changed : "";
}

static bool gainsOperation(const flat::Function &In,
                           const flat::Function &Out) {
  std::set<uint64_t> Families = familiesOf(In);
  return any_of(Out.Steps, [&](const Step &Each) {
    return Each.Forms.Size && isForeign(Out, Each, Families);
  });
}

bool onlyMovesValues(const flat::Function &In, const flat::Function &Out) {
  std::map<uint64_t, int> Spare;
  for (const Step &Each : In.Steps)
    if (Each.Forms.Size)
      ++Spare[In.Forms[Each.Forms.Begin].Shape];
  return all_of(Out.Steps, [&](const Step &Each) {
    if (!Each.Forms.Size || Each.Identity.Size)
      return true;
    auto Found = Spare.find(Out.Forms[Each.Forms.Begin].Shape);
    return Found != Spare.end() && (!Each.Reads.Size || Found->second-- > 0);
  });
}

std::optional<Judgement> missingRule(const flat::Function &In,
                                     const flat::Function &Out,
                                     bool MayRetune) {
  bool IsAllocated = none_of(In.Locations, [](const Location &Each) {
    return Each.Kind == Location::Virtual;
  });
  // Allocation may drop a dead pseudo, but puts nothing new in its place.
  if (StringRef Pseudo = vanishedPseudo(In, Out);
      !Pseudo.empty() && (IsAllocated || gainsOperation(In, Out)))
    return Judgement::unknown(("no rule for the expansion of " + Pseudo).str(),
                              Gap::Expansion);
  if (StringRef Vector =
          MayRetune && IsAllocated ? replacedVectorOperation(In, Out) : "";
      !Vector.empty())
    return Judgement::unknown(("no rule for another form of " + Vector).str(),
                              Gap::VectorForm);
  return std::nullopt;
}

} // namespace rafuzz
