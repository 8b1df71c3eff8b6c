// The body of a function as text, over variables in allocas that are promoted
// later. So any flow of control gets its PHIs.
//
// A template is instructions, separated by semicolons, on values of one type:
//
//   #T  the type, #E its element, #M its mask, #I integers of its shape,
//       #W integers twice as wide, #D the type with twice the lanes
//   #a to #d   a variable's value, the same at each mention. #_ is any
//   #r to #u   a result, which then goes to a variable
//              After either, {TYPE} names another type at the first mention
//   #p  an address to load from, #q one to store to, #i one that never changes,
//       #o a new object on the stack. #P is the type of the first three
//   #k{N}  a number below N, #L a lane, #C{N} the constant N, #K any constant,
//          #B the largest shift, #S a shuffle's mask
//   #[X|Y] one of those
//   #n  from two to four, the same throughout. #*{X} is so many X, with commas
//   #X{V}  spreads the #n fields of V over variables
//   %1  a temporary

#ifndef RAFUZZ_GENERATORS_IR_WRITER_H
#define RAFUZZ_GENERATORS_IR_WRITER_H

#include "generators/Dice.h"
#include "generators/ir/Offers.h"

#include "llvm/ADT/Twine.h"

namespace rafuzz::gen::ir {

class Writer {
public:
  /// The names of variables' allocas, and of nothing else, begin with this.
  static constexpr llvm::StringLiteral VariablePrefix = "v.";

  struct Variable {
    std::string Type, Home;
    /// Unless this is empty, the variable is poison until it is first written,
    /// and this flag tells whether it has been.
    std::string Guard;
  };

  Writer(const Offers &Offered, std::string Name)
      : Offered(Offered), Name(std::move(Name)) {}

  void addVariable(llvm::StringRef Type, bool IsGuarded);
  /// Gives each variable that is not guarded a value from the buffer.
  void initialize();
  llvm::ArrayRef<Variable> variables() const { return Variables; }
  /// That of some variable.
  std::string anyType();
  /// Most steps then work on the first \p Count variables of their type.
  void focusOn(unsigned Count) { Focus = Count; }

  std::string read(llvm::StringRef Type);
  std::string read(const Variable &Which);
  void write(llvm::StringRef Type, llvm::StringRef Value);
  /// Stores \p Value among the function's results.
  void publish(llvm::StringRef Type, llvm::StringRef Value);

  /// Adds the instructions of \p Template, and gives the name of its `%0`.
  std::string expand(llvm::StringRef Template, llvm::StringRef Type);
  /// Adds `%name = Instruction`, and gives the name.
  std::string compute(const llvm::Twine &Instruction);
  void add(const llvm::Twine &Line) { Body += "  " + Line.str() + "\n"; }
  void begin(const llvm::Twine &Label) { Body += Label.str() + ":\n"; }
  std::string freshName(llvm::StringRef Stem);

  /// Adds a function to the module, and gives its name.
  std::string declare(const llvm::Twine &Before, const llvm::Twine &After);
  /// In the entry block.
  std::string allocate(const llvm::Twine &What);
  llvm::StringRef pointerType() const {
    return Offered.Target.IsGPU ? "ptr addrspace(1)" : "ptr";
  }

  Dice Roll;
  const Offers &Offered;
  const std::string Name;
  std::string Declarations, Allocas, Body;

private:
  class Expansion;

  const Variable *choose(llvm::StringRef Type);
  std::string fresh(llvm::StringRef Type);
  std::string constant(llvm::StringRef Type);
  std::string address(unsigned Offset);
  std::string output();

  std::vector<Variable> Variables;
  const Variable *LastRead = nullptr;
  bool HasValues = false;
  unsigned Focus = 0, NumNames = 0, NumOutputs = 0;
};

} // namespace rafuzz::gen::ir

#endif
