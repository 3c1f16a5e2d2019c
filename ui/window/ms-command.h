/* A command: one thing that the user can ask of a window. One entry in a table gives it an action
 * (`win.NAME`), a key, menu items and a line in the shortcuts window. */
#pragma once

#include <stdbool.h>

typedef enum {
  MS_MENU_FILE = 1 << 0,     /* The main menu, beside Open. */
  MS_MENU_TOOLS = 1 << 1,    /* The main menu, below that. */
  MS_MENU_VIEW = 1 << 2,     /* The view options, among the switches. */
  MS_MENU_OVERLAY = 1 << 3,  /* The view options, below them. */
  MS_MENU_ZOOM = 1 << 4,     /* The view options, last. */
  MS_MENU_ADD_PASS = 1 << 5, /* Add Pass, below the built-in passes. */
  MS_MENU_PASS = 1 << 6,     /* The context menu of the chosen pass. */
  MS_MENU_GRAPH = 1 << 7,    /* The context menu of the selection in the graph. */
  MS_MENU_PROGRAM = 1 << 8,  /* The main menu, last. */
  MS_MENU_TALK = 1 << 9,     /* A submenu of the main menu, for notes and talks. */
  MS_MENU_ENGINE = 1 << 10,  /* The view options, below the overlays. */
} MsMenus;

/* The headings of the shortcuts window. */
typedef enum {
  MS_TOPIC_GENERAL,
  MS_TOPIC_PASSES,
  MS_TOPIC_VIEW,
  MS_TOPIC_GRAPH,
  MS_TOPIC_SOURCE,
  MS_TOPIC_LANES,
  MS_TOPIC_EXPORT,
  MS_TOPIC_REVIEW,
  MS_TOPIC_TALK,
  MS_N_TOPICS,
} MsTopic;

/* Each function gets the data that the table was added with. */
typedef struct {
  const char *name;
  const char *label; /* Marked with N_(). */
  /* "<Control>e", or NULL. A key without Control or Alt is left to a text field that has the focus.
   */
  const char *accel;
  MsTopic topic;
  MsMenus menus;
  void (*activate)(void *data);
  /* Optional, and asked again whenever the document changes or a command has run. A disabled
   * command is left out of context menus. With `checked`, the menu item is a check box. */
  bool (*enabled)(void *data);
  bool (*checked)(void *data);
} MsCommand;
