/* Firefox, driven by its Marionette protocol on a port of this machine that it chooses itself. */
#include "ms-test-browser.h"

#include "ms-test.h"

#include <json-glib/json-glib.h>
#include <signal.h>
#include <sys/prctl.h>

#define PREFERENCES                                               \
  "user_pref('marionette.port', 0);\n"                            \
  "user_pref('network.dns.disabled', true);\n"                    \
  "user_pref('network.proxy.type', 0);\n"                         \
  "user_pref('network.captive-portal-service.enabled', false);\n" \
  "user_pref('network.connectivity-service.enabled', false);\n"   \
  "user_pref('dom.ipc.processPrelaunch.enabled', false);\n"       \
  "user_pref('layout.css.prefers-color-scheme.content-override', %d);\n"

typedef struct {
  MsTestBrowser browser;
  GSubprocess *process;
  GSocketConnection *connection;
  GDataInputStream *replies;
  int last_id;
} Firefox;

/* A message is its length, a colon and JSON. */
static JsonNode *read_message(Firefox *firefox) {
  g_autofree char *digits =
      g_data_input_stream_read_upto(firefox->replies, ":", 1, NULL, NULL, NULL);
  g_assert_nonnull(digits);
  g_data_input_stream_read_byte(firefox->replies, NULL, NULL);
  size_t length = g_ascii_strtoull(digits, NULL, 10);
  g_autofree char *text = g_malloc0(length + 1);
  g_assert_true(
      g_input_stream_read_all(G_INPUT_STREAM(firefox->replies), text, length, NULL, NULL, NULL));
  return json_from_string(text, NULL);
}

/* `format` gives the members of its parameters. Returns the result's value if that is a string. */
G_GNUC_PRINTF(3, 4)
static char *call(MsTestBrowser *browser, const char *command, const char *format, ...) {
  Firefox *firefox = (Firefox *)browser;
  va_list args;
  va_start(args, format);
  g_autofree char *parameters = g_strdup_vprintf(format, args);
  va_end(args);
  g_autofree char *request =
      g_strdup_printf("[0,%d,\"%s\",{%s}]", ++firefox->last_id, command, parameters);
  g_assert_true(
      g_output_stream_printf(g_io_stream_get_output_stream(G_IO_STREAM(firefox->connection)), NULL,
                             NULL, NULL, "%zu:%s", strlen(request), request));
  g_autoptr(JsonNode) message = read_message(firefox);
  JsonArray *reply = json_node_get_array(message);
  g_autofree char *failure = json_to_string(json_array_get_element(reply, 2), FALSE);
  g_assert_cmpstr(failure, ==, "null");
  JsonNode *result = json_array_get_element(reply, 3);
  JsonNode *value = JSON_NODE_HOLDS_OBJECT(result)
                        ? json_object_get_member(json_node_get_object(result), "value")
                        : NULL;
  return value && JSON_NODE_HOLDS_VALUE(value) ? json_node_dup_string(value) : NULL;
}

#define order(...) g_free(call(__VA_ARGS__))

static void quit(MsTestBrowser *browser) {
  Firefox *firefox = (Firefox *)browser;
  order(browser, "Marionette:Quit", "\"flags\":[\"eForceQuit\"]");
  g_subprocess_wait(firefox->process, NULL, NULL);
  g_object_unref(firefox->replies);
  g_object_unref(firefox->connection);
  g_object_unref(firefox->process);
}

static char *evaluate(MsTestBrowser *browser, const char *expression) {
  g_autofree char *script = g_strconcat("return ", expression, NULL);
  g_autofree char *quoted = ms_test_quote(script);
  return call(browser, "WebDriver:ExecuteScript", "\"script\":%s,\"args\":[]", quoted);
}

static void resize(MsTestBrowser *browser, int width, int height) {
  g_autofree char *bars = evaluate(browser, "String(outerHeight - innerHeight)");
  order(browser, "WebDriver:SetWindowRect", "\"width\":%d,\"height\":%d", width,
        height + (int)g_ascii_strtoll(bars, NULL, 10));
}

static void navigate(MsTestBrowser *browser, const char *uri) {
  g_autofree char *quoted = ms_test_quote(uri);
  order(browser, "WebDriver:Navigate", "\"url\":%s", quoted);
}

static void use_key(MsTestBrowser *browser, const char *type, const char *code) {
  order(browser, "WebDriver:PerformActions",
        "\"actions\":[{\"type\":\"key\",\"id\":\"keys\",\"actions\":[{\"type\":\"%s\",\"value\":\"%"
        "s\"}]}]",
        type, code);
}

static void press(MsTestBrowser *browser, const char *key) {
  static const char *const codes[][2] = {{"Backspace", "\\uE003"},  {"Escape", "\\uE00C"},
                                         {"PageUp", "\\uE00E"},     {"PageDown", "\\uE00F"},
                                         {"End", "\\uE010"},        {"Home", "\\uE011"},
                                         {"ArrowLeft", "\\uE012"},  {"ArrowUp", "\\uE013"},
                                         {"ArrowRight", "\\uE014"}, {"ArrowDown", "\\uE015"}};
  for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
    key = g_str_equal(key, codes[i][0]) ? codes[i][1] : key;
  use_key(browser, "keyDown", key);
  use_key(browser, "keyUp", key);
}

static void drag(MsTestBrowser *browser, MsPoint from, MsPoint to) {
  order(browser, "WebDriver:PerformActions",
        "\"actions\":[{\"type\":\"pointer\",\"id\":\"mouse\",\"actions\":["
        "{\"type\":\"pointerMove\",\"x\":%d,\"y\":%d},{\"type\":\"pointerDown\",\"button\":0},"
        "{\"type\":\"pointerMove\",\"x\":%d,\"y\":%d},{\"type\":\"pointerUp\",\"button\":0}]}]",
        (int)from.x, (int)from.y, (int)to.x, (int)to.y);
}

static void zoom_wheel(MsTestBrowser *browser, MsPoint at, int pixels) {
  const char *control = "\\uE009";
  use_key(browser, "keyDown", control);
  order(browser, "WebDriver:PerformActions",
        "\"actions\":[{\"type\":\"wheel\",\"id\":\"wheel\",\"actions\":["
        "{\"type\":\"scroll\",\"x\":%d,\"y\":%d,\"deltaX\":0,\"deltaY\":%d}]}]",
        (int)at.x, (int)at.y, pixels);
  use_key(browser, "keyUp", control);
}

static char *capture(MsTestBrowser *browser) {
  return call(browser, "WebDriver:TakeScreenshot", "\"full\":false");
}

static void write_file(const char *folder, const char *name, const char *text) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static uint16_t await_port(const char *profile) {
  g_autofree char *path = g_build_filename(profile, "MarionetteActivePort", NULL);
  for (int64_t deadline = g_get_monotonic_time() + 2 * G_TIME_SPAN_MINUTE;; g_usleep(50000)) {
    g_autofree char *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL) && *text)
      return (uint16_t)g_ascii_strtoull(text, NULL, 10);
    g_assert_cmpint(g_get_monotonic_time(), <, deadline);
  }
}

static void die_with_test(void *data) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void launch(Firefox *firefox, bool prefers_dark) {
  g_autofree char *profile = g_build_filename(ms_test_folder(), "firefox", NULL);
  g_autofree char *chrome = g_build_filename(profile, "chrome", NULL);
  g_autofree char *preferences = g_strdup_printf(
      PREFERENCES "user_pref('toolkit.legacyUserProfileCustomizations.stylesheets', true);\n",
      !prefers_dark);
  write_file(profile, "user.js", preferences);
  /* Or its window could not be as narrow as a phone. */
  write_file(chrome, "userChrome.css", ":root { min-width: 0 !important; }");
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_unsetenv(launcher, "G_DEBUG");
  g_subprocess_launcher_setenv(launcher, "HOME", ms_test_folder(), TRUE);
  g_subprocess_launcher_set_child_setup(launcher, die_with_test, NULL, NULL);
  firefox->process =
      g_subprocess_launcher_spawn(launcher, NULL, "firefox-esr", "--headless", "--marionette",
                                  "--no-remote", "--profile", profile, NULL);
  g_assert_nonnull(firefox->process);
  g_autoptr(GSocketClient) client = g_socket_client_new();
  g_socket_client_set_enable_proxy(client, FALSE);
  firefox->connection =
      g_socket_client_connect_to_host(client, "127.0.0.1", await_port(profile), NULL, NULL);
  g_assert_nonnull(firefox->connection);
  firefox->replies =
      g_data_input_stream_new(g_io_stream_get_input_stream(G_IO_STREAM(firefox->connection)));
  json_node_unref(read_message(firefox));
}

MsTestBrowser *ms_test_firefox_new(bool prefers_dark) {
  if (!ms_test_need_program("firefox-esr"))
    return NULL;
  Firefox *firefox = g_new0(Firefox, 1);
  firefox->browser = (MsTestBrowser){.quit = quit,
                                     .resize = resize,
                                     .navigate = navigate,
                                     .evaluate = evaluate,
                                     .press = press,
                                     .drag = drag,
                                     .zoom_wheel = zoom_wheel,
                                     .capture = capture};
  launch(firefox, prefers_dark);
  order(&firefox->browser, "WebDriver:NewSession", "%s", "");
  return &firefox->browser;
}
