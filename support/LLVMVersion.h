// Every difference in the C++ interfaces of the LLVM versions that rafuzz
// builds against. dialect/ has those in their text.

#ifndef RAFUZZ_SUPPORT_LLVMVERSION_H
#define RAFUZZ_SUPPORT_LLVMVERSION_H

#include "support/MemoryFile.h"

#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MIRPrinter.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineCycleAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/RegisterUsageInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#endif
#if LLVM_VERSION_MAJOR >= 24
#include "llvm/Support/LibraryOptionsContext.h"
#endif

/// Whether the headers for greedy's advisors are installed.
#define RAFUZZ_LLVM_HAS_ADVISORS (LLVM_VERSION_MAJOR >= 21)

namespace rafuzz::compat {

#if LLVM_VERSION_MAJOR >= 20
using CodeGenTargetMachine = llvm::TargetMachine;
#else
using CodeGenTargetMachine = llvm::LLVMTargetMachine;
#endif

/// SUBREG_TO_REG had an immediate before its source.
inline constexpr bool SubregToRegHasImmediate = LLVM_VERSION_MAJOR < 23;
inline constexpr unsigned SubregToRegSource = SubregToRegHasImmediate ? 2 : 1;

/// Adds what comes between the result of a SUBREG_TO_REG and its source.
inline llvm::MachineInstrBuilder
beforeSubregToRegSource(const llvm::MachineInstrBuilder &MI) {
  return SubregToRegHasImmediate ? MI.addImm(0) : MI;
}

/// For what LLVM gave as a pointer, and now gives as a reference.
template <typename T> const T &referent(const T *Pointer) { return *Pointer; }
template <typename T> const T &referent(T &Reference) { return Reference; }

inline auto registerClasses(const llvm::TargetRegisterInfo &TRI) {
  return llvm::map_range(TRI.regclasses(),
                         [](const auto &Class) { return &referent(Class); });
}

/// A triple in the form that LLVM's functions take it.
inline auto tripleArgument(const llvm::Triple &Triple) {
#if LLVM_VERSION_MAJOR >= 21
  return Triple;
#else
  return Triple.str();
#endif
}

/// The class that operand \p Index must be in, or null if it is no register.
inline const llvm::TargetRegisterClass *
operandClass(const llvm::MachineFunction &MF, const llvm::MCInstrDesc &Desc,
             unsigned Index) {
  const llvm::TargetSubtargetInfo &Subtarget = MF.getSubtarget();
#if LLVM_VERSION_MAJOR >= 22
  return Subtarget.getInstrInfo()->getRegClass(Desc, Index);
#else
  return Subtarget.getInstrInfo()->getRegClass(Desc, Index,
                                               Subtarget.getRegisterInfo(), MF);
#endif
}

/// See support/dialect/VectorNames.h.
inline constexpr bool HasOlderVectorNames = LLVM_VERSION_MAJOR < 20;
/// Whether RuntimeDyld takes RISC-V code.
inline constexpr bool LinksRISCV = LLVM_VERSION_MAJOR >= 20;

/// The register that \p MI spills or reloads. Some targets tell only if they
/// are asked for the size too.
inline llvm::Register movedToOrFromSlot(const llvm::TargetInstrInfo &TII,
                                        const llvm::MachineInstr &MI) {
#if LLVM_VERSION_MAJOR >= 21
  llvm::TypeSize Bytes = llvm::TypeSize::getZero();
#else
  unsigned Bytes = 0;
#endif
  int Slot = 0;
  return MI.mayLoad() ? TII.isLoadFromStackSlot(MI, Slot, Bytes)
                      : TII.isStoreToStackSlot(MI, Slot, Bytes);
}

inline void printMIR(llvm::raw_ostream &OS,
                     [[maybe_unused]] const llvm::MachineModuleInfo &Info,
                     const llvm::MachineFunction &MF) {
#if LLVM_VERSION_MAJOR >= 20
  llvm::printMIR(OS, Info, MF);
#else
  llvm::printMIR(OS, MF);
#endif
}

/// Where a node keeps its number, gives those of \p M the numbers that a new
/// module would have.
inline void renumberMetadata([[maybe_unused]] llvm::Module &M) {
#if LLVM_VERSION_MAJOR >= 24
  M.renumberMetadataForAssembly();
#endif
}

/// What the name of a label begins with, if it is to stay out of the object
/// file.
inline llvm::StringRef temporaryPrefix(const llvm::DataLayout &Layout) {
#if LLVM_VERSION_MAJOR >= 23
  return Layout.getInternalSymbolPrefix();
#else
  return Layout.getPrivateGlobalPrefix();
#endif
}

/// Whether a tied `undef` read may share its register with another read, though
/// not with its result.
inline constexpr bool AllowsSharedTiedUndef = LLVM_VERSION_MAJOR < 24;

/// What the machine verifier says about \p MF: nothing if it accepts it.
inline std::string verifierReport(const llvm::MachineFunction &MF) {
#if LLVM_VERSION_MAJOR >= 20
  std::string Report;
  llvm::raw_string_ostream OS(Report);
  MF.verify(nullptr, nullptr, &OS, /*AbortOnError=*/false);
  return Report;
#else
  return captureStandardError(
      [&] { MF.verify(nullptr, nullptr, /*AbortOnError=*/false); });
#endif
}

/// The allocator's assignment, if one is alive where \p P runs.
inline const llvm::VirtRegMap *availableAssignment(const llvm::Pass &P) {
#if LLVM_VERSION_MAJOR >= 20
  auto *Wrapper = P.getAnalysisIfAvailable<llvm::VirtRegMapWrapperLegacy>();
  return Wrapper ? &Wrapper->getVRM() : nullptr;
#else
  return P.getAnalysisIfAvailable<llvm::VirtRegMap>();
#endif
}

/// The registers that interprocedural allocation says \p F keeps, if it has.
inline llvm::ArrayRef<uint32_t> collectedMask(const llvm::Pass &P,
                                              const llvm::Function &F) {
#if LLVM_VERSION_MAJOR >= 20
  auto *Wrapper =
      P.getAnalysisIfAvailable<llvm::PhysicalRegisterUsageInfoWrapperLegacy>();
  auto *Usage = Wrapper ? &Wrapper->getPRUI() : nullptr;
#else
  auto *Usage = P.getAnalysisIfAvailable<llvm::PhysicalRegisterUsageInfo>();
#endif
  return Usage ? Usage->getRegUsageInfo(F) : llvm::ArrayRef<uint32_t>();
}

/// An empty function that \p Info does not own. It gets what the target has
/// recorded about \p Like, if the target can copy that.
inline std::unique_ptr<llvm::MachineFunction>
createMachineFunction(llvm::Function &F, llvm::MachineModuleInfo &Info,
                      const llvm::MachineFunction *Like = nullptr) {
  const CodeGenTargetMachine &Machine = Info.getTarget();
  const llvm::TargetSubtargetInfo &Subtarget = *Machine.getSubtargetImpl(F);
#if LLVM_VERSION_MAJOR >= 20
  auto MF = std::make_unique<llvm::MachineFunction>(F, Machine, Subtarget,
                                                    Info.getContext(), 0);
#else
  auto MF =
      std::make_unique<llvm::MachineFunction>(F, Machine, Subtarget, 0, Info);
#endif
  llvm::DenseMap<llvm::MachineBasicBlock *, llvm::MachineBasicBlock *> NoBlocks;
  if (!Like || !MF->cloneInfoFrom(*Like, NoBlocks))
    MF->initTargetMachineFunctionInfo(Subtarget);
  Machine.registerMachineRegisterInfoCallback(*MF);
  return MF;
}

/// Tells instruction selection which library calls exist, as llc does.
inline void
addRuntimeLibraryInfo([[maybe_unused]] llvm::legacy::PassManagerBase &Passes,
                      [[maybe_unused]] const llvm::TargetMachine &Machine) {
  [[maybe_unused]] const llvm::TargetOptions &Options = Machine.Options;
#if LLVM_VERSION_MAJOR >= 24
  Passes.add(new llvm::RuntimeLibraryInfoWrapper(Options.MCOptions.ABIName,
                                                 Options.VecLib));
#elif LLVM_VERSION_MAJOR >= 22
  Passes.add(new llvm::RuntimeLibraryInfoWrapper(
      Machine.getTargetTriple(), Options.ExceptionModel, Options.FloatABIType,
      Options.EABIVersion, Options.MCOptions.ABIName, Options.VecLib));
#endif
}

/// Gives a function, or all of a module, the attributes that llc's flags imply.
template <typename FunctionOrModule>
void setAttributesFromFlags(FunctionOrModule &Code) {
  using namespace llvm::codegen;
#if LLVM_VERSION_MAJOR >= 23
  setFunctionAttributes(Code, getCPUStr(), getFeaturesStr());
#else
  setFunctionAttributes(getCPUStr(), getFeaturesStr(), Code);
#endif
}

inline void initializeSections(const llvm::TargetMachine &Machine,
                               llvm::MCContext &Context,
                               [[maybe_unused]] const llvm::Module &M) {
#if LLVM_VERSION_MAJOR >= 24
  Machine.getObjFileLowering()->initialize(Context, Machine, M);
#else
  Machine.getObjFileLowering()->Initialize(Context, Machine);
#endif
}

/// Some passes take their options from the context of their function, and not
/// from the process. \p Words begin with the name of a program.
inline void
setContextOptions([[maybe_unused]] llvm::LLVMContext &Context,
                  [[maybe_unused]] llvm::ArrayRef<const char *> Words) {
#if LLVM_VERSION_MAJOR >= 24
  Context.getLibraryOptions().assign({});
  if (Words.size() > 1)
    llvm::cl::parseCommandLineOptions(Context.getLibraryOptions(), Words, "",
                                      &llvm::nulls());
#endif
}

/// Takes the directives that only some object formats have.
class AnyFormatStreamer : public llvm::MCStreamer {
protected:
  using MCStreamer::MCStreamer;

public:
#if LLVM_VERSION_MAJOR >= 21
  void emitSubsectionsViaSymbols() override {}
#endif
};

inline llvm::Pass *createBundleUnpacker() {
#if LLVM_VERSION_MAJOR >= 23
  return llvm::createUnpackMachineBundlesLegacy(nullptr);
#else
  return llvm::createUnpackMachineBundles(nullptr);
#endif
}

/// Numbers metadata only when a function that has it is printed.
inline llvm::ModuleSlotTracker lazySlots(const llvm::Module *M) {
#if LLVM_VERSION_MAJOR >= 24
  return llvm::ModuleSlotTracker(M);
#else
  return llvm::ModuleSlotTracker(M, /*ShouldInitializeAllMetadata=*/false);
#endif
}

template <typename Folder = llvm::ConstantFolder>
llvm::IRBuilder<Folder> builderFor(llvm::Module &M) {
#if LLVM_VERSION_MAJOR >= 24
  return llvm::IRBuilder<Folder>(M);
#else
  return llvm::IRBuilder<Folder>(M.getContext());
#endif
}

/// A `br`, which has a condition if it has two successors.
inline bool isBranch(const llvm::Instruction &I) {
#if LLVM_VERSION_MAJOR >= 23
  return llvm::isa<llvm::CondBrInst, llvm::UncondBrInst>(I);
#else
  return llvm::isa<llvm::BranchInst>(I);
#endif
}

/// Null unless \p I is a `br` that has one.
inline llvm::Value *branchCondition(const llvm::Instruction &I) {
#if LLVM_VERSION_MAJOR >= 23
  const auto *Branch = llvm::dyn_cast<llvm::CondBrInst>(&I);
  return Branch ? Branch->getCondition() : nullptr;
#else
  const auto *Branch = llvm::dyn_cast<llvm::BranchInst>(&I);
  return Branch && Branch->isConditional() ? Branch->getCondition() : nullptr;
#endif
}

/// Those that the unwinder writes before it enters a landing pad of \p MF.
inline std::array<llvm::Register, 2>
exceptionRegisters(const llvm::MachineFunction &MF,
                   const llvm::Constant *Personality) {
  const llvm::TargetLowering &Lowering = *MF.getSubtarget().getTargetLowering();
#if LLVM_VERSION_MAJOR >= 24
  llvm::ExceptionHandling Model =
      MF.getFunction().getParent()->getExceptionModel();
  return {Lowering.getExceptionPointerRegister(Model, Personality),
          Lowering.getExceptionSelectorRegister(Model, Personality)};
#else
  return {Lowering.getExceptionPointerRegister(Personality),
          Lowering.getExceptionSelectorRegister(Personality)};
#endif
}

/// TargetInstrInfo::getMemOperandsWithOffsetWidth.
inline bool
decodeAddress(const llvm::MachineInstr &MI,
              llvm::SmallVectorImpl<const llvm::MachineOperand *> &Bases,
              int64_t &Offset, bool &IsScalable, llvm::LocationSize &Width) {
  const llvm::TargetSubtargetInfo &Subtarget = MI.getMF()->getSubtarget();
  const llvm::TargetInstrInfo &TII = *Subtarget.getInstrInfo();
#if LLVM_VERSION_MAJOR >= 24
  return TII.getMemOperandsWithOffsetWidth(MI, Bases, Offset, IsScalable,
                                           Width);
#else
  return TII.getMemOperandsWithOffsetWidth(MI, Bases, Offset, IsScalable, Width,
                                           Subtarget.getRegisterInfo());
#endif
}

/// \p Old at \p Place, and without its metadata.
inline llvm::MachineMemOperand *
plainAccess(llvm::MachineFunction &MF, const llvm::MachineMemOperand &Old,
            const llvm::MachinePointerInfo &Place) {
  return MF.getMachineMemOperand(Place, Old.getFlags(), Old.getMemoryType(),
                                 Old.getAlign(), llvm::AAMDNodes(),
#if LLVM_VERSION_MAJOR < 24
                                 /*Ranges=*/nullptr,
#endif
                                 Old.getSyncScopeID(), Old.getSuccessOrdering(),
                                 Old.getFailureOrdering());
}

inline llvm::BranchProbability
successorProbability(const llvm::MachineBasicBlock &From,
                     llvm::MachineBasicBlock::const_succ_iterator To) {
#if LLVM_VERSION_MAJOR >= 23
  return From.getSuccProbability(To);
#else
  return llvm::MachineBranchProbabilityInfo().getEdgeProbability(&From, To);
#endif
}

/// By block number, how often LLVM expects each to run in one call.
inline std::vector<double> blockFrequencies(llvm::MachineFunction &MF) {
#if LLVM_VERSION_MAJOR >= 24
  llvm::MachineCycleInfo Loops;
  Loops.compute(MF);
#else
  llvm::MachineDominatorTree Dominators(MF);
  llvm::MachineLoopInfo Loops(Dominators);
#endif
  llvm::MachineBranchProbabilityInfo Probabilities;
  llvm::MachineBlockFrequencyInfo Estimate;
  Estimate.calculate(MF, Probabilities, Loops);
  std::vector<double> Frequencies(MF.getNumBlockIDs());
  for (const llvm::MachineBasicBlock &Block : MF)
    Frequencies[Block.getNumber()] =
        Estimate.getBlockFreqRelativeToEntryBlock(&Block);
  return Frequencies;
}

template <typename TypeBasedAAResult>
TypeBasedAAResult typeBasedAliasAnalysis() {
#if LLVM_VERSION_MAJOR >= 20
  return TypeBasedAAResult(/*UsingTypeSanitizer=*/false);
#else
  return TypeBasedAAResult();
#endif
}

/// INSERTPSrri, for one, was INSERTPSrr.
inline constexpr bool X86NamesEveryImmediate = LLVM_VERSION_MAJOR >= 20;

inline bool isFakeUse([[maybe_unused]] const llvm::MachineInstr &MI) {
#if LLVM_VERSION_MAJOR >= 20
  return MI.isFakeUse();
#else
  return false;
#endif
}

/// A definition that takes a register and emits no code.
inline bool isInitUndef([[maybe_unused]] const llvm::MachineInstr &MI) {
#if LLVM_VERSION_MAJOR >= 20
  return MI.getOpcode() == llvm::TargetOpcode::INIT_UNDEF;
#else
  return false;
#endif
}

/// Whether \p Reg only stands for the unnamed part of another, as x86's HAX
/// does.
inline bool isArtificial(const llvm::MCRegisterInfo &Registers,
                         llvm::MCRegister Reg) {
#if LLVM_VERSION_MAJOR >= 20
  return Registers.isArtificial(Reg);
#else
  return Registers.getEncodingValue(Reg) == UINT16_MAX;
#endif
}

} // namespace rafuzz::compat

#endif
