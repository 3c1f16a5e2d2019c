/* Finds dialogs and other windows by what they say. */
#pragma once

#include "ms-ui-test.h"

/* A window with `text` in a label in sight, or NULL. */
static inline GtkWindow *ms_ui_test_find_window(const char *text) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (GList *window = windows; window; window = window->next)
    if (ms_ui_test_find_label(window->data, text))
      return window->data;
  return NULL;
}

static inline GtkWindow *ms_ui_test_wait_for_window(const char *text) {
  ms_ui_test_wait(ms_ui_test_find_window(text));
  return ms_ui_test_find_window(text);
}
