/* The plain diff of two lists of lines. */
#pragma once

#include "mir/body/ms-scanner.h"

typedef struct {
  MsSlice text;
  uint32_t number; /* In its file, from 1. A list may leave some out. */
} MsNumberedLine;

static inline bool ms_slices_equal(MsSlice a, MsSlice b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, a.length) == 0);
}

static inline bool ms_slice_take_prefix(MsSlice *text, const char *prefix) {
  if (!ms_slice_has_prefix(*text, prefix))
    return false;
  *text = ms_slice(text->start + strlen(prefix), ms_slice_end(*text));
  return true;
}

uint64_t ms_key_of_slice(MsSlice text);
/* An array of MsNumberedLine that points into `text`, for the caller to free. */
GArray *ms_lines_split(MsSlice text);

/* Appends hunks as `diff -u` prints them, and returns how many lines are added and removed. `out`
 * may be NULL. */
uint32_t ms_line_diff(GString *out, const GArray *before, const GArray *after);
uint32_t ms_line_diff_of_texts(GString *out, MsSlice before, MsSlice after);
