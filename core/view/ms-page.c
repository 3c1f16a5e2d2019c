#include "view/ms-page.h"

#include "base/ms-symbol.h"
#include "scene/frame/ms-legend.h"
#include "scene/ms-draw.h"
#include "scene/ms-lane-pictures.h"
#include "scene/plan/ms-timed-marks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FONT_TITLE ((MsFont){.size = 17, .bold = true})
#define FONT_CAPTION ((MsFont){.size = 15})
#define LINE_SPACING 1.5
#define CARD_OUTLINE_OPACITY 0.45

enum {
  MARGIN = 24,
  GAP = 12,
  LEAST_COLUMN = 560,
  LEAST_PANE_COLUMN = 420, /* For a pane with a caption of its own. */
  WIDEST_COLUMN = 1180,
  TITLE_TOP = 20,
  HEADING_HEIGHT = 28,
  HEADING_LIFT = 6,
  LINE_HEIGHT = 22,
  LEAST_FACT_LINES = 3, /* In one column, before there is a second. */
  CARD_RADIUS = 10,
  CARD_PADDING = 10,
  MOST_FINDINGS = 8,
  INK_MARGIN = 2, /* Around the graph of a figure, for the width of its lines. */
};

/* Text runs down a column whose height is how far it has got. */
typedef struct {
  MsScene *scene;
  const MsPalette *palette;
  const MsPageOptions *options;
  MsRect column;
} Page;

/* Takes `height` from the column, and gives the middle of its left side. */
static MsPoint take(Page *page, double height) {
  page->column.height += height;
  return (MsPoint){page->column.x, page->column.y + page->column.height - height / 2};
}

static const char *fit(const Page *page, const char *text, MsFont font, double width) {
  return ms_text_fit(page->scene->arena, text, font, width);
}

static void write_lines(Page *page, const char *text, MsFont font, MsColor color) {
  g_autoptr(GPtrArray) lines = ms_text_wrap(page->scene->arena, text, font, page->column.width);
  for (uint32_t i = 0; i < lines->len; i++)
    ms_draw_text(page->scene, take(page, round(font.size * LINE_SPACING)), MS_ALIGN_START,
                 lines->pdata[i], font, color);
}

static MsStage *stage_of(const MsPane *pane) {
  return ms_scene_plan_stage(ms_placement_plan(pane->placement));
}

static const MsStep *step_of(const MsPane *pane) {
  return ms_scene_plan_step(ms_placement_plan(pane->placement), pane->moment);
}

char *ms_stage_name_pass(const MsStage *stage) {
  const char *target = ms_target_label(stage->after->target);
  if (!stage->pass)
    return g_strdup(target);
  if (!stage->revision || g_str_equal(stage->revision, MS_DEFAULT_REVISION))
    return g_strdup_printf("%s · %s", stage->pass, target);
  return g_strdup_printf("%s@%s · %s", stage->pass, stage->revision, target);
}

static void write_title(Page *page, const MsStage *stage, const char *title) {
  g_autofree char *name = ms_symbol_shorten(stage->after->name);
  g_autofree char *pass = ms_stage_name_pass(stage);
  double width = page->column.width;
  ms_draw_begin(page->scene, "title");
  /* A function's name may be thousands of letters long, but a title is the user's own. */
  write_lines(page, title ? title : fit(page, name, FONT_TITLE, width), FONT_TITLE,
              page->palette->text);
  write_lines(page, pass, MS_FONT_PROSE, page->palette->dim);
  ms_draw_end(page->scene);
}

static void write_fact(Page *page, const MsFact *fact, MsPoint at, double indent) {
  ms_draw_text(page->scene, at, MS_ALIGN_START, fact->label, MS_FONT_PROSE, page->palette->dim);
  at.x += indent;
  if (fact->tone == MS_TONE_NEUTRAL)
    ms_draw_text(page->scene, at, MS_ALIGN_START, fact->value, MS_FONT_SMALL_CODE,
                 page->palette->text);
  else
    ms_draw_pill(page->scene, (MsPoint){at.x + ms_pill_width(fact->value) / 2, at.y}, fact->value,
                 page->palette->tones[fact->tone], 1);
}

/* Facts run down as many columns as there is room for. */
static void write_facts(Page *page, const MsStep *step) {
  MsFact *facts = ms_arena_memdup(page->scene->arena, step->facts, step->n_facts * sizeof *facts);
  double room = page->column.width;
  double indent = 0;
  double width = 0;
  for (uint32_t i = 0; i < step->n_facts; i++) {
    facts[i].label = fit(page, facts[i].label, MS_FONT_PROSE, room / 2);
    indent = MAX(indent, ceil(ms_text_width(facts[i].label, MS_FONT_PROSE)) + GAP);
  }
  for (uint32_t i = 0; i < step->n_facts; i++) {
    facts[i].value = fit(page, facts[i].value, MS_FONT_PILL, room - indent - ms_pill_width(""));
    width = MAX(width, indent + ms_pill_width(facts[i].value) + 2 * MARGIN);
  }
  uint32_t n_columns = MAX((uint32_t)((room + 2 * MARGIN) / width), 1);
  uint32_t n_lines =
      MAX((step->n_facts + n_columns - 1) / n_columns, MIN(step->n_facts, LEAST_FACT_LINES));
  MsPoint corner = take(page, 0);
  ms_draw_begin(page->scene, "facts");
  for (uint32_t i = 0; i < step->n_facts; i++) {
    uint32_t column = i / n_lines;
    write_fact(page, &facts[i],
               (MsPoint){corner.x + column * width, corner.y + (i % n_lines + 0.5) * LINE_HEIGHT},
               indent);
  }
  ms_draw_end(page->scene);
  take(page, n_lines * LINE_HEIGHT);
}

char *ms_stage_name_step(const MsStage *stage, const MsStep *step) {
  g_autofree char *place =
      g_strdup_printf(_("Step %u of %u"), (unsigned)(step - stage->steps) + 1, stage->n_steps);
  return g_strjoin(" · ", place, step->phase, NULL);
}

static void write_step(Page *page, const MsStage *stage, const MsStep *step) {
  g_autofree char *heading = ms_stage_name_step(stage, step);
  ms_draw_begin(page->scene, "caption");
  write_lines(page, heading, MS_FONT_ASIDE, page->palette->dim);
  write_lines(page, step->sentence ? step->sentence : "", FONT_CAPTION, page->palette->text);
  ms_draw_end(page->scene);
  take(page, GAP);
  if (step->n_facts > 0) {
    write_facts(page, step);
    take(page, GAP);
  }
  if (step->diagram) {
    g_autoptr(MsScene) lanes =
        ms_lane_diagram_new(step->diagram, page->options->theme, page->column.width);
    ms_scene_append(page->scene, lanes, take(page, 0));
    take(page, lanes->bounds.height + GAP);
  }
}

static void add_count(GPtrArray *parts, uint32_t count, const char *format) {
  if (count > 0)
    g_ptr_array_add(parts, g_strdup_printf(format, count));
}

char *ms_stage_summarize(const MsStage *stage) {
  if (stage->refusal)
    return g_strdup(stage->refusal);
  if (stage->before->header->language == MS_LANGUAGE_MIR &&
      stage->after->header->language == MS_LANGUAGE_ASM)
    return g_strdup(_("This is what llc prints."));
  if (!ms_stage_changes(stage))
    return g_strdup(_("The pass changed nothing."));
  MsChangeCounts n = stage->counts;
  g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(5, g_free, true);
  add_count(parts, n.added,
            g_dngettext(GETTEXT_PACKAGE, "%u instruction added", "%u instructions added", n.added));
  add_count(
      parts, n.removed,
      g_dngettext(GETTEXT_PACKAGE, "%u instruction removed", "%u instructions removed", n.removed));
  add_count(
      parts, n.changed,
      g_dngettext(GETTEXT_PACKAGE, "%u instruction changed", "%u instructions changed", n.changed));
  add_count(parts, n.moved,
            g_dngettext(GETTEXT_PACKAGE, "%u instruction moved", "%u instructions moved", n.moved));
  add_count(parts, n.blocks,
            g_dngettext(GETTEXT_PACKAGE, "%u block changed", "%u blocks changed", n.blocks));
  add_count(parts, n.objects,
            g_dngettext(GETTEXT_PACKAGE, "%u object changed", "%u objects changed", n.objects));
  return g_strjoinv(" · ", (char **)parts->pdata);
}

static void write_summary(Page *page, const MsStage *stage) {
  g_autofree char *counts = ms_stage_summarize(stage);
  g_autoptr(GString) summary = g_string_new(counts);
  /* Or a line could end between a number and what it counts. */
  if (ms_text_width(counts, FONT_CAPTION) > page->column.width)
    g_string_replace(summary, " · ", "\n", 0);
  ms_draw_begin(page->scene, "caption");
  write_lines(page, summary->str, FONT_CAPTION, page->palette->text);
  ms_draw_end(page->scene);
  take(page, GAP);
}

static void write_finding(Page *page, const MsFinding *finding) {
  MsToneColors bad = page->palette->tones[MS_TONE_BAD];
  MsPoint corner = take(page, 0);
  ms_draw_begin(page->scene, "finding");
  size_t card = page->scene->items->len;
  ms_draw_outline(page->scene, (MsRect){0}, CARD_RADIUS,
                  ms_color_fade(bad.ink, CARD_OUTLINE_OPACITY), 1)
      ->fill = page->palette->block;
  page->column = ms_rect_grow(page->column, -GAP, 0);
  take(page, CARD_PADDING);
  write_lines(page, finding->title, MS_FONT_HEADING, bad.ink);
  write_lines(page, finding->message, MS_FONT_PROSE, page->palette->text);
  take(page, CARD_PADDING);
  page->column = ms_rect_grow(page->column, GAP, 0);
  g_array_index(page->scene->items, MsItem, card).bounds =
      (MsRect){corner.x, corner.y, page->column.width, take(page, 0).y - corner.y};
  ms_draw_end(page->scene);
  take(page, GAP);
}

GPtrArray *ms_pane_findings(const MsPane *pane, char **more) {
  const MsStage *stage = stage_of(pane);
  uint32_t tick = ms_clock_at(stage, pane->moment).tick;
  GPtrArray *findings = g_ptr_array_new();
  uint32_t count = 0;
  for (uint32_t i = 0; i < stage->n_findings; i++)
    if (ms_finding_tick(stage, &stage->findings[i]) <= tick && count++ < MOST_FINDINGS)
      g_ptr_array_add(findings, (void *)&stage->findings[i]);
  count -= findings->len;
  const char *format = g_dngettext(GETTEXT_PACKAGE, "%u more finding", "%u more findings", count);
  *more = count > 0 ? g_strdup_printf(format, count) : NULL;
  return findings;
}

static void write_findings(Page *page, const MsPane *pane) {
  g_autofree char *more = NULL;
  g_autoptr(GPtrArray) findings = ms_pane_findings(pane, &more);
  for (uint32_t i = 0; i < findings->len; i++)
    write_finding(page, findings->pdata[i]);
  if (!more)
    return;
  write_lines(page, more, MS_FONT_PROSE, page->palette->dim);
  take(page, GAP);
}

static void write_caption(Page *page, const MsPane *pane) {
  const MsStage *stage = stage_of(pane);
  if (step_of(pane))
    write_step(page, stage, step_of(pane));
  else if (stage->pass && pane->moment.mode != MS_VIEW_BEFORE)
    write_summary(page, stage);
  write_findings(page, pane);
}

/* A pane with its picture, which it owns. */
typedef struct {
  const MsPane *pane;
  MsScene *scene;
  MsRect part;  /* Of the scene, that the page shows. */
  double width; /* Of its place on the page. */
} Graph;

static Graph draw_graph(const MsPane *pane, const MsPageOptions *options, bool compared,
                        double least_width) {
  bool is_cut = !ms_rect_is_empty(pane->viewport);
  MsLook look = {.theme = options->theme,
                 .viewport = pane->viewport,
                 .compared = compared,
                 .stubs = is_cut,
                 .openable = options->openable};
  Graph graph = {.pane = pane, .scene = ms_frame_new(pane->placement, pane->moment, &look)};
  if (is_cut)
    ms_scene_drop_repeats(graph.scene);
  graph.part = is_cut ? pane->viewport
               : options->width > 0
                   ? ms_rect_grow(ms_scene_ink(graph.scene), INK_MARGIN, INK_MARGIN)
                   : graph.scene->bounds;
  graph.width = ceil(MAX(graph.part.width, least_width));
  return graph;
}

static void put_graph(Page *page, const Graph *graph, MsPoint corner) {
  MsRect part = graph->part;
  corner.x += round((graph->width - part.width) / 2);
  MsPoint origin = {corner.x - part.x, corner.y - part.y};
  MsRect clip = ms_rect_is_empty(graph->pane->viewport) ? (MsRect){0} : ms_rect_move(part, origin);
  ms_draw_begin_graph(page->scene, clip, origin);
  ms_scene_append(page->scene, graph->scene, origin);
  ms_draw_end(page->scene)->bounds = clip;
}

static MsRect centred_column(double left, double room, double top) {
  double width = MIN(room, WIDEST_COLUMN);
  return (MsRect){left + round((room - width) / 2), top, width, 0};
}

static double total_width(const Graph *graphs, uint32_t count) {
  double width = -MARGIN;
  for (uint32_t i = 0; i < count; i++)
    width += graphs[i].width + MARGIN;
  return width;
}

/* Returns the bottom of what it draws. */
static double put_abreast(Page *page, const Graph *graphs, uint32_t count, MsPoint corner,
                          bool own_captions) {
  double height = 0;
  double headings = 0;
  for (uint32_t i = 0; i < count; i++) {
    height = MAX(height, ceil(graphs[i].part.height));
    headings =
        graphs[i].pane->heading ? HEADING_HEIGHT + (page->options->width > 0) * GAP : headings;
  }
  /* A graph brings a margin of its own, but not into a figure. */
  bool has_margin = page->options->width == 0;
  double bottom = corner.y + headings + height;
  for (const Graph *graph = graphs; graph < graphs + count; graph++) {
    const char *heading = graph->pane->heading;
    if (graph > graphs)
      ms_draw_box(page->scene,
                  (MsRect){corner.x - MARGIN / 2.0, corner.y + GAP, 1, headings + height - 2 * GAP},
                  0, page->palette->rule);
    if (heading)
      ms_draw_text(page->scene,
                   (MsPoint){corner.x + graph->width / 2, corner.y + HEADING_HEIGHT - HEADING_LIFT},
                   MS_ALIGN_MIDDLE, fit(page, heading, MS_FONT_HEADING, graph->width),
                   MS_FONT_HEADING, page->palette->text);
    put_graph(page, graph, (MsPoint){corner.x, corner.y + headings});
    Page below = *page;
    below.column = centred_column(corner.x, graph->width, corner.y + headings + height);
    if (own_captions) {
      take(&below, has_margin ? 0 : GAP);
      write_caption(&below, graph->pane);
    }
    bottom = MAX(bottom, take(&below, 0).y);
    corner.x += graph->width + MARGIN;
  }
  return bottom;
}

/* In lines of `n_abreast`, in the middle of `room`. Returns the bottom of what it draws. */
static double put_graphs(Page *page, const Graph *graphs, uint32_t count, uint32_t n_abreast,
                         MsRect room, bool own_captions) {
  for (const Graph *line = graphs; line < graphs + count; line += n_abreast) {
    MsPoint corner = {room.x + round((room.width - total_width(line, n_abreast)) / 2), room.y};
    room.y = put_abreast(page, line, n_abreast, corner, own_captions);
  }
  return room.y;
}

/* How many stand side by side. In a figure, one that stands alone has all the width for its words.
 */
static uint32_t arrange(Graph *graphs, uint32_t count, double figure_width) {
  if (figure_width == 0 || (count > 1 && total_width(graphs, count) <= figure_width))
    return count;
  double width = figure_width;
  for (uint32_t i = 0; i < count; i++)
    width = MAX(width, ceil(graphs[i].part.width));
  for (uint32_t i = 0; i < count; i++)
    graphs[i].width = width;
  return 1;
}

static void write_foot(Page *page, const MsPane *captioned) {
  if (captioned)
    write_caption(page, captioned);
  if (page->options->no_legend || !page->scene->legend)
    return;
  MsRect rest = {page->column.x, take(page, 0).y, page->column.width, 0};
  take(page, ms_legend_draw(page->scene, page->scene->legend, page->palette, rest) + GAP);
}

MsScene *ms_page_new(const MsPane *panes, uint32_t n_panes, const MsPageOptions *options) {
  MsPageOptions chosen = options ? *options : (MsPageOptions){0};
  Page page = {.scene = ms_scene_new(), .palette = ms_palette(chosen.theme), .options = &chosen};
  const MsPane *last = &panes[n_panes - 1];
  /* Panes of different stages each have their own caption. Those of one stage share the last's. */
  bool own_captions = !chosen.no_caption && stage_of(panes) != stage_of(last);
  bool is_figure = chosen.width > 0;
  bool bare = chosen.no_title && chosen.no_caption && chosen.no_legend;
  Graph graphs[MS_MOST_PANES] = {0};
  for (uint32_t i = 0; i < n_panes; i++)
    graphs[i] = draw_graph(&panes[i], &chosen, n_panes > 1, own_captions ? LEAST_PANE_COLUMN : 0);
  uint32_t n_abreast = arrange(graphs, n_panes, chosen.width);
  double margin = bare || is_figure ? 0 : MARGIN;
  double room = MAX(total_width(graphs, n_abreast), margin > 0 ? LEAST_COLUMN : chosen.width);

  page.column = centred_column(margin, room, chosen.no_title || is_figure ? 0 : TITLE_TOP);
  if (!chosen.no_title)
    write_title(&page, stage_of(last), chosen.title);
  bool lacks_margin = is_figure || !ms_rect_is_empty(panes->viewport) ||
                      ms_placement_form(panes->placement) == MS_FORM_LISTING;
  double gap = !bare && lacks_margin ? GAP : 0;
  MsRect place = {margin, take(&page, 0).y + (is_figure && chosen.no_title ? 0 : gap), room, 0};
  double bottom = put_graphs(&page, graphs, n_panes, n_abreast, place, own_captions);
  page.column = centred_column(margin, room, bottom + gap);
  write_foot(&page, chosen.no_caption || own_captions ? NULL : last);
  double height = ceil(take(&page, 0).y) - (is_figure ? gap : 0);
  page.scene->bounds = (MsRect){0, 0, room + 2 * margin, height};
  /* On paper, a background that is nearly white would show as a patch. */
  page.scene->background =
      is_figure && chosen.theme == MS_THEME_LIGHT ? page.palette->block : page.palette->background;
  for (uint32_t i = 0; i < n_panes; i++)
    ms_scene_free(graphs[i].scene);
  return page.scene;
}
