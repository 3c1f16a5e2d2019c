#include "widgets/ms-player-clock.h"

#include "model/ms-signals.h"

#define CLOCK_KEY "ms-player-clock"
/* A frame that comes late, or after the window was hidden, must not skip a step. */
#define LONGEST_TICK_SECONDS 0.1

typedef struct {
  MsPlayer *player;
  int64_t last_frame; /* 0 before the first. */
  bool ticking;
} Clock;

static gboolean tick(GtkWidget *widget, GdkFrameClock *frames, void *data) {
  Clock *clock = data;
  int64_t now = gdk_frame_clock_get_frame_time(frames);
  double seconds = clock->last_frame ? (double)(now - clock->last_frame) / G_USEC_PER_SEC : 0;
  clock->last_frame = now;
  ms_player_tick(clock->player, MIN(seconds, LONGEST_TICK_SECONDS));
  clock->ticking = ms_player_is_moving(clock->player);
  return clock->ticking;
}

static void wake(GtkWidget *widget) {
  Clock *clock = g_object_get_data(G_OBJECT(widget), CLOCK_KEY);
  if (clock->ticking || !ms_player_is_moving(clock->player))
    return;
  clock->ticking = true;
  clock->last_frame = 0;
  gtk_widget_add_tick_callback(widget, tick, clock, NULL);
}

static void free_clock(void *data) {
  g_object_unref(((Clock *)data)->player);
  g_free(data);
}

void ms_player_drive(MsPlayer *player, GtkWidget *widget) {
  Clock *clock = g_new0(Clock, 1);
  clock->player = g_object_ref(player);
  g_object_set_data_full(G_OBJECT(widget), CLOCK_KEY, clock, free_clock);
  ms_listen(player, "changed", wake, widget);
}
