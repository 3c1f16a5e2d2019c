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

static inline bool ms_format_takes_width(MsFormat format) {
  return format == MS_FORMAT_SVG || format == MS_FORMAT_PNG || format == MS_FORMAT_PDF;
}

/* All zeros is a light SVG with title, caption and legend. Owns nothing. */
typedef struct {
  MsFormat format;
  MsPageOptions page;
  const char *title; /* Of the document. NULL is that of its first page. */
  /* In points, or 0. With it, a format that takes one holds a figure of the last stop alone. */
  double width;
  bool keeps_theme;   /* Light HTML stays light for a reader whose system is dark. */
  double scale;       /* Of a PNG. 0 is 1, or less for a large graph; of a figure, 1 is 300 dpi. */
  double most_pixels; /* What "fit" means for that; 0 is 40 million. */
  const char *font;   /* The family for code in PNG and PDF, or NULL. */
  uint32_t opening;   /* The stop at which HTML opens, counted through all views; clamped. */
} MsExportOptions;

/* There must be a view. `notice`, which may be NULL, gets sentences to free if the result is not
 * quite what was asked for: a rougher layout, or a figure that is folded or taller than a page. */
GBytes *ms_export(const MsView *views, uint32_t n_views, const MsExportOptions *options,
                  char **notice, GCancellable *cancellable, GError **error);
