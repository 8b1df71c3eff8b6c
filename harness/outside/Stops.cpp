#include "harness/outside/Stops.h"

#include "harness/pipeline/Passes.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace rafuzz {

static LlcFlags unbounded(LlcFlags Flags) {
  return Flags.remove("start-before")
      .remove("start-after")
      .remove("stop-before")
      .remove("stop-after");
}

Expected<Stops> Stops::find(const Llc &Compiler, const LlcFlags &Flags) {
  if (Flags.has("run-pass"))
    return among(Flags.values("run-pass"), Flags);
  LlcRun Run = Compiler.ask(

      "", false, unbounded(Flags).remove("x").set("debug-pass", "Arguments"));
  if (!Run.succeeded())
    return createStringError("llc fails on an empty module: " +
                             Run.complaint());
  SmallVector<StringRef> Words;
  SplitString(
      StringRef(Run.Log).split("Pass Arguments:").second.split('\n').first,
      Words);
  if (Words.empty())
    return createStringError(
        "the program does not list its passes as llc does");
  std::vector<std::string> Passes;
  for (StringRef Word : Words)
    Passes.push_back(Word.ltrim('-').str());
  return among(Passes, Flags);
}

/// Where -\p Edge-before or -\p Edge-after points, as in "machine-cp,1".
static Expected<size_t> findEdge(ArrayRef<std::string> Passes,
                                 const LlcFlags &Flags, const std::string &Edge,
                                 size_t Default) {
  bool IsAfter = Flags.has(Edge + "-after");
  StringRef Value = Flags.value(Edge + (IsAfter ? "-after" : "-before"));
  if (Value.empty())
    return Default;
  auto [Name, Number] = Value.split(',');
  unsigned ToSkip = 0;
  to_integer(Number, ToSkip);
  for (auto [Index, Pass] : enumerate(Passes))
    if (Pass == Name && ToSkip-- == 0)
      return Index + IsAfter;
  return createStringError("llc does not run '" + Value + "' with these flags");
}

/// The list also has analyses, at which llc does not stop.
static bool isStop(StringRef Pass) {
  return (isAllocationPass(Pass) && Pass != "livevars") ||
         is_contained(
             {"machine-cp", "machinelicm", "prologepilog", "postrapseudos"},
             Pass);
}

Expected<Stops> Stops::among(ArrayRef<std::string> Passes,
                             const LlcFlags &Flags) {
  size_t Begin = 0;
  size_t End = 0;
  if (Error E = findEdge(Passes, Flags, "start", 0).moveInto(Begin))
    return E;
  if (Error E = findEdge(Passes, Flags, "stop", Passes.size()).moveInto(End))
    return E;

  std::vector<Step> Steps;
  std::vector<std::string> Names;
  auto Add = [&](std::string Name, Step Range) {
    Names.push_back(std::move(Name));
    Steps.push_back(Range);
  };
  bool AwaitsRewriter = false;
  for (size_t Index = Begin; Index < End; ++Index) {
    const std::string &Pass = Passes[Index];
    bool IsRewriter = Pass == "virtregrewriter";
    if (!isStop(Pass))
      continue;
    if (AwaitsRewriter && (IsRewriter || isAllocator(Pass)))
      Steps.back().End = Index + 1;
    else if (IsRewriter) // PBQP and plug-ins are missing from the list.
      Add(allocatorPass(Flags.allocator()), {Index, Index + 1});
    else
      Add(Pass, {Index, Index + 1});
    AwaitsRewriter = isAllocator(Pass);
    // What follows is not judged, so the next part begins at a stop of its own.
    if (Pass == "prologepilog")
      Add("", {Index + 1, Index + 1});
    if (Pass == "postrapseudos")
      break;
  }
  Stops Result(Flags, Passes, std::move(Steps), Span(std::move(Names)));
  Result.Plan.Own.clear();
  for (size_t Index = Begin; Index < End; ++Index)
    if (const PassDescription *Pass = findPass(Passes[Index]);
        Pass && (!isAllocationPass(Pass->Name) || Index + 1 == End))
      Result.addVisit(Index, *Pass);
  return Result;
}

LlcFlags Stops::flagsToStop(size_t Index, bool IsAfter) const {
  LlcFlags Result = Flags;
  if (Flags.has("run-pass")) {
    std::string List = join(ArrayRef(Passes).take_front(Index + IsAfter), ",");
    return Result.set("run-pass", List.empty() ? "none" : List);
  }
  Result.remove("stop-before").remove("stop-after");
  if (const PassDescription *Pass = findPass(Passes[Index]);
      Pass && !Pass->Follows.empty())
    return IsAfter ? Result.set("stop-before", Pass->Precedes)
                   : Result.set("stop-after", Pass->Follows);
  return Result.set(IsAfter ? "stop-after" : "stop-before", instance(Index));
}

void Stops::addVisit(size_t Index, const PassDescription &Pass) {
  if (!Visits.empty())
    Visits.back().IsLast = false;
  Visit &New = Visits.emplace_back(
      Visit{&Pass, flagsToStop(Index, false), flagsToStop(Index, true),
            Steps.empty() || Steps.back().Begin <= Index});
  if (Pass.Level != PassLevel::Assembly)
    return;
  if (Flags.has("run-pass"))
    New.After.remove("run-pass").set("start-before", Passes.front());
  New.After.remove("stop-after");
  // Later passes, such as the outliner, may still change the code.
  for (size_t Later = Index; Later < Passes.size(); ++Later)
    if (Passes[Later] == "unpack-mi-bundles")
      New.Before = flagsToStop(Later, true);
}

std::string Stops::instance(size_t Index) const {
  size_t Earlier = count(ArrayRef(Passes).take_front(Index), Passes[Index]);
  return Passes[Index] + (Earlier ? "," + utostr(Earlier) : "");
}

LlcFlags Stops::flagsToReach(Position At, bool IsResumed) const {
  LlcFlags Result = Flags;
  if (Steps.empty() && !Flags.has("run-pass"))
    return Flags.has("stop-before") || Flags.has("stop-after")
               ? Result
               : unbounded(Flags).set("run-pass", "none");
  bool StopsBefore = At == 0 || Plan.Passes[At - 1].empty();
  if (Flags.has("run-pass")) {
    size_t Begin = IsResumed && !Steps.empty() ? Steps.front().Begin : 0;
    size_t End = Steps.empty() ? 0
                 : StopsBefore ? Steps[At].Begin
                               : Steps[At - 1].End;
    std::string List = join(ArrayRef(Passes).slice(Begin, End - Begin), ",");
    return Result.set("run-pass", List.empty() ? "none" : List);
  }
  Result.remove("stop-before").remove("stop-after");
  if (IsResumed)
    Result =
        unbounded(Flags).set("start-before", instance(Steps.front().Begin));
  return StopsBefore
             ? Result.set("stop-before", instance(Steps[At].Begin))
             : Result.set("stop-after", instance(Steps[At - 1].End - 1));
}

} // namespace rafuzz
