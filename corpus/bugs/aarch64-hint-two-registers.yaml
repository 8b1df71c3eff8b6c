summary: one register inherits another's latest adrp
versions: 19 to main
files: [findings/aarch64-hint-two-registers.mir]
found:
  verdict: wrong
  pass: aarch64-collect-loh
  witness: Linker
  tracker: none found
recognize:
  titles: 'wrong in aarch64-collect-loh \(aarch64\): (an AdrpAdrp hint joins two different registers|another definition reaches into a hint)'
  sign: "joins two|begins the hint AdrpAdrp.*= (ADDXri|LDR[XW]ui) [^\n]*@[^\n]*\n *also defines"
fix: |
  Target/AArch64/AArch64CollectLOH.cpp
  349a
    OpInfo.LastADRP = nullptr;
