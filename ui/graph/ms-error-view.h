/* Shows an error in place of the graph: the offending line, with the message under its place. */
#pragma once

#include <adwaita.h>

#define MS_TYPE_ERROR_VIEW (ms_error_view_get_type())
G_DECLARE_FINAL_TYPE(MsErrorView, ms_error_view, MS, ERROR_VIEW, AdwBin)

/* `hint`, a sentence on what happens next, may be NULL. */
void ms_error_view_show(MsErrorView *self, const char *title, const GError *error,
                        const char *hint);

/* "file:line:column: message", or just the message. The caller frees it. */
char *ms_error_headline(const GError *error);
