// What pointer authentication has made of the return address.
//
// A signature holds for one key and one stack pointer, and only for the link
// register: a copy that was saved before signing has none, and one that is
// reloaded after the check has it still.

#ifndef RAFUZZ_ORACLES_FRAME_SIGNATURE_H
#define RAFUZZ_ORACLES_FRAME_SIGNATURE_H

#include <cstdint>
#include <utility>

namespace rafuzz {

class Signature {
public:
  /// A pseudo has not chosen its key yet.
  struct Context {
    char Key = 0;
    int64_t StackPointer = 0;
    bool operator==(const Context &) const = default;
  };

  void sign(Context With) {
    change(Plain, Signed);
    Used = With;
  }
  void check(Context With) { change(Used == With ? Signed : 0, Checked); }
  void save() {
    if (Forms & Plain)
      Forms = (Forms & ~Plain) | SavedPlain;
  }
  void reload() { Forms |= Forms & Checked ? Spoiled : 0; }
  bool isUsable() const { return !(Forms & (Signed | Spoiled)); }

  /// Adds the forms of another path, and tells whether that changed anything.
  bool merge(const Signature &Other) {
    uint8_t Both = Forms | Other.Forms;
    if (Forms & Other.Forms & Signed && Used != Other.Used)
      Both |= Spoiled;
    else if (Other.Forms & Signed)
      Used = Other.Used;
    return std::exchange(Forms, Both) != Both;
  }

private:
  enum Form : uint8_t {
    Plain = 1,
    SavedPlain = 2,
    Signed = 4,
    Checked = 8,
    Spoiled = 16
  };
  /// Any other form is spoiled.
  void change(uint8_t From, Form To) {
    Forms = (Forms & From ? To : 0) | (Forms & ~From ? Spoiled : 0);
  }

  /// Those that it has on some path.
  uint8_t Forms = Plain;
  Context Used;
};

} // namespace rafuzz

#endif
