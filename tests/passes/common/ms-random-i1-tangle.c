/* Any control flow. Blocks are numbered so that each has an earlier predecessor, and so all its
 * dominators are filled before it. */
#include "ms-random-i1-writer.h"

enum {
  MAX_BLOCKS = 10,
  MAX_PHIS = 2
};

typedef struct {
  uint32_t n_succs;
  uint32_t succs[2];
  uint32_t dominators; /* One bit for each block. */
  uint32_t n_phis;
  uint32_t first_phi;
  GString *operands[MAX_PHIS];
  GArray *defined; /* Its own booleans. */
} Node;

static void link_nodes(Node *from, uint32_t to) {
  if (from->n_succs < 2 && (from->n_succs == 0 || from->succs[0] != to))
    from->succs[from->n_succs++] = to;
}

static void make_edges(MsI1Writer *w, Node *nodes, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    uint32_t parent = ms_i1_pick(w, 2) ? ms_i1_pick(w, i) : i - 1;
    link_nodes(&nodes[nodes[parent].n_succs < 2 ? parent : i - 1], i);
  }
  for (uint32_t i = 0; i + 1 < count; i++)
    for (uint32_t n = ms_i1_pick(w, 3); n > 0; n--)
      link_nodes(&nodes[i], 1 + ms_i1_pick(w, count - 1));
}

static void find_dominators(Node *nodes, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    nodes[i].dominators = i == 0 ? 1 : UINT32_MAX;
  for (uint32_t round = 0; round < count; round++)
    for (uint32_t i = 0; i < count; i++)
      for (uint32_t s = 0; s < nodes[i].n_succs; s++)
        nodes[nodes[i].succs[s]].dominators &= nodes[i].dominators | 1U << nodes[i].succs[s];
}

static void write_terminators(MsI1Writer *w, const Node *node) {
  if (node->n_succs == 0)
    ms_i1_write(w, "S_ENDPGM 0");
  else if (node->n_succs == 1)
    ms_i1_write_branch(w, node->succs[0]);
  else if (ms_i1_pick(w, 2))
    ms_i1_write_uniform_branch(w, node->succs[0], node->succs[1]);
  else
    ms_i1_write_if(w, ms_i1_write_condition(w), node->succs[0], node->succs[1]);
}

static void fill_block(MsI1Writer *w, Node *nodes, uint32_t block) {
  Node *node = &nodes[block];
  w->current = block;
  g_array_set_size(w->booleans, 0);
  for (uint32_t i = 0; i < block; i++)
    if (node->dominators & 1U << i)
      g_array_append_vals(w->booleans, nodes[i].defined->data, nodes[i].defined->len);
  uint32_t inherited = w->booleans->len;
  for (uint32_t reg = node->first_phi; reg < node->first_phi + node->n_phis; reg++)
    g_array_append_val(w->booleans, reg);

  ms_i1_write_statements(w);
  for (uint32_t s = 0; s < node->n_succs; s++) {
    Node *next = &nodes[node->succs[s]];
    for (uint32_t i = 0; i < next->n_phis; i++)
      g_string_append_printf(next->operands[i], ", %%%u, %%bb.%u", ms_i1_some_boolean(w), block);
  }
  write_terminators(w, node);
  node->defined = g_array_copy(w->booleans);
  if (inherited > 0)
    g_array_remove_range(node->defined, 0, inherited);
}

void ms_random_i1_tangle(GString *out, const char *name, uint32_t seed, uint32_t wave_size) {
  MsI1Writer w = ms_i1_writer_new(seed, wave_size);
  Node nodes[MAX_BLOCKS] = {{0}};
  uint32_t count = 2 + ms_i1_pick(&w, MAX_BLOCKS - 1);
  make_edges(&w, nodes, count);
  find_dominators(nodes, count);
  for (uint32_t block = 1; block < count; block++) {
    Node *node = &nodes[ms_i1_new_block(&w)];
    node->n_phis = ms_i1_pick(&w, MAX_PHIS + 1);
    node->first_phi = w.next_reg;
    w.next_reg += node->n_phis;
    for (uint32_t i = 0; i < node->n_phis; i++)
      node->operands[i] = g_string_new(NULL);
  }

  for (uint32_t block = 0; block < count; block++)
    fill_block(&w, nodes, block);
  for (uint32_t block = 0; block < count; block++) {
    for (uint32_t i = 0; i < nodes[block].n_phis; i++) {
      g_string_append_printf(ms_i1_writer_block(&w, block)->phis, "    %%%u:vreg_1 = PHI%s\n",
                             nodes[block].first_phi + i, nodes[block].operands[i]->str + 1);
      g_string_free(nodes[block].operands[i], true);
    }
    g_array_unref(nodes[block].defined);
  }
  ms_i1_writer_finish(&w, out, name, ms_i1_pick(&w, 2));
}
