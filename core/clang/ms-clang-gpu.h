/* What OpenCL and HIP need where clang finds no ROCm. The caller frees what is returned. */
#pragma once

#include "llc/ms-llc-find.h"

#define MS_GPU_TRIPLE "amdgcn-amd-amdhsa"
/* The oldest that has today's instructions, and so one that every clang and llc knows. */
#define MS_GPU_PROCESSOR "gfx900"

/* The path of libclc's bitcode for MS_GPU_TRIPLE, or NULL. */
char *ms_gpu_find_libclc(const MsLlc *clang);
/* Writes Mirscope's own hip/hip_runtime.h to the user's cache, and gives the folder to include. */
char *ms_gpu_provide_hip_header(GError **error);
