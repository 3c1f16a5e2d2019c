/* Usage: bench-window launch|stall|find|steps FILE. Needs a display.
 *
 *   launch  starts as the program does, and exits once the graph's final layout is drawn: time it
 *   stall   opens FILE in a window that is up, and prints the main loop's longest turn
 *   find    prints how long it takes from a search for “exec” to the picture of its first match
 *   steps   prints how long it takes from one pass of FILE to the picture of the next */
#include "ms-ui-test.h"
#include "window/ms-application.h"

#include <sys/resource.h>
#include <time.h>

typedef struct {
  double longest;
  double longest_cpu; /* The main thread's own time, which other programs do not stretch. */
} Turns;

static double milliseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void turn(Turns *turns) {
  double start = milliseconds(CLOCK_MONOTONIC);
  double start_cpu = milliseconds(CLOCK_THREAD_CPUTIME_ID);
  bool worked = g_main_context_iteration(NULL, FALSE);
  turns->longest = MAX(turns->longest, milliseconds(CLOCK_MONOTONIC) - start);
  turns->longest_cpu = MAX(turns->longest_cpu, milliseconds(CLOCK_THREAD_CPUTIME_ID) - start_cpu);
  if (!worked)
    g_usleep(200);
}

static void run_for(Turns *turns, double duration) {
  for (double end = milliseconds(CLOCK_MONOTONIC) + duration; milliseconds(CLOCK_MONOTONIC) < end;)
    turn(turns);
}

static void set_flag(bool *flag) {
  *flag = true;
}

static void wait_for_picture(MsWindow *window, Turns *turns) {
  MsCanvas *canvas = ms_window_get_canvas(window, 0);
  while (!ms_canvas_get_stage(canvas) || !ms_canvas_is_ready(canvas) ||
         ms_navigator_is_busy(ms_window_get_navigator(window))) {
    const GError *error = ms_document_get_error(ms_window_get_document(window));
    if (error)
      g_error("%s", error->message);
    turn(turns);
  }
  bool painted = false;
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &painted);
  gtk_widget_queue_draw(GTK_WIDGET(canvas));
  while (!painted)
    turn(turns);
  g_signal_handler_disconnect(clock, handler);
}

static void measure_stall(MsWindow *window, const char *const *paths) {
  run_for(&(Turns){0}, 1000);
  Turns turns = {0};
  double start = milliseconds(CLOCK_MONOTONIC);
  ms_window_open_files(window, paths);
  turns.longest = milliseconds(CLOCK_MONOTONIC) - start;
  wait_for_picture(window, &turns);
  double opening = milliseconds(CLOCK_MONOTONIC) - start;
  run_for(&turns, 3000);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  g_print("graph after %.0f ms; longest stall %.1f ms (%.1f ms of CPU); peak memory %ld MB\n",
          opening, turns.longest, turns.longest_cpu, usage.ru_maxrss / 1000);
}

static void measure_find(MsWindow *window) {
  ms_ui_test_settle(window);
  MsCanvas *canvas = ms_window_get_canvas(window, 0);
  double start = milliseconds(CLOCK_MONOTONIC);
  ms_canvas_set_search(canvas, "exec");
  ms_canvas_next_match(canvas, false);
  ms_ui_test_wait(ms_canvas_count_matches(canvas, NULL) > 0);
  wait_for_picture(window, &(Turns){0});
  g_print("%u matches after %.1f ms\n", ms_canvas_count_matches(canvas, NULL),
          milliseconds(CLOCK_MONOTONIC) - start);
}

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure_steps(MsWindow *window) {
  ms_ui_test_settle(window);
  MsNavigator *navigator = ms_window_get_navigator(window);
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  for (size_t last = MS_NO_ENTRY; last != ms_navigator_get_chosen(navigator);) {
    last = ms_navigator_get_chosen(navigator);
    run_for(&(Turns){0}, 400);
    double start = milliseconds(CLOCK_MONOTONIC);
    g_action_group_activate_action(G_ACTION_GROUP(window), "next-pass", NULL);
    wait_for_picture(window, &(Turns){0});
    double time = milliseconds(CLOCK_MONOTONIC) - start;
    g_array_append_val(times, time);
  }
  g_array_sort(times, compare_times);
  g_print("%u passes: median %.1f ms, slowest %.1f ms\n", times->len,
          g_array_index(times, double, times->len / 2),
          g_array_index(times, double, times->len - 1));
}

int main(int argc, char **argv) {
  if (argc != 3) {
    g_printerr("usage: bench-window launch|stall|find|steps FILE\n");
    return 2;
  }
  g_setenv("GSETTINGS_SCHEMA_DIR", MS_SCHEMA_FOLDER, TRUE);
  g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
  MsApplication *application = ms_application_new();
  g_application_register(G_APPLICATION(application), NULL, NULL);
  MsWindow *window = ms_window_new(GTK_APPLICATION(application));
  const char *const paths[] = {argv[2], NULL};
  bool stall = g_str_equal(argv[1], "stall");
  if (!stall)
    ms_window_open_files(window, paths);
  gtk_window_present(GTK_WINDOW(window));

  if (stall)
    measure_stall(window, paths);
  else
    wait_for_picture(window, &(Turns){0});
  if (g_str_equal(argv[1], "find"))
    measure_find(window);
  if (g_str_equal(argv[1], "steps"))
    measure_steps(window);
  return 0;
}
