/* Reads Markdown, with md4c, into a flat list of paragraphs. Raw HTML stays text, and of a link or
 * an image only the words are kept. */
#pragma once

#include "scene/ms-text-metrics.h"

typedef enum {
  MS_PROSE_BOLD = 1 << 0,
  MS_PROSE_ITALIC = 1 << 1,
  MS_PROSE_CODE = 1 << 2,
  MS_PROSE_LINK = 1 << 3,
} MsProseStyle;

typedef enum {
  MS_PARAGRAPH_PLAIN,
  MS_PARAGRAPH_HEADING,
  MS_PARAGRAPH_CODE,
  MS_PARAGRAPH_RULE,
  MS_PARAGRAPH_CELL, /* Those of a table follow one another, row by row. */
} MsParagraphKind;

typedef struct {
  MsParagraphKind kind;
  uint32_t level; /* Of a heading, from 1. */
  uint32_t depth; /* How many lists and quotations it is in. */
  bool is_quoted;
  char *bullet;       /* For the first paragraph of a list's item; else NULL. */
  char *language;     /* Of code, or NULL. */
  uint32_t n_columns; /* These three are for a cell. */
  bool opens_table;
  MsAlign align;
  GString *text;      /* Fit to draw, but for the newlines that end a line. */
  GByteArray *styles; /* An MsProseStyle for each byte of the text. */
} MsParagraph;

/* An array of MsParagraph that owns their members, for the caller to free. */
GArray *ms_prose_read(const char *markdown);
