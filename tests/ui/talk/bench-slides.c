/* Times the frames of a presentation in a real window that fills the screen.
 *
 *     GSK_RENDERER=cairo xvfb-run -s '-screen 0 1920x1080x24' bench-slides TALK.mirscope
 *
 * Each step of each slide plays in a few frames, and a frame lasts until the display has taken the
 * picture. It prints the share of frames within 16 ms, and the 95th percentile of this thread's
 * processor time. */
#include "canvas/ms-canvas.h"
#include "talk/ms-slide-view.h"
#include "talk/ms-talk-file.h"

#include <adwaita.h>
#include <time.h>

#define FRAME_MS 16.0

enum {
  FRAMES_PER_STEP = 8
};

typedef struct {
  double wall;
  double processor;
} Times;

typedef struct {
  GArray *frames; /* Of Times. */
  Times start;
  bool timing;
} Run;

static Times now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (Times){.wall = (double)g_get_monotonic_time() / 1e3,
                 .processor = (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6};
}

static void on_begun(GdkFrameClock *clock, Run *run) {
  run->start = now();
}

static void on_painted(GdkFrameClock *clock, Run *run) {
  gdk_display_sync(gdk_display_get_default());
  Times end = now();
  Times frame = {end.wall - run->start.wall, end.processor - run->start.processor};
  if (run->timing)
    g_array_append_val(run->frames, frame);
  run->timing = false;
}

static void play_slide(Run *run, MsSlideView *view, MsDeck *deck, uint32_t index) {
  while (!ms_deck_get_slide(deck, index))
    g_main_context_iteration(NULL, TRUE);
  const MsComposedSlide *slide = ms_deck_get_slide(deck, index);
  for (uint32_t stop = 0; stop < ms_composed_slide_n_stops(slide); stop++) {
    for (int frame = 1; frame <= FRAMES_PER_STEP && ms_composed_slide_animates(slide, stop);
         frame++) {
      ms_slide_view_show(view, (MsTalkPosition){index, stop}, (double)frame / FRAMES_PER_STEP);
      for (run->timing = true; run->timing;)
        g_main_context_iteration(NULL, TRUE);
    }
  }
}

static int by_processor_time(const void *a, const void *b) {
  double x = ((const Times *)a)->processor;
  double y = ((const Times *)b)->processor;
  return (x > y) - (x < y);
}

static void report(GArray *frames) {
  uint32_t n_quick = 0;
  for (uint32_t i = 0; i < frames->len; i++)
    n_quick += g_array_index(frames, Times, i).wall <= FRAME_MS;
  g_array_sort(frames, by_processor_time);
  g_print("%u frames, within 16 ms %.1f%%, processor %.1f ms\n", frames->len,
          100.0 * n_quick / frames->len,
          g_array_index(frames, Times, frames->len * 95 / 100).processor);
}

static GtkWidget *fill_screen(GtkWidget *child) {
  GdkRectangle screen;
  g_autoptr(GdkMonitor) monitor =
      g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
  gdk_monitor_get_geometry(monitor, &screen);
  GtkWidget *window =
      g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "child", child, "default-width",
                   screen.width, "default-height", screen.height, NULL);
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

int main(int argc, char **argv) {
  g_autoptr(MsTalk) talk = argc == 2 ? ms_talk_open(argv[1], NULL) : NULL;
  if (!talk) {
    g_printerr("usage: bench-slides TALK.mirscope\n");
    return 2;
  }
  adw_init();
  /* The program has one, which tunes the allocator for frames. */
  g_type_class_unref(g_type_class_ref(MS_TYPE_CANVAS));
  g_autoptr(MsDeck) deck = ms_deck_new(talk);
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(Times));
  Run run = {.frames = frames};
  MsSlideView *view = g_object_new(MS_TYPE_SLIDE_VIEW, NULL);
  ms_slide_view_set_deck(view, deck);
  GtkWidget *window = fill_screen(GTK_WIDGET(view));
  g_signal_connect(gtk_widget_get_frame_clock(window), "before-paint", G_CALLBACK(on_begun), &run);
  g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", G_CALLBACK(on_painted), &run);
  for (uint32_t i = 0; i < talk->n_slides; i++)
    play_slide(&run, view, deck, i);
  if (frames->len > 0)
    report(frames);
  gtk_window_destroy(GTK_WINDOW(window));
  return 0;
}
