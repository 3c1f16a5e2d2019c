target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @preloaded(ptr inreg %p, i32 inreg %x) {
  store i32 %x, ptr %p
  ret void
}
