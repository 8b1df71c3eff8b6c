#include "harness/triage/Expectation.h"

#include "harness/triage/Catalogue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace rafuzz {

StringRef expectationIn(StringRef Text, unsigned Version) {
  std::string Wanted = Version > LastRelease ? "main" : utostr(Version);
  for (StringRef Line : split(Text, '\n')) {
    if (!Line.consume_front("#") && !Line.consume_front(";"))
      break;
    if (auto [Versions, What] = Line.split(": ");
        Versions.consume_front(" expect ") &&
        is_contained(split(Versions, ' '), Wanted))
      return What.trim();
  }
  return "";
}

bool isForOtherVersions(StringRef Text, unsigned Version) {
  auto Names = [&](unsigned Each) {
    return !expectationIn(Text, Each).empty();
  };
  return !Names(Version) && any_of(seq_inclusive(1U, LastRelease + 1), Names);
}

Excuse excuseOfReproducer(const Source &File, const Outcome &Failure,
                          unsigned Version) {
  auto [Result, Pass] = expectationIn(File.Text, Version).split(' ');
  if (Result != verdictName(Failure.Result) ||
      (!Pass.empty() && Pass != Failure.Pass))
    return {};
  StringRef Name = sys::path::stem(File.Name);
  for (const KnownBug &Bug : knownBugs())
    if (Bug.Name == Name)
      return Bug.excuse();
  return {Excuse::KnownBug, jsonText(Name).getAsString()->str(),
          Failure.title(), utostr(Version)};
}

} // namespace rafuzz
