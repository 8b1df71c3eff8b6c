#include "harness/pipeline/Span.h"

#include "harness/pipeline/Passes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace rafuzz {

bool isAllocator(StringRef Pass) {
  // "regalloc-evict" and "regalloc-priority" are greedy's advisors.
  return Pass == "greedy" || (Pass.consume_front("regalloc") &&
                              !Pass.starts_with("-") && Pass != "scoringpass");
}

std::string allocatorPass(StringRef Allocator) {
  return (Allocator == "greedy" ? "" : "regalloc") + Allocator.str();
}

std::string unregisteredPass(StringRef Title) {
  return StringSwitch<std::string>(Title)
      .Case("PBQP Register Allocator", allocatorPass("pbqp"))
      .Case("Rename Disconnected Subregister Components",
            "rename-independent-subregs")
      .Default(Title.str());
}

bool isAllocationPass(StringRef Pass) {
  return isAllocator(Pass) ||
         is_contained({"detect-dead-lanes", "init-undef", "processimpdefs",
                       "livevars", "phi-node-elimination",
                       "twoaddressinstruction", "register-coalescer",
                       "rename-independent-subregs", "machine-scheduler",
                       "virtregrewriter", "stack-slot-coloring"},
                      Pass);
}

static std::optional<Span::Part> findAllocation(ArrayRef<std::string> Passes) {
  std::optional<Span::Part> Found;
  for (Position At = 0; At < Passes.size(); ++At)
    if (isAllocationPass(Passes[At]))
      Found = {Found ? Found->Begin : At, At + 1};
  // Without allocation, the flags may still start at its clean-up.
  Span::Part Part = Found.value_or(Span::Part{0, 0});
  while (Part.End < Passes.size() &&
         is_contained({"regallocscoringpass", "machine-cp", "machinelicm"},
                      Passes[Part.End]))
    ++Part.End;
  return Part.End ? std::optional(Part) : std::nullopt;
}

Span::Span(std::vector<std::string> Names)
    : Passes(std::move(Names)), Allocation(findAllocation(Passes)) {
  Position Rest = Allocation ? Allocation->End : 0;
  for (Position At = 0; At < Rest; ++At) {
    if (isAllocator(Passes[At])) {
      FirstAllocator = FirstAllocator.value_or(At);
      LastAllocator = At;
      Rewriter = SlotColoring = std::nullopt;
    } else if (Passes[At] == "virtregrewriter" && LastAllocator) {
      Rewriter = At;
    } else if (Passes[At] == "stack-slot-coloring" && Rewriter) {
      SlotColoring = At;
    }
  }
  for (Position At = 0; At < Passes.size(); ++At)
    if (const PassDescription *Pass = findPass(Passes[At]);
        Pass && (!isAllocationPass(Pass->Name) || At + 1 == Passes.size()))
      Own.push_back({At, Pass});
  for (Position At = Rest; At < Passes.size(); ++At) {
    bool Adjoins = Expansion && Expansion->End == At;
    if (Passes[At] == "prologepilog") {
      FrameLowered = At + 1;
    } else if (Passes[At] == "machine-cp") {
      Expansion = {At, At + 1};
    } else if (Passes[At] == "postrapseudos") {
      Expansion = {Adjoins ? Expansion->Begin : At, At + 1};
      break;
    }
  }
}

std::vector<Position> Span::boundaries() const {
  std::vector<Position> All;
  for (const std::optional<Part> &Each : {Allocation, Expansion})
    if (Each)
      All.insert(All.end(), {Each->Begin, Each->End});
  if (FrameLowered)
    All.insert(All.end(), {*FrameLowered - 1, *FrameLowered});
  for (Described Each : Own)
    All.insert(All.end(), {Each.At, Each.At + 1});
  sort(All);
  All.erase(std::unique(All.begin(), All.end()), All.end());
  return All;
}

const PassDescription *Span::describedAt(Position At) const {
  auto Found = find_if(Own, [At](Described Each) { return Each.At == At; });
  return Found == Own.end() ? nullptr : Found->Pass;
}

} // namespace rafuzz
