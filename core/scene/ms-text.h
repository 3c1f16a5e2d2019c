/* Measures text without a font. Code stands on a grid of cells, and a wide character takes two;
 * prose is measured as the widest common sans-serif font would set it. */
#pragma once

#include "base/ms-arena.h"

/* The width of a cell, in units of the font's size. */
#define MS_CELL_EM 0.6

typedef struct {
  float size;
  bool mono;
  bool bold;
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

/* A copy of any bytes that is fit to draw: valid UTF-8 without control characters. */
char *ms_text_clean(MsArena *arena, const char *text);
/* The same, ending in an ellipsis if it would be wider than `width`. */
char *ms_text_fit(MsArena *arena, const char *text, MsFont font, double width);
/* The same, broken into lines. Returns an array of strings; the arena owns the strings. */
GPtrArray *ms_text_wrap(MsArena *arena, const char *text, MsFont font, double width);
