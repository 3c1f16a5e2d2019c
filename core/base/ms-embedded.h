/* The files that are compiled into the program. */
#pragma once

#include <gio/gio.h>

/* `get_bundle` is what glib-compile-resources made, and `path` must be in it. Any thread may ask.
 * The caller gets a reference. */
GBytes *ms_embedded_read(GResource *(*get_bundle)(void), const char *path);
