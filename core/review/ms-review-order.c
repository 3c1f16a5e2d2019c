#include "review/ms-review-order.h"

#include "base/ms-error.h"

#include <glib/gi18n-lib.h>

typedef enum {
  BY_FUNCTION,
  BY_FILE,
  BY_TARGET,
  BY_KIND,
  BY_BALANCE,
  BY_SIZE,
  BY_TO_READ,
  BY_FIGURE, /* And one for each further figure. */
  N_KEYS = BY_FIGURE + MS_N_FIGURES,
} Key;

typedef struct {
  const MsReviewOrder *order;
  Key key;
} Sorter;

static const char *key_word(Key key) {
  static const char *const words[] = {"function", "file", "target", "kind",
                                      "balance",  "size", "to_read"};
  return key < BY_FIGURE ? words[key] : ms_figure_key((MsFigure)(key - BY_FIGURE));
}

static Key find_key(const char *word) {
  Key key = 0;
  while (key < N_KEYS && g_strcmp0(key_word(key), word) != 0)
    key++;
  return key;
}

static bool fail_choice(const char *word, GStrvBuilder *builder, GError **error) {
  g_auto(GStrv) choices = g_strv_builder_end(builder);
  g_autofree char *list = g_strjoinv(", ", choices);
  return g_strv_contains((const char *const *)choices, word) ||
         ms_fail(error, MS_ERROR_USAGE, _("“%s” is none of these: %s"), word, list);
}

bool ms_review_order_check(const MsReviewOrder *order, GError **error) {
  g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
  g_auto(GStrv) kinds = g_strsplit(order->kinds ?: "", ",", -1);
  for (char **word = kinds; *word; word++) {
    for (MsChurnKind kind = 0; kind < MS_N_CHURN_KINDS; kind++)
      g_strv_builder_add(choices, ms_churn_kind_word(kind));
    g_strv_builder_add_many(choices, MS_KIND_TO_READ, MS_KIND_REGRESSED, MS_KIND_TEXT, NULL);
    if (!fail_choice(*word, choices, error))
      return false;
  }
  for (Key key = 0; key < N_KEYS; key++)
    g_strv_builder_add(choices, key_word(key));
  return !order->sort || !*order->sort || fail_choice(order->sort, choices, error);
}

static const MsCost *find_cost(const MsReviewRow *row, const char *target) {
  for (uint32_t i = 0; i < row->n_costs; i++)
    if (!target || !*target || g_str_equal(row->costs[i].target, target))
      return &row->costs[i];
  return NULL;
}

const MsCost *ms_review_row_cost(const MsReviewRow *row, const char *target) {
  static MsCost unknown;
  static gsize is_made;
  if (g_once_init_enter(&is_made)) {
    unknown = ms_cost_new("", NULL, NULL);
    g_once_init_leave(&is_made, 1);
  }
  return find_cost(row, target) ?: &unknown;
}

bool ms_digest_row_has_kind(const MsDigestRow *listed, const char *kind) {
  const MsReviewRow *row = listed->row;
  if (g_str_equal(kind, MS_KIND_TO_READ))
    return ms_digest_row_needs_reading(listed);
  if (g_str_equal(kind, MS_KIND_REGRESSED))
    return row->balance <= MS_BALANCE_MIXED;
  if (g_str_equal(kind, MS_KIND_TEXT))
    return row->diff && !ms_review_row_has_code(row);
  return row->status != MS_REVIEW_FAILED && row->function &&
         g_str_equal(kind, ms_churn_kind_word(row->kind));
}

static bool has_any_kind(const MsDigestRow *row, char **kinds) {
  for (char **kind = kinds; *kind; kind++)
    if (ms_digest_row_has_kind(row, *kind))
      return true;
  return !*kinds || row->row->status == MS_REVIEW_FAILED;
}

static bool mentions(const MsReviewRow *row, const char *word) {
  const char *const texts[] = {row->file, row->function, row->prefixes, row->divergence.pass,
                               ms_review_row_cost(row, NULL)->target};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    if (texts[i] && strcasestr(texts[i], word))
      return true;
  return false;
}

static bool mentions_all(const MsReviewRow *row, char **words) {
  while (*words && mentions(row, *words))
    words++;
  return !*words;
}

static int64_t badness(const Sorter *sorter, const MsDigestRow *listed) {
  const MsCost *cost = ms_review_row_cost(listed->row, sorter->order->target);
  switch (sorter->key) {
  case BY_KIND:
    return -(int64_t)ms_kind_rank(listed->row->kind);
  case BY_BALANCE:
    return -(int64_t)ms_cost_balance(cost);
  case BY_SIZE:
    return listed->row->size;
  case BY_TO_READ:
    return listed->n_to_read;
  default:
    return ms_cost_loss(cost, (MsFigure)(sorter->key - BY_FIGURE));
  }
}

static const char *name(const Sorter *sorter, const MsReviewRow *row) {
  return sorter->key == BY_TARGET ? ms_review_row_cost(row, sorter->order->target)->target
         : sorter->key == BY_FILE ? row->file
                                  : row->function;
}

static int compare(const void *first, const void *second, void *data) {
  const Sorter *sorter = data;
  const MsDigestRow *a = *(const MsDigestRow *const *)first;
  const MsDigestRow *b = *(const MsDigestRow *const *)second;
  int64_t order = sorter->key < BY_KIND ? g_strcmp0(name(sorter, a->row), name(sorter, b->row))
                                        : badness(sorter, b) - badness(sorter, a);
  return order == 0 ? 0 : (order < 0) != sorter->order->is_reversed ? -1 : 1;
}

GPtrArray *ms_review_order_apply(const MsReviewOrder *order, const MsDigest *digest) {
  GPtrArray *listed = g_ptr_array_new();
  g_auto(GStrv) kinds = g_strsplit(order->kinds ?: "", ",", -1);
  g_auto(GStrv) words = g_strsplit(order->words ?: "", " ", -1);
  for (const MsDigestRow *row = digest->rows; row < digest->rows + digest->n_rows; row++)
    if (has_any_kind(row, kinds) && mentions_all(row->row, words) &&
        (!order->target || !*order->target || find_cost(row->row, order->target)) &&
        (!order->group || ms_digest_row_is_in(row, order->group - digest->groups->groups)))
      g_ptr_array_add(listed, (void *)row);
  Sorter sorter = {.order = order, .key = find_key(order->sort)};
  /* GLib's sort is stable, so equal rows stay in the usual order. */
  if (sorter.key < N_KEYS)
    g_ptr_array_sort_with_data(listed, compare, &sorter);
  return listed;
}
