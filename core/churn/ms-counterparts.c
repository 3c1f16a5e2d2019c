/* Rows are told apart by colour refinement: a row's colour is a hash of its own likeness and of the
 * colours of its producers, or of its consumers. Surer keys pair first. */
#include "churn/ms-counterparts.h"

#include "diff/ms-align.h"

#include <string.h>

enum {
  NEIGHBOUR_ROUNDS = 3
};

static uint32_t *new_mates(MsArena *arena, uint32_t count) {
  size_t size = (count + 1) * sizeof(uint32_t);
  return memset(ms_arena_alloc(arena, size), 0xff, size);
}

static MsCounterparts *new_counterparts(MsArena *arena, const MsValueFlow *old,
                                        const MsValueFlow *new) {
  MsCounterparts *pairs = ms_arena_new0(arena, MsCounterparts, 1);
  *pairs = (MsCounterparts){.flows = {old, new},
                            .faults = ms_arena_new0(arena, MsRowFault, old->n_rows + 1),
                            .moved = ms_arena_new0(arena, bool, old->n_rows + 1),
                            .links = g_array_new(false, false, sizeof(MsPair))};
  ms_arena_own(arena, pairs->links, (GDestroyNotify)g_array_unref);
  for (int form = 0; form < MS_N_FORMS; form++) {
    pairs->block_mates[form] = new_mates(arena, pairs->flows[form]->function->n_blocks);
    pairs->row_mates[form] = new_mates(arena, pairs->flows[form]->n_rows);
  }
  return pairs;
}

static void pair_in_order(uint32_t *const mates[MS_N_FORMS], uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    mates[MS_OLD][i] = mates[MS_NEW][i] = i;
}

MsCounterparts *ms_counterparts_in_order(MsArena *arena, const MsValueFlow *old,
                                         const MsValueFlow *new) {
  if (old->n_rows != new->n_rows || old->function->n_blocks != new->function->n_blocks)
    return NULL;
  for (uint32_t r = 0; r < old->n_rows; r++)
    if (old->rows[r].likeness != new->rows[r].likeness || old->rows[r].block != new->rows[r].block)
      return NULL;
  MsCounterparts *pairs = new_counterparts(arena, old, new);
  pair_in_order(pairs->block_mates, old->function->n_blocks);
  pair_in_order(pairs->row_mates, old->n_rows);
  return pairs;
}

/* Pairs the equal keys of what has no mate yet. A key of 0 pairs with nothing. In order, those that
 * have mates keep the others in their places. */
static void pair_keys(uint32_t *const mates[MS_N_FORMS], uint64_t *const keys[MS_N_FORMS],
                      const uint32_t counts[MS_N_FORMS], MsAlignMode mode) {
  MsKeys taken[MS_N_FORMS];
  uint32_t *places[MS_N_FORMS];
  for (int form = 0; form < MS_N_FORMS; form++) {
    places[form] = g_new(uint32_t, counts[form] + 1);
    taken[form] = (MsKeys){keys[form], 0};
    for (uint32_t i = 0; i < counts[form]; i++) {
      bool has_mate = mates[form][i] != MS_NO_ID;
      if (has_mate ? mode != MS_ALIGN_IN_ORDER : keys[form][i] == 0)
        continue;
      places[form][taken[form].length] = i;
      keys[form][taken[form].length++] =
          has_mate ? ms_key_mix(1, form == MS_OLD ? i : mates[form][i]) : keys[form][i];
    }
  }
  g_autoptr(GArray) found = ms_align(taken[MS_OLD], taken[MS_NEW], mode);
  for (uint32_t i = 0; i < found->len; i++) {
    uint32_t old = places[MS_OLD][g_array_index(found, MsPair, i).before];
    uint32_t new = places[MS_NEW][g_array_index(found, MsPair, i).after];
    if (mates[MS_OLD][old] == MS_NO_ID && mates[MS_NEW][new] == MS_NO_ID) {
      mates[MS_OLD][old] = new;
      mates[MS_NEW][new] = old;
    }
  }
  g_free(places[MS_OLD]);
  g_free(places[MS_NEW]);
}

/* Blocks. */

typedef enum {
  BY_ROWS,
  BY_NAME,
  BY_EDGES,
  BY_PLACE,
} BlockKey;

static uint64_t block_key(const MsValueFlow *flow, uint32_t block, BlockKey by) {
  uint64_t key = 1;
  const char *name = flow->function->blocks[block]->ir_name;
  if (by == BY_NAME)
    return name ? ms_key_of_text(name) : 0;
  if (by == BY_EDGES)
    return ms_key_mix(ms_graph_n_preds(flow->cfg, block), ms_graph_n_succs(flow->cfg, block));
  for (uint32_t r = flow->first_row[block]; by == BY_ROWS && r < flow->first_row[block + 1]; r++)
    key += flow->rows[r].likeness;
  return key;
}

static bool same_edges(const MsGraph *a, const MsGraph *b) {
  return a->n_nodes == b->n_nodes && a->n_edges == b->n_edges &&
         memcmp(a->succ_start, b->succ_start, a->n_nodes * sizeof(uint32_t)) == 0 &&
         (a->n_edges == 0 || memcmp(a->succs, b->succs, a->n_edges * sizeof(uint32_t)) == 0);
}

static void pair_blocks(MsCounterparts *pairs) {
  static const struct {
    BlockKey by;
    MsAlignMode mode;
  } tiers[] = {{BY_NAME, MS_ALIGN_UNIQUE},
               {BY_ROWS, MS_ALIGN_UNIQUE},
               {BY_ROWS, MS_ALIGN_IN_ORDER},
               {BY_EDGES, MS_ALIGN_IN_ORDER},
               {BY_PLACE, MS_ALIGN_IN_ORDER}};
  const MsValueFlow *const *flows = pairs->flows;
  uint32_t counts[] = {flows[MS_OLD]->function->n_blocks, flows[MS_NEW]->function->n_blocks};
  if (counts[MS_OLD] == 0 || counts[MS_NEW] == 0)
    return;
  if (same_edges(flows[MS_OLD]->cfg, flows[MS_NEW]->cfg)) {
    pair_in_order(pairs->block_mates, counts[MS_OLD]);
    return;
  }
  pair_in_order(pairs->block_mates, 1);
  g_autofree uint64_t *all_keys = g_new(uint64_t, counts[MS_OLD] + counts[MS_NEW]);
  uint64_t *keys[] = {all_keys, all_keys + counts[MS_OLD]};
  for (size_t t = 0; t < G_N_ELEMENTS(tiers); t++) {
    for (int form = 0; form < MS_N_FORMS; form++)
      for (uint32_t b = 0; b < counts[form]; b++)
        keys[form][b] = block_key(flows[form], b, tiers[t].by);
    pair_keys(pairs->block_mates, keys, counts, tiers[t].mode);
  }
}

/* Rows. */

typedef enum {
  BY_LIKENESS = 1 << 0, /* Without it, only the opcode counts. */
  BY_PRODUCERS = 1 << 1,
  BY_CONSUMERS = 1 << 2,
  BY_NEIGHBOURS = 1 << 3, /* The mates of its producers and consumers. */
} RowKey;

typedef struct {
  uint64_t *up, *down, *keys; /* By row. */
} Colours;

static uint64_t slot_of(const MsValueFlow *flow, const MsFlowRead *read) {
  return read->origin - flow->rows[flow->writes[read->origin].row].first_write;
}

static void colour_by_producers(const MsValueFlow *flow, uint32_t block, uint64_t *up) {
  for (uint32_t r = flow->first_row[block]; r < flow->first_row[block + 1]; r++) {
    const MsFlowRow *row = &flow->rows[r];
    uint64_t colour = row->likeness;
    for (uint32_t i = 0; i < row->n_reads; i++) {
      const MsFlowRead *read = &flow->reads[row->first_read + i];
      uint32_t producer = ms_value_flow_producer(flow, read);
      if (!ms_flow_read_is_explicit(read) || (read->operand->flags & MS_OPERAND_UNDEF))
        continue;
      colour = producer == MS_NO_ID ? ms_key_mix(colour, MIN(read->cell, flow->n_physical_cells))
                                    : ms_key_mix(colour, up[producer] + slot_of(flow, read));
    }
    up[r] = colour;
  }
}

static void colour_by_consumers(const MsValueFlow *flow, uint32_t block, uint64_t *down) {
  for (uint32_t r = flow->first_row[block + 1]; r-- > flow->first_row[block];) {
    const MsFlowRow *row = &flow->rows[r];
    uint64_t colour = ms_key_mix(row->likeness, down[r]);
    for (uint32_t i = 0; i < row->n_reads; i++) {
      uint32_t producer = ms_value_flow_producer(flow, &flow->reads[row->first_read + i]);
      if (producer != MS_NO_ID)
        down[producer] += ms_key_mix(colour, i);
    }
  }
}

static Colours colour_rows(MsArena *arena, const MsValueFlow *flow) {
  Colours colours = {ms_arena_new0(arena, uint64_t, flow->n_rows + 1),
                     ms_arena_new0(arena, uint64_t, flow->n_rows + 1),
                     ms_arena_new0(arena, uint64_t, flow->n_rows + 1)};
  uint32_t n_blocks = flow->function->n_blocks;
  for (uint32_t i = 0; i < n_blocks; i++) {
    colour_by_producers(flow, flow->top_down[i], colours.up);
    colour_by_consumers(flow, flow->top_down[n_blocks - 1 - i], colours.down);
  }
  return colours;
}

/* A number that a row shares with its mate; 0 if it has none. */
static uint64_t pair_number(const MsCounterparts *pairs, int form, uint32_t row) {
  uint32_t mate = pairs->row_mates[form][row];
  return mate == MS_NO_ID ? 0 : (uint64_t)(form == MS_OLD ? row : mate) + 1;
}

static void add_neighbours(const MsCounterparts *pairs, int form, uint64_t *keys) {
  const MsValueFlow *flow = pairs->flows[form];
  for (uint32_t r = 0; r < flow->n_rows; r++) {
    for (uint32_t i = 0; i < flow->rows[r].n_reads; i++) {
      const MsFlowRead *read = &flow->reads[flow->rows[r].first_read + i];
      uint32_t producer = ms_value_flow_producer(flow, read);
      if (producer == MS_NO_ID || !ms_flow_read_is_explicit(read))
        continue;
      if (pair_number(pairs, form, producer))
        keys[r] += ms_key_mix(pair_number(pairs, form, producer), 2 * (uint64_t)i);
      if (pair_number(pairs, form, r))
        keys[producer] += ms_key_mix(pair_number(pairs, form, r), 2 * (uint64_t)i + 1);
    }
  }
}

static void make_row_keys(const MsCounterparts *pairs, int form, const Colours *colours,
                          RowKey by) {
  const MsValueFlow *flow = pairs->flows[form];
  memset(colours->keys, 0, flow->n_rows * sizeof *colours->keys);
  if (by & BY_NEIGHBOURS)
    add_neighbours(pairs, form, colours->keys);
  for (uint32_t r = 0; r < flow->n_rows; r++) {
    const MsFlowRow *row = &flow->rows[r];
    uint32_t mate = pairs->block_mates[form][row->block];
    uint64_t key = ms_key_mix(colours->keys[r], form == MS_OLD ? row->block : mate);
    key = ms_key_mix(key, by & BY_LIKENESS ? row->likeness : ms_key_of_text(row->instr->opcode));
    key = ms_key_mix(key, by & BY_PRODUCERS ? colours->up[r] : 0);
    key = ms_key_mix(key, by & BY_CONSUMERS ? colours->down[r] : 0);
    /* Nothing but its place tells one wait or branch from the next. */
    bool has_only_a_place = row->order >= MS_ORDER_WAIT && (by & ~BY_LIKENESS);
    colours->keys[r] = mate == MS_NO_ID || has_only_a_place ? 0 : key;
  }
}

MsCounterparts *ms_counterparts_by_dataflow(MsArena *arena, const MsValueFlow *old,
                                            const MsValueFlow *new) {
  static const struct {
    RowKey by;
    MsAlignMode mode;
    int rounds;
  } tiers[] = {
      {BY_LIKENESS | BY_PRODUCERS | BY_CONSUMERS, MS_ALIGN_IN_TURN, 1},
      {BY_LIKENESS | BY_PRODUCERS, MS_ALIGN_UNIQUE, 1},
      {BY_LIKENESS | BY_CONSUMERS, MS_ALIGN_UNIQUE, 1},
      {BY_LIKENESS | BY_NEIGHBOURS, MS_ALIGN_UNIQUE, NEIGHBOUR_ROUNDS},
      {BY_LIKENESS, MS_ALIGN_IN_ORDER, 1},
      {BY_LIKENESS | BY_NEIGHBOURS, MS_ALIGN_IN_TURN, 1},
      {BY_LIKENESS, MS_ALIGN_IN_TURN, 1},
      {BY_NEIGHBOURS, MS_ALIGN_UNIQUE, 1},
      {0, MS_ALIGN_IN_ORDER, 1},
  };
  MsCounterparts *pairs = new_counterparts(arena, old, new);
  pair_blocks(pairs);
  Colours colours[] = {colour_rows(arena, old), colour_rows(arena, new)};
  uint64_t *keys[] = {colours[MS_OLD].keys, colours[MS_NEW].keys};
  uint32_t counts[] = {old->n_rows, new->n_rows};
  for (size_t t = 0; t < G_N_ELEMENTS(tiers); t++) {
    for (int round = 0; round < tiers[t].rounds; round++) {
      for (int form = 0; form < MS_N_FORMS; form++)
        make_row_keys(pairs, form, &colours[form], tiers[t].by);
      pair_keys(pairs->row_mates, keys, counts, tiers[t].mode);
    }
  }
  return pairs;
}
