/* A card of the inspector: a title over text, facts and buttons. Its owner fills it anew whenever
 * its subject changes. All text is plain, not markup. */
#pragma once

#include "stage/ms-step.h"

#include <gtk/gtk.h>

#define MS_TYPE_CARD (ms_card_get_type())
G_DECLARE_FINAL_TYPE(MsCard, ms_card, MS, CARD, GtkBox)

/* Hidden until it is begun. */
MsCard *ms_card_new(void);
/* Empties the card and shows it. MS_TONE_BAD also tints its frame. */
void ms_card_begin(MsCard *self, const char *title, MsTone tone);
void ms_card_hide(MsCard *self);

/* A few quiet words beside the title. */
void ms_card_add_aside(MsCard *self, const char *text);
/* A small icon button beside the title. */
GtkWidget *ms_card_add_tool(MsCard *self, const char *icon, const char *tooltip);
void ms_card_add_text(MsCard *self, const char *text);
/* In the font of code, and selectable. */
void ms_card_add_code(MsCard *self, const char *text);
/* A value with a tone other than neutral is a pill. */
void ms_card_add_fact(MsCard *self, const char *label, const char *value, MsTone tone);
/* Buttons that follow one another share a row. `action`, such as "win.export", may be NULL. */
GtkWidget *ms_card_add_button(MsCard *self, const char *label, const char *action);
void ms_card_add_widget(MsCard *self, GtkWidget *widget);
