#include "overlay/ms-overlay.h"

#include "analysis/dataflow/ms-liveness.h"
#include "analysis/ms-cfg.h"
#include "analysis/ms-dominators.h"
#include "resources/ms-budget.h"
#include "target/assembly/ms-asm-forms.h"
#include "target/ms-amdgpu.h"

#include <glib/gi18n-lib.h>

enum {
  NAMES_PER_BADGE = 4
};

#define CROSSES_CALL "†"

/* After any badge of a pass. */
enum {
  SLOT_LIVE_IN = 200,
  SLOT_LIVE_OUT,
  SLOT_DOMINATOR,
};

typedef struct {
  MsArena *arena;
  const MsFunction *function;
  GArray *marks;
} Overlay;

static void add_mark(Overlay *overlay, MsMark mark) {
  g_array_append_val(overlay->marks, mark);
}

static void add_badge(Overlay *overlay, uint32_t position, uint8_t slot, MsTone tone,
                      const char *format, const char *text) {
  add_mark(overlay, (MsMark){.kind = MS_MARK_BADGE,
                             .tone = tone,
                             .slot = slot,
                             .block = overlay->function->blocks[position]->id,
                             .text = ms_arena_printf(overlay->arena, format, text)});
}

/* Live-in and live-out. */

typedef struct {
  GString *text;
  uint32_t count;
} NameList;

/* As the function's rows spell it. */
static char *spell_register(const MsFunction *function, MsReg reg) {
  if (function->header->language == MS_LANGUAGE_ASM)
    return g_strdup(ms_asm_register_name(ms_target_arch(function->target), reg) ?: "?");
  return g_strconcat(ms_reg_is_virtual(reg) ? "%" : "$", ms_function_reg_name(function, reg) ?: "?",
                     NULL);
}

static void append_name(GString *text, const char *name, const MsVariable *variable,
                        uint64_t lanes) {
  g_string_append_printf(text, "%s%s", text->len ? " " : "", name);
  if (lanes == variable->lanes || !ms_reg_is_virtual(variable->reg))
    return;
  /* Only AMDGPU's virtual registers have more than one lane. */
  const MsSubreg *part =
      ms_amdgpu_subreg_at(__builtin_ctzll(lanes) * 16, __builtin_popcountll(lanes) * 16);
  if (part && ms_subreg_lane_mask(part) == lanes)
    g_string_append_printf(text, ".%s", ms_subreg_name(part));
  else
    g_string_append_printf(text, ":0x%" G_GINT64_MODIFIER "X", lanes);
}

static void add_name(NameList *list, const char *name, const MsVariable *variable, uint64_t lanes,
                     bool crosses_call) {
  append_name(list->text, name, variable, lanes);
  if (crosses_call && variable->pool != MS_NO_POOL)
    g_string_append(list->text, CROSSES_CALL);
}

static const char *finish_list(MsArena *arena, NameList *list, uint32_t limit) {
  if (list->count > limit)
    g_string_append_printf(list->text, " +%u", list->count - limit);
  g_autofree char *text = g_string_free(list->text, false);
  return ms_arena_strdup(arena, text);
}

/* For each block, but with names only for the one at `only`, unless that is MS_NO_ID. */
static MsLiveNames *list_live_names(MsArena *arena, const MsFunction *function, uint32_t only,
                                    uint32_t limit) {
  g_autoptr(MsLiveness) liveness = ms_liveness_new(function);
  const MsVariables *variables = ms_liveness_def_use(liveness)->variables;
  g_autofree NameList *ins = g_new0(NameList, function->n_blocks + 1);
  g_autofree NameList *outs = g_new0(NameList, function->n_blocks + 1);
  MsLiveNames *names = ms_arena_new0(arena, MsLiveNames, function->n_blocks + 1);

  for (uint32_t b = 0; b < function->n_blocks; b++) {
    ins[b].text = g_string_new(NULL);
    outs[b].text = g_string_new(NULL);
  }
  for (uint32_t v = 0; v < ms_variables_count(variables); v++) {
    const MsVariable *variable = ms_variables_get(variables, v);
    MsLiveRange range = ms_liveness_solve(liveness, v);
    g_autofree char *name = range.n_blocks ? spell_register(function, variable->reg) : NULL;
    for (const MsLiveBlock *live = range.blocks; live < range.blocks + range.n_blocks; live++) {
      if (only != MS_NO_ID && live->block != only)
        continue;
      if (live->in && ins[live->block].count++ < limit)
        add_name(&ins[live->block], name, variable, live->in, range.crosses_call);
      if (live->out && outs[live->block].count++ < limit)
        add_name(&outs[live->block], name, variable, live->out, range.crosses_call);
    }
  }
  for (uint32_t b = 0; b < function->n_blocks; b++)
    names[b] =
        (MsLiveNames){finish_list(arena, &ins[b], limit), finish_list(arena, &outs[b], limit)};
  return names;
}

MsLiveNames ms_overlay_live_names_of(MsArena *arena, const MsFunction *function, MsBlockId block,
                                     uint32_t limit) {
  uint32_t position = function->block_index[block];
  return list_live_names(arena, function, position, limit)[position];
}

static void add_liveness(Overlay *overlay) {
  const MsLiveNames *names =
      list_live_names(overlay->arena, overlay->function, MS_NO_ID, NAMES_PER_BADGE);
  for (uint32_t b = 0; b < overlay->function->n_blocks; b++) {
    if (names[b].in[0])
      add_badge(overlay, b, SLOT_LIVE_IN, MS_TONE_BLUE, _("in %s"), names[b].in);
    if (names[b].out[0])
      add_badge(overlay, b, SLOT_LIVE_OUT, MS_TONE_TEAL, _("out %s"), names[b].out);
  }
}

/* One register's live range. */

typedef struct {
  bool *covers; /* By row: the register is live before or after it, or written by it. */
  bool *enters; /* By block. */
  bool *leaves;
} Extent;

static void add_live_edge(Overlay *overlay, MsBlockId from, MsBlockId to) {
  add_mark(overlay,
           (MsMark){.kind = MS_MARK_EDGE, .tone = MS_TONE_PURPLE, .block = from, .to = to});
}

static void extend(Overlay *overlay, Extent *extent, MsLiveness *liveness, uint32_t variable) {
  const MsDefUse *def_use = ms_liveness_def_use(liveness);
  const uint32_t *first_row = def_use->first_row;
  MsLiveRange range = ms_liveness_solve(liveness, variable);
  for (const MsLiveBlock *live = range.blocks; live < range.blocks + range.n_blocks; live++) {
    extent->enters[live->block] |= live->in != 0;
    extent->leaves[live->block] |= live->out != 0;
    if (live->in && first_row[live->block] < first_row[live->block + 1])
      extent->covers[first_row[live->block]] = true;
  }
  for (const MsLiveSegment *at = range.segments; at < range.segments + range.n_segments; at++)
    for (uint32_t row = at->first_row; row < at->end_row; row++)
      extent->covers[row] = true;
  for (uint32_t a = def_use->first_access[variable]; a < def_use->first_access[variable + 1]; a++) {
    const MsAccess *access = &def_use->accesses[a];
    if (access->kind == MS_ACCESS_ROW)
      extent->covers[access->row] = true;
    else if (access->kind == MS_ACCESS_PHI && !extent->enters[access->phi_block])
      add_live_edge(overlay, overlay->function->blocks[access->block]->id,
                    overlay->function->blocks[access->phi_block]->id);
  }
}

static void add_spans(Overlay *overlay, const MsBlock *block, const bool *covers) {
  for (uint32_t first = 0, end; first < block->n_instrs; first = end + 1) {
    for (end = first; end < block->n_instrs && covers[end];)
      end++;
    if (end > first)
      add_mark(overlay, (MsMark){.kind = MS_MARK_SPAN,
                                 .tone = MS_TONE_PURPLE,
                                 .block = block->id,
                                 .instr = block->instrs[first]->id,
                                 .last = block->instrs[end - 1]->id});
  }
}

static void add_live_edges(Overlay *overlay, const MsBlock *block, const bool *enters) {
  for (uint32_t i = 0; i < block->n_successors; i++)
    if (enters[overlay->function->block_index[block->successors[i].block]])
      add_live_edge(overlay, block->id, block->successors[i].block);
}

static void add_live_range(Overlay *overlay, MsReg reg) {
  const MsFunction *function = overlay->function;
  g_autoptr(MsLiveness) liveness = ms_liveness_new(function);
  const MsDefUse *def_use = ms_liveness_def_use(liveness);
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(MsPart));
  g_autofree bool *covers = g_new0(bool, def_use->n_rows + 1);
  g_autofree bool *enters = g_new0(bool, function->n_blocks + 1);
  g_autofree bool *leaves = g_new0(bool, function->n_blocks + 1);

  ms_variables_split(def_use->variables, reg, NULL, parts);
  for (uint32_t i = 0; i < parts->len; i++)
    extend(overlay, &(Extent){covers, enters, leaves}, liveness,
           g_array_index(parts, MsPart, i).variable);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    add_spans(overlay, function->blocks[b], covers + def_use->first_row[b]);
    if (leaves[b])
      add_live_edges(overlay, function->blocks[b], enters);
  }
}

/* Dominators. */

static void add_dominators(Overlay *overlay, MsElement selection) {
  const MsFunction *function = overlay->function;
  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  g_autoptr(MsTree) tree = ms_dominators_new(graph);
  bool has_chosen =
      selection.kind != MS_ELEMENT_NONE && ms_function_block(function, selection.block);
  uint32_t chosen = has_chosen ? function->block_index[selection.block] : MS_NO_NODE;

  for (uint32_t b = 0; b < function->n_blocks; b++) {
    if (!ms_tree_has(tree, b)) {
      add_badge(overlay, b, SLOT_DOMINATOR, MS_TONE_MUTED, "%s", _("unreachable"));
      continue;
    }
    if (b > 0)
      add_badge(overlay, b, SLOT_DOMINATOR, MS_TONE_ORANGE, _("idom %s"),
                function->blocks[tree->parent[b]]->label);
    if (!has_chosen || b == chosen || !ms_tree_has(tree, chosen))
      continue;
    bool is_above = ms_dominates(tree, b, chosen);
    if (is_above || ms_dominates(tree, chosen, b))
      add_mark(overlay, (MsMark){.kind = MS_MARK_BLOCK,
                                 .tone = is_above ? MS_TONE_ORANGE : MS_TONE_TEAL,
                                 .block = function->blocks[b]->id,
                                 .text = is_above ? _("dominates") : _("dominated")});
  }
}

/* Pressure. */

static bool shows_pool(const MsTarget *target, MsLoad peak, MsRegPool pool) {
  return pool == 0 || peak.pools[pool] > 0 ||
         (pool == MS_POOL_SGPR && ms_arch_is_amdgpu(ms_target_arch(target)));
}

char *ms_overlay_describe_peaks(const MsTarget *target, MsLoad before, MsLoad after) {
  GString *text = g_string_new(NULL);
  for (MsRegPool pool = 0; pool < MS_N_POOLS; pool++) {
    if (!shows_pool(target, before, pool) && !shows_pool(target, after, pool))
      continue;
    g_string_append_printf(text, "%s%s %u", text->len ? ", " : "",
                           ms_arch_pool_name(ms_target_arch(target), pool), before.pools[pool]);
    if (before.pools[pool] != after.pools[pool])
      g_string_append_printf(text, " → %u", after.pools[pool]);
  }
  return g_string_free(text, false);
}

/* What a function's cells have in common. The bar follows one pool. */
typedef struct {
  const MsFunction *function;
  MsLoad peak;
  MsLoad budget;
  MsRegPool barred;
} Gutter;

/* "88v 20s" on AMDGPU, whose budget is seldom near. Elsewhere one pool: "12/15 4†". */
static char *describe_load(const Gutter *gutter, MsLoad load, MsLoad crossing) {
  const MsArch *arch = ms_target_arch(gutter->function->target);
  GString *text = g_string_new(NULL);
  if (ms_arch_is_amdgpu(arch)) {
    for (MsRegPool pool = 0; pool < MS_N_POOLS; pool++)
      if (shows_pool(gutter->function->target, gutter->peak, pool))
        g_string_append_printf(text, "%s%u%c", text->len ? " " : "", load.pools[pool],
                               g_ascii_tolower(ms_arch_pool_name(arch, pool)[0]));
    return g_string_free(text, false);
  }
  g_string_append_printf(text, "%u", load.pools[gutter->barred]);
  if (gutter->budget.pools[gutter->barred] > 0)
    g_string_append_printf(text, "/%u", gutter->budget.pools[gutter->barred]);
  if (crossing.pools[gutter->barred] > 0)
    g_string_append_printf(text, " %u" CROSSES_CALL, crossing.pools[gutter->barred]);
  return g_string_free(text, false);
}

static MsGutterCell gutter_cell(MsArena *arena, const Gutter *gutter, MsLoad load,
                                MsLoad crossing) {
  g_autofree char *text = describe_load(gutter, load, crossing);
  MsGutterCell cell = {.tone = MS_TONE_NEUTRAL, .text = ms_arena_strdup(arena, text)};
  uint32_t count = load.pools[gutter->barred], peak = gutter->peak.pools[gutter->barred];
  uint32_t budget = gutter->budget.pools[gutter->barred];
  if (peak > 0) {
    cell.bar = (float)count / (float)peak;
    cell.tone = count == peak                  ? MS_TONE_ORANGE
                : budget > 0 && count > budget ? MS_TONE_BAD
                                               : MS_TONE_BLUE;
  }
  return cell;
}

static void add_pressure(MsViewOptions *options, MsArena *arena, const MsFunction *function,
                         MsRegPool pool) {
  g_autoptr(MsPressure) pressure = ms_pressure_new(function);
  MsGutterCell *cells = ms_arena_new0(arena, MsGutterCell, pressure->n_rows + 1);
  MsLoad budget = ms_register_budget(function);
  Gutter gutter = {function, pressure->peak, budget,
                   pool == MS_NO_POOL ? ms_tightest_pool(pressure->peak, budget) : pool};
  uint32_t row = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++, row++) {
      cells[row] = gutter_cell(arena, &gutter, pressure->rows[row], pressure->crossing[row]);
      cells[row].instr = function->blocks[b]->instrs[i]->id;
    }
  options->gutter = cells;
  options->n_gutter = row;
}

MsViewOptions ms_overlay_new(MsArena *arena, const MsFunction *function, MsOverlayKinds kinds,
                             MsElement selection, MsRegPool pool) {
  g_autoptr(GArray) marks = g_array_sized_new(false, false, sizeof(MsMark), 1);
  Overlay overlay = {arena, function, marks};
  MsViewOptions options = {0};

  if (function->n_blocks == 0)
    return options;
  if (kinds & MS_OVERLAY_LIVENESS)
    add_liveness(&overlay);
  if ((kinds & MS_OVERLAY_LIVE_RANGE) && selection.kind == MS_ELEMENT_OPERAND &&
      selection.reg != MS_NO_REG)
    add_live_range(&overlay, selection.reg);
  if (kinds & MS_OVERLAY_DOMINATORS)
    add_dominators(&overlay, selection);
  if ((kinds & MS_OVERLAY_PRESSURE) && function->header->language != MS_LANGUAGE_IR)
    add_pressure(&options, arena, function, pool);
  options.marks = ms_arena_memdup(arena, marks->data, marks->len * sizeof(MsMark));
  options.n_marks = marks->len;
  return options;
}
