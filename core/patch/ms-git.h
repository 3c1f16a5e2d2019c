/* Runs git to read a repository. Nothing that the repository's configuration or attributes name is
 * run (filters, diff drivers, hooks, a monitor, a pager, a transport), and nothing is written. */
#pragma once

#include "patch/ms-patch.h"

typedef struct MsGit MsGit;

/* Blocks. Fails if git is missing, or `folder` is in no repository. */
MsGit *ms_git_open(const char *folder, GCancellable *cancellable, GError **error);
void ms_git_free(MsGit *git);

/* The top of the working tree, or NULL for a bare repository. */
const char *ms_git_top(const MsGit *git);
/* What git prints for the NULL-terminated `words`. `input` may be NULL. Blocks. */
GBytes *ms_git_run(MsGit *git, const char *const *words, const GString *input, GError **error);
/* The contents of the objects with these hexadecimal names, which `patch` keeps. One that is
 * missing, too large or no blob has a NULL `start`. Blocks. */
const MsSlice *ms_git_read_blobs(MsGit *git, const GPtrArray *names, MsPatch *patch,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsGit, ms_git_free)
