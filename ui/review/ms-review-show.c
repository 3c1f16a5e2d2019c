#include "review/ms-review-show.h"

#include "model/ms-job.h"
#include "view/ms-views.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsReview *review;
  MsReviewRow *row;
  MsReviewShow what;
  MsStage *stage;
  MsStage *compared;
  MsWitness *witness;
  GError *error;
} Opening;

static MsStage *load_change(Opening *opening, MsReviewChange change, MsDetail detail) {
  MsComparison comparison = ms_review_row_change(opening->row, change);
  return ms_comparison_stage(&comparison, detail, &opening->error);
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
  view.banner = banner;
  /* Someone who switched to the merged graph wants it for the next row too. */
  if (ms_display_has_guest(display) && !opening->compared)
    view.mode = ms_display_get_mode(display);
  ms_display_show_guest(display, &view, MS_NO_STEP);
  if (opening->compared && opening->stage->revision)
    ms_display_show_difference(display);
  else
    reveal_first_change(display, opening->stage);
}

static void opening_free(void *data) {
  Opening *opening = data;
  ms_review_unref(opening->review);
  ms_review_row_unref(opening->row);
  g_clear_pointer(&opening->stage, ms_stage_unref);
  g_clear_pointer(&opening->compared, ms_stage_unref);
  g_clear_pointer(&opening->witness, ms_witness_free);
  g_clear_error(&opening->error);
  g_free(opening);
}

void ms_review_show(MsWindow *window, GCancellable **slot, MsReview *review, MsReviewRow *row,
                    MsReviewShow what) {
  static const MsJobType type = {load, put_up, opening_free};
  Opening opening = {ms_review_ref(review), ms_review_row_ref(row), what};
  ms_job_start(slot, &type, window, g_memdup2(&opening, sizeof opening));
}
