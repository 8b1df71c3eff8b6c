#include "harness/compare/Shares.h"

#include "harness/campaign/Pace.h"
#include "support/Families.h"

using namespace llvm;

namespace rafuzz {

/// The first shares are short, so that a short run reaches every pairing.
static constexpr uint64_t FunctionsInFirstShare = 8,
                          FunctionsInFirstSifting = 32,
                          MostFunctionsInShare = 1024;
/// Long enough for the starts of llc not to count.
static constexpr double SecondsOfShare = 4, LeastSecondsOfShare = 0.5;
static constexpr double PartOfSurvey = 0.25, PartOfThorough = 0.25;
/// Where more of the functions differ, sifting costs more than it saves.
static constexpr double MostDiffering = 0.6;
/// A pairing whose code the patch changes gets so many times its shares.
static constexpr double FactorOfChange = 4;
/// Every second function draws options, and every eighth varies its frame.
static constexpr uint64_t PlainStep = 2, FrameStep = 8;

Dealer::Dealer(const CampaignOptions &Options)
    : Options(Options), Pairings(Options.Space.numPairings()) {}

std::optional<Share> Dealer::nextCounted() {
  constexpr uint64_t Length = CaseSpace::FunctionsInABlock;
  Share Next{unsigned(NumDealt % Pairings.size()),
             NumDealt / Pairings.size() * Length};
  uint64_t FirstCase = Next.First * Pairings.size() + Next.Pairing;
  if (FirstCase >= *Options.Cases)
    return std::nullopt;
  ++NumDealt;
  Next.Count =
      std::min(Length, divideCeil(*Options.Cases - FirstCase, Pairings.size()));
  return Next;
}

double Dealer::useOf(unsigned Index) const {
  const Pairing &Own = Pairings[Index];
  if (!Own.NumDealt)
    return -1;
  const std::string &Target = Options.Space.targetOf(Index);
  double Weight = Pace::weightOf(Target, Options.Space.allocatorOf(Index));
  // There, every function that would spill costs a process.
  if (factsOf(Generator::familyOf(Target)).LacksSpillCode)
    Weight /= FactorOfChange;
  else if (Own.Sifted.Differing)
    Weight *= FactorOfChange;
  return (Own.Surveyed.Seconds + Own.Sifted.Seconds +
          Own.NumUnderWay * SecondsOfShare) /
         Weight;
}

std::optional<Share> Dealer::next(double SecondsLeft) {
  if (Options.Cases)
    return nextCounted();
  Share Next;
  for (unsigned Index : seq<unsigned>(Pairings.size()))
    if (useOf(Index) < useOf(Next.Pairing))
      Next.Pairing = Index;
  Pairing &Own = Pairings[Next.Pairing];
  if (Own.NumDealt && SecondsLeft < LeastSecondsOfShare)
    return std::nullopt;
  // While no function differs, one short survey of each target will do.
  Next.Sifts =
      Own.Sifted.Differing
          ? Own.Surveyed.Seconds > PartOfSurvey * Own.Sifted.Seconds &&
                Own.Sifted.Differing <= MostDiffering * Own.Sifted.Functions
          : Own.NumDealt || Options.Space.allocatorOf(Next.Pairing) !=
                                Options.Space.Allocators.front();
  // A neutral answer costs little more to judge than to get.
  Next.Sifts &= !Options.Space.Setting;
  Next.IsThorough =
      !Options.Check.Tested->traits().IsSlowToStart ||
      (SecondsLeft > 2 * SecondsOfShare &&
       ThoroughSeconds + SecondsOfShare < PartOfThorough * AllSeconds);
  ThoroughSeconds += Next.IsThorough ? SecondsOfShare : 0;
  const Effort &Past = Next.Sifts ? Own.Sifted : Own.Surveyed;
  bool IsDear =
      factsOf(Generator::familyOf(Options.Space.targetOf(Next.Pairing)))
          .LacksSpillCode;
  Next.Count =
      Next.Sifts && !IsDear ? FunctionsInFirstSifting : FunctionsInFirstShare;
  if (Past.Functions)
    Next.Count = std::clamp<uint64_t>(std::min(SecondsOfShare, SecondsLeft) *
                                          Past.Functions / Past.Seconds,
                                      1, MostFunctionsInShare);
  // Every second sifting is of varied frames, and one share in eight has
  // options.
  unsigned Turn = Own.NumDealt++ % 8;
  Next.Step = Next.Sifts && Turn % 2 ? FrameStep : PlainStep;
  Next.First = alignTo(Own.NextFunction, CaseSpace::FunctionsInABlock);
  if (Turn == 6) {
    ++Next.First;
    Next.Count = std::min<uint64_t>(Next.Count,
                                    CaseSpace::FunctionsInABlock / PlainStep);
  }
  Own.NextFunction = Next.First + Next.Count * Next.Step;
  ++Own.NumUnderWay;
  return Next;
}

void Dealer::account(const Share &Done, double Seconds, uint64_t NumDiffering) {
  Pairing &Own = Pairings[Done.Pairing];
  Effort &Sum = Done.Sifts ? Own.Sifted : Own.Surveyed;
  Sum.Seconds += Seconds;
  Sum.Functions += Done.Count;
  Sum.Differing += NumDiffering;
  --Own.NumUnderWay;
  AllSeconds += Seconds;
  ThoroughSeconds += Done.IsThorough ? Seconds - SecondsOfShare : 0;
}

} // namespace rafuzz
