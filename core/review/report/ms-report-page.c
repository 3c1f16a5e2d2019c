/* The pages of a report that show its rows. */
#include "review/report/ms-report-html.h"

#include "base/ms-put.h"
#include "diff/ms-text-diff.h"

#include <glib/gi18n-lib.h>

static void put_stage(GString *out, const char *heading, const MsStage *stage, bool ignore_flags) {
  g_autoptr(GString) text = g_string_new(NULL);
  (stage->before == stage->after ? ms_text_diff_print_whole
                                 : ms_text_diff_print)(text, stage, ignore_flags, NULL);
  if (text->len == 0)
    return;
  ms_markup_append(out, "<h2>%s</h2>\n", heading);
  ms_report_put_diff(out, text->str);
}

static void put_picture(GString *out, const char *heading, const char *format, uint32_t number) {
  g_autofree char *name = g_strdup_printf(format, number);
  ms_markup_append(out,
                   "<h2>%s</h2>\n<div class=\"card picture\"><a href=\"%s\"><img src=\"%s\" "
                   "loading=\"lazy\" alt=\"%s\"></a></div>\n",
                   heading, name, name, heading);
}

static void put_verdict(GString *out, const char *label, const MsReviewSide *side) {
  if (side->reason)
    ms_markup_append(
        out,
        "<p><code>%s</code>: <span class=\"%s\">%s</span> · <span class=\"dim\">%s</span></p>\n",
        label, ms_verdict_word(side->verdict), ms_verdict_word(side->verdict), side->reason);
}

static void put_costs(GString *out, const MsReviewRow *row) {
  for (uint32_t i = 0; i < row->n_costs; i++) {
    MsBalance balance = ms_cost_balance(&row->costs[i]);
    g_autofree char *figures = ms_cost_describe(&row->costs[i]);
    if (*figures)
      ms_markup_append(out, "<p>%s: <b class=\"%s\">%s</b> · %s</p>\n", row->costs[i].target,
                       ms_balance_word(balance), ms_balance_name(balance), figures);
  }
}

static void put_sites(GString *out, const MsDigest *digest, const MsDigestRow *listed) {
  enum {
    MOST_LISTED = 12 /* Of more exceptions, the diff as a whole is the better account. */
  };
  g_autoptr(GString) lines = g_string_new(NULL);
  uint32_t n_listed = listed->n_exceptions <= MOST_LISTED ? listed->n_exceptions : 0;
  if (n_listed > 0)
    ms_markup_append(out, "<h2>%s</h2>\n", _("To Read"));
  for (uint32_t i = 0; i < n_listed; i++) {
    ms_report_put_title(ms_put(out, "<p>"), listed->exceptions[i].site->title);
    ms_site_print(g_string_truncate(lines, 0), listed->exceptions[i].site);
    if (lines->len > 0)
      ms_report_put_diff(out, lines->str);
  }
  if (listed->n_groups > 0)
    ms_markup_append(out, "<h2>%s</h2>\n", _("Rewrites to read once"));
  for (uint32_t i = 0; i < listed->n_groups; i++)
    ms_report_put_title(ms_put(out, "<p>"), digest->groups->groups[listed->groups[i]].title);
}

static bool put_code(GString *out, const MsReport *report, const MsDigestRow *listed,
                     GError **error) {
  const MsReviewRow *row = listed->row;
  g_autoptr(MsStage) last = ms_review_row_stage(row, MS_REVIEW_AT_END, MS_DETAIL_EDITS, error);
  g_autoptr(MsStage) first =
      last && row->divergence.pass
          ? ms_review_row_stage(row, MS_REVIEW_AT_DIVERGENCE, MS_DETAIL_EDITS, error)
          : NULL;
  if (!last || (row->divergence.pass && !first))
    return false;
  put_sites(out, report->digest, listed);
  if (ms_report_has_pictures(report, listed->number)) {
    /* Half as wide, the merged graph is the one that stays legible in the page. */
    put_picture(out, _("Merged"), MS_REPORT_MERGED, listed->number);
    put_picture(out, _("Side by side"), MS_REPORT_SIDE_BY_SIDE, listed->number);
  }
  bool goes_on = first && !(ms_function_equal(first->before, last->before) &&
                            ms_function_equal(first->after, last->after));
  if (goes_on)
    put_stage(out, _("Where they first differ"), first, row->size > 0);
  put_stage(out, goes_on ? _("After the last pass") : _("As text"), last, row->size > 0);
  return true;
}

static void put_steps(GString *out, const MsReport *report, uint32_t number) {
  ms_markup_append(out, "<nav><a href=\"index.html#list\">↑ %s</a> ", _("All functions"));
  if (number > 1 && report->digest->rows[number - 2].row->status != MS_REVIEW_FAILED) {
    ms_report_open_link(ms_put(out, "<span class=\"previous\">"), report, number - 1);
    ms_markup_append(out, "← %s</a></span> ", _("Previous"));
  }
  if (number < report->digest->n_rows) {
    ms_report_open_link(ms_put(out, "<span class=\"next\">"), report, number + 1);
    ms_markup_append(out, "%s →</a></span> ", _("Next"));
  }
  MsReviewMark mark = ms_review_marks_get(report->marks, report->digest->rows[number - 1].row->key);
  ms_markup_append(out,
                   "<label class=\"scripted\"><input type=\"checkbox\"%s>%s</label>"
                   "<input class=\"scripted note\" placeholder=\"%s\" value=\"%s\"></nav>\n",
                   mark.is_seen ? " checked" : "", _("Seen"), _("Note"), mark.note);
}

static void put_facts(GString *out, const MsReport *report, const MsReviewRow *row) {
  const char *base = ms_review_label(report->review, false);
  const char *head = ms_review_label(report->review, true);
  const char *file = ms_review_file_label(report->review, row);
  g_autofree char *targets = ms_review_row_targets(row);
  g_autofree char *sentence = row->divergence.pass ? ms_review_row_describe(row, base, head) : NULL;
  ms_markup_append(out, "<h1>%s</h1>\n<p class=\"dim\">%s <code>%s</code> %s</p>\n<p><b>%s</b> ",
                   row->function ?: file, row->function ? file : "", row->prefixes ?: "", targets,
                   ms_review_row_kind_name(row));
  ms_report_put_counts(out, row);
  ms_markup_append(out, "%s %s</p>\n", sentence ?: row->remark ?: "",
                   row->is_fragment ? _("This is only a fragment of the function.") : "");
  put_costs(out, row);
  put_verdict(out, base, &row->base);
  put_verdict(out, head, &row->head);
}

static bool put_row(GString *out, const MsReport *report, const MsDigestRow *listed,
                    GError **error) {
  const MsReviewRow *row = listed->row;
  g_string_append_printf(out, "<section id=\"r%u\" data-key=\"%s\">\n", listed->number, row->key);
  put_steps(out, report, listed->number);
  put_facts(out, report, row);
  /* The code alone would not show a comment, a directive or a prefix. */
  bool needs_lines = !ms_review_row_has_code(row) || row->remark || row->size == 0;
  if (ms_review_row_has_code(row) && !(row->diff && row->size == 0) &&
      !put_code(out, report, listed, error))
    return false;
  if (row->diff && *row->diff && needs_lines)
    ms_report_put_diff(out, row->diff);
  ms_put(out, "</section>\n");
  return true;
}

bool ms_report_print_page(GString *out, const MsReport *report, uint32_t number, GError **error) {
  const MsDigestRow *rows = report->digest->rows;
  ms_report_begin(out, rows[number - 1].row->function
                           ?: ms_review_file_label(report->review, rows[number - 1].row));
  for (uint32_t at = number;
       at <= report->digest->n_rows && ms_report_page_of(report, at) == number; at++)
    if (!put_row(out, report, &rows[at - 1], error))
      return false;
  ms_report_end(out, false);
  return true;
}
