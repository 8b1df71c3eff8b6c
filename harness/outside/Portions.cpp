#include "harness/outside/Portions.h"

#include "support/Bitcode.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

/// For a portion: its functions times the bytes of their IR. At about this
/// much, llc's walks take as long as its start.
static constexpr size_t MostWalked = 5'000'000;
/// What is read back from llc is held in memory.
static constexpr size_t MostBytes = 8 << 20;

Portions::Portions(const Source &Input, Disassembly Printed, bool HasCode)
    : Input(Input), HasCode(HasCode), SendsBitcode(Printed.IsOurs),
      IR(std::move(Printed.Text)) {
  if (Input.IsMIR) {
    Documents = MIRDocuments::split(Input.Text);
    IR = Documents.ir();
  }
  Module.emplace(Input.IsMIR || Input.isBitcode() ? StringRef(IR) : Input.Text);
  StringMap<unsigned> Places;
  for (auto [Index, Each] : enumerate(Module->functions())) {
    Places[Each.Name] = Index;
    if (!HasCode) {
      Names.push_back(Each.Name);
      InIR.emplace_back(Index);
    }
  }
  erase_if(Documents.Functions, [&](const MIRDocuments::Function &Each) {
    return !HasCode || !Each.hasCode();
  });
  for (const MIRDocuments::Function &Each : Documents.Functions) {
    Names.push_back(Each.Name);
    auto Found = Places.find(Each.Name);
    InIR.push_back(Found == Places.end() ? std::nullopt
                                         : std::optional(Found->second));
  }
}

StringRef Portions::irOf(unsigned Index) const {
  return InIR[Index] ? Module->functions()[*InIR[Index]].Text : "";
}

bool Portions::isDiscardable(unsigned Index) const {
  return !Input.IsMIR && Module->functions()[Index].isDiscardable();
}

bool Portions::mayHaveAssembly(unsigned Index) const {
  return HasCode ? Documents.Functions[Index].body().contains("INLINEASM")
                 : irOf(Index).contains(" asm ");
}

size_t Portions::numInstructions(unsigned Index) const {
  StringRef Body = HasCode ? Documents.Functions[Index].body() : irOf(Index);
  return count_if(split(Body, '\n'), [](StringRef Line) {
    Line = Line.trim();
    return Line.size() > 1 && !StringRef("#;.").contains(Line.front()) &&
           !Line.starts_with("define") && !Line.split(' ').first.ends_with(":");
  });
}

std::vector<std::vector<unsigned>>
Portions::divide(ArrayRef<unsigned> Wanted) const {
  // Beside a large function, each small one would cost a long walk.
  std::vector<unsigned> BySize = Wanted.vec();
  stable_sort(BySize, [&](unsigned A, unsigned B) {
    return irOf(A).size() < irOf(B).size();
  });
  std::vector<std::vector<unsigned>> Groups;
  size_t Walk = 0, Bytes = 0;
  for (unsigned Index : BySize) {
    // Even a function without IR gets a few lines of it.
    size_t Own = irOf(Index).size() + 32;
    if (Groups.empty() || Bytes > MostBytes ||
        (Groups.back().size() + 1) * (Walk + Own) > MostWalked) {
      Groups.emplace_back();
      Walk = Bytes = 0;
    }
    Groups.back().push_back(Index);
    Walk += Own;
    Bytes += HasCode ? Documents.Functions[Index].Text.size() : Own;
  }
  for (std::vector<unsigned> &Group : Groups)
    sort(Group);
  return Groups;
}

std::string Portions::text(ArrayRef<unsigned> Chosen) const {
  if (Chosen.size() == size())
    return Input.Text;
  if (SendsBitcode && Chosen == ArrayRef(Assembled.first))
    return Assembled.second;
  std::vector<unsigned> Bodies;
  std::vector<StringRef> Code;
  for (unsigned Index : Chosen) {
    if (InIR[Index])
      Bodies.push_back(*InIR[Index]);
    if (HasCode)
      Code.emplace_back(Documents.Functions[Index].Text);
  }
  if (SendsBitcode) {
    std::string Text = Module->portion(Bodies);
    // If it does not parse, llc will say why.
    Assembled = {Chosen.vec(), textAsBitcode(Text).value_or(Text)};
    return Assembled.second;
  }
  if (!Input.IsMIR)
    return Module->portion(Bodies);
  return (Documents.hasIR()
              ? MIRDocuments::headFor(Module->portion(Bodies, Code))
              : "") +
         join(Code, "");
}

} // namespace rafuzz
