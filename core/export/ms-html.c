#include "export/ms-writers.h"

#include "ms-export-resources.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void append_resource(GString *out, const char *path) {
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ms_export_get_resource(), path, 0, NULL);
  g_string_append(out, g_bytes_get_data(bytes, NULL));
}

/* Every string argument is escaped. */
G_GNUC_PRINTF(2, 3)
static void append_markup(GString *out, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, args);
  va_end(args);
  g_string_append(out, markup);
}

static void write_timer(GString *out, uint32_t from, uint32_t to, const void *data) {
  g_string_append_printf(out, " data-frames=\"%u %u\">\n", from, to);
}

static void write_head(GString *out, const char *title, MsColor background) {
  bool dark = background && (background >> 24) < 0x80;
  append_markup(out,
                "<!DOCTYPE html>\n<html class=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                "<title>%s</title>\n<style>\n:root { background: #%08x; }\n",
                dark ? "dark" : "light", title, background);
  append_resource(out, "/export/player.css");
  g_string_append(out, "</style>\n</head>\n<body>\n");
}

/* The script reads the shots from this list, so no text of the user's goes into the script. */
static void write_shots(GString *out, const MsReel *reel, const MsFilm *film) {
  g_string_append(out, "<ol id=\"shots\" hidden>\n");
  for (uint32_t i = 0; i < ms_reel_n_shots(reel); i++) {
    const MsShot *shot = ms_reel_shot(reel, i);
    const MsFilmShot *frames = ms_film_shot(film, i);
    append_markup(out,
                  "<li data-clip=\"%u\" data-first=\"%u\" data-last=\"%u\" data-width=\"%ld\" "
                  "data-height=\"%ld\"><p>%s</p><p>%s</p></li>\n",
                  shot->clip, frames->first_frame, frames->last_frame, lround(frames->size.width),
                  lround(frames->size.height), shot->step ? shot->step->sentence : shot->title,
                  shot->speaker_notes ? shot->speaker_notes : "");
  }
  g_string_append(out, "</ol>\n");
}

static void write_controls(GString *out, uint32_t first, uint32_t n_shots) {
  append_markup(
      out,
      "<footer>\n<p id=\"notes\" hidden></p>\n<nav>\n"
      "<button id=\"previous\" aria-label=\"%s\">←</button>\n"
      "<button id=\"next\" aria-label=\"%s\">→</button>\n"
      "<input id=\"position\" type=\"range\" min=\"1\" max=\"%u\" value=\"%u\" aria-label=\"%s\">\n"
      "<output id=\"count\"></output>\n<button id=\"show-notes\" hidden>%s</button>\n"
      "<small>%s</small>\n</nav>\n</footer>\n",
      _("Previous Step"), _("Next Step"), n_shots, first + 1, _("Step"), _("Notes"),
      _("← and → step; Home starts again"));
}

void ms_write_html(GString *out, const MsReel *reel, const MsFilm *film, const char *title,
                   const MsExportOptions *options) {
  uint32_t first = MIN(options->opening, ms_reel_n_shots(reel) - 1);
  write_head(out, title, ms_film_background(film));
  g_string_append(out, "<main>\n");
  ms_film_write(film, out, NULL, ms_film_shot(film, first)->last_frame, write_timer, NULL);
  g_string_append(out, "</main>\n");
  write_shots(out, reel, film);
  g_string_append_printf(out, "<p id=\"spoken\" aria-live=\"polite\"%s></p>\n",
                         options->page.no_caption ? " hidden" : "");
  write_controls(out, first, ms_reel_n_shots(reel));
  g_string_append(out, "<script>\n");
  append_resource(out, "/export/player.js");
  g_string_append(out, "</script>\n</body>\n</html>\n");
}
