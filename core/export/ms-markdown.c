#include "export/ms-writers.h"

#include "diff/ms-listing.h"
#include "export/ms-clip-text.h"

#include <glib/gi18n-lib.h>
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

/* From each instruction's identity to its opcode. */
static GHashTable *opcodes_of(const MsStage *stage) {
  GHashTable *opcodes = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) listing = ms_listing_new(stage, false);
  for (uint32_t i = 0; i < listing->len; i++) {
    const MsDiffLine *line = &g_array_index(listing, MsDiffLine, i);
    const MsInstr *instr = line->new ? line->new : line->old;
    if (instr)
      g_hash_table_insert(opcodes, GUINT_TO_POINTER(instr->id), (char *)instr->opcode);
  }
  return opcodes;
}

static void append_notes(GString *diff, const MsClipGraph *graph) {
  g_autoptr(GHashTable) opcodes = graph->options.n_notes ? opcodes_of(graph->stage) : NULL;
  for (uint32_t i = 0; i < graph->options.n_notes; i++) {
    MsElement element = graph->options.notes[i].element;
    bool is_edge = element.kind == MS_ELEMENT_EDGE;
    const char *detail = is_edge ? ms_stage_block_label(graph->stage, element.to) : NULL;
    if (ms_element_has_instr(element))
      detail = g_hash_table_lookup(opcodes, GUINT_TO_POINTER(element.instr));
    g_autofree char *place = g_strjoin(
        is_edge ? " → " : ", ", ms_stage_block_label(graph->stage, element.block), detail, NULL);
    append_comment(diff, place, graph->options.notes[i].text);
  }
}

static void append_diff(GString *diff, const MsClip *clip) {
  const MsStage *whole = clip->graph.stage;
  g_autoptr(MsStage) stage = ms_clip_cut_stage(clip);
  g_autofree char *subject = ms_stage_describe(whole);
  append_comment(diff, NULL, clip->title ? clip->title : subject);
  if (ms_clip_caption(clip))
    append_comment(diff, NULL, ms_clip_caption(clip));
  size_t start = diff->len;
  ms_listing_print(diff, stage, clip->graph.options.hide_flag_changes);
  if (diff->len == start && !ms_clip_caption(clip))
    append_comment(diff, NULL, _("Nothing changes."));
  for (uint32_t i = 0; i < whole->n_findings && !ms_clip_caption(clip); i++)
    append_comment(diff, whole->findings[i].title, whole->findings[i].message);
  append_notes(diff, &clip->graph);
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

    append_diff(g_string_append_c(diff, '\n'), &change);
  }
  g_autofree char *fence = g_strnfill(MAX(longest_run_of_backticks(diff->str) + 1, 3), '`');
  g_string_append_printf(out, "%sdiff\n%s%s\n", fence, diff->str, fence);
}
