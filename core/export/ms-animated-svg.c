#include "export/ms-writers.h"

#define TWEEN_SECONDS 0.7
#define LEAST_REST_SECONDS 1.2
#define LONGEST_REST_SECONDS 7.0
#define LETTERS_READ_PER_SECOND 28.0

/* When each frame begins, and last when the animation ends. */
typedef struct {
  const double *seconds;
  uint32_t n_frames;
} Timing;

static double rest_seconds(const MsStop *stop) {
  if (!stop->step)
    return LONGEST_REST_SECONDS / 2;
  double reading = (double)g_utf8_strlen(stop->step->sentence, -1) / LETTERS_READ_PER_SECOND;
  return CLAMP(reading, LEAST_REST_SECONDS, LONGEST_REST_SECONDS);
}

static double *time_frames(const MsPageSequence *sequence, const MsSvgAnimation *animation) {
  double *seconds = g_new0(double, ms_svg_animation_n_frames(animation) + 1);
  for (uint32_t i = 0; i < sequence->n_stops; i++) {
    const MsStopFrames *stop = ms_svg_animation_stop(animation, i);
    double tick = TWEEN_SECONDS / (stop->last_frame - stop->first_frame + 1);
    for (uint32_t frame = stop->first_frame; frame <= stop->last_frame; frame++)
      seconds[frame + 1] = seconds[frame] + tick;
    seconds[stop->last_frame + 1] += rest_seconds(&sequence->stops[i]);
  }
  return seconds;
}

static void append_number(GString *out, const char *before, const char *format, double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(g_string_append(out, before), g_ascii_formatd(text, sizeof text, format, value));
}

static void write_timer(GString *out, uint32_t from, uint32_t to, const void *data) {
  const Timing *timing = data;
  double total = timing->seconds[timing->n_frames];
  bool ends = to < timing->n_frames;
  g_string_append_printf(out,
                         "><animate attributeName=\"display\" values=\"%sinline%s\" keyTimes=\"0",
                         from > 0 ? "none;" : "", ends ? ";none" : "");
  if (from > 0)
    append_number(out, ";", "%.7f", timing->seconds[from] / total);
  if (ends)
    append_number(out, ";", "%.7f", timing->seconds[to] / total);
  append_number(out, "\" dur=\"", "%.2f", total);
  g_string_append(out, "s\" calcMode=\"discrete\" repeatCount=\"indefinite\"/>\n");
}

void ms_write_animated_svg(GString *out, const MsPageSequence *sequence,
                           const MsSvgAnimation *animation, const char *title) {
  g_autofree double *seconds = time_frames(sequence, animation);
  Timing timing = {seconds, ms_svg_animation_n_frames(animation)};
  ms_svg_animation_write(animation, out, title, timing.n_frames - 1, write_timer, &timing);
}
