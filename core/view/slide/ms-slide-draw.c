/* Draws a composed slide. */
#include "view/slide/ms-slide-private.h"

#include "scene/ms-draw.h"
#include "view/slide/ms-picture.h"
#include "view/slide/ms-slide-lanes.h"
#include "view/slide/ms-slide-words.h"
#include "view/slide/text/ms-code-panel.h"

#include <math.h>

#define FONT_FOOT ((MsFont){.size = MS_SLIDE_LEAST_TYPE})
#define FONT_PANE_HEADING ((MsFont){.size = 20, .bold = true})
#define CAPTION_SHADE 0.05
#define MOST_ENLARGEMENT 2.0 /* Of a small picture. */
#define GLIDE_TIME 0.35      /* The part of a step in which the camera moves. */
#define LONGEST_GLIDE 2.0    /* In screens. From further away, the camera cuts. */

enum {
  PROGRESS_HEIGHT = 4,
  NUMBER_WIDTH = 120,
  ACCENT_WIDTH = 120,
  ACCENT_HEIGHT = 5,
  ACCENT_RISE = 28, /* From the subtitle. */
};

typedef struct {
  const MsComposedSlide *slide;
  MsSlideMoment moment;
  const MsPanelStop *panel; /* NULL if the slide is no graph. */
  MsScene *scene;
  const MsPalette *palette;
  MsColor accent;
} Sheet;

static void draw_title(const Sheet *sheet) {
  const MsSlideFrame *frame = &sheet->slide->frame;
  ms_draw_begin(sheet->scene, "title");
  ms_fitted_text_draw(sheet->scene, &frame->title, frame->title_corner, sheet->palette->text);
  ms_draw_end(sheet->scene);
  if (sheet->slide->view.content.kind == MS_SLIDE_TITLE)
    ms_draw_box(sheet->scene,
                (MsRect){(MS_SLIDE_WIDTH - ACCENT_WIDTH) / 2.0, frame->prose.room.y - ACCENT_RISE,
                         ACCENT_WIDTH, ACCENT_HEIGHT},
                ACCENT_HEIGHT / 2.0, sheet->accent);
}

static void draw_picture(const Sheet *sheet, GBytes *png) {
  MsRect room = sheet->slide->frame.subject;
  MsSize size;
  if (!ms_picture_measure(png, &size, NULL))
    return;
  double scale = MIN(MIN(room.width / size.width, room.height / size.height), MOST_ENLARGEMENT);
  MsPoint middle = ms_rect_center(room);
  ms_draw_image(sheet->scene,
                ms_rect_grow((MsRect){middle.x, middle.y, 0, 0}, size.width * scale / 2,
                             size.height * scale / 2),
                png);
}

static void draw_lanes(const Sheet *sheet, const MsPane *pane, MsRect room) {
  g_autoptr(MsScene) card = ms_slide_lanes_new(ms_pane_step(pane)->diagram, sheet->moment.theme,
                                               (MsSize){room.width, room.height});
  ms_scene_append(sheet->scene, card,
                  (MsPoint){room.x + floor((room.width - card->bounds.width) / 2),
                            room.y + floor(room.height - card->bounds.height)});
}

static void draw_pane_heading(const Sheet *sheet, const char *heading, MsRect room) {
  MsFittedText fitted = {.text = heading,
                         .font = FONT_PANE_HEADING,
                         .room = {room.width, MS_PANE_HEADING_HEIGHT},
                         .align = MS_ALIGN_MIDDLE};
  ms_fitted_text_draw(sheet->scene, &fitted, (MsPoint){room.x, room.y - MS_PANE_HEADING_HEIGHT},
                      sheet->accent);
}

/* What stands around the graphs. */
static void draw_panel(const Sheet *sheet) {
  const MsPanelStop *panel = sheet->panel;
  for (uint32_t i = 0; i < panel->n_panes; i++) {
    MsRect room = panel->rooms[i];
    if (panel->panes[i].heading)
      draw_pane_heading(sheet, panel->panes[i].heading, room);
    if (i > 0)
      ms_draw_box(sheet->scene, (MsRect){room.x - MS_SLIDE_GUTTER / 2.0, room.y, 1, room.height}, 0,
                  sheet->palette->rule);
    if (!ms_rect_is_empty(panel->lane_rooms[i]))
      draw_lanes(sheet, &panel->panes[i], panel->lane_rooms[i]);
  }
}

static void draw_captions(const Sheet *sheet) {
  const MsView *view = &sheet->slide->view;
  MsRect band = sheet->slide->frame.caption;
  if (band.height <= 0)
    return;
  MsSlideCaption captions[MS_MOST_PANES] = {{.text = view->content.caption}};
  uint32_t count =
      sheet->panel ? ms_slide_captions(sheet->scene->arena, view, sheet->panel, captions) : 1;
  ms_draw_box(sheet->scene, band, 0, ms_color_fade(sheet->palette->text, CAPTION_SHADE));
  ms_draw_begin(sheet->scene, "caption");
  for (uint32_t i = 0; i < count; i++) {
    MsPoint corner;
    MsFittedText fitted = ms_caption_in(captions[i].text, band, i, count, &corner);
    corner.y += floor((fitted.room.height - ms_fitted_text_height(&fitted)) / 2);
    ms_fitted_text_draw(sheet->scene, &fitted, corner,
                        captions[i].is_finding ? sheet->palette->tones[MS_TONE_BAD].ink
                                               : sheet->palette->text);
  }
  ms_draw_end(sheet->scene);
}

static void draw_foot(const Sheet *sheet) {
  MsScene *scene = sheet->scene;
  MsSlideMoment moment = sheet->moment;
  double y = MS_SLIDE_HEIGHT - (MS_FOOT_HEIGHT + PROGRESS_HEIGHT) / 2.0;
  ms_draw_begin(scene, "foot");
  if (sheet->panel) {
    const char *text = ms_slide_footnote(scene->arena, &sheet->slide->view, sheet->panel);
    double width = MS_SLIDE_WIDTH - 2 * MS_SLIDE_MARGIN - NUMBER_WIDTH;
    ms_draw_text(scene, (MsPoint){MS_SLIDE_MARGIN, y}, MS_ALIGN_START,
                 ms_text_fit(scene->arena, text, FONT_FOOT, width), FONT_FOOT, sheet->palette->dim);
  }
  if (moment.count > 1 && sheet->slide->view.content.kind != MS_SLIDE_TITLE) {
    double done = moment.number - 1 + (moment.stop + 1.0) / sheet->slide->n_stops;
    ms_draw_text(scene, (MsPoint){MS_SLIDE_WIDTH - MS_SLIDE_MARGIN, y}, MS_ALIGN_END,
                 ms_arena_printf(scene->arena, "%u / %u", moment.number, moment.count), FONT_FOOT,
                 sheet->palette->dim);
    ms_draw_box(scene,
                (MsRect){0, MS_SLIDE_HEIGHT - PROGRESS_HEIGHT,
                         round(MS_SLIDE_WIDTH * done / moment.count), PROGRESS_HEIGHT},
                0, sheet->accent);
  }
  ms_draw_end(scene);
}

MsScene *ms_slide_draw_page(const MsComposedSlide *slide, MsSlideMoment moment) {
  const MsSlideContent *content = &slide->view.content;
  const MsPalette *palette = ms_palette(moment.theme);
  Sheet sheet = {.slide = slide,
                 .moment = moment,
                 .panel = ms_composed_slide_panel(slide, moment.stop),
                 .scene = ms_scene_new(),
                 .palette = palette,
                 .accent = palette->tones[MS_TONE_FOCUS].ink};
  sheet.scene->bounds = (MsRect){0, 0, MS_SLIDE_WIDTH, MS_SLIDE_HEIGHT};
  sheet.scene->background = palette->background;
  draw_title(&sheet);
  if (slide->frame.prose.markdown)
    ms_prose_draw(sheet.scene, &slide->frame.prose, moment.stop, palette);
  if (sheet.panel)
    draw_panel(&sheet);
  else if (content->kind == MS_SLIDE_CODE)
    ms_code_panel_draw(sheet.scene, &content->code, slide->frame.subject, moment.stop, palette);
  else if (content->kind == MS_SLIDE_PICTURE && content->picture)
    draw_picture(&sheet, content->picture);
  draw_captions(&sheet);
  draw_foot(&sheet);
  return sheet.scene;
}

static MsRect rect_lerp(MsRect from, MsRect to, double t) {
  return (MsRect){ms_lerp(from.x, to.x, t), ms_lerp(from.y, to.y, t),
                  ms_lerp(from.width, to.width, t), ms_lerp(from.height, to.height, t)};
}

static void glide(MsPageGraph *graph, const MsPanelStop *last, uint32_t pane, double t) {
  MsRect from = last->panes[pane].viewport;
  MsRect to = graph->viewport;
  /* With a lane diagram coming or going, the graph would pass over it. */
  if (t >= GLIDE_TIME || last->rooms[pane].height > graph->room.height ||
      fabs(from.x - to.x) > LONGEST_GLIDE * to.width ||
      fabs(from.y - to.y) > LONGEST_GLIDE * to.height)
    return;
  graph->viewport = rect_lerp(from, to, ms_ease(t, 0, GLIDE_TIME));
  graph->place = rect_lerp(last->places[pane], graph->place, ms_ease(t, 0, GLIDE_TIME));
}

void ms_slide_find_graphs(const MsComposedSlide *slide, MsSlideMoment moment, MsPageParts *parts) {
  const MsPanelStop *panel = ms_composed_slide_panel(slide, moment.stop);
  bool animates = ms_composed_slide_animates(slide, moment.stop);
  parts->n_graphs = 0;
  for (uint32_t i = 0; panel && i < panel->n_panes; i++) {
    const MsPane *pane = &panel->panes[i];
    if (pane->viewport.width <= 0 || pane->viewport.height <= 0)
      continue;
    MsPageGraph *graph = &parts->graphs[parts->n_graphs++];
    *graph = (MsPageGraph){
        .placement = pane->placement,
        .moment = pane->moment,
        .look = {.theme = moment.theme, .compared = panel->n_panes > 1, .stubs = true},
        .viewport = pane->viewport,
        .place = panel->places[i],
        .room = panel->rooms[i]};
    if (animates && panel->moves[i])
      graph->moment.t = moment.t;
    if (animates && moment.stop > 0)
      glide(graph, panel - 1, i, moment.t);
  }
}

MsScene *ms_slide_draw(const MsComposedSlide *slide, MsSlideMoment moment) {
  g_auto(MsPageParts) parts = {.page = ms_slide_draw_page(slide, moment)};
  ms_slide_find_graphs(slide, moment, &parts);
  return ms_page_parts_flatten(&parts);
}
