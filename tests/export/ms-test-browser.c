#include "ms-test-browser.h"

#include <json-glib/json-glib.h>

char *ms_test_quote(const char *text) {
  g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
  return json_to_string(node, FALSE);
}

void ms_test_browser_free(MsTestBrowser *browser) {
  browser->quit(browser);
  g_free(browser);
}

char *ms_test_browser_evaluate(MsTestBrowser *browser, const char *expression) {
  g_autofree char *as_string = g_strconcat("String(", expression, ")", NULL);
  return browser->evaluate(browser, as_string);
}

void ms_test_browser_wait(MsTestBrowser *browser, const char *expression) {
  for (int64_t deadline = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;; g_usleep(20000)) {
    g_autofree char *value = ms_test_browser_evaluate(browser, expression);
    /* A page that is being left may give nothing. */
    if (g_strcmp0(value, "true") == 0)
      return;
    if (g_get_monotonic_time() > deadline)
      g_error("Waited in vain for %s, which is %s", expression, value);
  }
}

void ms_test_browser_open(MsTestBrowser *browser, const char *path, int width, int height) {
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  g_autofree char *quoted = ms_test_quote(uri);
  browser->resize(browser, width, height);
  browser->navigate(browser, uri);
  g_autofree char *loaded = g_strdup_printf(
      "location.href == %s && document.readyState == 'complete' && innerWidth == %d", quoted,
      width);
  ms_test_browser_wait(browser, loaded);
}

GBytes *ms_test_browser_capture(MsTestBrowser *browser) {
  g_autofree char *text = browser->capture(browser);
  size_t length = 0;
  void *png = g_base64_decode(text, &length);
  return g_bytes_new_take(png, length);
}
