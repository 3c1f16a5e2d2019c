/* The list of the chosen function's passes, under the language that each leaves it in.
 * Runs of passes that changed nothing fold into one row.
 */
#pragma once

#include "model/ms-document.h"

#include <gtk/gtk.h>

#define MS_TYPE_PASS_LIST (ms_pass_list_get_type())
G_DECLARE_FINAL_TYPE(MsPassList, ms_pass_list, MS, PASS_LIST, GtkBox)

/* Both must outlast the list. `menu` is the context menu of the chosen pass. */
void ms_pass_list_set_document(MsPassList *self, MsDocument *document, GMenuModel *menu);
/* The chosen pass stays listed whatever the filter. */
void ms_pass_list_set_filter(MsPassList *self, const char *filter);
/* Chooses the next pass that has a row of its own, or the previous one. */
void ms_pass_list_move(MsPassList *self, bool backwards);
/* Chooses the first pass that matches the filter, if there is one. */
void ms_pass_list_choose_first(MsPassList *self);
/* Offers the revisions of the chosen pass, if it is a built-in one. */
void ms_pass_list_show_revisions(MsPassList *self);
