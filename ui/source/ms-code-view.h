/* Read-only source text, with one line singled out and badges on others.
 *
 * Signals: `line-picked`, when the user moves the cursor to another line; `line-activated`, with a
 * boolean for backwards, on Enter. */
#pragma once

#include "source/ms-line-badge.h"
#include "source/text/ms-source-text.h"

#include <gtksourceview/gtksource.h>

#define MS_TYPE_CODE_VIEW (ms_code_view_get_type())
G_DECLARE_FINAL_TYPE(MsCodeView, ms_code_view, MS, CODE_VIEW, GtkSourceView)

/* A long text arrives over several frames. Another version of one file keeps the user's place.
 * `text` may be NULL. */
void ms_code_view_set_text(MsCodeView *self, MsSourceText *text);
/* The family of the font; "" is the system's. */
void ms_code_view_set_font(MsCodeView *self, const char *family);

/* Lines count from 1, and 0 is none. Setting one brings it into sight. */
void ms_code_view_set_line(MsCodeView *self, uint32_t line);
uint32_t ms_code_view_get_line(MsCodeView *self);
/* That can take a while in a long text; 0 gives it up. */
void ms_code_view_scroll_to(MsCodeView *self, uint32_t line);
/* The whole lines that the user has selected, or else the one that is singled out; to free. NULL if
 * there is neither. */
char *ms_code_view_get_lines(MsCodeView *self, uint32_t *first);

/* Copies the badges, and disregards their files. */
void ms_code_view_set_badges(MsCodeView *self, const MsLineBadge *badges, size_t count);
/* What the badges of a line say, or NULL. Valid until they are replaced. */
const char *ms_code_view_get_badge(MsCodeView *self, uint32_t line);
/* Marks the lines for which `has_code(data, line)` holds. It is asked of those in sight. */
void ms_code_view_mark_lines(MsCodeView *self, bool (*has_code)(void *data, uint32_t line),
                             void *data);
