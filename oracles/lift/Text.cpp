#include "oracles/lift/Text.h"

#include "support/LLVMVersion.h"

#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

std::string registerText(const MachineFunction &MF, Register Reg,
                         unsigned SubReg) {
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  std::string Text;
  raw_string_ostream Stream(Text);
  Stream << printReg(Reg, TRI, 0, &MF.getRegInfo());
  if (SubReg)
    Stream << '.' << TRI->getSubRegIndexName(SubReg);
  return Text;
}

InstructionPrinter::InstructionPrinter(const MachineFunction &MF)
    : Slots(compat::lazySlots(MF.getFunction().getParent())) {
  Slots.incorporateFunction(MF.getFunction());
}

/// Drops what is of no use in a diagnostic: memory operands, `renamable`, and
/// the list of registers in a mask.
static std::string shorten(StringRef Text) {
  std::string Short = Text.split(" :: ").first.str();
  for (size_t At; (At = Short.find("renamable ")) != std::string::npos;)
    Short.erase(At, strlen("renamable "));
  if (size_t At = Short.find("<regmask "); At != std::string::npos)
    Short.replace(At, Short.find('>', At) - At, "<regmask");
  return Short;
}

Remark InstructionPrinter::remarkAt(const MachineInstr &MI, std::string Text) {
  std::string Printed;
  raw_string_ostream Stream(Printed);
  MI.print(Stream, Slots, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false,
           MI.getMF()->getSubtarget().getInstrInfo());
  std::string Source;
  if (const DILocation *At = MI.getDebugLoc().get(); At && At->getLine())
    Source = formatv("{0}:{1}:{2}", At->getFilename(), At->getLine(),
                     At->getColumn());
  return {formatv("bb.{0}", MI.getParent()->getNumber()), shorten(Printed),
          Source, std::move(Text)};
}

Judgement wrongAt(const MachineInstr &MI, std::string Cause, std::string Text) {
  return {Verdict::Wrong,
          std::move(Cause),
          {InstructionPrinter(*MI.getMF()).remarkAt(MI, std::move(Text))}};
}

} // namespace rafuzz
