/* The writer of each text format. Each appends a whole file to a string that the caller owns. */
#pragma once

#include "export/ms-export.h"
#include "export/ms-svg-animation.h"

/* Plays in a loop without a script, so that it moves inside an <img>. */
void ms_write_animated_svg(GString *out, const MsPageSequence *sequence,
                           const MsSvgAnimation *animation, const char *title);
/* One offline page that steps through the sequence by keyboard, from `options->opening`. */
void ms_write_html(GString *out, const MsPageSequence *sequence, const MsSvgAnimation *animation,
                   const char *title, const MsExportOptions *options);
/* These show the view's last stop, with whole instructions. */
void ms_write_dot(GString *out, const MsView *view, const MsPageOptions *page);
void ms_write_markdown(GString *out, const MsView *view);
