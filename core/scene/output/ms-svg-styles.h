/* The looks of a document's items, each with a number, so that an item needs only a short class. */
#pragma once

#include "scene/ms-scene.h"

/* The class names have a prefix because the rules reach the whole of a page that embeds this. */
#define MS_SVG_FONT_RULES                                                      \
  ".ms-code{font-family:'DejaVu Sans Mono',Menlo,'Liberation Mono',monospace;" \
  "font-variant-ligatures:none;white-space:pre}"                               \
  ".ms-prose{font-family:Cantarell,'Segoe UI','Helvetica Neue',sans-serif;white-space:pre}"

typedef struct MsSvgStyles MsSvgStyles;

/* What is 0 is left as it is inherited, but for the fill. */
typedef struct {
  MsColor fill;
  MsColor stroke;
  float line_width;
  MsDash dash;
  float font_size;
  MsAlign align;
  bool bold;
  bool italic;
} MsSvgStyle;

MsSvgStyles *ms_svg_styles_new(void);
void ms_svg_styles_free(MsSvgStyles *styles);

void ms_svg_styles_append_class(MsSvgStyles *styles, GString *out, const MsSvgStyle *style);
/* Appends a CSS rule for each class so far. */
void ms_svg_styles_write(const MsSvgStyles *styles, GString *out);
/* Appends rules that turn their colours from those of one palette into those of another. */
void ms_svg_styles_write_recolored(const MsSvgStyles *styles, GString *out, const MsPalette *from,
                                   const MsPalette *to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSvgStyles, ms_svg_styles_free)
