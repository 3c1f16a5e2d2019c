; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 < %s
; LDS outside a kernel becomes a trap, which on this processor reads a register.
@t = addrspace(3) global i32 poison
define void @f(ptr addrspace(1) %p, i32 %n, i32 %m) {
  %a = icmp eq i32 %n, 0
  br i1 %a, label %first, label %middle
first:
  %w = load i32, ptr addrspace(1) %p
  store i32 %w, ptr addrspace(3) @t
  br label %middle
middle:
  %b = icmp ne i32 %m, 99
  br i1 %b, label %second, label %end
second:
  %v = load i32, ptr addrspace(3) @t
  store i32 %v, ptr addrspace(1) %p
  br label %end
end:
  ret void
}
