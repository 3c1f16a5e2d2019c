/* A patch, wherever it comes from, as a list of files with their two versions.
 *
 * The calls that make one block, change no file and run nothing that a repository names. A patch is
 * immutable and owns all that it points to. */
#pragma once

#include "base/ms-notices.h"
#include "patch/ms-unified-diff.h"

#include <gio/gio.h>

/* All text is valid UTF-8 with plain line ends. */
typedef struct {
  const char *path;     /* Relative to the repository; the old one if the file is removed. */
  const char *old_path; /* If it is renamed or copied; otherwise NULL. */
  const char *remark;   /* Translated, on what no line shows: a new mode, binary data. Or NULL. */
  bool is_added;
  bool is_removed;
  bool is_whole; /* `before` and `after` are known. Otherwise only the hunks are, if any. */
  MsSlice before;
  MsSlice after;
  uint32_t n_hunks;
  const MsHunk *hunks;
} MsFileChange;

typedef struct {
  MsArena *arena;
  GArray *files;    /* Of MsFileChange. */
  uint32_t n_lines; /* Added and removed. */
  uint64_t n_bytes; /* Of all the text that it holds. */
  MsNotices *notices;
} MsPatch;

/* A unified diff, or a series of them. `name` stands for it in errors. Its tests are looked for in
 * the first of the NULL-terminated `checkouts` that has any, before or after the patch. */
MsPatch *ms_patch_from_text(const char *name, GBytes *bytes, const char *const *checkouts,
                            GCancellable *cancellable, GError **error);
/* What `git diff RANGE` shows in `folder`: a single revision is compared with the working tree. */
MsPatch *ms_patch_from_git(const char *folder, const char *range, GCancellable *cancellable,
                           GError **error);
/* Files are paired by their paths within the two. Symbolic links are not followed. */
MsPatch *ms_patch_from_folders(const char *before, const char *after, GCancellable *cancellable,
                               GError **error);
/* NULL unless the two are versions of a test whose CHECK lines differ. An input that can be read
 * only once, such as a pipe, is left in its place in `piped` for the caller to use and to drop. */
MsPatch *ms_patch_from_tests(const char *before, const char *after, GBytes *piped[2],
                             GError **error);
void ms_patch_free(MsPatch *patch);

static inline const MsFileChange *ms_patch_file(const MsPatch *patch, uint32_t index) {
  return &g_array_index(patch->files, MsFileChange, index);
}

/* Whether the file's name is that of a test whose CHECK lines may be code. */
bool ms_path_may_be_test(const char *path);
/* Whether a file on disk is named as a patch, or is plain text that starts as one. Reads no pipe.
 */
bool ms_file_is_patch(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPatch, ms_patch_free)
