/* What the makers of a patch share. */
#pragma once

#include "patch/ms-patch.h"

MsPatch *ms_patch_new(const char *name);
/* `raw` as plain text: itself if it is so already, or else a copy in the arena. `start` is NULL for
 * binary data. */
MsSlice ms_patch_plain_text(MsArena *arena, MsSlice raw);
/* The contents of `bytes`, which the patch takes over. NULL gives an empty text. */
MsSlice ms_patch_keep(MsPatch *patch, GBytes *bytes);
/* Adds a file from its two versions as they are stored, which must last as long as the patch. It is
 * left out if nothing at all differs. */
void ms_patch_add_whole(MsPatch *patch, MsFileChange file, MsSlice before, MsSlice after);
/* Refuses a patch with more files or text than the limits. */
bool ms_patch_check_limits(size_t n_files, uint64_t n_bytes, GError **error);
