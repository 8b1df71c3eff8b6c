// Where a run has looked too little to say that it found nothing.

#ifndef RAFUZZ_REPORTS_GAPS_H
#define RAFUZZ_REPORTS_GAPS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace rafuzz {

/// How far a run must have got.
enum class Expectation : uint8_t { SomeCase, EveryTarget, EveryAllocator };

struct PairingCount {
  std::string Target;
  std::string Allocator;
  uint64_t Cases;
  uint64_t Undecided;
};

/// One sentence for each gap. \p Verb is what deciding a case means.
std::vector<std::string> findGaps(llvm::ArrayRef<PairingCount> Pairings,
                                  Expectation Expected, llvm::StringRef Verb);

/// Says what a run left out.
void printLimits(llvm::raw_ostream &OS, llvm::ArrayRef<std::string> Avoided,
                 llvm::ArrayRef<std::string> Gaps);

} // namespace rafuzz

#endif
