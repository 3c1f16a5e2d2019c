; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o -
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr addrspace(1) %p, i32 %a, ptr addrspace(4) inreg %k) {
entry:
  %c = icmp ult i32 %a, 5
  br i1 %c, label %then, label %join
then:
  %l = load volatile i64, ptr addrspace(4) %k
  store volatile i64 %l, ptr addrspace(1) %p
  %fr = freeze i1 poison
  br label %join
join:
  %v = phi i1 [false, %entry], [%fr, %then]
  %z = zext i1 %v to i32
  store volatile i32 %z, ptr addrspace(1) %p
  ret void
}
