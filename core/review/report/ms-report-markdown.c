/* A review's summary for a pull request, in GitHub's Markdown. */
#include "review/report/ms-report-html.h"

#include "base/ms-put.h"

#include <glib/gi18n-lib.h>

/* A comment should be read, so its lists are short. */
enum {
  MOST_TARGETS = 20,
  MOST_REGRESSIONS = 15,
  MOST_REMOVED = 5,
  MOST_GROUPS = 10,
};

static void put_text(GString *out, const char *text) {
  for (; *text; text++) {
    if (strchr("\\`*_[]<>|&@#~$", *text))
      g_string_append_c(out, '\\');
    g_string_append_c(out, *text == '\n' ? ' ' : *text);
  }
}

/* It is never in a table, where a bar would end it. */
static void put_code(GString *out, const char *text) {
  size_t longest = 0;
  for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
    longest = MAX(longest, strspn(at, "`"));
  g_autofree char *fence = g_strnfill(longest + 1, '`');
  g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n", ' ');
  g_string_append_printf(out, longest > 0 ? "%s %s %s" : "%s%s%s", fence, line, fence);
}

static char *name_place(const char *file, const char *function) {
  GString *out = g_string_new(NULL);
  put_code(out, file);
  if (function)
    put_code(ms_put(out, " "), function);
  return g_string_free(out, false);
}

static void put_remainder(GString *out, uint32_t count, uint32_t most) {
  if (count <= most)
    return;
  g_autofree char *text = g_strdup_printf(_("And %u more."), count - most);
  g_string_append_printf(out, "\n%s\n", text);
}

static void put_totals(GString *out, const MsDigest *digest) {
  g_autoptr(GString) rule = g_string_new("| --- | --- |");
  g_string_append_printf(out, "\n| %s | %s |", _("Target"), _("Functions"));
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    if (digest->varies[figure]) {
      g_string_append_printf(out, " %s |", ms_figure_name(figure));
      ms_put(rule, " ---: |");
    }
  g_string_append_printf(out, "\n%s\n", rule->str);
  for (uint32_t i = 0; i < MIN(digest->n_totals, MOST_TARGETS); i++) {
    const MsCost *cost = &digest->totals[i].cost;
    g_autofree char *balances = ms_describe_balances(digest->totals[i].n_balances);
    put_text(ms_put(out, "| "), cost->target);
    g_string_append_printf(out, " | %s |", balances);
    for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
      g_autofree char *delta = ms_cost_format_delta(cost, figure);
      if (digest->varies[figure])
        g_string_append_printf(out, " %s |", *delta || !ms_cost_knows(cost, figure) ? delta : "0");
    }
    ms_put(out, "\n");
  }
  put_remainder(out, digest->n_totals, MOST_TARGETS);
}

static void put_regressions(GString *out, MsReview *review, const MsDigest *digest) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < digest->n_rows; i++) {
    const MsReviewRow *row = digest->rows[i].row;
    if (row->balance > MS_BALANCE_MIXED || count++ >= MOST_REGRESSIONS)
      continue;
    if (count == 1)
      g_string_append_printf(out, "\n**%s**\n\n", _("Regressions"));
    g_autofree char *place = name_place(ms_review_file_label(review, row), row->function);
    g_autofree char *figures = ms_cost_describe(row->costs);
    g_string_append_printf(out, "- %s (", place);
    put_text(out, row->costs->target);
    g_string_append_printf(out, "), %s: %s\n", ms_balance_name(row->balance), figures);
  }
  put_remainder(out, count, MOST_REGRESSIONS);
}

/* These have no cost, and so are among no regressions. */
static void put_removed(GString *out, MsReview *review, const MsDigest *digest) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < digest->n_rows; i++) {
    const MsReviewRow *row = digest->rows[i].row;
    if (!row->function || row->status != MS_REVIEW_REMOVED || count++ >= MOST_REMOVED)
      continue;
    if (count == 1)
      g_string_append_printf(out, "\n**%s**\n\n", _("Removed"));
    g_autofree char *place = name_place(ms_review_file_label(review, row), row->function);
    g_string_append_printf(out, "- %s%s%s\n", place, row->remark ? ": " : "", row->remark ?: "");
  }
  put_remainder(out, count, MOST_REMOVED);
}

static void put_title(GString *out, const char *title) {
  g_auto(GStrv) parts = g_strsplit(title, "`", -1);
  for (size_t i = 0; parts[i]; i++)
    (i % 2 ? put_code : put_text)(out, parts[i]);
}

static void put_groups(GString *out, const MsChurnGroups *groups) {
  g_string_append_printf(out, "\n**%s**\n\n", _("Rewrites"));
  for (uint32_t i = 0; i < MIN(groups->n_groups, MOST_GROUPS); i++) {
    put_title(ms_put(out, "- "), groups->groups[i].title);
    ms_put(out, "\n");
  }
  put_remainder(out, groups->n_groups, MOST_GROUPS);
}

/* A note is the reviewer's own Markdown. */
static void put_note(GString *notes, const char *file, const char *function, const char *note,
                     bool is_outdated) {
  g_autofree char *place = name_place(file, function);
  g_autoptr(GString) indented = g_string_new(note);
  g_string_replace(indented, "\n", "\n  ", 0);
  g_string_append_printf(notes, "- %s%s%s: %s\n", place, is_outdated ? " " : "",
                         is_outdated ? _("(on an earlier version)") : "", indented->str);
}

static void put_notes(GString *out, MsReview *review, const MsDigest *digest,
                      const MsReviewMarks *marks) {
  g_autoptr(GString) notes = g_string_new(NULL);
  for (uint32_t i = 0; i < digest->n_rows; i++) {
    const MsReviewRow *row = digest->rows[i].row;
    MsReviewMark mark = ms_review_marks_get(marks, row->key);
    if (*mark.note)
      put_note(notes, ms_review_file_label(review, row), row->function, mark.note,
               mark.is_outdated);
  }
  g_autoptr(GArray) orphans = ms_review_marks_orphans(marks, digest);
  for (uint32_t i = 0; i < orphans->len; i++) {
    const MsOrphanNote *orphan = &g_array_index(orphans, MsOrphanNote, i);
    g_autofree char *file = ms_report_without_folders(review, orphan->file, orphan->file);
    put_note(notes, file, orphan->function, orphan->note, true);
  }
  if (notes->len > 0)
    g_string_append_printf(out, "\n**%s**\n\n%s", _("Notes"), notes->str);
}

char *ms_report_markdown(MsReview *review, const MsReviewMarks *marks) {
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  g_autofree char *summary = ms_review_summary(review);
  g_autofree char *outcome = g_strdelimit(ms_review_outcome(review, digest), "\n", ' ');
  g_autoptr(GString) out = g_string_new("### ");
  put_text(out, ms_review_title(review));
  g_string_append_printf(out, "\n\n%s%s%s\n", summary, *outcome ? " " : "", outcome);
  if (digest->n_totals > 0)
    put_totals(out, digest);
  put_regressions(out, review, digest);
  put_removed(out, review, digest);
  if (digest->groups->n_groups > 0)
    put_groups(out, digest->groups);
  put_notes(out, review, digest, marks);
  return g_utf8_make_valid(out->str, -1);
}
