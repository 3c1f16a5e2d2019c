/* Graphs with box sizes for the layout's tests and its report: random ones, and those of real
 * functions. The caller owns a sample. */
#pragma once

#include "layout/ms-layout.h"
#include "mir/ms-function.h"

typedef struct {
  MsGraph *graph;
  MsSize *sizes;
} MsSample;

/* With sizes like those of real blocks. */
MsSample *ms_sample_new(GRand *rand, uint32_t n_nodes, const MsEdge *edges, uint32_t n_edges);
/* Mostly short forward edges, with irreducible loops, self-loops, switches and dead code. */
MsSample *ms_sample_new_tangled(GRand *rand, uint32_t n_nodes);
/* Nested conditionals and loops, of about `n_nodes`. */
MsSample *ms_sample_new_structured(GRand *rand, uint32_t n_nodes);
/* Each box is about as large as the text of its block. */
MsSample *ms_sample_new_from_function(const MsFunction *function);
/* A sample as one line, for the caller to free: each node's width, height and successors, and a
 * semicolon. */
char *ms_sample_to_text(const MsSample *sample);
MsSample *ms_sample_new_from_text(const char *text);
void ms_sample_resize(MsSample *sample, GRand *rand);
void ms_sample_free(MsSample *sample);

static inline MsLayoutInput ms_sample_input(const MsSample *sample) {
  return (MsLayoutInput){.graph = sample->graph, .sizes = sample->sizes};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSample, ms_sample_free)
