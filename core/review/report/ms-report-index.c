/* A report's index.html. Its script filters and sorts by what the rows' attributes say. */
#include "review/report/ms-report-html.h"

#include "base/ms-put.h"

#include <glib/gi18n-lib.h>

static void put_failures(GString *out, const MsReport *report, uint32_t n_failures) {
  ms_markup_append(out, "<h2>%s</h2>\n", _("Failures"));
  for (uint32_t i = 0; i < n_failures; i++) {
    const MsReviewRow *row = report->digest->rows[i].row;
    g_autofree char *failure = ms_report_without_folders(report->review, row->failure, row->file);
    ms_markup_append(out, "<div class=\"card failure\"><code>%s %s</code><pre>%s</pre></div>\n",
                     ms_review_file_label(report->review, row), row->function ?: "", failure);
  }
}

static void put_figure_headings(GString *out, const MsDigest *digest) {
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    if (digest->varies[figure])
      ms_markup_append(out, "<th data-worst=\"%d\" title=\"%s\">%s",
                       ms_figure_is_better_high(figure) ? -1 : 1, ms_figure_name(figure),
                       ms_figure_short_name(figure));
}

static void put_deltas(GString *out, const MsDigest *digest, const MsCost *cost) {
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    if (digest->varies[figure])
      ms_report_put_delta(out, cost, figure);
}

static void put_totals(GString *out, const MsDigest *digest) {
  ms_markup_append(out,
                   "<h2>%s</h2>\n<div class=\"card\"><table id=\"totals\">\n"
                   "<thead><tr><th>%s<th>%s",
                   _("Totals by target"), _("Target"), _("Functions"));
  put_figure_headings(out, digest);
  ms_put(out, "<tbody>\n");
  for (uint32_t i = 0; i < digest->n_totals; i++) {
    g_autofree char *balances = ms_describe_balances(digest->totals[i].n_balances);
    ms_markup_append(out, "<tr><td>%s<td>%s", digest->totals[i].cost.target, balances);
    put_deltas(out, digest, &digest->totals[i].cost);
    ms_put(out, "\n");
  }
  ms_put(out, "</table></div>\n");
}

static int compare_tallies(const void *a, const void *b, void *tallies) {
  int order = GPOINTER_TO_INT(g_hash_table_lookup(tallies, b)) -
              GPOINTER_TO_INT(g_hash_table_lookup(tallies, a));
  return order ? order : strcmp(a, b);
}

static void put_passes(GString *out, const MsDigest *digest) {
  g_autoptr(GHashTable) tallies = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < digest->n_rows; i++) {
    char *pass = digest->rows[i].row->divergence.pass;
    if (pass)
      g_hash_table_insert(tallies, pass,
                          GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(tallies, pass)) + 1));
  }
  g_autoptr(GList) passes =
      g_list_sort_with_data(g_hash_table_get_keys(tallies), compare_tallies, tallies);
  ms_markup_append(out, "<h2>%s</h2>\n", _("Where they first differ"));
  for (const GList *at = passes; at; at = at->next)
    ms_markup_append(out, "<span class=\"chip card\"><code>%s</code> <b>%d</b></span>\n",
                     (const char *)at->data,
                     GPOINTER_TO_INT(g_hash_table_lookup(tallies, at->data)));
}

static void put_seen(GString *out, MsReviewMark mark) {
  ms_put(out, mark.is_seen ? "<input type=\"checkbox\" checked>" : "<input type=\"checkbox\">");
}

static void put_groups(GString *out, const MsReport *report) {
  const MsChurnGroups *groups = report->digest->groups;
  g_autoptr(GString) lines = g_string_new(NULL);
  ms_markup_append(out, "<h2>%s</h2>\n<div class=\"card\" id=\"groups\">\n",
                   _("Rewrites to read once"));
  for (uint32_t i = 0; i < groups->n_groups; i++) {
    const MsChurnInstance *first = groups->groups[i].instances;
    g_autofree char *key = ms_group_key(&groups->groups[i]);
    g_string_append_printf(out, "<details data-key=\"%s\"><summary>", key);
    put_seen(out, ms_review_marks_get(report->marks, key));
    ms_report_put_title(out, groups->groups[i].title);
    ms_put(out, "</summary>");
    ms_site_print(g_string_truncate(lines, 0), first->site);
    ms_report_put_diff(out, lines->str);
    ms_report_open_link(ms_put(out, "<p>"), report, first->member + 1);
    ms_markup_append(out,
                     "<code>%s</code></a> <button class=\"scripted\" value=\"g%u\">%s</button>"
                     "</details>\n",
                     report->digest->rows[first->member].row->function, i, _("List All"));
  }
  ms_put(out, "</div>\n");
}

/* The words that the filters look for: kinds, "t3" for a target, "g5" for a group. */
static void put_tags(GString *out, const MsDigest *digest, const MsDigestRow *listed) {
  static const char *const kinds[] = {MS_KIND_TO_READ, MS_KIND_REGRESSED, MS_KIND_TEXT};
  const MsReviewRow *row = listed->row;
  g_string_append_printf(out, " data-tags=\"%s",
                         row->function ? ms_churn_kind_word(row->kind) : "");
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (ms_digest_row_has_kind(listed, kinds[i]))
      ms_put(ms_put(out, " "), kinds[i]);
  for (uint32_t t = 0; t < digest->n_totals; t++)
    if (*ms_review_row_cost(row, digest->totals[t].cost.target)->target)
      g_string_append_printf(out, " t%u", t);
  for (uint32_t i = 0; i < listed->n_groups; i++)
    g_string_append_printf(out, " g%u", listed->groups[i]);
  ms_put(out, "\"");
}

static void put_row(GString *out, const MsReport *report, const MsDigestRow *listed) {
  const MsDigest *digest = report->digest;
  const MsReviewRow *row = listed->row;
  MsReviewMark mark = ms_review_marks_get(report->marks, row->key);
  const char *file = ms_review_file_label(report->review, row);
  g_autofree char *targets = ms_review_row_targets(row);
  g_autofree char *verdict = ms_review_row_verdict(row);
  g_string_append_printf(out, "<tr data-key=\"%s\"", row->key);
  put_tags(out, digest, listed);
  put_seen(ms_put(out, "><td>"), mark);
  ms_report_open_link(ms_put(out, "<td>"), report, listed->number);
  ms_markup_append(out, "%s</a><small>%s</small>", row->function ?: file,
                   row->function ? file : "");
  if (*mark.note)
    ms_markup_append(out, "<q>%s</q>", mark.note);
  ms_markup_append(out, "<td>%s<small>%s</small><td>%s<td class=\"%s\">%s<td>", targets,
                   row->prefixes ?: "", ms_review_row_kind_name(row),
                   ms_balance_word(row->balance) ?: "", ms_balance_name(row->balance));
  ms_report_put_counts(out, row);
  g_string_append_printf(out, listed->n_to_read > 0 ? "<td>%u" : "<td>", listed->n_to_read);
  put_deltas(out, digest, ms_review_row_cost(row, NULL));
  if (digest->has_passes)
    ms_markup_append(out, "<td><code>%s</code>", row->divergence.pass ?: "");
  if (digest->has_verdicts)
    ms_markup_append(out, "<td class=\"%s\" title=\"%s\">%s",
                     verdict ? ms_verdict_word(row->head.verdict) : "", row->head.reason ?: "",
                     verdict ?: "");
  ms_put(out, "\n");
}

static void put_option(GString *out, const char *value, const char *label) {
  ms_markup_append(out, "<option value=\"%s\">%s</option>", value, label);
}

static void put_filters(GString *out, const MsDigest *digest) {
  ms_markup_append(out, "<p class=\"scripted tools\"><select id=\"kind\" aria-label=\"%s\">",
                   _("Kind"));
  put_option(out, "", _("All Kinds"));
  put_option(out, MS_KIND_TO_READ, _("Exceptions to Read"));
  put_option(out, MS_KIND_REGRESSED, _("Regressions"));
  for (size_t i = 0; i < MS_N_CHURN_KINDS; i++)
    if (digest->n_kinds[ms_kinds_by_weight[i]] > 0)
      put_option(out, ms_churn_kind_word(ms_kinds_by_weight[i]),
                 ms_kind_name(ms_kinds_by_weight[i]));
  put_option(out, MS_KIND_TEXT, _("text"));
  ms_markup_append(out, "</select><select id=\"target\" aria-label=\"%s\">", _("Target"));
  put_option(out, "", _("All Targets"));
  for (uint32_t i = 0; i < digest->n_totals; i++)
    ms_markup_append(out, "<option value=\"t%u\">%s</option>", i, digest->totals[i].cost.target);
  ms_markup_append(out,
                   "</select><input id=\"words\" type=\"search\" placeholder=\"%s\">"
                   "<label><input id=\"unseen\" type=\"checkbox\">%s</label>"
                   "<button id=\"group\" hidden></button><output id=\"shown\"></output>\n",
                   _("Function, file or pass"), _("Hide Seen"));
}

static void put_table(GString *out, const MsReport *report, uint32_t first) {
  const MsDigest *digest = report->digest;
  ms_markup_append(out, "<h2 id=\"list\">%s</h2>\n", _("Changed functions"));
  put_filters(out, digest);
  ms_markup_append(out,
                   "<div class=\"card\"><table id=\"rows\">\n<thead><tr><th>%s<th>%s<th>%s<th>%s"
                   "<th>%s<th data-worst=\"1\">%s<th data-worst=\"1\">%s",
                   _("Seen"), _("Function"), _("Target"), _("Kind"), _("Cost"), _("Changes"),
                   _("To Read"));
  put_figure_headings(out, digest);
  if (digest->has_passes)
    ms_markup_append(out, "<th>%s", _("First diverging pass"));
  if (digest->has_verdicts)
    ms_markup_append(out, "<th>%s", _("Check"));
  ms_put(out, "<tbody>\n");
  for (uint32_t i = first; i < digest->n_rows; i++)
    put_row(out, report, &digest->rows[i]);
  ms_markup_append(out, "</table></div>\n<p><button id=\"more\" hidden>%s</button>\n",
                   _("Show More"));
}

static void put_heading(GString *out, const MsReport *report) {
  MsReview *review = report->review;
  g_autofree char *summary = ms_review_summary(review);
  g_autofree char *outcome = ms_review_outcome(review, report->digest);
  g_autofree char *markdown = ms_report_markdown(review, NULL);
  g_autofree char *notices = ms_review_notices(review);
  g_autofree char *warnings = ms_report_without_folders(review, notices, NULL);
  ms_markup_append(out,
                   "<button id=\"copy\" class=\"scripted\" data-done=\"%s\">%s</button>\n"
                   "<p id=\"review\" hidden>%s</p><h1>%s</h1>\n<p>%s %s <code>",
                   _("Copied"), _("Copy Summary"), ms_review_key(review), ms_review_title(review),
                   summary, outcome);
  for (const char *const *word = ms_review_request(review)->llc_args; *word; word++) {
    g_autofree char *shown = ms_report_without_folders(review, *word, strchr(*word, '/'));
    ms_markup_append(out, "%s ", shown);
  }
  ms_markup_append(
      out, "</code></p>\n<textarea id=\"markdown\" data-notes=\"%s\" hidden>%s</textarea>\n",
      _("Notes"), markdown);
  if (*warnings)
    ms_markup_append(out, "<div class=\"card failure\"><pre>%s</pre></div>\n", warnings);
}

void ms_report_print_index(GString *out, const MsReport *report) {
  const MsDigest *digest = report->digest;
  MsReviewProgress progress = ms_review_progress(report->review);
  ms_report_begin(out, ms_review_title(report->review));
  put_heading(out, report);
  if (progress.n_files_done < progress.n_files)
    ms_markup_append(out, "<p class=\"wrong\">%s</p>\n",
                     _("The review was stopped before it had seen every file."));
  if (progress.n_failures > 0)
    put_failures(out, report, progress.n_failures);
  if (digest->n_totals > 0)
    put_totals(out, digest);
  if (digest->has_passes)
    put_passes(out, digest);
  if (digest->groups->n_groups > 0)
    put_groups(out, report);
  if (progress.n_failures < digest->n_rows)
    put_table(out, report, progress.n_failures);
  ms_report_end(out, true);
}
