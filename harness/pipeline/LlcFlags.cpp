#include "harness/pipeline/LlcFlags.h"

#include "harness/pipeline/LlcOptions.h"
#include "support/Families.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace rafuzz {

/// rafuzz runs the machine verifier itself, where it needs it.
static bool concernsOnlyOutput(StringRef Name) {
  return is_contained({"o", "filetype", "asm-verbose", "show-mc-encoding",
                       "simplify-mir", "verify-machineinstrs"},
                      Name);
}

static bool needsValue(StringRef Name) {
  if (cl::Option *Known = cl::getRegisteredOptions().lookup(Name))
    return Known->getValueExpectedFlag() == cl::ValueRequired;
  return is_contained({"o", "O", "x", "mtriple", "load"}, Name) ||
         is_contained(SpanFlags, Name);
}

/// Words that are neither flags nor their values go to \p Others.
static LlcFlags readFlags(ArrayRef<std::string> Words,
                          std::vector<StringRef> &Others) {
  LlcFlags Flags;
  for (size_t Index = 0; Index < Words.size(); ++Index) {
    StringRef Word = Words[Index];
    if (!Word.starts_with("-") || Word.ltrim('-').empty()) {
      Others.push_back(Word);
      continue;
    }
    auto [Name, Value] = Word.ltrim('-').split('=');
    if (Name.size() == 2 && Name.front() == 'O') {
      Value = Name.drop_front();
      Name = "O";
    } else if (!Word.contains('=') && needsValue(Name) &&
               Index + 1 < Words.size()) {
      Value = Words[++Index];
    }
    if (!concernsOnlyOutput(Name))
      Flags.add({Name.str(), Value.str()});
  }
  return Flags;
}

Expected<LlcFlags> LlcFlags::parse(ArrayRef<std::string> Words) {
  std::vector<StringRef> Others;
  LlcFlags Result = readFlags(Words, Others);
  if (!Others.empty())
    return createStringError("'" + Others.front() +
                             "' is not an llc flag; files go before '--'");
  return Result.renamePasses(passName);
}

LlcFlags LlcFlags::among(ArrayRef<std::string> Words) {
  std::vector<StringRef> Others;
  return readFlags(Words, Others);
}

bool LlcFlags::has(StringRef Name) const {
  return any_of(Flags, [&](const Flag &F) { return F.Name == Name; });
}

StringRef LlcFlags::value(StringRef Name) const {
  for (const Flag &F : reverse(Flags))
    if (F.Name == Name)
      return F.Value;
  return "";
}

std::vector<std::string> LlcFlags::values(StringRef Name) const {
  std::vector<std::string> Values;
  for (const Flag &F : Flags)
    if (F.Name == Name)
      for (StringRef Value : split(F.Value, ','))
        if (!Value.empty())
          Values.push_back(Value.str());
  return Values;
}

LlcFlags &LlcFlags::set(StringRef Name, StringRef Value) {
  Flag New{Name.str(), Value.str()};
  remove(New.Name);
  Flags.push_back(std::move(New));
  return *this;
}

LlcFlags &LlcFlags::add(Flag More) {
  Flags.push_back(std::move(More));
  return *this;
}

LlcFlags &LlcFlags::remove(StringRef Name) {
  erase_if(Flags, [&](const Flag &F) { return F.Name == Name; });
  return *this;
}

LlcFlags &LlcFlags::append(const LlcFlags &More) {
  append_range(Flags, More.Flags);
  return *this;
}

bool LlcFlags::choosesStart() const {
  return has("start-before") || has("start-after") || has("run-pass");
}

bool LlcFlags::choosesStop() const {
  return has("stop-before") || has("stop-after") || has("run-pass");
}

LlcFlags &LlcFlags::renamePasses(function_ref<StringRef(StringRef)> Rename) {
  // A comma parts the passes of a list, or a pass from its instance's number.
  for (Flag &F : Flags)
    if (is_contained(SpanFlags, F.Name))
      F.Value = join(to_vector(map_range(split(F.Value, ','), Rename)), ",");
  return *this;
}

bool LlcFlags::optimizesAllocation() const {
  if (!has("optimize-regalloc"))
    return value("O") != "0";
  StringRef Value = value("optimize-regalloc");
  return Value != "0" && !Value.equals_insensitive("false");
}

std::string LlcFlags::allocator() const {
  // With -run-pass, llc does not look at -regalloc.
  for (StringRef Pass : values("run-pass"))
    if (const PassRow *Row = findRow(Pass); Row && isAllocator(Pass))
      return Row->Allocator.str();
  if (has("regalloc") && value("regalloc") != "default")
    return value("regalloc").str();
  if (StringRef Last = value(RoundFlags[2]); !Last.empty() && Last != "default")
    return Last.str();
  return rowOf(optimizesAllocation() ? Role::Greedy : Role::Fast)
      .Allocator.str();
}

// AMDGCN refuses -regalloc. LLVM 19 has no flag for its whole-wave round, which
// follows the pipeline.
LlcFlags &LlcFlags::nameAllocator(StringRef Name) {
  if (!Triple(value("mtriple")).isAMDGCN())
    return set("regalloc", Name);
  return set(RoundFlags[0], Name).set(RoundFlags[2], Name);
}

LlcFlags &LlcFlags::setAllocator(StringRef Name) {
  if (Name == allocator())
    return *this;
  remove("regalloc").remove("optimize-regalloc");
  bool IsFast = Name == rowOf(Role::Fast).Allocator;
  for (StringRef Round : ArrayRef(RoundFlags).take_front(3))
    remove(Round);
  // Some targets have a better pipeline when no allocator is named.
  if (Name != allocator())
    nameAllocator(Name);
  if (IsFast == optimizesAllocation())
    set("optimize-regalloc", IsFast ? "0" : "1");

  StringRef Start = value("start-before");
  if (isAllocator(Start))
    set("start-before", IsFast ? Role::Fast : Role::Coalescer);
  else if (IsFast && phaseOf(Start) == Phase::Preparation &&
           roleOf(Start) != Role::TwoAddress)
    set("start-before", Role::Fast);
  else if (IsFast && phaseOf(Start) == Phase::InSSA)
    startAtAllocation(/*IsSSA=*/true);

  StringRef Stop = value("stop-after");
  if (isAllocator(Stop) || phaseOf(Stop) == Phase::Completion ||
      is_contained({Role::LoopHoisting, Role::VectorCopyMarking}, roleOf(Stop)))
    stopAfterAllocation();
  return *this;
}

LlcFlags &LlcFlags::startAtAllocation(bool IsSSA) {
  if (!IsSSA)
    return set("start-before", Role::TwoAddress);
  return set("start-before",
             optimizesAllocation() ? Role::DeadLanes : Role::PhiElimination);
}

LlcFlags &LlcFlags::stopAfterAllocation() {
  if (optimizesAllocation())
    return set("stop-after", Role::LoopHoisting);
  // How many rounds it has depends on the version.
  if (Triple(value("mtriple")).isAMDGCN())
    return set("stop-after", Role::VectorCopyMarking);
  unsigned Rounds = factsOf(targetFamily(Triple(value("mtriple")))).Rounds;
  return set("stop-after", nameOf(Role::Fast).str() +
                               (Rounds > 1 ? "," + utostr(Rounds - 1) : ""));
}

LlcFlags &LlcFlags::stopAfterSpan(StringRef Family) {
  return set("stop-after", factsOf(Family).IsProvedToTheEnd
                               ? lastPassOf(Family)
                               : Role::PseudoExpansion);
}

LlcFlags &LlcFlags::removePipelineSwitch() {
  std::string Chosen = allocator();
  remove("optimize-regalloc");
  return Chosen == allocator() ? *this : nameAllocator(Chosen);
}

std::vector<std::string> LlcFlags::words() const {
  std::vector<std::string> Words;
  for (const Flag &F : Flags) {
    bool HasSign = F.Name != "O" && (!F.Value.empty() || needsValue(F.Name));
    Words.push_back("-" + F.Name + (HasSign ? "=" : "") + F.Value);
  }
  return Words;
}

std::string quotedForShell(StringRef Word) {
  auto IsPlain = [](char C) {
    return isAlnum(C) || StringRef("-+=,._/:").contains(C);
  };
  if (all_of(Word, IsPlain))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

std::string LlcFlags::command() const {
  std::string Command = "llc";
  for (const std::string &Word : words())
    Command += " " + quotedForShell(Word);
  return Command;
}

static const PassRow *optionalPassOf(const LlcFlags::Flag &F) {
  bool IsEdge = F.Name != "run-pass" && is_contained(SpanFlags, F.Name);
  const PassRow *Row = IsEdge ? findRow(F.Value) : nullptr;
  return Row && Row->IsOptional ? Row : nullptr;
}

std::vector<std::string> splitCommand(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Tokens;
  cl::TokenizeGNUCommandLine(Text, Saver, Tokens);
  return {Tokens.begin(), Tokens.end()};
}

bool namesOptionalPass(const LlcFlags &Flags) {
  return any_of(Flags.all(), optionalPassOf);
}

LlcFlags passOverMissing(LlcFlags Flags, ArrayRef<std::string> Passes) {
  for (const LlcFlags::Flag &F : Flags.all().vec()) {
    const PassRow *Row = optionalPassOf(F);
    if (!Row || is_contained(Passes, Row->Name))
      continue;
    const PassRow *Next =
        std::find_if(Row, passTable().end(), [&](const PassRow &Later) {
          return Later.IsStart && is_contained(Passes, Later.Name);
        });
    if (Next != passTable().end())
      Flags.remove(F.Name).set(
          StringRef(F.Name).split('-').first.str() + "-before", Next->Name);
  }
  return Flags;
}

} // namespace rafuzz
