#include "review/report/ms-report-html.h"

#include "base/ms-embedded.h"
#include "base/ms-path.h"
#include "base/ms-put.h"
#include "ms-report-resources.h"

#include <glib/gi18n-lib.h>

#define GENERATOR "<meta name=\"generator\" content=\"Mirscope report\">\n"

bool ms_report_wrote(const char *text) {
  /* Version 0.1 named no generator, and is known by how its style starts. */
  return strstr(text, GENERATOR) ||
         strstr(text, "</title>\n<style>\n:root{color-scheme:light dark;--bg:#fafafb;--card:#fff;");
}

char *ms_report_without_folders(MsReview *review, const char *text, const char *file) {
  const MsReviewRequest *request = ms_review_request(review);
  const char *const paths[] = {request->base ?: request->patch ?: "",
                               request->head ?: request->repository ?: "", file, NULL};
  return ms_text_without_folders(text, paths);
}

/* Each page has its own copy, so that it can be passed on alone. */
static void put_resource(GString *out, const char *tag, const char *path) {
  g_autoptr(GBytes) bytes = ms_embedded_read(ms_report_get_resource, path);
  g_string_append_printf(out, "<%s>\n%s</%s>\n", tag, (const char *)g_bytes_get_data(bytes, NULL),
                         tag);
}

void ms_report_begin(GString *out, const char *title) {
  ms_markup_begin(out, title, "report");
  put_resource(ms_put(out, GENERATOR), "style", "/report/report.css");
  ms_put(out, "</head>\n<body>\n");
}

void ms_report_end(GString *out, bool is_index) {
  ms_report_put_legend(out);
  put_resource(out, "script", "/report/marks.js");
  if (is_index)
    put_resource(out, "script", "/report/table.js");
  ms_put(out, "</body>\n</html>\n");
}

void ms_report_open_link(GString *out, const MsReport *report, uint32_t number) {
  uint32_t page = ms_report_page_of(report, number);
  g_string_append_printf(out, "<a href=\"" MS_REPORT_PAGE, page);
  g_string_append_printf(out, page == number ? "\">" : "#r%u\">", number);
}

void ms_report_put_counts(GString *out, const MsReviewRow *row) {
  const MsChangeCounts *counts = &row->counts;
  const struct {
    const char *style;
    const char *sign;
    uint32_t count;
  } parts[] = {{"added", "+", counts->added},
               {"removed", "−", counts->removed},
               {"changed", "~", counts->changed - counts->flags_only},
               {"moved", "↕", counts->moved},
               {"dim", "⚑", counts->flags_only},
               {"dim", "▢", counts->blocks},
               {"dim", "≡", counts->objects},
               {"dim", "±", row->base.timeline && row->head.timeline ? 0 : row->n_lines}};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i].count > 0)
      g_string_append_printf(out, "<span class=\"%s\">%s%u</span> ", parts[i].style, parts[i].sign,
                             parts[i].count);
}

void ms_report_put_delta(GString *out, const MsCost *cost, MsFigure figure) {
  int64_t loss = ms_cost_loss(cost, figure);
  if (loss == 0) {
    ms_put(out, ms_cost_knows(cost, figure) ? "<td>·" : "<td>");
    return;
  }
  g_autofree char *delta = ms_cost_format_delta(cost, figure);
  g_string_append_printf(out, "<td class=\"%s\">%s", loss > 0 ? "worse" : "better", delta);
}

void ms_report_put_title(GString *out, const char *title) {
  g_auto(GStrv) parts = g_strsplit(title, "`", -1);
  for (size_t i = 0; parts[i]; i++)
    ms_markup_append(out, i % 2 ? "<code>%s</code>" : "%s", parts[i]);
}

static const char *tag_of_line(char sign) {
  switch (sign) {
  case '+':
    return "ins";
  case '-':
    return "del";
  case '<':
  case '>':
    return "mark";
  case '@':
    return "i";
  default:
    return NULL;
  }
}

void ms_report_put_diff(GString *out, const char *lines) {
  g_autofree char *valid = g_utf8_make_valid(lines, -1);
  MsSlice rest = {valid, strlen(valid)};
  const char *open = NULL;
  ms_put(out, "<div class=\"card\"><pre>");
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    const char *tag = tag_of_line(*line.start);
    if (tag != open && open)
      g_string_append_printf(out, "</%s>", open);
    if (tag != open && tag)
      g_string_append_printf(out, "<%s>", tag);
    open = tag;
    g_autofree char *escaped = g_markup_escape_text(line.start, (gssize)line.length);
    ms_put(ms_put(out, escaped), "\n");
  }
  if (open)
    g_string_append_printf(out, "</%s>", open);
  ms_put(out, "</pre></div>\n");
}

void ms_report_put_legend(GString *out) {
  const char *const entries[][2] = {
      {"+ − ~ ↕", _("Instructions added, removed, changed and moved. In a listing, < marks where a "
                    "moved line was and > where it is.")},
      {"⚑ ▢ ≡", _("Instructions changed only in their flags; blocks changed; stack objects, "
                  "constants and jump tables changed.")},
      {"±", _("Changed lines that are shown as text.")},
      {ms_kind_name(MS_CHURN_CHANGED),
       _("Anything that is not proved to be one of the next four.")},
      {ms_kind_name(MS_CHURN_FLAGS), _("Flags, live-ins, probabilities or comments.")},
      {ms_kind_name(MS_CHURN_REORDERED), _("Another order, across no dependence.")},
      {ms_kind_name(MS_CHURN_RENAMED), _("Other registers or labels, and the same dataflow.")},
      {ms_kind_name(MS_CHURN_SAME), _("The same code, written otherwise or under other prefixes.")},
      {ms_balance_name(MS_BALANCE_WORSE),
       _("Lower occupancy or more spills, or else only losses. “Better” has only gains, and "
         "“mixed” both.")},
      {"+3 −1 ·", _("A figure goes up, goes down or stays. An empty cell is unknown.")},
      {_("To Read"), _("Lines that are neither churn nor one of the rewrites to read once.")},
      {_("Check"), _("It covers the first diverging pass alone, and is no proof.")}};
  ms_markup_append(out, "<details id=\"legend\"><summary>%s</summary><dl>\n",
                   _("What the signs and words mean"));
  for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
    ms_markup_append(out, "<dt>%s<dd>%s\n", entries[i][0], entries[i][1]);
  ms_put(out, "</dl></details>\n");
}
