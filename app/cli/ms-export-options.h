/* The options of `mirscope-cli export`. */
#pragma once

#include "export/ms-export.h"
#include "ms-cli.h"

#define MS_NOT_GIVEN G_MININT

/* Owns its strings. */
typedef struct {
  MsExportOptions options;
  MsViewOptions view_options;
  MsClipView view;
  int step;
  int slide;
  char *title;
  char *compare; /* A revision. */
  char *blocks;  /* Labels, with commas between them. */
} MsExportRequest;

/* Parses the shared options into `cli` too. Reports what is wrong itself. Clear both either way. */
bool ms_export_request_parse(MsExportRequest *request, MsCli *cli, const MsSubcommand *command,
                             char ***argv);
void ms_export_request_clear(MsExportRequest *request);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsExportRequest, ms_export_request_clear)
