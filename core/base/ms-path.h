/* Paths as they are shown to people on other machines: without the folders of this one. */
#pragma once

#include <glib.h>

/* The fewest last components that tell the NULL-terminated `paths` apart. */
unsigned ms_paths_distinct_depth(const char *const *paths);
/* The last `depth` components, never absolute. Points into `path`. */
const char *ms_path_tail(const char *path, unsigned depth);
/* A message or a command, as valid UTF-8, with each absolute path cut to its last component. A
 * folder with a space in its name is known for one only if one of `paths` lies in it. The caller
 * frees the result. */
char *ms_text_without_folders(const char *text, const char *const *paths);
