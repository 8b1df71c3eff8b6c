// Where an operand lives: one byte range for each member of a tuple. The rules
// copy places freely, so a place is plain data.

#ifndef RAFUZZ_ORACLES_LIFT_PLACE_H
#define RAFUZZ_ORACLES_LIFT_PLACE_H

#include "oracles/FlatFunction.h"
#include "oracles/lift/RegisterLayout.h"

namespace rafuzz {

struct Place {
  struct Member {
    flat::Range Bytes;
    RegisterMember Layout;
  };

  class MemberList {
  public:
    MemberList() = default;
    explicit MemberList(Member Only) : First(Only), Count(1) {}
    /// \p Kept must outlive the list.
    explicit MemberList(llvm::ArrayRef<Member> Kept)
        : First(Kept.front()), Count(Kept.size()), All(Kept.data()) {}

    const Member *begin() const { return Count > 1 ? All : &First; }
    const Member *end() const { return begin() + Count; }
    size_t size() const { return Count; }
    bool empty() const { return !Count; }
    const Member &front() const { return First; }
    const Member &operator[](unsigned Index) const { return begin()[Index]; }
    /// For a list of one.
    Member &only() { return First; }

  private:
    Member First = {};
    uint32_t Count = 0;
    const Member *All = nullptr;
  };

  MemberList Members;
  /// Null for memory.
  llvm::Register Reg = llvm::Register();
  bool IsZero = false;
  /// On a use, any value will do. On a partial definition, the other lanes die.
  bool IsUndef = false;
  bool IsSubRegister = false;
  bool IsNarrowed = false;
  /// On a use, what the register held when the function was entered.
  bool IsAtEntry = false;
  /// On a use, one of the function's frame addresses in place of any contents.
  uint32_t Address = flat::None;
  /// On a use, an immediate in place of any contents.
  std::optional<uint64_t> Literal = std::nullopt;

  static Place literal(uint64_t Number, unsigned Bytes) {
    Place Made{MemberList(Member{{flat::None, 0, uint16_t(Bytes)}, {}})};
    Made.Literal = Number;
    return Made;
  }

  unsigned size() const {
    unsigned Total = 0;
    for (const Member &Each : Members)
      Total += Each.Bytes.Size;
    return Total;
  }

  flat::ByteSource source(unsigned Index) const {
    using flat::ByteSource;
    flat::Range Bytes = Members[Index].Bytes;
    ByteSource From =
        Literal || (IsZero && !IsUndef)
            ? ByteSource::constant(Literal.value_or(0), Bytes.Size)
            : ByteSource::contents(Bytes);
    if (Address != flat::None)
      From = {ByteSource::Address,         false,  false, 0,
              {flat::None, 0, Bytes.Size}, Address};
    if (IsAtEntry)
      From.Kind = ByteSource::AtEntry;
    if (IsUndef)
      From.Kind = ByteSource::UndefFlagged;
    From.Continues = Index > 0;
    From.Narrowed = IsNarrowed;
    return From;
  }

  /// The first \p Size bytes of a place with one member.
  Place truncated(unsigned Size) const {
    Place Short = *this;
    flat::Range &Bytes = Short.Members.only().Bytes;
    Bytes.Size = std::min<unsigned>(Bytes.Size, Size);
    return Short;
  }

  /// \p Count members from \p First on.
  Place part(unsigned First, unsigned Count = 1) const {
    Place Some = *this;
    Some.Members = MemberList(llvm::ArrayRef(Members.begin() + First, Count));
    return Some;
  }

  bool sameBytes(const Place &Other) const {
    return Address == Other.Address &&
           std::ranges::equal(Members, Other.Members,
                              [](const Member &A, const Member &B) {
                                return A.Bytes.Location == B.Bytes.Location &&
                                       A.Bytes.Offset == B.Bytes.Offset;
                              });
  }
};

} // namespace rafuzz

#endif
