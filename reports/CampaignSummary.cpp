#include "reports/CampaignSummary.h"

#include "reports/Records.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

using Signature = CampaignSummary::Signature;

/// A sound LLVM fails so on a few percent of the cases from IR, and they come
/// in runs that share a selector.
static constexpr uint64_t FewEarlyFailures = 32;

Tally CampaignSummary::verdicts() const {
  Tally All;
  for (const Pairing &Row : Pairings)
    All += Row.Verdicts;
  return All;
}

uint64_t CampaignSummary::numEarlyFailures() const {
  uint64_t Sum = 0;
  for (const auto &[Reason, Count] : EarlyFailures)
    Sum += Count;
  return Sum;
}

namespace {
enum class Kind { Finding, Suppressed, Undecided };
} // namespace

static Kind kindOf(const Signature &S) {
  if (!isFinding(S.First.Result))
    return Kind::Undecided;
  return S.IsSuppressed ? Kind::Suppressed : Kind::Finding;
}

size_t CampaignSummary::numFindings() const {
  return count_if(Signatures, [](const Signature &S) {
    return kindOf(S) == Kind::Finding;
  });
}

bool CampaignSummary::hasFindingBeyond(Excuse::Kind Enough) const {
  return any_of(Signatures, [&](const Signature &S) {
    return kindOf(S) == Kind::Finding && S.First.Excused.Is < Enough;
  });
}

std::vector<std::string> CampaignSummary::gaps() const {
  std::vector<PairingCount> Counts;
  Counts.reserve(Pairings.size());
  for (const Pairing &Row : Pairings)
    Counts.push_back({Row.Target, Row.Allocator, Row.Verdicts.total(),
                      Row.Verdicts[Verdict::Unknown]});
  std::vector<std::string> All = findGaps(Counts, Expected, "decided");
  if (uint64_t Lost = numEarlyFailures();
      Lost > std::max(FromIR, FewEarlyFailures))
    All.push_back(
        formatv("LLVM failed before allocation on {0} of {1} cases from IR",
                Lost, Lost + FromIR));
  return All;
}

std::string CampaignSummary::progress() const {
  Tally All = verdicts();
  uint64_t Excused = 0;
  for (const Signature &S : Signatures)
    Excused += S.Excused.total();
  return formatv("{0:F0} s, {1} cases ({2:F0}/s), {3} failing, {4} of them "
                 "unexplained",
                 Seconds, All.total(), All.total() / std::max(Seconds, 1e-3),
                 All.findings(),
                 All.findings() - std::min(Excused, All.findings()));
}

/// The most frequent first, whichever worker saw what when.
static std::vector<const Signature *> sorted(ArrayRef<Signature> All,
                                             Kind Wanted) {
  std::vector<const Signature *> Chosen;
  for (const Signature &S : All)
    if (kindOf(S) == Wanted)
      Chosen.push_back(&S);
  sort(Chosen, [](const Signature *A, const Signature *B) {
    return std::tie(B->Count, A->Path) < std::tie(A->Count, B->Path);
  });
  return Chosen;
}

static void printUndecided(raw_ostream &OS, ArrayRef<const Signature *> List) {
  if (!List.empty())
    OS << "\nUndecided:\n";
  for (const Signature *S : List)
    OS << formatv("{0,8} x {1}{2}\n           {3}\n", S->Count,
                  S->First.IsOracleFault ? "INTERNAL ERROR, " : "",
                  S->First.title(), S->Path);
}

void CampaignSummary::print(raw_ostream &OS, StringRef Findings) const {
  const char *Layout = "{0,-8} {1,-9} {2,9} {3,8}  {4}\n";
  OS << formatv(Layout, "target", "allocator", "cases", "spilling", "verdicts");
  for (const Pairing &Row : Pairings) {
    uint64_t Cases = Row.Verdicts.total();
    std::string Spilling = "-";
    if (Row.Spilled && Cases)
      Spilling = formatv("{0:P0}", double(*Row.Spilled) / Cases);
    OS << formatv(Layout, Row.Target, Row.Allocator, Cases, Spilling,
                  Row.Verdicts.str());
  }
  if (ToFinalCode || !Trusted.empty())
    OS << formatv("\nJudged to the final code: {0} of the correct cases{1}\n",
                  ToFinalCode, describeTrust(Trusted));
  if (Interpreted || !NotExecuted.empty())
    OS << formatv("\nExecuted: {0} interpreted, {1} as machine code\n",
                  Interpreted, Run);
  for (const auto &[Reason, Count] : NotExecuted)
    OS << formatv("{0,8} x {1}\n", Count, Reason);
  if (FromIR || !EarlyFailures.empty())
    OS << formatv(
        "\nFrom IR: {0} of the cases. On {1} more, LLVM failed before "
        "allocation\n",
        FromIR, numEarlyFailures());
  for (const auto &[Reason, Count] : EarlyFailures)
    OS << formatv("{0,8} x {1}\n", Count, Reason);
  OS << Findings;
  printUndecided(OS, sorted(Signatures, Kind::Undecided));
  printLimits(OS, Avoided, gaps());
  OS << '\n'
     << (WasInterrupted ? "Interrupted after " : "") << progress() << ", seed "
     << Seed << ": " << verdicts().str() << '\n';
}

static json::Array toJSON(ArrayRef<const Signature *> List) {
  json::Array Array;
  for (const Signature *S : List) {
    json::Object Fields = withoutFields(
        *toJSON(S->First).getAsObject(),
        {"remarks", "witness", "function", "allocator", "excuse"});
    Fields["id"] = S->First.id();
    Fields["title"] = jsonText(S->First.title());
    Fields["count"] = S->Count;
    Fields["path"] = jsonText(S->Path);
    Fields["new"] = S->IsNew;
    Fields["excused"] = S->Excused.Shares;
    Fields["unexplained"] = S->unexcused();
    Array.push_back(std::move(Fields));
  }
  return Array;
}

json::Object CampaignSummary::json() const {
  json::Array Rows;
  for (const Pairing &Row : Pairings)
    Rows.push_back(json::Object{{"target", Row.Target},
                                {"allocator", jsonText(Row.Allocator)},
                                {"cases", Row.Verdicts.total()},
                                {"spilled", Row.Spilled},
                                {"verdicts", Row.Verdicts.json()}});
  auto Counts = [](const auto &ByName) {
    json::Object Fields;
    for (const auto &[Name, Count] : ByName)
      Fields[Name] = Count;
    return Fields;
  };
  json::Object Execution{{"interpreted", Interpreted},
                         {"run", Run},
                         {"obstacles", Counts(NotExecuted)}};
  return json::Object{
      {"cases", verdicts().total()},
      {"seconds", Seconds},
      {"seed", Seed},
      {"interrupted", WasInterrupted},
      {"resumed", WasResumed},
      {"peak_worker_mb", PeakWorkerKilobytes / 1024},
      {"verdicts", verdicts().json()},
      {"execution", std::move(Execution)},
      {"final_code", ToFinalCode},
      {"trusted", Counts(Trusted)},
      {"from_ir", FromIR},
      {"failed_before_allocation", Counts(EarlyFailures)},
      {"avoided", Avoided},
      {"gaps", gaps()},
      {"breakdown", std::move(Rows)},
      {"findings", toJSON(sorted(Signatures, Kind::Finding))},
      {"suppressed", toJSON(sorted(Signatures, Kind::Suppressed))},
      {"undecided", toJSON(sorted(Signatures, Kind::Undecided))}};
}

} // namespace rafuzz
