/* Reads unified diffs: those of git, GitHub, `git format-patch` and `diff -u`, also among prose, in
 * a quotation, or as a mail or a web page left them. */
#pragma once

#include "base/ms-arena.h"
#include "base/ms-notices.h"
#include "patch/ms-line-diff.h"

typedef struct {
  uint32_t old_start; /* The index of its first line in each version, from 0. */
  uint32_t new_start;
  uint32_t n_changed;
  MsSlice header;  /* Its `@@` line. */
  MsSlice heading; /* What follows the numbers there. */
  MsSlice lines;   /* Each starts with a space, `-` or `+`, and ends with a newline. */
} MsHunk;

/* What one commit does to one file. */
typedef struct {
  const char *old_path; /* Without `a/`. NULL if the file is added. */
  const char *new_path; /* NULL if it is removed. */
  const char *old_blob; /* Git's name for the old contents, in hexadecimal; or NULL. */
  const char *remark;   /* As in MsFileChange. */
  bool is_copy;
  uint32_t n_hunks;
  const MsHunk *hunks;
} MsFileDiff;

#define MS_PATCH_PROBE_BYTES ((size_t)256 * 1024)

/* Whether so much of the text has the header of a file's diff. */
bool ms_text_is_patch(MsSlice text);

/* An array of MsFileDiff in the order of the text, for the caller to free. Its contents are in
 * `arena`. `text` is plain, and `name` stands for it in errors. */
GArray *ms_unified_diff_read(MsArena *arena, const char *name, MsSlice text, MsNotices *notices,
                             GError **error);
