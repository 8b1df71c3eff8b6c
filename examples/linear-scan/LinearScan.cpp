// A linear scan, after Poletto and Sarkar. Each value gets one home for its
// whole life: a register or its own slot. An instruction that needs a value
// elsewhere borrows a register, whose owner waits in its slot meanwhile.

#include "LinearScan.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace linear_scan {
namespace {

using Edits = std::vector<Edit>;

Location inRegister(RegisterId Reg) { return {Location::Register, Reg}; }

class Allocation {
public:
  Allocation(const Machine &M, const Function &F)
      : M(M), F(F), Lives(F.Values.size()), Homes(F.Values.size()) {
    for (const Machine::Class &Each : M.Classes)
      SlotBytes = std::max(SlotBytes, Each.Bytes);
  }

  Answer run() {
    findLives();
    chooseHomes();
    Result.Operands.resize(F.Instructions.size());
    for (BlockId Id = 0; Id < F.Blocks.size(); ++Id) {
      // What follows one instruction goes before the next, or on every edge.
      Edits Pending;
      for (InstructionId At = F.Blocks[Id].Begin; At < F.Blocks[Id].End; ++At) {
        Result.Before[At] = std::move(Pending);
        Pending = place(At);
      }
      for (BlockId To : F.Blocks[Id].Successors)
        addPhiMoves(Id, To, Result.OnEdges[{Id, To}] = Pending);
    }
    return std::move(Result);
  }

private:
  /// The first and the last instruction at which a value must be in its home.
  struct Life {
    InstructionId First = ~0U, Last = 0;
  };

  void touch(ValueId Value, InstructionId At) {
    Lives[Value] = {std::min(Lives[Value].First, At),
                    std::max(Lives[Value].Last, At)};
  }

  void findLives() {
    std::vector<std::set<ValueId>> LiveIn(F.Blocks.size());
    for (bool Changed = true; std::exchange(Changed, false);)
      for (BlockId Id = F.Blocks.size(); Id--;) {
        const Block &B = F.Blocks[Id];
        std::set<ValueId> Live;
        for (BlockId To : B.Successors) {
          Live.insert(LiveIn[To].begin(), LiveIn[To].end());
          for (const Phi &Each : F.Blocks[To].Phis)
            Live.insert(Each.Inputs.at(Id));
        }
        for (ValueId Value : Live)
          touch(Value, B.End - 1);
        for (InstructionId At = B.End; At-- > B.Begin;)
          for (const Operand &Each : F.Instructions[At].Operands) {
            touch(Each.Value, At);
            if (Each.Kind == Operand::Def)
              Live.erase(Each.Value);
            else
              Live.insert(Each.Value);
          }
        for (const Phi &Each : B.Phis) {
          touch(Each.Value, B.Begin);
          Live.erase(Each.Value);
        }
        Changed |= std::exchange(LiveIn[Id], Live) != Live;
      }
  }

  /// With no register free, the value that lasts longest goes to the stack.
  void chooseHomes() {
    std::vector<ValueId> Order(F.Values.size());
    std::iota(Order.begin(), Order.end(), 0);
    std::ranges::stable_sort(Order, {},
                             [&](ValueId Value) { return Lives[Value].First; });
    std::vector<std::optional<ValueId>> Owners(M.Registers.size());
    for (ValueId Value : Order) {
      const std::vector<RegisterId> &Choices =
          M.Classes[F.Values[Value]].Registers;
      auto IsFree = [&](RegisterId Reg) {
        return !Owners[Reg] || Lives[*Owners[Reg]].Last < Lives[Value].First;
      };
      auto Chosen = std::ranges::find_if(Choices, IsFree);
      if (Chosen == Choices.end()) {
        Chosen = std::ranges::max_element(Choices, {}, [&](RegisterId Reg) {
          return Lives[*Owners[Reg]].Last;
        });
        ValueId Loser = Lives[*Owners[*Chosen]].Last > Lives[Value].Last
                            ? *Owners[*Chosen]
                            : Value;
        Homes[Loser] = slotOf(Loser);
        if (Loser == Value)
          continue;
      }
      Owners[*Chosen] = Value;
      Homes[Value] = inRegister(*Chosen);
    }
  }

  // Each value has two slots, and one more keeps a borrowed register.
  Location slotOf(ValueId Value) const {
    return {Location::Stack, (2 * Value + 1) * SlotBytes};
  }
  Location spareSlotOf(ValueId Value) const {
    return {Location::Stack, (2 * Value + 2) * SlotBytes};
  }

  /// No move goes from one slot to another, so that one borrows a register.
  void move(Edits &Into, ValueId Value, Location To, Location From) const {
    ClassId Class = F.Values[Value];
    if (To == From)
      return;
    if (To.Kind == Location::Register || From.Kind == Location::Register)
      return Into.push_back({Class, To, From});
    Location Borrowed = inRegister(M.Classes[Class].Registers.front()),
             Kept = {Location::Stack, 0};
    Into.insert(Into.end(), {{Class, Kept, Borrowed},
                             {Class, Borrowed, From},
                             {Class, To, Borrowed},
                             {Class, Borrowed, Kept}});
  }

  /// Gives the operands from \p Index on a location each, and takes back a
  /// choice that leaves none for a later one.
  bool locate(const Instruction &I, std::vector<Location> &Where,
              size_t Index = 0) const {
    if (Index == I.Operands.size())
      return true;
    const Operand &Own = I.Operands[Index];
    std::vector<Location> Choices;
    if (Own.TiedTo) {
      Choices = {Where[*Own.TiedTo]};
    } else if (Own.Fixed) {
      Choices = {inRegister(*Own.Fixed)};
    } else {
      for (RegisterId Reg : M.Classes[F.classOf(Own)].Registers)
        if (std::ranges::count(I.Clobbers, Reg) == 0 &&
            std::ranges::count(I.Operands, Reg, &Operand::Fixed) == 0 &&
            std::count(Where.begin(), Where.begin() + Index, inRegister(Reg)) ==
                0)
          Choices.insert(inRegister(Reg) == Homes[Own.Value] ? Choices.begin()
                                                             : Choices.end(),
                         inRegister(Reg));
      if (Own.AllowsStack && Homes[Own.Value].Kind == Location::Stack)
        Choices = {Homes[Own.Value]};
    }
    return std::ranges::any_of(Choices, [&](Location Choice) {
      Where[Index] = Choice;
      return locate(I, Where, Index + 1);
    });
  }

  /// Adds what must come before an instruction, and gives what must follow it.
  /// Values pass through their slots, so the moves cannot disturb each other.
  Edits place(InstructionId At) {
    const Instruction &I = F.Instructions[At];
    std::vector<Location> &Where = Result.Operands[At];
    Where.resize(I.Operands.size());
    if (!locate(I, Where))
      Result.Refusal =
          "too few registers for instruction " + std::to_string(At);

    std::set<Location> Disturbed;
    std::set<ValueId> Defined;
    for (RegisterId Reg : I.Clobbers)
      Disturbed.insert(inRegister(Reg));
    for (size_t Index = 0; Index < Where.size(); ++Index) {
      const Operand &Each = I.Operands[Index];
      if (Where[Index] != Homes[Each.Value])
        Disturbed.insert(Where[Index]);
      if (Each.Kind == Operand::Def)
        Defined.insert(Each.Value);
    }
    Edits &Before = Result.Before[At], After, Returns;
    auto Waits = [&](ValueId Value) {
      return Disturbed.contains(Homes[Value]);
    };
    for (ValueId Value = 0; Value < F.Values.size(); ++Value)
      if (Lives[Value].First <= At && At <= Lives[Value].Last && Waits(Value) &&
          !Defined.contains(Value)) {
        move(Before, Value, slotOf(Value), Homes[Value]);
        move(Returns, Value, Homes[Value], slotOf(Value));
      }
    for (size_t Index = 0; Index < Where.size(); ++Index) {
      ValueId Value = I.Operands[Index].Value;
      if (Where[Index] == Homes[Value])
        continue;
      if (I.Operands[Index].Kind == Operand::Use) {
        move(Before, Value, Where[Index],
             Waits(Value) ? slotOf(Value) : Homes[Value]);
      } else {
        move(After, Value, slotOf(Value), Where[Index]);
        move(Returns, Value, Homes[Value], slotOf(Value));
      }
    }
    After.insert(After.end(), Returns.begin(), Returns.end());
    return After;
  }

  /// All inputs are read before any PHI is written, as they may be each
  /// other's.
  void addPhiMoves(BlockId From, BlockId To, Edits &Into) const {
    Edits Writes;
    for (const Phi &Each : F.Blocks[To].Phis)
      if (Location Source = Homes[Each.Inputs.at(From)];
          Source != Homes[Each.Value]) {
        move(Into, Each.Value, spareSlotOf(Each.Value), Source);
        move(Writes, Each.Value, Homes[Each.Value], spareSlotOf(Each.Value));
      }
    Into.insert(Into.end(), Writes.begin(), Writes.end());
  }

  const Machine &M;
  const Function &F;
  unsigned SlotBytes = 0;
  std::vector<Life> Lives;
  std::vector<Location> Homes;
  Answer Result;
};

} // namespace

Answer allocate(const Machine &M, const Function &F) {
  return Allocation(M, F).run();
}

} // namespace linear_scan
