/* Turns views into a file of any format. Any thread may call this; it blocks. */
#pragma once

#include "view/ms-page.h"
#include "view/ms-view.h"

typedef enum {
  /* One picture: the last stop of the last view. */
  MS_FORMAT_SVG,
  MS_FORMAT_PNG,
  MS_FORMAT_DOT,
  MS_FORMAT_MARKDOWN,
  /* Every stop of every view. */
  MS_FORMAT_ANIMATED_SVG,
  MS_FORMAT_HTML,
  MS_FORMAT_PDF,
  MS_N_FORMATS,
} MsFormat;

/* "svg", "animated-svg", "md"…, as the command line takes it. */
const char *ms_format_name(MsFormat format);
/* Without the dot. */
const char *ms_format_extension(MsFormat format);
bool ms_format_from_name(const char *name, MsFormat *format, GError **error);

static inline bool ms_format_is_still(MsFormat format) {
  return format < MS_FORMAT_ANIMATED_SVG;
}

/* All zeros is a light SVG with title, caption and legend. Owns nothing. */
typedef struct {
  MsFormat format;
  MsPageOptions page;
  const char *title;  /* Of the document. NULL is that of its first page. */
  double scale;       /* Of a PNG. 0 is 1, or as much less as a large graph needs to fit. */
  double most_pixels; /* What "fit" means for that; 0 is 40 million. */
  const char *font;   /* The family for code in PNG and PDF, or NULL. */
  uint32_t opening;   /* The stop at which HTML opens, counted through all views; clamped. */
} MsExportOptions;

/* There must be a view. `notice`, which may be NULL, gets a sentence to free if Graphviz failed and
 * the layout is rougher than it should be. */
GBytes *ms_export(const MsView *views, uint32_t n_views, const MsExportOptions *options,
                  char **notice, GCancellable *cancellable, GError **error);
