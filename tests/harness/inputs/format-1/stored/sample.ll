target triple = "x86_64-linux-gnu"
define i32 @twice(i32 %a, i32 %b) {
  %c = sub i32 %a, %b
  %d = mul i32 %c, %a
  ret i32 %d
}
