/* Measures text without a font. Code stands on a grid of cells, and a wide character takes two;
 * prose is measured as the widest common sans-serif font would set it. */
#pragma once

#include "base/ms-arena.h"

/* The width of a cell, and the drop from the middle of a line to its baseline, in font sizes. */
#define MS_CELL_EM 0.6
#define MS_BASELINE_EM 0.35

typedef struct {
  float size;
  bool mono;
  bool bold;
  bool italic;
} MsFont;

typedef enum {
  MS_ALIGN_START,
  MS_ALIGN_MIDDLE,
  MS_ALIGN_END,
} MsAlign;

/* These take valid UTF-8. */
uint32_t ms_char_cells(gunichar c);
uint32_t ms_text_cells(const char *text, size_t length);
double ms_text_width(const char *text, MsFont font);

/* Appends any bytes in a form that is fit to draw: valid UTF-8 without control characters. */
void ms_text_append_clean(GString *out, const char *text, size_t length);
/* A clean copy, which ends in an ellipsis if it would be wider than `width`. */
char *ms_text_fit(MsArena *arena, const char *text, MsFont font, double width);
/* A clean copy, broken into lines. Returns an array of strings; the arena owns the strings. */
GPtrArray *ms_text_wrap(MsArena *arena, const char *text, MsFont font, double width);
