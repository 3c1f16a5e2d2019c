#include "review/ms-report-html.h"

#include "base/ms-path.h"
#include "diff/ms-text-diff.h"
#include "export/ms-markup.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum {
  WIDEST_BAR = 64
};

#define GENERATOR "<meta name=\"generator\" content=\"Mirscope report\">\n"

static const char style[] =
    ":root{color-scheme:light dark;--bg:#fafafb;--card:#fff;--ink:#1f2328;--dim:#656d76;"
    "--line:#dfe2e6;--link:#1a5fb4;--good:#15773f;--bad:#c01c28;--warn:#8f5a00}\n"
    "@media(prefers-color-scheme:dark){:root{--bg:#1d1d20;--card:#28282c;--ink:#ececee;"
    "--dim:#a3a5ab;--line:#3c3c42;--link:#81b4f5;--good:#78e0a2;--bad:#ff938c;--warn:#f5c451}}\n"
    "body{margin:0 auto;max-width:1320px;padding:32px;background:var(--bg);color:var(--ink);"
    "font:15px/1.5 system-ui,sans-serif}\n"
    "h1{font-size:26px;margin:0 0 4px;overflow-wrap:anywhere}h2{font-size:17px;margin:32px 0 "
    "10px}\n"
    "a{color:var(--link);text-decoration:none}a:hover{text-decoration:underline}\n"
    "p{margin:4px 0}small,.dim{color:var(--dim)}small{display:block}\n"
    "code,pre{font:13px/1.5 ui-monospace,monospace}code{overflow-wrap:anywhere}\n"
    ".card{background:var(--card);border:1px solid var(--line);border-radius:10px;overflow:auto}\n"
    ".picture{background:#fafafa;max-height:85vh}.picture img{display:block;margin:auto;"
    "max-width:100%}\n"
    "table{border-collapse:collapse;width:100%}td,th{padding:7px 14px;text-align:left}\n"
    "th{font-size:13px;color:var(--dim)}td{border-top:1px solid var(--line)}\n"
    "td+td{white-space:nowrap;font-variant-numeric:tabular-nums}td+td code{overflow-wrap:normal}\n"
    ".number{text-align:right}.bar{display:inline-block;height:8px;border-radius:4px;"
    "background:var(--link)}\n"
    ".chip{display:inline-block;margin:0 6px 6px 0;padding:2px 12px;border-radius:99px}\n"
    ".ok,.added{color:var(--good)}.wrong,.removed{color:var(--bad)}.wrong{font-weight:700}\n"
    ".undecided{color:var(--dim)}.changed,.differs{color:var(--warn)}.moved{color:var(--link)}\n"
    "pre{margin:0;padding:10px 0;width:max-content;min-width:100%}pre span{display:block;"
    "padding:0 14px}\n"
    "pre .added{background:#2ec27e1f}pre .removed{background:#e01b241a}"
    "pre .moved{background:#3584e41a}\n"
    "td pre{width:auto;padding:2px "
    "0;white-space:pre-wrap;overflow-wrap:anywhere;color:var(--dim)}\n";

static void begin_document(GString *out, const char *title) {
  ms_markup_begin(out, title, "report");
  g_string_append_printf(out, GENERATOR "<style>\n%s</style>\n", style);
}

bool ms_report_wrote(const char *html) {
  /* Version 0.1 named no generator, and is known by how its style starts. */
  return strstr(html, GENERATOR) ||
         strstr(html, "</title>\n<style>\n:root{color-scheme:light dark;--bg:#fafafb;--card:#fff;");
}

/* A report goes to other people, so it tells nothing of this machine's folders. `file` may be NULL.
 */
static char *without_folders(MsReview *review, const char *text, const char *file) {
  const MsReviewRequest *request = ms_review_request(review);
  return ms_text_without_folders(text,
                                 (const char *const[]){request->base, request->head, file, NULL});
}

static void put_counts(GString *out, const MsChangeCounts *counts) {
  const struct {
    const char *style;
    const char *sign;
    uint32_t count;
    const char *meaning;
  } parts[] = {
      {"added", "+", counts->added, _("Instructions added")},
      {"removed", "−", counts->removed, _("Instructions removed")},
      {"changed", "~", counts->changed - counts->flags_only, _("Instructions changed")},
      {"moved", "↕", counts->moved, _("Instructions moved")},
      {"dim", "⚑", counts->flags_only, _("Instructions changed only in their flags")},
      {"dim", "▢", counts->blocks, _("Blocks changed")},
      {"dim", "≡", counts->objects, _("Stack objects, constants and jump tables changed")}};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i].count > 0)
      ms_markup_append(out, "<span class=\"%s\" title=\"%s\">%s%u</span> ", parts[i].style,
                       parts[i].meaning, parts[i].sign, parts[i].count);
}

/* The index. */

static void put_failures(GString *out, MsReview *review, const GPtrArray *rows,
                         uint32_t n_failures) {
  ms_markup_append(out, "<h2>%s</h2>\n<div class=\"card\"><table>\n<tr><th>%s\n", _("Failures"),
                   _("File"));
  for (uint32_t i = 0; i < n_failures; i++) {
    const MsReviewRow *row = rows->pdata[i];
    g_autofree char *failure = without_folders(review, row->failure, row->file);
    ms_markup_append(out, "<tr><td><code>%s %s</code><pre>%s</pre>\n",
                     ms_review_file_label(review, row), row->function ? row->function : "",
                     failure);
  }
  g_string_append(out, "</table></div>\n");
}

static int compare_tallies(const void *a, const void *b, void *tallies) {
  int order = GPOINTER_TO_INT(g_hash_table_lookup(tallies, b)) -
              GPOINTER_TO_INT(g_hash_table_lookup(tallies, a));
  return order ? order : strcmp(a, b);
}

static void put_passes(GString *out, const GPtrArray *rows) {
  g_autoptr(GHashTable) tallies = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < rows->len; i++) {
    char *pass = ((const MsReviewRow *)rows->pdata[i])->divergence.pass;
    if (pass)
      g_hash_table_insert(tallies, pass,
                          GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(tallies, pass)) + 1));
  }
  g_autoptr(GList) passes =
      g_list_sort_with_data(g_hash_table_get_keys(tallies), compare_tallies, tallies);
  if (passes)
    ms_markup_append(out, "<h2>%s</h2>\n", _("Where they first differ"));
  for (const GList *at = passes; at; at = at->next)
    ms_markup_append(out, "<span class=\"chip card\"><code>%s</code> <b>%d</b></span>\n",
                     (const char *)at->data,
                     GPOINTER_TO_INT(g_hash_table_lookup(tallies, at->data)));
}

static void put_row(GString *out, MsReview *review, const MsReviewRow *row, uint32_t number,
                    uint32_t largest) {
  g_autofree char *verdict = ms_review_row_verdict(row);
  if (row->status == MS_REVIEW_CHANGED)
    ms_markup_append(out, "<tr><td><a href=\"" MS_REPORT_PAGE "\"><code>%s</code></a>", number,
                     row->function);
  else
    ms_markup_append(out, "<tr><td><code>%s</code>", row->function);
  ms_markup_append(out,
                   "<small>%s</small><td class=\"number\">%u<td><span class=\"bar\" "
                   "style=\"width:%upx\"></span><td>",
                   ms_review_file_label(review, row), row->size,
                   (unsigned)(WIDEST_BAR * sqrt((double)row->size / MAX(largest, 1))));
  if (row->status == MS_REVIEW_CHANGED)
    put_counts(out, &row->counts);
  else
    ms_markup_append(out, "%s",
                     row->status == MS_REVIEW_ADDED ? _("function added") : _("function removed"));
  ms_markup_append(out, "<td class=\"number\">%u → %u<td><code>%s</code><td>", row->base.n_instrs,
                   row->head.n_instrs, row->divergence.pass ? row->divergence.pass : "");
  if (verdict)
    ms_markup_append(out, "<span class=\"%s\" title=\"%s\">%s</span>",
                     ms_verdict_word(row->head.verdict), row->head.reason, verdict);
  g_string_append_c(out, '\n');
}

static void put_table(GString *out, MsReview *review, const GPtrArray *rows, uint32_t first) {
  ms_markup_append(
      out,
      "<h2>%s</h2>\n<div class=\"card\"><table>\n"
      "<tr><th>%s<th class=\"number\">%s<th><th>%s<th class=\"number\">%s<th>%s<th>%s\n",
      _("Changed functions"), _("Function"), _("Size"), _("Changes"), _("Instructions"),
      _("First diverging pass"), _("Check"));
  for (uint32_t i = first; i < rows->len; i++)
    put_row(out, review, rows->pdata[i], i + 1, ((const MsReviewRow *)rows->pdata[first])->size);
  ms_markup_append(
      out, "</table></div>\n<p class=\"dim\">%s</p>\n",
      _("Instructions: + added, − removed, ~ changed, ↕ moved, ⚑ changed only in flags. ▢ counts "
        "blocks. The check covers the first diverging pass alone, and is no proof."));
}

void ms_report_print_index(GString *out, MsReview *review, const GPtrArray *rows) {
  const MsReviewRequest *request = ms_review_request(review);
  MsReviewProgress progress = ms_review_progress(review);
  uint32_t n_failures = progress.n_failures;
  g_autofree char *title =
      g_strdup_printf("%s → %s", ms_review_label(review, false), ms_review_label(review, true));
  g_autofree char *summary = ms_review_summary(review);
  g_autoptr(GString) arguments = g_string_new(NULL);
  for (const char *const *word = request->llc_args; *word; word++) {
    g_autofree char *shown = without_folders(review, *word, strchr(*word, '/'));
    g_string_append_printf(arguments, "%s%s", arguments->len ? " " : "", shown);
  }

  begin_document(out, title);
  ms_markup_append(out, "<h1>%s</h1>\n<p class=\"dim\">%s <code>%s</code></p>\n", title, summary,
                   arguments->str);
  if (progress.n_files_done < progress.n_files)
    ms_markup_append(out, "<p class=\"wrong\">%s</p>\n",
                     _("The review was stopped before it had seen every file."));
  if (n_failures > 0)
    put_failures(out, review, rows, n_failures);
  put_passes(out, rows);
  if (n_failures < rows->len)
    put_table(out, review, rows, n_failures);
}

/* A function's page. */

static const char *style_of_line(const char *line) {
  if (line[0] == '+' || line[0] == '-')
    return line[0] == '+' ? "added" : "removed";
  return line[0] == ' ' ? "same" : "moved";
}

static void put_text_diff(GString *out, const char *heading, const MsStage *stage,
                          bool ignore_flags) {
  g_autoptr(GString) text = g_string_new(NULL);
  ms_text_diff_print(text, stage, ignore_flags, NULL);
  ms_markup_append(out, "<h2>%s</h2>\n<div class=\"card\"><pre>", heading);
  for (char *line = text->str, *end; (end = strchr(line, '\n')); line = end + 1) {
    *end = '\0';
    ms_markup_append(out, "<span class=\"%s\">%s\n</span>", style_of_line(line), line);
  }
  g_string_append(out, "</pre></div>\n");
}

static void put_picture(GString *out, const char *heading, const char *format, uint32_t number) {
  g_autofree char *name = g_strdup_printf(format, number);
  ms_markup_append(out,
                   "<h2>%s</h2>\n<div class=\"card picture\"><a href=\"%s\"><img src=\"%s\" "
                   "alt=\"%s\"></a></div>\n",
                   heading, name, name, heading);
}

static void put_verdict(GString *out, const char *label, const MsReviewSide *side) {
  if (side->reason)
    ms_markup_append(
        out,
        "<p><code>%s</code>: <span class=\"%s\">%s</span> · <span class=\"dim\">%s</span></p>\n",
        label, ms_verdict_word(side->verdict), ms_verdict_word(side->verdict), side->reason);
}

void ms_report_print_page(GString *out, const MsReportPage *page) {
  const MsReviewRow *row = page->row;
  const char *base = ms_review_label(page->review, false);
  const char *head = ms_review_label(page->review, true);
  g_autofree char *sentence = ms_review_row_describe(row, base, head);

  begin_document(out, row->function);
  ms_markup_append(
      out, "<p><a href=\"index.html\">← %s</a></p>\n<h1>%s</h1>\n<p class=\"dim\">%s</p>\n<p>%s ",
      _("All functions"), row->function, ms_review_file_label(page->review, row), sentence);
  put_counts(out, &page->at_divergence->counts);
  g_string_append(out, "</p>\n");
  put_verdict(out, base, &row->base);
  put_verdict(out, head, &row->head);
  if (page->has_pictures) {
    /* Half as wide, the merged graph is the one that stays legible in the page. */
    put_picture(out, _("Merged"), MS_REPORT_MERGED, page->number);
    put_picture(out, _("Side by side"), MS_REPORT_SIDE_BY_SIDE, page->number);
  }
  put_text_diff(out, _("As text"), page->at_divergence, row->size > 0);
  if (page->at_end)
    put_text_diff(out, _("After the last pass"), page->at_end, row->size > 0);
}
