// Bytes to a valid machine function.

#ifndef RAFUZZ_GENERATORS_GENERATOR_H
#define RAFUZZ_GENERATORS_GENERATOR_H

#include "support/Targets.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace rafuzz {

struct GeneratorOptions {
  /// The mean number of instructions.
  unsigned Size = 100;
  /// Opcodes and register classes, as MIR spells them, to do without where
  /// another will serve. A function that would not have drawn one of them is
  /// the same as without this.
  std::vector<std::string> Avoided = {};
  /// Adds what makes a frame hard to lay out: generators/Frames.h.
  bool VariesFrame = false;
  /// Does without the ingredients that came after the first release, so that a
  /// stored libFuzzer input keeps its meaning.
  bool IsOfFirstEdition = false;
};

/// An input is a header, which sets the mix, and then records that each add one
/// variable, block or step. Inserting, removing or splicing whole records
/// leaves the meaning of the others alone.
constexpr unsigned HeaderBytes = 96;
constexpr unsigned RecordBytes = 8;

/// Bytes past this many are ignored.
size_t maxCaseBytes(const GeneratorOptions &Options);

/// The bytes of case \p Index of the campaign with \p Seed.
std::vector<uint8_t> caseBytes(uint64_t Seed, uint64_t Index,
                               const GeneratorOptions &Options);

class Generator {
public:
  /// The values of --target.
  static llvm::ArrayRef<llvm::StringRef> targetNames();
  /// "x86" for "x86_64". What is no target's name stays as it is.
  static llvm::StringRef targetSpelled(llvm::StringRef Spelling);
  /// Without the variants, such as "i386".
  static std::vector<std::string> defaultTargetNames();
  /// The target as a signature names it: "x86" for "i386".
  static llvm::StringRef familyOf(llvm::StringRef TargetName);
  /// The one for this architecture, with this \p CPU if there are several.
  /// Empty if there is none.
  static llvm::StringRef targetOf(const llvm::Triple &For, llvm::StringRef CPU);
  static llvm::Expected<std::unique_ptr<Generator>>
  create(llvm::StringRef TargetName);

  virtual ~Generator() = default;

  /// What to pass to llc as -mtriple, -mcpu and -mattr.
  virtual const TargetSpec &spec() const = 0;

  /// The subtarget, which may be another than spec(). Call this first.
  virtual void adaptTo(const llvm::MCSubtargetInfo & /*For*/) {}

  /// The register classes of the values that it makes, the commonest first,
  /// with the bytes of such a value.
  virtual std::vector<std::pair<const llvm::TargetRegisterClass *, unsigned>>
  classes(const llvm::MachineFunction & /*For*/) {
    return {};
  }

  /// Adds the IR function that a machine function hangs on, and the
  /// declarations that generated code refers to unless \p M has them. One IR
  /// function serves any number of cases in turn.
  virtual llvm::Function &declare(llvm::Module &M, llvm::StringRef Name) = 0;

  /// Gives \p F the attributes and the calling convention that \p Bytes choose.
  /// It must have them from the creation of its machine function until that is
  /// compiled.
  virtual void dress(llvm::ArrayRef<uint8_t> /*Bytes*/,
                     const GeneratorOptions & /*Options*/,
                     llvm::Function & /*F*/) const {}

  /// Fills the empty \p MF, which belongs to a function from declare(). Any
  /// bytes give a function that passes the machine verifier, is allocatable,
  /// terminates and touches only its own memory. If MF.getRegInfo().isSSA(), it
  /// enters the pipeline at the first pass of register allocation, and
  /// otherwise at `twoaddressinstruction`.
  virtual void build(llvm::ArrayRef<uint8_t> Bytes,
                     const GeneratorOptions &Options,
                     llvm::MachineFunction &MF) = 0;
};

} // namespace rafuzz

#endif
