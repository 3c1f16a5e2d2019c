#include "review/ms-review-show.h"

#include "model/ms-job.h"
#include "view/ms-views.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsReview *review;
  MsDigest *digest;
  const MsReviewRow *row;
  GPtrArray *sites;   /* The MsChurnSites to point at. */
  const char *target; /* Whose figures to tell, or "". */
  MsReviewShow what;
  MsStage *stage;
  MsStage *compared;
  MsWitness *witness;
  GError *error;
} Opening;

static MsStage *load_change(Opening *opening, MsReviewChange change, MsDetail detail) {
  return ms_review_row_stage(opening->row, change, detail, &opening->error);
}

static void load(void *data, GCancellable *cancellable) {
  Opening *opening = data;
  if (opening->what == MS_REVIEW_SHOW_WITNESS) {
    opening->witness = ms_witness_new(opening->row->outputs, MS_NO_REG);
    return;
  }
  if (opening->what == MS_REVIEW_SHOW_PASSES && ms_review_row_has_passes(opening->row)) {
    opening->stage = load_change(opening, MS_REVIEW_BASE_PASS, MS_DETAIL_FINDINGS);
    opening->compared =
        opening->stage ? load_change(opening, MS_REVIEW_HEAD_PASS, MS_DETAIL_FINDINGS) : NULL;
    return;
  }
  MsReviewChange change =
      opening->what == MS_REVIEW_SHOW_END ? MS_REVIEW_AT_END : MS_REVIEW_AT_DIVERGENCE;
  opening->stage = load_change(opening, change, MS_DETAIL_STEPS);
}

static char *write_banner(const Opening *opening, const char *base, const char *head) {
  const MsReviewRow *row = opening->row;
  if (row->status != MS_REVIEW_CHANGED && !row->remark)
    return g_strdup(row->status == MS_REVIEW_ADDED ? _("This function is added.")
                                                   : _("This function is removed."));
  if (row->diff)
    return g_strdup(row->is_fragment ? _("This is only a fragment of the function.") : row->remark);
  if (opening->what == MS_REVIEW_SHOW_END)
    return g_strdup_printf(_("From the final code of %s to that of %s."), base, head);
  g_autofree char *sentence = ms_review_row_describe(opening->row, base, head);
  bool lacks_passes = opening->what == MS_REVIEW_SHOW_PASSES && !opening->compared;
  return g_strjoin(" ", sentence,
                   lacks_passes ? _("There is no machine code ahead of that.") : NULL, NULL);
}

static void reveal_first_change(MsDisplay *display, const MsStage *stage) {
  const MsStep *step = stage->steps;
  if (stage->n_steps > 0 && step->block != MS_NO_ID)
    ms_display_reveal(display, step->instr == MS_NO_ID ? ms_element_block(step->block)
                                                       : ms_element_instr(MS_NO_ID, step->instr));
}

/* A stage's function equals the one that was classified, but has identities of its own. */
static void mark_rows(GArray *marks, const MsFunction *shown, const MsFunction *classified,
                      const bool *is_wanted) {
  for (uint32_t b = 0; b < MIN(shown->n_blocks, classified->n_blocks); b++) {
    const MsBlock *block = shown->blocks[b];
    for (uint32_t i = 0; i < MIN(block->n_instrs, classified->blocks[b]->n_instrs); i++) {
      MsGutterCell mark = {.instr = block->instrs[i]->id, .tone = MS_TONE_FOCUS, .text = "▶"};
      if (is_wanted[classified->blocks[b]->instrs[i]->id])
        g_array_append_val(marks, mark);
    }
  }
}

static GArray *mark_sites(const Opening *opening) {
  const MsChurn *churn = opening->row->churn;
  g_autofree bool *is_old = g_new0(bool, churn->before->n_instr_ids + 1);
  g_autofree bool *is_new = g_new0(bool, churn->after->n_instr_ids + 1);
  for (uint32_t s = 0; s < opening->sites->len; s++) {
    const MsChurnSite *site = opening->sites->pdata[s];
    for (uint32_t i = 0; i < site->old.count; i++)
      is_old[site->old.instrs[i]->id] = true;
    for (uint32_t i = 0; i < site->new.count; i++)
      is_new[site->new.instrs[i]->id] = true;
  }
  GArray *marks = g_array_new(false, false, sizeof(MsGutterCell));
  mark_rows(marks, opening->stage->after, churn->after, is_new);
  mark_rows(marks, opening->stage->before, churn->before, is_old);
  return marks;
}

/* Among renamed and reordered rows, a sign in the gutter shows those that are to be read. */
static bool point_at_sites(MsDisplay *display, const Opening *opening) {
  bool is_of_results = !opening->row->divergence.pass || opening->what == MS_REVIEW_SHOW_END;
  g_autoptr(GArray) marks = is_of_results && opening->sites->len > 0 ? mark_sites(opening) : NULL;
  if (!marks || marks->len == 0)
    return false;
  const MsGutterCell *cells = (const MsGutterCell *)marks->data;
  ms_display_set_layer(display, "review", opening->stage,
                       &(MsViewOptions){.n_gutter = marks->len, .gutter = cells});
  ms_display_reveal(display, ms_element_instr(MS_NO_ID, cells[0].instr));
  return true;
}

static char *write_caption(const Opening *opening) {
  const MsCost *cost = ms_review_row_cost(opening->row, opening->target);
  g_autofree char *figures = ms_cost_describe(cost);
  return *figures ? g_strdup_printf("%s, %s: %s", cost->target,
                                    ms_balance_name(ms_cost_balance(cost)), figures)
                  : NULL;
}

static void put_up(void *window, void *data) {
  const Opening *opening = data;
  MsDisplay *display = ms_window_get_display(window);
  if (opening->error) {
    ms_window_alert(window, _("Cannot Show the Function"), opening->error);
    return;
  }
  if (opening->witness) {
    g_autoptr(MsArena) arena = ms_arena_new();
    MsView view = ms_view_of_witness(arena, opening->witness);
    ms_display_show_guest(display, &view, view.last_step);
    return;
  }
  MsView view = ms_review_view(opening->review, opening->stage, opening->compared);
  g_autofree char *banner = write_banner(opening, view.primary.heading, view.compared.heading);
  g_autofree char *caption = write_caption(opening);
  view.banner = banner;
  view.caption = caption;
  if (opening->row->diff || opening->row->status != MS_REVIEW_CHANGED)
    view.mode = MS_VIEW_DIFF;
  /* Someone who switched to the merged graph wants it for the next row too. */
  if (ms_display_has_guest(display) && !opening->compared)
    view.mode = ms_display_get_mode(display);
  ms_display_show_guest(display, &view, MS_NO_STEP);
  if (opening->compared && opening->stage->revision)
    ms_display_show_difference(display);
  else if (!point_at_sites(display, opening))
    reveal_first_change(display, opening->stage);
}

static void opening_free(void *data) {
  Opening *opening = data;
  ms_review_unref(opening->review);
  ms_digest_unref(opening->digest);
  g_ptr_array_unref(opening->sites);
  g_clear_pointer(&opening->stage, ms_stage_unref);
  g_clear_pointer(&opening->compared, ms_stage_unref);
  g_clear_pointer(&opening->witness, ms_witness_free);
  g_clear_error(&opening->error);
  g_free(opening);
}

/* Those of the group that is being read, or else the exceptions. */
static GPtrArray *list_sites(const MsDigestRow *listed, const MsChurnGroup *group) {
  GPtrArray *sites = g_ptr_array_new();
  for (uint32_t i = 0; group && i < group->n_instances; i++)
    if (group->instances[i].member == listed->number - 1)
      g_ptr_array_add(sites, (void *)group->instances[i].site);
  for (uint32_t i = 0; !group && i < listed->n_exceptions; i++)
    g_ptr_array_add(sites, (void *)listed->exceptions[i].site);
  return sites;
}

void ms_review_show(MsWindow *window, GCancellable **slot, MsReviewState *state,
                    MsReviewShow what) {
  static const MsJobType type = {load, put_up, opening_free};
  const MsDigestRow *chosen = ms_review_state_get_chosen(state);
  Opening opening = {
      .review = ms_review_ref(ms_review_state_get_review(state)),
      .digest = ms_digest_ref((MsDigest *)ms_review_state_get_digest(state)),
      .row = chosen->row,
      .sites = list_sites(chosen, ms_review_state_get_group(state)),
      .target =
          ms_review_row_cost(chosen->row, ms_review_state_get(state, MS_SETTING_TARGET))->target,
      .what = what};
  ms_job_start(slot, &type, window, g_memdup2(&opening, sizeof opening));
}
