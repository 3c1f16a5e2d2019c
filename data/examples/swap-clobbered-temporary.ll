; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o -
target triple = "amdgcn-amd-amdhsa"
define {i32, i32} @f(i32 %a, i32 %b) {
  %t = call i32 asm "v_add_u32 $0, 1, $0", "={v2},0"(i32 %a)
  %r0 = insertvalue {i32, i32} poison, i32 %b, 0
  %r1 = insertvalue {i32, i32} %r0, i32 %t, 1
  ret {i32, i32} %r1
}
