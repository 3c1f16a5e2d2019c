#include "export/ms-writers.h"

#include "export/ms-clip-text.h"
#include "timeline/diff/ms-listing.h"

#include <string.h>

/* Words go inside the fence too, where no renderer takes them for markup. */
static void append_comment(GString *out, const char *place, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++)
    g_string_append_printf(out, "# %s%s%s\n", place ? place : "", place ? ": " : "", *line);
}

static size_t longest_run_of_backticks(const char *text) {
  size_t longest = 0;
  for (; (text = strchr(text, '`')); text += strspn(text, "`"))
    longest = MAX(longest, strspn(text, "`"));
  return longest;
}

static void append_diff(GString *diff, const MsClip *clip) {
  const MsStage *whole = clip->graph.stage;
  g_autoptr(MsStage) stage = ms_clip_cut_stage(clip);
  g_autofree char *subject = g_strjoin(" · ", whole->after->name, whole->pass, NULL);
  append_comment(diff, NULL, clip->title ? clip->title : subject);
  if (ms_clip_caption(clip))
    append_comment(diff, NULL, ms_clip_caption(clip));
  ms_listing_print(diff, stage, clip->graph.options.hide_flag_changes);
  for (uint32_t i = 0; i < whole->n_findings && !ms_clip_caption(clip); i++)
    append_comment(diff, whole->findings[i].title, whole->findings[i].message);
  for (uint32_t i = 0; i < clip->graph.options.n_notes; i++) {
    const MsNote *note = &clip->graph.options.notes[i];
    append_comment(diff, ms_stage_block_label(whole, note->spot.block), note->text);
  }
}

void ms_write_markdown(GString *out, const MsClip *clip) {
  /* Before and After have no change to show. */
  MsClip change = *clip;
  change.view = MS_CLIP_DIFF;
  g_autoptr(GString) diff = g_string_new(NULL);
  append_diff(diff, &change);
  if (clip->view == MS_CLIP_SIDE_BY_SIDE && clip->compared.stage) {
    change = ms_clip_of_stage(clip->compared.stage);
    change.graph = clip->compared;
    change.title = clip->compared.heading;
    append_diff(g_string_append_c(diff, '\n'), &change);
  }
  g_autofree char *fence = g_strnfill(MAX(longest_run_of_backticks(diff->str) + 1, 3), '`');
  g_string_append_printf(out, "%sdiff\n%s%s\n", fence, diff->str, fence);
}
