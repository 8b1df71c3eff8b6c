#include "oracles/rules/riscv/Modes.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz::riscv {

static constexpr unsigned LeastVectorBits = 64, MostVectorBits = 1 << 16;

std::optional<VectorType> VectorType::decode(uint64_t Bits) {
  if (Bits >> 9 || (Bits & 7) == 4 || Bits & 32)
    return std::nullopt;
  return VectorType{unsigned(Bits >> 3 & 3) + 3, SignExtend32<3>(Bits),
                    !(Bits & 64), !(Bits & 128), bool(Bits & 256)};
}

unsigned widthOperand(const MachineInstr &MI, const Opcode &Info) {
  return MI.getDesc().getNumOperands() - 1 - Info.Shape.HasPolicy;
}

VectorType VectorType::of(const MachineInstr &MI, const Opcode &Info) {
  // An operation on masks names no width, and a grouping to go with bytes.
  int64_t Log = MI.getOperand(widthOperand(MI, Info)).getImm();
  return {unsigned(std::clamp<int64_t>(Log, 3, 6)),
          SignExtend32<3>(Info.Shape.Grouping)};
}

uint64_t VectorType::modes() const {
  uint64_t All = mode::width(LogWidth) | mode::group(LogGroup) |
                 mode::ratio(logRatio()) |
                 (LogGroup <= 0 ? mode::OneRegister : 0) |
                 (KeepsTail ? mode::KeepsTail : mode::IgnoresTail) |
                 (KeepsMasked ? mode::KeepsMasked : 0) |
                 (IsAlternative ? mode::Alternative : mode::Usual);
  for (unsigned Log = 3; Log <= LogWidth; ++Log)
    All |= mode::widthAtLeast(Log);
  return All;
}

std::string VectorType::text() const {
  return formatv("e{0}, m{1}{2}", 1 << LogWidth, LogGroup < 0 ? "f" : "",
                 1 << std::abs(LogGroup));
}

bool keepsLength(const MachineInstr &MI, const OpcodeTable &Table) {
  return Table.isZero(MI.getOperand(0)) && Table.isZero(MI.getOperand(1));
}

static unsigned bitsByOption(StringRef Name) {
  const auto *Option =
      static_cast<cl::opt<int> *>(cl::getRegisteredOptions().lookup(Name));
  return Option ? std::max(Option->getValue(), 0) : 0;
}

std::pair<unsigned, bool> leastVectorScale(const MachineFunction &MF) {
  unsigned Least = bitsByOption("riscv-v-vector-bits-min") / LeastVectorBits;
  unsigned Most = bitsByOption("riscv-v-vector-bits-max") / LeastVectorBits;
  if (Attribute Range = MF.getFunction().getFnAttribute(Attribute::VScaleRange);
      Range.isValid()) {
    Least = Least ? Least : Range.getVScaleRangeMin();
    Most = Most ? Most : Range.getVScaleRangeMax().value_or(0);
  }
  // Each of these features implies those before it.
  for (unsigned Bits = Least ? 0 : LeastVectorBits;
       Bits && Bits <= MostVectorBits &&
       MF.getSubtarget().checkFeatures(formatv("+zvl{0}b", Bits).str());
       Bits *= 2)
    Least = Bits / LeastVectorBits;
  return {Least, Least == (Most ? Most : MostVectorBits / LeastVectorBits)};
}

} // namespace rafuzz::riscv
