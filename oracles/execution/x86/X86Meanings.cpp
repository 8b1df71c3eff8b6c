#include "oracles/execution/x86/X86Meanings.h"

using namespace llvm;

namespace rafuzz::exec::x86 {

Cells condition(Translator &T, unsigned Code) {
  auto Less = [&] {
    return T.apply(Micro::Xor, T.flag(Translator::Sign),
                   T.flag(Translator::Overflow));
  };
  auto OrEqual = [&](Cells Other) {
    return T.apply(Micro::Or, Other, T.flag(Translator::Zero));
  };
  static constexpr Translator::Flag Plain[] = {
      Translator::Overflow, Translator::Carry, Translator::Zero,
      Translator::Carry,    Translator::Sign,  Translator::Parity};
  unsigned Test = Code / 2 % 8;
  Cells Holds = Test < 6 ? T.flag(Plain[Test]) : Less();
  if (Test == 3 || Test == 7)
    Holds = OrEqual(Holds);
  return Code % 2 ? T.isZero(Holds) : Holds;
}

namespace {

int64_t lastImmediate(const Operation &O) {
  return O.T.operand(O.T.instr().getDesc().getNumOperands() - 1).getImm();
}

/// For results whose flags the generators never read.
Cells spoilingFlags(Operation &O, Cells Result) {
  if (!O.T.instr().getDesc().implicit_defs().empty())
    O.T.emit({Micro::Scramble, O.T.flags()});
  return Result;
}

template <Micro Kind> Cells logic(Operation &O) {
  Cells Result = O.T.apply(Kind, O.In[0], O.In[1]);
  O.T.setFlagsFrom(Result);
  return Result;
}

template <Micro Kind> Cells plain(Operation &O) {
  return spoilingFlags(O, O.T.apply(Kind, O.In[0], O.In[1]));
}

template <int64_t Value> Cells filled(Operation &O) {
  return spoilingFlags(O, O.T.signExtend(O.T.constant(Value), O.Size));
}

template <int64_t Step> Cells stepped(Operation &O) {
  return spoilingFlags(O, O.T.apply(Micro::Add, O.In[0], Step));
}

Cells insertLane(Operation &O) {
  Cells Result = O.T.temporary(O.Size), Lane = O.In[1];
  O.T.move(Result, O.In[0]);
  O.T.move(Result.slice(lastImmediate(O) * Lane.Size % O.Size, Lane.Size),
           Lane);
  return Result;
}

template <bool IsLeft> Cells doubleShift(Operation &O) {
  int64_t Count = lastImmediate(O);
  return spoilingFlags(
      O, O.T.apply(Micro::Or,
                   O.T.apply(IsLeft ? Micro::ShiftLeft : Micro::ShiftRight,
                             O.In[0], Count),
                   O.T.apply(IsLeft ? Micro::ShiftRight : Micro::ShiftLeft,
                             O.In[1], 8 * O.Size - Count)));
}

Cells subtractWithBorrow(Operation &O) {
  Cells NoBorrow = O.T.isZero(O.T.flag(Translator::Carry));
  Cells Inverted = O.T.apply(Micro::Xor, O.T.signExtend(O.In[1], O.Size), -1);
  return O.T.addSettingFlags(O.In[0], Inverted, NoBorrow, true);
}

Cells equalWords(Operation &O) {
  Cells Result = O.T.temporary(O.Size);
  for (unsigned Lane = 0; Lane < O.Size; Lane += 4) {
    Cells IsEqual =
        O.T.apply(Micro::Equal, O.In[0].slice(Lane, 4), O.In[1].slice(Lane, 4));
    O.T.move(Result.slice(Lane, 4), O.T.apply(Micro::Multiply, IsEqual, -1));
  }
  return Result;
}

template <unsigned Lane> Cells broadcast(Operation &O) {
  Cells Result = O.T.temporary(O.Size);
  for (unsigned Start = 0; Start < O.Size; Start += Lane)
    O.T.move(Result.slice(Start, Lane), O.In[0].slice(0, Lane));
  return Result;
}

/// The immediate is a truth table, indexed by one bit of each input.
Cells truthTable(Operation &O) {
  auto Table = uint8_t(lastImmediate(O));
  Cells Ones = O.T.signExtend(O.T.constant(-1), O.Size);
  Cells Result = O.T.zeroExtend(O.T.constant(0), O.Size);
  if (Table == 0xff)
    return Ones;
  for (unsigned Row = 0; Row < 8; ++Row) {
    if (!(Table >> Row & 1))
      continue;
    Cells Term = Ones;
    for (unsigned Input = 0; Input < 3; ++Input)
      Term = O.T.apply(Row & 4 >> Input ? Micro::And : Micro::AndNot, Term,
                       O.In[Input]);
    Result = O.T.apply(Micro::Or, Result, Term);
  }
  return Result;
}

Cells blendLanes(Operation &O, Cells Mask, unsigned Lane, unsigned Period,
                 Cells IfSet, Cells IfClear) {
  Cells Result = O.T.temporary(O.Size);
  for (unsigned Start = 0; Start < O.Size; Start += Lane)
    O.T.emit({Micro::Select, Result.slice(Start, Lane),
              O.T.bit(Mask, Start / Lane % Period), IfSet.slice(Start, Lane),
              IfClear.slice(Start, Lane)});
  return Result;
}

template <unsigned Lane> Cells blendByImmediate(Operation &O) {
  return blendLanes(O, O.In[2], Lane, 8, O.In[1], O.In[0]);
}

template <unsigned Lane> Cells blendByMask(Operation &O) {
  return blendLanes(O, O.In[0], Lane, 64, O.In[2], O.In[1]);
}

template <unsigned Lane> Cells maskedMove(Operation &O) {
  return blendLanes(O, O.In[1], Lane, 64, O.In[2], O.In[0]);
}

/// The digits in the name say which inputs are multiplied and which is added.
Cells fusedMultiply(Operation &O) {
  size_t Digits = O.Name.find_first_of("123");
  auto Input = [&](unsigned Place) {
    return O.In[O.Name[Digits + Place] - '1'];
  };
  Cells Kind = O.T.constant(O.Name.contains("PD") + 2 * O.Name.contains("SUB"));
  Cells Inputs[] = {Kind, O.T.unordered(Input(0), Input(1)), Input(2)};
  return O.T.expand(O.T.abstract("fused multiplication", Inputs), 0, O.Size);
}

struct Rule {
  const char *Pattern;
  Meaning Apply;
};

/// Matched against the name of the register form.
const Rule Rules[] = {
    {"MOV[0-9]+r(r|r_NOREX|r_REV|i|i32|i64)|MOVSX[0-9]+rr[0-9]+(_NOREX)?",
     [](Operation &O) { return O.T.signExtend(O.In[0], O.Size); }},
    {"MOVZX[0-9]+rr[0-9]+(_NOREX)?|V?MOV(APS|UPS|APD|UPD|DQA|DQU)(32|64)?"
     "(Y|Z|Z128|Z256)?rr",
     [](Operation &O) { return O.T.zeroExtend(O.In[0], O.Size); }},
    {"MOV32r0|.*_SET0|(AVX512_)?FsFLD0S[SD]|KSET0.", filled<0>},
    {".*_SETALLONES|KSET1.", filled<-1>},
    {"ADD[0-9]+r.*",
     [](Operation &O) {
       return O.T.addSettingFlags(O.In[0], O.In[1], O.T.constant(0), false);
     }},
    {"ADC[0-9]+r.*",
     [](Operation &O) {
       return O.T.addSettingFlags(O.In[0], O.In[1], O.T.flag(Translator::Carry),
                                  false);
     }},
    {"(SUB|CMP)[0-9]+r.*",
     [](Operation &O) {
       return O.T.subtractSettingFlags(O.In[0], O.In[1], true);
     }},
    {"SBB[0-9]+r.*", subtractWithBorrow},
    {"NEG[0-9]+r",
     [](Operation &O) {
       return O.T.subtractSettingFlags(O.T.constant(0, O.Size), O.In[0], true);
     }},
    {"(AND|TEST)[0-9]+r.*", logic<Micro::And>},
    {"OR[0-9]+r.*", logic<Micro::Or>},
    {"XOR[0-9]+r.*", logic<Micro::Xor>},
    {"INC[0-9]+r", stepped<1>},
    {"DEC[0-9]+r", stepped<-1>},
    {"IMUL[0-9]+rr.*", plain<Micro::Multiply>},
    {"SHL[0-9]+ri", plain<Micro::ShiftLeft>},
    {"SHR[0-9]+ri", plain<Micro::ShiftRight>},
    {"SHLD[0-9]+rri8", doubleShift<true>},
    {"SHRD[0-9]+rri8", doubleShift<false>},
    {"CMOV[0-9]+rr",
     [](Operation &O) {
       return O.T.select(condition(O.T, lastImmediate(O)), O.In[1], O.In[0]);
     }},
    {"SETCCr", [](Operation &O) { return condition(O.T, lastImmediate(O)); }},
    {"V?(PXOR[DQ]?|XORP[SD])(Y|Z|Z128|Z256)?rr|KXOR.(rr|kk)",
     plain<Micro::Xor>},
    {"V?(PAND[DQ]?|ANDP[SD])(Y|Z|Z128|Z256)?rr", plain<Micro::And>},
    {"V?(POR[DQ]?|ORP[SD])(Y|Z|Z128|Z256)?rr", plain<Micro::Or>},
    {"V?(PANDN[DQ]?|ANDNP[SD])(Y|Z|Z128|Z256)?rr",
     [](Operation &O) { return O.T.apply(Micro::AndNot, O.In[1], O.In[0]); }},
    {"KXNOR.(rr|kk)",
     [](Operation &O) {
       return O.T.apply(Micro::Xor, O.T.apply(Micro::Xor, O.In[0], O.In[1]),
                        -1);
     }},
    {"VEXTRACT[FI](128|32[xX]4Z|64[xX]4Z)rri?",
     [](Operation &O) {
       return O.In[0].slice(lastImmediate(O) * O.Size % O.In[0].Size, O.Size);
     }},
    {"VINSERT[FI](128|(32[xX][48]|64[xX][24])Z(256)?)rri?", insertLane},
    {"VPBROADCASTBYrr", broadcast<1>},
    {"VPBROADCASTWYrr", broadcast<2>},
    {"V(PBROADCASTD|BROADCASTSS)Yrr", broadcast<4>},
    {"V(PBROADCASTQ|BROADCASTSD)Yrr", broadcast<8>},
    {"V?PCMPEQDY?rr", equalWords},
    {"VPTERNLOG.Z(128|256)?rri", truthTable},
    {"V?PBLENDWY?rri", blendByImmediate<2>},
    {"V(PBLENDD|BLENDPS)Y?rri", blendByImmediate<4>},
    {"VPBLENDMDZ(128|256)?rrk", blendByMask<4>},
    {"VPBLENDMQZ(128|256)?rrk", blendByMask<8>},
    {"VMOVDQA32Z(128|256)?rrk", maskedMove<4>},
    {"VMOVDQA64Z(128|256)?rrk", maskedMove<8>},
    {"VFM(ADD|SUB)(132|213|231)P[SD](Y|Z|Z128|Z256)?r", fusedMultiply},
};

} // namespace

Meaning meaningOf(StringRef Name) {
  for (const Rule &Each : Rules)
    if (matches(Each.Pattern, Name))
      return Each.Apply;
  return nullptr;
}

} // namespace rafuzz::exec::x86
