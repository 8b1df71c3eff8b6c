; llc -mtriple=aarch64-linux-gnu
; trusts nothing
; expect 22 23: correct
; The signature includes the place of signing, with and without the instructions
; for that, and is checked by a return or ahead of a tail call.
declare void @g()

define void @by_hint() "branch-protection-pauth-lr" "sign-return-address"="all" {
  call void @g()
  ret void
}

define void @by_return() #0 {
  call void @g()
  ret void
}

define void @before_jump() #0 {
  call void @g()
  tail call void @g()
  ret void
}

attributes #0 = { "branch-protection-pauth-lr" "sign-return-address"="all" "sign-return-address-key"="b_key" "target-features"="+v9.5a,+pauth-lr" }
