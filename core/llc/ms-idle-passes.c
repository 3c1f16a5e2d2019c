#include "llc/ms-idle-passes.h"

#include <string.h>

enum {
  NEWEST_KNOWN = 22
};

#define VARIABLES MS_WORDS("#dbg_", "@llvm.dbg.", "debugify")
#define TILES MS_WORDS("amx", "tile")
#define AGPRS MS_WORDS("gfx908", "gfx90a", "gfx94", "gfx95", "gfx9-4", "mai-insts")
#define FROM_GFX11 MS_WORDS("gfx11", "gfx12", "gfx13", "vopd")

/* Each pass starts by asking for an attribute, an intrinsic or a feature. No module or option has
 * that without one of these in its text. */
static const struct {
  const char *argument;
  const char *const *signs;
} GATED[] = {
    {"amdgpu-insert-delay-alu", FROM_GFX11},
    {"amdgpu-lower-vgpr-encoding", MS_WORDS("gfx125", "gfx12-5", "gfx13", "1024-addressable")},
    {"amdgpu-mark-last-scratch-load", MS_WORDS("gfx12", "gfx13")},
    {"amdgpu-nsa-reassign", MS_WORDS("gfx1", "nsa-")},
    {"amdgpu-preload-kern-arg-prolog", MS_WORDS("inreg", "preload")},
    {"amdgpu-prepare-agpr-alloc", AGPRS},
    {"amdgpu-rewrite-agpr-copy-mfma", AGPRS},
    {"amdgpu-wait-sgpr-hazards", MS_WORDS("gfx12", "gfx13", "hazard")},
    {"fentry-insert", MS_WORDS("fentry")},
    {"fixup-statepoint-caller-saved", MS_WORDS("statepoint", "deopt", "unordered.atomic")},
    {"funclet-layout", MS_WORDS("personality")},
    {"gc-analysis", MS_WORDS("gc \"")},
    {"gcn-create-vopd", FROM_GFX11},
    {"kcfi", MS_WORDS("kcfi")},
    {"livedebugvalues", VARIABLES},
    {"livedebugvars", VARIABLES},
    {"machine-sanmd", MS_WORDS("pcsections")},
    {"patchable-function", MS_WORDS("patchable")},
    {"pseudo-probe-inserter", MS_WORDS("pseudo_probe", "pseudoprobe")},
    {"remove-loads-into-fake-uses", MS_WORDS("fake.use")},
    {"removeredundantdebugvalues", VARIABLES},
    {"si-insert-hard-clauses", MS_WORDS("gfx1", "clause")},
    {"stack-coloring", MS_WORDS("alloca", "byval", "lifetime")},
    {"stackmap-liveness", MS_WORDS("patchpoint")},
    {"tilepreconfig", TILES},
    {"x86-lower-tile-copy", TILES},
    {"x86-lvi-load", MS_WORDS("lvi")},
    {"x86-lvi-ret", MS_WORDS("lvi")},
    {"x86-return-thunks", MS_WORDS("thunk")},
    {"x86-seses", MS_WORDS("lvi", "seses")},
    {"x86-slh", MS_WORDS("speculative", "slh")},
    {"x86-tile-config", TILES},
    {"xray-instrumentation", MS_WORDS("xray", "function-instrument")},
};

static bool has_sign(const MsLlcJob *job, const char *sign) {
  for (const char *const *option = job->options; *option; option++) {
    if (strstr(*option, sign))
      return true;
  }
  return memmem(g_bytes_get_data(job->input, NULL), g_bytes_get_size(job->input), sign,
                strlen(sign)) != NULL;
}

/* A build of the user's own may have changed the very pass. MIR can hold anything, and bitcode
 * shows no text. */
static bool is_predictable(const MsLlcJob *job) {
  const char *text = g_bytes_get_data(job->input, NULL);
  return job->llc->is_packaged && job->llc->major <= NEWEST_KNOWN && !job->is_mir && text &&
         !g_str_has_prefix(text, "BC\xc0\xde") && !g_str_has_prefix(text, "\xde\xc0\x17\x0b") &&
         !ms_llc_options_have(job->options, MS_LLC_OPTION_OTHER);
}

bool ms_llc_pass_idles(const MsLlcJob *job, const char *argument) {
  size_t row = 0;
  while (row < G_N_ELEMENTS(GATED) && !g_str_equal(GATED[row].argument, argument))
    row++;
  if (row == G_N_ELEMENTS(GATED) || !is_predictable(job))
    return false;
  const char *const *sign = GATED[row].signs;
  while (*sign && !has_sign(job, *sign))
    sign++;
  return *sign == NULL;
}
