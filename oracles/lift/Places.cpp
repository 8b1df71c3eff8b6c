#include "oracles/lift/Places.h"

#include "support/LLVMVersion.h"

#include "oracles/frame/FrameModel.h"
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

Places::Places(const MachineFunction &MF, const TargetRules &Rules, Side Which,
               LivenessFlags Liveness, flat::Function &Out)
    : MF(MF), MRI(MF.getRegInfo()), TRI(*MF.getSubtarget().getRegisterInfo()),
      Rules(Rules), Which(Which), Liveness(Liveness), Out(Out),
      Containers(TRI.getNumRegs(), None), Virtuals(MRI.getNumVirtRegs(), None),
      Slots(MF.getFrameInfo().getObjectIndexEnd(), None) {}

LocationId Places::add(Location::KindType Kind, uint32_t Number,
                       unsigned Size) {
  Out.Locations.push_back({Kind, Number, uint16_t(Size)});
  return Out.Locations.size() - 1;
}

static bool isReserved(const MachineRegisterInfo &MRI, MCRegister Reg) {
  return MRI.reservedRegsFrozen() && MRI.isReserved(Reg);
}

LocationId Places::addContainer(const RegisterMember &Member) {
  LocationId Id = add(Location::Physical, Member.Index, Member.ContainerSize);
  Containers[Member.Index] = Id;
  Out.Locations[Id].IsPerThread = Rules.isPerThread(Member.Index);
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

/// Also gives the register its locations.
ArrayRef<RegisterMember> Places::layOutVirtual(Register Reg, unsigned SubReg) {
  // A faulty allocator can leave operands behind whose registers it has freed.
  bool Exists = Reg.virtRegIndex() < Virtuals.size();
  const TargetRegisterClass *Class =
      Exists ? MRI.getRegClassOrNull(Reg) : nullptr;
  if (!Class)
    return {};
  LocationId &First = Virtuals[Reg.virtRegIndex()];
  if (First == None) {
    First = Out.Locations.size();
    for (const RegisterMember &Member :
         Rules.layout().virtualOf(TRI, *Class, 0)) {
      add(Location::Virtual, Reg.id(), Member.ContainerSize);
      Out.Locations.back().IsPerThread = Rules.isPerThread(*Class->begin());
    }
  }
  return Rules.layout().virtualOf(TRI, *Class, SubReg);
}

Place Places::locate(Register Reg, unsigned SubReg,
                     ArrayRef<RegisterMember> Limit) {
  bool IsVirtual = Reg.isVirtual();
  if (!IsVirtual && Reg && SubReg)
    Reg = TRI.getSubReg(Reg, SubReg);
  ArrayRef<RegisterMember> Layout =
      IsVirtual ? layOutVirtual(Reg, SubReg)
                : Rules.layout().physical(Reg.asMCReg());
  auto MemberAt = [&](size_t Index) {
    const RegisterMember &Each = Layout[Index];
    Range Bytes{IsVirtual ? Virtuals[Reg.virtRegIndex()] + Each.Index
                          : container(Each),
                Each.Offset, Each.Size};
    if (Limit.size() == Layout.size() &&
        Limit[Index].Size < Limit[Index].RegisterSize)
      Bytes.Size = std::min(Bytes.Size, Limit[Index].Size);
    return Place::Member{Bytes, Each};
  };

  Place Found;
  if (Layout.size() == 1) {
    Found.Members = Place::MemberList(MemberAt(0));
  } else if (!Layout.empty()) {
    Found = gather(to_vector<4>(map_range(seq(Layout.size()), MemberAt)));
  } else if (!Reg.isPhysical() || !compat::isArtificial(TRI, Reg)) {
    Unsupported = "a register has no known layout";
    return scratch(0, 1);
  }
  Found.Reg = Reg;
  Found.IsSubRegister = IsVirtual && SubReg;
  Found.IsZero = !IsVirtual && Rules.isZeroRegister(Reg.asMCReg());
  return Found;
}

/// A widened copy flags its source as undefined, and names the part that
/// matters in an implicit operand.
static bool isPartlyRead(const MachineOperand &MO,
                         const TargetRegisterInfo &TRI) {
  return MO.getParent() &&
         any_of(MO.getParent()->implicit_operands(), [&](const auto &Part) {
           return Part.isReg() && Part.isUse() && !Part.isUndef() &&
                  Part.getReg().isPhysical() &&
                  TRI.isSubRegister(MO.getReg(), Part.getReg());
         });
}

Place Places::of(const MachineOperand &MO, const TargetRegisterClass *Class) {
  Place Found = locate(MO.getReg(), MO.getSubReg(),
                       Class ? Rules.layout().virtualOf(TRI, *Class, 0)
                             : ArrayRef<RegisterMember>());
  if (std::optional<Place> Other = Frame ? Frame->standIn(MO) : std::nullopt)
    return Other->truncated(Found.size());
  // An operation that is simplified to one on zero keeps the flag of its old
  // source. Only a copy is dropped for it.
  if (Found.IsZero && MO.getParent() && !MO.getParent()->isCopy())
    return Found;
  // A virtual register has no hardware, so its flags are its meaning.
  Found.IsUndef =
      MO.isUndef() &&
      (MO.getReg().isVirtual() ||
       (Liveness == LivenessFlags::Believed && !isPartlyRead(MO, TRI)));
  return Found;
}

Place Places::gather(ArrayRef<Place::Member> Members) {
  return {Place::MemberList(Members.copy(Tuples))};
}

static Place inMemory(Range Bytes) {
  return {Place::MemberList(Place::Member{Bytes, {}})};
}

unsigned Places::slotSize(int FrameIndex) const {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  int64_t Size = Frame.isDeadObjectIndex(FrameIndex)
                     ? 0
                     : std::min(Frame.getObjectSize(FrameIndex), LargestSlot);
  return Size * (isScalable(Frame, FrameIndex) ? ModelledVectorScale : 1);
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
  LocationId &Id = Slots[FrameIndex];
  if (Id == None) {
    Id = add(Location::Slot, FrameIndex, Whole);
    Out.Locations[Id].IsPerThread =
        Rules.threadMask() &&
        MF.getFrameInfo().getStackID(FrameIndex) != TargetStackID::SGPRSpill;
  }
  return inMemory({Id, uint16_t(Offset), uint16_t(Size)});
}

void Places::noteSlotContents(int FrameIndex, bool IsScalar) {
  if (!IsScalar &&
      MF.getFrameInfo().getStackID(FrameIndex) == TargetStackID::SGPRSpill)
    SlotFault = "a vector uses a slot that becomes lanes for scalars";
  else if (HoldsScalar.try_emplace(FrameIndex, IsScalar).first->second !=
           IsScalar)
    Unsupported = "a spill slot holds both scalars and vectors";
}

Place Places::lane(const Place &Whole, unsigned Index) {
  LocationId Owner = Whole.Members.front().Bytes.Location;
  auto [Entry, IsNew] = Lanes.try_emplace(Owner, Out.Locations.size());
  if (IsNew)
    add(Location::Lanes, Owner, LaneBytes * MostLanes);
  return inMemory(
      {Entry->second, uint16_t(Index % MostLanes * LaneBytes), LaneBytes});
}

Place Places::incoming(Register Reg) {
  Place Own = of(Reg);
  LocationId First = Own.Members.front().Bytes.Location;
  auto [Entry, IsNew] = Incoming.try_emplace(First, Out.Locations.size());
  SmallVector<Place::Member, 4> Members(Own.Members.begin(), Own.Members.end());
  for (Place::Member &Each : Members) {
    if (IsNew)
      Out.Locations.push_back(Location(Out.Locations[Each.Bytes.Location]));
    Each.Bytes.Location += Entry->second - First;
  }
  return gather(Members);
}

Place Places::scratch(unsigned Index, unsigned Size) {
  while (Scratches.size() <= Index)
    Scratches.push_back(add(Location::Scratch, Scratches.size(), ScratchSize));
  return inMemory({Scratches[Index], 0, uint16_t(std::min(Size, ScratchSize))});
}

PoolRange Places::clobbersOf(const uint32_t *Mask,
                             ArrayRef<MCRegister> CalleeSaved) {
  auto [Entry, IsNew] = Masks.try_emplace(Mask);
  if (!IsNew)
    return Entry->second;
  auto Begin = uint32_t(Out.Clobbers.size());
  for (auto [Id, Each] : enumerate(Out.Locations)) {
    // Masks omit reserved registers, which calls keep all the same. A frame
    // pointer is an exception, and is among those that are saved. So is a
    // vector register that allocation has reserved for the whole wave.
    if (Each.Kind != Location::Physical ||
        (isReserved(MRI, Each.Number) && !Each.IsPerThread &&
         none_of(CalleeSaved, [&, Reg = Each.Number](MCRegister Saved) {
           return TRI.regsOverlap(Saved, Reg);
         })))
      continue;
    RegisterMember Kept = Rules.layout().preservedPart(Each.Number, Mask);
    if (Kept.Offset)
      Out.Clobbers.push_back({LocationId(Id), 0, Kept.Offset});
    if (auto End = uint16_t(Kept.Offset + Kept.Size); End < Each.Size)
      Out.Clobbers.push_back({LocationId(Id), End, uint16_t(Each.Size - End)});
  }
  return Entry->second = {Begin, uint32_t(Out.Clobbers.size() - Begin)};
}

PoolRange Places::deadOnEntering(const MachineBasicBlock &MBB,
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
  if (Each.Kind == Location::Scratch && Each.Number >= FirstFree)
    return {{0, 8, "an intermediate value"}};
  if (Each.Kind == Location::Scratch)
    return {
        {0, uint16_t(Each.Number < FirstAddress ? Each.Size : 8),
         Each.Number < FirstAddress ? "the memory operand" : "the address"}};
  if (Each.Kind == Location::Lanes) {
    std::vector<PartName> Names;
    for (unsigned Index : seq<unsigned>(MostLanes))
      Names.push_back({uint16_t(Index * LaneBytes), LaneBytes,
                       formatv("lane {0} of {1}", Index,
                               Out.nameOf({Each.Number, 0, LaneBytes}))});
    return Names;
  }
  if (Each.Kind == Location::Slot)
    return {{0, Each.Size, formatv("%stack.{0}", int(Each.Number))}};

  if (int Offset = int(Each.Number); Each.Kind == Location::Frame)
    return {{0, Each.Size,
             Offset < 0 || Each.IsPerThread
                 ? formatv("the stack at {0}", Offset).str()
                 : formatv("the stack argument at {0}", Offset).str()}};

  std::vector<PartName> Names;
  if (Each.Kind == Location::Physical) {
    // PowerPC has two names for the same bytes, and a function uses one.
    auto Parts = to_vector(Layout.partsOf(Each.Number));
    std::ranges::stable_partition(
        Parts, [&](MCRegister Reg) { return !MRI.reg_empty(Reg); });
    for (MCRegister Reg : Parts) {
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
