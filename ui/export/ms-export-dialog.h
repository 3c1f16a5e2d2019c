/* Asks how to export, with a preview, and writes the file. */
#pragma once

#include "talk/ms-talk.h"
#include "window/ms-window.h"

#define MS_TYPE_EXPORT_DIALOG (ms_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(MsExportDialog, ms_export_dialog, MS, EXPORT_DIALOG, AdwWindow)

/* For what the window shows. */
void ms_export_dialog_show(MsWindow *window);
/* For a talk with slides. `slide` is the one that formats of a single picture show. */
void ms_export_dialog_show_talk(MsWindow *window, MsTalk *talk, uint32_t slide);

/* The family that the user chose for code, or NULL. The caller frees it. */
char *ms_window_get_code_font(MsWindow *window);
