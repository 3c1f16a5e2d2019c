/* Shows the llc command of a document, and while passes arrive, their progress and a way to stop.
 */
#pragma once

#include "model/ms-document.h"

#include <gtk/gtk.h>

#define MS_TYPE_RUN_STATUS (ms_run_status_get_type())
G_DECLARE_FINAL_TYPE(MsRunStatus, ms_run_status, MS, RUN_STATUS, GtkBox)

/* The document must outlast the widget. */
void ms_run_status_set_document(MsRunStatus *self, MsDocument *document);
