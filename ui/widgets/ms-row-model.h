/* A selection model of blank items, for a list whose rows are known by their position alone.
 *
 * A request to select does not change the selection: it emits `picked (guint position)`. */
#pragma once

#include <gtk/gtk.h>

#define MS_TYPE_ROW_MODEL (ms_row_model_get_type())
G_DECLARE_FINAL_TYPE(MsRowModel, ms_row_model, MS, ROW_MODEL, GObject)

MsRowModel *ms_row_model_new(void);
void ms_row_model_resize(MsRowModel *self, unsigned count);
/* A position past the end selects nothing. */
void ms_row_model_select(MsRowModel *self, unsigned position);
