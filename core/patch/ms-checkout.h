/* Reads the files beneath one folder, and nothing else, whatever path is asked for. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct MsCheckout MsCheckout;

MsCheckout *ms_checkout_open(const char *folder, GError **error);
void ms_checkout_free(MsCheckout *checkout);

/* Whether `path` is relative and never climbs. */
bool ms_path_stays_inside(const char *path);
/* The contents of an ordinary file, as ms_file_read() gives them. NULL also if the path leaves the
 * folder or passes through a symbolic link. */
GBytes *ms_checkout_read(const MsCheckout *checkout, const char *path, GError **error);
/* The names in one of its folders, sorted, but for `.git`. `path` is "" for the top. The caller
 * frees the array, which is NULL if that is no folder. */
GPtrArray *ms_checkout_list(const MsCheckout *checkout, const char *path);

/* The top of the git checkout that `folder` is in, or else `folder`; absolute, to free. */
char *ms_checkout_find_top(const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCheckout, ms_checkout_free)
