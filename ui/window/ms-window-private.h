/* The parts of the window, for the commands in this folder and those below it. */
#pragma once

#include "graph/ms-graph-area.h"
#include "sidebar/ms-sidebar.h"
#include "widgets/ms-banner.h"
#include "window/commands/ms-command-set.h"
#include "window/ms-window.h"
#include "window/welcome/ms-welcome.h"

struct _MsWindow {
  AdwApplicationWindow parent_instance;
  MsDocument *document;
  GSettings *settings;
  unsigned focus_check;
  MsCommandSet *commands;
  GArray *kept;      /* The features' states. NULL once the window is closing. */
  GObject *lifetime; /* Goes just before they do, and takes their signal handlers along. */

  AdwWindowTitle *title;
  GtkWidget *sidebar_toggle;
  GtkWidget *inspector_toggle;
  AdwSplitButton *open_button;
  GtkWidget *target_button;
  GtkWidget *graph_tools;
  GtkBox *header_buttons;
  GtkMenuButton *menu_button;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  MsWelcome *welcome;
  GtkWidget *workspace;
  GtkPaned *inspector_split;
  AdwBin *top;
  GtkStack *side;
  MsSidebar *sidebar;
  GtkWidget *side_panel; /* A feature's, or NULL. */
  GtkWidget *story;      /* Holds the banner below, and makes way for that of a guest. */
  MsBanner *example_banner;
  MsGraphArea *graph_area;
  GtkWidget *cover; /* In place of that, or NULL. */
  GtkWidget *inspector;
  bool has_companion;
  GtkWidget *gave_way; /* The sidebar or inspector hidden for that, not by the user; or NULL. */
};

/* A narrow window has room for a companion and one of its sides. If it has all three, this hides
 * `side` until the companion goes, or the inspector that it made way for. */
void ms_window_give_way(MsWindow *self, GtkWidget *side);
/* Restores the window's size and sidebars and applies the preferences, now and when they change. */
void ms_window_use_settings(MsWindow *self);
void ms_window_save_state(MsWindow *self);
/* Whether a graph is on screen. `window` is untyped, to serve as a command's `enabled`. */
bool ms_window_has_graph(void *window);
void ms_window_focus_graph(void *window);
