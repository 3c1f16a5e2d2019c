/* Random functions for gfx900 in which all that a pass adds is needed, so that few mutants of its
 * result are harmless. Each writer appends the blocks of one function. */
#pragma once

#include <glib.h>

typedef void (*MsSharpWriter)(GString *out, GRand *random);

/* Nested divergent branches and loops. Every truth value is a new one, and every PHI is stored. */
void ms_sharp_masks(GString *out, GRand *random);
/* A DPP move whose `old` is the identity of its one use, with any control and masks. */
void ms_sharp_folds(GString *out, GRand *random);
