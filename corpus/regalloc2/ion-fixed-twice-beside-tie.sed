# For src/ion/liveranges.rs of regalloc2 0.12.2. It confirms the cause, and is not meant to be merged.
/pub fn fixup_multi_fixed_vregs/,$ {
  s/pos: u\.pos,/pos: if u.operand.pos() == OperandPos::Early { ProgPoint::before(u.pos.inst()) } else { u.pos },/
  s/from: pos,/from: ProgPoint::before(pos.inst()),/
}
