; llc -mtriple=aarch64 -mattr=+sme2 -force-streaming -enable-subreg-liveness
; expect 22: wrong aarch64-expand-pseudo
; The pseudo that gathers two strided registers into a pair needs z0 and z1 swapped, and its expansion copies z1 to z0 and then z0 back to z1.
define void @mirror_columns(ptr %a, ptr %b, ptr %c, ptr %d, target("aarch64.svcount") %pn, ptr %out) nounwind {
  %la = call {<vscale x 16 x i8>, <vscale x 16 x i8>} @llvm.aarch64.sve.ld1.pn.x2.nxv16i8(target("aarch64.svcount") %pn, ptr %a)
  %lb = call {<vscale x 16 x i8>, <vscale x 16 x i8>} @llvm.aarch64.sve.ld1.pn.x2.nxv16i8(target("aarch64.svcount") %pn, ptr %b)
  %a0 = extractvalue {<vscale x 16 x i8>, <vscale x 16 x i8>} %la, 0
  %a1 = extractvalue {<vscale x 16 x i8>, <vscale x 16 x i8>} %la, 1
  %b0 = extractvalue {<vscale x 16 x i8>, <vscale x 16 x i8>} %lb, 0
  %b1 = extractvalue {<vscale x 16 x i8>, <vscale x 16 x i8>} %lb, 1
  call void @llvm.aarch64.sve.st1.pn.x2.nxv16i8(<vscale x 16 x i8> %a0, <vscale x 16 x i8> %b0, target("aarch64.svcount") %pn, ptr %c)
  call void @llvm.aarch64.sve.st1.pn.x2.nxv16i8(<vscale x 16 x i8> %b1, <vscale x 16 x i8> %a1, target("aarch64.svcount") %pn, ptr %d)
  ret void
}
