/* A site is a connected component. Its nodes are the old rows and then the new ones. */
#include "churn/ms-churn-sites.h"

#include "churn/ms-churn-titles.h"
#include "diff/ms-align.h"

enum {
  MOST_GROUPED_ROWS = 24,
  MOST_INPUTS = 256, /* In cells. */
  SEVERAL = MS_NO_ID - 1,
};

typedef struct {
  const MsCounterparts *pairs;
  uint32_t n_old;
  uint32_t n_nodes;
  uint32_t *parents; /* A union-find forest; MS_NO_ID for churn. */
} Components;

static uint32_t node_of(const Components *components, int form, uint32_t row) {
  return form == MS_OLD ? row : components->n_old + row;
}

static uint32_t root_of(const Components *components, uint32_t node) {
  uint32_t *parents = components->parents;
  for (; parents[node] != node; node = parents[node])
    parents[node] = parents[parents[node]];
  return node;
}

static void join(const Components *components, uint32_t a, uint32_t b) {
  a = root_of(components, a);
  b = root_of(components, b);
  components->parents[MAX(a, b)] = MIN(a, b);
}

static MsRowFault fault_of(const MsCounterparts *pairs, int form, uint32_t row) {
  uint32_t old = form == MS_OLD ? row : pairs->row_mates[MS_NEW][row];
  return old == MS_NO_ID ? MS_FAULT_NONE : pairs->faults[old];
}

static void add_nodes(const Components *components, int form) {
  const MsCounterparts *pairs = components->pairs;
  for (uint32_t r = 0; r < pairs->flows[form]->n_rows; r++) {
    uint32_t node = node_of(components, form, r), mate = pairs->row_mates[form][r];
    if (mate == MS_NO_ID || fault_of(pairs, form, r))
      components->parents[node] = form == MS_NEW && mate != MS_NO_ID ? mate : node;
  }
}

/* A row with no mate goes with the rows that read it, if those are all in one site. */
static void join_expressions(const Components *components, int form) {
  const MsCounterparts *pairs = components->pairs;
  const MsValueFlow *flow = pairs->flows[form];
  g_autofree uint32_t *consumers = ms_node_array_new(flow->n_rows); /* A node of that site. */
  for (uint32_t r = flow->n_rows; r-- > 0;) {
    uint32_t node = node_of(components, form, r);
    if (pairs->row_mates[form][r] == MS_NO_ID && consumers[r] < SEVERAL)
      join(components, node, consumers[r]);
    for (uint32_t i = 0; i < flow->rows[r].n_reads; i++) {
      const MsFlowRead *read = &flow->reads[flow->rows[r].first_read + i];
      uint32_t producer = ms_value_flow_producer(flow, read);
      /* A call or a return only may read its implicit registers. */
      bool is_sure = ms_flow_read_is_explicit(read) ||
                     !ms_instr_is(flow->rows[r].instr, MS_OPCODE_CALL | MS_OPCODE_RETURN);
      if (producer == MS_NO_ID || !is_sure || consumers[producer] == SEVERAL)
        continue;
      bool agrees = components->parents[node] != MS_NO_ID &&
                    (consumers[producer] == MS_NO_ID ||
                     root_of(components, consumers[producer]) == root_of(components, node));
      consumers[producer] = agrees ? node : SEVERAL;
    }
  }
}

static uint64_t place_key(const MsCounterparts *pairs, int form, uint32_t r, uint32_t *anchor) {
  const MsFlowRow *row = &pairs->flows[form]->rows[r];
  uint32_t mate = pairs->row_mates[form][r];
  if (mate != MS_NO_ID)
    *anchor = form == MS_OLD ? r : mate;
  MsOpcodeFlags job = ms_opcode_flags(row->instr->desc) &
                      (MS_OPCODE_MAY_STORE | MS_OPCODE_BRANCH | MS_OPCODE_CALL | MS_OPCODE_RETURN);
  if (mate != MS_NO_ID || (row->instr->desc && (!job || row->order == MS_ORDER_WAIT)))
    return (uint64_t)form << 32 | r;
  return ms_key_mix(ms_key_mix(ms_key_mix(0, *anchor), job),
                    form == MS_OLD ? row->block : pairs->block_mates[form][row->block]);
}

/* No consumer links a store or a branch to what replaces it, but its place does. */
static void join_by_place(const Components *components) {
  const MsCounterparts *pairs = components->pairs;
  g_autofree uint64_t *keys = g_new(uint64_t, components->n_nodes + 1);
  for (int form = 0; form < MS_N_FORMS; form++) {
    uint32_t anchor = MS_NO_ID;
    for (uint32_t r = 0; r < pairs->flows[form]->n_rows; r++)
      keys[node_of(components, form, r)] = place_key(pairs, form, r, &anchor);
  }
  uint32_t n_old = components->n_old;
  g_autoptr(GArray) found = ms_align(
      (MsKeys){keys, n_old}, (MsKeys){keys + n_old, components->n_nodes - n_old}, MS_ALIGN_IN_TURN);
  for (uint32_t i = 0; i < found->len; i++)
    join(components, g_array_index(found, MsPair, i).before,
         n_old + g_array_index(found, MsPair, i).after);
}

/* The same number for a value in both forms. What a rewrite makes goes by that rewrite. */
static uint64_t value_name(const Components *components, int form, const MsFlowRead *read) {
  const MsValueFlow *flow = components->pairs->flows[form];
  uint32_t producer = ms_value_flow_producer(flow, read);
  if (producer == MS_NO_ID)
    return UINT64_MAX - MIN(read->cell, flow->n_physical_cells);
  uint32_t node = node_of(components, form, producer);
  if (components->parents[node] != MS_NO_ID)
    return root_of(components, node);
  uint32_t old = form == MS_OLD ? producer : components->pairs->row_mates[MS_NEW][producer];
  return (uint64_t)(old + 1) << 32 | (read->origin - flow->rows[producer].first_write);
}

static uint64_t place_of_read(const MsFlowRow *row, const MsFlowRead *read) {
  return ms_key_mix(ms_key_of_text(row->instr->opcode), read->operand - row->instr->operands);
}

/* The opcodes of a site, and which operand of which gets what; in no order. 0 if the new rows take
 * in a value that the old ones did not, and so are more than their opcodes say. */
static uint64_t find_pattern(const Components *components, const uint32_t *nodes, uint32_t n_old,
                             uint32_t count) {
  struct {
    uint64_t value, first_place;
  } inputs[MOST_INPUTS];
  uint32_t n_inputs = 0;
  uint64_t pattern = 1;
  for (uint32_t n = 0; n < count; n++) {
    int form = n < n_old ? MS_OLD : MS_NEW;
    const MsValueFlow *flow = components->pairs->flows[form];
    const MsFlowRow *row = &flow->rows[nodes[n] - node_of(components, form, 0)];
    pattern += ms_key_mix(ms_key_of_text(row->instr->opcode), form);
    for (uint32_t i = 0; i < row->n_reads; i++) {
      const MsFlowRead *read = &flow->reads[row->first_read + i];
      uint64_t value = value_name(components, form, read), source = 0;
      uint32_t known = 0;
      while (known < n_inputs && inputs[known].value != value)
        known++;
      if (value == nodes[0]) {
        source = ms_key_of_text(flow->rows[ms_value_flow_producer(flow, read)].instr->opcode);
      } else if (known < n_inputs) {
        source = inputs[known].first_place;
      } else if (form == MS_OLD && n_inputs < MOST_INPUTS) {
        inputs[n_inputs].value = value;
        inputs[n_inputs++].first_place = place_of_read(row, read);
      } else if (n_old > 0 && ms_flow_read_is_explicit(read)) {
        return 0;
      }
      if (form == MS_NEW && ms_flow_read_is_explicit(read))
        pattern += ms_key_mix(place_of_read(row, read), source);
    }
  }
  return pattern;
}

static MsChurnRows list_rows(MsArena *arena, const MsValueFlow *flow, const uint32_t *nodes,
                             uint32_t count, uint32_t first_node) {
  const MsInstr **instrs = ms_arena_new0(arena, const MsInstr *, count + 1);
  for (uint32_t i = 0; i < count; i++)
    instrs[i] = flow->rows[nodes[i] - first_node].instr;
  return (MsChurnRows){count, instrs};
}

static MsChurnSite make_site(MsArena *arena, const Components *components, const uint32_t *nodes,
                             uint32_t count) {
  const MsCounterparts *pairs = components->pairs;
  const MsValueFlow *old = pairs->flows[MS_OLD], *new = pairs->flows[MS_NEW];
  uint32_t n_old = 0;
  MsRowFault faults = MS_FAULT_NONE;
  for (; n_old < count && nodes[n_old] < components->n_old; n_old++)
    faults |= pairs->faults[nodes[n_old]];
  MsChurnSite site = {.old = list_rows(arena, old, nodes, n_old, 0),
                      .new =
                          list_rows(arena, new, nodes + n_old, count - n_old, components->n_old)};
  if (count == 2 && n_old == 1 &&
      (faults || g_str_equal(site.old.instrs[0]->opcode, site.new.instrs[0]->opcode))) {
    bool changes_block = pairs->block_mates[MS_OLD][old->rows[nodes[0]].block] !=
                         new->rows[nodes[1] - components->n_old].block;
    if (!faults)
      faults = changes_block ? MS_FAULT_BLOCK : MS_FAULT_OPERANDS | MS_FAULT_READS;
    ms_title_one_row(arena, &site, old->function, new->function, faults);
    return site;
  }
  site.title = ms_title_rewrite(arena, site.old, site.new);
  if (count <= MOST_GROUPED_ROWS &&
      !(faults & (MS_FAULT_CROSSES | MS_FAULT_HAZARD | MS_FAULT_TARGET)))
    site.pattern = find_pattern(components, nodes, n_old, count);
  return site;
}

void ms_find_sites(MsArena *arena, const MsCounterparts *pairs, GArray *sites) {
  uint32_t n_old = pairs->flows[MS_OLD]->n_rows;
  uint32_t n_nodes = n_old + pairs->flows[MS_NEW]->n_rows;
  g_autofree uint32_t *parents = ms_node_array_new(n_nodes);
  Components components = {pairs, n_old, n_nodes, parents};
  for (int form = 0; form < MS_N_FORMS; form++)
    add_nodes(&components, form);
  for (uint32_t i = 0; i < pairs->links->len; i++)
    join(&components, g_array_index(pairs->links, MsPair, i).before,
         n_old + g_array_index(pairs->links, MsPair, i).after);
  for (int form = 0; form < MS_N_FORMS; form++)
    join_expressions(&components, form);
  join_by_place(&components);

  for (uint32_t node = 0; node < n_nodes; node++)
    if (parents[node] != MS_NO_ID)
      parents[node] = root_of(&components, node);
  g_auto(MsBuckets) members = ms_buckets_sort(parents, n_nodes, n_nodes);
  for (uint32_t root = 0; root < n_nodes; root++) {
    if (parents[root] != root)
      continue;
    MsChurnSite site = make_site(arena, &components, members.members + members.start[root],
                                 ms_buckets_size(&members, root));
    g_array_append_val(sites, site);
  }
}
