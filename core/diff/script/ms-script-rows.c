/* The steps that change instructions: one for each stretch of neighbouring edits, top to bottom. */
#include "diff/script/ms-script.h"

#include "diff/summary/ms-rewrite.h"
#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  ROWS_PER_STEP = 16, /* About as many as the camera can show at once. */
  ROWS_TO_NAME = 3,
};

/* `old` is NULL for an insertion and `new` for a removal. */
typedef struct {
  const MsInstr *old;
  const MsInstr *new;
} Change;

typedef struct {
  MsScript *script;
  uint32_t position; /* Of the block, in the goal. */
  MsBlockId source;  /* The block that the rows move in from, or MS_NO_ID if they do not move. */
  uint32_t length;
  Change changes[ROWS_PER_STEP];
} Hunk;

typedef struct {
  uint32_t added;
  uint32_t removed;
  uint32_t changed;
  uint32_t assigned; /* Those of `changed` that get physical registers. */
} Tally;

static const MsInstr *subject_of(const Change *change) {
  return change->new ? change->new : change->old;
}

static const MsBlock *block_of(const Hunk *hunk) {
  return hunk->script->goal->blocks[hunk->position];
}

static Tally tally_of(const Hunk *hunk) {
  Tally tally = {0};
  for (const Change *change = hunk->changes; change < hunk->changes + hunk->length; change++) {
    tally.added += !change->old;
    tally.removed += !change->new;
    tally.changed += change->old && change->new;
    tally.assigned +=
        change->old && change->new &&ms_change_assigns_registers(change->old, change->new);
  }
  return tally;
}

static const char *rule_of(const Hunk *hunk) {
  Tally tally = tally_of(hunk);
  if (hunk->source != MS_NO_ID)
    return "moved";
  if (tally.assigned * 2 > hunk->length)
    return "registers-assigned";
  if (tally.added == hunk->length)
    return "added";
  if (tally.removed == hunk->length)
    return "removed";
  return tally.changed == hunk->length ? "changed" : "rewritten";
}

/* The commonest rewrite speaks for the step, unless lowered control flow brings the others with it.
 */
static void write_title(const Hunk *hunk) {
  MsRewrite rewrites[ROWS_PER_STEP];
  uint32_t best = 0;
  uint32_t counts[ROWS_PER_STEP] = {0};
  for (uint32_t i = 0; i < hunk->length; i++) {
    const Change *change = &hunk->changes[i];
    rewrites[i] = hunk->source == MS_NO_ID
                      ? ms_rewrite_of(hunk->script->wording.stage, change->old, change->new)
                      : ms_rewrite_of_move(change->new, MS_VERB_MOVES);
    if (!change->new &&tally_of(hunk).added > 0 &&
        ms_rewrite_of_expansion(change->old).verb == MS_VERB_MASKS)
      rewrites[i] = ms_rewrite_of_expansion(change->old);
    uint32_t first = 0;
    while (!ms_rewrite_equal(&rewrites[first], &rewrites[i]))
      first++;
    if (++counts[first] > counts[best] || rewrites[first].verb == MS_VERB_MASKS)
      best = rewrites[best].verb == MS_VERB_MASKS ? best : first;
  }
  g_autofree char *name = ms_name_with_result(subject_of(hunk->changes));
  if (hunk->length == 1 && !rewrites->result && rewrites->verb != MS_VERB_MASKS)
    rewrites->opcode = name;
  g_autofree char *words = ms_rewrite_say(rewrites[best], counts[best], false);
  uint32_t n_more = hunk->length - counts[best];
  ms_recorder_title(hunk->script->recorder,
                    n_more == 0 ? "%s"
                                : g_dngettext(GETTEXT_PACKAGE, "%s, with %u more edit",
                                              "%s, with %u more edits", n_more),
                    words, n_more);
}

static void add_fact(MsRecorder *recorder, const char *label, const MsInstr *instr) {
  g_autoptr(GString) text = g_string_new(NULL);
  ms_print_instr(text, instr, &(MsPrintOptions){.hide_trailer = true, .hide_memory = true});
  ms_recorder_fact(recorder, label, MS_TONE_NEUTRAL, "%s", text->str);
}

static bool are_twins(const Change *a, const Change *b) {
  return !(a->old && a->new) && !a->old == !b->old &&
         !a->new == !b->new &&strcmp(subject_of(a)->opcode, subject_of(b)->opcode) == 0;
}

/* One sentence serves all of one opcode that come, or go, in a row. Returns how many they are. */
static uint32_t say_change(MsScript *script, const Change *change, const Change *end) {
  MsRecorder *recorder = script->recorder;
  uint32_t count = 1;
  while (change + count < end && are_twins(change, change + count))
    count++;
  g_autofree char *sentence =
      count == 1 ? ms_describe_change(&script->wording, change->old, change->new) : NULL;
  if (sentence)
    ms_recorder_say(recorder, "%s", sentence);
  else if (change->new)
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u %s instruction is added.",
                                "%u %s instructions are added.", count),
                    count, change->new->opcode);
  else
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u %s instruction is removed.",
                                "%u %s instructions are removed.", count),
                    count, change->old->opcode);
  return count;
}

static void describe_rewrite(const Hunk *hunk) {
  MsRecorder *recorder = hunk->script->recorder;
  const Change *end = hunk->changes + hunk->length;
  uint32_t n_more = hunk->length;

  write_title(hunk);
  for (uint32_t i = 0; i < ROWS_TO_NAME && n_more > 0; i++)
    n_more -= say_change(hunk->script, end - n_more, end);
  if (n_more > 0)
    ms_recorder_say(
        recorder,
        g_dngettext(GETTEXT_PACKAGE, "%u more edit follows.", "%u more edits follow.", n_more),
        n_more);
  for (const Change *change = hunk->changes; change < MIN(end, hunk->changes + ROWS_TO_NAME);
       change++) {
    if (change->old)
      add_fact(recorder, change->new ? _("Before") : _("Removed"), change->old);
    if (change->new)
      add_fact(recorder, change->old ? _("After") : _("Added"), change->new);
  }
}

static void describe_move(const Hunk *hunk) {
  MsRecorder *recorder = hunk->script->recorder;
  const MsBlock *block = block_of(hunk);
  const MsInstr *first = hunk->changes[0].new;
  const char *source = ms_script_label(hunk->script, hunk->source);
  uint32_t index = hunk->script->places[first->id].index;
  uint32_t n_more = hunk->length - 1;

  write_title(hunk);
  if (hunk->source != block->id)
    ms_recorder_say(recorder, _("%s moves from %s to %s."), first->opcode, source, block->label);
  else if (index == 0)
    ms_recorder_say(recorder, _("%s moves to the top of %s."), first->opcode, block->label);
  else
    ms_recorder_say(recorder, _("%s moves within %s, to follow %s."), first->opcode, block->label,
                    block->instrs[index - 1]->opcode);
  if (n_more > 0)
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u more moves in behind it.",
                                "%u more move in behind it.", n_more),
                    n_more);
  for (uint32_t i = 0; i < MIN(hunk->length, ROWS_TO_NAME); i++)
    add_fact(recorder, _("Moved"), hunk->changes[i].new);
}

static void flush(Hunk *hunk) {
  MsScript *script = hunk->script;
  if (hunk->length == 0)
    return;
  ms_recorder_phase(script->recorder, block_of(hunk)->label);
  ms_script_step(script, rule_of(hunk), block_of(hunk)->id, subject_of(hunk->changes)->id);
  if (ms_recorder_explains(script->recorder) && hunk->source != MS_NO_ID)
    describe_move(hunk);
  else if (ms_recorder_explains(script->recorder))
    describe_rewrite(hunk);

  for (const Change *change = hunk->changes; change < hunk->changes + hunk->length; change++) {
    MsInstrId id = subject_of(change)->id;
    if (!change->new) {
      ms_script_remove_row(script, id);
      continue;
    }
    ms_script_settle_row(script, script->places[id]);
    if (script->instr_weights[id] == MS_WEIGHT_REAL)
      ms_script_replace_row(script, id);
  }
  hunk->length = 0;
}

static void add_change(Hunk *hunk, const MsInstr *old, const MsInstr *new, MsBlockId source) {
  if (hunk->length == ROWS_PER_STEP || source != hunk->source)
    flush(hunk);
  hunk->source = source;
  hunk->changes[hunk->length++] = (Change){old, new};
}

static void visit_goal_row(Hunk *hunk, uint32_t index) {
  const MsScript *script = hunk->script;
  const MsInstr *new = block_of(hunk)->instrs[index];
  const MsInstr *old = ms_editor_instr(script->editor, new->id);
  if (old && !script->settled_rows[hunk->position][index])
    add_change(hunk, old, new, ms_editor_position(script->editor, new->id).block);
  else if (!old || script->instr_weights[new->id] == MS_WEIGHT_REAL)
    add_change(hunk, old, new, MS_NO_ID);
  else
    flush(hunk);
}

/* Walks the block as it is and as it will be side by side, meeting at each settled row. */
static void write_block(MsScript *script, uint32_t position, GPtrArray *present) {
  Hunk hunk = {.script = script, .position = position, .source = MS_NO_ID};
  const MsBlock *block = block_of(&hunk);
  uint32_t index = 0;

  /* The walk edits the block, so it goes by a list made first of what stays and what is removed. */
  g_ptr_array_set_size(present, 0);
  for (const MsInstr *instr = ms_editor_first(script->editor, block->id); instr;
       instr = ms_editor_next(script->editor, instr)) {
    MsGoalPlace place = script->places[instr->id];
    if (place.block == MS_NO_ID ||
        (place.block == position && script->settled_rows[position][place.index]))
      g_ptr_array_add(present, (void *)instr);
  }
  for (uint32_t i = 0; i < present->len; i++) {
    const MsInstr *instr = present->pdata[i];
    MsGoalPlace place = script->places[instr->id];
    if (place.block == MS_NO_ID)
      add_change(&hunk, instr, NULL, MS_NO_ID);
    while (place.block != MS_NO_ID && index <= place.index)
      visit_goal_row(&hunk, index++);
  }
  while (index < block->n_instrs)
    visit_goal_row(&hunk, index++);
  flush(&hunk);
}

static void write_flags(MsScript *script) {
  MsRecorder *recorder = script->recorder;
  ms_recorder_phase(recorder, _("Flags"));
  ms_script_step(script, "flags", MS_NO_ID, MS_NO_ID);
  ms_recorder_title(recorder, "%s", _("Flags change"));
  uint32_t count = ms_script_replace_all(script, MS_WEIGHT_FLAGS);
  if (count == 0)
    ms_recorder_say(recorder, "%s", _("Live-in lists or branch probabilities change."));
  else
    ms_recorder_say(
        recorder,
        g_dngettext(GETTEXT_PACKAGE, "%u instruction changes only in its flags or annotations.",
                    "%u instructions change only in their flags or annotations.", count),
        count);
}

void ms_script_write_rows(MsScript *script) {
  g_autoptr(GPtrArray) present = g_ptr_array_new();
  for (uint32_t b = 0; b < script->goal->n_blocks; b++)
    write_block(script, b, present);
  if (ms_script_has_weight(script, MS_WEIGHT_FLAGS))
    write_flags(script);
  if (ms_script_has_weight(script, MS_WEIGHT_RENAMING) ||
      (!script->has_steps && script->wording.stage->n_object_pairs > 0)) {
    ms_recorder_phase(script->recorder, _("Instructions"));
    ms_script_step(script, "renumbered", MS_NO_ID, MS_NO_ID);
    ms_recorder_title(script->recorder, "%s", _("Only numbers change"));
    ms_recorder_say(script->recorder, "%s", _("The code is the same, under other numbers."));
  }
}
