/* The list of recently opened files, which lives in the settings under MS_RECENT_KEY. */
#pragma once

#include <gio/gio.h>

#define MS_RECENT_KEY "recent-files"

void ms_recent_add(GSettings *settings, const char *path);
/* The GFiles, newest first. The caller frees the array. */
GPtrArray *ms_recent_list(GSettings *settings);
/* The detailed name of the window's action that opens `file`. The caller frees it. */
char *ms_recent_action(GFile *file);
