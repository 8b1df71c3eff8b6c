// What the oracles must be told about a target. rules/generic/ serves those
// that have no folder of their own.

#ifndef RAFUZZ_ORACLES_LIFT_TARGETRULES_H
#define RAFUZZ_ORACLES_LIFT_TARGETRULES_H

#include "oracles/Verdict.h"
#include "oracles/lift/OpcodeCache.h"
#include "oracles/lift/RegisterLayout.h"

#include "llvm/CodeGen/MachineFunction.h"

#include <memory>

namespace rafuzz {

class FrameRules;
class StepBuilder;

class TargetRules {
public:
  /// Built once for each kind of subtarget, and kept until the process ends.
  static const TargetRules &of(const llvm::MachineFunction &MF);
  virtual ~TargetRules() = default;

  const RegisterLayout &layout() const { return *Layout; }
  OpcodeCache &opcodes() const { return *Opcodes; }

  /// Whether the rules name every legal rewrite.
  virtual bool areComplete() const { return false; }
  /// Whether they name at least every way in which an instruction may change
  /// and keep its opcode, and every register's layout is known to be right.
  virtual bool knowEveryCommute() const { return areComplete(); }
  /// Without complete rules, a failed proof is `unknown` unless it is certain.
  Judgement qualify(Judgement Found) const;

  /// Whether a later pass must replace it.
  virtual bool isPseudo(const llvm::MCInstrDesc &Desc) const {
    return Desc.isPseudo();
  }

  /// Why the subtarget cannot encode or run \p MI, if it cannot.
  virtual llvm::StringRef obstacleTo(const llvm::MachineInstr & /*MI*/) const {
    return "";
  }

  /// Whether allocation may add \p Def, though its register is reserved.
  virtual bool mayWriteReserved(const llvm::MachineOperand & /*Def*/) const {
    return false;
  }

  /// Whether the machine takes the register of \p MO, though LLVM's \p Class
  /// for it does not.
  virtual bool fitsBeyondClass(const llvm::MachineOperand & /*MO*/,
                               llvm::StringRef /*Class*/) const {
    return false;
  }

  /// Whether an early clobber must be apart even from an undefined input.
  virtual bool mindsUndefinedOverlap() const { return true; }
  /// Whether accesses to these two address spaces may touch the same bytes.
  virtual bool mayOverlap(const llvm::MachineMemOperand &,
                          const llvm::MachineMemOperand &) const {
    return true;
  }

  /// On a GPU, the mask that enables the threads.
  virtual llvm::MCRegister threadMask() const { return {}; }
  virtual bool isPerThread(llvm::MCRegister /*Container*/) const {
    return false;
  }

  /// Whether late passes replace vector instructions by others that do the
  /// same.
  virtual bool retunesVectors() const { return false; }

  virtual bool canSpill() const { return true; }
  virtual bool isTuple(const llvm::TargetRegisterInfo &TRI,
                       llvm::MCRegister Reg) const;
  /// More than \p Declared marks a scalable register.
  virtual unsigned registerBytes(llvm::StringRef /*Name*/,
                                 unsigned Declared) const {
    return Declared;
  }
  /// Less than \p Declared if the class is padded to the size of its slots.
  virtual unsigned classBytes(llvm::StringRef /*Name*/,
                              unsigned Declared) const {
    return Declared;
  }
  /// Whether the register always reads as zero.
  virtual bool isZeroRegister(llvm::MCRegister) const { return false; }
  /// Whether writing \p Member zeroes the rest of its container.
  virtual bool zeroesRest(const llvm::MachineInstr &,
                          const RegisterMember & /*Member*/) const {
    return false;
  }

  /// Whether any other write of a part leaves the rest with something new.
  virtual bool spoilsRest() const { return false; }
  /// Whether lift() expects `$noreg` in the place of a register of \p MI.
  virtual bool allowsMissingRegisters(const llvm::MachineInstr & /*MI*/) const {
    return false;
  }

  /// Null if the target's frame cannot be followed. Nothing is then proved
  /// across frame lowering, or across a change to the control flow.
  virtual const FrameRules *frame() const { return nullptr; }

  struct Equality {
    llvm::Register Reg;
    uint64_t Number;
  };
  /// What the branch from \p From to \p To shows about physical registers.
  virtual llvm::SmallVector<Equality, 2>
  equalitiesOn(const llvm::MachineBasicBlock & /*From*/,
               const llvm::MachineBasicBlock & /*To*/) const {
    return {};
  }

  /// Tells \p Builder where inline assembly has addresses.
  virtual void findAddresses(const llvm::MachineInstr & /*Assembly*/,
                             StepBuilder & /*Builder*/) const {}
  /// Lifts what happens on entering \p MBB, wherever its instructions stand.
  /// \p Attribute names the instruction that the next steps are of.
  virtual void
  enter(const llvm::MachineBasicBlock & /*MBB*/, StepBuilder & /*Builder*/,
        llvm::function_ref<void(const llvm::MachineInstr &)> /*Attribute*/)
      const {}
  /// False leaves a target-independent instruction to the shared rules.
  virtual bool liftIndependent(const llvm::MachineInstr & /*MI*/,
                               StepBuilder & /*Builder*/) const {
    return false;
  }
  /// Lifts an instruction that is not one of LLVM's target-independent ones.
  virtual void lift(const llvm::MachineInstr &MI,
                    StepBuilder &Builder) const = 0;

private:
  /// In rules/Registry.cpp.
  static std::unique_ptr<TargetRules> create(const llvm::MachineFunction &MF);
  /// Tells apart the functions of one subtarget that need different rules.
  static unsigned variantOf(const llvm::MachineFunction &MF);

  std::shared_ptr<RegisterLayout> Layout;
  std::shared_ptr<OpcodeCache> Opcodes;
};

} // namespace rafuzz

#endif
