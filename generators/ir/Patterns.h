// Parts of the regular expressions that say which types an operation takes.

#ifndef RAFUZZ_GENERATORS_IR_PATTERNS_H
#define RAFUZZ_GENERATORS_IR_PATTERNS_H

#define IR_INTEGER "i(8|16|32|64|128)"
#define IR_FLOAT "(half|bfloat|float|double|fp128|x86_fp80)"
#define IR_NUMBER "(" IR_INTEGER "|" IR_FLOAT ")"

#define IR_SCALAR(Element) "^" Element "$"
#define IR_FIXED(Element) "^<[0-9]+ x " Element ">$"
#define IR_SCALABLE(Element) "^<vscale x [0-9]+ x " Element ">$"
#define IR_VECTOR(Element) "^<.* " Element ">$"
#define IR_ANY(Element) "^(<.* )?" Element ">?$"

#endif
