/* A diff matches the two functions (ms-match.h), restates the second in the identities of the first
 * (ms-goal.h), and records the edits between them as steps (ms-script.h). */
#include "diff/ms-diff.h"

#include "diff/script/ms-script.h"
#include "mir/debug/ms-debug-loc.h"

static void record(MsRecorder *recorder, const MsGoal *goal, MsLanguage language,
                   MsArena *scratch) {
  MsScript script = ms_script_begin(recorder, goal, scratch);
  bool translates = script.before->header->language != language;
  script.prints = script.before->header->language == MS_LANGUAGE_MIR && language == MS_LANGUAGE_ASM;
  ms_recorder_set_objects(recorder, goal->stage.after->objects, goal->stage.object_pairs,
                          goal->stage.n_object_pairs);
  ms_script_write_objects(&script);
  if (translates) {
    ms_script_write_translation(&script);
  } else {
    ms_script_write_blocks(&script);
    ms_script_write_rows(&script);
  }
  ms_wording_clear(&script.wording);
}

static MsGoal find_goal(MsRecorder *recorder, const MsFunction *after, MsArena *scratch) {
  g_auto(MsSide) old;
  g_auto(MsSide) new;
  ms_side_init(&old, ms_recorder_input(recorder));
  ms_side_init(&new, after);
  g_autoptr(MsMatch) match = ms_match_new(&old, &new);
  return ms_goal_from_match(match, ms_recorder_arena(recorder), scratch);
}

/* Whether `after` is the next dump of a pipeline, and so has had these very identities all along.
 */
static bool continues_pipeline(const MsFunction *goal, const MsFunction *after) {
  if (!after->pipeline || goal->pipeline != after->pipeline || goal->branch || after->branch)
    return false;
  for (uint32_t b = 0; b < after->n_blocks; b++) {
    if (goal->blocks[b]->id != after->blocks[b]->id)
      return false;
    for (uint32_t i = 0; i < after->blocks[b]->n_instrs; i++)
      if (goal->blocks[b]->instrs[i]->id != after->blocks[b]->instrs[i]->id)
        return false;
  }
  return true;
}

/* For two that are equal. After an edit of the source, one number can stand for another line. */
static bool moves_places(const MsFunction *before, const MsFunction *after) {
  for (uint32_t b = 0; b < after->n_blocks; b++) {
    for (uint32_t i = 0; i < after->blocks[b]->n_instrs; i++) {
      const MsDebugLoc *loc = after->blocks[b]->instrs[i]->loc;
      if (loc && !ms_debug_loc_equal(before->blocks[b]->instrs[i]->loc, loc))
        return true;
    }
  }
  return false;
}

MsStage *ms_diff(MsFunction *before, const MsFunction *after, const char *pass, MsRecordMode mode) {
  MsRecorder *recorder = ms_recorder_new(before, pass, NULL, mode);
  bool translates = before->header->language != after->header->language;
  if (translates)
    ms_recorder_set_language(recorder, after);
  if (!ms_function_equal(before, after) || moves_places(before, after)) {
    g_autoptr(MsArena) scratch = ms_arena_new();
    MsGoal goal = find_goal(recorder, after, scratch);
    if (continues_pipeline(goal.stage.after, after))
      ms_recorder_set_branch(recorder, NULL);
    record(recorder, &goal, after->header->language, scratch);
  }
  return ms_recorder_finish(recorder);
}
