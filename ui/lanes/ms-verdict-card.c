/* The card with the verdict on the chosen pass. */
#include "widgets/ms-card.h"
#include "window/ms-features.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsWindow *window;
  MsCard *card;
  MsVerdict *verdict; /* What the card shows. */
} VerdictCard;

static void fill(VerdictCard *self) {
  static const struct {
    const char *title;
    MsTone tone;
  } kinds[] = {
      [MS_VERDICT_OK] = {N_("No difference found"), MS_TONE_GOOD},
      [MS_VERDICT_UNDECIDED] = {N_("Undecided"), MS_TONE_NEUTRAL},
      [MS_VERDICT_DIFFERS] = {N_("The results differ"), MS_TONE_ORANGE},
      [MS_VERDICT_WRONG] = {N_("The rewrite is wrong"), MS_TONE_BAD},
  };
  const MsVerdict *verdict = self->verdict;
  if (!ms_verdict_applies(verdict)) {
    ms_card_begin(self->card, _("Not applicable"), MS_TONE_NEUTRAL);
    ms_card_add_text(self->card, verdict->summary);
    return;
  }
  ms_card_begin(self->card, _(kinds[verdict->kind].title), kinds[verdict->kind].tone);
  ms_card_add_text(self->card, verdict->summary);
  if (verdict->difference)
    ms_card_add_button(self->card, _("Show Witness"), "win.show-witness");
  else
    ms_card_add_button(self->card, _("Run on Lanes"), "win.run-lanes");
}

static void update(VerdictCard *self) {
  MsVerdict *verdict = ms_document_get_verdict(ms_window_get_document(self->window));
  /* The findings have a card of their own. */
  if (verdict && !verdict->difference &&
      ms_display_get_stage(ms_window_get_display(self->window))->n_findings > 0)
    verdict = NULL;
  if (verdict == self->verdict)
    return;
  g_clear_pointer(&self->verdict, ms_verdict_unref);
  ms_card_hide(self->card);
  if (verdict) {
    self->verdict = ms_verdict_ref(verdict);
    fill(self);
  }
}

static void release(void *data) {
  g_clear_pointer(&((VerdictCard *)data)->verdict, ms_verdict_unref);
  g_free(data);
}

void ms_verdict_card_attach(MsWindow *window) {
  VerdictCard *self = g_new(VerdictCard, 1);
  *self = (VerdictCard){window, ms_card_new()};
  ms_window_keep(window, self, release);
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_listen(window, ms_document_get_checker(ms_window_get_document(window)), "changed",
                   G_CALLBACK(update), self);
  ms_window_listen(window, ms_window_get_display(window), "shown", G_CALLBACK(update), self);
}
