#include "oracles/lift/RegisterLayout.h"

#include "support/LLVMVersion.h"

#include "oracles/lift/TargetRules.h"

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

static unsigned byteOffset(const TargetRegisterInfo &TRI, MCRegister Outer,
                           MCRegister Inner) {
  unsigned Index = Outer == Inner ? 0 : TRI.getSubRegIndex(Outer, Inner);
  unsigned Bits = Index ? TRI.getSubRegIdxOffset(Index) : 0;
  return uint16_t(Bits) == uint16_t(-1) ? 0 : Bits / 8;
}

/// The widest sub-registers that are no tuples, in the order of their indices.
static SmallVector<MCRegister> tupleMembers(const TargetRegisterInfo &TRI,
                                            MCRegister Tuple,
                                            const std::vector<bool> &IsTuple) {
  SmallVector<MCRegister> Found;
  for (MCRegister Sub : TRI.subregs(Tuple)) {
    auto Encloses = [&](MCRegister Outer) {
      return !IsTuple[Outer.id()] && TRI.isSubRegister(Tuple, Outer);
    };
    if (!IsTuple[Sub.id()] && !compat::isArtificial(TRI, Sub) &&
        none_of(TRI.superregs(Sub), Encloses))
      Found.push_back(Sub);
  }
  auto Key = [&](MCRegister Sub) {
    return std::pair(byteOffset(TRI, Tuple, Sub),
                     TRI.getSubRegIndex(Tuple, Sub));
  };
  sort(Found, [&](MCRegister A, MCRegister B) { return Key(A) < Key(B); });
  return Found;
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
    Offset += byteOffset(TRI, Parent, Container);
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

  for (unsigned Reg = 1; Reg < Count; ++Reg)
    if (!IsTuple[Reg] && !compat::isArtificial(TRI, Reg)) {
      place(TRI, Reg, Bytes, IsTuple);
      Parts[Members[Reg].front().Index].push_back(Reg);
    }

  for (unsigned Reg = 1; Reg < Count; ++Reg) {
    if (!IsTuple[Reg])
      continue;
    for (MCRegister Member : tupleMembers(TRI, Reg, IsTuple)) {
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
  RegisterMember Preserved = {};
  for (MCRegister Reg : Parts[Container])
    if (const RegisterMember &Part = Members[Reg.id()].front();
        Part.Size > Preserved.Size &&
        !MachineOperand::clobbersPhysReg(Mask, Reg))
      Preserved = Part;
  return Preserved;
}

} // namespace rafuzz
