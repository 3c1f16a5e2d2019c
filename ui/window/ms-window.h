/* The main window, and the ways in which a feature attaches to it.
 *
 * A feature folder adds the name of a function `void NAME(MsWindow *)` to `ui_features` in its
 * meson.build. Each new window calls them all. A feature that must ask before the window closes
 * connects to `close-request`.
 *
 * Signal: `gboolean open-files (MsWindow *, const char *const *paths)`, before the window opens
 * files from the command line, a drop, the chooser or the recent list. A feature that takes them
 * over returns TRUE.
 *
 * Signal: `gboolean open-text (MsWindow *, const char *name, GBytes *text)`, the same for text that
 * has no file.
 *
 * Signal: `gboolean reads-file (MsWindow *, const char *path)`, before something is saved to
 * `path`. A feature that shows that file returns TRUE, and the file is spared. */
#pragma once

#include "canvas/ms-canvas.h"
#include "model/ms-document.h"
#include "window/ms-command.h"

#include <adwaita.h>

#define MS_TYPE_WINDOW (ms_window_get_type())
G_DECLARE_FINAL_TYPE(MsWindow, ms_window, MS, WINDOW, AdwApplicationWindow)

/* `application` is an MsApplication. */
MsWindow *ms_window_new(GtkApplication *application);
/* Emits `open-files`. Unless a feature takes them, the first opens here and each other in a new
 * window. `paths` is NULL-terminated. */
void ms_window_open_files(MsWindow *self, const char *const *paths);
/* Opens text that has no file, such as a paste. A NUL must follow the bytes. */
void ms_window_open_text(MsWindow *self, const char *name, GBytes *text);

/* Refuses, with an alert over `parent`, a `path` that is one of the files on show. */
bool ms_window_spares_inputs(MsWindow *self, GtkWindow *parent, const char *path);

/* These four last as long as the window. */
MsDocument *ms_window_get_document(MsWindow *self);
MsNavigator *ms_window_get_navigator(MsWindow *self);
MsDisplay *ms_window_get_display(MsWindow *self);
GSettings *ms_window_get_settings(MsWindow *self);
/* The canvas of pane 0 or 1 of ms_display_get_panes(), for its camera, placement and look. */
MsCanvas *ms_window_get_canvas(MsWindow *self, uint32_t pane);

/* Keeps a feature's state until the window is destroyed. It is released first, while the document
 * and the widgets are still there. */
void ms_window_keep(MsWindow *self, void *state, GDestroyNotify release);
/* Calls `callback(state)` on a signal of `instance` until then. */
void ms_window_listen(MsWindow *self, void *instance, const char *signal, GCallback callback,
                      void *state);
/* `commands` must be a constant. */
void ms_window_add_commands(MsWindow *self, const MsCommand *commands, size_t count, void *data);
/* Asks each command again whether it is enabled and checked. */
void ms_window_update_commands(MsWindow *self);
/* Adds to the inspector. The feature hides the card while it has nothing to say. */
void ms_window_add_card(MsWindow *self, GtkWidget *card);
/* Opens the inspector and scrolls to a card that the user has asked for. */
void ms_window_show_card(MsWindow *self, GtkWidget *card);
/* Adds to the right of the header bar, after those so far. It shows while a graph or a
 * cover does. */
void ms_window_add_header_button(MsWindow *self, GtkWidget *button);
/* Puts `panel` in place of the functions and passes, such as a review's summary or a talk's slides.
 * The graph's area is then in sight even with no document. NULL brings the lists back. `title`, if
 * there is one, names the window meanwhile. */
void ms_window_set_side_panel(MsWindow *self, GtkWidget *panel, const char *title);
/* Puts `widget` beside the code, or beside the error that stands in its place. NULL takes it away.
 */
void ms_window_set_companion(MsWindow *self, GtkWidget *widget);
/* In a narrow window, hides the inspector for as long as there is a companion. */
void ms_window_make_room_for_companion(MsWindow *self);
/* Puts `panel` above the graph and the inspector, where a table has room. NULL takes it away. */
void ms_window_set_top_panel(MsWindow *self, GtkWidget *panel);
/* Puts `cover` in place of the graph's area, such as the editor of a slide that is no graph. NULL
 * brings the graph back. */
void ms_window_set_cover(MsWindow *self, GtkWidget *cover);
/* Adds a widget that shows below the passes, or hides itself. */
void ms_window_add_side_section(MsWindow *self, GtkWidget *section);
/* Adds a tile to the gallery of the empty window. `action` is detailed: "win.open-example::name".
 */
void ms_window_add_example(MsWindow *self, const char *title, const char *subtitle,
                           const char *action);

/* The text is plain, not markup. */
void ms_window_toast(MsWindow *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A dialog with the error's whole text. */
void ms_window_alert(MsWindow *self, const char *heading, const GError *error);
