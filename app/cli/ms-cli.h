/* What the commands of mirscope-cli share: their options, their input and their output. */
#pragma once

#include "check/ms-check.h"
#include "mir/file/ms-module.h"
#include "passes/ms-pass.h"

#include <json-glib/json-glib.h>

typedef enum {
  MS_EXIT_FINE = 0,
  MS_EXIT_DIFFERENT = 1, /* Differences or findings. */
  MS_EXIT_ERROR = 2,
} MsExitStatus;

/* The options that a command takes besides those that all do. */
typedef enum {
  MS_CLI_PASSES = 1 << 0,   /* --pass */
  MS_CLI_OUTPUT = 1 << 1,   /* -o */
  MS_CLI_LLC_ARGS = 1 << 2, /* Words after `--` are for llc. */
  MS_CLI_STAGE = 1 << 3,    /* --stage */
  MS_CLI_IN_PLACE = 1 << 4, /* -o may name the input: the command sees that nothing is lost. */
} MsCliTakes;

#define MS_CLI_NO_TIMEOUT INT_MIN

/* One run of a command. Owns its members. */
typedef struct {
  char **files;
  uint32_t n_files;
  char **llc_args; /* NULL-terminated; never NULL. */
  GArray *passes;  /* Of MsPassChoice. */
  char *function;  /* NULL where the option was not given. */
  char *stage;
  char *triple;
  char *cpu;
  char *features;
  char *llc;
  char *clang;
  char **clang_args; /* NULL-terminated. */
  char *compile_commands;
  char *table;
  char *output;
  int timeout; /* MS_CLI_NO_TIMEOUT where it was not given. */
  gboolean json;
  bool follows_run_line; /* Not an option: the command runs the passes that a .mir file names. */
  bool shows_change;     /* Nor this: it needs what --stage starts from, and not only its result. */
} MsCli;

typedef struct MsSubcommand MsSubcommand;
struct MsSubcommand {
  const char *name;
  const char *usage;   /* "FILE --pass P…"; marked with N_(). */
  const char *summary; /* Marked with N_(). */
  MsCliTakes takes;
  uint32_t min_files;
  uint32_t max_files;
  MsExitStatus (*run)(const MsSubcommand *command, char ***argv);
};

/* `extra` lists the command's own options, and may be NULL. Reports what is wrong itself. */
bool ms_cli_parse(MsCli *cli, const MsSubcommand *command, const GOptionEntry *extra, char ***argv);
void ms_cli_clear(MsCli *cli);
/* Points into `cli`. */
MsTargetSpec ms_cli_target(const MsCli *cli);

/* These print to standard error and return MS_EXIT_ERROR. */
MsExitStatus ms_cli_report(const GError *error);
MsExitStatus ms_cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Refuses, with a report, an `output` that is one of the command's inputs. It may be NULL. */
bool ms_cli_spares_inputs(const MsCli *cli, const char *output);

/* Adds a line of a table. `format` has only %s and %u; a tab or a line break in a string is
 * written as in C, so that it stays in its cell. */
void ms_cli_add_row(GString *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Write to `-o`, whole or not at all, or else to standard output; a failure is reported. */
MsExitStatus ms_cli_write(const MsCli *cli, const GString *text);
MsExitStatus ms_cli_write_json(const MsCli *cli, JsonBuilder *builder);

/* Add a member to the object being built. A NULL string is JSON's null. */
void ms_json_string(JsonBuilder *builder, const char *name, const char *value);
void ms_json_int(JsonBuilder *builder, const char *name, int64_t value);
void ms_json_bool(JsonBuilder *builder, const char *name, bool value);
void ms_json_begin_array(JsonBuilder *builder, const char *name);
/* A stage's pass, counts, steps and findings, as members. */
void ms_json_stage(JsonBuilder *builder, const MsStage *stage, bool with_steps);
/* A member with the input on which two runs differ. Nothing for NULL. */
void ms_json_witness(JsonBuilder *builder, const MsDifference *difference);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsCli, ms_cli_clear)
