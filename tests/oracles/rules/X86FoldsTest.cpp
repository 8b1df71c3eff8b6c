// The rules read opcode names and never LLVM's folding tables. This shows that
// they still cover every fold in those tables.

#include "oracles/rules/x86/Opcodes.h"
#include "tests/oracles/OracleTest.h"

// The packages do not install the header that declares these.
namespace llvm {
struct X86FoldTableEntry {
  unsigned RegisterOpcode, MemoryOpcode;
};
const X86FoldTableEntry *lookupTwoAddrFoldTable(unsigned Opcode);
const X86FoldTableEntry *lookupFoldTable(unsigned Opcode, unsigned Operand);
} // namespace llvm

using namespace llvm;

namespace rafuzz::x86 {
namespace {

TEST(X86Folds, HaveARuleEach) {
  auto Module = parseBody(X86, "RET 0");
  const MachineFunction &MF = *Module->find("f");
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  OpcodeTable Table(MF);
  unsigned Folds = 0;
  std::string Missing;
  for (unsigned Number = 0; Number < TII.getNumOpcodes(); ++Number)
    for (unsigned Operand = 0; Operand <= 5; ++Operand) {
      const X86FoldTableEntry *Fold = Operand < 5
                                          ? lookupFoldTable(Number, Operand)
                                          : lookupTwoAddrFoldTable(Number);
      if (!Fold)
        continue;
      ++Folds;
      const Opcode &Memory = Table.get(MF, Fold->MemoryOpcode);
      const Opcode &Register = Table.get(MF, Number);
      bool IsRelated =
          Memory.RegisterForm
              ? Table.get(MF, *Memory.RegisterForm).Family == Register.Family ||
                    (Table.get(MF, *Memory.RegisterForm).Does !=
                         Semantics::Opaque &&
                     Register.Does != Semantics::Opaque)
              : Memory.Does != Semantics::Opaque &&
                    Register.Does != Semantics::Opaque;
      if (!IsRelated)
        Missing +=
            (TII.getName(Number) + ">" + TII.getName(Fold->MemoryOpcode) + " ")
                .str();
    }
  EXPECT_GT(Folds, 5000U);
  EXPECT_EQ(Missing, "");
}

} // namespace
} // namespace rafuzz::x86
