#include "export/ms-writers.h"

#include "base/ms-symbol.h"
#include "diff/ms-text-diff.h"
#include "export/ms-view-text.h"
#include "mir/body/ms-successors.h"
#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

typedef struct {
  GString *out;
  const MsStage *stage;
  const MsViewOptions *options;
  const MsPalette *palette;
  const char *prefix; /* Keeps apart the nodes of two graphs side by side. */
  const bool *shown;  /* By block; NULL for all. */
} Writer;

static bool is_shown(const Writer *writer, MsBlockId block) {
  return !writer->shown || writer->shown[block];
}

/* For an HTML-like label, in which Graphviz would still expand \N and its kin. */
static void append_text(GString *out, const char *text) {
  for (; *text; text++) {
    if (*text == '\n')
      g_string_append(out, "<br align=\"left\"/>\n");
    else if (*text == '\\')
      g_string_append(out, "\\\\");
    else if (strchr("<>&\"[]", *text))
      g_string_append_printf(out, "&#%d;", *text);
    else
      g_string_append_c(out, g_ascii_iscntrl(*text) ? ' ' : *text);
  }
}

static void write_row(const Writer *writer, const char *sign, const char *text, MsColor wash) {
  g_string_append_printf(writer->out, "      <tr><td align=\"left\" bgcolor=\"#%08x\">%s ", wash,
                         sign);
  append_text(writer->out, text);
  g_string_append(writer->out, "<br align=\"left\"/></td></tr>\n");
}

static bool is_note_on(const MsNote *note, MsElement element) {
  if (ms_element_has_instr(element))
    return ms_element_has_instr(note->element) && note->element.instr == element.instr;
  return ms_element_equal(note->element, element);
}

static void write_notes(const Writer *writer, MsElement element) {
  for (uint32_t i = 0; i < writer->options->n_notes; i++)
    if (is_note_on(&writer->options->notes[i], element))
      write_row(writer, "#", writer->options->notes[i].text, writer->palette->note.wash);
}

static void write_instr(const Writer *writer, const MsDiffLine *line) {
  const MsPalette *palette = writer->palette;
  const MsInstr *instr = line->new && line->kind != MS_LINE_MOVED_OUT ? line->new : line->old;
  g_autofree char *text = ms_instr_describe(instr);
  if (line->kind == MS_LINE_ADDED || line->kind == MS_LINE_MOVED_IN)
    write_row(writer, line->kind == MS_LINE_ADDED ? "+" : "→", text,
              palette->tones[MS_TONE_GOOD].wash);
  else if (line->kind == MS_LINE_REMOVED || line->kind == MS_LINE_MOVED_OUT)
    write_row(writer, line->kind == MS_LINE_REMOVED ? "−" : "←", text,
              palette->tones[MS_TONE_BAD].wash);
  else if (line->kind != MS_LINE_SAME)
    write_row(writer, "~", text, palette->changed.wash);
  else if (!writer->options->changes_only)
    write_row(writer, " ", text, palette->block);
  if (line->reason)
    write_row(writer, "#", line->reason, palette->changed.wash);
  if (line->kind != MS_LINE_MOVED_OUT)
    write_notes(writer, ms_element_instr(line->block, instr->id));
}

/* A block that the stage removes may have had a label that another has now. */
static void write_node_name(const Writer *writer, MsBlockId block) {
  g_string_append_printf(writer->out, "\"%s%s%s\"", writer->prefix,
                         ms_stage_block_label(writer->stage, block),
                         ms_function_block(writer->stage->after, block) ? "" : " (removed)");
}

static void open_table(const Writer *writer) {
  g_string_append_printf(writer->out,
                         " [label=<<table cellborder=\"0\" cellspacing=\"0\" bgcolor=\"#%08x\">\n",
                         writer->palette->block);
}

static void close_table(const Writer *writer) {
  g_string_append(writer->out, "    </table>>];\n");
}

/* With no edges to show them, a listing's head has the block's successors, and its own sign. */
static void write_listed_head(const Writer *writer, const MsDiffLine *head) {
  static const char *const signs[] = {
      [MS_LINE_SAME] = "",      [MS_LINE_ADDED] = "+ ", [MS_LINE_REMOVED] = "− ",
      [MS_LINE_CHANGED] = "~ ", [MS_LINE_FLAGS] = "~ ", [MS_LINE_MOVED_OUT] = "↕ ",
      [MS_LINE_MOVED_IN] = "↕ "};
  const MsFunction *after = writer->stage->after;
  bool stays = head->kind != MS_LINE_REMOVED;
  g_autofree char *text = ms_diff_line_text(writer->stage, head, stays);
  g_string_append(writer->out, signs[head->kind]);
  append_text(writer->out, text);
  if (stays && ms_fall_through(after, after->block_index[head->block]) != MS_NO_ID)
    append_text(g_string_append(writer->out, "  ; "), _("falls through"));
}

static void write_block(const Writer *writer, const MsDiffLine *head, const MsDiffLine *end) {
  g_string_append(writer->out, "      <tr><td align=\"left\"><b>");
  if (writer->options->form == MS_FORM_LISTING)
    write_listed_head(writer, head);
  else
    g_string_append(writer->out, ms_stage_block_label(writer->stage, head->block));
  g_string_append(writer->out, "</b></td></tr>\n");
  write_notes(writer, ms_element_block(head->block));
  bool counts_only = writer->options->form == MS_FORM_OUTLINE;
  g_autofree char *counts = counts_only ? ms_count_lines(head + 1, end) : NULL;
  if (counts && *counts)
    write_row(writer, "", counts, writer->palette->changed.wash);
  for (const MsDiffLine *line = head + 1; line < end; line++) {
    if (!counts_only)
      write_instr(writer, line);
    else if (line->kind != MS_LINE_MOVED_OUT)
      write_notes(writer, ms_element_instr(line->block, (line->new ? line->new : line->old)->id));
  }
}

static void write_node(const Writer *writer, const MsDiffLine *head, const MsDiffLine *end) {
  g_string_append(writer->out, "    ");
  write_node_name(writer, head->block);
  open_table(writer);
  write_block(writer, head, end);
  close_table(writer);
}

typedef void (*BlockWriter)(const Writer *writer, const MsDiffLine *head, const MsDiffLine *end);

static void write_blocks(const Writer *writer, BlockWriter write) {
  g_autoptr(GArray) diff_lines =
      ms_text_diff_lines(writer->stage, writer->options->hide_flag_changes);
  const MsDiffLine *head = (const MsDiffLine *)diff_lines->data;
  for (uint32_t left = diff_lines->len; left > 0;) {
    const MsDiffLine *end = ms_block_lines_end(head, head + left);
    if (is_shown(writer, head->block))
      write(writer, head, end);
    left -= end - head;
    head = end;
  }
}

static void write_edge(const Writer *writer, MsBlockId from, MsBlockId to, const char *condition,
                       bool falls) {
  g_string_append(writer->out, "    ");
  write_node_name(writer, from);
  g_string_append(writer->out, " -> ");
  write_node_name(writer, to);
  g_autoptr(GString) label = g_string_new(NULL);
  if (condition)
    append_text(g_string_append_c(label, ' '), condition);
  for (uint32_t i = 0; i < writer->options->n_notes; i++)
    if (is_note_on(&writer->options->notes[i], ms_element_edge(from, to)))
      append_text(g_string_append_c(label, ' '), writer->options->notes[i].text);
  if (label->len > 0)
    g_string_append_printf(writer->out, " [label=<%s>]", label->str);
  g_string_append(writer->out, falls ? " [dir=both, arrowtail=odot];\n" : ";\n");
}

static void write_stub(const Writer *writer, MsBlockId block) {
  if (is_shown(writer, block))
    return;
  g_string_append(writer->out, "    ");
  write_node_name(writer, block);
  g_string_append(writer->out, " [shape=box, style=\"rounded,dotted\", height=0, label=<");
  append_text(writer->out, ms_stage_block_label(writer->stage, block));
  g_string_append(writer->out, ">];\n");
}

static void write_edges(const Writer *writer) {
  const MsFunction *function = writer->stage->after;
  g_autoptr(MsStage) result = ms_stage_new_input(writer->stage->after);
  g_autoptr(MsScenePlan) plan =
      writer->options->form == MS_FORM_GRAPH ? ms_scene_plan_new(result, NULL) : NULL;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_successors; i++) {
      MsBlockId to = block->successors[i].block;
      if (!ms_function_block(function, to) ||
          !(is_shown(writer, block->id) || is_shown(writer, to)))
        continue;
      write_stub(writer, block->id);
      write_stub(writer, to);
      write_edge(writer, block->id, to, plan ? ms_scene_plan_edge_label(plan, block->id, to) : NULL,
                 to == ms_fall_through(function, b));
    }
  }
}

static void write_graph(GString *out, const MsPane *pane, const MsPalette *palette,
                        const char *prefix) {
  g_autoptr(MsStage) stage = ms_pane_cut_stage(pane);
  g_autofree bool *shown = ms_pane_shown_blocks(pane);
  Writer writer = {.out = out,
                   .stage = stage,
                   .options = &pane->side->options,
                   .palette = palette,
                   .prefix = prefix,
                   .shown = shown};
  if (writer.options->form == MS_FORM_LISTING && stage->after->n_blocks > 0) {
    g_string_append_printf(out, "    \"%slisting\"", prefix);
    open_table(&writer);
    write_blocks(&writer, write_block);
    close_table(&writer);
    return;
  }
  write_blocks(&writer, write_node);
  write_edges(&writer);
}

static void write_side(GString *out, const MsPane *pane, const MsPalette *palette,
                       const char *prefix) {
  g_string_append_printf(
      out, "  subgraph \"cluster %s\" {\n    peripheries=0; labelloc=t; label=< ", prefix);
  append_text(out, pane->heading ? pane->heading : "");
  g_string_append(out, " >;\n");
  write_graph(out, pane, palette, prefix);
  g_string_append(out, "  }\n");
}

void ms_write_dot(GString *out, const MsView *view, const MsPageOptions *page) {
  const MsPalette *palette = ms_palette(page->theme);
  MsPane panes[MS_MOST_PANES];
  uint32_t n_panes = ms_view_last_panes(view, panes);
  const char *title = view->title ? view->title : page->title;
  g_string_append_printf(
      out,
      "digraph {\n"
      "    graph [bgcolor=\"#%08x\", fontcolor=\"#%08x\", fontname=\"sans-serif\"];\n"
      "    node [shape=plain, color=\"#%08x\", fontcolor=\"#%08x\", fontname=\"monospace\"];\n"
      "    edge [color=\"#%08x\", fontcolor=\"#%08x\", fontname=\"sans-serif\"];\n",
      palette->background, palette->text, palette->outline, palette->text, palette->edge,
      palette->text);
  g_string_append(out, "    label=< ");
  g_autofree char *name = ms_symbol_shorten(view->primary.stage->after->name);
  if (!page->no_title)
    append_text(out, title ? title : name);
  if (!page->no_caption && ms_pane_sentence(panes))
    append_text(g_string_append(out, "<br/>"), ms_pane_sentence(panes));
  g_string_append(out, " >;\n");
  if (n_panes == 1)
    write_graph(out, panes, palette, "");
  for (uint32_t i = 0; n_panes > 1 && i < n_panes; i++)
    write_side(out, &panes[i], palette, i == 0 ? "left " : "right ");
  g_string_append(out, "}\n");
}
