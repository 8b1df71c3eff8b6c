#include "reports/Gaps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

/// A sound compiler leaves far fewer than one case in this many undecided.
static constexpr uint64_t CasesForEachUndecided = 10;
/// A pairing that gets little of the time passes that by chance. So a handful
/// of cases is no gap, in a run that has so many more for each.
static constexpr uint64_t Handful = 5, CasesOfRunForEach = 100;

std::vector<std::string> findGaps(ArrayRef<PairingCount> Pairings,
                                  Expectation Expected, StringRef Verb) {
  uint64_t AllCases = 0;
  for (const PairingCount &Pairing : Pairings)
    AllCases += Pairing.Cases;
  if (!AllCases)
    return {formatv("no case was {0}", Verb)};
  std::vector<std::string> Gaps;
  for (const PairingCount &Pairing : Pairings) {
    bool HasTarget = any_of(Pairings, [&](const PairingCount &Each) {
      return Each.Target == Pairing.Target && Each.Cases > Each.Undecided;
    });
    std::string Gap;
    if (Pairing.Undecided * CasesForEachUndecided > Pairing.Cases &&
        (Pairing.Undecided > Handful ||
         Pairing.Undecided * CasesOfRunForEach > AllCases))
      Gap = formatv("{0}, {1}: {2} of {3} cases were not {4}", Pairing.Target,
                    Pairing.Allocator, Pairing.Undecided, Pairing.Cases, Verb);
    else if (!HasTarget && Expected != Expectation::SomeCase)
      Gap = formatv("{0}: no case was {1}", Pairing.Target, Verb);
    else if (Pairing.Cases == Pairing.Undecided &&
             Expected == Expectation::EveryAllocator)
      Gap = formatv("{0}, {1}: no case was {2}", Pairing.Target,
                    Pairing.Allocator, Verb);
    if (!Gap.empty() && !is_contained(Gaps, Gap))
      Gaps.push_back(std::move(Gap));
  }
  return Gaps;
}

void printLimits(raw_ostream &OS, ArrayRef<std::string> Avoided,
                 ArrayRef<std::string> Gaps) {
  if (!Avoided.empty())
    OS << "\nLeft out of the cases, since llc refuses them: "
       << join(Avoided, ", ") << '\n';
  if (!Gaps.empty())
    OS << "\nToo little was judged:\n  " << join(Gaps, "\n  ") << '\n';
}

} // namespace rafuzz
