#include "reports/Causes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

double Cause::firstSeen() const {
  return std::ranges::min(Signatures, {}, &History::Entry::FirstSeen)
      ->FirstSeen;
}

const History::Entry &Cause::latest() const {
  return *std::ranges::max(Signatures, {}, &History::Entry::LastSeen);
}

std::string Cause::title() const {
  if (Why.Is == Excuse::KnownBug)
    return Why.str();
  std::vector<std::string> Passes, Targets;
  for (const History::Entry *Each : Signatures) {
    if (!is_contained(Passes, Each->What.Pass))
      Passes.push_back(Each->What.Pass);
    if (!is_contained(Targets, Each->What.Target))
      Targets.push_back(Each->What.Target);
  }
  Outcome All = first().What;
  All.Pass = join(Passes, ", ");
  All.Target = join(Targets, ", ");
  return All.title() + (Why ? "; " + Why.str() : "");
}

static bool lookAlike(const Outcome &A, const Outcome &B) {
  return A.Result == B.Result && A.Cause == B.Cause &&
         (A.Pass == B.Pass || (A.blamesAllocator() && B.blamesAllocator()));
}

std::vector<Cause> causesIn(const History &All) {
  std::vector<Cause> Causes;
  auto Add = [&](const History::Entry &Each, Status Now, const Excuse &Why,
                 uint64_t Count) {
    auto Same = find_if(Causes, [&](const Cause &Other) {
      return Other.Why.isSameAs(Why) &&
             (Why.Is == Excuse::KnownBug ||
              (Other.Now == Now && lookAlike(Other.first().What, Each.What)));
    });
    Cause &Whole =
        Same == Causes.end() ? Causes.emplace_back(Cause{Now, Why}) : *Same;
    Whole.Now = std::min(Whole.Now, Now);
    Whole.Count += Count;
    Whole.Signatures.push_back(&Each);
  };
  for (const History::Entry &Each : All.Findings) {
    bool HasUnexcused = Each.Count > Each.Excused.total();
    if (HasUnexcused || Each.Excused.Shares.empty())
      Add(Each, Each.Now, {}, Each.Count - Each.Excused.total());
    for (const auto &[Why, Count] : Each.Excused.Shares)
      Add(Each,
          Why.Is == Excuse::Flaky ? Status::Flaky
          : HasUnexcused          ? std::max(Each.Now, Status::Known)
                                  : Each.Now,
          Why, Count);
  }
  // What nobody has explained deserves a look before the catalogue's bugs.
  stable_sort(Causes, [](const Cause &A, const Cause &B) {
    return std::pair(A.Now, A.Why.Is == Excuse::KnownBug) <
           std::pair(B.Now, B.Why.Is == Excuse::KnownBug);
  });
  return Causes;
}

std::string headline(const History &All) {
  std::map<Status, unsigned> Counts = {{Status::New, 0},
                                       {Status::Back, 0},
                                       {Status::Known, 0},
                                       {Status::Fixed, 0}};
  for (const Cause &Each : causesIn(All))
    ++Counts[Each.Now];
  std::vector<std::string> Parts;
  Parts.reserve(Counts.size());
  for (auto [Now, Count] : Counts)
    Parts.push_back(formatv("{0} {1}", Count, statusName(Now)));
  return join(Parts, ", ");
}

std::string listCauses(const History &All) {
  std::string Text;
  for (const Cause &Each : causesIn(All)) {
    Text += formatv("{0,-10} {1} {2} [{3} case{4}]\n", statusName(Each.Now),
                    Each.first().What.id(), Each.title(), Each.Count,
                    Each.Count == 1 ? "" : "s");
    for (const History::Entry *Own : Each.Signatures)
      if (std::string Needs = Own->Stored ? Own->Stored->Needs.str() : "";
          Each.Now <= Status::Back)
        Text += formatv("{0,-10} {1}{2}{3}\n", "", Own->Path,
                        Needs.empty() ? "" : ", ", Needs);
  }
  return Text;
}

} // namespace rafuzz
