#include "scene/ms-lane-pictures.h"

#include "scene/ms-draw.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  DPP_ROW = 16, /* Lanes stand in groups of this many. */
  STRIP_PITCH = 5,
  STRIP_GAP = 4,
  PATCH_PADDING = 3,
  PATCH_PITCH = 4,
  CARD_PADDING = 12,
  TITLE_HEIGHT = 22,
  NUMBERS_HEIGHT = 14,
  CELL_HEIGHT = 18,
  ARROWS_HEIGHT = 34,
  ROOMY_ARROWS_HEIGHT = 58, /* Where all lanes are in one band. */
  GROUP_GAP = 6,
  LEAST_PITCH = 16,
  ROOMY_PITCH = 24,
  CELL_TEXT_WIDTH = 108,
  LABEL_WIDTH = 150,
};

static uint32_t mark_lanes(const MsMark *mark) {
  return MIN(mark->n_lanes, 64);
}

/* A lit lane is taller as well as darker. */
static void draw_lane(MsScene *scene, const MsMark *mark, uint32_t lane, MsRect rect,
                      const MsPalette *palette, double opacity) {
  bool lit = mark->lanes >> lane & 1;
  ms_draw_box(scene, lit ? rect : ms_rect_grow(rect, 0, -rect.height / 3), 0,
              ms_color_fade(lit ? palette->tones[mark->tone].ink : palette->outline, opacity));
}

static double strip_offset(uint32_t lane) {
  uint32_t group = lane / DPP_ROW;
  return lane * STRIP_PITCH + group * STRIP_GAP;
}

double ms_lane_strip_width(const MsMark *mark) {
  return strip_offset(mark_lanes(mark)) +
         (mark->text ? 4 + ms_text_width(mark->text, MS_FONT_SMALL_CODE) : 0);
}

void ms_lane_strip_draw(MsScene *scene, const MsMark *mark, const MsPalette *palette, MsPoint at,
                        double opacity) {
  if (opacity <= 0)
    return;
  for (uint32_t lane = 0; lane < mark_lanes(mark); lane++)
    draw_lane(scene, mark, lane, (MsRect){at.x + strip_offset(lane), at.y - 6, STRIP_PITCH - 1, 12},
              palette, opacity);
  at.x += strip_offset(mark_lanes(mark)) + 4;
  if (mark->text)
    ms_draw_text(scene, at, MS_ALIGN_START, mark->text, MS_FONT_SMALL_CODE,
                 ms_color_fade(palette->dim, opacity));
}

double ms_lane_patch_width(void) {
  return DPP_ROW * PATCH_PITCH + 2 * PATCH_PADDING;
}

void ms_lane_patch_draw(MsScene *scene, const MsMark *mark, const MsPalette *palette,
                        MsPoint center, double opacity) {
  uint32_t n_lines = (mark_lanes(mark) + DPP_ROW - 1) / DPP_ROW;
  MsRect grid = ms_rect_grow((MsRect){center.x, center.y, 0, 0}, DPP_ROW * PATCH_PITCH / 2.0,
                             n_lines * PATCH_PITCH / 2.0);
  ms_draw_outline(scene, ms_rect_grow(grid, PATCH_PADDING, PATCH_PADDING), 4,
                  ms_color_fade(palette->outline, opacity), 1)
      ->fill = ms_color_fade(palette->block, opacity);
  for (uint32_t lane = 0; lane < mark_lanes(mark); lane++) {
    uint32_t line = lane / DPP_ROW;
    draw_lane(scene, mark, lane,
              (MsRect){grid.x + lane % DPP_ROW * PATCH_PITCH + 0.5,
                       grid.y + line * PATCH_PITCH + 0.5, PATCH_PITCH - 1, PATCH_PITCH - 1},
              palette, opacity);
  }
}

typedef struct {
  MsScene *scene;
  const MsLaneDiagram *diagram;
  const MsPalette *palette;
  double left;  /* Of the first cell. */
  double pitch; /* From one cell to the next. */
  double arrows_height;
  uint32_t per_band;
  bool turns; /* A click shows its next page. */
} Card;

static const char *fit(const Card *card, const char *text, MsFont font, double width) {
  return ms_text_fit(card->scene->arena, text ? text : "", font, width);
}

/* The middle of a lane's cell, in its band. */
static double lane_x(const Card *card, uint32_t lane) {
  uint32_t place = lane % card->per_band;
  uint32_t group = place / DPP_ROW;
  return card->left + (place + 0.5) * card->pitch + group * GROUP_GAP;
}

static double card_width(const Card *card) {
  return lane_x(card, card->per_band - 1) + card->pitch / 2 + CARD_PADDING;
}

static void measure(Card *card, double width) {
  const MsLaneDiagram *diagram = card->diagram;
  double label = 0;
  double text = 0;
  for (uint32_t r = 0; r < diagram->n_rows; r++) {
    const MsLaneRow *row = &diagram->rows[r];
    label =
        MAX(label, ms_text_width(fit(card, row->label, MS_FONT_ASIDE, LABEL_WIDTH), MS_FONT_ASIDE));
    for (uint32_t lane = 0; lane < diagram->n_lanes; lane++)
      text = MAX(text,
                 ms_text_width(fit(card, row->cells[lane].text, MS_FONT_TINY_CODE, CELL_TEXT_WIDTH),
                               MS_FONT_TINY_CODE));
  }
  card->left = CARD_PADDING + ceil(label) + 8;
  card->pitch = MAX(LEAST_PITCH, ceil(text) + 3);
  card->per_band = MAX(diagram->n_lanes, 1);
  while (card->per_band > 4 && card_width(card) > width)
    card->per_band = (card->per_band + 1) / 2;
  card->arrows_height = card->per_band >= diagram->n_lanes ? ROOMY_ARROWS_HEIGHT : ARROWS_HEIGHT;
  double spare = floor((width - card_width(card)) / card->per_band);
  card->pitch = MAX(card->pitch, MIN(card->pitch + spare, ROOMY_PITCH));
}

static void draw_number(const Card *card, MsPoint at, uint32_t lane, MsColor color) {
  ms_draw_text(card->scene, at, MS_ALIGN_MIDDLE, ms_arena_printf(card->scene->arena, "%u", lane),
               MS_FONT_TINY_CODE, color);
}

/* An arrow from a lane of another band starts at that lane's number. */
static void draw_arrow(const Card *card, const MsLaneCell *cell, uint32_t lane, double top) {
  MsColor ink = card->palette->tones[cell->tone].ink;
  uint32_t source = (uint8_t)cell->reads;
  MsPoint from = {lane_x(card, source), top + 1};
  MsPoint tip = {lane_x(card, lane), top + card->arrows_height - 1};
  if (source / card->per_band != lane / card->per_band) {
    draw_number(card, (MsPoint){tip.x, top + 12}, source, ink);
    from = (MsPoint){tip.x, top + 19};
  }
  /* Upright ends keep it clear which cell a shallow line belongs to. */
  MsPoint points[] = {from, {from.x, from.y + 3}, {tip.x, tip.y - 9}, {tip.x, tip.y - 4}};
  ms_draw_line(card->scene, points, 4, ms_color_fade(ink, 0.75), 1)->radius = 3;
  ms_draw_arrowhead(card->scene, points[2], tip, 5, ink);
}

static void draw_cell(const Card *card, const MsLaneCell *cell, uint32_t lane, double top) {
  MsToneColors colors = card->palette->tones[cell->tone];
  MsRect rect = {lane_x(card, lane) - card->pitch / 2, top, card->pitch - 1, CELL_HEIGHT};
  ms_draw_box(card->scene, rect, 3, colors.wash);
  if (cell->text)
    ms_draw_text(card->scene, ms_rect_center(rect), MS_ALIGN_MIDDLE,
                 fit(card, cell->text, MS_FONT_TINY_CODE, CELL_TEXT_WIDTH), MS_FONT_TINY_CODE,
                 colors.ink);
}

static bool has_arrow(const Card *card, const MsLaneCell *cell) {
  return cell->reads >= 0 && (uint32_t)cell->reads < card->diagram->n_lanes;
}

/* Each of these returns the top of what follows. */
static double draw_row(const Card *card, uint32_t index, uint32_t first, uint32_t end, double top) {
  const MsLaneRow *row = &card->diagram->rows[index];
  bool arrows = false;
  for (uint32_t lane = first; index > 0 && lane < end; lane++) {
    if (has_arrow(card, &row->cells[lane])) {
      draw_arrow(card, &row->cells[lane], lane, top);
      arrows = true;
    }
  }
  top += arrows ? card->arrows_height : 2;
  ms_draw_text(card->scene, (MsPoint){card->left - 8, top + CELL_HEIGHT / 2.0}, MS_ALIGN_END,
               fit(card, row->label, MS_FONT_ASIDE, LABEL_WIDTH), MS_FONT_ASIDE,
               card->palette->dim);
  for (uint32_t lane = first; lane < end; lane++)
    draw_cell(card, &row->cells[lane], lane, top);
  return top + CELL_HEIGHT;
}

static double draw_band(const Card *card, uint32_t first, double top) {
  uint32_t end = MIN(first + card->per_band, card->diagram->n_lanes);
  uint32_t every = card->pitch >= ROOMY_PITCH ? 1 : 4;
  for (uint32_t lane = first; lane < end; lane += every)
    draw_number(card, (MsPoint){lane_x(card, lane), top + NUMBERS_HEIGHT / 2.0}, lane,
                ms_color_fade(card->palette->dim, 0.85));
  top += NUMBERS_HEIGHT - 2;
  for (uint32_t row = 0; row < card->diagram->n_rows; row++)
    top = draw_row(card, row, first, end, top);
  return top + 6;
}

/* As high as a band can be: with arrows into each row that has any. */
static double band_height(const Card *card) {
  double height = NUMBERS_HEIGHT + 4;
  for (uint32_t r = 0; r < card->diagram->n_rows; r++) {
    bool arrows = false;
    for (uint32_t lane = 0; r > 0 && lane < card->diagram->n_lanes; lane++)
      arrows |= has_arrow(card, &card->diagram->rows[r].cells[lane]);
    height += CELL_HEIGHT + (arrows ? card->arrows_height : 2);
  }
  return height;
}

/* The first lane that the diagram points at, or 0. */
static uint32_t salient_lane(const MsLaneDiagram *diagram) {
  for (uint32_t lane = 0; lane < diagram->n_lanes; lane++)
    for (uint32_t r = 0; r < diagram->n_rows; r++)
      if (diagram->rows[r].cells[lane].tone == MS_TONE_BAD)
        return lane;
  return 0;
}

/* Draws one page of bands and, if there are others, says so. */
static double draw_page(const Card *card, double top, MsSize room, int page) {
  uint32_t n_lanes = card->diagram->n_lanes;
  uint32_t n_bands = (n_lanes + card->per_band - 1) / card->per_band;
  double fitting = (room.height - top - CARD_PADDING) / band_height(card);
  if (fitting < n_bands)
    fitting = MAX(fitting - NUMBERS_HEIGHT / band_height(card), 1);
  int per_page = (int)(MAX((uint32_t)MIN(fitting, n_bands), 1) * card->per_band);
  int n_pages = MAX(((int)n_lanes + per_page - 1) / per_page, 1);
  uint32_t first = ((page + (int)salient_lane(card->diagram) / per_page) % n_pages + n_pages) %
                   n_pages * per_page;
  uint32_t end = MIN(first + per_page, n_lanes);
  for (uint32_t lane = first; lane < end; lane += card->per_band)
    top = draw_band(card, lane, top);
  if (n_pages == 1)
    return top;
  g_autofree char *more = g_strdup_printf(card->turns ? _("Lanes %u to %u of %u. Click for more.")
                                                      : _("Lanes %u to %u of %u"),
                                          first, end - 1, n_lanes);
  ms_draw_text(card->scene, (MsPoint){room.width - CARD_PADDING, top + 6}, MS_ALIGN_END,
               fit(card, more, MS_FONT_ASIDE, room.width - 2 * CARD_PADDING), MS_FONT_ASIDE,
               card->palette->dim);
  return top + NUMBERS_HEIGHT;
}

static MsScene *draw_card(const MsLaneDiagram *diagram, MsTheme theme, MsSize room, int page,
                          bool turns) {
  Card card = {ms_scene_new(), diagram, ms_palette(theme), .turns = turns};
  MsScene *scene = card.scene;
  measure(&card, room.width);
  const char *title = fit(&card, diagram->title, MS_FONT_HEADING, room.width - 2 * CARD_PADDING);
  room.width =
      ceil(MAX(card_width(&card), ms_text_width(title, MS_FONT_HEADING) + 2 * CARD_PADDING));

  ms_draw_begin(scene, "lanes");
  size_t outline = scene->items->len;
  ms_draw_outline(scene, (MsRect){0}, 10, card.palette->outline, 1)->fill = card.palette->block;
  ms_draw_text(scene, (MsPoint){CARD_PADDING, CARD_PADDING + 6}, MS_ALIGN_START, title,
               MS_FONT_HEADING, card.palette->text);
  double bottom = draw_page(&card, CARD_PADDING + (*title ? TITLE_HEIGHT - 4 : -4), room, page);
  ms_draw_end(scene);
  scene->bounds = (MsRect){0, 0, room.width, bottom + CARD_PADDING - 6};
  g_array_index(scene->items, MsItem, outline).bounds = ms_rect_grow(scene->bounds, -0.5, -0.5);
  return scene;
}

MsScene *ms_lane_card_new(const MsLaneDiagram *diagram, MsTheme theme, MsSize room, int page) {
  return draw_card(diagram, theme, room, page, true);
}

MsScene *ms_lane_excerpt_new(const MsLaneDiagram *diagram, MsTheme theme, MsSize room) {
  return draw_card(diagram, theme, room, 0, false);
}

MsScene *ms_lane_diagram_new(const MsLaneDiagram *diagram, MsTheme theme, double width) {
  return ms_lane_card_new(diagram, theme, (MsSize){width, INFINITY}, 0);
}
