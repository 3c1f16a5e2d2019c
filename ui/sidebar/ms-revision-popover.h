/* Lists the revisions of the chosen pass, to pick one or to compare with one. */
#pragma once

#include "model/ms-navigator.h"

#include <gtk/gtk.h>

#define MS_TYPE_REVISION_POPOVER (ms_revision_popover_get_type())
G_DECLARE_FINAL_TYPE(MsRevisionPopover, ms_revision_popover, MS, REVISION_POPOVER, GtkPopover)

/* False if the chosen pass is not a built-in one. The timeline must outlast the popover. */
bool ms_revision_popover_fill(MsRevisionPopover *self, MsNavigator *navigator);
