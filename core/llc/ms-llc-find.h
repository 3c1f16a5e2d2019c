/* Finds llc programs, and the clang to go with one. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

/* Owns its members. */
typedef struct {
  char *path;
  uint32_t major;   /* LLVM's major version, or 0 if the program does not tell. */
  bool is_packaged; /* It is a distribution's build of a release. */
} MsLlc;

/* Each `llc` and `llc-NN` on PATH once, newest first, as MsLlcs. Blocks, since a program whose name
 * and place do not give its version is asked for it. */
GPtrArray *ms_llc_find_all(void);
/* `name` is a path to llc or to a build tree, or a name on PATH; NULL is the newest on PATH. With
 * none, the error says how to get one. Blocks likewise. */
MsLlc *ms_llc_find(const char *name, GError **error);

typedef enum {
  MS_TOOL_LLC,
  MS_TOOL_CLANG,
} MsTool;

/* The same for either tool. With no `name`, it is the one that goes best with `partner`, the other
 * tool: beside it, or of its version, or else the nearest whose IR the llc can read. */
MsLlc *ms_llc_find_tool(MsTool tool, const char *name, const MsLlc *partner, GError **error);
void ms_llc_free(MsLlc *llc);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLlc, ms_llc_free)
