#include "oracles/rules/aarch64/Opcodes.h"

#include "support/NamePattern.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace rafuzz::aarch64 {

static const std::pair<const char *, Semantics> SemanticsRules[] = {
    {"FMOV(H|S|D|WH|WS|XD|HW|SW|DX)r|COALESCER_BARRIER_.*|MOVPRFX_ZZ",
     Semantics::Move},
    {"MOVi(32|64)imm", Semantics::Immediate},
    {"MOVZ[WX]i", Semantics::ShiftedImmediate},
    {"MOVN[WX]i", Semantics::InvertedImmediate},
    {"MOVK[WX]i", Semantics::InsertedImmediate},
    {"FMOV[HSD]0", Semantics::Zero},
    {"ORR([WX]r[rs]|v8i8|v16i8|_ZZZ|_PPzPP)", Semantics::Or},
    {"ADD[WX]ri", Semantics::AddImmediate},
    {"SUB[WX]ri", Semantics::SubtractImmediate},
    {"ADD[VP]L_XXI", Semantics::AddVectors},
    {"AND[WX]ri", Semantics::AndImmediate},
    {"ORR[WX]ri", Semantics::OrImmediate},
    {"EOR[WX]ri", Semantics::ExclusiveOrImmediate},
    {"UBFM[WX]ri", Semantics::UnsignedField},
    {"SBFM[WX]ri", Semantics::SignedField},
    {"MOVI(D|v2d_ns)", Semantics::VectorImmediate},
    {"(BSP|BSL|BIT|BIF)v(8|16)i8", Semantics::BitSelect},
    {"MOVaddr(JT|CP|BA|TLS|EXT)?", Semantics::AddressOf},
    {"FORM_TRANSPOSED_REG_TUPLE_X[24]_PSEUDO", Semantics::Gather},
    {"LOADgot", Semantics::AddressFromTable},
    {"MRS", Semantics::ReadFlags},
    {"MSR", Semantics::WriteFlags},
    {"Bcc", Semantics::Branch},
    {"CB[WXBH](P|AssertExt).*", Semantics::CompareAndBranch},
    {"[CT]BZ[WX]", Semantics::BranchIfZero},
    {"[CT]BNZ[WX]", Semantics::BranchIfNonZero},
    {"RET(_ReallyLR|A[AB](SPPCi)?)?", Semantics::Return},
    {"(PAC|AUT)I[AB]SP(PCi?)?|PACM|PAUTH_(PRO|EPI)LOGUE|EMITBKEY|SEH_.*",
     Semantics::Mark},
    {"STZ?2?G(i|loop.*)", Semantics::SetTags},
    {"HINT", Semantics::Hint},
};

static std::optional<Addressing> addressingOf(StringRef Name) {
  if (matches("(LD|ST)1(Two|Three|Four)v[12]d", Name))
    return Addressing{.Mode = Addressing::Bare};
  if (matches("(LD|ST)R_(Z+|P+)XI.*", Name))
    return Addressing{.IsScalable = true};
  if (Name == "StoreSwiftAsyncContext")
    return Addressing{.Mode = Addressing::Unscaled, .Bytes = 8};
  SmallVector<StringRef, 5> Parts;
  if (!matches(
          "(LD|ST)(R|UR|N?P)(BB|HH|S[BH][WX]|SW|[BHSDQWX])(ui|i|pre|post|roX)",
          Name, &Parts))
    return std::nullopt;
  StringRef Kind = Parts[3], Width = Parts[4];
  Addressing Found;
  Found.NumRegisters = Kind.ends_with("P") ? 2 : 1;
  Found.ExtendsSign = Width.size() > 1 && Width.consume_front("S");
  Found.Bytes = StringSwitch<unsigned>(Width.take_front(1))
                    .Case("B", 1)
                    .Case("H", 2)
                    .Case("S", 4)
                    .Case("W", 4)
                    .Case("Q", 16)
                    .Default(8);
  Found.Mode =
      StringSwitch<Addressing::ModeType>(Parts[5])
          .Case("pre", Addressing::PreIndexed)
          .Case("post", Addressing::PostIndexed)
          .Case("roX", Addressing::Indexed)
          .Default(Kind == "UR" ? Addressing::Unscaled : Addressing::Scaled);
  return Found;
}

OpcodeTable::OpcodeTable(const MachineFunction &MF)
    : Names(TargetNames::of(MF.getSubtarget())),
      Known(MF.getSubtarget().getInstrInfo()->getNumOpcodes()) {}

const Opcode &OpcodeTable::get(const MachineInstr &MI) {
  std::optional<Opcode> &Info = Known[MI.getOpcode()];
  if (Info)
    return *Info;
  StringRef Name =
      MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  Info = {.Name = Name, .Family = MI.getOpcode()};
  for (auto [Pattern, Does] : SemanticsRules)
    if (matches(Pattern, Name))
      Info->Does = Does;
  if (std::optional<Addressing> Memory = addressingOf(Name)) {
    Info->Does = Name.starts_with("LD") ? Semantics::Load : Semantics::Store;
    Info->Memory = *Memory;
  }
  Info->LacksShift =
      matches("((ADD|SUB|AND|BIC)S?|EON|EOR|ORN|ORR)[WX]rr", Name);
  if (Info->LacksShift)
    Info->Family = *Names.opcode((Name.drop_back() + "s").str());
  // A load of several vectors has one opcode for each spacing of its registers.
  if (SmallVector<StringRef, 5> Parts;
      matches("(LD.*_[24]Z)(_STRIDED)?(_IMM)?(_PSEUDO)?", Name, &Parts))
    Info->Family =
        Names.opcode((Parts[2] + Parts[4]).str()).value_or(Info->Family);
  if (Name.starts_with("JumpTableDest"))
    Info->Family = *Names.opcode("JumpTableDest32");
  return *Info;
}

} // namespace rafuzz::aarch64
