#include "view/ms-figure.h"

#include "base/ms-error.h"
#include "scene/ms-draw.h"
#include "scene/plan/ms-clock.h"
#include "scene/query/ms-locate.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TYPE_SLACK 1.005  /* So that no rounding in a file takes type below the least. */
#define PAGE_HEIGHT 680.0 /* Of the text on A4 or Letter. A wider figure is for larger paper: */
#define PAGE_SHAPE 1.4

enum {
  LEAST_WIDTH = 1,
  MOST_WIDTH = 14400, /* The largest page of a PDF. */
  MOST_BOXES = 400,   /* More are many pages, and not worth laying out several times. */
  BESIDE_BOX = 4,     /* The least that a figure needs beyond its widest box. */
  BETWEEN_BOXES = 48,
  NARROWEST_WRAP = 300, /* For boxes side by side; any narrower, and most rows take three lines. */
  MOST_NARROWINGS = 3,
};

bool ms_length_parse(const char *text, double *points, GError **error) {
  static const struct {
    const char *name;
    double points;
  } units[] = {{"pt", 1},  {"bp", 1},  {"mm", 72 / 25.4}, {"cm", 72 / 2.54},
               {"in", 72}, {"pc", 12}, {"px", 0.75}};
  g_autofree char *clean = g_strdelimit(g_strstrip(g_strdup(text)), ",", '.');
  char *unit = NULL;
  double number = g_ascii_strtod(clean, &unit);
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
    *points = number * units[i].points;
    if (g_ascii_strcasecmp(g_strchug(unit), units[i].name) == 0 && *points >= LEAST_WIDTH &&
        *points <= MOST_WIDTH)
      return true;
  }
  return ms_fail(error, MS_ERROR_USAGE,
                 _("a width is a number with pt, mm, cm, in, pc or px, such as 240pt, and at most "
                   "200in"));
}

typedef struct {
  MsView view;
  MsPageOptions page; /* Its width is the room, in the scene's units. */
  GCancellable *cancellable;
  GError **error;
  bool cancelled;
  MsScene *best; /* The lowest of those that fit, or else the narrowest; or NULL. */
} Fitter;

static bool fits(const Fitter *fitter, const MsScene *scene) {
  return scene && scene->bounds.width <= fitter->page.width;
}

static bool is_better(const Fitter *fitter, const MsScene *scene, const MsScene *other) {
  if (fits(fitter, scene) && fits(fitter, other))
    return scene->bounds.height < other->bounds.height;
  return !other || scene->bounds.width < other->bounds.width;
}

static uint32_t lay_out(Fitter *fitter, const MsView *view, MsArena *arena, MsPane *panes) {
  uint32_t n_panes = ms_view_last_panes(view, panes);
  fitter->cancelled = fitter->cancelled ||
                      !ms_panes_lay_out(panes, n_panes, arena, fitter->cancellable, fitter->error);
  return fitter->cancelled ? 0 : n_panes;
}

static void shape_side(MsViewSide *side, double wrap_width, bool one_column) {
  side->options.wrap_width = (uint32_t)MAX(wrap_width, 0);
  side->options.one_column = one_column;
  side->options.room = (MsSize){wrap_width, wrap_width * PAGE_SHAPE};
}

/* Returns by how much the page is too wide. */
static double try_shape(Fitter *fitter, double wrap_width, bool one_column) {
  MsView view = fitter->view;
  shape_side(&view.primary, wrap_width, one_column);
  shape_side(&view.compared, wrap_width, one_column);
  g_autoptr(MsArena) arena = ms_arena_new();
  MsPane panes[MS_MOST_PANES] = {0};
  uint32_t n_panes = lay_out(fitter, &view, arena, panes);
  if (n_panes == 0)
    return 0;
  MsScene *scene = ms_page_new(panes, n_panes, &fitter->page);
  double excess = scene->bounds.width - fitter->page.width;
  MsScene *worse = scene;
  if (is_better(fitter, scene, fitter->best)) {
    worse = fitter->best;
    fitter->best = scene;
  }
  g_clear_pointer(&worse, ms_scene_free);
  return excess;
}

/* How much room the edges take is known only afterwards. */
static void try_narrowing(Fitter *fitter, double wrap_width, bool one_column) {
  for (int i = 0; i < MOST_NARROWINGS && wrap_width >= 1; i++) {
    double excess = try_shape(fitter, wrap_width, one_column);
    if (excess <= 0)
      return;
    wrap_width -= excess;
  }
}

static bool is_too_large(const MsView *view) {
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(view->primary.stage, &view->primary.options);
  return view->primary.options.form == MS_FORM_GRAPH &&
         ms_scene_plan_count_boxes(plan) > MOST_BOXES;
}

static void try_shapes(Fitter *fitter) {
  if (is_too_large(&fitter->view))
    return;
  MsForm form = fitter->view.primary.options.form;
  double room = fitter->page.width - BESIDE_BOX;
  double half = (room - BETWEEN_BOXES) / 2;
  bool has_two = fitter->view.mode == MS_VIEW_SIDE_BY_SIDE;
  if (form == MS_FORM_GRAPH && !has_two && try_shape(fitter, 0, false) <= 0)
    return;
  try_narrowing(fitter, room, false);
  if (half >= NARROWEST_WRAP && (has_two || form == MS_FORM_GRAPH))
    try_shape(fitter, half, false);
  if (form != MS_FORM_GRAPH)
    return;
  if (half >= NARROWEST_WRAP && has_two)
    try_shape(fitter, half - BETWEEN_BOXES / 2.0, true);
  /* A column hides the shape of the graph, so it is the last resort. */
  if (!fits(fitter, fitter->best))
    try_narrowing(fitter, room, true);
}

static double smallest_type(const MsScene *scene) {
  double size = MS_FONT_ASIDE.size;
  for (size_t i = 0; scene && i < scene->items->len; i++)
    if (ms_scene_item(scene, i)->kind == MS_ITEM_TEXT)
      size = MIN(size, ms_scene_item(scene, i)->text.font.size);
  return size;
}

static double room_for(double width, double type_size) {
  return MAX(floor(width * type_size / (MS_FIGURE_LEAST_TYPE * TYPE_SLACK)), 1);
}

/* Lanes and gutters have smaller type than all else, and so leave less room. */
static MsPaperFigure fit_view(Fitter *fitter, double width) {
  for (double room = room_for(width, smallest_type(NULL));;) {
    fitter->page.width = room;
    try_shapes(fitter);
    room = room_for(width, smallest_type(fitter->best));
    if (room >= fitter->page.width)
      break;
    g_clear_pointer(&fitter->best, ms_scene_free);
  }
  return (MsPaperFigure){g_steal_pointer(&fitter->best), width / fitter->page.width};
}

static MsSize printed_size(const MsPaperFigure *figure) {
  if (!figure->scene)
    return (MsSize){INFINITY, INFINITY};
  return (MsSize){figure->scene->bounds.width * figure->points_per_unit,
                  figure->scene->bounds.height * figure->points_per_unit};
}

static bool is_narrow_enough(const MsPaperFigure *figure, double width) {
  return printed_size(figure).width <= width + figure->points_per_unit / 2;
}

static bool is_low_enough(const MsPaperFigure *figure, double width) {
  return printed_size(figure).height <= MAX(PAGE_HEIGHT, width * PAGE_SHAPE);
}

/* A framing is of one layout, and a figure has another. So it keeps the blocks that were framed. */
static void keep_framed_blocks(Fitter *fitter, MsArena *arena) {
  MsPane panes[MS_MOST_PANES] = {0};
  MsView *view = &fitter->view;
  uint32_t n_panes = ms_rect_is_empty(view->framing.rect) ? 0 : lay_out(fitter, view, arena, panes);
  for (const MsPane *pane = panes; pane < panes + n_panes; pane++) {
    MsRect area = ms_framing_viewport(pane->placement, view->framing);
    MsViewSide *side = pane->side == &view->primary ? &view->primary : &view->compared;
    if (!ms_rect_is_empty(area))
      side->options.only = ms_locate_blocks(pane->placement, pane->moment, area, arena);
  }
  view->framing = (MsFraming){0};
}

/* Before and After share a plan, which must then suit both. */
static void hold_still(MsView *view) {
  MsPane panes[MS_MOST_PANES];
  if (ms_view_last_panes(view, panes) > 1)
    return;
  view->primary.options.is_still = true;
  view->primary.options.still_tick = ms_clock_at(view->primary.stage, panes->moment).tick;
}

static bool may_fold(const MsView *view) {
  const MsViewOptions *options = &view->primary.options;
  return !options->changes_only && !options->unfold_all && ms_stage_changes(view->primary.stage);
}

/* Keeps the folded figure if it does better. */
static void try_folding(Fitter *fitter, MsPaperFigure *figure, double width) {
  fitter->view.primary.options.changes_only = fitter->view.compared.options.changes_only = true;
  g_auto(MsPaperFigure) folded = fit_view(fitter, width);
  if (is_narrow_enough(figure, width)
          ? !is_narrow_enough(&folded, width) ||
                printed_size(&folded).height >= printed_size(figure).height
          : printed_size(&folded).width >= printed_size(figure).width)
    return;
  MsPaperFigure worse = *figure;
  *figure = folded;
  folded = worse;
  figure->notice = g_strdup(_("To fit, the figure folds away what the pass left alone; --unfold "
                              "keeps it."));
}

static char *advise(const MsView *view, const MsPageOptions *page) {
  const MsViewOptions *options = &view->primary.options;
  const MsStep *step = view->last_step < view->primary.stage->n_steps
                           ? &view->primary.stage->steps[view->last_step]
                           : NULL;
  uint32_t n_blocks =
      options->only.count ? options->only.count : view->primary.stage->after->n_blocks;
  const char *const ways[] = {
      n_blocks > 1 ? _("Leave out blocks: keep a selection, or those that --blocks names.") : NULL,
      n_blocks > 1 && options->form == MS_FORM_GRAPH
          ? _("Leave out the code with an outline, or the edges with a listing (--form).")
          : NULL,
      view->mode == MS_VIEW_SIDE_BY_SIDE ? _("Leave out one of the two sides.") : NULL,
      options->show_routine ? _("Leave out the routine operands (--all-operands).") : NULL,
      options->unfold_all ? _("Let long blocks fold (no --unfold).") : NULL,
      step && step->diagram && !page->no_caption
          ? _("Leave out the caption, which has the lanes (--no-caption).")
          : NULL,
  };
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
    if (ways[i])
      g_string_append(g_string_append_c(text, '\n'), ways[i]);
  if (options->form == MS_FORM_LISTING || (text->len == 0 && options->form == MS_FORM_GRAPH))
    g_string_append(g_string_append_c(text, '\n'),
                    _("Leave out the code with an outline (--form)."));
  return g_string_free(text, false);
}

static bool refuse(const MsPaperFigure *figure, double width, const char *advice, GError **error) {
  g_autofree char *reason =
      figure->scene
          ? g_strdup_printf(_("with type of %d pt this figure needs a width of %.0f pt, not %.0f."),
                            MS_FIGURE_LEAST_TYPE, ceil(printed_size(figure).width) + 1, width)
          : g_strdup_printf(_("a graph of more than %d blocks is too large for a figure."),
                            MOST_BOXES);
  return ms_fail(error, MS_ERROR_LIMIT, "%s%s", reason, advice);
}

static void warn_of_height(MsPaperFigure *figure, const char *advice) {
  g_autofree char *earlier = figure->notice;
  g_autofree char *warning = g_strdup_printf(
      _("The figure is %.0f pt high, which is more than a page."), printed_size(figure).height);
  figure->notice = g_strconcat(earlier ? earlier : "", earlier ? "\n" : "", warning, advice, NULL);
}

bool ms_figure_init(MsPaperFigure *figure, const MsView *view, const MsPageOptions *page,
                    double width, GCancellable *cancellable, GError **error) {
  g_autoptr(MsArena) arena = ms_arena_new();
  Fitter fitter = {.view = *view, .page = *page, .cancellable = cancellable, .error = error};
  fitter.page.title = view->title ? view->title : page->title;
  keep_framed_blocks(&fitter, arena);
  hold_still(&fitter.view);
  *figure = fit_view(&fitter, width);
  if (!(is_narrow_enough(figure, width) && is_low_enough(figure, width)) && may_fold(&fitter.view))
    try_folding(&fitter, figure, width);
  if (fitter.cancelled)
    return false;
  g_autofree char *advice = advise(&fitter.view, page);
  if (!is_narrow_enough(figure, width))
    return refuse(figure, width, advice, error);
  if (!is_low_enough(figure, width))
    warn_of_height(figure, advice);
  return true;
}

void ms_figure_clear(MsPaperFigure *figure) {
  g_clear_pointer(&figure->scene, ms_scene_free);
  g_clear_pointer(&figure->notice, g_free);
}
