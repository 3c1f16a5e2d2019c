#include "ms-test-browser.h"

#include "ms-test.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <json-glib/json-glib.h>

struct MsTestBrowser {
  GSubprocess *process;
  GOutputStream *requests;
  GDataInputStream *replies;
  char *session; /* Of the page. */
  int last_id;
};

/* Events, which have no id, are passed over. */
static JsonObject *read_result(MsTestBrowser *browser) {
  for (;;) {
    g_autofree char *text =
        g_data_input_stream_read_upto(browser->replies, "", 1, NULL, NULL, NULL);
    g_assert_nonnull(text);
    g_data_input_stream_read_byte(browser->replies, NULL, NULL);
    g_autoptr(JsonNode) node = json_from_string(text, NULL);
    JsonObject *reply = json_node_get_object(node);
    if (json_object_get_int_member_with_default(reply, "id", 0) != browser->last_id)
      continue;
    g_assert_cmpstr(json_object_has_member(reply, "error") ? text : NULL, ==, NULL);
    return json_object_ref(json_object_get_object_member(reply, "result"));
  }
}

/* A request of the DevTools protocol. `format` gives the members of its parameters. */
G_GNUC_PRINTF(3, 4)
static JsonObject *call(MsTestBrowser *browser, const char *method, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *parameters = g_strdup_vprintf(format, args);
  va_end(args);
  g_autoptr(GString) request = g_string_new(NULL);
  g_string_printf(request, "{\"id\":%d,\"method\":\"%s\",\"params\":{%s}", ++browser->last_id,
                  method, parameters);
  if (browser->session)
    g_string_append_printf(request, ",\"sessionId\":\"%s\"", browser->session);
  g_string_append_c(request, '}');
  g_assert_true(g_output_stream_write_all(browser->requests, request->str, request->len + 1, NULL,
                                          NULL, NULL));
  return read_result(browser);
}

static char *quote(const char *text) {
  g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
  return json_to_string(node, FALSE);
}

static void launch(MsTestBrowser *browser) {
  int requests[2], replies[2];
  g_assert_true(g_unix_open_pipe(requests, FD_CLOEXEC, NULL) &&
                g_unix_open_pipe(replies, FD_CLOEXEC, NULL));
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_take_fd(launcher, requests[0], 3);
  g_subprocess_launcher_take_fd(launcher, replies[1], 4);
  g_subprocess_launcher_unsetenv(launcher, "G_DEBUG");
  g_subprocess_launcher_setenv(launcher, "XDG_CONFIG_HOME", ms_test_folder(), TRUE);
  g_autofree char *profile = g_strconcat("--user-data-dir=", ms_test_folder(), "/profile", NULL);
  /* As root, Chromium does not start with its sandbox. */
  browser->process = g_subprocess_launcher_spawn(
      launcher, NULL, "chromium", "--headless", "--remote-debugging-pipe", "--disable-gpu",
      "--disable-quic", "--no-first-run", "--disable-background-networking",
      "--disable-component-update", "--disable-sync", "--hide-scrollbars", "--disable-lcd-text",
      profile, "about:blank", geteuid() == 0 ? "--no-sandbox" : NULL, NULL);
  g_assert_nonnull(browser->process);
  g_autoptr(GInputStream) stream = g_unix_input_stream_new(replies[0], TRUE);
  browser->replies = g_data_input_stream_new(stream);
  browser->requests = g_unix_output_stream_new(requests[1], TRUE);
}

MsTestBrowser *ms_test_browser_new(void) {
  if (!ms_test_need_program("chromium"))
    return NULL;
  MsTestBrowser *browser = g_new0(MsTestBrowser, 1);
  launch(browser);
  g_autoptr(JsonObject) page = call(browser, "Target.createTarget", "\"url\":\"about:blank\"");
  g_autoptr(JsonObject) attached =
      call(browser, "Target.attachToTarget", "\"targetId\":\"%s\",\"flatten\":true",
           json_object_get_string_member(page, "targetId"));
  browser->session = g_strdup(json_object_get_string_member(attached, "sessionId"));
  return browser;
}

/* Chromium ends when its pipe closes. */
void ms_test_browser_free(MsTestBrowser *browser) {
  g_object_unref(browser->requests);
  g_object_unref(browser->replies);
  g_subprocess_wait(browser->process, NULL, NULL);
  g_object_unref(browser->process);
  g_free(browser->session);
  g_free(browser);
}

char *ms_test_browser_evaluate(MsTestBrowser *browser, const char *expression) {
  g_autofree char *as_string = g_strconcat("String(", expression, ")", NULL);
  g_autofree char *quoted = quote(as_string);
  g_autoptr(JsonObject) reply = call(browser, "Runtime.evaluate", "\"expression\":%s", quoted);
  JsonObject *result = json_object_get_object_member(reply, "result");
  g_assert_cmpstr(json_object_get_string_member_with_default(result, "description", ""), ==, "");
  return g_strdup(json_object_get_string_member(result, "value"));
}

void ms_test_browser_wait(MsTestBrowser *browser, const char *expression) {
  for (int64_t deadline = g_get_monotonic_time() + 2 * G_TIME_SPAN_MINUTE;; g_usleep(20000)) {
    g_autofree char *value = ms_test_browser_evaluate(browser, expression);
    if (g_str_equal(value, "true"))
      return;
    if (g_get_monotonic_time() > deadline)
      g_error("Waited in vain for %s", expression);
  }
}

void ms_test_browser_open(MsTestBrowser *browser, const char *path, int width, int height) {
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  g_autofree char *quoted = quote(uri);
  json_object_unref(call(browser, "Emulation.setDeviceMetricsOverride",
                         "\"width\":%d,\"height\":%d,\"deviceScaleFactor\":1,\"mobile\":false",
                         width, height));
  json_object_unref(call(browser, "Page.navigate", "\"url\":%s", quoted));
  g_autofree char *loaded =
      g_strdup_printf("location.href == %s && document.readyState == 'complete'", quoted);
  ms_test_browser_wait(browser, loaded);
}

void ms_test_browser_press(MsTestBrowser *browser, const char *key) {
  json_object_unref(
      call(browser, "Input.dispatchKeyEvent", "\"type\":\"keyDown\",\"key\":\"%s\"", key));
  json_object_unref(
      call(browser, "Input.dispatchKeyEvent", "\"type\":\"keyUp\",\"key\":\"%s\"", key));
}

GBytes *ms_test_browser_capture(MsTestBrowser *browser) {
  g_autoptr(JsonObject) reply = call(browser, "Page.captureScreenshot", "\"format\":\"png\"");
  size_t length = 0;
  void *png = g_base64_decode(json_object_get_string_member(reply, "data"), &length);
  return g_bytes_new_take(png, length);
}
