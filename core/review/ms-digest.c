#include "review/ms-digest.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

static uint32_t count_site_lines(const MsChurnSite *site) {
  return MAX(site->old.count + site->new.count, 1);
}

/* Those to read that are in no site. Of code that is removed, its name is what there is to read. */
static uint32_t count_plain_lines(const MsReviewRow *row) {
  if (row->churn || row->kind < MS_CHURN_CHANGED)
    return 0;
  return row->kind == MS_CHURN_REMOVED && ms_review_row_has_code(row) ? 1 : row->n_lines;
}

static void add_group(MsDigest *digest, MsDigestRow *rows, uint32_t index) {
  const MsChurnGroup *group = &digest->groups->groups[index];
  digest->n_to_read += count_site_lines(group->instances[0].site);
  for (uint32_t i = 0; i < group->n_instances; i++) {
    MsDigestRow *row = &rows[group->instances[i].member];
    uint32_t *groups =
        (uint32_t *)row->groups ?: ms_arena_new0(digest->arena, uint32_t, row->row->churn->n_sites);
    if (row->n_groups == 0 || groups[row->n_groups - 1] != index)
      groups[row->n_groups++] = index;
    row->groups = groups;
  }
}

static void group_rewrites(MsDigest *digest, MsDigestRow *rows) {
  g_autofree MsChurnMember *members = g_new0(MsChurnMember, digest->n_rows + 1);
  for (uint32_t i = 0; i < digest->n_rows; i++)
    members[i] = (MsChurnMember){.churn = rows[i].row->churn, .file = rows[i].row->file};
  MsChurnGroups *groups = ms_churn_groups_new(members, digest->n_rows);
  ms_arena_own(digest->arena, groups, (GDestroyNotify)ms_churn_groups_unref);
  digest->groups = groups;
  for (uint32_t i = 0; i < groups->n_groups; i++)
    add_group(digest, rows, i);
  for (uint32_t i = 0; i < groups->n_exceptions; i++) {
    MsDigestRow *row = &rows[groups->exceptions[i].member];
    row->exceptions = row->exceptions ?: &groups->exceptions[i];
    row->n_exceptions++;
    row->n_to_read += count_site_lines(groups->exceptions[i].site);
  }
}

static void add_cost(MsDigest *digest, GArray *totals, GHashTable *indexes, const MsCost *cost) {
  void *index = NULL;
  if (!g_hash_table_lookup_extended(indexes, cost->target, NULL, &index)) {
    index = GUINT_TO_POINTER(totals->len);
    g_hash_table_insert(indexes, (char *)cost->target, index);
    g_array_append_vals(totals, &(MsTargetTotal){.cost = ms_cost_new(cost->target, NULL, NULL)}, 1);
  }
  MsTargetTotal *total = &g_array_index(totals, MsTargetTotal, GPOINTER_TO_UINT(index));
  ms_cost_add(&total->cost, cost);
  total->n_rows++;
  total->n_balances[ms_cost_balance(cost)]++;
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    digest->varies[figure] |= ms_cost_delta(cost, figure) != 0;
}

static int compare_totals(const void *first, const void *second) {
  const MsTargetTotal *a = first, *b = second;
  for (MsBalance balance = 0; balance < MS_N_BALANCES; balance++)
    if (a->n_balances[balance] != b->n_balances[balance])
      return a->n_balances[balance] > b->n_balances[balance] ? -1 : 1;
  return strcmp(a->cost.target, b->cost.target);
}

static void count(MsDigest *digest) {
  g_autoptr(GArray) totals = g_array_new(false, false, sizeof(MsTargetTotal));
  g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < digest->n_rows; i++) {
    const MsReviewRow *row = digest->rows[i].row;
    digest->n_to_read += digest->rows[i].n_to_read;
    digest->has_passes |= row->divergence.pass != NULL;
    digest->has_verdicts |= row->head.reason != NULL;
    digest->n_texts += ms_review_row_is_of_file(row);
    if (row->status == MS_REVIEW_FAILED || !row->function)
      continue;
    digest->n_kinds[row->kind]++;
    digest->n_balances[row->balance]++;
    for (uint32_t c = 0; c < row->n_costs; c++)
      add_cost(digest, totals, indexes, &row->costs[c]);
  }
  g_array_sort(totals, compare_totals);
  digest->n_totals = totals->len;
  digest->totals =
      ms_arena_memdup(digest->arena, totals->data, totals->len * sizeof(MsTargetTotal));
}

MsDigest *ms_digest_new(const GPtrArray *sorted) {
  MsArena *arena = ms_arena_new();
  MsDigestRow *rows = ms_arena_new0(arena, MsDigestRow, sorted->len + 1);
  MsDigest *digest = ms_arena_new0(arena, MsDigest, 1);
  *digest = (MsDigest){.arena = arena, .n_rows = sorted->len, .rows = rows};
  for (uint32_t i = 0; i < sorted->len; i++) {
    MsReviewRow *row = ms_review_row_ref(sorted->pdata[i]);
    ms_arena_own(arena, row, (GDestroyNotify)ms_review_row_unref);
    rows[i] = (MsDigestRow){.row = row, .number = i + 1, .n_to_read = count_plain_lines(row)};
  }
  group_rewrites(digest, rows);
  count(digest);
  return digest;
}

MsDigest *ms_digest_ref(MsDigest *digest) {
  ms_arena_ref(digest->arena);
  return digest;
}

void ms_digest_unref(MsDigest *digest) {
  ms_arena_unref(digest->arena);
}

bool ms_digest_row_is_in(const MsDigestRow *row, uint32_t group) {
  for (uint32_t i = 0; i < row->n_groups; i++)
    if (row->groups[i] == group)
      return true;
  return false;
}

bool ms_digest_row_needs_reading(const MsDigestRow *row) {
  return row->n_to_read > 0 || (row->row->kind >= MS_CHURN_CHANGED && row->n_groups == 0);
}

char *ms_group_key(const MsChurnGroup *group) {
  g_autofree char *sum =
      g_compute_checksum_for_string(G_CHECKSUM_SHA256, group->instances[0].site->title, -1);
  return g_strdup_printf("group-%.*s", MS_REVIEW_KEY_LENGTH, sum);
}

static void print_rows(GString *out, const char *sign, MsChurnRows rows) {
  for (uint32_t i = 0; i < rows.count; i++) {
    ms_print_instr(g_string_append(out, sign), rows.instrs[i], NULL);
    g_string_append_c(out, '\n');
  }
}

void ms_site_print(GString *out, const MsChurnSite *site) {
  print_rows(out, "- ", site->old);
  print_rows(out, "+ ", site->new);
}

static void append_count(GString *text, uint32_t count, const char *word) {
  if (count > 0 && *word)
    g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", count, word);
}

char *ms_digest_describe_kinds(const MsDigest *digest) {
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < MS_N_CHURN_KINDS; i++)
    append_count(text, digest->n_kinds[ms_kinds_by_weight[i]], ms_kind_name(ms_kinds_by_weight[i]));
  return g_string_free(text, false);
}

char *ms_describe_balances(const uint32_t counts[MS_N_BALANCES]) {
  GString *text = g_string_new(NULL);
  for (MsBalance balance = 0; balance < MS_N_BALANCES; balance++)
    append_count(text, counts[balance], ms_balance_name(balance));
  return g_string_free(text, false);
}
