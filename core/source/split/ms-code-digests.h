/* Tells whether two runs of llc made the same code of a function, by their assembly. Labels and
 * files, which llc numbers through the module, may have other numbers. */
#pragma once

#include "mir/body/ms-scanner.h"

typedef struct {
  GPtrArray *names;    /* In the order in which llc compiled them. */
  GHashTable *by_name; /* To a digest. */
} MsCodeDigests;

MsCodeDigests *ms_code_digests_new(MsSlice assembly);
void ms_code_digests_free(MsCodeDigests *digests);

/* Also if neither has the function. */
bool ms_code_digests_agree(const MsCodeDigests *a, const MsCodeDigests *b, const char *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCodeDigests, ms_code_digests_free)
