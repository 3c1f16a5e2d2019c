; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o -
target triple = "amdgcn-amd-amdhsa"
define void @join(i32 inreg %c, float %f, half %x, ptr addrspace(1) %p) {
entry:
  %h = call half @llvm.fptrunc.round.f16.f32(float %f, metadata !"round.upward")
  store volatile half %h, ptr addrspace(1) %p
  %z = icmp eq i32 %c, 0
  br i1 %z, label %join, label %then
then:
  %sq = fmul half %x, %x
  store volatile half %sq, ptr addrspace(1) %p
  br label %join
join:
  %r = fadd half %x, 0xH3555
  store volatile half %r, ptr addrspace(1) %p
  ret void
}
