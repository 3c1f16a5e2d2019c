/* Times the canvas's frames in a real window while it pans, zooms and plays steps.
 *
 *     GSK_RENDERER=cairo xvfb-run -s '-screen 0 1440x900x24' bench-frames [--form FORM] [FILE.mir…]
 *
 * Without files it makes a function of 10,000 blocks and one with a block of 50,000 instructions. A
 * frame lasts from the frame clock's update until the display has taken the picture. The columns
 * are the input, the zoom, what moves, the median and 95th percentile in ms, the share of frames
 * within 16 ms, and the 95th percentile of this thread's processor time. */
#include "canvas/ms-canvas.h"
#include "mir/file/ms-module.h"
#include "ms-sample-stage.h"

#include <adwaita.h>
#include <math.h>
#include <time.h>

enum {
  WIDTH = 1280,
  HEIGHT = 800,
  N_FRAMES = 60,
  N_STEPS = 2000,
  FRAMES_PER_STEP = 12,
};

typedef enum {
  MOTION_PAN,
  MOTION_ZOOM,
  MOTION_STEPS,
} Motion;

typedef struct {
  MsCanvas *canvas;
  Motion motion;
  MsCamera start;
  int frame;
  bool timing;
  double wall[N_FRAMES];
  double processor[N_FRAMES];
} Run;

static double now_ms(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, void *data) {
  Run *run = data;
  if (run->frame == N_FRAMES)
    return G_SOURCE_CONTINUE;
  run->timing = true;
  run->wall[run->frame] = -now_ms(CLOCK_MONOTONIC);
  run->processor[run->frame] = -now_ms(CLOCK_THREAD_CPUTIME_ID);
  MsCamera camera = run->start;
  if (run->motion == MOTION_PAN)
    camera.center.y += 9 * (run->frame + 1) / camera.zoom;
  if (run->motion == MOTION_ZOOM)
    camera.zoom *= pow(1.012, run->frame - N_FRAMES / 2.0);
  if (run->motion == MOTION_STEPS)
    ms_canvas_set_moment(run->canvas,
                         (MsMoment){MS_VIEW_DIFF, N_STEPS / 2 + run->frame / FRAMES_PER_STEP,
                                    (run->frame % FRAMES_PER_STEP + 1.0) / FRAMES_PER_STEP});
  ms_canvas_steer(run->canvas, camera, false);
  return G_SOURCE_CONTINUE;
}

static void on_painted(GdkFrameClock *clock, Run *run) {
  if (!run->timing)
    return;
  gdk_display_sync(gdk_display_get_default());
  run->timing = false;
  run->wall[run->frame] += now_ms(CLOCK_MONOTONIC);
  run->processor[run->frame++] += now_ms(CLOCK_THREAD_CPUTIME_ID);
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns how many frames were on time. */
static int measure(MsCanvas *canvas, const char *input, MsCamera camera, Motion motion) {
  static const char *const motions[] = {"pan", "zoom", "steps"};
  Run run = {canvas, motion, camera};
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(canvas));
  guint tick = gtk_widget_add_tick_callback(GTK_WIDGET(canvas), on_tick, &run, NULL);
  gulong painted = g_signal_connect(clock, "after-paint", G_CALLBACK(on_painted), &run);
  while (run.frame < N_FRAMES)
    g_main_context_iteration(NULL, true);
  g_signal_handler_disconnect(clock, painted);
  gtk_widget_remove_tick_callback(GTK_WIDGET(canvas), tick);

  qsort(run.wall, N_FRAMES, sizeof(double), ascending);
  qsort(run.processor, N_FRAMES, sizeof(double), ascending);
  int on_time = 0;
  while (on_time < N_FRAMES && run.wall[on_time] <= 16)
    on_time++;
  int high = N_FRAMES * 95 / 100 - 1;
  g_print("%s\t%.2g\t%s\t%.1f\t%.1f\t%d%%\t%.1f\n", input, camera.zoom, motions[motion],
          run.wall[N_FRAMES / 2], run.wall[high], 100 * on_time / N_FRAMES, run.processor[high]);
  return on_time;
}

static void bench(MsCanvas *canvas, const char *input, MsFunction *function) {
  g_autoptr(MsStage) stage = ms_sample_stage(function, N_STEPS, 1);
  ms_canvas_set_stage(canvas, NULL);
  ms_canvas_set_stage(canvas, stage);
  ms_canvas_set_moment(canvas, (MsMoment){MS_VIEW_DIFF, N_STEPS / 2, 1});
  while (!ms_canvas_is_ready(canvas))
    g_main_context_iteration(NULL, true);

  MsRect bounds = ms_placement_bounds(ms_canvas_get_placement(canvas));
  MsPoint step = ms_canvas_get_camera(canvas).center;
  double zooms[] = {1, 0.5, 0.3, 0.1, 0.02, MIN(WIDTH / bounds.width, HEIGHT / bounds.height)};
  /* A listing is never smaller than half its size. */
  if (ms_canvas_get_options(canvas)->form == MS_FORM_LISTING)
    memcpy(zooms, (double[]){1, 0.72, 0.5, 1.5, 2, 0.6}, sizeof zooms);
  int on_time = 0;
  int frames = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
    MsCamera camera = {i + 1 < G_N_ELEMENTS(zooms) ? step : ms_rect_center(bounds), zooms[i]};
    for (Motion motion = MOTION_PAN; motion <= MOTION_STEPS; motion++, frames += N_FRAMES)
      on_time += measure(canvas, input, camera, motion);
  }
  g_print("%s\tall\tall\t\t\t%.1f%%\n", input, 100.0 * on_time / frames);
}

static bool bench_file(MsCanvas *canvas, const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsModule) module = ms_module_open(path, NULL, &error);
  g_autoptr(MsFunction) function = module && ms_module_n_functions(module) > 0
                                       ? ms_module_read_function(module, 0, &error)
                                       : NULL;
  g_autofree char *name = g_path_get_basename(path);
  if (function)
    bench(canvas, name, function);
  else
    g_printerr("%s: %s\n", path, error ? error->message : "no function");
  return function != NULL;
}

int main(int argc, char **argv) {
  gtk_disable_setlocale();
  adw_init();
  MsCanvas *canvas = MS_CANVAS(ms_canvas_new());
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", canvas, "decorated", false,
                                   "default-width", WIDTH, "default-height", HEIGHT, NULL);
  MsViewOptions options = {.unfold_all = true};
  if (argc > 2 && g_str_equal(argv[1], "--form")) {
    while (ms_form_names[options.form] && !g_str_equal(ms_form_names[options.form], argv[2]))
      options.form++;
    if (!ms_form_names[options.form])
      g_error("There is no form “%s”", argv[2]);
    argc -= 2;
    argv += 2;
  }
  ms_canvas_set_options(canvas, &options);
  gtk_window_present(window);
  while (gtk_widget_get_width(GTK_WIDGET(canvas)) == 0)
    g_main_context_iteration(NULL, true);

  bool fine = true;
  for (int i = 1; i < argc; i++)
    fine &= bench_file(canvas, argv[i]);
  if (argc == 1) {
    g_autoptr(MsFunction) many = ms_sample_function(10000, 8);
    g_autoptr(MsFunction) tall = ms_sample_function(1, 50000);
    bench(canvas, "10,000 blocks", many);
    bench(canvas, "50,000 instructions", tall);
  }
  gtk_window_destroy(window);
  return fine ? 0 : 2;
}
