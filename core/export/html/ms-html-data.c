#include "export/html/ms-html-data.h"

#include "base/ms-put.h"
#include "export/html/ms-html-caption.h"
#include "export/html/ms-html-picture.h"
#include "export/ms-frames.h"
#include "scene/plan/ms-clock.h"
#include "scene/query/ms-locate.h"

/* A page cannot lay a graph out, so it brings further layouts for narrower screens. Each is made if
 * the one before is wider than `needless`, and the function has no more rows than `most_instrs`. */
static const struct {
  double needless;
  uint32_t wrap_width;
  uint32_t most_instrs;
} narrower[] = {
    {.needless = 1400, .wrap_width = 580, .most_instrs = 1500}, /* Two boxes across a laptop. */
    {.needless = 440, .wrap_width = 368, .most_instrs = 20000}, /* One across a phone. */
};

enum {
  MOST_LAYOUTS = 1 + G_N_ELEMENTS(narrower),
  MOST_IN_COLUMN = 40, /* More boxes than this have too many edges beside them. */
};

/* Owns its pictures. */
typedef struct {
  const MsPlacement *placements[MS_MOST_PANES]; /* NULL if the picture is flat. */
  MsHtmlPicture *pictures[MS_MOST_PANES];
} Layout;

typedef struct {
  const MsPageSequence *sequence;
  MsHtmlPieces *pieces;
  MsArena *arena; /* Keeps the further layouts. */
  GString *views; /* These two are JSON arrays that are still open. */
  GString *stops;
  GCancellable *cancellable;
  GError **error;
} Writer;

/* The stops of one view. */
typedef struct {
  const MsStop *first;
  bool is_flat;
  uint32_t n_panes;
  uint32_t n_layouts;
  Layout layouts[MOST_LAYOUTS];
  bool has_phone_layout;
  uint32_t n_frames;
} Run;

static void run_clear(Run *run) {
  for (uint32_t i = 0; i < run->n_layouts; i++)
    for (uint32_t pane = 0; pane < run->n_panes; pane++)
      ms_html_picture_free(run->layouts[i].pictures[pane]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static void add_layout(const Writer *writer, Run *run, const MsPane *panes) {
  Layout *layout = &run->layouts[run->n_layouts++];
  MsLook look = {
      .theme = writer->sequence->page.theme, .compared = run->n_panes > 1, .openable = true};
  for (uint32_t i = 0; i < run->n_panes; i++) {
    layout->placements[i] = panes[i].placement;
    layout->pictures[i] = ms_html_picture_new_graph(writer->pieces, panes[i].placement, &look);
  }
}

static void narrow_side(MsViewSide *side, const MsPane *pane, uint32_t wrap_width, bool for_phone) {
  MsScenePlan *plan = ms_placement_plan(pane->placement);
  side->near = (MsPlacement *)pane->placement;
  side->options.wrap_width = wrap_width;
  side->options.room = (MsSize){wrap_width, wrap_width};
  side->options.one_column = for_phone && ms_scene_plan_count_boxes(plan) <= MOST_IN_COLUMN;
}

static bool add_narrower_layouts(const Writer *writer, Run *run) {
  MsView view = *run->first->view;
  for (size_t i = 0; i < G_N_ELEMENTS(narrower); i++) {
    double width = ms_placement_bounds(run->layouts[run->n_layouts - 1].placements[0]).width;
    bool is_last = i + 1 == G_N_ELEMENTS(narrower);
    if (width * (is_last ? 1 : run->n_panes) <= narrower[i].needless ||
        (!is_last && view.primary.options.form == MS_FORM_OUTLINE) ||
        ms_function_count_instrs(view.primary.stage->after) > narrower[i].most_instrs)
      continue;
    narrow_side(&view.primary, run->first->panes, narrower[i].wrap_width, is_last);
    narrow_side(&view.compared, &run->first->panes[run->n_panes - 1], narrower[i].wrap_width,
                is_last);
    MsPane panes[MS_MOST_PANES] = {0};
    if (!ms_panes_lay_out(panes, ms_view_last_panes(&view, panes), writer->arena,
                          writer->cancellable, writer->error))
      return false;
    add_layout(writer, run, panes);
    run->has_phone_layout = is_last;
  }
  return true;
}

/* A slide, or the part of a graph that was framed and none of the rest. */
static MsScene *draw_flat(const MsPageSequence *sequence, const MsStop *stop, double t) {
  if (stop->slide) {
    g_auto(MsPageParts) parts = {0};
    ms_page_sequence_draw_parts(sequence, (uint32_t)(stop - sequence->stops), t, &parts);
    for (uint32_t i = 0; i < parts.n_graphs; i++)
      parts.graphs[i].look.openable = true;
    return ms_page_parts_flatten(&parts);
  }
  MsPane panes[MS_MOST_PANES];
  for (uint32_t i = 0; i < stop->n_panes; i++)
    panes[i] = ms_stop_pane(stop, i, t);
  MsPageOptions bare = {.theme = sequence->page.theme,
                        .no_title = true,
                        .no_caption = true,
                        .no_legend = true,
                        .openable = true};
  return ms_page_new(panes, stop->n_panes, &bare);
}

static void add_frame(const Writer *writer, Run *run, const MsStop *stop, double t) {
  run->n_frames++;
  if (run->is_flat) {
    g_autoptr(MsScene) scene = draw_flat(writer->sequence, stop, t);
    ms_html_picture_add_scene(run->layouts->pictures[0], scene);
    return;
  }
  for (const Layout *layout = run->layouts; layout < run->layouts + run->n_layouts; layout++)
    for (uint32_t i = 0; i < run->n_panes; i++)
      ms_html_picture_add_moment(layout->pictures[i], ms_stop_pane(stop, i, t).moment);
}

static void write_subjects(GString *json, const Run *run, const MsStop *stop) {
  ms_put(json, ",\"subjects\":[");
  for (uint32_t l = 0; !run->is_flat && l < run->n_layouts; l++) {
    ms_put(ms_html_separate(json), "[");
    for (uint32_t i = 0; i < run->n_panes; i++) {
      MsRect all, heart;
      ms_put(ms_html_separate(json), "[");
      if (ms_locate_focus(run->layouts[l].placements[i], stop->panes[i].moment, &all, &heart)) {
        ms_html_append_rect(json, all);
        ms_html_append_rect(ms_put(json, ","), heart);
      }
      ms_put(json, "]");
    }
    ms_put(json, "]");
  }
  ms_put(json, "]");
}

static void add_stop(const Writer *writer, Run *run, const MsStop *stop) {
  const MsPageSequence *sequence = writer->sequence;
  GString *json = ms_html_separate(writer->stops);
  uint32_t n_frames = ms_stop_count_frames(sequence, stop);
  g_string_append_printf(json, "{\"view\":%u,\"first\":%u,\"last\":%u,\"ticks\":[",
                         (unsigned)(stop->view - sequence->views), run->n_frames,
                         run->n_frames + n_frames - 1);
  for (uint32_t frame = 1; frame <= n_frames; frame++)
    add_frame(writer, run, stop, (double)frame / n_frames);
  for (const MsPane *pane = stop->panes; pane < stop->panes + stop->n_panes; pane++) {
    MsMoment moment = ms_stop_pane(stop, (uint32_t)(pane - stop->panes), 1).moment;
    ms_svg_append_number(ms_html_separate(json),
                         ms_clock_at(pane->side->stage, moment).tick - (moment.t == 0));
  }
  write_subjects(ms_put(json, "]"), run, stop);
  if (stop->slide)
    ms_html_pieces_add_markup(writer->pieces, "%s", ms_stop_sentence(stop));
  else if (!sequence->page.no_caption)
    ms_html_add_caption(writer->pieces, stop, sequence->page.theme);
  ms_html_pieces_end_list(writer->pieces, ms_put(json, ",\"caption\":"));
  ms_put(json, "}");
}

/* Returns the MsLegendKeys of the pictures. */
static uint32_t write_layouts(GString *json, const Run *run) {
  uint32_t legend = 0;
  ms_put(json, ",\"layouts\":[");
  for (const Layout *layout = run->layouts; layout < run->layouts + run->n_layouts; layout++) {
    ms_put(ms_html_separate(json), "[");
    for (uint32_t i = 0; i < run->n_panes; i++) {
      ms_html_picture_write(layout->pictures[i], ms_html_separate(json));
      legend |= ms_html_picture_legend(layout->pictures[i]);
    }
    ms_put(json, "]");
  }
  ms_put(json, "]");
  return legend;
}

static void write_view(const Writer *writer, const Run *run) {
  const MsPageOptions *page = &writer->sequence->page;
  const MsStop *stop = run->first;
  GString *json = ms_html_separate(writer->views);
  g_string_append_printf(json, "{\"isSlide\":%s,\"inStep\":%s,\"hasPhoneLayout\":%s,\"notes\":",
                         stop->slide ? "true" : "false",
                         stop->view->compared.stage ? "false" : "true",
                         run->has_phone_layout ? "true" : "false");
  ms_html_append_string(json, stop->view->speaker_notes ? stop->view->speaker_notes : "");
  ms_put(json, ",\"headings\":[");
  for (uint32_t i = 0; run->n_panes > 1 && i < run->n_panes; i++)
    ms_html_append_string(ms_html_separate(json), stop->panes[i].heading ?: "");
  uint32_t legend = write_layouts(ms_put(json, "]"), run);
  if (!stop->slide && !page->no_title)
    ms_html_add_title(writer->pieces, stop);
  ms_html_pieces_end_list(writer->pieces, ms_put(json, ",\"title\":"));
  if (!stop->slide && !page->no_legend)
    ms_html_add_legend(writer->pieces, legend, page->theme);
  ms_html_pieces_end_list(writer->pieces, ms_put(json, ",\"legend\":"));
  ms_put(json, "}");
}

static bool add_view(const Writer *writer, const MsStop *first, const MsStop *end) {
  bool is_flat = first->slide || !ms_rect_is_empty(first->view->framing.rect);
  g_auto(Run) run = {.first = first, .is_flat = is_flat, .n_panes = is_flat ? 1 : first->n_panes};
  if (is_flat)
    run.layouts[run.n_layouts++].pictures[0] = ms_html_picture_new_flat(writer->pieces);
  else
    add_layout(writer, &run, first->panes);
  if (!is_flat && !add_narrower_layouts(writer, &run))
    return false;
  for (const MsStop *stop = first; stop < end; stop++) {
    if (g_cancellable_set_error_if_cancelled(writer->cancellable, writer->error))
      return false;
    add_stop(writer, &run, stop);
  }
  write_view(writer, &run);
  return true;
}

GString *ms_html_data_new(const MsPageSequence *sequence, const MsPalette *dark,
                          GCancellable *cancellable, GError **error) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsHtmlPieces) pieces = ms_html_pieces_new();
  g_autoptr(GString) json = g_string_new("{\"views\":[");
  g_autoptr(GString) stops = g_string_new("],\"stops\":[");
  Writer writer = {.sequence = sequence,
                   .pieces = pieces,
                   .arena = arena,
                   .views = json,
                   .stops = stops,
                   .cancellable = cancellable,
                   .error = error};
  const MsStop *last = sequence->stops + sequence->n_stops;
  for (const MsStop *first = sequence->stops, *end = first; first < last; first = end) {
    while (end < last && end->view == first->view)
      end++;
    if (!add_view(&writer, first, end))
      return NULL;
  }
  ms_put(ms_put(json, stops->str), "]");
  ms_html_pieces_write(pieces, json, ms_palette(sequence->page.theme), dark);
  ms_put(json, "}");
  return g_steal_pointer(&json);
}
