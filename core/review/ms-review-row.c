#include "review/ms-review-row.h"

#include <glib/gi18n-lib.h>

MsReviewRow *ms_review_row_new(void) {
  return g_atomic_rc_box_new0(MsReviewRow);
}

MsReviewRow *ms_review_row_ref(MsReviewRow *row) {
  return g_atomic_rc_box_acquire(row);
}

static void side_clear(MsReviewSide *side) {
  g_clear_pointer(&side->timeline, ms_timeline_unref);
  g_free(side->reason);
}

static void row_clear(void *data) {
  MsReviewRow *row = data;
  g_free(row->file);
  g_free(row->function);
  g_free(row->failure);
  g_free(row->divergence.pass);
  g_clear_pointer(&row->outputs, ms_verdict_unref);
  side_clear(&row->base);
  side_clear(&row->head);
}

void ms_review_row_unref(MsReviewRow *row) {
  g_atomic_rc_box_release_full(row, row_clear);
}

const char *ms_review_status_word(MsReviewStatus status) {
  static const char *const words[] = {[MS_REVIEW_CHANGED] = "changed",
                                      [MS_REVIEW_ADDED] = "added",
                                      [MS_REVIEW_REMOVED] = "removed",
                                      [MS_REVIEW_FAILED] = "failed"};
  return words[status];
}

char *ms_review_row_verdict(const MsReviewRow *row) {
  static const char *const words[] = {[MS_VERDICT_OK] = N_("ok"),
                                      [MS_VERDICT_UNDECIDED] = N_("undecided"),
                                      [MS_VERDICT_DIFFERS] = N_("differs"),
                                      [MS_VERDICT_WRONG] = N_("wrong")};
  if (row->base.reason && row->head.reason && row->base.verdict != row->head.verdict &&
      !row->outputs)
    return g_strdup_printf("%s → %s", _(words[row->base.verdict]), _(words[row->head.verdict]));
  return row->head.reason ? g_strdup(_(words[row->head.verdict])) : NULL;
}

char *ms_review_row_describe(const MsReviewRow *row, const char *base, const char *head) {
  const MsDivergence *divergence = &row->divergence;
  bool in_base = divergence->base.start < divergence->base.end;
  bool in_head = divergence->head.start < divergence->head.end;
  if (!divergence->pass)
    return g_strdup_printf(_("%s and %s differ in %s."), base, head, row->function);
  if (in_base != in_head)
    return g_strdup_printf(_("%s and %s first differ after %s, which only %s runs at that point."),
                           base, head, divergence->pass, in_base ? base : head);
  return g_strdup_printf(_("%s and %s first differ after %s."), base, head, divergence->pass);
}

int ms_review_row_compare(const MsReviewRow *a, const MsReviewRow *b) {
  if ((a->status == MS_REVIEW_FAILED) != (b->status == MS_REVIEW_FAILED))
    return a->status == MS_REVIEW_FAILED ? -1 : 1;
  if (a->size != b->size)
    return a->size > b->size ? -1 : 1;
  int order = g_strcmp0(a->file, b->file);
  return order ? order : g_strcmp0(a->function, b->function);
}

bool ms_review_row_has_passes(const MsReviewRow *row) {
  return row->divergence.base.start > 0 && row->divergence.head.start > 0;
}

static MsComparison within(const MsTimeline *timeline, MsStretch stretch, const char *pass) {
  return (MsComparison){.from = timeline,
                        .from_entry = ms_timeline_previous(timeline, stretch.start),
                        .to = timeline,
                        .to_entry = stretch.end - 1,
                        .pass = pass};
}

MsComparison ms_review_row_change(const MsReviewRow *row, MsReviewChange change) {
  const MsDivergence *divergence = &row->divergence;
  const MsTimeline *base = row->base.timeline;
  const MsTimeline *head = row->head.timeline;
  if (change == MS_REVIEW_BASE_PASS)
    return within(base, divergence->base, divergence->pass);
  if (change == MS_REVIEW_HEAD_PASS)
    return within(head, divergence->head, divergence->pass);
  bool at_end = change == MS_REVIEW_AT_END;
  return (MsComparison){.from = base,
                        .from_entry = (at_end ? base->n_entries : divergence->base.end) - 1,
                        .to = head,
                        .to_entry = (at_end ? head->n_entries : divergence->head.end) - 1,
                        .pass = at_end ? NULL : divergence->pass};
}
