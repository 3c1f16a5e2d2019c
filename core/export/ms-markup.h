/* Writes HTML in which users' text stays text. Everything appends to the caller's string. */
#pragma once

#include <glib.h>

/* Every argument is escaped. */
void ms_markup_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ms_markup_append_valist(GString *out, const char *format, va_list args) G_GNUC_PRINTF(2, 0);
/* Opens a document and its head. `class_name` is the root's. */
void ms_markup_begin(GString *out, const char *title, const char *class_name);
