#include "stage/ms-stage.h"

#include "mir/ms-editor.h"
#include "stage/ms-net-change.h"

MsStage *ms_stage_new_input(MsFunction *function) {
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, function->arena);
  MsStage *stage = ms_arena_new0(arena, MsStage, 1);
  *stage = (MsStage){.arena = arena, .before = function, .after = function};
  return stage;
}

MsFinding ms_finding_copy(MsArena *arena, const MsFinding *finding) {
  MsFinding copy = *finding;
  copy.rule = ms_arena_strdup(arena, finding->rule);
  copy.title = ms_arena_strdup(arena, finding->title);
  copy.message = ms_arena_strdup(arena, finding->message);
  copy.note = ms_arena_strdup(arena, finding->note);
  copy.path = ms_arena_memdup(arena, finding->path, finding->n_path * sizeof(MsBlockId));
  return copy;
}

MsStage *ms_stage_new_with_findings(MsStage *stage, const MsFinding *findings, uint32_t count) {
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, stage->arena);
  MsStage *copy = ms_arena_memdup(arena, stage, sizeof *stage);
  MsFinding *all = ms_arena_new0(arena, MsFinding, stage->n_findings + count);
  for (uint32_t i = 0; i < stage->n_findings; i++)
    all[i] = stage->findings[i];
  for (uint32_t i = 0; i < count; i++)
    all[copy->n_findings++] = ms_finding_copy(arena, &findings[i]);
  copy->arena = arena;
  copy->findings = all;
  return copy;
}

MsStage *ms_stage_new_cut(MsStage *stage, uint32_t n_steps) {
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, stage->arena);
  MsStage cut = *stage;
  cut.arena = arena;
  cut.n_findings = 0;
  if (n_steps < stage->n_steps) {
    g_autoptr(MsFunction) reached = ms_stage_replay(stage, n_steps);
    ms_arena_borrow(arena, reached->arena);
    cut.after = reached;
    cut.n_steps = n_steps;
    cut.n_edits = (uint32_t)(stage->steps[n_steps].edits - stage->edits);
    cut.n_object_pairs = n_steps > 0 ? stage->n_object_pairs : 0;
    cut.counts = ms_count_changes(&cut);
  }
  return ms_arena_memdup(arena, &cut, sizeof cut);
}

MsStage *ms_stage_new_retold(MsStage *stage, MsArena *arena, const MsStep *steps, uint32_t n_steps,
                             const MsFinding *findings, uint32_t n_findings) {
  MsStage told = *stage;
  told.arena = ms_arena_new();
  ms_arena_borrow(told.arena, stage->arena);
  ms_arena_borrow(told.arena, arena);
  if (steps) {
    MsStep *copies = ms_arena_memdup(told.arena, steps, n_steps * sizeof *steps);
    for (uint32_t i = 0; i < n_steps; i++) {
      copies[i].edits = stage->n_edits > 0 ? stage->steps[i].edits : stage->edits;
      copies[i].n_edits = stage->n_edits > 0 ? stage->steps[i].n_edits : 0;
    }
    told.steps = copies;
    told.n_steps = n_steps;
  }
  MsFinding *kept = ms_arena_memdup(told.arena, findings, n_findings * sizeof *findings);
  for (uint32_t i = 0; i < n_findings; i++)
    kept[i].step = kept[i].step < told.n_steps ? kept[i].step : MS_NO_STEP;
  told.findings = kept;
  told.n_findings = n_findings;
  return ms_arena_memdup(told.arena, &told, sizeof told);
}

static void join_part(MsStage *joined, const MsStage *part, MsEdit *edits) {
  ms_arena_borrow(joined->arena, part->arena);
  for (uint32_t i = 0; i < part->n_edits; i++)
    edits[joined->n_edits++] = part->edits[i];
  if (!joined->before) {
    joined->before = part->before;
    joined->n_object_pairs = part->n_object_pairs;
    joined->object_pairs = part->object_pairs;
  }
  joined->pass = part->pass;
  joined->after = part->after;
}

MsStage *ms_stage_new_joined(MsStage *const *parts, uint32_t n_steps, const char *revision) {
  MsArena *arena = ms_arena_new();
  size_t n_edits = 0;
  for (uint32_t i = 0; i < MAX(n_steps, 1); i++)
    n_edits += parts[i] ? parts[i]->n_edits : 0;
  MsEdit *edits = ms_arena_new0(arena, MsEdit, n_edits + 1);
  MsStep *steps = ms_arena_new0(arena, MsStep, n_steps + 1);
  MsStage joined = {.arena = arena,
                    .revision = ms_arena_strdup(arena, revision),
                    .n_steps = n_steps,
                    .edits = edits,
                    .steps = steps};
  for (uint32_t i = 0; i < MAX(n_steps, 1); i++) {
    steps[i] = (MsStep){.title = "",
                        .sentence = "",
                        .block = MS_NO_ID,
                        .instr = MS_NO_ID,
                        .n_edits = parts[i] ? parts[i]->n_edits : 0,
                        .edits = edits + joined.n_edits};
    if (parts[i])
      join_part(&joined, parts[i], edits);
  }
  joined.counts = ms_count_changes(&joined);
  return ms_arena_memdup(arena, &joined, sizeof joined);
}

MsStage *ms_stage_ref(MsStage *stage) {
  ms_arena_ref(stage->arena);
  return stage;
}

void ms_stage_unref(MsStage *stage) {
  ms_arena_unref(stage->arena);
}

uint32_t ms_counts_size(MsChangeCounts counts, bool ignore_flags) {
  return counts.added + counts.removed + counts.changed + counts.moved + counts.blocks +
         counts.objects - (ignore_flags ? counts.flags_only + counts.blocks_flags_only : 0);
}

bool ms_stage_changes(const MsStage *stage) {
  return ms_counts_size(stage->counts, false) > 0;
}

const MsBlock *ms_stage_block(const MsStage *stage, MsBlockId id) {
  return ms_function_block(stage->after, id) ?: ms_function_block(stage->before, id);
}

const char *ms_stage_block_label(const MsStage *stage, MsBlockId id) {
  return ms_stage_block(stage, id) ? ms_stage_block(stage, id)->label : NULL;
}

MsFunction *ms_stage_replay(const MsStage *stage, uint32_t n_steps) {
  g_autoptr(MsArena) arena = ms_arena_new();
  ms_arena_borrow(arena, stage->arena);
  g_autoptr(MsEditor) editor = ms_editor_new(stage->before, arena);
  for (uint32_t s = 0; s < MIN(n_steps, stage->n_steps); s++)
    for (uint32_t e = 0; e < stage->steps[s].n_edits; e++)
      ms_editor_apply(editor, &stage->steps[s].edits[e]);
  if (n_steps > 0)
    ms_editor_set_objects(editor, stage->after->objects);
  MsFunction *function = ms_editor_snapshot(editor);
  function->branch = stage->after->branch;
  if (n_steps > 0) {
    function->header = stage->after->header;
    function->target = stage->after->target;
  }
  return function;
}
