// For AArch64's linker hints: chains from `adrp` to an address or an access,
// several at a time in few registers, between other reads and writes of those
// registers, their 32-bit halves and their pairs, calls, and branches.
//
// The function is either final code, or SSA form for an allocator. The same
// steps make both: a slot is a fixed register in one, and names its latest
// virtual register in the other.

#include "generators/passes/Profiles.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

#include "llvm/Support/FormatVariadic.h"

#include <bitset>

using namespace llvm;

namespace rafuzz::gen {
namespace {

/// Where the header keeps each choice.
enum AddressSetting : unsigned {
  Pairs,
  Halves,
  Calls,
  Branches,
  BackEdges,
  SameRegister,
  Intrusions,
  Interleaving,
  NumSlots,
  Shortness,
};

/// Slots 0 and 1, 2 and 3, and so on are pairs. The last two outlive a call.
constexpr unsigned SlotRegisters[] = {0, 1, 8, 9, 10, 11, 20, 21};
constexpr unsigned MaxSlots = std::size(SlotRegisters);
constexpr unsigned FirstSavedSlot = 6;

/// The linker can reach the first two with `adr`, and not the third.
constexpr StringRef Locals[] = {"near", "beside", "far"};
constexpr StringRef Imported = "imported";
constexpr StringRef Callee = "callee";

struct Access {
  StringRef Opcode;
  /// Of the register that is loaded or stored.
  char Letter;
};
constexpr Access Loads[] = {
    {"LDRXui", 'X'},   {"LDRXui", 'X'},   {"LDRWui", 'W'},  {"LDRSWui", 'X'},
    {"LDRSBWui", 'W'}, {"LDRSHXui", 'X'}, {"LDRBBui", 'W'}, {"LDRDui", 'D'}};
constexpr Access Stores[] = {{"STRXui", 'X'},  {"STRXui", 'X'},
                             {"STRWui", 'W'},  {"STRBBui", 'W'},
                             {"STRHHui", 'W'}, {"STRDui", 'D'}};

class AddressBuilder {
public:
  AddressBuilder(const ProfileInput &Input, MachineFunction &MF,
                 bool IsAllocated)
      : Input(Input), MF(MF), MRI(MF.getRegInfo()),
        TII(*MF.getSubtarget().getInstrInfo()),
        Names(TargetNames::of(MF.getSubtarget())), IsVirtual(IsAllocated),
        SlotCount(4 + 2 * (Input.setting(NumSlots) % 3)),
        Block(beginFunction(MF, 1).front()) {}

  void build() {
    for (unsigned Slot : seq(SlotCount))
      if (IsVirtual)
        append("MOVi64imm").addDef(define(Slot)).addImm(Slot);
    std::vector<Dice> Records = Input.records();
    // A long function nearly always meets the commonest fault first.
    Records.resize(
        divideCeil(Records.size(), 1 + Input.setting(Shortness) % 6));
    for (Dice &Each : Records) {
      Roll = Each;
      addStep();
    }
    while (!Open.empty())
      advance(0);
    addReturn();
    if (!IsVirtual)
      finishAsAllocated();
  }

private:
  struct Chain {
    unsigned Slot;
    StringRef Symbol;
    bool UsesGOT;
    bool HasAddress = false;
  };

  MachineInstrBuilder append(StringRef Opcode) {
    return BuildMI(Block, DebugLoc(), TII.get(*Names.opcode(Opcode)));
  }
  Register fresh(StringRef Class) {
    return MRI.createVirtualRegister(Names.regClass(Class));
  }
  MCRegister fixed(char Letter, unsigned Slot) const {
    return Names.reg(Letter + std::to_string(SlotRegisters[Slot]));
  }

  Register define(unsigned Slot) {
    Clobbered.reset(Slot);
    return IsVirtual ? Values[Slot] = fresh("GPR64common")
                     : Register(fixed('X', Slot));
  }

  /// Call before appending the instruction that reads the result.
  MachineOperand read(unsigned Slot, char Letter = 'X') {
    if (Clobbered[Slot])
      append("MOVZXi").addDef(define(Slot)).addImm(Slot).addImm(0);
    MachineOperand Use = MachineOperand::CreateReg(
        IsVirtual ? Values[Slot] : Register(fixed(Letter, Slot)), false);
    if (IsVirtual && Letter == 'W')
      Use.setSubReg(Names.subRegIndex("sub_32"));
    return Use;
  }

  /// Has \p Write define the slot, or its lower half.
  void write(unsigned Slot, char Letter, function_ref<void(Register)> Write) {
    if (Letter == 'X')
      return Write(define(Slot));
    Register Half = IsVirtual ? fresh("GPR32") : Register(fixed('W', Slot));
    Write(Half);
    Register Whole = define(Slot);
    if (IsVirtual)
      compat::beforeSubregToRegSource(append("SUBREG_TO_REG").addDef(Whole))
          .addReg(Half)
          .addImm(Names.subRegIndex("sub_32"));
  }

  /// Mostly one that no chain is waiting in.
  unsigned anySlot() {
    unsigned Slot = Roll.below(SlotCount);
    auto IsTaken = [&](const Chain &Each) { return Each.Slot == Slot; };
    if (!Roll.percent(Input.setting(Intrusions) % 40))
      for (unsigned Try = 0; Try < SlotCount && any_of(Open, IsTaken); ++Try)
        Slot = (Slot + 1) % SlotCount;
    return Slot;
  }

  char anyWidth() { return Input.has(Halves) && Roll.percent(50) ? 'W' : 'X'; }

  unsigned flag(StringRef Name) const {
    for (auto Known : {TII.getSerializableDirectMachineOperandTargetFlags(),
                       TII.getSerializableBitmaskMachineOperandTargetFlags()})
      for (auto [Value, Spelling] : Known)
        if (Name == Spelling)
          return Value;
    return 0;
  }

  MachineOperand symbol(const Chain &Of, bool IsPage) const {
    unsigned Flags = IsPage ? flag("aarch64-page")
                            : flag("aarch64-pageoff") | flag("aarch64-nc");
    return MachineOperand::CreateGA(
        MF.getFunction().getParent()->getNamedValue(Of.Symbol), 0,
        Flags | (Of.UsesGOT ? flag("aarch64-got") : 0));
  }

  void addStep() {
    size_t MaxOpen = 1 + Input.setting(Interleaving) % 3;
    unsigned Weights[] = {Open.size() < MaxOpen ? 30U : 0U,
                          Open.empty() ? 0U : 45U,
                          10,
                          12,
                          Input.has(Pairs, 30) ? 6U : 0U,
                          Input.has(Calls, 30) ? 5U : 0U,
                          Input.has(Branches, 40) ? 5U : 0U};
    switch (Roll.weighted(Weights)) {
    case 0:
      return beginChain();
    case 1:
      return advance(Roll.below(Open.size()));
    case 2:
      return addWrite();
    case 3:
      return addRead();
    case 4:
      return addPairExchange();
    case 5:
      return addCall();
    default:
      return addBranch();
    }
  }

  void beginChain() {
    bool UsesGOT = Roll.percent(35);
    StringRef Symbol =
        UsesGOT && Roll.percent(30) ? Imported : Roll.pick(Locals);
    Chain New{anySlot(), Symbol, UsesGOT};
    append("ADRP").addDef(define(New.Slot)).add(symbol(New, /*IsPage=*/true));
    Open.push_back(New);
  }

  void advance(size_t Index) {
    Chain C = Open[Index];
    Open.erase(Open.begin() + Index);
    if (C.HasAddress)
      return addAccess(C.Slot, MachineOperand::CreateImm(Roll.below(2)));
    MachineOperand Offset = symbol(C, /*IsPage=*/false);
    if (!C.UsesGOT && Roll.percent(25))
      return addAccess(C.Slot, Offset);
    MachineOperand Page = read(C.Slot);
    if (!Roll.percent(Input.setting(SameRegister) % 100))
      C.Slot = anySlot();
    MachineInstrBuilder Address = append(C.UsesGOT ? "LDRXui" : "ADDXri");
    Address.addDef(define(C.Slot)).add(Page).add(Offset);
    if (!C.UsesGOT)
      Address.addImm(0);
    C.HasAddress = true;
    if (Roll.percent(75))
      Open.push_back(C);
  }

  void addAccess(unsigned Slot, const MachineOperand &Offset) {
    bool IsLoad = Roll.percent(55);
    Access How = IsLoad ? Roll.pick(Loads) : Roll.pick(Stores);
    if (How.Letter == 'W' && !Input.has(Halves))
      How = IsLoad ? Loads[0] : Stores[0];
    MachineOperand Base = read(Slot);
    auto Load = [&](Register Result) {
      append(How.Opcode).addDef(Result).add(Base).add(Offset);
    };
    if (How.Letter == 'D') {
      Register Scalar = IsVirtual ? fresh("FPR64") : Register(Names.reg("D0"));
      if (IsLoad)
        return Load(Scalar);
      append("MOVID").addDef(Scalar).addImm(0);
      append(How.Opcode).addReg(Scalar).add(Base).add(Offset);
    } else if (IsLoad) {
      write(anySlot(), How.Letter, Load);
    } else {
      MachineOperand Stored = read(anySlot(), How.Letter);
      append(How.Opcode).add(Stored).add(Base).add(Offset);
    }
  }

  void addWrite() {
    char Letter = anyWidth();
    write(anySlot(), Letter, [&](Register Result) {
      append(Letter == 'X' ? "MOVZXi" : "MOVZWi")
          .addDef(Result)
          .addImm(Roll.below(100))
          .addImm(0);
    });
  }

  /// Stores a value below the stack pointer, where Darwin has a red zone.
  void addRead() {
    char Letter = anyWidth();
    MachineOperand Value = read(anySlot(), Letter);
    append(Letter == 'X' ? "STURXi" : "STURWi")
        .add(Value)
        .addReg(Names.reg("SP"))
        .addImm(-8);
  }

  MachineOperand readPair(unsigned Even) {
    MachineOperand Low = read(Even);
    MachineOperand High = read(Even + 1);
    Register Pair = Names.reg(
        formatv("X{0}_X{1}", SlotRegisters[Even], SlotRegisters[Even + 1])
            .str());
    if (IsVirtual)
      append("REG_SEQUENCE")
          .addDef(Pair = fresh("XSeqPairsClass"))
          .add(Low)
          .addImm(Names.subRegIndex("sube64"))
          .add(High)
          .addImm(Names.subRegIndex("subo64"));
    return MachineOperand::CreateReg(Pair, false);
  }

  void addPairExchange() {
    unsigned Even = Roll.below(SlotCount) & ~1U;
    MachineOperand Compared = readPair(Even);
    MachineOperand Stored = readPair(Roll.below(SlotCount) & ~1U);
    Register Old = IsVirtual ? fresh("XSeqPairsClass") : Compared.getReg();
    append("CASPX").addDef(Old).add(Compared).add(Stored).addReg(
        Names.reg("SP"));
    if (IsVirtual)
      for (unsigned Half : {0, 1})
        append("COPY")
            .addDef(define(Even + Half))
            .addReg(Old, {}, Names.subRegIndex(Half ? "subo64" : "sube64"));
  }

  /// Moves a slot into X0, for a call or a return.
  void pass(unsigned Slot) {
    MachineOperand Value = read(IsVirtual ? Slot : 0);
    if (IsVirtual)
      append("COPY").addDef(Names.reg("X0")).add(Value);
  }

  void addCall() {
    MF.getFrameInfo().setHasCalls(true);
    MF.getFrameInfo().setAdjustsStack(true);
    if (IsVirtual)
      append("ADJCALLSTACKDOWN").addImm(0).addImm(0);
    pass(anySlot());
    append("BL")
        .addGlobalAddress(MF.getFunction().getParent()->getNamedValue(Callee))
        .addRegMask(MRI.getTargetRegisterInfo()->getCallPreservedMask(
            MF, CallingConv::C))
        .addReg(Names.reg("X0"), RegState::Implicit);
    if (IsVirtual)
      append("ADJCALLSTACKUP").addImm(0).addImm(0);
    else
      for (unsigned Slot : seq(FirstSavedSlot))
        Clobbered.set(Slot);
  }

  void addReturn() {
    pass(anySlot());
    MachineInstrBuilder Return = append(IsVirtual ? "RET_ReallyLR" : "RET");
    if (!IsVirtual)
      Return.addReg(Names.reg("LR"), RegState::Undef);
    Return.addReg(Names.reg("X0"), RegState::Implicit);
  }

  MachineBasicBlock *fallIntoNewBlock() {
    MachineBasicBlock *Next = MF.CreateMachineBasicBlock();
    MF.push_back(Next);
    std::exchange(Block, Next)->addSuccessor(Next);
    return Next;
  }

  /// A block that reads a slot or writes one, and is skipped or repeated.
  void addBranch() {
    bool IsLoop = Input.has(BackEdges) && Roll.percent(50);
    // Nothing is then defined on one path only.
    for (unsigned Slot : seq(SlotCount))
      read(Slot);
    MachineOperand Condition = read(anySlot());
    MachineBasicBlock *Head = Block;
    MachineBasicBlock *Body = fallIntoNewBlock();
    auto Outer = Values;
    if (Roll.percent(50))
      addRead();
    else
      addWrite();
    Values = Outer;
    MachineBasicBlock *Rest = fallIntoNewBlock();
    MachineBasicBlock *From = IsLoop ? Body : Head;
    MachineBasicBlock *To = IsLoop ? Body : Rest;
    BuildMI(From, DebugLoc(), TII.get(*Names.opcode("CBZX")))
        .add(Condition)
        .addMBB(To);
    From->addSuccessor(To);
  }

  /// Gives each block exactly the live-ins that it needs.
  void finishAsAllocated() {
    using Property = MachineFunctionProperties::Property;
    MRI.leaveSSA();
    MF.getProperties().set(Property::NoVRegs).set(Property::NoPHIs);
    const TargetRegisterInfo *TRI = MRI.getTargetRegisterInfo();
    for (bool HasGrown = true; std::exchange(HasGrown, false);)
      for (MachineBasicBlock &Each : reverse(MF))
        for (unsigned Slot : seq(SlotCount)) {
          MCRegister Reg = fixed('X', Slot);
          bool IsLive = any_of(Each.successors(), [&](MachineBasicBlock *Next) {
            return Next->isLiveIn(Reg);
          });
          for (const MachineInstr &MI : reverse(Each))
            IsLive = MI.readsRegister(Reg, TRI) ||
                     (IsLive && !MI.modifiesRegister(Reg, TRI));
          if (IsLive && !Each.isLiveIn(Reg)) {
            Each.addLiveIn(Reg);
            HasGrown = true;
          }
        }
  }

  const ProfileInput &Input;
  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  const TargetNames &Names;
  bool IsVirtual;
  unsigned SlotCount;
  MachineBasicBlock *Block;
  Dice Roll;

  std::array<Register, MaxSlots> Values;
  /// The fixed registers that a call has left undefined.
  std::bitset<MaxSlots> Clobbered;
  std::vector<Chain> Open;
};

class AddressProfile final : public PassProfile {
public:
  explicit AddressProfile(bool IsAllocated)
      : PassProfile({"arm64-apple-macosx", "", "+lse"}),
        IsAllocated(IsAllocated) {}

  Function &declare(Module &M, StringRef Name) override {
    if (!M.getNamedValue(Callee))
      declareSymbols(M);
    return PassProfile::declare(M, Name);
  }

  void build(ArrayRef<uint8_t> Bytes, const GeneratorOptions &Options,
             MachineFunction &MF) override {
    ProfileInput Input(Bytes, Options);
    AddressBuilder(Input, MF, IsAllocated).build();
  }

private:
  /// Whoever links a finding decides where these lie.
  static void declareSymbols(Module &M) {
    Type *Words = ArrayType::get(Type::getInt64Ty(M.getContext()), 2);
    for (StringRef Name : Locals)
      M.getOrInsertGlobal(Name, Words);
    M.getOrInsertGlobal(Imported, Words);
    M.getOrInsertFunction(Callee, Type::getVoidTy(M.getContext()));
  }

  bool IsAllocated;
};

} // namespace
} // namespace rafuzz::gen

std::unique_ptr<rafuzz::Generator>
rafuzz::createAddressProfile(bool IsAllocated) {
  return std::make_unique<gen::AddressProfile>(IsAllocated);
}
