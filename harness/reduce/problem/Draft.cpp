#include "harness/reduce/problem/Draft.h"

#include <set>

using namespace llvm;

namespace rafuzz::problem {

Draft::Draft(const Problem &From)
    : M(From.M), Name(From.F.Name), Values(From.F.Values) {
  for (const problem::Block &B : From.F.Blocks)
    Blocks.push_back(
        {B.Phis, ArrayRef(From.F.Instructions).slice(B.Begin, B.End - B.Begin),
         B.Successors});
}

void eraseOperands(Instruction &I, function_ref<bool(const Operand &)> Goes) {
  std::vector<std::optional<unsigned>> Places;
  for (Operand &Each : std::exchange(I.Operands, {})) {
    if (Goes(Each)) {
      Places.emplace_back();
      continue;
    }
    if (Each.TiedTo) {
      Each.TiedTo = Places[*Each.TiedTo];
      Each.Part = Each.TiedTo ? Each.Part : std::nullopt;
    }
    Places.emplace_back(I.Operands.size());
    I.Operands.push_back(Each);
  }
  if (I.Operands.size() < Places.size() && I.Kind != Instruction::Exit)
    I.Kind = Instruction::Op;
}

std::vector<BlockId> Draft::predecessorsOf(BlockId Id) const {
  std::vector<BlockId> Found;
  for (auto [From, B] : enumerate(Blocks))
    if (is_contained(B.Successors, Id))
      Found.push_back(From);
  return Found;
}

/// Calls \p Visit with each mention of a value in \p Blocks.
static void
forEachMention(MutableArrayRef<Draft::Block> Blocks,
               function_ref<void(ValueId &, Operand::KindType)> Visit) {
  for (Draft::Block &B : Blocks) {
    for (Phi &Each : B.Phis) {
      Visit(Each.Value, Operand::Def);
      for (ValueId &Input : make_second_range(Each.Inputs))
        Visit(Input, Operand::Use);
    }
    for (Instruction &I : B.Code)
      for (Operand &Each : I.Operands)
        Visit(Each.Value, Each.Kind);
  }
}

void Draft::replaceUses(ValueId Old, ValueId New) {
  forEachMention(Blocks, [&](ValueId &Value, Operand::KindType Kind) {
    if (Kind == Operand::Use && Value == Old)
      Value = New;
  });
}

// The order stays as it is, as far as each block still follows a predecessor.
void Draft::orderReachableBlocks() {
  std::map<BlockId, BlockId> Numbers;
  std::vector<BlockId> Order;
  for (std::set<BlockId> Reached = {0}; !Reached.empty();) {
    BlockId Next = Reached.extract(Reached.begin()).value();
    if (!Numbers.emplace(Next, Order.size()).second)
      continue;
    Order.push_back(Next);
    Reached.insert(Blocks[Next].Successors.begin(),
                   Blocks[Next].Successors.end());
  }
  std::vector<Block> Ordered;
  for (BlockId Old : Order) {
    Block &B = Ordered.emplace_back(Blocks[Old]);
    for (BlockId &To : B.Successors)
      To = Numbers[To];
    for (Phi &Each : B.Phis)
      for (auto [From, Input] : std::exchange(Each.Inputs, {}))
        if (Numbers.contains(From) &&
            is_contained(Blocks[From].Successors, Old))
          Each.Inputs[Numbers[From]] = Input;
  }
  Blocks = std::move(Ordered);
}

/// Returns whether a PHI went, which leaves more undefined.
bool Draft::dropUndefined() {
  std::vector<bool> IsDefined(Values.size());
  forEachMention(Blocks, [&](ValueId &Value, Operand::KindType Kind) {
    if (Kind == Operand::Def)
      IsDefined[Value] = true;
  });
  size_t NumGone = 0;
  for (Block &B : Blocks) {
    NumGone += std::erase_if(B.Phis, [&](const Phi &Each) {
      return any_of(make_second_range(Each.Inputs),
                    [&](ValueId Input) { return !IsDefined[Input]; });
    });
    for (Instruction &I : B.Code)
      eraseOperands(
          I, [&](const Operand &Each) { return !IsDefined[Each.Value]; });
  }
  return NumGone;
}

void Draft::renumberValues() {
  std::vector<ClassId> Old = std::exchange(Values, {});
  std::vector<ValueId> Numbers(Old.size());
  forEachMention(Blocks, [&](ValueId &Value, Operand::KindType Kind) {
    if (Kind == Operand::Use)
      return;
    Numbers[Value] = Values.size();
    Values.push_back(Old[Value]);
  });
  forEachMention(Blocks, [&](ValueId &Value, auto) { Value = Numbers[Value]; });
}

Problem Draft::finish() && {
  orderReachableBlocks();
  // No generated function has these, so an allocator need not expect them.
  for (Block &B : Blocks) {
    if (B.Successors.size() == 1)
      B.Code.back().Operands.clear();
    for (const Phi &Each : B.Phis)
      if (Each.Inputs.size() == 1)
        replaceUses(Each.Value, Each.Inputs.begin()->second);
    erase_if(B.Phis, [](const Phi &Each) { return Each.Inputs.size() == 1; });
  }
  while (dropUndefined())
    ;
  renumberValues();
  Problem Made{std::move(M), {std::move(Name), std::move(Values), {}, {}}};
  std::vector<Instruction> &All = Made.F.Instructions;
  for (Block &B : Blocks) {
    InstructionId Begin = All.size();
    append_range(All, B.Code);
    Made.F.Blocks.push_back({Begin, InstructionId(All.size()),
                             std::move(B.Successors), std::move(B.Phis)});
  }
  return Made;
}

} // namespace rafuzz::problem
