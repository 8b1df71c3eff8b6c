#include "support/dialect/Dialect.h"

#include "support/LLVMVersion.h"
#include "support/dialect/FloatLiterals.h"
#include "support/dialect/Misprints.h"
#include "support/dialect/Scanning.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace rafuzz {
namespace {

/// A version that has these works them out when they are missing.
constexpr StringLiteral DerivedKeys[] = {"noPhis", "isSSA", "noVRegs",
                                         "hasFakeUses"};

/// The other keys that came or went between LLVM 19 and 24.
constexpr StringLiteral ChangedKeys[] = {
    "anti-hints",       "assigned-phys",      "calledGlobals",
    "calleeTypeIds",    "framePointerPolicy", "hasEHCatchret",
    "hasEHContTarget",  "hasStackFrame",      "hasStreamingModeChanges",
    "prefetch-targets", "split-from",         "stackSizePPR",
    "stackSizeSVE",     "stackSizeZPR"};

/// The flags of instructions that came after LLVM 19. Each is only a hint.
constexpr StringLiteral NewerFlags[] = {"inbounds", "lr-split", "nonnull",
                                        "samesign"};

/// In opcodes that begin as `Stems` says, one part took the place of another.
struct Renaming {
  StringRef Stems, Old, New;
};
constexpr Renaming Renamings[] = {
    {".", "rr", "rri"},
    {".", "rm", "rmi"},
    {".", "mr", "mri"},
    {".", "rmb", "rmbi"},
    {".", "rmib", "rmbi"},
    {"V", "_Intk", "k_Int"},
    {"V", "_Intkz", "kz_Int"},
    {"VPDP", "r", "rr"},
    {"VPDP", "m", "rm"},
    {"V?ROUND|VRNDSCALE", "r", "rri"},
    {"V?ROUND|VRNDSCALE", "m", "rmi"},
    {"VFPCLASS", "rr", "ri"},
    {"VFPCLASS", "rm", "mi"},
    {"K(AND|OR|XOR|XNOR|NOT|ADD|UNPCK|TEST)", "rr", "kk"},
    {"KSHIFT", "ri", "ki"},
    {"VPMOV.2M", "rr", "kr"},
    {"VPMOVM2", "rr", "rk"},
    {"V?AESKEYGEN", "128rr", "rri"},
    {"V?AESKEYGEN", "128rm", "rmi"},
    {"P?T(CVT|ILEMOV)ROW", "rr", "rt"},
    {"BF", "_ZPmZZ", "_ZPmZ"},
    {"[SU]DOT_ZZZ", "_S", "_BtoS"},
    {"[SU]DOT_ZZZ", "_D", "_HtoD"},
    {"PseudoVM", "_MM_M8", "_MM_B1"},
    {"PseudoVM", "_MM_M4", "_MM_B2"},
    {"PseudoVM", "_MM_M2", "_MM_B4"},
    {"PseudoVM", "_MM_M1", "_MM_B8"},
    {"PseudoVM", "_MM_MF2", "_MM_B16"},
    {"PseudoVM", "_MM_MF4", "_MM_B32"},
    {"PseudoVM", "_MM_MF8", "_MM_B64"},
    {"PseudoRVV", "PseudoRVVInitUndefM1", "INIT_UNDEF"},
    {"PseudoRVV", "PseudoRVVInitUndefM2", "INIT_UNDEF"},
    {"PseudoRVV", "PseudoRVVInitUndefM4", "INIT_UNDEF"},
    {"PseudoRVV", "PseudoRVVInitUndefM8", "INIT_UNDEF"},
    {"SI_SPILL_", "_SAVE", "_CFI_SAVE"},
    {"G_CT[LT]Z", "UNDEF", "POISON"}};

/// What other versions may call \p Opcode.
std::vector<std::string> otherNamesOf(StringRef Opcode) {
  std::string Name = Opcode.str();
  // VINSERTF32x4Zrr became VINSERTF32X4Zrri.
  if (SmallVector<StringRef, 1> Match;
      Regex("(32|64)[xX]").match(Opcode, &Match))
    Name[Match[0].end() - 1 - Opcode.begin()] ^= 'x' ^ 'X';
  std::vector<std::string> Names;
  for (const Renaming &Each : Renamings)
    if (Regex(("^(" + Each.Stems + ")").str()).match(Name))
      for (auto [From, To] :
           {std::pair(Each.New, Each.Old), std::pair(Each.Old, Each.New)})
        if (size_t At = Name.rfind(From); At != std::string::npos)
          Names.push_back(std::string(Name).replace(At, From.size(), To));
  return Names;
}

size_t indentOf(StringRef Line) { return Line.find_first_not_of(' '); }

/// The entry of a YAML mapping that begins at \p At, if one does.
StringRef entryAt(StringRef MIR, size_t At) {
  StringRef Line = lineAround(MIR, At);
  StringRef Before = MIR.slice(Line.begin() - MIR.begin(), At);
  StringRef Rest = MIR.substr(At);
  if (!Before.empty() && !Before.ends_with(" "))
    return {};
  if (StringRef Earlier = MIR.take_front(At).rtrim(); Earlier.ends_with(","))
    return MIR.slice(Earlier.size() - 1,
                     At + takeBalanced(Rest, ",").rtrim().size());
  if (Before.rtrim().ends_with("{"))
    return Rest.take_front(
        takeBalanced(Rest, ",").size() +
        Rest.substr(takeBalanced(Rest, ",").size()).starts_with(","));
  if (!Before.ltrim(" -").empty())
    return {};
  // In block style, what is indented further belongs to it.
  size_t End = Rest.find('\n');
  for (StringRef Next : split(Rest.substr(End).substr(1), '\n')) {
    size_t Indent = indentOf(Next);
    if (Indent < Before.size() ||
        (Indent == Before.size() && !Next.substr(Indent).starts_with("- ")))
      break;
    End += Next.size() + 1;
  }
  return Rest.substr(0, End);
}

/// Visits the YAML before the body of each function. The IR and the bodies may
/// have any word before a colon.
void forEachHeader(StringRef MIR, function_ref<void(size_t, size_t)> Visit) {
  forEachMatch(MIR, "name:", [&](size_t At) {
    if (!At || MIR[At - 1] == '\n')
      Visit(At, std::min(findIn(MIR, "\nbody:", At), MIR.size()));
  });
}

template <typename Range>
std::string removeKeys(StringRef MIR, const Range &Keys, bool KeepsLines) {
  Rewriter Result(MIR);
  forEachHeader(MIR, [&](size_t Begin, size_t End) {
    std::vector<size_t> Places;
    for (StringRef Key : Keys)
      forEachMatch(MIR.slice(Begin, End), (Key + ":").str(),
                   [&](size_t At) { Places.push_back(Begin + At); });
    sort(Places);
    for (size_t At : Places)
      if (StringRef Entry = entryAt(MIR, At); !Entry.empty())
        KeepsLines ? Result.blank(Entry)
                   : Result.replace(MIR.substr(At, Entry.size() + 1), "");
  });
  return Result.finish();
}

std::string fitSubregToReg(StringRef MIR, bool HasImmediate) {
  constexpr StringLiteral Opcode = " SUBREG_TO_REG ";
  Rewriter Result(MIR);
  forEachMatch(MIR, Opcode, [&](size_t At) {
    StringRef Operands = MIR.substr(At + Opcode.size());
    StringRef Immediate =
        Operands.take_while([](char C) { return isDigit(C) || C == '-'; });
    if (HasImmediate && Immediate.empty())
      Result.replace(Immediate, "0, ");
    else if (!HasImmediate && !Immediate.empty())
      Result.replace(Operands.take_front(Immediate.size() + 2), "");
  });
  return Result.finish();
}

void forEachUseOf(StringRef MIR, StringRef Name,
                  function_ref<void(StringRef)> Visit) {
  forEachMatch(MIR, Name, [&](size_t At) {
    if (StringRef Word = MIR.substr(At).take_while(isWordCharacter);
        Word == Name && At && (MIR[At - 1] == ' ' || MIR[At - 1] == ':'))
      Visit(Word);
  });
}

/// Since LLVM 24 the name after the number of a block or a slot may be in
/// quotes. It can always be left out.
std::string withoutQuotedNames(StringRef MIR) {
  Rewriter Result(MIR);
  forEachMatch(MIR, ".\"", [&](size_t At) {
    StringRef Kind = MIR.take_front(At).rtrim("0123456789");
    if (Kind.size() < At && (Kind.ends_with(" bb.") || Kind.ends_with("%bb.") ||
                             Kind.ends_with("%stack.")))
      Result.blank(MIR.slice(At, MIR.find('"', At + 2) + 1));
  });
  return Result.finish();
}

/// Since LLVM 23 the type of an access may tell integers from floats, as in
/// "(load (i64))" and "(store (<8 x bf16>))". Every version reads the size
/// alone.
std::string withPlainAccessTypes(StringRef MIR) {
  Rewriter Result(MIR);
  forEachMatch(MIR, " :: (", [&](size_t At) {
    for (StringRef Word : split(MIR.slice(At, MIR.find('\n', At)), ' ')) {
      Word.consume_front("(");
      StringRef Type = Word.take_while(isWordCharacter);
      StringRef Kind = Type.rtrim("0123456789"),
                After = Word.substr(Type.size());
      if (Kind != Type &&
          (After.starts_with(">)") ||
           (After.starts_with(")") && Word.begin()[-1] == '(')) &&
          is_contained({"i", "f", "bf", "ppcf", "x86_fp"}, Kind))
        Result.replace(Kind, "s");
    }
  });
  return Result.finish();
}

/// After LLVM 19, the parser demands that RISC-V's moves of whole registers
/// read the vector type.
std::string withVectorType(StringRef MIR) {
  Rewriter Result(MIR);
  forEachMatch(MIR, "= VMV", [&](size_t At) {
    StringRef Rest = MIR.slice(At + strlen("= VMV"), MIR.find('\n', At));
    if (Rest.substr(1).starts_with("R_V ") && !Rest.contains("implicit $vtype"))
      Result.replace(Rest.substr(Rest.find(','), 0), ", implicit $vtype");
  });
  return Result.finish();
}

/// Since LLVM 23 AMDGCN has directives of its own for unwinding, marks its
/// spills, and names the counters that it waits for. No oracle reads these, and
/// 0 waits for all.
std::string withoutNewsOfAMDGCN(StringRef MIR) {
  constexpr StringLiteral Mark = "\"amdgpu-thread-private\" ";
  Rewriter Result(MIR);
  for (StringRef Line :
       split(findIn(MIR, "$sgpr") == StringRef::npos ? "" : MIR, '\n')) {
    StringRef Operand = Line.split(" S_WAIT").second.split(' ').second;
    if (Line.contains("CFI_INSTRUCTION llvm_") && !Line.contains("_def_aspace"))
      Result.blank(Line);
    else if (Operand.starts_with("."))
      Result.replace(Operand.take_while(isWordCharacter), "0");
    else
      forEachMatch(Line, Mark, [&](size_t At) {
        Result.blank(Line.substr(At, Mark.size()));
      });
  }
  return Result.finish();
}

/// LLVM 24 has no names for the high halves of AMDGCN's scalars. Earlier ones
/// list them at the head of a bundle, beside the whole registers.
std::string withoutHighHalves(StringRef MIR) {
  constexpr StringLiteral Half = "_hi16";
  Rewriter Result(MIR);
  forEachMatch(MIR, Half, [&](size_t At) {
    StringRef Operand = MIR.slice(MIR.rfind(',', At), At + Half.size());
    if (Operand.starts_with(", implicit-def") && Operand.contains("$sgpr") &&
        lineAround(MIR, At).contains("BUNDLE "))
      Result.blank(Operand);
  });
  return Result.finish();
}

/// LLVM 19 cannot read a comment that comes just before the memory operands.
std::string withoutLastComments(StringRef MIR) {
  Rewriter Result(MIR);
  forEachMatch(MIR, " */ :: (", [&](size_t At) {
    StringRef Line = lineAround(MIR, At);
    StringRef Before =
        MIR.slice(Line.begin() - MIR.begin(), At + strlen(" */"));
    Result.replace(Before.substr(Before.rfind(" /*")), "");
  });
  return Result.finish();
}

StringRef quotedAfter(StringRef Complaint, StringRef Phrase) {
  return Complaint.split(Phrase).second.ltrim(" '").split('\'').first;
}

} // namespace

Dialect Dialect::ours(const MCRegisterInfo &Registers) {
  return {compat::SubregToRegHasImmediate, classNumbers(Registers), {}, {}};
}

std::string Dialect::translate(StringRef MIR) const {
  std::string Text = withPortableFloats(numberAsmOperands(MIR, Classes));
  Text = fitSubregToReg(Text, SubregToRegHasImmediate);
  Text = withoutMisprints(withoutQuotedNames(Text));
  Text = withPlainAccessTypes(withoutLastComments(withVectorType(Text)));
  Text = withoutHighHalves(withoutNewsOfAMDGCN(Text));
  if (!UnknownKeys.empty())
    Text = removeKeys(Text, UnknownKeys, /*KeepsLines=*/true);
  for (const auto &[Theirs, Own] : Opcodes) {
    Rewriter Result(Text);
    forEachUseOf(Text, Theirs,
                 [&](StringRef Use) { Result.replace(Use, Own); });
    Text = Result.finish();
  }
  return Text;
}

bool Dialect::learn(StringRef Complaint, Novelties New,
                    function_ref<bool(StringRef)> HasOpcode) {
  if (StringRef Key = quotedAfter(Complaint, "unknown key"); !Key.empty()) {
    if (is_contained(DerivedKeys, Key))
      return count_if(DerivedKeys, [&](StringRef Each) {
        return UnknownKeys.insert(Each.str()).second;
      });
    return (New == Novelties::Ignored || is_contained(ChangedKeys, Key)) &&
           UnknownKeys.insert(Key.str()).second;
  }
  StringRef Opcode = unknownOpcode(Complaint);
  // The parser takes a flag that it lacks for the opcode.
  if (is_contained(NewerFlags, Opcode) ||
      (New == Novelties::Ignored && !Opcode.empty() &&
       none_of(Opcode, isUpper)))
    return Opcodes.try_emplace(Opcode.str(), "").second;
  for (const std::string &Name : otherNamesOf(Opcode))
    if (HasOpcode(Name))
      return Opcodes.try_emplace(Opcode.str(), Name).second;
  return false;
}

StringRef unknownOpcode(StringRef Complaint) {
  return quotedAfter(Complaint, "unknown machine instruction name");
}

StringRef unknownName(StringRef Complaint) {
  StringRef Class =
      quotedAfter(Complaint, "undefined register class or register bank");
  return Class.empty() ? unknownOpcode(Complaint) : Class;
}

std::string refusedName(StringRef Complaint, StringRef Instruction) {
  if (Complaint.contains("Tied undef use shares"))
    return SharedTiedUndef.str();
  // The opcode is the first word in capitals, after the results and the flags.
  for (StringRef Word : split(Instruction, ' '))
    if (!Word.empty() && isUpper(Word.front()))
      return Word.str();
  return "";
}

bool isDanglingReference(StringRef Complaint) {
  return Complaint.consume_front("use of undefined ") &&
         any_of(ArrayRef<StringRef>{"stack object", "fixed stack object",
                                    "machine basic block", "constant '",
                                    "jump table"},
                [&](StringRef What) { return Complaint.starts_with(What); });
}

bool usesName(StringRef Document, StringRef Name) {
  bool IsUsed = false;
  if (!Name.empty())
    forEachUseOf(Document, Name, [&](StringRef) { IsUsed = true; });
  return IsUsed;
}

std::string withoutKeys(StringRef MIR, ArrayRef<StringRef> Keys) {
  return removeKeys(MIR, Keys, /*KeepsLines=*/true);
}

std::string readableByEveryVersion(StringRef MIR) {
  return withoutLastComments(
      withoutMisprints(removeKeys(MIR, DerivedKeys, /*KeepsLines=*/false)));
}

} // namespace rafuzz
