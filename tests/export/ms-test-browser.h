/* A headless Chromium with one page, driven over a pipe. Each call fails the test itself, and the
 * caller owns each result. */
#pragma once

#include <glib.h>

typedef struct MsTestBrowser MsTestBrowser;

/* Skips the test and gives NULL if Chromium is not installed. */
MsTestBrowser *ms_test_browser_new(void);
void ms_test_browser_free(MsTestBrowser *browser);

/* Loads a local file into a viewport of that size. */
void ms_test_browser_open(MsTestBrowser *browser, const char *path, int width, int height);
/* The value of a JavaScript expression, as a string. */
char *ms_test_browser_evaluate(MsTestBrowser *browser, const char *expression);
/* Until the expression is true. */
void ms_test_browser_wait(MsTestBrowser *browser, const char *expression);
/* `key` is named as in a KeyboardEvent: "ArrowRight". */
void ms_test_browser_press(MsTestBrowser *browser, const char *key);
/* The viewport as a PNG. */
GBytes *ms_test_browser_capture(MsTestBrowser *browser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTestBrowser, ms_test_browser_free)
