/* The empty window: Open, the recent files, and a gallery of examples. */
#pragma once

#include <adwaita.h>

#define MS_TYPE_WELCOME (ms_welcome_get_type())
G_DECLARE_FINAL_TYPE(MsWelcome, ms_welcome, MS, WELCOME, AdwBin)

/* `files` is as ms_recent_list() gives it. */
void ms_welcome_show_recent(MsWelcome *self, const GPtrArray *files);
/* `action` is a detailed action name. */
void ms_welcome_add_example(MsWelcome *self, const char *title, const char *subtitle,
                            const char *action);
/* The one button that stands above those, across the gallery. */
GtkWidget *ms_welcome_add_first_example(MsWelcome *self, const char *title, const char *subtitle);
