#include "oracles/lift/Places.h"

#include "support/LLVMVersion.h"

#include "oracles/lift/Text.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace rafuzz::flat;

namespace rafuzz {

static constexpr unsigned ScratchSize = 64;
static constexpr int64_t LargestSlot = 1 << 14;

unsigned Place::size() const {
  unsigned Total = 0;
  for (const Member &Each : Members)
    Total += Each.Bytes.Size;
  return Total;
}

Source Place::source(unsigned Index) const {
  Range Bytes = Members[Index].Bytes;
  Source From =
      IsZero ? Source::constant(0, Bytes.Size) : Source::contents(Bytes);
  if (IsUndef)
    From.Kind = Source::UndefFlagged;
  From.Continues = Index > 0;
  From.Narrowed = IsNarrowed;
  return From;
}

Place Place::truncated(unsigned Size) const {
  Place Short = *this;
  Range &Bytes = Short.Members.front().Bytes;
  Bytes.Size = std::min<unsigned>(Bytes.Size, Size);
  return Short;
}

bool Place::sameBytes(const Place &Other) const {
  return Members.size() == Other.Members.size() &&
         all_of_zip(Members, Other.Members, [](const auto &A, const auto &B) {
           return A.Bytes.Location == B.Bytes.Location &&
                  A.Bytes.Offset == B.Bytes.Offset;
         });
}

Places::Places(const MachineFunction &MF, const TargetRules &Rules, Side Which,
               flat::Function &Out)
    : MF(MF), MRI(MF.getRegInfo()), TRI(*MF.getSubtarget().getRegisterInfo()),
      Rules(Rules), Which(Which), Out(Out), Containers(TRI.getNumRegs(), None),
      Virtuals(MRI.getNumVirtRegs(), None) {}

LocationId Places::add(Location::KindType Kind, uint32_t Number,
                       unsigned Size) {
  Out.Locations.push_back({Kind, Number, uint16_t(Size)});
  return Out.Locations.size() - 1;
}

static bool isReserved(const MachineRegisterInfo &MRI, MCRegister Reg) {
  return MRI.reservedRegsFrozen() && MRI.isReserved(Reg);
}

LocationId Places::container(const RegisterMember &Member) {
  LocationId &Id = Containers[Member.Index];
  if (Id != None)
    return Id;
  Id = add(Location::Physical, Member.Index, Member.ContainerSize);
  if (Which == Side::Output || !MRI.tracksLiveness() ||
      !TRI.isInAllocatableClass(Member.Index) || isReserved(MRI, Member.Index))
    Out.Locations[Id].SizeAtEntry = Member.ContainerSize;
  return Id;
}

void Places::markDefinedAtEntry(MCRegister Reg) {
  for (const RegisterMember &Member : Rules.layout().physical(Reg)) {
    uint16_t &Size = Out.Locations[container(Member)].SizeAtEntry;
    Size = std::max<uint16_t>(Size, Member.Offset + Member.Size);
  }
}

Place Places::ofVirtual(Register Reg, unsigned SubReg) {
  Place Found;
  // A faulty allocator can leave operands behind whose registers it has freed.
  bool Exists = Reg.virtRegIndex() < Virtuals.size();
  const TargetRegisterClass *Class =
      Exists ? MRI.getRegClassOrNull(Reg) : nullptr;
  if (!Class)
    return Found;
  LocationId &First = Virtuals[Register(Reg).virtRegIndex()];
  if (First == None) {
    First = Out.Locations.size();
    for (const RegisterMember &Member :
         Rules.layout().virtualOf(TRI, *Class, 0))
      add(Location::Virtual, Reg.id(), Member.ContainerSize);
  }
  for (const RegisterMember &Member :
       Rules.layout().virtualOf(TRI, *Class, SubReg))
    Found.Members.push_back(
        {{First + Member.Index, Member.Offset, Member.Size}, Member});
  Found.IsSubRegister = SubReg != 0;
  return Found;
}

Place Places::of(Register Reg, unsigned SubReg) {
  Place Found;
  if (Reg.isVirtual()) {
    Found = ofVirtual(Reg, SubReg);
  } else {
    if (Reg && SubReg)
      Reg = TRI.getSubReg(Reg, SubReg);
    for (const RegisterMember &Member : Rules.layout().physical(Reg.asMCReg()))
      Found.Members.push_back(
          {{container(Member), Member.Offset, Member.Size}, Member});
    Found.IsZero = Rules.isZeroRegister(Reg.asMCReg());
  }
  if (Found.Members.empty() &&
      !(Reg.isPhysical() && compat::isArtificial(TRI, Reg))) {
    Unsupported = "a register has no known layout";
    return scratch(0, 1);
  }
  Found.Reg = Reg;
  return Found;
}

Place Places::of(const MachineOperand &MO, const TargetRegisterClass *Class) {
  Place Found = of(MO.getReg(), MO.getSubReg());
  // A virtual register has no hardware, so its flags are its meaning.
  Found.IsUndef =
      MO.isUndef() && (Which == Side::Input || MO.getReg().isVirtual());
  if (!Class)
    return Found;
  ArrayRef<RegisterMember> Limit = Rules.layout().virtualOf(TRI, *Class, 0);
  if (Limit.size() == Found.Members.size())
    for (auto [Member, Bound] : zip(Found.Members, Limit))
      if (Bound.Size < Bound.RegisterSize)
        Member.Bytes.Size = std::min(Member.Bytes.Size, Bound.Size);
  return Found;
}

unsigned Places::slotSize(int FrameIndex) const {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  bool IsScalable = Frame.getStackID(FrameIndex) != TargetStackID::Default;
  int64_t Size = Frame.isDeadObjectIndex(FrameIndex)
                     ? 0
                     : std::min(Frame.getObjectSize(FrameIndex), LargestSlot);
  return Size * (IsScalable ? ModelledVectorScale : 1);
}

Place Places::slot(int FrameIndex, int64_t Offset, unsigned Size) {
  unsigned Whole = slotSize(FrameIndex);
  if (Offset < 0 || Offset + Size > Whole) {
    SlotFault = formatv("accesses bytes {0}-{1} of %stack.{2}, which has {3}",
                        Offset, Offset + Size - 1, FrameIndex, Whole);
    return scratch(0, std::min(Size, ScratchSize));
  }
  // Big-endian memory is modelled back to front, so that the bytes of each
  // element keep their order and only the elements change places.
  if (MF.getDataLayout().isBigEndian())
    Offset = Whole - Offset - Size;
  auto [Entry, IsNew] = Slots.try_emplace(FrameIndex);
  if (IsNew)
    Entry->second = add(Location::Slot, FrameIndex, Whole);
  Place Found;
  Found.Members.push_back(
      {{Entry->second, uint16_t(Offset), uint16_t(Size)}, {}});
  return Found;
}

Place Places::scratch(unsigned Index, unsigned Size) {
  while (Scratches.size() <= Index)
    Scratches.push_back(add(Location::Scratch, Scratches.size(), ScratchSize));
  Place Found;
  Found.Members.push_back(
      {{Scratches[Index], 0, uint16_t(std::min(Size, ScratchSize))}, {}});
  return Found;
}

Span Places::clobbersOf(const uint32_t *Mask) {
  auto [Entry, IsNew] = Masks.try_emplace(Mask);
  if (!IsNew)
    return Entry->second;
  auto Begin = uint32_t(Out.Clobbers.size());
  for (auto [Id, Each] : enumerate(Out.Locations)) {
    // Masks omit reserved registers, which calls keep all the same.
    if (Each.Kind != Location::Physical || isReserved(MRI, Each.Number))
      continue;
    unsigned Kept = Rules.layout().preservedBytes(Each.Number, Mask);
    if (Kept < Each.Size)
      Out.Clobbers.push_back(
          {LocationId(Id), uint16_t(Kept), uint16_t(Each.Size - Kept)});
  }
  return Entry->second = {Begin, uint32_t(Out.Clobbers.size() - Begin)};
}

Span Places::deadOnEntering(const MachineBasicBlock &MBB,
                            ArrayRef<MCRegister> Kept) {
  SmallDenseSet<uint32_t, 64> Live;
  auto Keep = [&](MCRegister Reg) {
    for (const RegisterMember &Member : Rules.layout().physical(Reg))
      Live.insert(Member.Index);
  };
  for (const auto &LiveIn : MBB.liveins())
    Keep(LiveIn.PhysReg);
  for_each(Kept, Keep);
  auto Begin = uint32_t(Out.Clobbers.size());
  for (auto [Id, Each] : enumerate(Out.Locations))
    if (Each.Kind == Location::Physical && !Live.contains(Each.Number) &&
        MRI.isAllocatable(Each.Number))
      Out.Clobbers.push_back({LocationId(Id), 0, Each.Size});
  return {Begin, uint32_t(Out.Clobbers.size() - Begin)};
}

std::vector<PartName> Places::namesOf(LocationId Id) const {
  const Location &Each = Out.Locations[Id];
  const RegisterLayout &Layout = Rules.layout();
  if (Each.Kind == Location::Scratch)
    return {{0, Each.Size, "the memory operand"}};
  if (Each.Kind == Location::Slot)
    return {{0, Each.Size, formatv("%stack.{0}", int(Each.Number))}};

  std::vector<PartName> Names;
  if (Each.Kind == Location::Physical) {
    for (MCRegister Reg : Layout.partsOf(Each.Number)) {
      const RegisterMember &Part = Layout.physical(Reg).front();
      Names.push_back({Part.Offset, Part.Size, registerText(MF, Reg)});
    }
    return Names;
  }
  Register Reg = Each.Number;
  const TargetRegisterClass &Class = *MRI.getRegClass(Reg);
  for (unsigned SubReg = 0; SubReg < TRI.getNumSubRegIndices(); ++SubReg) {
    ArrayRef<RegisterMember> Part = Layout.virtualOf(TRI, Class, SubReg);
    if (Part.size() == 1 && Virtuals[Reg.virtRegIndex()] + Part[0].Index == Id)
      Names.push_back(
          {Part[0].Offset, Part[0].Size, registerText(MF, Reg, SubReg)});
  }
  if (Names.empty())
    Names.push_back({0, Each.Size, registerText(MF, Reg)});
  return Names;
}

void Places::nameLocations() {
  for (LocationId Id = 0; Id < Out.Locations.size(); ++Id)
    Out.LocationNames.push_back(namesOf(Id));
}

} // namespace rafuzz
