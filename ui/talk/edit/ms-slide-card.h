/* The inspector's card for the slide in hand: its title, speaker's notes and range of steps.
 * It emits "title-entered" on Enter in the title. */
#pragma once

#include "talk/ms-deck.h"
#include "talk/ms-draft.h"

#include <gtk/gtk.h>

#define MS_TYPE_SLIDE_CARD (ms_slide_card_get_type())
G_DECLARE_FINAL_TYPE(MsSlideCard, ms_slide_card, MS, SLIDE_CARD, GtkBox)

GtkWidget *ms_slide_card_new(MsDraft *draft, MsDeck *deck);
/* Puts the cursor in the title. */
void ms_slide_card_edit_title(MsSlideCard *self);
