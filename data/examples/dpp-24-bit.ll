; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o -
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %p, i32 %a, i32 %b) {
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 %a, i32 273, i32 15, i32 15, i1 false)
  %m = call i32 @llvm.amdgcn.mul.u24(i32 %d, i32 %b)
  store i32 %m, ptr addrspace(1) %p
  ret void
}
define void @plain(ptr addrspace(1) %p, i32 %a, i32 %b) {
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 %a, i32 273, i32 15, i32 15, i1 false)
  %x = and i32 %d, 16777215
  %y = and i32 %b, 16777215
  %m = mul i32 %x, %y
  store i32 %m, ptr addrspace(1) %p
  ret void
}
