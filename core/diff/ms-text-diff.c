#include "diff/ms-text-diff.h"

#include "diff/ms-wording.h"
#include "mir/ms-printer.h"
#include "stage/ms-net-change.h"

enum {
  CONTEXT_LINES = 2
};

typedef struct {
  const MsStage *stage;
  bool ignore_flags;
  MsNetChange *instrs; /* By identity, as are the others. */
  MsNetChange *blocks;
  const MsInstrHome *old_forms;
  const MsInstrHome *new_forms;
  MsWording *wording;
  GArray *lines;
} Lister;

static MsLineKind kind_of(const Lister *lister, bool was_there, const MsNetChange *change) {
  if (!was_there)
    return MS_LINE_ADDED;
  if (change->moved)
    return MS_LINE_MOVED_IN;
  if (change->weight == MS_WEIGHT_REAL)
    return MS_LINE_CHANGED;
  return change->weight == MS_WEIGHT_FLAGS && !lister->ignore_flags ? MS_LINE_FLAGS : MS_LINE_SAME;
}

static void add_line(Lister *lister, MsLineKind kind, MsBlockId block, MsInstrId id) {
  MsDiffLine line = {kind, block, id == MS_NO_ID ? NULL : lister->old_forms[id].instr,
                     id == MS_NO_ID ? NULL : lister->new_forms[id].instr};
  if (kind == MS_LINE_CHANGED || kind == MS_LINE_MOVED_IN)
    line.reason = id == MS_NO_ID ? ms_explain_lookalike_edges(lister->stage, block)
                                 : ms_explain_lookalikes(lister->wording, line.old, line.new);
  g_array_append_val(lister->lines, line);
}

static void clear_line(void *line) {
  g_free(((MsDiffLine *)line)->reason);
}

/* Lists the instructions of `old` from `index` on that leave their places, up to one that stays.
 * Returns that one's index. */
static uint32_t list_leavers(Lister *lister, const MsBlock *old, uint32_t index) {
  for (; old && index < old->n_instrs; index++) {
    MsInstrId id = old->instrs[index]->id;
    if (lister->new_forms[id].instr && !lister->instrs[id].moved)
      break;
    add_line(lister, lister->new_forms[id].instr ? MS_LINE_MOVED_OUT : MS_LINE_REMOVED, old->id,
             id);
  }
  return index;
}

static void list_block(Lister *lister, const MsBlock *new) {
  const MsBlock *old = ms_function_block(lister->stage->before, new->id);
  add_line(lister, kind_of(lister, old, &lister->blocks[new->id]), new->id, MS_NO_ID);
  uint32_t index = list_leavers(lister, old, 0);
  for (uint32_t i = 0; i < new->n_instrs; i++) {
    MsInstrId id = new->instrs[i]->id;
    MsLineKind kind = kind_of(lister, lister->old_forms[id].instr, &lister->instrs[id]);
    add_line(lister, kind, new->id, id);
    if (kind != MS_LINE_ADDED && kind != MS_LINE_MOVED_IN)
      index = list_leavers(lister, old, index + 1);
  }
}

static void list_removed_blocks(Lister *lister, uint32_t position) {
  const MsFunction *before = lister->stage->before;
  for (; position < before->n_blocks; position++) {
    const MsBlock *block = before->blocks[position];
    if (ms_function_block(lister->stage->after, block->id))
      break;
    add_line(lister, MS_LINE_REMOVED, block->id, MS_NO_ID);
    list_leavers(lister, block, 0);
  }
}

GArray *ms_text_diff_lines(const MsStage *stage, bool ignore_flags) {
  g_autofree MsNetChange *instrs = ms_net_changes(stage, false);
  g_autofree MsNetChange *blocks = ms_net_changes(stage, true);
  g_autofree MsInstrHome *old_forms =
      ms_function_find_homes(stage->before, stage->after->n_instr_ids);
  g_autofree MsInstrHome *new_forms =
      ms_function_find_homes(stage->after, stage->after->n_instr_ids);
  g_auto(MsWording) wording = {stage};
  GArray *lines = g_array_new(false, false, sizeof(MsDiffLine));
  g_array_set_clear_func(lines, clear_line);
  Lister lister = {.stage = stage,
                   .ignore_flags = ignore_flags,
                   .instrs = instrs,
                   .blocks = blocks,
                   .old_forms = old_forms,
                   .new_forms = new_forms,
                   .wording = &wording,
                   .lines = lines};

  list_removed_blocks(&lister, 0);
  for (uint32_t b = 0; b < stage->after->n_blocks; b++) {
    const MsBlock *block = stage->after->blocks[b];
    list_block(&lister, block);
    if (ms_function_block(stage->before, block->id))
      list_removed_blocks(&lister, stage->before->block_index[block->id] + 1);
  }
  return lines;
}

static bool is_head(const MsDiffLine *line) {
  return !line->old && !line->new;
}

static char *head_text(const MsFunction *function, const MsBlock *block, bool in_full) {
  GString *text = g_string_new(block->label);
  if (block->ir_name)
    g_string_append_printf(text, ".%s", block->ir_name);
  if (block->attributes)
    g_string_append_printf(text, " (%s)", block->attributes);
  g_string_append_c(text, ':');
  for (uint32_t i = 0; i < block->n_successors; i++) {
    const MsSuccessor *successor = &block->successors[i];
    const char *label = ms_function_block(function, successor->block)->label;
    g_string_append_printf(text, "%s %%%s", i ? "," : "  successors:", label + (*label == '%'));
    if (in_full && successor->weight)
      g_string_append_printf(text, "(%s)", successor->weight);
  }
  for (uint32_t i = 0; in_full && i < block->n_live_ins; i++) {
    g_string_append_printf(text, "%s $%s", i ? "," : "  liveins:", block->live_ins[i].name);
    if (block->live_ins[i].lane_mask)
      g_string_append_printf(text, ":%s", block->live_ins[i].lane_mask);
  }
  return g_string_free(text, false);
}

char *ms_diff_line_text(const MsStage *stage, const MsDiffLine *line, bool after) {
  const MsFunction *function = after ? stage->after : stage->before;
  const MsBlock *block = ms_function_block(function, line->block);
  const MsInstr *instr = after ? line->new : line->old;
  if (is_head(line))
    return block ? head_text(function, block, line->kind == MS_LINE_FLAGS) : NULL;
  return instr ? ms_instr_to_string(instr) : NULL;
}

static void print_line(GString *out, const MsStage *stage, const MsDiffLine *line) {
  /* The sign of its form before, and of its form after. */
  static const char signs[][2] = {
      [MS_LINE_SAME] = {0, ' '},      [MS_LINE_ADDED] = {0, '+'},   [MS_LINE_REMOVED] = {'-', 0},
      [MS_LINE_CHANGED] = {'-', '+'}, [MS_LINE_FLAGS] = {'-', '+'}, [MS_LINE_MOVED_OUT] = {'<', 0},
      [MS_LINE_MOVED_IN] = {0, '>'}};
  for (int after = 0; after < 2; after++) {
    if (!signs[line->kind][after])
      continue;
    const MsInstr *instr = is_head(line) ? NULL : after ? line->new : line->old;
    g_autofree char *text =
        instr ? ms_instr_describe(instr) : ms_diff_line_text(stage, line, after);
    g_string_append_printf(out, "%c%s%s", signs[line->kind][after], is_head(line) ? " " : "   ",
                           text);
    if (after && line->reason)
      g_string_append_printf(out, "  ; %s", line->reason);
    g_string_append_c(out, '\n');
  }
}

static void print_object(GString *out, char sign, const MsObject *object) {
  g_autofree char *text = object ? ms_object_to_string(object) : NULL;
  if (text)
    g_string_append_printf(out, "%c %s\n", sign, text);
}

static bool *choose_lines(const GArray *lines, bool whole) {
  bool *shown = memset(g_new(bool, lines->len + 1), whole, (lines->len + 1) * sizeof(bool));
  uint32_t head = 0;
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsDiffLine *line = &g_array_index(lines, MsDiffLine, i);
    if (is_head(line))
      head = i;
    if (line->kind == MS_LINE_SAME)
      continue;
    shown[head] = true;
    uint32_t end = is_head(line) ? i : MIN(i + CONTEXT_LINES + 1, lines->len);
    for (uint32_t near = i - MIN(i, CONTEXT_LINES); near < end; near++)
      shown[near] |= g_array_index(lines, MsDiffLine, near).block == line->block;
  }
  return shown;
}

static void print(GString *out, const MsStage *stage, bool ignore_flags, const bool *blocks,
                  bool whole) {
  g_autoptr(GArray) lines = ms_text_diff_lines(stage, ignore_flags);
  g_autofree bool *shown = choose_lines(lines, whole);
  for (uint32_t i = 0; !blocks && i < stage->n_object_pairs; i++)
    if (stage->object_pairs[i].differs) {
      print_object(out, '-', stage->object_pairs[i].old);
      print_object(out, '+', stage->object_pairs[i].new);
    }
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsDiffLine *line = &g_array_index(lines, MsDiffLine, i);
    if (blocks && !blocks[line->block])
      continue;
    if (shown[i] && !is_head(line) && !shown[i - 1])
      g_string_append(out, "    ...\n");
    if (shown[i])
      print_line(out, stage, line);
  }
}

void ms_text_diff_print(GString *out, const MsStage *stage, bool ignore_flags, const bool *blocks) {
  print(out, stage, ignore_flags, blocks, false);
}

void ms_text_diff_print_whole(GString *out, const MsStage *stage, bool ignore_flags,
                              const bool *blocks) {
  print(out, stage, ignore_flags, blocks, true);
}

bool ms_stage_differs(const MsStage *stage, bool ignore_flags) {
  return ms_counts_size(stage->counts, ignore_flags) > 0;
}
