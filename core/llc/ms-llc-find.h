/* Finds llc programs. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

/* Owns its members. */
typedef struct {
  char *path;
  uint32_t major; /* LLVM's major version, or 0 if the program does not tell. */
} MsLlc;

/* Each `llc` and `llc-NN` on PATH once, newest first, as MsLlcs. Blocks, since a program whose name
 * and place do not give its version is asked for it. */
GPtrArray *ms_llc_find_all(void);
/* `name` is a path to llc or to a build tree, or a name on PATH; NULL is the newest on PATH. With
 * none, the error says how to get one. Blocks likewise. */
MsLlc *ms_llc_find(const char *name, GError **error);
void ms_llc_free(MsLlc *llc);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLlc, ms_llc_free)
