/* clang's flags, as words: which may be taken from a build's command, and which are meant for clang
 * on a command line of Mirscope's.
 *
 * Lists of words are NULL-terminated. The caller frees what is returned as `char **`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Owns its members. */
typedef struct {
  char **taken; /* Known to change the code and to do nothing else. Paths are absolute. */
  char **left;  /* Others that may change the code. */
} MsBuildFlags;

/* `command` starts with its compiler, and runs in the absolute `folder`. */
MsBuildFlags ms_build_flags_read(const char *const *command, const char *folder);
void ms_build_flags_clear(MsBuildFlags *flags);

/* Whether clang takes the word and no llc does: "-DSIZE=16", "-std=c11", "-ffast-math". */
bool ms_clang_flag_is_distinct(const char *word);

/* Respells each -D, -U, -I and -O of a program's arguments as a value of --cflags, in place, since
 * GLib would read it as a string of short options. */
void ms_clang_flags_respell(char **argv);
/* The words of all `lines`, each split as a shell would. `lines` may be NULL. */
char **ms_clang_flags_split(const char *const *lines, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsBuildFlags, ms_build_flags_clear)
