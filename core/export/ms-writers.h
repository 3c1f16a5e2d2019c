/* The writer of each text format. Each appends a whole file to a string that the caller owns. */
#pragma once

#include "export/ms-export.h"
#include "view/ms-page-sequence.h"

/* These two fail only when they are cancelled. */

/* Plays in a loop without a script, so that it moves inside an <img>. */
bool ms_write_animated_svg(GString *out, const MsPageSequence *sequence, const char *title,
                           GCancellable *cancellable, GError **error);
/* One offline page that steps through the sequence by keyboard, from `options->opening`. */
bool ms_write_html(GString *out, const MsPageSequence *sequence, const char *title,
                   const MsExportOptions *options, GCancellable *cancellable, GError **error);

/* These show the view's last stop, with whole instructions. */
void ms_write_dot(GString *out, const MsView *view, const MsPageOptions *page);
void ms_write_markdown(GString *out, const MsView *view);
