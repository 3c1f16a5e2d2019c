#include "export/html/ms-html-picture.h"

#include "base/ms-put.h"
#include "scene/parts/ms-parts.h"

/* The JSON of a part's versions so far. */
typedef struct {
  GString *json;
  size_t latest; /* Where the last one starts, after its frame. */
} Versions;

struct MsHtmlPicture {
  MsHtmlPieces *pieces;
  MsParts *parts; /* NULL if it is flat. */
  MsRect bounds;
  bool is_listing;
  uint32_t n_frames;
  uint32_t legend;
  GArray *versions; /* By part. */
  GString *scratch;
};

static void clear_versions(void *data) {
  g_string_free(((Versions *)data)->json, true);
}

MsHtmlPicture *ms_html_picture_new_flat(MsHtmlPieces *pieces) {
  MsHtmlPicture *picture = g_new(MsHtmlPicture, 1);
  *picture = (MsHtmlPicture){.pieces = pieces,
                             .versions = g_array_new(false, false, sizeof(Versions)),
                             .scratch = g_string_new(NULL)};
  g_array_set_clear_func(picture->versions, clear_versions);
  return picture;
}

MsHtmlPicture *ms_html_picture_new_graph(MsHtmlPieces *pieces, const MsPlacement *placement,
                                         const MsLook *look) {
  MsHtmlPicture *picture = ms_html_picture_new_flat(pieces);
  picture->parts = ms_parts_new(placement, look);
  picture->bounds = ms_placement_bounds(placement);
  picture->is_listing = ms_placement_form(placement) == MS_FORM_LISTING;
  return picture;
}

void ms_html_picture_free(MsHtmlPicture *picture) {
  g_clear_pointer(&picture->parts, ms_parts_free);
  g_array_unref(picture->versions);
  g_string_free(picture->scratch, true);
  g_free(picture);
}

/* The first frame brings all parts, in their order. */
static void add_part(const MsDrawnPart *part, void *data) {
  MsHtmlPicture *picture = data;
  if (picture->n_frames == 0)
    g_array_append_vals(picture->versions, &(Versions){.json = g_string_new("[")}, 1);
  Versions *versions = &g_array_index(picture->versions, Versions, part->index);
  GString *version = g_string_truncate(picture->scratch, 0);
  ms_html_pieces_add_items(picture->pieces, part->scene, part->origin, !picture->parts);
  ms_svg_append_number(version, part->advance);
  ms_html_pieces_end_list(picture->pieces, ms_put(version, ","));
  ms_put(version, "]");
  picture->legend |= part->scene->legend;
  if (g_str_equal(versions->json->str + versions->latest, version->str))
    return;
  ms_svg_append_number(ms_put(ms_html_separate(versions->json), "["), picture->n_frames);
  versions->latest = ms_put(versions->json, ",")->len;
  ms_put(versions->json, version->str);
}

void ms_html_picture_add_moment(MsHtmlPicture *picture, MsMoment moment) {
  ms_parts_draw(picture->parts, moment, add_part, picture);
  picture->n_frames++;
}

void ms_html_picture_add_scene(MsHtmlPicture *picture, const MsScene *scene) {
  picture->bounds = ms_rect_union(picture->bounds, scene->bounds);
  add_part(&(MsDrawnPart){.scene = scene}, picture);
  picture->n_frames++;
}

uint32_t ms_html_picture_legend(const MsHtmlPicture *picture) {
  return picture->legend;
}

void ms_html_picture_write(const MsHtmlPicture *picture, GString *json) {
  uint32_t n_stacks = 1;
  const MsStack *stacks = &(MsStack){.bounds = picture->bounds, .n_parts = 1};
  if (picture->parts)
    stacks = ms_parts_stacks(picture->parts, &n_stacks);
  ms_svg_append_number(ms_put(json, "{\"width\":"), picture->bounds.width);
  ms_svg_append_number(ms_put(json, ",\"height\":"), picture->bounds.height);
  ms_put(json, picture->is_listing ? ",\"isListing\":true" : ",\"isListing\":false");
  ms_put(json, ",\"stacks\":[");
  const Versions *versions = (const Versions *)(void *)picture->versions->data;
  for (const MsStack *stack = stacks; stack < stacks + n_stacks; stack++) {
    ms_html_append_rect(ms_put(ms_html_separate(json), "["), stack->bounds);
    ms_put(json, ",[");
    for (const Versions *end = versions + stack->n_parts; versions < end; versions++)
      ms_put(ms_put(ms_html_separate(json), versions->json->str), "]");
    ms_put(json, "]]");
  }
  ms_put(json, "]}");
}
