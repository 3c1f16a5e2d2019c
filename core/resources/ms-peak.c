#include "resources/ms-peak.h"

#include "analysis/dataflow/ms-liveness.h"
#include "analysis/ms-cfg.h"
#include "mir/debug/ms-debug-loc.h"
#include "resources/ms-budget.h"

enum {
  MOST_COPIES = 6, /* To follow a value back through. */
};

typedef struct {
  const MsDefUse *def_use;
  uint32_t block;      /* Of the peak. */
  uint32_t next_row;   /* The first that is yet to run there. */
  uint32_t *distances; /* By block: how many edges lead from it to the peak's, or UINT32_MAX. */
  GArray *shares;
  GHashTable *numbers; /* From "file:line" to the number of its share, from 1. */
  GHashTable *writes;  /* By variable, as writes_of() finds them. */
  uint32_t by_readers;
} Search;

static MsInstrHome home_of(const MsDefUse *def_use, uint32_t position, uint32_t row) {
  const MsBlock *block = def_use->function->blocks[position];
  return (MsInstrHome){block->instrs[row - def_use->first_row[position]], block->id};
}

static uint32_t *measure_distances(const MsFunction *function, uint32_t goal) {
  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  g_autofree uint32_t *queue = g_new(uint32_t, function->n_blocks);
  uint32_t *distances =
      memset(g_new(uint32_t, function->n_blocks), 0xff, function->n_blocks * sizeof(uint32_t));
  distances[queue[0] = goal] = 0;
  for (uint32_t next = 0, end = 1; next < end; next++) {
    uint32_t block = queue[next];
    for (uint32_t e = graph->pred_start[block]; e < graph->pred_start[block + 1]; e++)
      if (distances[graph->preds[e]] == UINT32_MAX)
        distances[queue[end++] = graph->preds[e]] = distances[block] + 1;
  }
  return distances;
}

/* How far back from the peak an access lies. Below it in its own block is a whole loop away. */
static uint64_t age_of(const Search *search, const MsAccess *access) {
  bool is_below = access->block == search->block && access->row >= search->next_row;
  uint64_t blocks = is_below ? UINT32_MAX - 1 : search->distances[access->block];
  return blocks << 32 | (UINT32_MAX - access->row);
}

static int compare_ages(const void *left, const void *right, void *search) {
  uint64_t a = age_of(search, *(const MsAccess *const *)left);
  uint64_t b = age_of(search, *(const MsAccess *const *)right);
  return (a > b) - (a < b);
}

/* A variable's writes, the nearest behind the peak first. */
static const GPtrArray *writes_of(const Search *search, uint32_t variable) {
  const MsDefUse *def_use = search->def_use;
  GPtrArray *writes = g_hash_table_lookup(search->writes, GUINT_TO_POINTER(variable));
  if (writes)
    return writes;
  writes = g_ptr_array_new();
  for (uint32_t a = def_use->first_access[variable]; a < def_use->first_access[variable + 1]; a++)
    if (def_use->accesses[a].kind == MS_ACCESS_ROW && def_use->accesses[a].writes)
      g_ptr_array_add(writes, &def_use->accesses[a]);
  g_ptr_array_sort_with_data(writes, compare_ages, (void *)search);
  g_hash_table_insert(search->writes, GUINT_TO_POINTER(variable), writes);
  return writes;
}

/* The nearest write of some of `part` that lies behind `later`, or with NULL behind the peak. */
static const MsAccess *find_write(const Search *search, MsPart part, const MsAccess *later) {
  const GPtrArray *writes = writes_of(search, part.variable);
  uint32_t first = 0;
  for (uint32_t end = later ? writes->len : 0; first < end;) {
    uint32_t middle = first + (end - first) / 2;
    if (age_of(search, writes->pdata[middle]) > age_of(search, later))
      end = middle;
    else
      first = middle + 1;
  }
  for (uint32_t i = first; i < writes->len; i++)
    if (((const MsAccess *)writes->pdata[i])->writes & part.lanes)
      return writes->pdata[i];
  return NULL;
}

/* The write that a copy, or any row that the compiler made up, takes its first operand from. */
static const MsAccess *find_source(const Search *search, const MsAccess *write) {
  const MsInstr *instr = home_of(search->def_use, write->block, write->row).instr;
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(MsPart));
  if (ms_instr_is(instr, MS_OPCODE_MAY_LOAD))
    return NULL;
  for (uint32_t i = 0; i < ms_instr_n_explicit(instr) && parts->len == 0; i++)
    if (ms_operand_is_use(&instr->operands[i]))
      ms_variables_split(search->def_use->variables, instr->operands[i].reg,
                         instr->operands[i].subreg, parts);
  return parts->len > 0 ? find_write(search, g_array_index(parts, MsPart, 0), write) : NULL;
}

static bool take_line(const Search *search, const MsAccess *access, MsPeakShare *share) {
  MsInstrHome row = home_of(search->def_use, access->block, access->row);
  share->line = ms_debug_loc_own_line(row.instr->loc);
  if (share->line || !share->row.instr)
    share->row = row;
  return share->line != NULL;
}

/* The next row that has a line and reads some of `part`, going round to the top; or NULL. */
static const MsAccess *find_reader(const Search *search, MsPart part) {
  const MsDefUse *def_use = search->def_use;
  const MsAccess *above = NULL;
  for (uint32_t a = def_use->first_access[part.variable];
       a < def_use->first_access[part.variable + 1]; a++) {
    const MsAccess *access = &def_use->accesses[a];
    if (access->kind != MS_ACCESS_ROW || !(access->reads & part.lanes) ||
        !ms_debug_loc_own_line(home_of(def_use, access->block, access->row).instr->loc))
      continue;
    if (access->row >= search->next_row)
      return access;
    above = above ? above : access;
  }
  return above;
}

/* Finds the line of some of `part`, and narrows it to those lanes. An argument, a constant or
 * something hoisted has no line. It is live for the sake of the next row that reads it, so that is
 * blamed. */
static MsPeakShare blame(const Search *search, MsPart *part, bool *is_by_reader) {
  const MsAccess *write = find_write(search, *part, NULL);
  MsPeakShare share = {0};
  if (write)
    part->lanes &= write->writes;
  for (int copies = 0; write && copies <= MOST_COPIES; copies++) {
    if (take_line(search, write, &share))
      return share;
    write = find_source(search, write);
  }
  const MsAccess *reader = find_reader(search, *part);
  if (reader) {
    *is_by_reader = take_line(search, reader, &share);
    part->lanes &= reader->reads;
  }
  return share;
}

static void add_share(Search *search, MsPeakShare share) {
  char *key =
      share.line ? g_strdup_printf("%s:%u", share.line->file, share.line->line) : g_strdup("");
  uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(search->numbers, key));
  if (number == 0) {
    number = g_array_append_val(search->shares, share)->len;
  } else {
    g_array_index(search->shares, MsPeakShare, number - 1).registers += share.registers;
    g_array_index(search->shares, MsPeakShare, number - 1).crossing += share.crossing;
  }
  g_hash_table_insert(search->numbers, key, GUINT_TO_POINTER(number));
}

/* The lanes of a tuple may each come from another line. */
static void add_variable(Search *search, MsPart live, bool crosses_call) {
  const MsVariable *variable = ms_variables_get(search->def_use->variables, live.variable);
  while (live.lanes) {
    MsPart part = live;
    bool is_by_reader = false;
    MsPeakShare share = blame(search, &part, &is_by_reader);
    share.registers = ms_variable_weight(variable, live.lanes) -
                      ms_variable_weight(variable, live.lanes & ~part.lanes);
    share.crossing = crosses_call ? share.registers : 0;
    search->by_readers += is_by_reader ? share.registers : 0;
    live.lanes &= ~part.lanes;
    if (share.registers > 0)
      add_share(search, share);
  }
}

static int compare_shares(const void *left, const void *right) {
  const MsPeakShare *a = left, *b = right;
  if (!a->line || !b->line)
    return !a->line - !b->line;
  if (a->registers != b->registers)
    return a->registers > b->registers ? -1 : 1;
  return (a->line->line > b->line->line) - (a->line->line < b->line->line);
}

static uint64_t lanes_at_peak(const Search *search, MsLiveRange range) {
  bool is_on_entry = search->next_row == search->def_use->first_row[search->block];
  uint64_t lanes = 0;
  for (uint32_t i = 0; is_on_entry && i < range.n_blocks; i++)
    lanes |= range.blocks[i].block == search->block ? range.blocks[i].in : 0;
  for (uint32_t i = 0; !is_on_entry && i < range.n_segments; i++)
    if (range.segments[i].first_row < search->next_row &&
        search->next_row <= range.segments[i].end_row)
      lanes |= range.segments[i].lanes;
  return lanes;
}

static void collect_shares(Search *search, MsLiveness *liveness, MsRegPool pool) {
  for (uint32_t v = 0; v < ms_variables_count(search->def_use->variables); v++) {
    const MsVariable *variable = ms_variables_get(search->def_use->variables, v);
    if (variable->reg == MS_NO_REG || variable->pool != pool)
      continue;
    MsLiveRange range = ms_liveness_solve(liveness, v);
    add_variable(search, (MsPart){v, lanes_at_peak(search, range)}, range.crosses_call);
  }
  g_array_sort(search->shares, compare_shares);
}

static const MsDebugLoc *find_nearest_line(const MsBlock *block, uint32_t index) {
  const MsDebugLoc *line = NULL;
  for (uint32_t away = 0; !line && away < block->n_instrs; away++) {
    if (away <= index)
      line = ms_debug_loc_own_line(block->instrs[index - away]->loc);
    if (!line && index + away < block->n_instrs)
      line = ms_debug_loc_own_line(block->instrs[index + away]->loc);
  }
  return line;
}

/* Where in the code a peak is, and how high. */
typedef struct {
  uint32_t row;
  bool is_ahead; /* Of the row, which is the first of its block. */
  uint32_t registers;
} Summit;

/* Arguments may be more than are live after any row. */
static Summit find_summit(const MsFunction *function, const MsPressure *pressure, MsRegPool pool) {
  Summit summit = {0};
  for (uint32_t row = 0; row < pressure->n_rows; row++)
    if (pressure->rows[row].pools[pool] > summit.registers)
      summit = (Summit){.row = row, .registers = pressure->rows[row].pools[pool]};
  for (uint32_t b = 0, row = 0; b < function->n_blocks; row += function->blocks[b++]->n_instrs)
    if (function->blocks[b]->n_instrs > 0 && pressure->entries[b].pools[pool] > summit.registers)
      summit =
          (Summit){.row = row, .is_ahead = true, .registers = pressure->entries[b].pools[pool]};
  return summit;
}

static void describe_summit(MsPeak *peak, Summit summit) {
  uint32_t row = summit.row;
  g_autoptr(MsLiveness) liveness = ms_liveness_new(peak->function);
  const MsDefUse *def_use = ms_liveness_def_use(liveness);
  uint32_t block = 0;
  while (def_use->first_row[block + 1] <= row)
    block++;
  g_autofree uint32_t *distances = measure_distances(peak->function, block);
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) writes =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  Search search = {.def_use = def_use,
                   .block = block,
                   .next_row = row + !summit.is_ahead,
                   .distances = distances,
                   .shares = g_array_new(false, false, sizeof(MsPeakShare)),
                   .numbers = numbers,
                   .writes = writes};
  collect_shares(&search, liveness, peak->pool);
  peak->registers = summit.registers;
  peak->row = home_of(def_use, block, row);
  peak->line = find_nearest_line(peak->function->blocks[block], row - def_use->first_row[block]);
  peak->by_readers = search.by_readers;
  peak->n_shares = search.shares->len;
  peak->shares = (MsPeakShare *)(void *)g_array_free(search.shares, false);
}

MsPeak *ms_peak_new(MsFunction *function, MsRegPool pool) {
  g_autoptr(MsPressure) pressure = ms_pressure_new(function);
  MsPeak *peak = g_new0(MsPeak, 1);
  peak->function = ms_function_ref(function);
  peak->highest = pressure->peak;
  peak->budget = ms_register_budget(function);
  peak->pool = pool = pool == MS_NO_POOL ? ms_tightest_pool(peak->highest, peak->budget) : pool;
  if (pressure->n_rows == 0)
    return peak;
  describe_summit(peak, find_summit(function, pressure, pool));
  for (uint32_t i = 0; i < peak->n_shares; i++)
    peak->crossing += peak->shares[i].crossing;
  return peak;
}

void ms_peak_free(MsPeak *peak) {
  ms_function_unref(peak->function);
  g_free(peak->shares);
  g_free(peak);
}

MsPeakShare ms_peak_sum_shares(const MsPeak *peak, uint32_t n_listed) {
  MsPeakShare rest = {0};
  for (uint32_t i = 0; i < peak->n_shares; i++) {
    if (i < n_listed && peak->shares[i].line)
      continue;
    rest.registers += peak->shares[i].registers;
    rest.crossing += peak->shares[i].crossing;
  }
  return rest;
}
