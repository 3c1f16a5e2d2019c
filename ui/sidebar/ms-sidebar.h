/* The left sidebar: one search field over the functions and the passes, and Add Pass. */
#pragma once

#include "sidebar/ms-function-list.h"
#include "sidebar/ms-pass-list.h"

#define MS_TYPE_SIDEBAR (ms_sidebar_get_type())
G_DECLARE_FINAL_TYPE(MsSidebar, ms_sidebar, MS, SIDEBAR, GtkBox)

/* The document must outlast the sidebar. `pass_menu` is the context menu of a pass, and
 * `more_passes` follows the built-in passes under Add Pass. */
void ms_sidebar_set_document(MsSidebar *self, MsDocument *document, GMenuModel *pass_menu,
                             GMenuModel *more_passes);
MsFunctionList *ms_sidebar_get_functions(MsSidebar *self);
MsPassList *ms_sidebar_get_passes(MsSidebar *self);
void ms_sidebar_focus_search(MsSidebar *self);
void ms_sidebar_add_section(MsSidebar *self, GtkWidget *section);
