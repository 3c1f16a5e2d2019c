#include "export/ms-view-text.h"

#include "base/ms-symbol.h"

MsStage *ms_pane_cut_stage(const MsPane *pane) {
  MsStage *stage = pane->side->stage;
  MsMoment moment = pane->moment;
  if (moment.mode == MS_VIEW_BEFORE || moment.t == 0)
    return ms_stage_new_input(stage->before);
  g_autoptr(MsStage) cut = ms_stage_new_cut(stage, MIN(moment.step, stage->n_steps) + 1);
  return moment.mode == MS_VIEW_AFTER ? ms_stage_new_input(cut->after) : g_steal_pointer(&cut);
}

bool *ms_pane_shown_blocks(const MsPane *pane) {
  MsBlockSet only = pane->side->options.only;
  uint32_t n_ids = pane->side->stage->after->n_block_ids;
  bool *shown = only.count > 0 ? g_new0(bool, n_ids + 1) : NULL;
  for (uint32_t i = 0; i < only.count; i++)
    shown[MIN(only.ids[i], n_ids)] = true;
  return shown;
}

const char *ms_pane_sentence(const MsPane *pane) {
  const MsStage *stage = pane->side->stage;
  MsMoment moment = pane->moment;
  bool has_begun = moment.step > 0 || moment.t > 0;
  return has_begun && moment.step < stage->n_steps ? stage->steps[moment.step].sentence : NULL;
}

char *ms_stage_describe(const MsStage *stage) {
  const char *revision =
      g_strcmp0(stage->revision, MS_DEFAULT_REVISION) == 0 ? NULL : stage->revision;
  g_autofree char *name = ms_symbol_shorten(stage->after->name);
  return g_strjoin(" · ", name, stage->pass, revision, NULL);
}

char *ms_count_lines(const MsDiffLine *line, const MsDiffLine *end) {
  static const char *const signs[] = {"+", "−", "~"};
  uint32_t counts[G_N_ELEMENTS(signs)] = {0};
  for (; line < end; line++)
    if (line->kind != MS_LINE_SAME && line->kind != MS_LINE_MOVED_OUT)
      counts[line->kind == MS_LINE_ADDED ? 0 : line->kind == MS_LINE_REMOVED ? 1 : 2]++;
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
    if (counts[i] > 0)
      g_string_append_printf(text, "%s%s%u", text->len ? " " : "", signs[i], counts[i]);
  return g_string_free(text, false);
}

const MsDiffLine *ms_block_lines_end(const MsDiffLine *head, const MsDiffLine *end) {
  const MsDiffLine *line = head + 1;
  while (line < end && (line->old || line->new))
    line++;
  return line;
}
