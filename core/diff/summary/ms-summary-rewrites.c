/* Reads the lines of a stage's net change as rewrites. */
#include "diff/summary/ms-summary-private.h"

#include "diff/ms-text-diff.h"
#include "mir/debug/ms-debug-loc.h"

/* How far from an instruction the rows that it expands into are looked for. */
enum {
  LONGEST_EXPANSION = 8
};

/* What is known of an instruction that was edited. */
typedef struct {
  uint32_t step; /* The last that makes a real edit to it. */
  bool replaced;
  bool moved;    /* By itself, and not with a block that is split or merged. */
  bool has_left; /* The lines read so far have its old place. */
  MsBlockId old_block;
  uint32_t n_parts;    /* The added rows that it expands into. */
  uint32_t n_working;  /* Those of them that are not copies. */
  const MsInstr *part; /* One of them; no copy, if it can be helped. */
  bool is_part;
} Edited;

static Edited *index_edits(const MsStage *stage) {
  Edited *edited = g_new0(Edited, stage->after->n_instr_ids + 1);
  for (uint32_t s = 0; s < stage->n_steps; s++) {
    const MsStep *step = &stage->steps[s];
    for (const MsEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
      if (edit->of_block || edit->weight != MS_WEIGHT_REAL)
        continue;
      Edited *entry = &edited[ms_edit_subject(edit)];
      entry->step = s;
      entry->replaced |= ms_edit_replaces(edit);
      entry->moved |= ms_instr_edit_moves(&edit->instr) && step->instr != MS_NO_ID;
    }
  }
  for (uint32_t b = 0; b < stage->before->n_blocks; b++) {
    const MsBlock *block = stage->before->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++)
      edited[block->instrs[i]->id].old_block = block->id;
  }
  return edited;
}

static bool is_edited_row(const MsDiffLine *line) {
  return (line->old || line->new) && line->kind != MS_LINE_SAME;
}

static bool gives_way(const MsDiffLine *line) {
  return line->old && (!line->new || !g_str_equal(line->old->opcode, line->new->opcode));
}

/* What takes a plain branch's place is other code, such as a duplicated tail, and a PHI's copies
 * are in its predecessors. */
static bool can_expand(const MsInstr *instr) {
  return !ms_instr_is(instr, MS_OPCODE_BRANCH | MS_OPCODE_PHI) ||
         ms_rewrite_of_expansion(instr).verb == MS_VERB_MASKS;
}

static bool same_place(const MsInstr *a, const MsInstr *b) {
  return a->shape ? a->loc && ms_debug_loc_equal(a->loc, b->loc)
                  : g_strcmp0(a->trailer, b->trailer) == 0;
}

/* The nearest row that gave way, with only edited rows between, and from the same source line. */
static const MsDiffLine *find_origin(const GArray *lines, uint32_t added) {
  const MsDiffLine *all = &g_array_index(lines, MsDiffLine, 0);
  bool open[] = {true, true};
  for (uint32_t distance = 1; distance <= LONGEST_EXPANSION; distance++) {
    for (int down = 0; down < 2; down++) {
      uint32_t at = down ? added + distance : added - distance;
      open[down] = open[down] && at < lines->len && is_edited_row(&all[at]);
      if (open[down] && gives_way(&all[at]) &&
          same_place(all[at].new ? all[at].new : all[at].old, all[added].new))
        return &all[at];
    }
  }
  return NULL;
}

static bool stands_alone(MsNoun noun) {
  return noun == MS_NOUN_SPILL || noun == MS_NOUN_RELOAD || noun == MS_NOUN_PROLOGUE ||
         noun == MS_NOUN_EPILOGUE || noun == MS_NOUN_DEBUG || noun == MS_NOUN_WAIT;
}

static bool is_copy(const MsInstr *instr) {
  return g_str_equal(instr->opcode, "COPY");
}

/* Moves `at` past a run of edited rows, and says whether it has more rows than it had. */
static bool run_grows(const GArray *lines, uint32_t *at) {
  int64_t growth = 0;
  for (; *at < lines->len && is_edited_row(&g_array_index(lines, MsDiffLine, *at)); ++*at)
    growth +=
        !g_array_index(lines, MsDiffLine, *at).old - !g_array_index(lines, MsDiffLine, *at).new;
  return growth > 0;
}

static void find_expansions(const MsStage *stage, const GArray *lines, Edited *edited) {
  bool grows = false;
  for (uint32_t i = 0, run_end = 0; i < lines->len; i++) {
    if (i >= run_end) {
      run_end = i;
      grows = run_grows(lines, &run_end);
    }
    const MsInstr *new = g_array_index(lines, MsDiffLine, i).new;
    if (!new || g_array_index(lines, MsDiffLine, i).old ||
        stands_alone(ms_rewrite_of(stage, NULL, new).noun))
      continue;
    const MsDiffLine *origin = find_origin(lines, i);
    if (!origin)
      continue;
    /* Where four stores make two pairs, none is expanded. */
    Edited *whole = &edited[origin->old->id];
    bool replaces =
        !origin->new && whole->n_parts == 0 &&
        ms_instr_is(origin->old, MS_OPCODE_BRANCH) == ms_instr_is(new, MS_OPCODE_BRANCH);
    if (!replaces && !(grows && can_expand(origin->old)))
      continue;
    edited[new->id].is_part = true;
    whole->n_parts++;
    whole->n_working += !is_copy(new);
    whole->part = whole->part && is_copy(new) ? whole->part : new;
  }
}

static MsRewriteVerb direction_of(const MsStage *stage, const Edited *edited, MsBlockId block) {
  if (edited->old_block == block)
    return edited->has_left ? MS_VERB_MOVES_DOWN : MS_VERB_MOVES_UP;
  const MsFunction *both =
      ms_function_block(stage->after, edited->old_block) ? stage->after : stage->before;
  return ms_function_block(both, block) &&
                 both->block_index[block] < both->block_index[edited->old_block]
             ? MS_VERB_HOISTED
             : MS_VERB_SUNK;
}

static MsRewrite read_line(const MsStage *stage, const MsDiffLine *line, const Edited *edited) {
  /* Copies around one instruction that does the work are no expansion to speak of. */
  bool works = line->new && !is_copy(line->new);
  if (edited->n_parts > 0 && edited->n_parts + (line->new != NULL) > 1 &&
      edited->n_working + works != 1)
    return ms_rewrite_of_expansion(line->old);
  if (edited->n_parts > 0 && !works)
    return ms_rewrite_of(stage, line->old, edited->part);
  if (edited->moved && !gives_way(line))
    return ms_rewrite_of_move(line->new, direction_of(stage, edited, line->block));
  return ms_rewrite_of(stage, line->old, line->new);
}

GArray *ms_summary_find_rewrites(const MsStage *stage) {
  g_autoptr(GArray) lines = ms_text_diff_lines(stage, true);
  g_autofree Edited *edited = index_edits(stage);
  find_expansions(stage, lines, edited);
  GArray *found = g_array_new(false, false, sizeof(MsOccurrence));
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsDiffLine *line = &g_array_index(lines, MsDiffLine, i);
    if (!is_edited_row(line))
      continue;
    Edited *row = &edited[(line->new ? line->new : line->old)->id];
    row->has_left |= line->kind == MS_LINE_MOVED_OUT;
    if (line->kind == MS_LINE_MOVED_OUT || row->is_part ||
        (line->kind == MS_LINE_MOVED_IN && !row->moved && !row->replaced))
      continue;
    MsOccurrence occurrence = {.rewrite = read_line(stage, line, row),
                               .instance = {.step = row->step,
                                            .block = line->block,
                                            .old = line->old,
                                            .new = row->n_parts > 0 ? NULL : line->new}};
    g_array_append_val(found, occurrence);
  }
  return found;
}
