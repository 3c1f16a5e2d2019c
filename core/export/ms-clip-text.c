#include "export/ms-clip-text.h"

static uint32_t last_step(const MsClip *clip) {
  return ms_clip_step_at(clip, ms_clip_n_stops(clip) - 1);
}

MsStage *ms_clip_cut_stage(const MsClip *clip) {
  MsStage *stage = clip->graph.stage;
  uint32_t step = last_step(clip);
  if (clip->view == MS_CLIP_BEFORE)
    return ms_stage_new_input(stage->before);
  g_autoptr(MsFunction) reached =
      step == MS_NO_STEP ? ms_function_ref(stage->after) : ms_stage_replay(stage, step + 1);
  MsStage *cut = ms_stage_new_input(reached);
  if (clip->view == MS_CLIP_AFTER)
    return cut;
  ms_arena_borrow(cut->arena, stage->arena);
  cut->before = stage->before;
  cut->edits = stage->edits;
  cut->n_edits = step == MS_NO_STEP ? stage->n_edits
                                    : (uint32_t)(stage->steps[step].edits - stage->edits) +
                                          stage->steps[step].n_edits;
  return cut;
}

const char *ms_clip_caption(const MsClip *clip) {
  uint32_t step = last_step(clip);
  return step == MS_NO_STEP ? NULL : clip->graph.stage->steps[step].sentence;
}

const char *ms_stage_block_label(const MsStage *stage, MsBlockId block) {
  const MsBlock *found = ms_function_block(stage->after, block);
  found = found ? found : ms_function_block(stage->before, block);
  return found ? found->label : NULL;
}

char *ms_stage_describe(const MsStage *stage) {
  const char *revision = g_strcmp0(stage->revision, "default") == 0 ? NULL : stage->revision;
  return g_strjoin(" · ", stage->after->name, stage->pass, revision, NULL);
}
