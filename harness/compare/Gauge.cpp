#include "harness/compare/Gauge.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;

namespace rafuzz {

static void count(const MachineInstr &MI, double Frequency, Quality &Sum) {
  if (MI.getFlag(MachineInstr::FrameSetup) ||
      MI.getFlag(MachineInstr::FrameDestroy))
    return;
  if (MI.isCopy() && !MI.isIdentityCopy())
    Sum.Copies += Frequency;
  for (const MachineMemOperand *Access : MI.memoperands()) {
    const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
        Access->getPseudoValue());
    if (!Slot || !MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(
                     Slot->getFrameIndex()))
      continue;
    Sum.Spills += Frequency * Access->isStore();
    Sum.Reloads += Frequency * Access->isLoad();
  }
}

Quality measureQuality(MachineFunction &MF) {
  std::vector<double> Frequencies = compat::blockFrequencies(MF);
  Quality Sum;
  Sum.FrameBytes = MF.getFrameInfo().getStackSize();
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      count(MI, Frequencies[Block.getNumber()], Sum);
  return Sum;
}

namespace {

class Gauge : public PassObserver {
public:
  Gauge(const Span &Plan, StringMap<Quality> &Measured)
      : End(Plan.Passes.size()), Measured(Measured) {}

  bool needs(Position At) const override { return At == End; }
  bool observe(Position At, const MachineFunction &MF,
               const VirtRegMap *) override {
    // LLVM's analyses take a function that they could change, and do not.
    if (At == End)
      Measured[MF.getName()] =
          measureQuality(const_cast<MachineFunction &>(MF));
    return true;
  }

private:
  Position End;
  StringMap<Quality> &Measured;
};

} // namespace

LlcFlags stoppedAtFrame(LlcFlags Flags) {
  return Flags.set("stop-after", Role::FrameLowering);
}

StringMap<Quality> measureQuality(const CheckOptions &Check, std::string MIR,
                                  const LlcFlags &Flags) {
  StringMap<Quality> Measured;
  consumeError(Check.Tested->show(
      {"generated.mir", std::move(MIR), /*IsMIR=*/true, /*IsPrinted=*/true},
      {stoppedAtFrame(Flags), Check.Bounds, /*IsGenerated=*/true}, "",
      [&](const Span &Plan) {
        return std::make_unique<Gauge>(Plan, Measured);
      }));
  return Measured;
}

} // namespace rafuzz
