#include "review/ms-review-row.h"

#include "diff/ms-diff.h"

#include <glib/gi18n-lib.h>

MsReviewRow *ms_review_row_new(void) {
  return g_atomic_rc_box_new0(MsReviewRow);
}

MsReviewRow *ms_review_row_ref(MsReviewRow *row) {
  return g_atomic_rc_box_acquire(row);
}

static void side_clear(MsReviewSide *side) {
  g_clear_pointer(&side->track.source, ms_source_unref);
  g_free(side->reason);
}

static void row_clear(void *data) {
  MsReviewRow *row = data;
  g_free(row->file);
  g_free(row->function);
  g_free(row->failure);
  g_free(row->divergence.pass);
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
                                      [MS_VERDICT_WRONG] = N_("wrong")};
  if (row->base.reason && row->head.reason && row->base.verdict != row->head.verdict)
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
  return row->head.revision.pass ||
         (row->divergence.base.start > 0 && row->divergence.head.start > 0);
}

/* A built-in pass runs on the code that ends the stretch. */
static MsStage *pass_stage(const MsReviewSide *side, MsStretch stretch, const char *pass,
                           MsRecordMode mode, GError **error) {
  g_autoptr(MsFunction) last = ms_track_read(side->track, stretch.end, error);
  if (!last)
    return NULL;
  if (side->revision.pass)
    return ms_pass_run(side->revision, last, mode);
  g_autoptr(MsFunction) first = ms_track_read(side->track, stretch.start, error);
  return first ? ms_diff(first, last, pass, mode) : NULL;
}

static MsFunction *read_code(const MsReviewSide *side, MsStretch stretch, bool at_end,
                             GError **error) {
  if (side->revision.pass) {
    g_autoptr(MsStage) stage = pass_stage(side, stretch, NULL, MS_RECORD_EDITS_ONLY, error);
    return stage ? ms_function_ref(stage->after) : NULL;
  }
  size_t n_entries = ms_source_n_entries(side->track.source, side->track.function);
  return ms_track_read(side->track, at_end ? n_entries : stretch.end, error);
}

MsStage *ms_review_row_stage(const MsReviewRow *row, MsReviewView view, MsRecordMode mode,
                             GError **error) {
  const MsDivergence *divergence = &row->divergence;
  if (view == MS_REVIEW_BASE_PASS)
    return pass_stage(&row->base, divergence->base, divergence->pass, mode, error);
  if (view == MS_REVIEW_HEAD_PASS)
    return pass_stage(&row->head, divergence->head, divergence->pass, mode, error);

  bool at_end = view == MS_REVIEW_AT_END;
  g_autoptr(MsFunction) base = read_code(&row->base, divergence->base, at_end, error);
  g_autoptr(MsFunction) head = base ? read_code(&row->head, divergence->head, at_end, error) : NULL;
  return head ? ms_diff(base, head, at_end ? NULL : divergence->pass, mode) : NULL;
}
