#include "ms-samples.h"

#include "analysis/ms-cfg.h"
#include "mir/ms-printer.h"

void ms_sample_resize(MsSample *sample, GRand *rand) {
  for (uint32_t node = 0; node < sample->graph->n_nodes; node++) {
    double tallest = g_rand_int_range(rand, 0, 20) == 0 ? 2000 : 200;
    sample->sizes[node].width = g_rand_double_range(rand, 250, 700);
    sample->sizes[node].height = g_rand_double_range(rand, 45, tallest);
  }
}

MsSample *ms_sample_new(GRand *rand, uint32_t n_nodes, const MsEdge *edges, uint32_t n_edges) {
  MsSample *sample = g_new(MsSample, 1);
  *sample = (MsSample){ms_graph_new(n_nodes, edges, n_edges), g_new0(MsSize, n_nodes)};
  ms_sample_resize(sample, rand);
  return sample;
}

static void add_edge(GArray *edges, uint32_t from, uint32_t to) {
  MsEdge edge = {from, to};
  g_array_append_val(edges, edge);
}

MsSample *ms_sample_new_tangled(GRand *rand, uint32_t n_nodes) {
  static const int degrees[] = {0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 5};
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsEdge));
  for (uint32_t from = 0; from < n_nodes; from++) {
    for (int left = degrees[g_rand_int_range(rand, 0, G_N_ELEMENTS(degrees))]; left > 0; left--) {
      uint32_t to = from + g_rand_int_range(rand, 1, 5);
      if (to >= n_nodes || g_rand_int_range(rand, 0, 6) == 0)
        to = g_rand_int_range(rand, 0, (int32_t)n_nodes);
      add_edge(edges, from, to);
    }
  }
  return ms_sample_new(rand, n_nodes, (MsEdge *)edges->data, edges->len);
}

/* Grows by replacing a random edge with a block, a triangle, a diamond or a loop. */
MsSample *ms_sample_new_structured(GRand *rand, uint32_t n_nodes) {
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsEdge));
  add_edge(edges, 0, 1);
  uint32_t n = 2;
  while (n < n_nodes) {
    MsEdge *replaced = &g_array_index(edges, MsEdge, g_rand_int_range(rand, 0, edges->len));
    uint32_t next = replaced->to;
    if (next == replaced->from || (next > 1 && next < replaced->from))
      continue;
    uint32_t head = replaced->to = n++;
    int kind = g_rand_int_range(rand, 0, 4);
    uint32_t arms[2] = {kind > 0 ? n : next, kind == 2 ? n + 1 : next};
    n += (kind > 0) + (kind == 2);
    int first = g_rand_int_range(rand, 0, 2);
    for (int i = 0; i < (kind > 0 ? 2 : 1); i++) {
      uint32_t arm = arms[i ^ first];
      add_edge(edges, head, arm);
      if (arm != next)
        add_edge(edges, arm, kind == 3 ? head : next);
    }
  }
  return ms_sample_new(rand, n, (MsEdge *)edges->data, edges->len);
}

MsSample *ms_sample_new_from_function(const MsFunction *function) {
  MsSample *sample = g_new(MsSample, 1);
  *sample = (MsSample){ms_cfg_new(function), g_new0(MsSize, function->n_blocks)};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    double columns = 0;
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      g_autofree char *text = ms_instr_to_string(block->instrs[i]);
      columns = MAX(columns, (double)strcspn(text, ":"));
    }
    sample->sizes[b] =
        (MsSize){CLAMP(40 + 7.5 * columns, 250, 700), MIN(45 + 20.0 * block->n_instrs, 2000)};
  }
  return sample;
}

void ms_sample_free(MsSample *sample) {
  ms_graph_free(sample->graph);
  g_free(sample->sizes);
  g_free(sample);
}

char *ms_sample_to_text(const MsSample *sample) {
  const MsGraph *graph = sample->graph;
  GString *text = g_string_new(NULL);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    g_string_append_printf(text, "%.0f %.0f", sample->sizes[node].width,
                           sample->sizes[node].height);
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      g_string_append_printf(text, " %u", graph->succs[e]);
    g_string_append_c(text, ';');
  }
  return g_string_free(text, false);
}

MsSample *ms_sample_new_from_text(const char *text) {
  g_auto(GStrv) nodes = g_strsplit(text, ";", -1);
  uint32_t n_nodes = g_strv_length(nodes) - 1;
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsEdge));
  MsSize *sizes = g_new0(MsSize, n_nodes);
  for (uint32_t node = 0; node < n_nodes; node++) {
    char *rest = nodes[node];
    sizes[node].width = g_ascii_strtod(rest, &rest);
    sizes[node].height = g_ascii_strtod(rest, &rest);
    while (*rest)
      add_edge(edges, node, g_ascii_strtoull(rest, &rest, 10));
  }
  MsSample *sample = g_new(MsSample, 1);
  *sample = (MsSample){ms_graph_new(n_nodes, (MsEdge *)edges->data, edges->len), sizes};
  return sample;
}
