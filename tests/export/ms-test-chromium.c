/* Chromium, driven over a pipe. */
#include "ms-test-browser.h"

#include "ms-test.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <json-glib/json-glib.h>

typedef struct {
  MsTestBrowser browser;
  GSubprocess *process;
  GOutputStream *requests;
  GDataInputStream *replies;
  char *session; /* Of the page. */
  int last_id;
} Chromium;

/* Events, which have no id, are passed over. NULL if the page was replaced before it could answer.
 */
static JsonObject *read_result(Chromium *browser) {
  for (;;) {
    g_autofree char *text =
        g_data_input_stream_read_upto(browser->replies, "", 1, NULL, NULL, NULL);
    g_assert_nonnull(text);
    g_data_input_stream_read_byte(browser->replies, NULL, NULL);
    g_autoptr(JsonNode) node = json_from_string(text, NULL);
    JsonObject *reply = json_node_get_object(node);
    if (json_object_get_int_member_with_default(reply, "id", 0) != browser->last_id)
      continue;
    if (json_object_has_member(reply, "error") && strstr(text, "target navigated"))
      return NULL;
    g_assert_cmpstr(json_object_has_member(reply, "error") ? text : NULL, ==, NULL);
    return json_object_ref(json_object_get_object_member(reply, "result"));
  }
}

/* A request of the DevTools protocol. `format` gives the members of its parameters. */
G_GNUC_PRINTF(3, 4)
static JsonObject *call(MsTestBrowser *any, const char *method, const char *format, ...) {
  Chromium *browser = (Chromium *)any;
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

static void launch(Chromium *browser) {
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

#define order(...) json_object_unref(call(__VA_ARGS__))

/* It ends when its pipe closes. */
static void quit(MsTestBrowser *any) {
  Chromium *browser = (Chromium *)any;
  g_object_unref(browser->requests);
  g_object_unref(browser->replies);
  g_subprocess_wait(browser->process, NULL, NULL);
  g_object_unref(browser->process);
  g_free(browser->session);
}

static void resize(MsTestBrowser *browser, int width, int height) {
  order(browser, "Emulation.setDeviceMetricsOverride",
        "\"width\":%d,\"height\":%d,\"deviceScaleFactor\":1,\"mobile\":false", width, height);
}

static void navigate(MsTestBrowser *browser, const char *uri) {
  g_autofree char *quoted = ms_test_quote(uri);
  order(browser, "Page.navigate", "\"url\":%s", quoted);
}

static char *evaluate(MsTestBrowser *browser, const char *expression) {
  g_autofree char *quoted = ms_test_quote(expression);
  g_autoptr(JsonObject) reply = NULL;
  while (!reply)
    reply = call(browser, "Runtime.evaluate", "\"expression\":%s", quoted);
  JsonObject *result = json_object_get_object_member(reply, "result");
  g_assert_cmpstr(json_object_get_string_member_with_default(result, "description", ""), ==, "");
  return g_strdup(json_object_get_string_member(result, "value"));
}

/* Space needs its code and text to press a button, as it would for a user. */
static void press(MsTestBrowser *browser, const char *key) {
  const char *more = *key == ' ' ? ",\"text\":\" \",\"windowsVirtualKeyCode\":32" : "";
  order(browser, "Input.dispatchKeyEvent", "\"type\":\"keyDown\",\"key\":\"%s\"%s", key, more);
  order(browser, "Input.dispatchKeyEvent", "\"type\":\"keyUp\",\"key\":\"%s\"%s", key, more);
}

static void use_mouse(MsTestBrowser *browser, const char *type, MsPoint at, const char *more) {
  order(browser, "Input.dispatchMouseEvent", "\"type\":\"%s\",\"x\":%d,\"y\":%d%s", type, (int)at.x,
        (int)at.y, more);
}

static void drag(MsTestBrowser *browser, MsPoint from, MsPoint to) {
  use_mouse(browser, "mouseMoved", from, "");
  use_mouse(browser, "mousePressed", from, ",\"button\":\"left\",\"clickCount\":1");
  use_mouse(browser, "mouseMoved", to, ",\"button\":\"left\"");
  use_mouse(browser, "mouseReleased", to, ",\"button\":\"left\",\"clickCount\":1");
}

static void zoom_wheel(MsTestBrowser *browser, MsPoint at, int pixels) {
  g_autofree char *more = g_strdup_printf(",\"modifiers\":2,\"deltaX\":0,\"deltaY\":%d", pixels);
  use_mouse(browser, "mouseWheel", at, more);
}

static void touch(MsTestBrowser *browser, const char *type, MsPoint at, int span) {
  order(
      browser, "Input.dispatchTouchEvent",
      "\"type\":\"%s\",\"touchPoints\":[{\"id\":0,\"x\":%d,\"y\":%d},{\"id\":1,\"x\":%d,\"y\":%d}]",
      type, (int)at.x - span / 2, (int)at.y, (int)at.x + span / 2, (int)at.y);
}

static void pinch(MsTestBrowser *browser, MsPoint at, int from, int to) {
  touch(browser, "touchStart", at, from);
  touch(browser, "touchMove", at, (from + to) / 2);
  touch(browser, "touchMove", at, to);
  order(browser, "Input.dispatchTouchEvent", "\"type\":\"touchEnd\",\"touchPoints\":[]");
}

static char *capture(MsTestBrowser *browser) {
  g_autoptr(JsonObject) reply = call(browser, "Page.captureScreenshot", "\"format\":\"png\"");
  return g_strdup(json_object_get_string_member(reply, "data"));
}

MsTestBrowser *ms_test_chromium_new(bool prefers_dark) {
  if (!ms_test_need_program("chromium"))
    return NULL;
  Chromium *chromium = g_new0(Chromium, 1);
  MsTestBrowser *browser = &chromium->browser;
  *browser = (MsTestBrowser){.quit = quit,
                             .resize = resize,
                             .navigate = navigate,
                             .evaluate = evaluate,
                             .press = press,
                             .drag = drag,
                             .zoom_wheel = zoom_wheel,
                             .pinch = pinch,
                             .capture = capture};
  launch(chromium);
  g_autoptr(JsonObject) page = call(browser, "Target.createTarget", "\"url\":\"about:blank\"");
  g_autoptr(JsonObject) attached =
      call(browser, "Target.attachToTarget", "\"targetId\":\"%s\",\"flatten\":true",
           json_object_get_string_member(page, "targetId"));
  chromium->session = g_strdup(json_object_get_string_member(attached, "sessionId"));
  order(browser, "Emulation.setEmulatedMedia",
        "\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":\"%s\"}]",
        prefers_dark ? "dark" : "light");
  return browser;
}
