// The source of the .ll files beside it, which are in LLVM 19's syntax so that
// every supported llc reads them:
//
//   clang-19 --target=ARCH-linux-gnu -O2 -ffreestanding -fno-ident -S -emit-llvm
//     kernels.c -o kernels-ARCH.ll

typedef unsigned long Word;
void observe(Word);
double measure(double);

Word fibonacci(Word Count) {
  Word A = 0, B = 1, C = 2;
  while (Count--) {
    Word Oldest = A;
    A = B;
    B = C;
    C = Oldest + B;
    observe(Oldest);
  }
  return A ^ B;
}

void mix(Word *State, const Word *Key, int Rounds) {
  Word V[16];
#pragma unroll
  for (int I = 0; I < 16; ++I)
    V[I] = State[I] * Key[I];
  while (Rounds--) {
#pragma unroll
    for (int I = 0; I < 16; ++I)
      V[I] += V[(I + 5) % 16] < V[(I + 9) % 16] ? V[(I + 3) % 16] >> 7 : Key[I];
    observe(V[0]);
  }
#pragma unroll
  for (int I = 0; I < 16; ++I)
    State[I] = V[I];
}

double integrate(double From, double To, int Steps) {
  double Sum = 0, Width = (To - From) / Steps;
  for (int I = 0; I < Steps; ++I)
    Sum += measure(From + I * Width) * Width - measure(Sum);
  return Sum;
}

void exchange(Word *A, Word *B, Word *C) {
  Word First = *A;
  *B = 1;
  *A = *C;
  *C = First;
}

Word interpret(const unsigned char *Code, Word *Stack) {
  for (Word Top = 0;;)
    switch (*Code++) {
    case 0:
      return Top;
    case 1:
      *Stack++ = Top;
      break;
    case 2:
      Top -= *--Stack;
      break;
    case 3:
      Top /= *Code++ | 1;
      break;
    case 4:
      observe(Top);
      break;
    default:
      __asm__("" : "=&r"(Top) : "r"(Top), "r"(Stack));
    }
}

#ifdef __aarch64__
#include <arm_neon.h>

void rotate(unsigned *Pixels, int Count) {
  for (int I = 0; I < Count; ++I) {
    uint32x4x3_t In = vld3q_u32(Pixels + 12 * I);
    uint32x4x3_t Out = {{In.val[1], In.val[2], In.val[0] + In.val[1]}};
    vst3q_u32(Pixels + 12 * I, Out);
  }
}
#endif
