/* Finds Mirscope's own files, in a build tree or under any prefix, and starts child processes. */
#pragma once

#include <gio/gio.h>

/* The path of a helper program such as "mirscope-layout". Looks in $MIRSCOPE_HELPER_DIR, beside
 * the running program, and in the installation. The caller frees it. */
char *ms_install_find_helper(const char *name, GError **error);

/* Sets the locale from the environment and binds Mirscope's translations. */
void ms_install_init_i18n(void);

/* A launcher whose children are killed when the thread that spawned them ends, however it ends.
 * Spawn from a thread that outlives the child's work. */
GSubprocessLauncher *ms_install_new_launcher(GSubprocessFlags flags);
/* Its child setup, for one that replaces it. `parent` is the process id, by GINT_TO_POINTER(). */
void ms_install_die_with_parent(void *parent);
