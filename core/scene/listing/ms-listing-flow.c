/* A listing draws no edges. Each head says them in words, with their signs, colours and pills:
 *
 *     loop depth 2   from bb.12, bb.15   to bb.16 ne   falls through to bb.14 */
#include "scene/frame/ms-frame-private.h"
#include "scene/listing/ms-listing.h"
#include "scene/ms-lane-pictures.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  MOST_NAMED = 4,    /* In one clause; beyond that, only edges that are changed or marked, */
  MOST_STRESSED = 8, /* up to this many in all. */
  WORD_GAP = 5,
  CLAUSE_GAP = 12,
  HIT_HEIGHT = 18,
  ELLIPSIS_WIDTH = 12,
};

typedef enum {
  CLAUSE_FROM,
  CLAUSE_TO,
  CLAUSE_FALLS,
  N_CLAUSES,
} Clause;

typedef struct {
  MsFrame *frame;
  MsPoint at;
  double opacity;
  double end; /* Where rows wrap. What would pass that is left out, and an ellipsis says so. */
  bool is_full;
} Line;

static const char *opening_of(Clause clause) {
  return clause == CLAUSE_FROM ? C_("control flow", "from")
         : clause == CLAUSE_TO ? C_("control flow", "to")
                               : C_("control flow", "falls through to");
}

static uint32_t count_wires(const MsScenePlan *plan, uint32_t box, Clause clause) {
  return (clause == CLAUSE_FROM ? ms_graph_n_preds : ms_graph_n_succs)(plan->graph, box);
}

static const MsWire *nth_wire(const MsScenePlan *plan, uint32_t box, Clause clause, uint32_t n) {
  if (clause != CLAUSE_FROM)
    return &plan->wires[plan->graph->succ_start[box] + n];
  uint32_t from = plan->graph->preds[plan->graph->pred_start[box] + n];
  return ms_plan_find_wire(plan, plan->boxes[from].block, plan->boxes[box].block);
}

static const char *name_of(const MsScenePlan *plan, const MsWire *wire, Clause clause,
                           uint32_t tick) {
  return ms_plan_label(plan, clause == CLAUSE_FROM ? wire->links->from : wire->links->to, tick);
}

static bool is_stressed(const MsWire *wire) {
  return wire->timed_marks || wire->links->life.born > 0 || wire->links->life.died != MS_NEVER;
}

static bool is_named(const MsWire *wire, uint32_t n_named) {
  return n_named < (is_stressed(wire) ? MOST_STRESSED : MOST_NAMED);
}

static double mark_width(const MsMark *mark) {
  return mark->kind == MS_MARK_EDGE_LANES ? ms_lane_patch_width() + WORD_GAP
         : mark->text                     ? ms_pill_width(mark->text) + WORD_GAP
                                          : 0;
}

static double word_width(const char *text, MsFont font) {
  return text ? ms_text_width(text, font) + WORD_GAP : 0;
}

static double wire_width(const MsScenePlan *plan, const MsWire *wire, Clause clause) {
  double width = word_width(name_of(plan, wire, clause, MS_NEVER), MS_FONT_SMALL_CODE) +
                 (is_stressed(wire) ? 3 : 1) * MS_CELL_WIDTH;
  double widest[2] = {0};
  for (const MsTimedMark *timed = wire->timed_marks; timed; timed = timed->next)
    widest[timed->mark.lasting] = MAX(widest[timed->mark.lasting], mark_width(&timed->mark));
  if (clause == CLAUSE_FROM)
    return width + widest[false];
  return width + widest[false] + widest[true] +
         MAX(word_width(wire->labels[0], MS_FONT_ASIDE),
             word_width(wire->labels[1], MS_FONT_ASIDE));
}

static char *describe_depth(const MsBox *box) {
  if (box->loop_depth == 0)
    return NULL;
  /* A header has the word already, as its control. */
  return g_strdup_printf(box->heads_loop && box->group != MS_GROUP_UNCHANGED ? _("depth %u")
                                                                             : _("loop depth %u"),
                         box->loop_depth);
}

/* At any time. */
static bool has_clause(const MsScenePlan *plan, uint32_t box, Clause clause) {
  for (uint32_t i = 0; i < count_wires(plan, box, clause); i++) {
    const bool *falls = nth_wire(plan, box, clause, i)->falls;
    if (clause == CLAUSE_FROM || falls[0] == (clause == CLAUSE_FALLS) ||
        falls[1] == (clause == CLAUSE_FALLS))
      return true;
  }
  return false;
}

double ms_listing_flow_width(const MsScenePlan *plan, uint32_t box) {
  g_autofree char *depth = describe_depth(&plan->boxes[box]);
  double width = depth ? CLAUSE_GAP + word_width(depth, MS_FONT_ASIDE) : 0;
  for (Clause clause = 0; clause < N_CLAUSES; clause++) {
    uint32_t count = count_wires(plan, box, clause);
    if (has_clause(plan, box, clause))
      width += CLAUSE_GAP + word_width(opening_of(clause), MS_FONT_ASIDE);
    if (clause == CLAUSE_FALLS)
      break;
    for (uint32_t i = 0, n_named = 0; i < count && n_named < MOST_STRESSED; i++) {
      const MsWire *wire = nth_wire(plan, box, clause, i);
      if (is_named(wire, n_named)) {
        width += wire_width(plan, wire, clause);
        n_named++;
      }
    }
    if (count > MOST_NAMED)
      width += word_width(_("and %u more"), MS_FONT_ASIDE) + 2 * MS_CELL_WIDTH;
  }
  return width;
}

static bool has_room(Line *line, double width) {
  if (!line->is_full && line->at.x + width + ELLIPSIS_WIDTH > line->end) {
    line->is_full = true;
    ms_draw_text(line->frame->scene,
                 (MsPoint){MIN(line->at.x, line->end - ELLIPSIS_WIDTH), line->at.y}, MS_ALIGN_START,
                 "…", MS_FONT_ASIDE, ms_color_fade(line->frame->palette->dim, line->opacity));
  }
  return !line->is_full;
}

static MsRect say(Line *line, const char *text, MsFont font, MsColor color) {
  if (!has_room(line, ms_text_width(text, font)))
    return (MsRect){line->at.x, line->at.y, 0, 0};
  MsRect bounds = ms_draw_text(line->frame->scene, line->at, MS_ALIGN_START, text, font,
                               ms_color_fade(color, line->opacity))
                      ->bounds;
  line->at.x += bounds.width + WORD_GAP;
  return bounds;
}

/* What flows along an edge in one step shows at both its ends. */
static void draw_marks(Line *line, const MsWire *wire, Clause clause) {
  MsFrame *frame = line->frame;
  for (const MsTimedMark *timed = ms_timed_mark_at(wire->timed_marks, frame->clock.tick); timed;
       timed = ms_timed_mark_at(timed->next, frame->clock.tick)) {
    if (clause == CLAUSE_FROM && timed->mark.lasting)
      continue;
    double width = mark_width(&timed->mark);
    if (!has_room(line, width - WORD_GAP))
      return;
    ms_frame_draw_wire_mark(frame, timed,
                            (MsPoint){line->at.x + (width - WORD_GAP) / 2, line->at.y},
                            line->opacity * ms_clock_opacity(&frame->clock, timed->life));
    line->at.x += width * ms_clock_strength(&frame->clock, timed->life);
  }
}

static void name_wire(Line *line, const MsWire *wire, Clause clause, MsWireLook look) {
  MsFrame *frame = line->frame;
  const char *name = name_of(frame->plan, wire, clause, frame->clock.tick);
  if (look.sign.key)
    name = ms_arena_printf(frame->scene->arena, "%s%s", ms_legend_sign(look.sign.key), name);
  frame->scene->legend |= look.sign.key;
  MsRect rect =
      say(line, name, look.stressed ? MS_FONT_PILL : MS_FONT_SMALL_CODE,
          ms_color_fade(look.stressed ? look.color : frame->palette->label, look.opacity));
  ms_frame_add_hit(frame, ms_rect_grow(rect, 0, (HIT_HEIGHT - rect.height) / 2),
                   ms_element_edge(wire->links->from, wire->links->to));
  if (look.label && clause != CLAUSE_FROM)
    say(line, look.label, MS_FONT_ASIDE, ms_color_fade(frame->palette->dim, look.opacity));
  draw_marks(line, wire, clause);
}

/* Between the step that moves a block and the one that mends its branches, the edge that used to
 * fall through leads elsewhere than to the next block. */
static bool leads_to_next(const MsFrame *frame, const MsWire *wire) {
  const MsScenePlan *plan = frame->plan;
  if (plan->boxes[wire->ends.from].group)
    return true;
  const MsStay *stay = ms_block_stay(&plan->lifetimes.blocks[wire->links->from], frame->clock.tick);
  do
    stay = stay->next;
  while (stay && ms_clock_presence(&frame->clock, stay->life) < 0.5);
  return stay && plan->box_of[stay->block] == wire->ends.to;
}

static void draw_clause(Line *line, uint32_t box, Clause clause) {
  MsFrame *frame = line->frame;
  MsColor dim = frame->palette->dim;
  uint32_t n_named = 0;
  uint32_t n_more = 0;
  for (uint32_t i = 0; i < count_wires(frame->plan, box, clause); i++) {
    const MsWire *wire = nth_wire(frame->plan, box, clause, i);
    MsWireLook look = ms_frame_wire_look(frame, wire);
    look.falls = look.falls && clause != CLAUSE_FROM && leads_to_next(frame, wire);
    if (look.opacity <= 0 || (clause != CLAUSE_FROM && look.falls != (clause == CLAUSE_FALLS)))
      continue;
    if (!is_named(wire, n_named)) {
      n_more++;
      continue;
    }
    if (n_named++ == 0) {
      line->at.x += CLAUSE_GAP;
      say(line, opening_of(clause), MS_FONT_ASIDE, dim);
    } else if (clause == CLAUSE_FROM) {
      line->at.x -= WORD_GAP;
      say(line, ",", MS_FONT_ASIDE, dim);
    } else {
      line->at.x += MS_CELL_WIDTH;
    }
    name_wire(line, wire, clause, look);
  }
  if (n_more > 0)
    say(line, ms_arena_printf(frame->scene->arena, _("and %u more"), n_more), MS_FONT_ASIDE, dim);
}

void ms_frame_draw_flow(MsFrame *frame, uint32_t box, MsPoint at, double opacity) {
  uint32_t wrap_width = frame->plan->options.wrap_width;
  Line line = {
      .frame = frame, .at = at, .opacity = opacity, .end = wrap_width > 0 ? wrap_width : INFINITY};
  g_autofree char *depth = describe_depth(&frame->plan->boxes[box]);
  if (depth) {
    line.at.x += CLAUSE_GAP;
    say(&line, ms_arena_strdup(frame->scene->arena, depth), MS_FONT_ASIDE,
        frame->palette->loop.ink);
  }
  for (Clause clause = 0; clause < N_CLAUSES; clause++)
    draw_clause(&line, box, clause);
}
