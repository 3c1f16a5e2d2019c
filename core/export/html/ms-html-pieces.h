/* The pieces of markup that an HTML page is put together from. Each is sent once, however often it
 * shows, and all else refers to it by its number. data.js describes the JSON. */
#pragma once

#include "scene/output/ms-svg.h"

typedef struct MsHtmlPieces MsHtmlPieces;

MsHtmlPieces *ms_html_pieces_new(void);
void ms_html_pieces_free(MsHtmlPieces *pieces);

/* These add to a list, which ms_html_pieces_end_list() appends to `json` and starts afresh. */
void ms_html_pieces_add(MsHtmlPieces *pieces, const char *markup);
/* The arguments are escaped. */
void ms_html_pieces_add_markup(MsHtmlPieces *pieces, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The items of a scene, measured from `origin`. With `dated`, an opening says at which tick it was
 * drawn. Its plan must outlive the pieces. */
void ms_html_pieces_add_items(MsHtmlPieces *pieces, const MsScene *scene, MsPoint origin,
                              bool dated);
/* A scene as an `<svg>` element of its own size. */
void ms_html_pieces_add_scene(MsHtmlPieces *pieces, const MsScene *scene);
void ms_html_pieces_end_list(MsHtmlPieces *pieces, GString *json);

/* Appends the members "pieces", "openings" and "style". With `dark`, the style has its colours in
 * place of those of `palette` for a reader who prefers that. */
void ms_html_pieces_write(const MsHtmlPieces *pieces, GString *json, const MsPalette *palette,
                          const MsPalette *dark);

/* A JSON string of any bytes, which cannot end a `<script>` element. */
void ms_html_append_string(GString *json, const char *text);
void ms_html_append_rect(GString *json, MsRect rect);
/* A comma, unless the JSON has just opened an array or an object. */
GString *ms_html_separate(GString *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsHtmlPieces, ms_html_pieces_free)
