#include "passes/ms-pass.h"

static char *refuse(const MsFunction *function) {
  return g_strdup("This pass is not written yet.");
}

static const MsRevision revisions[] = {{MS_DEFAULT_REVISION, "", 0}, {NULL}};

const MsPass ms_pass_swap_match = {"v-swap-match", "", "v-swap-match", revisions, refuse, NULL};
