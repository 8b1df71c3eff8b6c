; llc
; expect 19: wrong greedy
; expect 22 23 main: correct
; Wrong on LLVM 19, right on 22. The machine verifier is silent.
; An early-clobber output must share no register with any input, an undefined one included.
target triple = "aarch64-linux-gnu"
define void @distinct(ptr %out) {
  %sum = call i64 asm sideeffect "// $0 $1 $2", "=&r,r,r"(i64 undef, ptr %out)
  store i64 %sum, ptr %out
  ret void
}
