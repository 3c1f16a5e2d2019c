#include "export/html/ms-html-caption.h"

#include "scene/frame/ms-legend.h"
#include "scene/ms-draw.h"
#include "scene/ms-lane-pictures.h"

enum {
  LANES_WIDTH = 1180,
  LEGEND_HEIGHT = 24,
};

void ms_html_add_title(MsHtmlPieces *pieces, const MsStop *stop) {
  g_autofree char *pass = ms_stage_name_pass(stop->panes[stop->n_panes - 1].side->stage);
  ms_html_pieces_add_markup(pieces, "<h1>%s</h1><p>%s</p>", stop->title, pass);
}

static void add_facts(MsHtmlPieces *pieces, const MsStep *step) {
  ms_html_pieces_add(pieces, "<dl class=\"facts\">");
  for (const MsFact *fact = step->facts; fact < step->facts + step->n_facts; fact++)
    ms_html_pieces_add_markup(pieces, "<div><dt>%s</dt><dd class=\"tone-%u\">%s</dd></div>",
                              fact->label, fact->tone, fact->value);
  ms_html_pieces_add(pieces, "</dl>");
}

static void add_step(MsHtmlPieces *pieces, const MsPane *pane, const MsStep *step, MsTheme theme,
                     double width) {
  g_autofree char *heading = ms_stage_name_step(pane->side->stage, step);
  ms_html_pieces_add_markup(pieces, "<small>%s</small>", heading);
  ms_html_pieces_add_markup(pieces, "<p>%s</p>", step->sentence ? step->sentence : "");
  if (step->n_facts > 0)
    add_facts(pieces, step);
  if (!step->diagram)
    return;
  g_autoptr(MsScene) lanes = ms_lane_diagram_new(step->diagram, theme, width);
  ms_html_pieces_add(pieces, "<div class=\"lanes\">");
  ms_html_pieces_add_scene(pieces, lanes);
  ms_html_pieces_add(pieces, "</div>");
}

static void add_findings(MsHtmlPieces *pieces, const MsPane *pane) {
  g_autofree char *more = NULL;
  g_autoptr(GPtrArray) findings = ms_pane_findings(pane, &more);
  for (uint32_t i = 0; i < findings->len; i++) {
    const MsFinding *finding = findings->pdata[i];
    ms_html_pieces_add_markup(pieces, "<p class=\"finding\"><b>%s</b> %s</p>", finding->title,
                              finding->message);
  }
  if (more)
    ms_html_pieces_add_markup(pieces, "<small>%s</small>", more);
}

static void add_pane(MsHtmlPieces *pieces, const MsPane *pane, MsTheme theme, double width) {
  const MsStage *stage = pane->side->stage;
  const MsStep *step = ms_scene_plan_step(ms_placement_plan(pane->placement), pane->moment);
  ms_html_pieces_add(pieces, "<div>");
  if (step) {
    add_step(pieces, pane, step, theme, width);
  } else if (stage->pass && pane->moment.mode != MS_VIEW_BEFORE) {
    g_autofree char *summary = ms_stage_summarize(stage);
    ms_html_pieces_add_markup(pieces, "<p>%s</p>", summary);
  }
  add_findings(pieces, pane);
  ms_html_pieces_add(pieces, "</div>");
}

void ms_html_add_caption(MsHtmlPieces *pieces, const MsStop *stop, MsTheme theme) {
  const MsPane *last = &stop->panes[stop->n_panes - 1];
  const MsPane *first = stop->panes->side->stage == last->side->stage ? last : stop->panes;
  for (const MsPane *pane = first; pane <= last; pane++)
    add_pane(pieces, pane, theme, LANES_WIDTH / (double)(last - first + 1));
}

/* A picture for each key, so that they wrap. */
void ms_html_add_legend(MsHtmlPieces *pieces, uint32_t keys, MsTheme theme) {
  for (; keys; keys &= keys - 1) {
    g_autoptr(MsScene) scene = ms_scene_new();
    ms_legend_draw(scene, keys & -keys, ms_palette(theme), (MsRect){.x = 1, .width = LANES_WIDTH});
    scene->bounds = ms_rect_union((MsRect){0, 0, 1, LEGEND_HEIGHT}, ms_scene_ink(scene));
    ms_html_pieces_add_scene(pieces, scene);
  }
}
