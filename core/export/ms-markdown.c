#include "export/ms-writers.h"

#include "diff/ms-text-diff.h"
#include "export/ms-view-text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  MOST_COLUMNS = 100, /* What a comment on a code review shows without scrolling. */
  HANGING_INDENT = 4,
};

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

static bool is_shown(const MsViewOptions *options, MsBlockId block) {
  return options->only.count == 0 || block == MS_NO_ID || ms_block_set_has(options->only, block);
}

static void append_notes(GString *diff, const MsViewSide *graph) {
  uint32_t n_ids = graph->stage->after->n_instr_ids;
  g_autofree MsInstrHome *old = ms_function_find_homes(graph->stage->before, n_ids);
  g_autofree MsInstrHome *new = ms_function_find_homes(graph->stage->after, n_ids);
  for (uint32_t i = 0; i < graph->options.n_notes; i++) {
    MsElement element = graph->options.notes[i].element;
    if (!is_shown(&graph->options, element.block))
      continue;
    bool is_edge = element.kind == MS_ELEMENT_EDGE;
    const char *detail = is_edge ? ms_stage_block_label(graph->stage, element.to) : NULL;
    const MsInstr *instr =
        ms_element_has_instr(element) ? new[element.instr].instr ?: old[element.instr].instr : NULL;
    detail = instr ? instr->opcode : detail;
    g_autofree char *place = g_strjoin(
        is_edge ? " → " : ", ", ms_stage_block_label(graph->stage, element.block), detail, NULL);
    append_comment(diff, place, graph->options.notes[i].text);
  }
}

/* A line for each block: its head, and the counts of its changes. */
static void append_outline(GString *diff, const MsStage *stage, const MsViewOptions *options,
                           const bool *blocks) {
  g_autoptr(GArray) lines = ms_text_diff_lines(stage, options->hide_flag_changes);
  const MsDiffLine *head = (const MsDiffLine *)lines->data;
  for (uint32_t left = lines->len; left > 0;) {
    const MsDiffLine *end = ms_block_lines_end(head, head + left);
    g_autofree char *text = ms_diff_line_text(stage, head, head->kind != MS_LINE_REMOVED);
    g_autofree char *counts = ms_count_lines(head + 1, end);
    const char *sign = head->kind == MS_LINE_ADDED             ? "+"
                       : head->kind == MS_LINE_REMOVED         ? "-"
                       : head->kind == MS_LINE_MOVED_IN        ? ">"
                       : head->kind != MS_LINE_SAME || *counts ? "!"
                                                               : " ";
    if ((!blocks || blocks[head->block]) && (!options->changes_only || *sign != ' '))
      g_string_append_printf(diff, "%s %s%s%s\n", sign, text, *counts ? "  ; " : "", counts);
    left -= end - head;
    head = end;
  }
}

/* A file of assembly, or the stage that prints it, has only its text to show. */
static bool is_plain_assembly(const MsStage *stage) {
  return stage->after->header->language == MS_LANGUAGE_ASM &&
         (stage->before == stage->after || stage->before->header->language == MS_LANGUAGE_MIR);
}

static void append_assembly(GString *diff, MsFunction *function, const bool *blocks) {
  g_autoptr(MsStage) alone = ms_stage_new_input(function);
  ms_text_diff_print_whole(diff, alone, false, blocks);
}

static void append_diff(GString *diff, const MsPane *pane, const char *title) {
  const MsStage *whole = pane->side->stage;
  const MsViewOptions *options = &pane->side->options;
  const char *sentence = ms_pane_sentence(pane);
  g_autoptr(MsStage) stage = ms_pane_cut_stage(pane);
  g_autofree char *subject = ms_stage_describe(whole);
  append_comment(diff, NULL, title ? title : subject);
  if (sentence)
    append_comment(diff, NULL, sentence);
  size_t start = diff->len;
  g_autofree bool *blocks = ms_pane_shown_blocks(pane);
  if (options->form == MS_FORM_OUTLINE)
    append_outline(diff, stage, options, blocks);
  else if (is_plain_assembly(stage))
    append_assembly(diff, stage->after, blocks);
  else if (options->form == MS_FORM_LISTING && !options->changes_only)
    ms_text_diff_print_whole(diff, stage, options->hide_flag_changes, blocks);
  else
    ms_text_diff_print(diff, stage, options->hide_flag_changes, blocks);
  if (diff->len == start && !sentence)
    append_comment(diff, NULL,
                   options->only.count ? _("Nothing changes in these blocks.")
                                       : _("Nothing changes."));
  for (uint32_t i = 0; i < whole->n_findings && !sentence; i++)
    if (is_shown(options, whole->findings[i].block))
      append_comment(diff, whole->findings[i].title, whole->findings[i].message);
  append_notes(diff, pane->side);
}

/* After the last comma that fits, or else at a blank, or else wherever the line is full. */
static const char *find_break(const char *text, long columns) {
  const char *end = text;
  for (long used = 0; *end && (used += ms_char_cells(g_utf8_get_char(end))) <= columns;)
    end = g_utf8_next_char(end);
  const char *blank = NULL;
  for (const char *at = end; *end && at > text + (end - text) / 2; at--) {
    if (*at == ' ' && at[-1] == ',')
      return at;
    blank = *at == ' ' && !blank ? at : blank;
  }
  return blank ? blank : end;
}

/* Each further line has the sign of the first, so that it has the same colour. */
static void append_wrapped(GString *out, const char *line) {
  int indent = *line ? (int)MIN(strspn(line + 1, " "), HANGING_INDENT) : 0;
  indent += *line == '#' ? 0 : HANGING_INDENT;
  const char *end = find_break(line, MOST_COLUMNS);
  g_string_append_c(g_string_append_len(out, line, end - line), '\n');
  for (const char *at = end; *(at += *at == ' '); at = end) {
    end = find_break(at, MOST_COLUMNS - 1 - indent);
    g_string_append_printf(out, "%c%*s%.*s\n", *line, indent, "", (int)(end - at), at);
  }
}

void ms_write_markdown(GString *out, const MsView *view) {
  /* Before and After have no change to show, but they have a listing and an outline. */
  MsView change = *view;
  if (view->mode == MS_VIEW_SIDE_BY_SIDE
          ? !view->compared.stage
          : view->primary.options.form == MS_FORM_GRAPH || view->primary.options.changes_only)
    change.mode = MS_VIEW_DIFF;
  MsPane panes[MS_MOST_PANES];
  uint32_t n_panes = ms_view_last_panes(&change, panes);
  g_autoptr(GString) diff = g_string_new(NULL);
  append_diff(diff, &panes[0], view->title);
  if (n_panes > 1)
    append_diff(g_string_append_c(diff, '\n'), &panes[1], NULL);
  g_autofree char *fence = g_strnfill(MAX(longest_run_of_backticks(diff->str) + 1, 3), '`');
  g_autofree char *valid = g_utf8_make_valid(diff->str, (gssize)diff->len);
  g_string_append_printf(out, "%sdiff\n", fence);
  for (char *line = valid, *end; (end = strchr(line, '\n')); line = end + 1) {
    *end = '\0';
    append_wrapped(out, line);
  }
  g_string_append_printf(out, "%s\n", fence);
}
