/* Spells a triple that names its AMDGPU processor in a way that a given llc takes. */
#pragma once

#include "llc/ms-llc-find.h"

/* Normalised `options`, to free, with "-mtriple=amdgpu9.00" as "-mtriple=amdgcn -mcpu=gfx900" if
 * this llc would reject it. Blocks if llc must be asked. */
char **ms_llc_respell_triple(const MsLlc *llc, const char *const *options);
