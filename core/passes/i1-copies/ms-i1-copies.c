#include "passes/ms-pass.h"

static char *refuse(const MsFunction *function) {
  return g_strdup("This pass is not written yet.");
}

static const MsRevision revisions[] = {{MS_DEFAULT_REVISION, "", 0}, {NULL}};

const MsPass ms_pass_i1_copies = {"si-i1-copies", "", "si-i1-copies", revisions, refuse, NULL};
