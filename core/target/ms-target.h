/* The machine that a function is compiled for: a back end, a processor and its features.
 *
 * A target is immutable and reference-counted. */
#pragma once

#include "target/ms-arch.h"

/* The three llc options that choose a target. A NULL member is not stated. Owns nothing. */
typedef struct {
  const char *triple;
  const char *cpu;
  const char *features; /* As -mattr takes them: "+wavefrontsize64,-real-true16". */
} MsTargetSpec;

typedef struct MsTarget MsTarget;

/* Never fails: an unstated or unknown triple gives the generic architecture, and an unknown
 * processor gives the back end's default one, as in llc. `cpu` wins over one that the triple names.
 */
MsTarget *ms_target_new(const MsTargetSpec *spec);
MsTarget *ms_target_ref(MsTarget *target);
void ms_target_unref(MsTarget *target);

const MsArch *ms_target_arch(const MsTarget *target);
/* What the target was made from, with the triple's processor as `cpu`. It owns the strings. */
const MsTargetSpec *ms_target_spec(const MsTarget *target);
/* A few words for the user: "gfx900 · wave64", "x86_64". The target owns them. */
const char *ms_target_label(const MsTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTarget, ms_target_unref)
