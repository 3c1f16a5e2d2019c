/* The options of `mirscope-cli export`. */
#pragma once

#include "export/ms-export.h"
#include "ms-cli.h"

#define MS_NOT_GIVEN G_MININT

/* Owns its strings. */
typedef struct {
  MsExportOptions options;
  MsView view; /* Its mode and options, for the view of each stage. */
  int step;
  int slide;
  char *title;
  char *compare; /* A revision. */
  char *blocks;  /* Labels, with commas between them. */
} MsExportArguments;

/* Parses the shared options into `cli` too. Reports what is wrong itself. Clear both either way. */
bool ms_export_arguments_parse(MsExportArguments *args, MsCli *cli, const MsSubcommand *command,
                               char ***argv);
void ms_export_arguments_clear(MsExportArguments *args);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsExportArguments, ms_export_arguments_clear)
