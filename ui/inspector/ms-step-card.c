/* The card with the facts of the current step. */
#include "widgets/ms-card.h"
#include "window/ms-features.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsNavigator *navigator;
  MsDisplay *display;
  MsCard *card;
  const MsStep *step; /* What the card shows. */
} StepCard;

static const MsRevision *find_other_revision(StepCard *self) {
  const MsEntry *entry = ms_navigator_chosen_entry(self->navigator);
  if (!self->step || !entry || entry->stage != ms_display_get_stage(self->display))
    return NULL;
  return ms_revision_find(entry->choice.pass, self->step->differs_from);
}

static void compare(StepCard *self) {
  const MsRevision *revision = find_other_revision(self);
  if (revision)
    ms_navigator_compare(self->navigator, revision,
                         ms_player_get_step(ms_display_get_player(self->display)));
}

static void fill(StepCard *self) {
  const MsStep *step = self->step;
  const MsRevision *other = find_other_revision(self);
  /* A finding offers that comparison itself. */
  if (other == ms_navigator_get_compared(self->navigator) ||
      ms_display_get_stage(self->display)->n_findings > 0)
    other = NULL;
  if (step->n_facts == 0 && !other) {
    ms_card_hide(self->card);
    return;
  }
  ms_card_begin(self->card, step->title, MS_TONE_NEUTRAL);
  for (uint32_t i = 0; i < step->n_facts; i++)
    ms_card_add_fact(self->card, step->facts[i].label, step->facts[i].value, step->facts[i].tone);
  if (other) {
    g_autofree char *label = g_strdup_printf(_("Compare with %s"), other->name);
    g_signal_connect_swapped(ms_card_add_button(self->card, label, NULL), "clicked",
                             G_CALLBACK(compare), self);
  }
}

static void refresh(StepCard *self) {
  self->step = ms_player_peek_step(ms_display_get_player(self->display));
  if (self->step)
    fill(self);
  else
    ms_card_hide(self->card);
}

static void player_changed(StepCard *self) {
  if (self->step != ms_player_peek_step(ms_display_get_player(self->display)))
    refresh(self);
}

void ms_step_card_attach(MsWindow *window) {
  StepCard *self = g_new(StepCard, 1);
  *self = (StepCard){ms_window_get_navigator(window), ms_window_get_display(window), ms_card_new()};
  ms_window_keep(window, self, g_free);
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_listen(window, ms_display_get_player(self->display), "changed",
                   G_CALLBACK(player_changed), self);
  ms_window_listen(window, self->display, "shown", G_CALLBACK(refresh), self);
}
