/* The built-in passes that a timeline ends with, each run on the result of the one before. A chain
 * is a GArray of MsLink, which owns their stages. */
#pragma once

#include "passes/ms-pass.h"

#include <gio/gio.h>

typedef struct {
  MsPassChoice choice;
  bool added;     /* By the user. */
  MsStage *stage; /* NULL if it has not run. */
} MsLink;

/* Every built-in pass at its default revision. */
GArray *ms_pass_chain_new(void);
/* The same passes, not yet run. */
GArray *ms_pass_chain_copy(const GArray *chain);
void ms_pass_chain_add(GArray *chain, const MsPass *pass);

static inline MsLink *ms_pass_chain_link(const GArray *chain, size_t index) {
  return &g_array_index(chain, MsLink, index);
}

bool ms_pass_chain_has_added(const GArray *chain);
/* Blocks. With `only_added`, the other links get no stage. */
void ms_pass_chain_run(GArray *chain, MsFunction *input, bool only_added,
                       GCancellable *cancellable);
/* One pass with its steps and findings. Blocks. The caller gets a reference. */
MsStage *ms_pass_chain_run_one(MsPassChoice choice, MsFunction *input);
