// The frame, as the lifter sees it.
//
// Bytes of the frame that are no object of the program are private: spill
// slots, saved registers and the arguments of calls. Nothing can point at them,
// so they are locations like registers, and a prologue, a push or a scavenged
// register needs no rule of its own. Any other address in the frame is a value.
// Both need the stack pointer at each instruction, which StackFlow gives, so
// frame lowering's own changes to that register are left out.

#ifndef RAFUZZ_ORACLES_FRAME_FRAMEMODEL_H
#define RAFUZZ_ORACLES_FRAME_FRAMEMODEL_H

#include "oracles/frame/FrameLayout.h"
#include "oracles/frame/PrivateBytes.h"
#include "oracles/lift/Place.h"

namespace rafuzz {

class Places;

class FrameModel {
public:
  FrameModel(const llvm::MachineFunction &MF, const FrameRules &Rules,
             const RegisterLayout &Registers, InputFacts &Facts, Places &Where,
             flat::Function &Out);

  const FrameRules &rules() const { return Rules; }
  unsigned pointerBytes() const { return PointerBytes; }

  void enter(const llvm::MachineBasicBlock &MBB) {
    After = Flow.atStartOf(MBB);
  }
  /// The rest is about \p Current, until the next call.
  void step(const llvm::MachineInstr &Current);
  const KnownValues &before() const { return Before; }
  const KnownValues &after() const { return After; }
  /// Whether the program gives the stack pointer what may be a new value.
  bool movesStackPointer() const;

  /// Whether \p Reg is the stack pointer or its shadow.
  bool isStackPointer(llvm::Register Reg) const;
  /// What to lift in the place of an explicit operand, if not its register.
  std::optional<Place> standIn(const llvm::MachineOperand &MO);
  /// \p Base + \p Offset as a value, if that is a stack object or a register
  /// that only points at the frame.
  std::optional<Place> addressFrom(const llvm::MachineOperand &Base,
                                   int64_t Offset);
  Place addressAt(flat::FramePoint At);
  /// \p Address must have come from here.
  Place displaced(const Place &Address, int64_t Offset);
  /// For a base that is a stack object, in an instruction of unknown form.
  Place addressOfObject(const llvm::MachineOperand &Base);

  /// Checks an access to these bytes, and tells whether they are private.
  bool isPrivate(Known Address, unsigned Bytes);
  /// For an access whose \p Base is not known. Tail merging makes one
  /// instruction of a spill and an access of the program's.
  void checkForMergedSpill(llvm::Register Base, int64_t Offset, unsigned Bytes);
  Place privateBytes(Known Address, unsigned Bytes,
                     bool NeedsAlignment = false);

  /// Says why correct lowered code for this input might look wrong.
  void doubt(llvm::StringRef Why) { Facts.Doubt = Why.str(); }

  void reject(const char *Cause, const llvm::Twine &Text);

  void noteFixedLengthAccess() { ++Facts.FixedLengthAccesses; }

  /// For the step of a call that takes its arguments from the stack.
  void noteCall(flat::StepId Arguments);
  void noteReturn();
  /// Once every instruction is lifted.
  void finish();

  /// `wrong` if the frame breaks a rule of its own.
  Judgement Found;

private:
  /// Whether it only touches a page of a new frame, or pushes to make room.
  bool isProbe() const;
  bool losesArgumentAddress() const;
  bool pointsAtFrame(llvm::Register Reg) const;
  bool isSetByProgram(llvm::Register Reg) const;
  void rejectLostStackPointer();
  void checkAlignmentAtCall(flat::FramePoint Top);
  Place addressPlace(flat::FrameAddress Address);

  const llvm::MachineFunction &MF;
  const llvm::TargetRegisterInfo &TRI;
  const FrameRules &Rules;
  InputFacts &Facts;
  Places &Where;
  flat::Function &Out;
  bool IsLowered;
  unsigned PointerBytes;
  StackFlow Flow;
  FrameLayout Layout;
  PrivateBytes Private;

  const llvm::MachineInstr *MI = nullptr;
  KnownValues Before, After;
  bool SetsStackPointer = false;
  /// The prologue reads back what it has put below the realignment.
  bool ReloadsInPrologue = false;
};

} // namespace rafuzz

#endif
