; Kernels that each have another cause for their occupancy or their count of registers.
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [10000 x i32] poison

declare void @elsewhere()

define amdgpu_kernel void @light(ptr addrspace(1) %out) #0 {
  store i32 1, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @by_lds() #0 {
  store volatile i32 1, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @by_sgprs() #0 {
  call void asm sideeffect "", "~{s99}"()
  ret void
}

define amdgpu_kernel void @by_group() "amdgpu-flat-work-group-size"="896,896" {
  ret void
}

define amdgpu_kernel void @by_attribute() "amdgpu-flat-work-group-size"="1,64" "amdgpu-waves-per-eu"="1,2" {
  ret void
}

define internal void @hungry() noinline #0 {
  %slot = alloca [8 x i32], addrspace(5)
  store volatile i32 1, ptr addrspace(5) %slot
  call void asm sideeffect "", "~{v120}"()
  ret void
}

define void @between() noinline #0 {
  call void @hungry()
  ret void
}

define amdgpu_kernel void @by_callee() #0 {
  call void @between()
  ret void
}

define amdgpu_kernel void @by_unseen() #0 {
  call void @elsewhere()
  ret void
}

define amdgpu_kernel void @spills_sgprs() #0 {
  %a = call <16 x i32> asm sideeffect "", "=s"()
  %b = call <16 x i32> asm sideeffect "", "=s"()
  %c = call <16 x i32> asm sideeffect "", "=s"()
  %d = call <16 x i32> asm sideeffect "", "=s"()
  %e = call <16 x i32> asm sideeffect "", "=s"()
  %f = call <16 x i32> asm sideeffect "", "=s"()
  %g = call <16 x i32> asm sideeffect "", "=s"()
  call void asm sideeffect "", "s,s,s"(<16 x i32> %a, <16 x i32> %b, <16 x i32> %c)
  call void asm sideeffect "", "s,s"(<16 x i32> %d, <16 x i32> %e)
  call void asm sideeffect "", "s,s"(<16 x i32> %f, <16 x i32> %g)
  ret void
}

define amdgpu_kernel void @spills_vgprs() #1 {
  %a = call <16 x i32> asm sideeffect "", "=v"()
  %b = call <16 x i32> asm sideeffect "", "=v"()
  %c = call <16 x i32> asm sideeffect "", "=v"()
  call void asm sideeffect "", "v"(<16 x i32> %a)
  call void asm sideeffect "", "v"(<16 x i32> %b)
  call void asm sideeffect "", "v"(<16 x i32> %c)
  ret void
}

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,256" }
attributes #1 = { nounwind "amdgpu-num-vgpr"="40" }
