// What judging an assignment needs to know of a machine, whether it is one of
// LLVM's targets or a neutral one.

#ifndef RAFUZZ_ORACLES_INTERFERENCE_REGISTERS_H
#define RAFUZZ_ORACLES_INTERFERENCE_REGISTERS_H

#include "oracles/interference/AccessGraph.h"

namespace rafuzz::interference {

class Registers {
public:
  virtual ~Registers() = default;

  virtual unsigned size() const = 0;
  virtual bool isReserved(uint32_t Reg) const = 0;
  /// Of a virtual variable.
  virtual unsigned classOf(const Variable &Of) const = 0;
  virtual bool isIn(uint32_t Reg, unsigned Class) const = 0;
  virtual std::string nameOfClass(unsigned Class) const = 0;
  /// Of the register or the slot that a variable of this kind has.
  virtual std::string nameOfPlace(Variable::KindType Kind,
                                  uint32_t Number) const = 0;

  // Only for a program that has masks.
  virtual solver::Placement placementOf(uint32_t Reg) const {
    return {Reg, {}};
  }
  virtual RegisterMember preservedPart(uint32_t /*Container*/,
                                       const uint32_t * /*Mask*/) const {
    return {};
  }
};

} // namespace rafuzz::interference

#endif
