#include "export/ms-writers.h"

#include "export/ms-markup.h"
#include "ms-export-resources.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void append_resource(GString *out, const char *path) {
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ms_export_get_resource(), path, 0, NULL);
  g_string_append(out, g_bytes_get_data(bytes, NULL));
}

static void write_timer(GString *out, uint32_t from, uint32_t to, const void *data) {
  g_string_append_printf(out, " data-frames=\"%u %u\">\n", from, to);
}

static void write_head(GString *out, const char *title, MsColor background) {
  bool dark = background && (background >> 24) < 0x80;
  ms_markup_begin(out, title, dark ? "dark" : "light");
  ms_markup_append(out,
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                   "<style>\n:root { background: #%08x; }\n",
                   background);
  append_resource(out, "/export/player.css");
  g_string_append(out, "</style>\n</head>\n<body>\n");
}

/* The script reads the stops from this list, so no text of the user's goes into the script. */
static void write_stops(GString *out, const MsPageSequence *sequence,
                        const MsSvgAnimation *animation) {
  g_string_append(out, "<ol id=\"stops\" hidden>\n");
  for (uint32_t i = 0; i < sequence->n_stops; i++) {
    const MsStop *stop = &sequence->stops[i];
    const MsStopFrames *frames = ms_svg_animation_stop(animation, i);
    ms_markup_append(out,
                     "<li data-view=\"%u\" data-first=\"%u\" data-last=\"%u\" data-width=\"%ld\" "
                     "data-height=\"%ld\"><p>%s</p><p>%s</p></li>\n",
                     (unsigned)(stop->view - sequence->views), frames->first_frame,
                     frames->last_frame, lround(frames->size.width), lround(frames->size.height),
                     stop->step ? stop->step->sentence : stop->title,
                     stop->view->speaker_notes ? stop->view->speaker_notes : "");
  }
  g_string_append(out, "</ol>\n");
}

static void write_controls(GString *out, uint32_t first, uint32_t n_stops) {
  ms_markup_append(
      out,
      "<footer>\n<p id=\"notes\" hidden></p>\n<nav>\n"
      "<button id=\"previous\" aria-label=\"%s\">←</button>\n"
      "<button id=\"next\" aria-label=\"%s\">→</button>\n"
      "<input id=\"position\" type=\"range\" min=\"1\" max=\"%u\" value=\"%u\" aria-label=\"%s\">\n"
      "<output id=\"count\"></output>\n<button id=\"show-notes\" hidden>%s</button>\n"
      "<small>%s</small>\n</nav>\n</footer>\n",
      _("Previous Step"), _("Next Step"), n_stops, first + 1, _("Step"), _("Notes"),
      _("← and → step; Home starts again"));
}

void ms_write_html(GString *out, const MsPageSequence *sequence, const MsSvgAnimation *animation,
                   const char *title, const MsExportOptions *options) {
  uint32_t first = MIN(options->opening, sequence->n_stops - 1);
  write_head(out, title, ms_svg_animation_background(animation));
  g_string_append(out, "<main>\n");
  ms_svg_animation_write(animation, out, NULL, ms_svg_animation_stop(animation, first)->last_frame,
                         write_timer, NULL);
  g_string_append(out, "</main>\n");
  write_stops(out, sequence, animation);
  g_string_append_printf(out, "<p id=\"spoken\" aria-live=\"polite\"%s></p>\n",
                         options->page.no_caption ? " hidden" : "");
  write_controls(out, first, sequence->n_stops);
  g_string_append(out, "<script>\n");
  append_resource(out, "/export/player.js");
  g_string_append(out, "</script>\n</body>\n</html>\n");
}
