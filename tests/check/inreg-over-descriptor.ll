; RUN: llc -mcpu=gfx90a %s -o -
; The argument goes in s0, a part of the scratch descriptor, through which the epilogue then reloads v40.
target triple = "amdgcn-amd-amdhsa"

declare void @callee(i32 inreg)

define void @caller() {
  call void @callee(i32 inreg 7)
  ret void
}
