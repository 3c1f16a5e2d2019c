#include "review/ms-review-row.h"

#include <glib/gi18n-lib.h>

const MsChurnKind ms_kinds_by_weight[] = {MS_CHURN_CHANGED, MS_CHURN_ADDED,     MS_CHURN_REMOVED,
                                          MS_CHURN_FLAGS,   MS_CHURN_REORDERED, MS_CHURN_RENAMED,
                                          MS_CHURN_SAME};

MsReviewRow *ms_review_row_new(MsReviewStatus status, const char *file, const char *function) {
  MsReviewRow *row = g_atomic_rc_box_new0(MsReviewRow);
  *row = (MsReviewRow){.status = status,
                       .file = g_strdup(file),
                       .function = g_strdup(function),
                       .kind = status == MS_REVIEW_ADDED     ? MS_CHURN_ADDED
                               : status == MS_REVIEW_REMOVED ? MS_CHURN_REMOVED
                                                             : MS_CHURN_CHANGED,
                       .balance = MS_BALANCE_UNKNOWN};
  return row;
}

void ms_review_row_classify(MsReviewRow *row, MsFunction *base, MsFunction *head) {
  row->churn = ms_churn_new(base, head);
  row->kind = row->churn->kind;
}

static int compare_costs(const MsCost *a, const MsCost *b) {
  MsBalance of_a = MIN(ms_cost_balance(a), MS_BALANCE_BETTER);
  MsBalance of_b = MIN(ms_cost_balance(b), MS_BALANCE_BETTER);
  if (of_a != of_b)
    return of_a < of_b ? -1 : 1;
  return (ms_cost_severity(a) < ms_cost_severity(b)) - (ms_cost_severity(a) > ms_cost_severity(b));
}

void ms_review_row_add_cost(MsReviewRow *row, const char *target, const MsResources *base,
                            const MsResources *head) {
  MsCost cost = ms_cost_new(g_strdup(target), base, head);
  row->costs = g_renew(MsCost, row->costs, row->n_costs + 1);
  uint32_t place = row->n_costs++;
  for (; place > 0 && compare_costs(&cost, &row->costs[place - 1]) < 0; place--)
    row->costs[place] = row->costs[place - 1];
  row->costs[place] = cost;
  row->balance = ms_cost_balance(row->costs);
}

/* Saved marks go by this, so the sum must stay as it is. */
void ms_review_row_seal(MsReviewRow *row, const char *content) {
  g_autofree char *text = g_strjoin("\n", row->file, row->function ?: "", content, NULL);
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
  g_strlcpy(row->key, sum, sizeof row->key);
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
  g_free(row->old_file);
  g_free(row->failure);
  g_free(row->remark);
  g_free(row->prefixes);
  g_free(row->diff);
  g_clear_pointer(&row->churn, ms_churn_unref);
  for (uint32_t i = 0; i < row->n_costs; i++)
    g_free((char *)row->costs[i].target);
  g_free(row->costs);
  g_free(row->divergence.pass);
  g_clear_pointer(&row->outputs, ms_verdict_unref);
  side_clear(&row->base);
  side_clear(&row->head);
}

void ms_review_row_unref(MsReviewRow *row) {
  g_atomic_rc_box_release_full(row, row_clear);
}

uint32_t ms_kind_rank(MsChurnKind kind) {
  uint32_t rank = 0;
  while (ms_kinds_by_weight[rank] != kind)
    rank++;
  return rank;
}

const char *ms_kind_name(MsChurnKind kind) {
  static const char *const names[] = {
      [MS_CHURN_SAME] = N_("same"),           [MS_CHURN_RENAMED] = N_("renamed"),
      [MS_CHURN_REORDERED] = N_("reordered"), [MS_CHURN_FLAGS] = N_("flags"),
      [MS_CHURN_CHANGED] = N_("changed"),     [MS_CHURN_ADDED] = N_("added"),
      [MS_CHURN_REMOVED] = N_("removed")};
  return _(names[kind]);
}

const char *ms_review_row_kind_name(const MsReviewRow *row) {
  if (row->status == MS_REVIEW_FAILED)
    return _("failed");
  return !row->function && row->kind == MS_CHURN_CHANGED ? _("text") : ms_kind_name(row->kind);
}

char *ms_review_row_targets(const MsReviewRow *row) {
  GString *text = g_string_new(NULL);
  for (uint32_t i = 0; i < row->n_costs; i++)
    g_string_append(i > 0 ? g_string_append(text, ", ") : text, row->costs[i].target);
  return g_string_free(text, false);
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

typedef enum {
  TIER_FAILURE,
  TIER_REGRESSION,
  TIER_CHANGE,
  TIER_TEXT,
  TIER_CHURN,
} Tier;

static Tier tier_of(const MsReviewRow *row) {
  if (row->status == MS_REVIEW_FAILED)
    return TIER_FAILURE;
  if (row->balance <= MS_BALANCE_MIXED)
    return TIER_REGRESSION;
  return row->kind < MS_CHURN_CHANGED ? TIER_CHURN : row->function ? TIER_CHANGE : TIER_TEXT;
}

int ms_review_row_compare(const MsReviewRow *a, const MsReviewRow *b) {
  int order = (int)tier_of(a) - (int)tier_of(b);
  if (order == 0 && tier_of(a) == TIER_REGRESSION)
    order = compare_costs(a->costs, b->costs);
  if (order == 0 && tier_of(a) == TIER_CHURN)
    order = (int)ms_kind_rank(a->kind) - (int)ms_kind_rank(b->kind);
  order = order ?: (a->size < b->size) - (a->size > b->size);
  order = order ?: g_strcmp0(a->file, b->file);
  order = order ?: g_strcmp0(a->function, b->function);
  return order ?: g_strcmp0(a->prefixes, b->prefixes) ?: strcmp(a->key, b->key);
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
  bool at_end = change == MS_REVIEW_AT_END || divergence->base.end == 0;
  return (MsComparison){.from = base,
                        .from_entry = (at_end ? base->n_entries : divergence->base.end) - 1,
                        .to = head,
                        .to_entry = (at_end ? head->n_entries : divergence->head.end) - 1,
                        .pass = at_end ? NULL : divergence->pass};
}

MsStage *ms_review_row_stage(const MsReviewRow *row, MsReviewChange change, MsDetail detail,
                             GError **error) {
  if (row->base.timeline && row->head.timeline) {
    MsComparison comparison = ms_review_row_change(row, change);
    return ms_comparison_stage(&comparison, detail, error);
  }
  const MsTimeline *timeline = row->head.timeline ?: row->base.timeline;
  g_autoptr(MsFunction) function = ms_timeline_read(timeline, timeline->last, error);
  return function ? ms_stage_new_input(function) : NULL;
}
