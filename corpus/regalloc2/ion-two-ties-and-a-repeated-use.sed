# For src/ion/liveranges.rs of regalloc2 0.12.2. It confirms the cause, and is not meant to be merged.
/let mut reused_input = None;/a\
let ties: SmallVec<[usize; 4]> = self.func.inst_operands(inst).iter()\
    .filter_map(|op| if let OperandConstraint::Reuse(at) = op.constraint() { Some(at) } else { None }).collect();
s/&& reused_input.unwrap() != operand.vreg() =>/\&\& (reused_input.unwrap() != operand.vreg() || (ties.len() > 1 \&\& i != ties[0])) =>/
