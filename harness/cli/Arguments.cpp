#include "harness/cli/Arguments.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;

namespace rafuzz {

std::string suggestionFor(StringRef Typed, ArrayRef<StringRef> Known) {
  StringRef Closest, Stem = Typed.ltrim('-');
  // Two slips, as in letters that have changed places, are much in a short
  // word.
  unsigned ToBeat = Stem.size() < 4 ? 2 : 3;
  for (StringRef Each : Known) {
    StringRef Other = Each.ltrim('-');
    unsigned Slips = Stem.size() > 2 && Other.starts_with(Stem)
                         ? Other != Stem
                         : Stem.edit_distance_insensitive(Other);
    if (Slips < std::min<size_t>(ToBeat, Other.size())) {
      ToBeat = Slips;
      Closest = Each;
    }
  }
  return Closest.empty() ? "" : ("did you mean '" + Closest + "'? ").str();
}

Expected<Arguments> Arguments::parse(ArrayRef<std::string> Words,
                                     ArrayRef<OptionSpec> Options) {
  Arguments Result;
  while (!Words.empty()) {
    StringRef Word = Words.front();
    Words = Words.drop_front();
    if (Word == "--") {
      if (Error E = LlcFlags::parse(Words).moveInto(Result.Flags))
        return E;
      break;
    }
    if (Word == "-h")
      Word = "--help";
    if (!Word.starts_with("-") || Word == "-") {
      Result.Files.push_back(Word.str());
      continue;
    }
    // "--name=value" and "-jN" carry their values.
    StringRef Name =
        Word.starts_with("--") ? Word.split('=').first : Word.take_front(2);
    StringRef Value = Word.drop_front(Name.size());
    bool HasValue = !Value.empty();
    Value.consume_front("=");
    const auto *Spec =
        find_if(Options, [&](const OptionSpec &O) { return O.Name == Name; });
    if (Spec == Options.end())
      return createStringError(
          "unknown option '" + Word + "'; " +
          suggestionFor(
              Word.split('=').first,
              map_to_vector(Options, std::mem_fn(&OptionSpec::Name))) +
          "--help lists them, and llc's flags go after '--'");
    if (Spec->Value.empty() && HasValue)
      return createStringError(Name + " takes no value");
    if (!Spec->Value.empty() && !HasValue && !Words.empty() &&
        (Spec->Value == FlagsValue
             ? Words.front() != "--"
             : !StringRef(Words.front()).starts_with("--"))) {
      Value = Words.front();
      Words = Words.drop_front();
      HasValue = true;
    }
    if (!Spec->Value.empty() &&
        (Spec->Value == FlagsValue ? !HasValue : Value.empty()))
      return createStringError(Name + " needs a value");
    std::vector<std::string> &Given = Result.Values[Name];
    if (!Given.empty() && Given.back() != Value &&
        Spec->Repeating != OptionSpec::Adds) {
      std::string Twice =
          (Name + " is given as '" + Given.back() + "' and as '" + Value + "'")
              .str();
      if (Spec->Repeating == OptionSpec::IsWrong)
        return createStringError(Twice + "; it takes one");
      Result.Warnings.push_back(Twice + "; the last counts");
    }
    Given.push_back(Value.str());
  }
  return Result;
}

std::string Arguments::text(StringRef Name, StringRef Default) const {
  return has(Name) ? Values.at(Name).back() : Default.str();
}

std::string Arguments::choice(const OptionSpec &Option, StringRef Default) {
  SmallVector<StringRef> Allowed(split(Option.Choices, ' '));
  std::string Given = text(Option.Name, Default);
  if (!has(Option.Name) || is_contained(Allowed, Given))
    return Given;
  reject(Option.Name + " takes " + join(ArrayRef(Allowed).drop_back(), ", ") +
         " or " + Allowed.back() + ", not '" + Given + "'");
  return Default.str();
}

std::string Arguments::spelling(ArrayRef<StringRef> Ignored) const {
  std::vector<std::string> Words;
  for (const auto &[Name, Given] : Values)
    if (!is_contained(Ignored, Name))
      Words.push_back(Name.str() + "=" + join(Given, ","));
  sort(Words);
  append_range(Words, Flags.words());
  return join(Words, " ");
}

std::optional<uint64_t> Arguments::number(StringRef Name, uint64_t Least,
                                          uint64_t Most) {
  if (!has(Name))
    return std::nullopt;
  uint64_t Number = 0;
  if (to_integer(text(Name), Number, 10) && Least <= Number && Number <= Most)
    return Number;
  reject(Name + " takes a whole number from " + Twine(Least) + " to " +
         Twine(Most) + ", not '" + text(Name) + "'");
  return std::nullopt;
}

LlcFlags Arguments::flags(StringRef Name) {
  LlcFlags All;
  if (Error E =
          LlcFlags::parse(splitCommand(join(texts(Name), " "))).moveInto(All))
    reject(Name + ": " + toString(std::move(E)));
  return All;
}

std::optional<double> Arguments::seconds(StringRef Name) {
  if (!has(Name))
    return std::nullopt;
  std::string Given = text(Name);
  StringRef Digits = Given;
  double Unit = 1;
  if (Digits.consume_back("h"))
    Unit = 3600;
  else if (Digits.consume_back("m"))
    Unit = 60;
  else
    Digits.consume_back("s");
  double Number = 0;
  if (to_float(Digits, Number) && Number > 0 && Number * Unit < 1e9)
    return Number * Unit;
  reject(Name + " takes a time such as 30s, 10m or 2h, not '" + Given + "'");
  return std::nullopt;
}

std::vector<std::string> Arguments::choices(StringRef Name,
                                            ArrayRef<StringRef> Allowed,
                                            StringRef (*Respell)(StringRef)) {
  std::vector<std::string> Chosen;
  for (const std::string &List : Values.lookup(Name)) {
    for (StringRef Item : split(List, ',')) {
      Item = Respell ? Respell(Item) : Item;
      if (Item != "all" && !is_contained(Allowed, Item))
        reject(Name + " takes " + join(Allowed, ", ") + " or all, not '" +
               Item + "'");
      for (StringRef Each : Allowed)
        if ((Item == "all" || Item == Each) && !is_contained(Chosen, Each))
          Chosen.push_back(Each.str());
    }
  }
  return Chosen;
}

void Arguments::reject(const Twine &Why) {
  if (Problem.empty())
    Problem = Why.str();
}

Error Arguments::takeError() {
  return Problem.empty() ? Error::success() : createStringError(Problem);
}

} // namespace rafuzz
