/* Makes a picture for a slide from a file of any kind that the desktop can show. */
#pragma once

#include <glib.h>

/* A PNG that is no larger than a screen, for the caller to free. Blocks. */
GBytes *ms_picture_import(const char *path, GError **error);
