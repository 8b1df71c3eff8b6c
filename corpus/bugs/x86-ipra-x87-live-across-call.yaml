summary: interprocedural allocation keeps an x87 value across a call
versions: 19 to main
files: [regressions/x86-ipra-x87-live-across-call.ll]
recognize:
  titles: 'wrong in x86-fp-stackifier \(x86\): an x87 value is kept across a call|crash in x86-fp-stackifier \(x86\): Access past stack top!'
  cure: enable-ipra=0
