/* Finds a file's command in compile_commands.json. The command is read, and never run. */
#pragma once

#include "mir/body/ms-scanner.h"
#include "clang/ms-clang-flags.h"

/* Owns its members, which are NULL if no command was found. */
typedef struct {
  char *database; /* Its path. */
  MsBuildFlags flags;
} MsBuildCommand;

/* Looks in `database`, which is such a file or its folder; or with NULL, in each folder from that
 * of `file` upwards and in its `build`. Fails if a database that may have the file is malformed. */
bool ms_compile_commands_find(const char *database, const char *file, MsBuildCommand *command,
                              GError **error);
/* The same in the `text` of one database, which a NUL follows. Both paths are absolute. */
bool ms_compile_commands_read(const char *database, MsSlice text, const char *file,
                              MsBuildCommand *command, GError **error);
void ms_build_command_clear(MsBuildCommand *command);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsBuildCommand, ms_build_command_clear)
