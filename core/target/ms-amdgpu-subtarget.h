/* The processor and features of an AMDGPU target, resolved as LLVM's GCNSubtarget resolves them. */
#pragma once

#include "target/ms-target.h"

/* The values are the major versions, so they compare in order. */
typedef enum {
  MS_GFX_NONE = 0, /* Not an amdgcn target. */
  MS_GFX6 = 6,
  MS_GFX7,
  MS_GFX8,
  MS_GFX9,
  MS_GFX10,
  MS_GFX11,
  MS_GFX12,
  MS_GFX13,
} MsGeneration;

MsGeneration ms_amdgpu_generation(const MsTarget *target);
/* 32 or 64. */
uint32_t ms_amdgpu_wave_size(const MsTarget *target);
/* `name` is as -mattr spells it, without a sign: "dpp", "real-true16". One hash lookup. */
bool ms_amdgpu_has_feature(const MsTarget *target, const char *name);
/* Whether the target names a processor that LLVM knows, and so does not run on the default one. */
bool ms_amdgpu_has_processor(const MsTarget *target);
