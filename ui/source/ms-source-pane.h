/* The pane beside the code: a file's name over its text, or over why there is none. It only shows
 * what it is told. Its buttons are commands of the window.
 *
 * Signal: `file-chosen (const char *file)`. */
#pragma once

#include "source/ms-code-view.h"

#define MS_TYPE_SOURCE_PANE (ms_source_pane_get_type())
G_DECLARE_FINAL_TYPE(MsSourcePane, ms_source_pane, MS, SOURCE_PANE, GtkBox)

/* Owns nothing. All may be NULL. */
typedef struct {
  const char *file; /* As it was recorded. */
  MsSourceText *text;
  const char *notice;  /* Above the text, or in its place. */
  const char *heading; /* Of a notice that has no text. */
  bool offers_locating;
} MsPaneContent;

MsSourcePane *ms_source_pane_new(void);
MsCodeView *ms_source_pane_get_view(MsSourcePane *self);

void ms_source_pane_show(MsSourcePane *self, const MsPaneContent *content);
/* The files to choose from, NULL-terminated; or NULL. */
void ms_source_pane_set_files(MsSourcePane *self, const char *const *files);
/* A few words below the text. With `has_calls` the buttons that climb an inlining chain show. */
void ms_source_pane_set_status(MsSourcePane *self, const char *status, bool has_calls);
