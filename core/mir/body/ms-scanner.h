/* A place in a file's text, and the words, numbers and brackets that MIR is made of.
 *
 * The text has "\n" line ends and a NUL after it. Only a block comment can cross a line's end, so
 * callers check `end` between lines alone. A scanner owns nothing. */
#pragma once

#include "base/ms-error.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
  const char *start;
  size_t length;
} MsSlice;

typedef struct {
  const char *file;
  MsSlice text; /* Whole lines of the file, to place errors in. */
  const char *at;
  const char *end; /* Of the part being read: the start of a line, or the end of the text. */
  uint32_t line;
  GError **error;
  uint32_t lines_before;    /* Those of the file that precede `text`. */
  const char *original;     /* While a decoded copy is read: what it is of, where its errors go. */
  const char *open_comment; /* A block comment that was never closed, or NULL. */
} MsScanner;

static inline MsSlice ms_slice(const char *start, const char *end) {
  return (MsSlice){start, (size_t)(end - start)};
}

static inline const char *ms_slice_end(MsSlice slice) {
  return slice.start + slice.length;
}

static inline bool ms_slice_is(MsSlice slice, const char *text) {
  return slice.length == strlen(text) && memcmp(slice.start, text, slice.length) == 0;
}

static inline bool ms_slice_has_prefix(MsSlice slice, const char *prefix) {
  return slice.length >= strlen(prefix) && memcmp(slice.start, prefix, strlen(prefix)) == 0;
}

MsSlice ms_slice_trim(MsSlice slice);
/* Takes the first line off `rest`, without its newline. False when none is left. */
bool ms_slice_next_line(MsSlice *rest, MsSlice *line);

static inline bool ms_is_blank(char c) {
  return c == ' ' || c == '\t';
}

static inline const char *ms_skip_blanks(const char *at) {
  while (ms_is_blank(*at))
    at++;
  return at;
}

/* A register's name stops at a dot, where a subregister begins. Other words go on. */
static inline bool ms_is_name_char(char c) {
  return g_ascii_isalnum(c) || c == '_' || c == '-' || c == '$';
}

static inline bool ms_is_word_char(char c) {
  return ms_is_name_char(c) || c == '.';
}

/* These set the error, and return false. */
bool ms_scanner_fail(MsScanner *scanner, const char *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool ms_scanner_refuse(MsScanner *scanner, const char *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Skips the block comment that starts here, and returns what is in it. */
MsSlice ms_scanner_comment(MsScanner *scanner);

/* Skips blanks and block comments, and returns the next character. */
static inline char ms_scanner_peek(MsScanner *scanner) {
  for (;;) {
    scanner->at = ms_skip_blanks(scanner->at);
    if (G_LIKELY(scanner->at[0] != '/' || scanner->at[1] != '*'))
      return scanner->at[0];
    ms_scanner_comment(scanner);
  }
}

static inline bool ms_scanner_accept(MsScanner *scanner, char c) {
  if (ms_scanner_peek(scanner) != c)
    return false;
  scanner->at++;
  return true;
}

/* Whether nothing but a comment is left of the line. */
static inline bool ms_scanner_at_line_end(MsScanner *scanner) {
  char c = ms_scanner_peek(scanner);
  return c == '\n' || c == ';' || c == '\0';
}

void ms_scanner_next_line(MsScanner *scanner);
/* Aims the scanner at `copy`, a string that was decoded from the text at `original`. */
void ms_scanner_enter_copy(MsScanner *scanner, const char *copy, const char *original);

/* The word that starts here, which may be empty. Does not move. */
static inline MsSlice ms_scanner_word(const MsScanner *scanner) {
  const char *end = scanner->at;
  while (ms_is_word_char(*end))
    end++;
  return ms_slice(scanner->at, end);
}

/* Moves past `text` if it stands here. */
static inline bool ms_scanner_accept_text(MsScanner *scanner, const char *text) {
  if (*scanner->at != *text || strncmp(scanner->at, text, strlen(text)) != 0)
    return false;
  scanner->at += strlen(text);
  return true;
}

/* The number of a register or a block. */
bool ms_scanner_number(MsScanner *scanner, uint32_t *number);
/* Skips the string, or the brackets with all that is in them, that open here. */
bool ms_scanner_skip_group(MsScanner *scanner);
/* The same, giving what is inside. */
bool ms_scanner_group(MsScanner *scanner, MsSlice *inside);
