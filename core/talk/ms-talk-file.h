/* The .mirscope file, which holds a talk with all the MIR that it shows.
 *
 * Reading one runs built-in passes and diffs, and never a program. These block; any thread may call
 * them. The caller owns each result. */
#pragma once

#include "talk/ms-talk.h"

#define MS_TALK_SUFFIX ".mirscope"

/* Whether the name ends in that suffix, in either case. */
bool ms_path_is_talk(const char *path);

/* `file` names the text in errors. A NUL must follow `bytes`, as ms_file_read() gives them. */
MsTalk *ms_talk_parse(const char *file, GBytes *bytes, GError **error);
MsTalk *ms_talk_open(const char *path, GError **error);

/* `talk` with the layout that each slide now has, which a file then keeps. Graphviz may run. */
MsTalk *ms_talk_keep_layouts(const MsTalk *talk);
GString *ms_talk_print(const MsTalk *talk);
/* Whole or not at all, and only once the text is known to read back. */
bool ms_talk_save(const MsTalk *talk, const char *path, GError **error);
