// The part of the translator that reads and writes operands.

#include "oracles/execution/Translator.h"
#include "support/LLVMVersion.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace rafuzz::exec {
namespace {

unsigned totalBytes(const Pieces &All) {
  unsigned Total = 0;
  for (const Piece &Each : All)
    Total += Each.Bytes.Size;
  return Total;
}

} // namespace

unsigned Translator::sizeOf(const MCInstrDesc &Desc, unsigned Index) const {
  const TargetRegisterClass *Class = compat::operandClass(MF, Desc, Index);
  return Class ? Registers.sizeOf(*Class, TRI) : 8;
}

unsigned Translator::sizeOf(unsigned Index) const {
  return sizeOf(MI->getDesc(), Index);
}

Pieces Translator::locate(Register Reg, unsigned Sub) {
  Pieces Found;
  uint32_t Base = RegisterBase;
  if (Reg.isVirtual()) {
    const TargetRegisterClass &Class = *MF.getRegInfo().getRegClass(Reg);
    Cells &Storage = Virtual[Reg.virtRegIndex()];
    if (!Storage.Size)
      Storage = allocate(Registers.sizeOf(Class, TRI));
    Base = Storage.Offset;
    Found =
        Sub ? Registers.partOf(Class, Sub, TRI) : Pieces{{{0, Storage.Size}}};
  } else {
    Found = Registers.pieces(Sub ? TRI.getSubReg(Reg, Sub) : Reg.asMCReg());
  }
  for (Piece &Each : Found) {
    Each.Bytes.Offset += Base;
    Each.IsPerThread = isPerThread(Reg);
  }
  if (Found.empty()) {
    unsupported("a special register");
    Found.push_back({temporary(8)});
  }
  return Found;
}

Cells Translator::gather(const Pieces &From) {
  if (From.size() == 1)
    return From.front().Bytes;
  Cells Joined = temporary(totalBytes(From));
  unsigned Done = 0;
  for (const Piece &Each : From) {
    move(Joined.slice(Done, Each.Bytes.Size), Each.Bytes);
    Done += Each.Bytes.Size;
  }
  return Joined;
}

/// A short value leaves the rest of its register undefined, unless the
/// instruction zeroes that.
void Translator::scatter(const Pieces &To, Cells Value) {
  if (To.front().IsPerThread)
    return scatterToThreads(To, Value);
  for (const Piece &Each : To) {
    Cells Part = Value.atMost(Each.Bytes.Size);
    Value = Value.dropFront(Part.Size);
    if (Each.WholeBytes > Part.Size &&
        Target.zeroesRest(*MI, Part.Size, Each.WholeBytes)) {
      move({Each.Bytes.Offset, Each.WholeBytes}, Part);
      continue;
    }
    move(Each.Bytes.atMost(Part.Size), Part);
    if (Part.Size < Each.Bytes.Size)
      emit({Micro::Forget, Each.Bytes.dropFront(Part.Size)});
  }
}

Cells Translator::readRegister(MCRegister Reg) { return gather(locate(Reg)); }

void Translator::writeRegister(MCRegister Reg, Cells Value) {
  if (!Registers.Zero || !TRI.isSubRegisterEq(Registers.Zero, Reg))
    scatter(locate(Reg), Value);
}

Cells Translator::readOperand(const MachineOperand &MO) {
  if (MO.isImm())
    return constant(MO.getImm());
  if (MO.isFI() && FrameAddresses.contains(MO.getIndex()))
    return constant(FrameAddresses[MO.getIndex()]);
  if (MO.isCPI())
    return constant(PoolAddresses[MO.getIndex()] + MO.getOffset());
  if (!MO.isReg()) {
    unsupported("a symbolic operand");
    return constant(0);
  }
  if (!MO.getReg())
    return constant(0);
  Cells Value = gather(locate(MO.getReg(), MO.getSubReg()));
  if (!MO.isUndef() || !MO.getReg().isVirtual())
    return Value;
  // Two undefined reads of one register agree.
  if (LastUndefined.first != MO.getReg() || MO.getSubReg()) {
    LastUndefined = {MO.getSubReg() ? Register() : MO.getReg(),
                     junk(Value.Size)};
  }
  return LastUndefined.second;
}

void Translator::writeOperand(const MachineOperand &MO, Cells Value) {
  if (MO.getReg().isPhysical()) {
    writeRegister(MO.getReg(), Value);
    return;
  }
  if (MO.isUndef() && MO.getSubReg()) {
    // The coalescer writes SUBREG_TO_REG like this, and relies on the zeros.
    Cells Saved = temporary(Value.Size), Whole = gather(locate(MO.getReg()));
    move(Saved, std::exchange(Value, Saved));
    if (isPerThread(MO.getReg())) {
      destroy(MO, Micro::Scramble);
    } else {
      move(Whole, constant(0));
      emit({Micro::Forget, Whole});
    }
  }
  scatter(locate(MO.getReg(), MO.getSubReg()), Value);
}

void Translator::destroy(const MachineOperand &MO, Micro How) {
  if (MO.getReg().isPhysical() && Registers.pieces(MO.getReg()).empty())
    return;
  unsigned Sub = MO.isUndef() ? 0 : MO.getSubReg();
  for (const Piece &Each : locate(MO.getReg(), Sub))
    if (!Each.IsPerThread)
      emit({How, Each.Bytes});
    else if (How == Micro::Scramble)
      emit(
          {Micro::Masked, Each.Bytes, junk(4 * Registers.WaveSize), enabled()});
}

Cells Translator::read(unsigned Index) {
  Cells Value = readOperand(operand(Index));
  return operand(Index).isReg() &&
                 compat::operandClass(MF, MI->getDesc(), Index)
             ? Value.atMost(sizeOf(Index))
             : Value;
}

void Translator::write(unsigned Index, Cells Value) {
  writeOperand(operand(Index), zeroExtend(Value, sizeOf(Index)));
}

} // namespace rafuzz::exec
