/* What the tests of the window share. They drive a real window, and skip without a display. */
#pragma once

#include "window/ms-window.h"

/* In place of g_test_init(): also starts the application. */
void ms_ui_test_init(int *argc, char ***argv);
/* In place of g_test_add_func(). The test gets a new window, which must be gone for good once it
 * has been closed afterwards. */
void ms_ui_test_add(const char *path, void (*test)(MsWindow *window));
/* In place of g_test_run(). */
int ms_ui_test_run(void);

/* Another window on screen. */
MsWindow *ms_ui_test_new_window(void);
/* Closes it, and asserts that it is finalised. */
void ms_ui_test_close(MsWindow *window);

/* Runs the main loop until `condition` holds, or fails after a generous time. */
#define ms_ui_test_wait(condition)                                                           \
  for (int64_t ms_deadline = g_get_monotonic_time() + G_TIME_SPAN_MINUTE * 2; !(condition);) \
  ms_ui_test_turn(ms_deadline, #condition)
void ms_ui_test_turn(int64_t deadline, const char *condition);
/* Waits until nothing is loading, being checked, laid out or animated. */
void ms_ui_test_settle(MsWindow *window);
/* Opens a file and settles. */
void ms_ui_test_open(MsWindow *window, const char *path);
/* Activates an enabled command by its name, "next-step", and settles. */
void ms_ui_test_do(MsWindow *window, const char *command);
bool ms_ui_test_can(MsWindow *window, const char *command);

/* The first label in sight under `root` whose text contains `text`, or NULL. */
GtkWidget *ms_ui_test_find_label(void *root, const char *text);
/* The first widget in sight of that type, or NULL. */
void *ms_ui_test_find(void *root, GType type);
/* Waits for a button with that label, and clicks it. */
void ms_ui_test_click(void *root, const char *label);
/* Waits for the row of a list that has that label, and picks it. */
void ms_ui_test_pick(void *root, const char *label);
/* GTK 4.8's file chooser leaks on its own threads, where no function has a name, so tests get a
 * stand-in. One that is about the chooser comes last and calls this, which ends the leak check. */
void ms_ui_test_use_real_chooser(void);
/* Answers the window's file chooser. */
void ms_ui_test_choose_file(GtkWindow *parent, const char *path);
/* A new file with that text in the test's own folder. The caller frees the path. */
char *ms_ui_test_write(const char *name, const char *text);
