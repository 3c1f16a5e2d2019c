#include "export/html/ms-html-pieces.h"

#include "base/ms-put.h"
#include "export/ms-markup.h"
#include "scene/ms-draw.h"
#include "scene/parts/ms-opening.h"

struct MsHtmlPieces {
  MsArena *arena;
  MsSvgStyles *styles;
  GHashTable *numbers; /* Of markup, from 1. */
  GString *pieces;     /* These two are JSON arrays that are still open. */
  GString *openings;
  GHashTable *opening_numbers; /* Likewise, of MsOpenings. */
  GArray *list;
  GString *scratch;
};

static guint hash_opening(const void *key) {
  const MsOpening *opening = key;
  return g_direct_hash(opening->plan) + opening->box * 2654435761U + opening->entry;
}

static gboolean same_opening(const void *first, const void *second) {
  const MsOpening *a = first, *b = second;
  return a->plan == b->plan && a->box == b->box && a->entry == b->entry;
}

MsHtmlPieces *ms_html_pieces_new(void) {
  MsHtmlPieces *pieces = g_new(MsHtmlPieces, 1);
  *pieces = (MsHtmlPieces){.arena = ms_arena_new(),
                           .styles = ms_svg_styles_new(),
                           .numbers = g_hash_table_new(g_str_hash, g_str_equal),
                           .pieces = g_string_new("["),
                           .openings = g_string_new("["),
                           .opening_numbers = g_hash_table_new(hash_opening, same_opening),
                           .list = g_array_new(false, false, sizeof(uint32_t)),
                           .scratch = g_string_new(NULL)};
  return pieces;
}

void ms_html_pieces_free(MsHtmlPieces *pieces) {
  g_string_free(pieces->scratch, true);
  g_array_unref(pieces->list);
  g_hash_table_unref(pieces->opening_numbers);
  g_string_free(pieces->openings, true);
  g_string_free(pieces->pieces, true);
  g_hash_table_unref(pieces->numbers);
  ms_svg_styles_free(pieces->styles);
  ms_arena_unref(pieces->arena);
  g_free(pieces);
}

GString *ms_html_separate(GString *json) {
  return strchr("[{", json->str[json->len - 1]) ? json : g_string_append_c(json, ',');
}

/* In markup of our own, a "<" begins a tag, and none is a script's or a comment. */
static void append_quoted(GString *json, const char *text, bool is_markup) {
  g_string_append_c(json, '"');
  for (const char *at = text; *at; at++) {
    if (*at == '"' || *at == '\\')
      g_string_append_c(g_string_append_c(json, '\\'), *at);
    else if ((guchar)*at < ' ' || (*at == '<' && !is_markup))
      g_string_append_printf(json, "\\u%04x", *at);
    else
      g_string_append_c(json, *at);
  }
  g_string_append_c(json, '"');
}

void ms_html_append_string(GString *json, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  append_quoted(json, valid, false);
}

void ms_html_append_rect(GString *json, MsRect rect) {
  ms_svg_append_number(ms_put(json, "["), rect.x);
  ms_svg_append_number(ms_put(json, ","), rect.y);
  ms_svg_append_number(ms_put(json, ","), rect.width);
  ms_svg_append_number(ms_put(json, ","), rect.height);
  ms_put(json, "]");
}

void ms_html_pieces_add(MsHtmlPieces *pieces, const char *markup) {
  uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(pieces->numbers, markup));
  if (number == 0) {
    number = g_hash_table_size(pieces->numbers) + 1;
    g_hash_table_insert(pieces->numbers, ms_arena_strdup(pieces->arena, markup),
                        GUINT_TO_POINTER(number));
    append_quoted(ms_html_separate(pieces->pieces), markup, true);
  }
  g_array_append_vals(pieces->list, &(uint32_t){number - 1}, 1);
}

void ms_html_pieces_add_markup(MsHtmlPieces *pieces, const char *format, ...) {
  va_list args;
  va_start(args, format);
  ms_markup_append_valist(g_string_truncate(pieces->scratch, 0), format, args);
  va_end(args);
  ms_html_pieces_add(pieces, pieces->scratch->str);
}

static void write_opening(GString *json, const MsOpening *opening) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GArray) lines = ms_opening_lines(opening, arena);
  ms_put(ms_html_separate(json), "[");
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsOpeningLine *line = &g_array_index(lines, MsOpeningLine, i);
    ms_html_append_string(ms_put(ms_html_separate(json), "["), line->text);
    if (line->life.born > 0 || line->life.died != MS_NEVER)
      g_string_append_printf(json, ",%u", line->life.born);
    if (line->life.died != MS_NEVER)
      g_string_append_printf(json, ",%u", line->life.died);
    ms_put(json, "]");
  }
  ms_put(json, "]");
}

static uint32_t number_opening(MsHtmlPieces *pieces, const MsOpening *opening) {
  uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(pieces->opening_numbers, opening));
  if (number == 0) {
    number = g_hash_table_size(pieces->opening_numbers) + 1;
    g_hash_table_insert(pieces->opening_numbers,
                        ms_arena_memdup(pieces->arena, opening, sizeof *opening),
                        GUINT_TO_POINTER(number));
    write_opening(pieces->openings, opening);
  }
  return number - 1;
}

/* `tag` is that of a group, without its line's end. */
static void add_opening(MsHtmlPieces *pieces, GString *tag, const MsOpening *opening, bool dated) {
  g_string_append_printf(g_string_truncate(tag, tag->len - 1), " tabindex=\"0\" data-opens=\"%u\"",
                         number_opening(pieces, opening));
  if (dated)
    g_string_append_printf(tag, " data-tick=\"%u\"", opening->tick);
  ms_put(tag, ">");
}

/* A graph's items are measured from its own origin, so they stay the same as the camera moves. */
static void shift_graph(MsSvgWriter *writer, MsPoint origin) {
  ms_svg_append_number(ms_put(writer->out, "<g transform=\"translate("),
                       origin.x - writer->origin.x);
  ms_svg_append_number(ms_put(writer->out, " "), origin.y - writer->origin.y);
  ms_put(writer->out, ")\">");
  writer->origin = origin;
}

void ms_html_pieces_add_items(MsHtmlPieces *pieces, const MsScene *scene, MsPoint origin,
                              bool dated) {
  MsSvgWriter writer = {.out = pieces->scratch, .styles = pieces->styles, .origin = origin};
  int depth_in_graph = 0;
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    GString *markup = g_string_truncate(writer.out, 0);
    if (item->kind == MS_ITEM_END && depth_in_graph > 0 && --depth_in_graph == 0) {
      ms_put(markup, "</g>");
      writer.origin = origin;
    }
    ms_svg_write_item(&writer, item);
    g_string_truncate(markup, markup->len - 1);
    if (item->kind == MS_ITEM_BEGIN && item->group.opening)
      add_opening(pieces, markup, item->group.opening, dated);
    if (item->kind == MS_ITEM_BEGIN && (depth_in_graph > 0 || ms_item_begins_graph(item)) &&
        depth_in_graph++ == 0)
      shift_graph(&writer, item->group.origin);
    ms_html_pieces_add(pieces, markup->str);
  }
}

void ms_html_pieces_add_scene(MsHtmlPieces *pieces, const MsScene *scene) {
  unsigned width = (unsigned)scene->bounds.width + 1;
  unsigned height = (unsigned)scene->bounds.height + 1;
  ms_html_pieces_add_markup(pieces, "<svg width=\"%u\" height=\"%u\">", width, height);
  ms_html_pieces_add_items(pieces, scene, (MsPoint){scene->bounds.x, scene->bounds.y}, false);
  ms_html_pieces_add(pieces, "</svg>");
}

void ms_html_pieces_end_list(MsHtmlPieces *pieces, GString *json) {
  const uint32_t *numbers = (const uint32_t *)(void *)pieces->list->data;
  ms_put(json, "[");
  for (uint32_t i = 0, end; i < pieces->list->len; i = end) {
    end = i + 1;
    while (end < pieces->list->len && numbers[end] == numbers[end - 1] + 1)
      end++;
    ms_svg_append_number(ms_html_separate(json), numbers[i]);
    if (end - i > 1)
      ms_svg_append_number(ms_put(json, ",-"), end - i - 1);
  }
  ms_put(json, "]");
  g_array_set_size(pieces->list, 0);
}

void ms_html_pieces_write(const MsHtmlPieces *pieces, GString *json, const MsPalette *palette,
                          const MsPalette *dark) {
  ms_put(ms_put(ms_put(ms_html_separate(json), "\"pieces\":"), pieces->pieces->str), "]");
  ms_put(ms_put(ms_put(json, ",\"openings\":"), pieces->openings->str), "]");
  ms_svg_styles_write(pieces->styles, ms_put(json, ",\"style\":\""));
  if (dark) {
    ms_put(json, "@media screen and (prefers-color-scheme:dark){");
    ms_svg_styles_write_recolored(pieces->styles, json, palette, dark);
    ms_put(json, "}");
  }
  ms_put(json, "\"");
}
