#include "rafuzz/Text.h"

#include "support/problem/Words.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace rafuzz::problem {

// A failure is noted and reading goes on with harmless values, until the end of
// the line. So nothing that was read may be used as an index before then.
class Reader::Lines {
public:
  explicit Lines(StringRef Text) : Rest(Text) {}

  StringRef peek() const {
    Lines Ahead(Rest);
    return Error.empty() && Ahead.advance() ? Ahead.word() : "";
  }

  bool readVersion() {
    if (!advance() || word() != "rafuzz")
      fail("the first line must be 'rafuzz 1'");
    else if (number() != 1)
      fail("this rafuzz reads only version 1 of the format");
    return finishLine();
  }

  Support readSupport() {
    Support S{open("allocator")};
    readSection([&](StringRef Word) {
      if (Word == "supports")
        while (!Line.empty())
          S.Features |= 1U << indexIn(FeatureWords, word(), "feature");
      else if (Word == "most-classes" || Word == "most-registers")
        (Word == "most-classes" ? S.MostClasses : S.MostRegisters) = number();
      else
        return false;
      return true;
    });
    return S;
  }

  Machine readMachine() {
    Machine M{open("machine"), {}, {}, {}};
    StringMap<unsigned> Cells;
    learn(M);
    readSection([&](StringRef Word) {
      if (Word == "register")
        readRegister(M, Cells);
      else if (Word == "class")
        readClass(M);
      else if (Word == "reserved")
        while (!Line.empty())
          if (RegisterId Reg = registerNamed(word()); Error.empty())
            M.Registers[Reg].IsReserved = true;
      return is_contained({"register", "class", "reserved"}, Word);
    });
    if (Error.empty())
      rejectSection(flawOf(M));
    return M;
  }

  Function readFunction(const Machine &M) {
    Function F{open("function"), {}, {}, {}};
    learn(M);
    readSection([&](StringRef Word) {
      if (Word == "value") {
        expectNext(valueIn(word()), F.Values.size(), "values");
        F.Values.push_back(classNamed(word()));
      } else if (Word == "block") {
        readBlock(F);
      } else if (F.Blocks.empty() ||
                 (Word != "phi" && !isDigit(Word.front()))) {
        return false;
      } else if (Word == "phi") {
        readPhi(F.Blocks.back());
      } else {
        expectNext(numberIn(Word), F.Instructions.size(), "instructions");
        F.Instructions.push_back(readInstruction());
        ++F.Blocks.back().End;
      }
      return true;
    });
    if (Error.empty())
      rejectSection(flawOf(M, F));
    return F;
  }

  Answer readAnswer(const Machine &M, const Function &F) {
    if (std::string Name = open("answer"); Name != F.Name)
      fail("the answer is for '" + Name + "', and the function is '" + F.Name +
           "'");
    learn(M);
    Answer A;
    A.Operands.resize(F.Instructions.size());
    unsigned NumEdits = 0;
    readSection([&](StringRef Word) {
      if (Word == "give-up")
        A.Refusal =
            Line.empty() ? "no reason is given" : std::exchange(Line, "").str();
      else if (Word == "at")
        readLocations(F, A);
      else if (Word != "before" && Word != "edge")
        return false;
      else if (++NumEdits > MostEdits)
        fail("an answer has at most " + Twine(MostEdits) + " edits");
      else
        readEdit(F, Word == "before" ? A.Before[instructionOf(F)]
                                     : A.OnEdges[edgeOf(F)]);
      return true;
    });
    return A;
  }

  bool finish() {
    if (Error.empty() && advance())
      fail("nothing may follow 'end'");
    return Error.empty();
  }

  std::string Error;

private:
  void fail(const Twine &Why) {
    if (Error.empty())
      Error = ("line " + Twine(std::max(Number, 1U)) + ": " + Why).str();
  }
  void rejectSection(const std::string &Flaw) {
    if (!Flaw.empty())
      Error = ("in what begins at line " + Twine(Opened) + ": " + Flaw).str();
  }

  /// To the next line that has a word.
  bool advance() {
    for (Line = ""; Line.empty() && !Rest.empty(); ++Number) {
      Line = Rest.take_front(Rest.find_first_of("\r\n"));
      Rest = Rest.drop_front(Line.size());
      Rest.consume_front("\r");
      Rest.consume_front("\n");
      Line = Line.split('#').first.trim();
    }
    return !Line.empty();
  }
  StringRef word() {
    auto [Word, Others] = getToken(Line);
    if (Word.empty())
      fail("the line ends too soon");
    Line = Others.ltrim();
    return Word;
  }
  static std::string quoted(StringRef Word) {
    return "'" + Word.take_front(40).str() + "'";
  }
  bool finishLine() {
    if (!Line.empty())
      fail(quoted(Line) + " is left over");
    return Error.empty();
  }

  std::string open(StringRef Kind) {
    if (!advance() || word() != Kind || Line.empty())
      fail("'" + Kind + " NAME' is due here");
    Opened = Number;
    std::string Name = word().str();
    finishLine();
    return Name;
  }
  /// \p ReadLine gets the first word, and tells whether it knows it.
  void readSection(function_ref<bool(StringRef)> ReadLine) {
    while (Error.empty()) {
      if (!advance())
        return fail("'end' is missing");
      StringRef Word = word();
      if (Word != "end" && !ReadLine(Word))
        fail(quoted(Word) + " cannot begin a line here");
      if (finishLine() && Word == "end")
        return;
    }
  }

  unsigned numberIn(StringRef Word) {
    unsigned Value = 0;
    if (Word.getAsInteger(10, Value))
      fail(quoted(Word) + " is not a number");
    return Value;
  }
  unsigned number() { return numberIn(word()); }
  ValueId valueIn(StringRef Word) {
    if (!Word.consume_front("%"))
      fail(quoted(Word) + " is not a value, such as %3");
    return numberIn(Word);
  }
  Operand::Bytes bytesIn(StringRef Word) {
    auto [Offset, Size] = Word.split('+');
    if (Size.empty())
      fail(quoted(Word) + " is not OFFSET+BYTES");
    return {numberIn(Offset), numberIn(Size)};
  }
  void expectNext(unsigned Given, size_t Due, const char *Things) {
    if (Given != Due)
      fail(Twine(Things) + " are numbered in order, and " + Twine(Due) +
           " is due");
  }
  unsigned indexIn(ArrayRef<StringLiteral> Words, StringRef Word,
                   const char *Kind) {
    const StringLiteral *Found = find(Words, Word);
    if (Found != Words.end())
      return Found - Words.begin();
    fail("no " + Twine(Kind) + " is named " + quoted(Word));
    return 0;
  }

  void learn(const Machine &M) {
    Registers.clear();
    Classes.clear();
    for (auto [Id, Each] : enumerate(M.Registers))
      Registers[Each.Name] = Id;
    for (auto [Id, Each] : enumerate(M.Classes))
      Classes[Each.Name] = Id;
  }
  unsigned lookUp(const StringMap<unsigned> &Names, StringRef Name,
                  const char *Kind) {
    if (!Names.contains(Name))
      fail("no " + Twine(Kind) + " is named " + quoted(Name));
    return Names.lookup(Name);
  }
  RegisterId registerNamed(StringRef Name) {
    return lookUp(Registers, Name, "register");
  }
  ClassId classNamed(StringRef Name) { return lookUp(Classes, Name, "class"); }

  void readRegister(Machine &M, StringMap<unsigned> &Cells) {
    Machine::Register &Reg = M.Registers.emplace_back(word().str());
    Registers[Reg.Name] = M.Registers.size() - 1;
    do {
      auto [Name, Bytes] = word().split(':');
      auto [Cell, IsNew] = Cells.try_emplace(Name, M.Cells.size());
      if (IsNew)
        M.Cells.push_back(Name.str());
      auto [Offset, Size] = bytesIn(Bytes);
      Reg.Pieces.push_back({Cell->second, Offset, Size});
    } while (!Line.empty());
  }

  void readClass(Machine &M) {
    Machine::Class Next{word().str(), number(), {}};
    while (!Line.empty())
      Next.Registers.push_back(registerNamed(word()));
    M.Classes.push_back(std::move(Next));
  }

  void readBlock(Function &F) {
    expectNext(number(), F.Blocks.size(), "blocks");
    Block &B =
        F.Blocks.emplace_back(F.Instructions.size(), F.Instructions.size());
    if (!Line.empty() && word() != "to")
      fail("'to' comes before the successors");
    while (!Line.empty())
      B.Successors.push_back(number());
  }

  void readPhi(Block &B) {
    if (B.End != B.Begin)
      fail("phis come first in their block");
    Phi &Next = B.Phis.emplace_back(valueIn(word()));
    while (!Line.empty())
      if (auto [From, Input] = word().split(':');
          !Next.Inputs.emplace(numberIn(From), valueIn(Input)).second)
        fail("block " + From + " is named twice");
  }

  Operand readOperand(Operand::KindType Kind, StringRef Text) {
    auto [Value, Constraints] = Text.split(',');
    Operand Made{Kind, valueIn(Value)};
    while (!Constraints.empty()) {
      StringRef One;
      std::tie(One, Constraints) = Constraints.split(',');
      if (One.consume_front("class="))
        Made.Class = classNamed(One);
      else if (One.consume_front("fixed="))
        Made.Fixed = registerNamed(One);
      else if (One.consume_front("tied="))
        Made.TiedTo = numberIn(One);
      else if (One.consume_front("part="))
        Made.Part = bytesIn(One);
      else if (One == "early" || One == "stack")
        (One == "early" ? Made.IsEarly : Made.AllowsStack) = true;
      else
        fail("no constraint is named " + quoted(One));
    }
    return Made;
  }

  Instruction readInstruction() {
    Instruction I{Instruction::KindType(
        indexIn(KindWords, word(), "kind of instruction"))};
    while (!Line.empty()) {
      auto [Role, Text] = word().split(':');
      if (Role == "clobber")
        I.Clobbers.push_back(registerNamed(Text));
      else if (Role == "def" || Role == "use")
        I.Operands.push_back(
            readOperand(Role == "def" ? Operand::Def : Operand::Use, Text));
      else
        fail(quoted(Role) + " is not def, use or clobber");
    }
    return I;
  }

  /// Always one that exists.
  InstructionId instructionOf(const Function &F) {
    InstructionId Id = number();
    if (Id < F.Instructions.size())
      return Id;
    fail("there is no instruction " + Twine(Id));
    return 0;
  }
  std::pair<BlockId, BlockId> edgeOf(const Function &F) {
    BlockId From = number(), To = number();
    if (From >= F.Blocks.size() || !is_contained(F.Blocks[From].Successors, To))
      fail("there is no edge from block " + Twine(From) + " to block " +
           Twine(To));
    return {From, To};
  }
  Location location() {
    StringRef Word = word();
    return Word.consume_front("@")
               ? Location{Location::Stack, numberIn(Word)}
               : Location{Location::Register, registerNamed(Word)};
  }

  void readLocations(const Function &F, Answer &A) {
    InstructionId Id = instructionOf(F);
    std::vector<Location> &Where = A.Operands[Id];
    if (!Where.empty())
      fail("instruction " + Twine(Id) + " has its locations already");
    while (!Line.empty())
      Where.push_back(location());
    if (size_t Due = F.Instructions[Id].Operands.size(); Where.size() != Due)
      fail("instruction " + Twine(Id) + " needs " + Twine(Due) +
           " locations, and gets " + Twine(Where.size()));
  }

  void readEdit(const Function &F, std::vector<Edit> &Edits) {
    StringRef Kind = word();
    if (Kind == "move")
      return Edits.push_back({classNamed(word()), location(), location()});
    if (Kind != "repeat")
      return fail(quoted(Kind) + " is not move or repeat");
    Location To = location();
    InstructionId Id = instructionOf(F);
    if (F.Instructions[Id].Kind != Instruction::Const)
      return fail("instruction " + Twine(Id) + " is no const");
    Edits.push_back({F.classOf(F.Instructions[Id].Operands[0]), To, To, Id});
  }

  StringRef Rest, Line;
  unsigned Number = 0, Opened = 0;
  StringMap<unsigned> Registers, Classes;
};

Reader::Reader(std::string_view Text) : Self(std::make_unique<Lines>(Text)) {}
Reader::~Reader() = default;

template <typename T>
static std::optional<T> unless(const std::string &Error, T Read) {
  return Error.empty() ? std::optional(std::move(Read)) : std::nullopt;
}

std::string_view Reader::peek() const { return Self->peek(); }
bool Reader::readVersion() { return Self->readVersion(); }
std::optional<Support> Reader::readSupport() {
  return unless(Self->Error, Self->readSupport());
}
std::optional<Machine> Reader::readMachine() {
  return unless(Self->Error, Self->readMachine());
}
std::optional<Function> Reader::readFunction(const Machine &M) {
  return unless(Self->Error, Self->readFunction(M));
}
std::optional<Answer> Reader::readAnswer(const Machine &M, const Function &F) {
  return unless(Self->Error, Self->readAnswer(M, F));
}
bool Reader::finish() { return Self->finish(); }
const std::string &Reader::error() const { return Self->Error; }

bool isProblemText(StringRef Text) { return Reader(Text).peek() == "rafuzz"; }

} // namespace rafuzz::problem
