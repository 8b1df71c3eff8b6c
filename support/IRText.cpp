#include "support/IRText.h"

#include "support/dialect/Scanning.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <map>

using namespace llvm;

namespace rafuzz {

/// The name that begins \p Text with its sign.
static StringRef takeName(StringRef Text) {
  if (Text.substr(1).starts_with("\""))
    return Text.substr(0, std::min(Text.find('"', 2), Text.size()) + 1);
  return Text.take_front(1 + Text.substr(1).take_while(isWordCharacter).size());
}

static std::string unescaped(StringRef Name) {
  if (all_of(Name, isDigit))
    return "";
  if (!Name.consume_front("\""))
    return Name.str();
  std::string Plain;
  for (Name = Name.drop_back(); !Name.empty(); Name = Name.drop_front()) {
    uint8_t Byte = Name.front();
    if (Name.starts_with("\\\\"))
      Name = Name.drop_front();
    else if (Byte == '\\' && Name.size() > 2 &&
             tryGetHexFromNibbles(Name[1], Name[2], Byte))
      Name = Name.drop_front(2);
    Plain += char(Byte);
  }
  return Plain;
}

static StringRef definedName(StringRef Definition) {
  return takeName(Definition.substr(Definition.find('@')));
}

static bool beginsEntity(StringRef Line) {
  if (Line.empty())
    return false;
  if (StringRef("@%!$^").contains(Line.front()))
    return Line.substr(takeName(Line).size()).ltrim().starts_with("=");
  return is_contained({"define", "declare", "attributes", "target", "module",
                       "source_filename", "uselistorder", "uselistorder_bb"},
                      Line.take_while(isWordCharacter));
}

/// The length of the comment that begins \p Text, if one does.
static size_t commentLength(StringRef Text) {
  if (Text.starts_with("/*"))
    return std::min(Text.find("*/", 2), Text.size() - 2) + 2;
  return Text.starts_with(";") ? std::min(Text.find('\n'), Text.size()) : 0;
}

static bool isDiscardableLinkage(StringRef Word) {
  return Word == "internal" || Word == "private" ||
         Word.starts_with("linkonce");
}

bool IRText::Function::isDiscardable() const {
  return any_of(split(Text.substr(0, Text.find('@')), ' '),
                isDiscardableLinkage);
}

IRText::IRText(StringRef Text) {
  size_t Begin = StringRef::npos, End = 0, Brace = 0;
  unsigned Depth = 0;
  auto Close = [&] {
    if (Begin == StringRef::npos)
      return;
    StringRef Whole = Text.slice(Begin, End);
    add({Whole,
         Whole.starts_with("define") && Brace > Begin ? Brace - Begin : 0});
  };
  bool IsLineStart = true;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    if (isSpace(C)) {
      IsLineStart |= C == '\n';
      continue;
    }
    if (size_t Length = commentLength(Text.substr(At))) {
      At += Length - 1;
      continue;
    }
    // Lines mean nothing to LLVM, and a function that we miss goes unjudged.
    bool MayBegin =
        std::exchange(IsLineStart, false) ||
        (C == 'd' && (End < At || StringRef("})]\"").contains(Text[At - 1]))) ||
        (!Depth && Text[End - 1] == '}');
    if (MayBegin && !Depth && beginsEntity(Text.substr(At))) {
      Close();
      Begin = At;
    }
    if (C == '"')
      At = std::min(Text.find('"', At + 1), Text.size() - 1);
    else if (C == '{' && !Depth++)
      Brace = At;
    else if (C == '}' && Depth)
      --Depth;
    End = At + 1;
  }
  Close();
}

void IRText::add(Entity New) {
  unsigned Index = Entities.size();
  Entities.push_back(New);
  StringRef Text = New.Text;
  if (Text.starts_with("de")) {
    StringRef Name = definedName(Text);
    Named[Name] = Index;
    if (New.Body &&
        !Text.substr(0, Text.find('@')).contains(" available_externally ")) {
      Functions.push_back({unescaped(Name.substr(1)), Text});
      FunctionEntities.push_back(Index);
    }
  } else if (Text.consume_front("attributes")) {
    Named[takeName(Text.ltrim())] = Index;
  } else if (StringRef Name = takeName(Text);
             Text.starts_with("target") || Text.starts_with("source") ||
             Name == "!llvm.module.flags" || Name == "!llvm.dbg.cu") {
    Always.push_back(Index);
  } else if (!isAlpha(Text.front())) {
    Named[Name] = Index;
  }
}

/// \p Header is that of a definition, up to its body.
static std::string declarationFor(StringRef Header) {
  size_t Name = Header.find('@');
  std::string Result = "declare";
  for (StringRef Word : split(Header.slice(strlen("define"), Name), ' '))
    if (Word == "internal" || Word == "private")
      Result +=
          Header.take_front(Name).contains("dso_local") ? "" : " dso_local";
    else if (!Word.empty() && !Word.starts_with("linkonce") &&
             !Word.starts_with("weak") && Word != "available_externally")
      Result += " " + Word.str();
  StringRef Rest = Header.substr(Name);
  size_t Open = definedName(Rest).size();
  // A declaration has attributes, and nothing of what may follow those.
  size_t End = Open + takeBalanced(Rest.substr(Open + 1), "").size() + 2;
  while (End < Rest.size()) {
    StringRef Word = takeBalanced(Rest.substr(End + 1), " ");
    if (Word.starts_with("!") || Word.starts_with("comdat") ||
        is_contained({"section", "partition", "align", "gc", "prefix",
                      "prologue", "personality"},
                     Word) ||
        Word.starts_with("prefalign"))
      break;
    End += Word.size() + 1;
  }
  return Result + " " + Rest.substr(0, End).str();
}

/// Through these lists each function would reach all debug information. No pass
/// before the assembly printer reads them.
static std::string withoutDebugLists(StringRef Node) {
  std::string Result = Node.str();
  for (StringRef Field :
       {", elements: ", ", enums: ", ", globals: ", ", imports: ", ", macros: ",
        ", retainedNodes: ", ", retainedTypes: ", ", templateParams: ",
        ", declaration: ", ", vtableHolder: "})
    if (size_t At = Result.rfind(Field); At != std::string::npos)
      Result.erase(
          At, Field.size() +
                  takeBalanced(StringRef(Result).substr(At + Field.size()), ",")
                      .size());
  return Result;
}

class IRText::Collector {
public:
  Collector(const IRText &Module, bool KeepsDebugLists)
      : Module(Module), KeepsDebugLists(KeepsDebugLists) {}

  /// How much of a function is needed.
  enum class Need : uint8_t { Declaration, Definition, Body };

  void keep(unsigned Index, Need How) {
    auto [Entry, IsNew] = Kept.try_emplace(Index, How, "");
    if (!IsNew && Entry->second.first >= How)
      return;
    Entry->second = {How, textFor(Module.Entities[Index], How)};
    Unread.push_back(Index);
  }

  void keepWhatIsNamedIn(StringRef Text) {
    // An alias must point at a definition.
    bool IsAlias = Text.starts_with("@") &&
                   (Text.contains(" alias ") || Text.contains(" ifunc "));
    for (size_t At = 0; At < Text.size(); ++At) {
      char C = Text[At];
      if (C == '"')
        At = std::min(Text.find('"', At + 1), Text.size());
      if (C != '@' && C != '!' && C != '%' && C != '#' && C != '$')
        continue;
      StringRef Name = takeName(Text.substr(At));
      keepNamed(Name, Text.take_front(At).ends_with("blockaddress(")
                          ? Need::Body
                      : IsAlias ? Need::Definition
                                : Need::Declaration);
      At += Name.size() - 1;
    }
  }

  std::string finish() {
    while (!Unread.empty()) {
      unsigned Index = Unread.pop_back_val();
      std::string Text = Kept[Index].second;
      keepWhatIsNamedIn(Text);
      // A comdat without a name has that of its owner.
      if (!Text.starts_with("!") &&
          StringRef(Text).split('\n').first.contains(" comdat"))
        keepNamed("$" + definedName(Text).substr(1).str(), Need::Declaration);
    }
    std::string Result;
    for (const auto &[Index, Entry] : Kept)
      Result.append(Entry.second).push_back('\n');
    return Result;
  }

private:
  void keepNamed(StringRef Name, Need How) {
    if (auto Found = Module.Named.find(Name); Found != Module.Named.end())
      keep(Found->second, How);
  }

  std::string textFor(const Entity &Each, Need How) const {
    if (Each.Text.starts_with("!"))
      return !KeepsDebugLists && Each.Text.contains(" !DI") &&
                     !Each.Text.contains("!DILoc")
                 ? withoutDebugLists(Each.Text)
                 : Each.Text.str();
    if (!Each.Body || How == Need::Body)
      return Each.Text.str();
    StringRef Header = Each.Text.take_front(Each.Body).rtrim();
    return How == Need::Declaration ? declarationFor(Header)
                                    : (Header + " { unreachable }").str();
  }

  const IRText &Module;
  bool KeepsDebugLists;
  std::map<unsigned, std::pair<Need, std::string>> Kept;
  SmallVector<unsigned> Unread;
};

std::string IRText::portion(ArrayRef<unsigned> Chosen,
                            ArrayRef<StringRef> Users) const {
  // llc can print only those variables of machine code that the IR reaches.
  Collector Needed(*this, any_of(Users, [](StringRef Code) {
    return Code.contains(" DBG_");
  }));
  for (unsigned Index : Always)
    Needed.keep(Index, Collector::Need::Body);
  for (unsigned Index : Chosen)
    Needed.keep(FunctionEntities[Index], Collector::Need::Body);
  for (StringRef Text : Users)
    Needed.keepWhatIsNamedIn(Text);
  return Needed.finish();
}

} // namespace rafuzz
