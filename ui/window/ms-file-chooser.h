/* Asks the user for files to open or a place to save. */
#pragma once

#include <gtk/gtk.h>

/* Owns nothing. */
typedef struct {
  const char *title;
  GtkFileChooserAction action;
  bool multiple;
  const char *suggested_name;  /* May be NULL. */
  const char *filter_name;     /* May be NULL, for no filter. */
  const char *const *patterns; /* "*.mir", NULL-terminated. */
  const char *own_file;        /* An open file that may be saved over, or NULL. */
} MsFileRequest;

/* `paths` is NULL-terminated and has at least one. */
typedef void (*MsFilesChosen)(void *data, const char *const *paths);

/* Does not call `chosen` if the user cancels or `parent` is destroyed first, nor with a place to
 * save that is one of the window's inputs. `parent` is an MsWindow, or a dialog of one. */
void ms_choose_files(GtkWindow *parent, const MsFileRequest *request, MsFilesChosen chosen,
                     void *data);

/* The paths of those GFiles that have one, NULL-terminated. The caller frees them. */
char **ms_paths_of_files(GListModel *files);
