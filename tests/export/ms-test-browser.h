/* A headless browser with one page. Each call fails the test itself, and the caller owns each
 * result. */
#pragma once

#include "layout/ms-geometry.h"

#include <glib.h>
#include <stdbool.h>

typedef struct MsTestBrowser MsTestBrowser;

/* What differs from one browser to the next. */
struct MsTestBrowser {
  void (*quit)(MsTestBrowser *browser);
  void (*resize)(MsTestBrowser *browser, int width, int height);
  void (*navigate)(MsTestBrowser *browser, const char *uri);
  /* The value of a JavaScript expression that gives a string. */
  char *(*evaluate)(MsTestBrowser *browser, const char *expression);
  /* `key` is named as in a KeyboardEvent: "ArrowRight". */
  void (*press)(MsTestBrowser *browser, const char *key);
  /* With the mouse; a click, if the two are the same. */
  void (*drag)(MsTestBrowser *browser, MsPoint from, MsPoint to);
  /* Turns the wheel with Ctrl held. */
  void (*zoom_wheel)(MsTestBrowser *browser, MsPoint at, int pixels);
  /* Moves two fingers apart, from `from` pixels to `to`. NULL if it cannot. */
  void (*pinch)(MsTestBrowser *browser, MsPoint at, int from, int to);
  /* The viewport as a PNG in Base64. */
  char *(*capture)(MsTestBrowser *browser);
};

/* These skip the test and give NULL if the browser is not installed. */
MsTestBrowser *ms_test_chromium_new(bool prefers_dark);
MsTestBrowser *ms_test_firefox_new(bool prefers_dark);
void ms_test_browser_free(MsTestBrowser *browser);

/* Loads a local file into a viewport of that size. */
void ms_test_browser_open(MsTestBrowser *browser, const char *path, int width, int height);
/* The value of any JavaScript expression, as a string. */
char *ms_test_browser_evaluate(MsTestBrowser *browser, const char *expression);
/* Until the expression is true. */
void ms_test_browser_wait(MsTestBrowser *browser, const char *expression);
/* The viewport as a PNG. */
GBytes *ms_test_browser_capture(MsTestBrowser *browser);

/* A JSON string. */
char *ms_test_quote(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTestBrowser, ms_test_browser_free)
