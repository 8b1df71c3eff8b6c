; llc -mtriple=x86_64-unknown-linux-gnu -enable-ipra
; expect 22 23 main: correct
; The mask that @leaf gives its callers leaves out rbp, which it saves as its frame pointer.
define void @leaf() "frame-pointer"="all" { ret void }
define void @f() "frame-pointer"="all" "stackrealign" {
  %object = alloca i32
  store volatile i32 0, ptr %object
  call void @leaf()
  ret void
}
