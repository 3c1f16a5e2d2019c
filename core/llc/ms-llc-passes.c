#include "llc/ms-llc-passes.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *title;
  const char *argument;
} PassName;

static const PassName NAMES[] = {
#include "llc/ms-llc-pass-names.inc"
};

static const PassName IR_NAMES[] = {
#include "llc/ms-ir-pass-names.inc"
};

/* Not livevars, liveintervals or livedebugvars, which set flags or take instructions out. */
static const char *const ANALYSES[] = {
    "RegUsageInfoCollector",
    "amdgpu-resource-usage",
    "cseinfo",
    "edge-bundles",
    "gisel-known-bits",
    "lazy-machine-block-freq",
    "liveregmatrix",
    "livestacks",
    "machine-block-freq",
    "machine-cycles",
    "machine-domfrontier",
    "machine-loops",
    "machine-opt-remark-emitter",
    "machine-trace-metrics",
    "machine-uniformity",
    "machinedomtree",
    "machineinstr-printer",
    "machinepostdomtree",
    "machineverifier",
    "mir-printer",
    "reaching-defs-analysis",
    "reaching-deps-analysis",
    "regallocscoringpass",
    "slotindexes",
    "spill-code-placement",
    "stack-frame-layout",
    "virtregmap",
    /* Those of the IR. */
    "DummyCGSCCPass",
    "aa",
    "basic-aa",
    "branch-prob",
    "cycles",
    "debug-ata",
    "domtree",
    "lazy-block-freq",
    "lazy-branch-prob",
    "lcssa-verification",
    "loops",
    "postdomtree",
    "uniformity",
    "verify",
    NULL,
};

static int compare_title(const void *title, const void *name) {
  return strcmp(title, ((const PassName *)name)->title);
}

const char *ms_llc_pass_argument(const char *title) {
  const PassName *name = bsearch(title, NAMES, G_N_ELEMENTS(NAMES), sizeof *NAMES, compare_title);
  return name ? name->argument : ms_ir_pass_argument(title);
}

const char *ms_ir_pass_argument(const char *title) {
  const PassName *name =
      bsearch(title, IR_NAMES, G_N_ELEMENTS(IR_NAMES), sizeof *IR_NAMES, compare_title);
  return name ? name->argument : NULL;
}

bool ms_llc_pass_is_known(const char *argument) {
  for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
    if (g_str_equal(NAMES[i].argument, argument))
      return true;
  }
  return ms_llc_pass_is_analysis(argument);
}

bool ms_llc_pass_is_analysis(const char *argument) {
  return g_strv_contains(ANALYSES, argument);
}

bool ms_llc_pass_selects(const char *argument, const char *title) {
  return strstr(title, "Instruction Selection") ||
         (argument &&
          (g_str_equal(argument, "irtranslator") ||
           (g_str_has_suffix(argument, "-isel") && !g_str_equal(argument, "finalize-isel"))));
}
