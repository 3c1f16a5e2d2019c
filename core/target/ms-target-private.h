/* The inside of a target, private to this folder. */
#pragma once

#include "target/ms-table.h"

struct MsTarget {
  const MsArch *arch;
  MsTargetSpec spec;
  char *label;

  /* These are zero unless the back end is AMDGPU. */
  const MsProcessor *processor;
  MsFeatureSet features;
  MsGeneration generation;
  uint32_t wave_size;
  uint32_t mode; /* LLVM's HwMode, which chooses some operands' register classes. */
};

/* The assembler's name for `value` on the target's processor, or NULL. */
const char *ms_amdgpu_symbol(const MsTarget *target, MsSymbolKind kind, uint32_t value);
/* Fills in the AMDGPU members from `spec`. */
void ms_amdgpu_resolve_subtarget(MsTarget *target);
