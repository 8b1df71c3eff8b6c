#include "harness/triage/KnownBug.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using rafuzz::KnownBug;

namespace rafuzz {
namespace {

/// The fields of a bug that stand under `recognize`.
struct Recognizer {
  KnownBug &Of;
};

unsigned versionNamed(StringRef Name) {
  unsigned Number = 0;
  return Name == "main"             ? KnownBug::Main
         : to_integer(Name, Number) ? Number
                                    : 0;
}

Trigger *triggerNamed(StringRef Name) {
#define TRIGGER(Each)                                                          \
  if (Name == #Each)                                                           \
    return Each;
#include "harness/triage/Triggers.def"
  return nullptr;
}

} // namespace
} // namespace rafuzz

template <> struct yaml::MappingTraits<KnownBug::Discovery> {
  static void mapping(IO &Fields, KnownBug::Discovery &Found) {
    Fields.mapRequired("verdict", Found.Verdict);
    Fields.mapRequired("pass", Found.Pass);
    Fields.mapOptional("same-as", Found.SameAs);
    Fields.mapOptional("needs", Found.Needs);
    Fields.mapOptional("from-ir", Found.FromIR);
    Fields.mapOptional("witness", Found.Witness);
    Fields.mapOptional("tracker", Found.Tracker);
    Fields.mapOptional("doubt", Found.Doubt);
    if (!rafuzz::parseVerdict(Found.Verdict))
      Fields.setError("no such verdict");
  }
};

template <> struct yaml::MappingTraits<rafuzz::Recognizer> {
  static void mapping(IO &Fields, rafuzz::Recognizer &Own) {
    std::string Removed;
    Fields.mapRequired("titles", Own.Of.Titles);
    Fields.mapOptional("sign", Own.Of.Sign);
    Fields.mapOptional("remove", Removed);
    Fields.mapOptional("cure", Own.Of.Cure);
    Fields.mapOptional("broad", Own.Of.IsBroad);
    Own.Of.Remove = rafuzz::triggerNamed(Removed);
    if (!Own.Of.Remove && !Removed.empty())
      Fields.setError("no such trigger");
  }
};

template <> struct yaml::MappingTraits<KnownBug> {
  static void mapping(IO &Fields, KnownBug &Bug) {
    std::string Versions;
    rafuzz::Recognizer How{Bug};
    Fields.mapRequired("summary", Bug.Summary);
    Fields.mapRequired("versions", Versions);
    Fields.mapOptional("files", Bug.Files);
    Fields.mapOptional("upstream", Bug.Upstream);
    Fields.mapOptional("found", Bug.Found);
    Fields.mapRequired("recognize", How);
    Fields.mapOptional("with-fix", Bug.WithFix);
    Fields.mapOptional("fix", Bug.Fix);
    auto [First, Last] = StringRef(Versions).split(" to ");
    Bug.First = rafuzz::versionNamed(First);
    Bug.Last = rafuzz::versionNamed(Last.empty() ? First : Last);
    if (!Bug.First || Bug.First > Bug.Last)
      Fields.setError("versions are written as `22`, or `19 to main`");
  }
};

namespace rafuzz {

Expected<KnownBug> KnownBug::read(StringRef Name, StringRef Text) {
  std::string Problem;
  yaml::Input Fields(
      Text, nullptr,
      [](const SMDiagnostic &Said, void *Into) {
        // Later ones follow from the first.
        if (auto &First = *static_cast<std::string *>(Into); First.empty())
          First = Said.getMessage();
      },
      &Problem);
  KnownBug Bug;
  Bug.Name = Name;
  if ((Fields >> Bug).error())
    return createStringError("corpus/bugs/" + Name + ".yaml: " + Problem);
  return Bug;
}

std::string KnownBug::versions() const {
  auto NameOf = [](unsigned Each) {
    return Each == Main ? "main" : utostr(Each);
  };
  return NameOf(First) + (Last == First ? "" : " to " + NameOf(Last));
}

std::string KnownBug::link() const {
  return Upstream.empty() ? ""
                          : "https://github.com/llvm/llvm-project/" + Upstream;
}

Excuse KnownBug::excuse() const {
  return {Excuse::KnownBug, Name, Summary, versions(), link(), Last != Main};
}

} // namespace rafuzz
