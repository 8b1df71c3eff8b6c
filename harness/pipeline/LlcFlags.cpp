#include "harness/pipeline/LlcFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace rafuzz {

ArrayRef<StringRef> allocatorNames() {
  static const StringRef Names[] = {"greedy", "basic", "fast", "pbqp"};
  return Names;
}

/// rafuzz runs the machine verifier itself, where it needs it.
static bool concernsOnlyOutput(StringRef Name) {
  return is_contained({"o", "filetype", "asm-verbose", "show-mc-encoding",
                       "simplify-mir", "verify-machineinstrs"},
                      Name);
}

static bool needsValue(StringRef Name) {
  if (cl::Option *Known = cl::getRegisteredOptions().lookup(Name))
    return Known->getValueExpectedFlag() == cl::ValueRequired;
  return is_contained({"o", "O", "x", "mtriple", "run-pass", "load"}, Name);
}

/// Words that are neither flags nor their values go to \p Others.
static std::vector<LlcFlags::Flag> readFlags(ArrayRef<std::string> Words,
                                             std::vector<StringRef> &Others) {
  std::vector<LlcFlags::Flag> Flags;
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
      Flags.push_back({Name.str(), Value.str()});
  }
  return Flags;
}

Expected<LlcFlags> LlcFlags::parse(ArrayRef<std::string> Words) {
  std::vector<StringRef> Others;
  LlcFlags Result;
  Result.Flags = readFlags(Words, Others);
  if (!Others.empty())
    return createStringError("'" + Others.front() +
                             "' is not an llc flag; files go before '--'");
  return Result;
}

LlcFlags LlcFlags::fromFirstLine(StringRef Text) {
  StringRef Line = Text.take_until([](char C) { return C == '\n'; }).trim();
  if (!Line.consume_front("#") && !Line.consume_front(";"))
    return {};
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Tokens;
  cl::TokenizeGNUCommandLine(Line, Saver, Tokens);
  if (Tokens.empty() || StringRef(Tokens.front()).split('-').first != "llc")
    return {};
  std::vector<std::string> Words(Tokens.begin() + 1, Tokens.end());
  std::vector<StringRef> FileNames;
  LlcFlags Result;
  Result.Flags = readFlags(Words, FileNames);
  // A file must not be able to make us run code of its choice.
  return Result.remove("load").remove("load-pass-plugin");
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

bool LlcFlags::optimizesAllocation() const {
  if (!has("optimize-regalloc"))
    return value("O") != "0";
  StringRef Value = value("optimize-regalloc");
  return Value != "0" && !Value.equals_insensitive("false");
}

std::string LlcFlags::allocator() const {
  if (has("regalloc") && value("regalloc") != "default")
    return value("regalloc").str();
  for (StringRef Pass : values("run-pass"))
    if (Pass == "regallocfast" || Pass == "regallocbasic")
      return Pass.drop_front(strlen("regalloc")).str();
  return optimizesAllocation() ? "greedy" : "fast";
}

LlcFlags &LlcFlags::setAllocator(StringRef Name) {
  if (Name == allocator())
    return *this;
  remove("regalloc").remove("optimize-regalloc");
  bool IsFast = Name == "fast";
  // Some targets have a better pipeline when no allocator is named.
  if (Name != allocator())
    set("regalloc", Name);
  if (IsFast == optimizesAllocation())
    set("optimize-regalloc", IsFast ? "0" : "1");

  StringRef Start = value("start-before");
  if (is_contained({"greedy", "regallocbasic", "regallocfast"}, Start))
    set("start-before", IsFast ? "regallocfast" : "register-coalescer");
  else if (IsFast &&
           is_contained({"register-coalescer", "machine-scheduler"}, Start))
    set("start-before", "regallocfast");
  else if (IsFast && is_contained({"detect-dead-lanes", "livevars"}, Start))
    startAtAllocation(/*IsSSA=*/true);

  if (is_contained({"regallocfast", "greedy", "regallocbasic",
                    "virtregrewriter", "stack-slot-coloring", "machinelicm"},
                   value("stop-after")))
    stopAfterAllocation();
  return *this;
}

LlcFlags &LlcFlags::startAtAllocation(bool IsSSA) {
  if (!IsSSA)
    return set("start-before", "twoaddressinstruction");
  return set("start-before", optimizesAllocation() ? "detect-dead-lanes"
                                                   : "phi-node-elimination");
}

LlcFlags &LlcFlags::stopAfterAllocation() {
  return set("stop-after",
             optimizesAllocation() ? "machinelicm" : "regallocfast");
}

std::vector<std::string> LlcFlags::words() const {
  std::vector<std::string> Words;
  for (const Flag &F : Flags) {
    bool HasSign = F.Name != "O" && (!F.Value.empty() || needsValue(F.Name));
    Words.push_back("-" + F.Name + (HasSign ? "=" : "") + F.Value);
  }
  return Words;
}

static std::string quotedForShell(StringRef Word) {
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

} // namespace rafuzz
