#include "export/ms-writers.h"

#include "export/ms-frames.h"
#include "export/ms-svg-animation.h"

#define TWEEN_SECONDS 0.7
#define LEAST_REST_SECONDS 1.2
#define LONGEST_REST_SECONDS 7.0
#define LETTERS_READ_PER_SECOND 28.0

static double rest_seconds(const MsStop *stop) {
  if (!stop->step)
    return LONGEST_REST_SECONDS / 2;
  double reading = (double)g_utf8_strlen(ms_stop_sentence(stop), -1) / LETTERS_READ_PER_SECOND;
  return CLAMP(reading, LEAST_REST_SECONDS, LONGEST_REST_SECONDS);
}

bool ms_write_animated_svg(GString *out, const MsPageSequence *sequence, const char *title,
                           GCancellable *cancellable, GError **error) {
  g_autoptr(MsSvgAnimation) animation = ms_svg_animation_new();
  for (uint32_t i = 0; i < sequence->n_stops; i++) {
    const MsStop *stop = &sequence->stops[i];
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return false;
    if (i > 0 && stop->view != stop[-1].view)
      ms_svg_animation_cut(animation);
    uint32_t n_frames = ms_stop_count_frames(sequence, stop);
    for (uint32_t frame = 1; frame <= n_frames; frame++) {
      g_autoptr(MsScene) scene = ms_page_sequence_draw(sequence, i, (double)frame / n_frames);
      double rest = frame == n_frames ? rest_seconds(stop) : 0;
      ms_svg_animation_add_frame(animation, scene, TWEEN_SECONDS / n_frames + rest);
    }
  }
  ms_svg_animation_write(animation, out, title);
  return true;
}
