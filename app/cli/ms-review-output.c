#include "ms-review-output.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>

enum {
  MOST_TOTALS = 8, /* In the summary, as is the next. */
  MOST_REGRESSIONS = 5,
};

static const MsReviewRow *row_at(const GPtrArray *listed, uint32_t index) {
  return ((const MsDigestRow *)listed->pdata[index])->row;
}

static const char *verdict_of(const MsReviewSide *side) {
  return side->reason ? ms_verdict_word(side->verdict) : NULL;
}

static const char *or_dash(const char *text) {
  return text && *text ? text : "-";
}

static char *list_deltas(const MsCost *cost) {
  GString *text = g_string_new(NULL);
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    if (ms_cost_delta(cost, figure) != 0)
      g_string_append_printf(text, "%s%s%+" PRId64, text->len ? " " : "", ms_figure_key(figure),
                             ms_cost_delta(cost, figure));
  return g_string_free(text, false);
}

void ms_review_print_table(GString *out, const GPtrArray *listed, bool is_wide) {
  for (uint32_t i = 0; i < listed->len; i++) {
    const MsReviewRow *row = row_at(listed, i);
    if (row->status == MS_REVIEW_FAILED)
      continue;
    ms_cli_add_row(out, "%s\t%s\t%s\t%u\t%u\t%u\t%s\t%s\t%s", row->file, or_dash(row->function),
                   ms_review_status_word(row->status), row->size, row->base.n_instrs,
                   row->head.n_instrs, or_dash(row->divergence.pass),
                   or_dash(verdict_of(&row->base)), or_dash(verdict_of(&row->head)));
    g_autofree char *targets = ms_review_row_targets(row);
    g_autofree char *deltas = list_deltas(ms_review_row_cost(row, NULL));
    if (is_wide)
      ms_cli_add_row(out, "\t%s\t%s\t%s\t%s\t%s",
                     row->function ? ms_churn_kind_word(row->kind) : MS_KIND_TEXT,
                     or_dash(ms_balance_word(row->balance)), or_dash(deltas), or_dash(targets),
                     or_dash(row->prefixes));
    g_string_append_c(out, '\n');
  }
}

static void print_place(GString *out, const char *lead, const MsReviewRow *row) {
  ms_cli_add_row(out, "%s%s%s%s", lead, row->file, row->function ? ": " : "", row->function ?: "");
  ms_cli_add_row(out, row->prefixes && *row->prefixes ? " (%s)\n" : "\n", row->prefixes);
}

void ms_review_print_reading(GString *out, const MsDigest *digest, const GPtrArray *listed) {
  for (uint32_t i = 0; i < digest->groups->n_groups; i++) {
    const MsChurnGroup *group = &digest->groups->groups[i];
    g_string_append_printf(out, "== %s\n", group->title);
    print_place(out, "# ", digest->rows[group->instances->member].row);
    ms_site_print(out, group->instances->site);
  }
  for (uint32_t i = 0; i < listed->len; i++) {
    const MsDigestRow *entry = listed->pdata[i];
    const MsReviewRow *row = entry->row;
    if (row->status == MS_REVIEW_FAILED || !ms_digest_row_needs_reading(entry))
      continue;
    print_place(out, "== ", row);
    if (row->remark || row->status != MS_REVIEW_CHANGED)
      g_string_append_printf(out, "# %s\n", row->remark ?: ms_kind_name(row->kind));
    for (uint32_t e = 0; e < entry->n_exceptions; e++) {
      g_string_append_printf(out, "# %s\n", entry->exceptions[e].site->title);
      ms_site_print(out, entry->exceptions[e].site);
    }
    if (!row->churn && row->diff && !(row->kind == MS_CHURN_REMOVED && ms_review_row_has_code(row)))
      g_string_append(out, row->diff);
  }
}

void ms_review_print_summary(GString *out, MsReview *review, const MsDigest *digest) {
  g_autofree char *summary = ms_review_summary(review);
  g_autofree char *outcome = ms_review_outcome(review, digest);
  g_string_append_printf(out, "%s\n%s%s", summary, outcome, *outcome ? "\n" : "");
  for (uint32_t i = 0; i < MIN(digest->n_totals, MOST_TOTALS); i++) {
    g_autofree char *figures = ms_cost_describe(&digest->totals[i].cost);
    if (*figures)
      ms_cli_add_row(out, "  %s: %s\n", digest->totals[i].cost.target, figures);
  }
  uint32_t count = 0;
  for (uint32_t i = 0; i < digest->n_rows && count < MOST_REGRESSIONS; i++) {
    const MsReviewRow *row = digest->rows[i].row;
    if (row->balance > MS_BALANCE_MIXED)
      continue;
    g_autofree char *figures = ms_cost_describe(row->costs);
    ms_cli_add_row(out, "%s: %s: %s (%s): %s\n", ms_balance_name(row->balance), row->file,
                   row->function, row->costs->target, figures);
    count++;
  }
}

/* JSON. */

static void begin_member(JsonBuilder *json, const char *name) {
  json_builder_begin_object(json_builder_set_member_name(json, name));
}

static void add_figure(JsonBuilder *json, MsFigure figure, bool is_known, int64_t value) {
  if (is_known)
    ms_json_int(json, ms_figure_key(figure), value);
  else
    ms_json_string(json, ms_figure_key(figure), NULL);
}

static void add_deltas(JsonBuilder *json, const MsCost *cost) {
  begin_member(json, "deltas");
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    add_figure(json, figure, ms_cost_knows(cost, figure), ms_cost_delta(cost, figure));
  json_builder_end_object(json);
}

static void add_side(JsonBuilder *json, const char *name, const MsReviewSide *side,
                     const int64_t *figures) {
  begin_member(json, name);
  ms_json_int(json, "instructions", side->n_instrs);
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    if (figure != MS_FIGURE_INSTRUCTIONS)
      add_figure(json, figure, figures[figure] != MS_UNKNOWN_FIGURE, figures[figure]);
  ms_json_string(json, "verdict", verdict_of(side));
  ms_json_string(json, "reason", side->reason);
  json_builder_end_object(json);
}

static void add_reading(JsonBuilder *json, const MsDigestRow *listed) {
  const MsReviewRow *row = listed->row;
  ms_json_int(json, "lines_to_read", listed->n_to_read);
  ms_json_string(json, "remark", row->remark);
  ms_json_string(json, "diff",
                 row->churn || (row->function && row->kind == MS_CHURN_SAME) ? NULL : row->diff);
}

static void add_function(JsonBuilder *json, const MsDigestRow *listed) {
  const MsReviewRow *row = listed->row;
  const MsCost *cost = ms_review_row_cost(row, NULL);
  ms_json_int(json, "size", row->size);
  ms_json_int(json, "added", row->counts.added);
  ms_json_int(json, "removed", row->counts.removed);
  ms_json_int(json, "changed", row->counts.changed);
  ms_json_int(json, "moved", row->counts.moved);
  ms_json_string(json, "first_diverging_pass", row->divergence.pass);
  add_side(json, "base", &row->base, cost->base);
  add_side(json, "head", &row->head, cost->head);
  ms_json_witness(json, row->outputs ? row->outputs->difference : NULL);
  ms_json_string(json, "balance", ms_balance_word(row->balance));
  add_deltas(json, cost);
  ms_json_begin_array(json, "targets");
  for (uint32_t i = 0; i < row->n_costs; i++) {
    g_autofree char *label = g_utf8_make_valid(row->costs[i].target, -1);
    json_builder_add_string_value(json, label);
  }
  json_builder_end_array(json);
  ms_json_string(json, "prefixes", row->prefixes);
  ms_json_bool(json, "fragment", row->is_fragment);
  ms_json_begin_array(json, "groups");
  for (uint32_t i = 0; i < listed->n_groups; i++)
    json_builder_add_int_value(json, listed->groups[i]);
  json_builder_end_array(json);
}

static void add_rows(JsonBuilder *json, const char *name, const GPtrArray *listed, bool of_files) {
  ms_json_begin_array(json, name);
  for (uint32_t i = 0; i < listed->len; i++) {
    const MsReviewRow *row = row_at(listed, i);
    if (ms_review_row_is_of_file(row) != of_files)
      continue;
    bool failed = row->status == MS_REVIEW_FAILED;
    json_builder_begin_object(json);
    ms_json_string(json, "file", row->file);
    ms_json_string(json, of_files ? "old_file" : "function", row->old_file ?: row->function);
    ms_json_string(json, "status", ms_review_status_word(row->status));
    ms_json_string(json, "kind", failed ? NULL : ms_churn_kind_word(row->kind));
    if (failed)
      ms_json_string(json, "failure", row->failure);
    if (!failed && !of_files)
      add_function(json, listed->pdata[i]);
    if (!failed)
      add_reading(json, listed->pdata[i]);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
}

static void add_groups(JsonBuilder *json, const MsChurnGroups *groups) {
  ms_json_begin_array(json, "groups");
  for (const MsChurnGroup *group = groups->groups; group < groups->groups + groups->n_groups;
       group++) {
    g_autoptr(GString) example = g_string_new(NULL);
    ms_site_print(example, group->instances->site);
    json_builder_begin_object(json);
    ms_json_string(json, "title", group->instances->site->title);
    ms_json_int(json, "count", group->n_instances);
    ms_json_int(json, "files", group->n_files);
    ms_json_string(json, "example", example->str);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
}

static void add_totals(JsonBuilder *json, const MsDigest *digest) {
  ms_json_begin_array(json, "totals");
  for (const MsTargetTotal *total = digest->totals; total < digest->totals + digest->n_totals;
       total++) {
    json_builder_begin_object(json);
    ms_json_string(json, "target", total->cost.target);
    ms_json_int(json, "rows", total->n_rows);
    for (MsBalance balance = 0; balance < MS_BALANCE_UNKNOWN; balance++)
      ms_json_int(json, ms_balance_word(balance), total->n_balances[balance]);
    add_deltas(json, &total->cost);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
}

void ms_review_build_json(JsonBuilder *json, MsReview *review, const MsDigest *digest,
                          const GPtrArray *listed) {
  const MsReviewRequest *request = ms_review_request(review);
  MsReviewProgress progress = ms_review_progress(review);
  json_builder_begin_object(json);
  ms_json_string(json, "base", request->base);
  ms_json_string(json, "head", request->head);
  ms_json_string(json, "patch", request->patch ?: request->git_range);
  ms_json_int(json, "files", progress.n_files);
  ms_json_int(json, "functions", progress.n_functions);
  if (progress.is_patch) {
    ms_json_int(json, "changed_lines", progress.n_lines);
    ms_json_int(json, "lines_to_read", MIN(digest->n_to_read, progress.n_lines));
  }
  add_rows(json, "rows", listed, false);
  add_rows(json, "texts", listed, true);
  add_groups(json, digest->groups);
  add_totals(json, digest);
  json_builder_end_object(json);
}
