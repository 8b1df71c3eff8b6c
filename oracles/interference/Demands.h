// The constraints that a program's liveness puts on an assignment.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_DEMANDS_H
#define RAFUZZ_ORACLES_INTERFERENCE_DEMANDS_H

#include "oracles/interference/AccessGraph.h"

#include "llvm/ADT/STLExtras.h"

namespace rafuzz::interference {

/// Two values that must not overlap, or must, at one instruction.
struct Demand {
  enum ReasonType : uint8_t {
    LiveTogether,
    EarlyClobber,
    Tie,
    AcrossCall
  } Reason;
  uint32_t Instruction;
  /// What the instruction writes, and the other value. Across a call there is
  /// only the other value.
  LiveBytes Written, Other;
};

/// The units that are live at a point, with their bytes.
class LiveSet {
public:
  explicit LiveSet(size_t Units) : Position(Units, None) {}

  llvm::ArrayRef<LiveBytes> all() const { return Entries; }
  uint64_t bytesOf(uint32_t Unit) const {
    return Position[Unit] == None ? 0 : Entries[Position[Unit]].Bytes;
  }
  void set(uint32_t Unit, uint64_t Bytes) {
    uint32_t At = Position[Unit];
    if (At != None && Bytes) {
      Entries[At].Bytes = Bytes;
    } else if (Bytes) {
      Position[Unit] = Entries.size();
      Entries.push_back({Unit, Bytes});
    } else if (At != None) {
      Entries[At] = Entries.back();
      Position[Entries[At].Unit] = At;
      Entries.pop_back();
      Position[Unit] = None;
    }
  }
  void clear() {
    for (LiveBytes Each : Entries)
      Position[Each.Unit] = None;
    Entries.clear();
  }

private:
  std::vector<uint32_t> Position;
  std::vector<LiveBytes> Entries;
};

/// Two values conflict if one is written while the other is live, unless it is
/// a copy of the other. A template, since \p Visit runs for every such pair.
template <typename Visitor> class DemandScan {
public:
  DemandScan(const AccessGraph &P, Visitor &Visit)
      : P(P), Visit(Visit), Registers(P.Units.size()), Slots(P.Units.size()) {}

  void run() {
    LiveSet LiveIn(P.Units.size());
    for (const Block &B : P.Blocks) {
      for (LiveBytes Each : B.LiveInChanges)
        LiveIn.set(Each.Unit, Each.Bytes);
      Registers.clear();
      Slots.clear();
      for (LiveBytes Each : LiveIn.all())
        liveSetOf(Each.Unit).set(Each.Unit, Each.Bytes);
      for (uint32_t Id : llvm::seq(B.Instructions.Begin,
                                   B.Instructions.Begin + B.Instructions.Size))
        step(Id);
    }
  }

private:
  LiveSet &liveSetOf(uint32_t Unit) {
    return P.Variables[P.Units[Unit].Variable].Kind == Variable::Slot
               ? Slots
               : Registers;
  }

  void step(uint32_t Id) {
    llvm::ArrayRef<Access> Accesses =
        P.Instructions[Id].Accesses.in(P.Accesses);
    for (const Access &A : Accesses) {
      LiveSet &Live = liveSetOf(A.Unit);
      Live.set(A.Unit, Live.bytesOf(A.Unit) & A.LiveAfter &
                           (A.reads() ? ~0ULL : ~A.Bytes));
    }
    // What is live now is live across the instruction.
    if (P.Instructions[Id].Mask != None)
      for (LiveBytes Each : Registers.all())
        Visit(Demand{Demand::AcrossCall, Id, Each, Each});
    for (auto [Index, A] : llvm::enumerate(Accesses))
      if (A.writes())
        write(Id, A, Accesses, Index);
    for (const Access &A : Accesses)
      if (A.writes()) {
        LiveSet &Live = liveSetOf(A.Unit);
        Live.set(A.Unit, (Live.bytesOf(A.Unit) | A.Bytes) & A.LiveAfter);
      }
  }

  void write(uint32_t Id, const Access &A, llvm::ArrayRef<Access> Accesses,
             size_t Index) {
    if (P.MaySpillUndefined && &liveSetOf(A.Unit) == &Slots)
      return;
    LiveBytes Written{A.Unit, A.Bytes};
    for (LiveBytes Each : liveSetOf(A.Unit).all())
      if (Each.Unit != A.Unit && Each.Unit != A.Copies)
        Visit(Demand{Demand::LiveTogether, Id, Written, Each});
    for (auto [OtherIndex, Other] : llvm::enumerate(Accesses)) {
      if (Other.Unit == A.Unit)
        continue;
      LiveBytes Lanes{Other.Unit, Other.Bytes};
      if (Other.reads() && Other.Unit == A.Tied)
        Visit(Demand{Demand::Tie, Id, Written, {Other.Unit, ~0ULL}});
      else if (Other.reads() && A.Kind == Access::EarlyWrite &&
               (Other.Kind == Access::Read || P.MindsUndefinedOverlap))
        Visit(Demand{Demand::EarlyClobber, Id, Written, Lanes});
      else if (Other.writes() && OtherIndex < Index)
        Visit(Demand{Demand::LiveTogether, Id, Written, Lanes});
    }
  }

  const AccessGraph &P;
  Visitor &Visit;
  LiveSet Registers, Slots;
};

template <typename Visitor>
void forEachDemand(const AccessGraph &P, Visitor Visit) {
  DemandScan<Visitor>(P, Visit).run();
}

inline const Variable &variableOf(const AccessGraph &P, LiveBytes Lanes) {
  return P.Variables[P.Units[Lanes.Unit].Variable];
}

/// The allocator has no say between two registers that the code names.
inline bool isAllocatorsChoice(const AccessGraph &P, const Demand &D) {
  return variableOf(P, D.Written).Kind != Variable::Fixed ||
         variableOf(P, D.Other).Kind != Variable::Fixed;
}

/// For any demand but one across a call.
inline solver::Constraint constraintOf(const AccessGraph &P, const Demand &D) {
  auto LanesOf = [&](LiveBytes Of) {
    return solver::Lanes{P.Units[Of.Unit].Variable, P.Units[Of.Unit].Member,
                         Of.Bytes};
  };
  return {D.Reason == Demand::Tie ? solver::Constraint::Same
                                  : solver::Constraint::Apart,
          LanesOf(D.Written), LanesOf(D.Other)};
}

} // namespace rafuzz::interference

#endif
