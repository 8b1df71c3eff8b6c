#include "oracles/lift/RegisterLayout.h"

#include "support/LLVMVersion.h"

#include "oracles/lift/TargetRules.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace rafuzz {

/// Stands for registers in no class, such as a status register.
static constexpr unsigned DefaultRegisterSize = 4;

static unsigned classBytes(const TargetRegisterInfo &TRI,
                           const TargetRegisterClass &Class) {
  return divideCeil(TRI.getRegSizeInBits(Class).getKnownMinValue(), 8);
}

static std::vector<unsigned> widestClassBytes(const TargetRegisterInfo &TRI) {
  std::vector<unsigned> Bytes(TRI.getNumRegs());
  for (const TargetRegisterClass *Class : compat::registerClasses(TRI))
    for (MCPhysReg Reg : *Class)
      Bytes[Reg] = std::max(Bytes[Reg], classBytes(TRI, *Class));
  return Bytes;
}

static unsigned offsetOf(const TargetRegisterInfo &TRI, unsigned Index) {
  unsigned Bits = Index ? TRI.getSubRegIdxOffset(Index) : 0;
  return uint16_t(Bits) == uint16_t(-1) ? 0 : Bits / 8;
}

/// The widest sub-registers that are no tuples, in the order of their indices.
/// \p Around has the larger registers that are none either.
static SmallVector<MCRegister>
tupleMembers(const TargetRegisterInfo &TRI, MCRegister Tuple,
             const std::vector<bool> &IsTuple,
             ArrayRef<SmallVector<MCRegister, 2>> Around) {
  SmallVector<std::tuple<unsigned, unsigned, unsigned>> Keyed;
  SmallDenseSet<unsigned, 64> Inside;
  for (MCRegister Sub : TRI.subregs(Tuple))
    if (!IsTuple[Sub.id()])
      Inside.insert(Sub.id());
  for (MCSubRegIndexIterator Part(Tuple, &TRI); Part.isValid(); ++Part)
    if (MCRegister Sub = Part.getSubReg();
        !IsTuple[Sub.id()] && !compat::isArtificial(TRI, Sub) &&
        none_of(Around[Sub.id()],
                [&](MCRegister Outer) { return Inside.contains(Outer.id()); }))
      Keyed.emplace_back(offsetOf(TRI, Part.getSubRegIndex()),
                         Part.getSubRegIndex(), Sub.id());
  sort(Keyed);
  return map_to_vector(
      Keyed, [](const auto &Each) { return MCRegister(std::get<2>(Each)); });
}

/// The next larger register that is no tuple, or null.
static MCRegister parentOf(const TargetRegisterInfo &TRI, MCRegister Reg,
                           const std::vector<bool> &IsTuple) {
  MCRegister Parent;
  for (MCRegister Super : TRI.superregs(Reg))
    if (!IsTuple[Super.id()] && (!Parent || TRI.isSubRegister(Parent, Super)))
      Parent = Super;
  return Parent;
}

// An index's offset is sure only from one register to the next larger.
void RegisterLayout::place(const TargetRegisterInfo &TRI, MCRegister Reg,
                           ArrayRef<unsigned> Bytes,
                           const std::vector<bool> &IsTuple) {
  MCRegister Container = Reg;
  unsigned Offset = 0;
  while (MCRegister Parent = parentOf(TRI, Container, IsTuple)) {
    Offset += offsetOf(TRI, TRI.getSubRegIndex(Parent, Container));
    Container = Parent;
  }
  // Two modes may each have their own name for the register around a part.
  for (MCRegister Part : TRI.subregs(Container))
    if (MCRegister Other = parentOf(TRI, Part, IsTuple);
        !compat::isArtificial(TRI, Part) &&
        !TRI.isSubRegisterEq(Container, Other) &&
        Bytes[Other.id()] == Bytes[Container.id()]) {
      Container = Other;
      break;
    }
  auto Whole = uint16_t(Bytes[Container.id()]);
  auto Size = uint16_t(std::min(Bytes[Reg.id()], Whole - Offset));
  Members[Reg.id()].push_back(
      {Container.id(), uint16_t(Offset), Size, Size, Whole});
}

RegisterLayout::RegisterLayout(const TargetRegisterInfo &TRI,
                               const TargetRules &Rules)
    : Members(TRI.getNumRegs()), Parts(TRI.getNumRegs()),
      IsScalable(TRI.getNumRegs()), OfClass(TRI.getNumRegClasses()) {
  for (const TargetRegisterClass *Class : compat::registerClasses(TRI))
    ClassBytes.push_back(
        Rules.classBytes(TRI.getRegClassName(Class), classBytes(TRI, *Class)));
  unsigned Count = TRI.getNumRegs();
  std::vector<unsigned> Bytes = widestClassBytes(TRI);
  std::vector<bool> IsTuple(Count);
  for (unsigned Reg = 1; Reg < Count; ++Reg) {
    IsTuple[Reg] = Rules.isTuple(TRI, Reg);
    unsigned Declared = Bytes[Reg] ? Bytes[Reg] : DefaultRegisterSize;
    Bytes[Reg] = Rules.registerBytes(TRI.getName(Reg), Declared);
    IsScalable[Reg] = Bytes[Reg] > Declared;
  }

  std::vector<SmallVector<MCRegister, 2>> Around(Count);
  for (unsigned Reg = 1; Reg < Count; ++Reg)
    if (!IsTuple[Reg])
      for (MCRegister Sub : TRI.subregs(Reg))
        Around[Sub.id()].push_back(Reg);
  for (unsigned Reg = 1; Reg < Count; ++Reg)
    if (!IsTuple[Reg] && !compat::isArtificial(TRI, Reg)) {
      place(TRI, Reg, Bytes, IsTuple);
      Parts[Members[Reg].front().Index].push_back(Reg);
    }

  for (unsigned Reg = 1; Reg < Count; ++Reg) {
    if (!IsTuple[Reg])
      continue;
    for (MCRegister Member : tupleMembers(TRI, Reg, IsTuple, Around)) {
      Members[Reg].push_back(Members[Member.id()].front());
      IsScalable[Reg] = IsScalable[Member.id()];
    }
  }
}

std::vector<RegisterMember>
RegisterLayout::layOut(const TargetRegisterInfo &TRI,
                       const TargetRegisterClass &Class,
                       unsigned SubReg) const {
  // Every register of a class has the same shape, so any one is a model for it.
  const auto *Model = find_if(Class, [&](MCPhysReg Reg) {
    return !Members[Reg].empty() && (!SubReg || TRI.getSubReg(Reg, SubReg));
  });
  if (Model == Class.end())
    return {};
  ArrayRef<RegisterMember> Whole = Members[*Model];
  unsigned Share = divideCeil(ClassBytes[Class.getID()], Whole.size());

  std::vector<RegisterMember> Found;
  MCRegister Part = SubReg ? TRI.getSubReg(*Model, SubReg) : MCRegister(*Model);
  for (RegisterMember Member : Members[Part.id()]) {
    const auto *Outer = find_if(Whole, [&](const RegisterMember &Each) {
      return Each.Index == Member.Index;
    });
    if (Outer == Whole.end())
      return {};
    Member.Index = Outer - Whole.begin();
    Member.Offset -= Outer->Offset;
    if (!IsScalable[*Model])
      Member.Size = std::min<unsigned>(Member.Size, Share);
    Found.push_back(Member);
  }
  return Found;
}

const std::vector<RegisterMember> &
RegisterLayout::remember(const TargetRegisterInfo &TRI,
                         const TargetRegisterClass &Class,
                         unsigned SubReg) const {
  ClassParts &Known = OfClass[Class.getID()];
  Known.resize(std::max<size_t>(Known.size(), SubReg + 1));
  return Known[SubReg].emplace(layOut(TRI, Class, SubReg));
}

RegisterMember RegisterLayout::preservedPart(uint32_t Container,
                                             const uint32_t *Mask) const {
  auto IsLost = [&](MCRegister Reg) {
    return MachineOperand::clobbersPhysReg(Mask, Reg);
  };
  RegisterMember Preserved = {};
  for (MCRegister Reg : Parts[Container])
    // A mask may keep a register and not its low part. Then the callee does
    // not.
    if (const RegisterMember &Part = Members[Reg.id()].front();
        Part.Size > Preserved.Size && !IsLost(Reg) &&
        none_of(Parts[Container], [&](MCRegister Other) {
          const RegisterMember &Low = Members[Other.id()].front();
          return Low.Offset == Part.Offset && Low.Size < Part.Size &&
                 IsLost(Other);
        }))
      Preserved = Part;
  return Preserved;
}

} // namespace rafuzz
