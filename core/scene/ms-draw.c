#include "scene/ms-draw.h"

#include <math.h>

static MsItem *add(MsScene *scene, const MsItem *item) {
  g_array_append_vals(scene->items, item, 1);
  return &g_array_index(scene->items, MsItem, scene->items->len - 1);
}

MsItem *ms_draw_box(MsScene *scene, MsRect rect, double radius, MsColor fill) {
  return add(scene, &(MsItem){.kind = MS_ITEM_BOX, .bounds = rect, .radius = radius, .fill = fill});
}

MsItem *ms_draw_outline(MsScene *scene, MsRect rect, double radius, MsColor stroke, double width) {
  MsItem *item = ms_draw_box(scene, rect, radius, 0);
  item->stroke = stroke;
  item->line_width = width;
  return item;
}

MsItem *ms_draw_line(MsScene *scene, const MsPoint *points, uint32_t count, MsColor stroke,
                     double width) {
  return add(scene,
             &(MsItem){
                 .kind = MS_ITEM_PATH,
                 .bounds = ms_points_bounds(points, count),
                 .stroke = stroke,
                 .line_width = width,
                 .path.n_points = count,
                 .path.points = ms_arena_memdup(scene->arena, points, count * sizeof *points),
             });
}

void ms_draw_arrowhead(MsScene *scene, MsPoint from, MsPoint tip, double length, MsColor color) {
  double angle = atan2(tip.y - from.y, tip.x - from.x);
  MsPoint back = {-cos(angle) * length, -sin(angle) * length};
  MsPoint side = {back.y * 0.55, -back.x * 0.55};
  MsPoint points[] = {tip,
                      {tip.x + back.x + side.x, tip.y + back.y + side.y},
                      {tip.x + back.x - side.x, tip.y + back.y - side.y}};
  ms_draw_line(scene, points, G_N_ELEMENTS(points), 0, 0)->fill = color;
}

MsItem *ms_draw_text(MsScene *scene, MsPoint at, MsAlign align, const char *text, MsFont font,
                     MsColor color) {
  double width = ms_text_width(text, font);
  double x = at.x - (align == MS_ALIGN_START ? 0 : align == MS_ALIGN_END ? width : width / 2);
  return add(scene, &(MsItem){
                        .kind = MS_ITEM_TEXT,
                        .bounds = {x, at.y - font.size * 0.6, width, font.size * 1.2},
                        .fill = color,
                        .text = {.string = text, .font = font, .align = align},
                    });
}

MsItem *ms_draw_image(MsScene *scene, MsRect rect, GBytes *png) {
  ms_arena_own(scene->arena, g_bytes_ref(png), (GDestroyNotify)g_bytes_unref);
  return add(scene, &(MsItem){.kind = MS_ITEM_IMAGE, .bounds = rect, .image.bytes = png});
}

double ms_pill_width(const char *text) {
  return round(ms_text_width(text, MS_FONT_PILL)) + 16;
}

void ms_draw_pill(MsScene *scene, MsPoint center, const char *text, MsToneColors colors,
                  double opacity) {
  if (opacity <= 0)
    return;
  MsRect rect = ms_rect_grow((MsRect){center.x, center.y, 0, 0}, ms_pill_width(text) / 2,
                             MS_PILL_HEIGHT / 2.0);
  ms_draw_box(scene, rect, MS_PILL_HEIGHT / 2.0, ms_color_fade(colors.wash, opacity));
  ms_draw_text(scene, center, MS_ALIGN_MIDDLE, text, MS_FONT_PILL,
               ms_color_fade(colors.ink, opacity));
}

MsItem *ms_draw_begin(MsScene *scene, const char *role) {
  return add(scene, &(MsItem){.kind = MS_ITEM_BEGIN, .group.role = role});
}

void ms_draw_begin_graph(MsScene *scene, MsRect clip, MsPoint origin) {
  MsItem *group = ms_draw_begin(scene, "graph");
  group->bounds = clip;
  group->group.origin = origin;
}

bool ms_item_begins_graph(const MsItem *item) {
  return item->kind == MS_ITEM_BEGIN && g_str_equal(item->group.role, "graph");
}

MsItem *ms_draw_end(MsScene *scene) {
  return add(scene, &(MsItem){.kind = MS_ITEM_END});
}

MsRect ms_scene_ink(const MsScene *scene) {
  MsRect bounds = {0};
  for (size_t i = 0; i < scene->items->len; i++)
    bounds = ms_rect_union(bounds, ms_scene_item(scene, i)->bounds);
  return bounds;
}
