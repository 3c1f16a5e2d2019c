#include "export/ms-writers.h"

#include "base/ms-embedded.h"
#include "export/html/ms-html-data.h"
#include "export/ms-deflate.h"
#include "export/ms-markup.h"
#include "ms-export-resources.h"
#include "scene/output/ms-svg.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_PLAIN_BYTES = 400000, /* More data is packed, which a browser undoes in a moment. */
  SHA256_LENGTH = 32,
};

/* In the order in which they are joined. */
static const char *const scripts[] = {"data.js",      "picture.js", "pane.js",  "pointer.js",
                                      "selection.js", "opening.js", "player.js"};

static void append_resource(GString *out, const char *name) {
  g_autofree char *path = g_strconcat("/export/", name, NULL);
  g_autoptr(GBytes) bytes = ms_embedded_read(ms_export_get_resource, path);
  g_string_append(out, g_bytes_get_data(bytes, NULL));
}

static char *hash_script(const GString *script) {
  uint8_t digest[SHA256_LENGTH];
  size_t length = sizeof digest;
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (const guchar *)script->str, (gssize)script->len);
  g_checksum_get_digest(checksum, digest, &length);
  return g_base64_encode(digest, length);
}

static void write_colors(GString *out, const MsPalette *palette) {
  bool is_dark = palette->text > palette->block;
  g_string_append_printf(out,
                         ":root{color-scheme:%s;--background:#%08x;--block:#%08x;--text:#%08x;"
                         "--dim:#%08x;--rule:#%08x;--outline:#%08x;--focus:#%08x;--bad:#%08x}\n",
                         is_dark ? "dark" : "light", palette->background, palette->block,
                         palette->text, palette->dim, palette->rule, palette->outline,
                         palette->tones[MS_TONE_FOCUS].ink, palette->tones[MS_TONE_BAD].ink);
  for (MsTone tone = MS_TONE_MUTED; tone < (MsTone)MS_N_TONES; tone++)
    g_string_append_printf(out, ".tone-%u{color:#%08x;background:#%08x}", tone,
                           palette->tones[tone].ink, palette->tones[tone].wash);
}

/* Only this very script may run, so none could that was smuggled into a name. */
static void write_head(GString *out, const char *title, const GString *script,
                       const MsPalette *palette, const MsPalette *dark) {
  g_autofree char *hash = hash_script(script);
  ms_markup_begin(out, title, "player");
  ms_markup_append(out,
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n<style>\n",
                   hash);
  write_colors(out, palette);
  if (dark) {
    write_colors(g_string_append(out, "@media screen and (prefers-color-scheme:dark){"), dark);
    g_string_append(out, "}");
  }
  append_resource(g_string_append(out, MS_SVG_FONT_RULES "\n"), "player.css");
  g_string_append(out, "</style>\n</head>\n<body>\n");
}

/* For a preview in a mail program or a file manager, which runs no script. */
static void write_still(GString *out, const MsPageSequence *sequence, uint32_t stop) {
  g_autoptr(MsScene) scene = ms_page_sequence_draw(sequence, stop, 1);
  ms_svg_write(g_string_append(out, "<noscript>\n"), scene, NULL);
  g_string_append(out, "</noscript>");
}

static void write_transcript(GString *out, const MsPageSequence *sequence) {
  g_string_append(out, "<noscript><ol>\n");
  for (const MsStop *stop = sequence->stops; stop < sequence->stops + sequence->n_stops; stop++) {
    bool is_new = stop == sequence->stops || stop->view != stop[-1].view;
    g_string_append(out, "<li>");
    if (is_new && stop->step && stop->slide)
      ms_markup_append(out, "<b>%s</b> ", stop->title);
    ms_markup_append(out, "%s\n", ms_stop_sentence(stop));
    if (is_new && stop->view->speaker_notes)
      ms_markup_append(out, "<details><summary>%s</summary>%s</details>\n", _("Notes"),
                       stop->view->speaker_notes);
  }
  g_string_append(out, "</ol></noscript>");
}

static void write_button(GString *out, const char *id, const char *label, const char *sign) {
  ms_markup_append(out, "<button id=\"%s\" title=\"%s\" aria-label=\"%s\">%s</button>\n", id, label,
                   label, sign);
}

static void write_controls(GString *out, uint32_t first, uint32_t n_stops) {
  g_string_append(out, "<footer hidden>\n<p id=\"notes\" hidden></p>\n<nav>\n");
  write_button(out, "first", _("First Step (Home)"), "⇤");
  write_button(out, "previous", _("Previous Step (Left)"), "←");
  write_button(out, "next", _("Next Step (Right)"), "→");
  ms_markup_append(
      out,
      "<input id=\"position\" type=\"range\" min=\"1\" max=\"%u\" value=\"%u\" aria-label=\"%s\" "
      "autocomplete=\"off\">\n<output id=\"count\"></output>\n",
      n_stops, first + 1, _("Step"));
  write_button(out, "zoom-out", _("Zoom Out (−)"), "−");
  write_button(out, "zoom-in", _("Zoom In (+)"), "+");
  write_button(out, "fit", _("Show the Whole Graph, or the Step (0)"), C_("zoom", "Fit"));
  write_button(out, "show-notes", _("Speaker’s Notes (N)"), _("Notes"));
  g_string_append(out, "</nav>\n</footer>\n<div id=\"veil\" hidden></div>\n");
  g_string_append(out, "<div id=\"opening\" role=\"dialog\" hidden>");
  write_button(out, "close", _("Close (Escape)"), "×");
  g_string_append(out, "<pre></pre></div>\n");
}

static char *pack(const GString *data) {
  g_autoptr(GBytes) packed = ms_deflate(data, G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  return g_base64_encode(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
}

static void write_data(GString *out, const GString *data) {
  g_autofree char *packed = data->len > MOST_PLAIN_BYTES ? pack(data) : NULL;
  g_string_append_printf(out, "<script id=\"data\" type=\"application/%s\">",
                         packed ? "gzip" : "json");
  g_string_append(g_string_append(out, packed ? packed : data->str), "</script>\n");
}

bool ms_write_html(GString *out, const MsPageSequence *sequence, const char *title,
                   const MsExportOptions *options, GCancellable *cancellable, GError **error) {
  MsTheme theme = sequence->page.theme;
  const MsPalette *dark =
      theme == MS_THEME_LIGHT && !options->keeps_theme ? ms_palette(MS_THEME_DARK) : NULL;
  g_autoptr(GString) data = ms_html_data_new(sequence, dark, cancellable, error);
  if (!data)
    return false;
  g_autoptr(GString) script = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
    append_resource(script, scripts[i]);
  uint32_t first = MIN(options->opening, sequence->n_stops - 1);
  write_head(out, title, script, ms_palette(theme), dark);
  write_still(g_string_append(out, "<header></header>\n<main>"), sequence, first);
  g_string_append(out, "</main>\n<section id=\"caption\" aria-live=\"polite\">");
  if (!sequence->page.no_caption)
    write_transcript(out, sequence);
  g_string_append(out, "</section>\n<section id=\"legend\"></section>\n");
  write_controls(out, first, sequence->n_stops);
  write_data(out, data);
  g_string_append_printf(out, "<script>%s</script>\n</body>\n</html>\n", script->str);
  return true;
}
