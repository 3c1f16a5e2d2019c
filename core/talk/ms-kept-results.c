#include "talk/ms-kept-results.h"

#include "diff/ms-align.h"
#include "mir/ms-editor.h"
#include "mir/ms-printer.h"
#include "timeline/ms-stages.h"

#include <string.h>

/* Each result costs a printing of the function, on saving and on opening. These are in rows. */
enum {
  BUDGET_FOR_ALL_STEPS = 60 * 1000,
  BUDGET_FOR_SHOWN_STEPS = 1000 * 1000,
};

/* Plays a stage forwards. */
typedef struct {
  MsStage *stage;
  MsArena *arena;
  MsEditor *editor;
  uint32_t n_done;
} Replay;

static Replay replay_new(MsStage *stage) {
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, stage->arena);
  return (Replay){.stage = stage, .arena = arena, .editor = ms_editor_new(stage->before, arena)};
}

static void replay_clear(Replay *replay) {
  ms_editor_free(replay->editor);
  ms_arena_unref(replay->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)

static char *print_function(const MsFunction *function) {
  GString *text = g_string_new(NULL);
  ms_print_body_with_places(text, function, false);
  return g_string_free(text, FALSE);
}

static char *print_after(Replay *replay, uint32_t step) {
  if (step == MS_NO_STEP)
    return print_function(replay->stage->after);
  for (; replay->n_done <= step; replay->n_done++)
    for (uint32_t i = 0; i < replay->stage->steps[replay->n_done].n_edits; i++)
      ms_editor_apply(replay->editor, &replay->stage->steps[replay->n_done].edits[i]);
  g_autoptr(MsFunction) function = ms_editor_snapshot(replay->editor);
  /* The printer would give a register whose definition is gone a class that no row shows. */
  MsFunction plain = *function;
  g_autofree MsRegInfo *regs = g_memdup2(function->regs, function->n_regs * sizeof *regs);
  for (uint32_t i = 0; i < function->n_regs; i++)
    regs[i].klass = NULL;
  plain.regs = regs;
  return print_function(&plain);
}

/* A text with the start of each line, and then its end. Owns its arrays. */
typedef struct {
  const char *text;
  GArray *starts;
  GArray *keys;
} Lines;

static Lines lines_new(const char *text) {
  Lines lines = {.text = text,
                 .starts = g_array_new(FALSE, FALSE, sizeof(size_t)),
                 .keys = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
  size_t at = 0;
  while (text[at]) {
    uint64_t key = 0;
    g_array_append_val(lines.starts, at);
    do
      key = ms_key_mix(key, (uint8_t)text[at]);
    while (text[at++] != '\n' && text[at]);
    g_array_append_val(lines.keys, key);
  }
  g_array_append_val(lines.starts, at);
  return lines;
}

static void lines_clear(Lines *lines) {
  g_array_unref(lines->starts);
  g_array_unref(lines->keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

static const char *line_start(const Lines *lines, uint32_t line) {
  return lines->text + g_array_index(lines->starts, size_t, line);
}

static MsKeys keys_of(const Lines *lines) {
  return (MsKeys){(const void *)lines->keys->data, lines->keys->len};
}

static MsKeptResult find_changes(MsArena *arena, const char *old_text, const char *new_text) {
  g_auto(Lines) old = lines_new(old_text);
  g_auto(Lines) new = lines_new(new_text);
  g_autoptr(GArray) same = ms_align(keys_of(&old), keys_of(&new), MS_ALIGN_IN_ORDER);
  g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(MsLineChange));
  g_array_append_vals(same, &(MsPair){old.keys->len, new.keys->len}, 1);
  MsPair from = {0, 0};
  for (uint32_t i = 0; i < same->len; i++) {
    MsPair to = g_array_index(same, MsPair, i);
    const char *added = line_start(&new, from.after);
    size_t length = line_start(&new, to.after) - added;
    MsLineChange change = {.line = from.before + 1,
                           .n_removed = to.before - from.before,
                           .text = length ? ms_arena_strndup(arena, added, length) : NULL};
    if (change.n_removed > 0 || change.text)
      g_array_append_val(changes, change);
    from = (MsPair){to.before + 1, to.after + 1};
  }
  return (MsKeptResult){
      .n_changes = changes->len,
      .changes = ms_arena_memdup(arena, changes->data, changes->len * sizeof(MsLineChange))};
}

/* NULL if a change is out of order or past the end. */
static char *apply_changes(const char *text, const MsKeptResult *result) {
  g_auto(Lines) lines = lines_new(text);
  g_autoptr(GString) out = g_string_new(NULL);
  uint32_t done = 0;
  for (uint32_t i = 0; i < result->n_changes; i++) {
    const MsLineChange *change = &result->changes[i];
    if (change->line <= done || (uint64_t)change->line - 1 + change->n_removed > lines.keys->len)
      return NULL;
    g_string_append_len(out, line_start(&lines, done),
                        line_start(&lines, change->line - 1) - line_start(&lines, done));
    g_string_append(out, change->text ? change->text : "");
    done = change->line - 1 + change->n_removed;
  }
  g_string_append(out, line_start(&lines, done));
  return g_string_free(g_steal_pointer(&out), FALSE);
}

/* By step, whether to keep its result. Where a run of shown steps starts and ends always counts. */
static bool *choose_steps(const MsStage *stage, const bool *shown) {
  bool *chosen = g_new0(bool, stage->n_steps + 1);
  /* Halfway from one language to another, a function is in neither. */
  if (stage->before->header->language != stage->after->header->language)
    return chosen;
  uint64_t n_rows = stage->after->n_blocks + ms_function_count_instrs(stage->after);
  uint64_t n_shown = 0;
  for (uint32_t i = 0; i < stage->n_steps; i++)
    n_shown += shown[i];
  uint64_t stride = n_shown * n_rows / BUDGET_FOR_SHOWN_STEPS + 1;
  bool all = stage->n_steps * n_rows <= BUDGET_FOR_ALL_STEPS;
  for (uint32_t i = 0; i + 1 < stage->n_steps; i++)
    chosen[i] = all || shown[i] != shown[i + 1] || (shown[i] && i % stride == 0);
  return chosen;
}

MsKeptResults ms_kept_results_new(MsArena *arena, MsStage *stage, const bool *shown,
                                  bool has_after) {
  g_autofree bool *chosen = choose_steps(stage, shown);
  MsKeptResult *items = ms_arena_new0(arena, MsKeptResult, stage->n_steps + 1);
  g_auto(Replay) replay = replay_new(stage);
  g_autofree char *text = print_function(stage->before);
  uint32_t count = 0;
  bool is_edited = false;
  for (uint32_t i = 0; i <= stage->n_steps; i++) {
    uint32_t step = i < stage->n_steps ? i : MS_NO_STEP;
    is_edited |= step != MS_NO_STEP && stage->steps[i].n_edits > 0;
    if (step != MS_NO_STEP && !chosen[i])
      continue;
    if (step == MS_NO_STEP ? !has_after : is_edited) {
      g_autofree char *old = text;
      text = print_after(&replay, step);
      items[count] = find_changes(arena, old, text);
    }
    items[count++].step = step;
    is_edited = false;
  }
  return (MsKeptResults){.count = count, .items = items};
}

/* Replaces `*text` with that of `result`, or with NULL if the result does not apply to it. */
static void advance(const MsKeptStage *kept, const MsKeptResult *result, char **text) {
  g_autofree char *old = *text;
  *text = result->step == MS_NO_STEP && kept->after ? g_strdup(kept->after_record->mir)
                                                    : apply_changes(old, result);
}

bool ms_kept_stage_is_sound(const MsKeptStage *kept) {
  g_autofree char *text = g_strdup(kept->before_record->mir);
  for (uint32_t i = 0; i < kept->results.count && text; i++) {
    const MsKeptResult *result = &kept->results.items[i];
    bool is_last = i + 1 == kept->results.count;
    if (is_last ? result->step != MS_NO_STEP
                : result->step >= kept->n_steps || result->step >= result[1].step)
      return false;
    advance(kept, result, &text);
  }
  return text != NULL;
}

bool ms_kept_stage_matches(const MsKeptStage *kept, MsStage *stage) {
  if (stage->n_steps != kept->n_steps)
    return false;
  g_auto(Replay) replay = replay_new(stage);
  g_autofree char *text = g_strdup(kept->before_record->mir);
  for (uint32_t i = 0; i < kept->results.count; i++) {
    const MsKeptResult *result = &kept->results.items[i];
    /* A diff always ends at the function that it was given. */
    if (result->step == MS_NO_STEP && kept->after)
      break;
    advance(kept, result, &text);
    g_autofree char *found = print_after(&replay, result->step);
    if (!g_str_equal(found, text))
      return false;
  }
  return true;
}

static MsFunction *parse_result(const MsKeptStage *kept, const MsKeptResult *result,
                                const char *text, GError **error) {
  if (result->step == MS_NO_STEP && kept->after)
    return ms_function_ref(kept->after);
  g_autoptr(MsArena) strings = ms_arena_new();
  ms_arena_borrow(strings, kept->strings);
  MsFunctionRecord record = *(kept->after ? kept->after_record : kept->before_record);
  record.is_dump |= kept->before_record->is_dump;
  record.is_midway = result->step != MS_NO_STEP;
  record.mir = ms_arena_strdup(strings, text);
  return ms_function_record_parse(&record, strings, error);
}

static void stage_unref(void *stage) {
  if (stage)
    ms_stage_unref(stage);
}

/* A result that cannot be read, as code in the midst of a pass may be, leaves its changes to the
 * next. */
MsStage *ms_kept_stage_rebuild(const MsKeptStage *kept, GError **error) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(stage_unref);
  g_autofree char *text = g_strdup(kept->before_record->mir);
  g_ptr_array_set_size(parts, (int)MAX(kept->n_steps, 1));
  MsFunction *reached = kept->before;
  for (uint32_t i = 0; i < kept->results.count; i++) {
    const MsKeptResult *result = &kept->results.items[i];
    bool is_last = result->step == MS_NO_STEP;
    advance(kept, result, &text);
    if (!is_last && (result->n_changes == 0 || result->step + 1 == parts->len))
      continue;
    g_autoptr(MsFunction) function = parse_result(kept, result, text, is_last ? error : NULL);
    if (!function && is_last)
      return NULL;
    if (!function)
      continue;
    MsStage *part = ms_stage_of_diff(reached, function, kept->pass, MS_DETAIL_EDITS);
    parts->pdata[is_last ? parts->len - 1 : result->step] = part;
    reached = part->after;
  }
  return ms_stage_new_joined((MsStage *const *)parts->pdata, kept->n_steps, kept->revision);
}
