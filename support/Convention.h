// How a generated function is called, and what it calls. The generators keep
// this convention and the execution oracle relies on it.
//
//   word f(char Buffer[BufferBytes]);
//
// It also finds the words at StackArgumentsOffset of the buffer on the stack.
// The function terminates on any contents of the buffer. On R600 the buffer is
// at address 0 of global memory, and there is no result.

#ifndef RAFUZZ_SUPPORT_CONVENTION_H
#define RAFUZZ_SUPPORT_CONVENTION_H

namespace rafuzz::convention {

struct Region {
  unsigned Begin;
  unsigned End;

  constexpr unsigned size() const { return End - Begin; }
};

/// Only read.
constexpr Region Inputs{0, 512};
/// Read and written.
constexpr Region Scratch{512, 768};
/// Only written.
constexpr Region Outputs{768, 3072};
/// Only written, and the one place that may receive undefined bytes.
constexpr Region MaybeUndefined{3072, 4096};

/// Four bytes of the inputs whose bits end loops, and four whose bits tell the
/// interpreter which calls unwind and which `asm goto` statements jump.
constexpr unsigned FuelOffset = 0;
constexpr unsigned CoinsOffset = 4;

/// How many words a function gets on the stack, if it gets any.
constexpr unsigned StackWords = 3;
constexpr unsigned StackArgumentsOffset = 8;

constexpr unsigned BufferBytes = MaybeUndefined.End;
constexpr unsigned BufferAlignment = 64;

/// `word callee(word A, word B, ...)` returns 5 * A + B, touches no memory and
/// on a real machine never unwinds. The first one destroys every register that
/// C lets it, and the second one none but the result and the flags.
constexpr const char *ClobberingCallee = "rafuzz_clobber";
constexpr const char *PreservingCallee = "rafuzz_preserve";
/// As the first, but for each word on the stack it then triples the result and
/// adds that word, which it overwrites.
constexpr const char *StackCallee = "rafuzz_stack";
/// Landing pads need the function to name one. It is never called.
constexpr const char *Personality = "__gxx_personality_v0";

/// A function that is generated as IR takes its buffer first, and then any
/// arguments. Its callees return any values, and the assembly in it any
/// results.
namespace ir {

/// Each access begins at a multiple of this in one of the regions, and may
/// reach past its end by as much as a group of scalable vectors has.
constexpr unsigned Grain = 16, WidestAccess = 1024;

/// Only read. The first four bytes are the fuel.
constexpr Region Constants{0, 256};
/// Read and written, and so the end of what is loaded.
constexpr Region Scratch{Constants.End + WidestAccess, 1536};
constexpr Region Inputs{0, Scratch.End};
constexpr Region Outputs{Scratch.End + WidestAccess, 65536 - WidestAccess};

constexpr unsigned BufferBytes = Outputs.End + WidestAccess;

} // namespace ir
} // namespace rafuzz::convention

#endif
