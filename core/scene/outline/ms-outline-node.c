/* Draws the nodes of an outline: a name, a count of changes, and the marks around them. */
#include "layout/ms-sort.h"
#include "scene/outline/ms-outline-frame.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  RADIUS = 5,
  STACK_OFFSET = 3, /* Of the card behind a fold. */
  DIAMOND_DROP = 7,
  NOTE_INSET = 2,
  LEAST_GAP = 3,  /* Between the two texts. */
  LEGIBLE = 9,    /* The size of text on the screen, in pixels. */
  LEAST_TEXT = 6, /* Any smaller is left out. */
};

#define LARGEST_TEXT 19.0
#define ZOOM_OF_NAMES 0.35
#define NAME_SHARE 0.78 /* Of a node's width, if it has a count too. */
#define LIT_WIDTH 2.25
#define CHANGED_INK 0.35 /* In the outline of a changed node; from afar it has */
#define DISTANT_INK 0.8

typedef enum {
  LIT_BY_SEARCH = 1 << 0,
  LIT_BY_LINE = 1 << 1,
} Lights;

typedef struct {
  MsFrame *frame;
  const MsBox *box;
  const MsOutlineNode *node;
  MsRect rect;
  double opacity;
  MsSign own;     /* That the block itself is new or gone. */
  MsSign inside;  /* For what changes in it. */
  uint32_t count; /* Of those changes, so far. */
  double finding;
} NodeView;

/* A whole picture that is larger than its room, as on a page, will be shrunk to that. */
static double seen_at(const MsFrame *frame) {
  MsRect all = frame->layout->bounds;
  if (frame->look.zoom != 1 || !ms_rect_contains(frame->look.viewport, all))
    return frame->look.zoom;
  MsSize room = ms_outline_room(&frame->plan->options);
  double fit = MIN(room.width / all.width, room.height / all.height);
  return ms_outline_is_near(frame, fit) ? fit : 1;
}

MsFont ms_outline_font(const MsFrame *frame, MsFont font, const char *text, double width) {
  double zoom = seen_at(frame);
  double wanted = MIN(LEGIBLE / zoom, LARGEST_TEXT);
  /* Whole sizes on the screen, of which the painter has few to prepare. */
  if (wanted > font.size) {
    double fitting = font.size * width / MAX(ms_text_width(text, font), 1);
    double on_screen = floor(MIN(wanted, fitting) * zoom + 0.01);
    font.size = (float)MAX(font.size, on_screen / zoom);
  }
  return font;
}

static uint32_t count_up_to(MsTickList list, uint32_t tick) {
  return ms_lower_bound(list.ticks, list.count, tick + 1);
}

static void find_signs(NodeView *view) {
  const MsFrame *frame = view->frame;
  const MsChangeSummary *summary = &view->box->changes;
  if (summary->finding_tick != MS_NEVER)
    view->finding = ms_clock_strength(&frame->clock, (MsLife){summary->finding_tick, MS_NEVER});
  if (!summary->kinds)
    return;
  MsSign head = view->box->group ? (MsSign){0} : ms_frame_block_sign(frame, view->box);
  *(head.key & (MS_LEGEND_ADDED | MS_LEGEND_REMOVED) ? &view->own : &view->inside) = head;
  MsTickList changes = view->node->changes;
  view->count =
      frame->clock.mode == MS_VIEW_BEFORE ? changes.count : count_up_to(changes, frame->clock.tick);
  double strength = view->count == 0
                        ? 0
                        : MAX(ms_frame_emphasis(frame, changes.ticks[0]),
                              ms_frame_emphasis(frame, changes.ticks[view->count - 1]));
  if (strength > 0)
    view->inside = (MsSign){view->node->sign, MAX(strength, view->inside.strength)};
  else
    view->count = 0;
}

/* How much the step that is under way, or the one that it follows, is about the node. */
static double focus_on(const NodeView *view) {
  const MsClock *clock = &view->frame->clock;
  MsTickList steps = view->node->steps;
  uint32_t end = count_up_to(steps, clock->tick);
  uint32_t start = ms_lower_bound(steps.ticks, end, clock->tick);
  bool was = start > 0 && steps.ticks[start - 1] + 1 == clock->tick;
  return ms_lerp(was, end > start, clock->marks);
}

static void tint(MsItem *outline, MsToneColors colors, double ink, double strength) {
  if (strength <= 0)
    return;
  outline->fill = ms_color_mix(outline->fill, colors.wash, strength);
  if (outline->line_width <= MS_OUTLINE_PLAIN)
    outline->stroke = ms_color_mix(outline->stroke, colors.ink, ink * strength);
}

static void draw_body(const NodeView *view, uint32_t index, Lights lights, bool selected) {
  MsFrame *frame = view->frame;
  const MsPalette *palette = frame->palette;
  bool near = ms_outline_is_near(frame, frame->look.zoom);
  double ink = near ? CHANGED_INK : DISTANT_INK;
  MsItem *outline = ms_frame_draw_outline(frame, index, view->rect, 1);
  outline->radius = RADIUS;
  outline->coarse = !near;
  outline->fill = palette->block;
  outline->dash = view->box->group ? MS_DASH_NONE : outline->dash;
  /* Only a block that is new or gone is green or red, whatever happens to its instructions. */
  tint(outline,
       view->inside.key == MS_LEGEND_MOVED ? palette->tones[MS_TONE_PURPLE] : palette->changed, ink,
       view->inside.strength);
  tint(outline, ms_legend_colors(view->own.key, palette), ink,
       view->own.key ? view->own.strength : 0);
  tint(outline, palette->tones[view->node->highlight], 1, view->node->highlight != MS_TONE_NEUTRAL);
  tint(outline, palette->tones[MS_TONE_BAD], 1, view->finding);
  tint(outline, palette->tones[MS_TONE_FOCUS], 1, (lights & LIT_BY_LINE) != 0);
  tint(outline, palette->match, 1, (lights & LIT_BY_SEARCH) != 0);
  double focus = outline->line_width < MS_OUTLINE_MARKED ? focus_on(view) : 0;
  frame->scene->legend |= focus > 0 ? MS_LEGEND_FOCUS : 0;
  if (selected || focus > 0) {
    focus = selected ? 1 : focus;
    outline->stroke = ms_color_mix(outline->stroke, palette->tones[MS_TONE_FOCUS].ink, focus);
    outline->line_width =
        (float)ms_lerp(outline->line_width, selected ? MS_OUTLINE_SELECTED : LIT_WIDTH, focus);
  }
  outline->fill = ms_color_fade(outline->fill, view->opacity);
  outline->stroke = ms_color_fade(outline->stroke, view->opacity);
}

/* What stands at the right, or NULL. */
static const char *remark(const NodeView *view, MsColor *ink) {
  MsScene *scene = view->frame->scene;
  const MsPalette *palette = view->frame->palette;
  MsLegendKeys key = view->finding > 0 ? MS_LEGEND_FINDING : view->inside.key;
  if (!key) {
    *ink = palette->dim;
    bool has_control = view->frame->look.interactive && view->box->can_fold;
    return view->node->returns ? C_("block", "end") : has_control ? NULL : view->node->line;
  }
  scene->legend |= key | view->inside.key;
  *ink =
      ms_color_fade(ms_legend_colors(key, palette).ink, MAX(view->finding, view->inside.strength));
  return view->count == 0 ? ms_legend_sign(key)
                          : ms_arena_printf(scene->arena, "%s%s%u", view->finding > 0 ? "! " : "",
                                            ms_legend_sign(view->inside.key), view->count);
}

static void draw_texts(const NodeView *view, const char *label) {
  MsFrame *frame = view->frame;
  MsRect inner = ms_rect_grow(view->rect, -MS_NODE_PADDING, 0);
  MsPoint at = {inner.x, inner.y + MS_NODE_HEIGHT / 2.0};
  MsColor ink = view->box->group ? frame->palette->dim : frame->palette->text;
  if (view->own.key) {
    label = ms_arena_printf(frame->scene->arena, "%s%s", ms_legend_sign(view->own.key), label);
    ink =
        ms_color_mix(ink, ms_legend_colors(view->own.key, frame->palette).ink, view->own.strength);
    frame->scene->legend |= view->own.key;
  }
  MsColor remark_ink;
  const char *right = remark(view, &remark_ink);
  bool centred = view->box->group && !right;
  MsFont font = ms_outline_font(frame, view->box->group ? MS_FONT_NODE_TEXT : MS_FONT_NODE_NAME,
                                label, inner.width * (right && !view->box->group ? NAME_SHARE : 1));
  double left = inner.width - LEAST_GAP - ms_text_width(label, font);
  ms_draw_text(frame->scene, (MsPoint){at.x + (centred ? inner.width / 2 : 0), at.y},
               centred ? MS_ALIGN_MIDDLE : MS_ALIGN_START, label, font,
               ms_color_fade(ink, view->opacity));
  if (!right)
    return;
  font = ms_outline_font(
      frame, view->inside.key || view->finding > 0 ? MS_FONT_NODE_COUNT : MS_FONT_NODE_TEXT, right,
      left);
  /* Beside an enlarged name, a long count takes some of the padding, and then shrinks. */
  double excess = CLAMP(ms_text_width(right, font) - left, 0, MS_NODE_PADDING / 2.0);
  font.size =
      (float)MIN(font.size, floor(font.size * (left + excess) / ms_text_width(right, font)));
  if (font.size * frame->look.zoom >= LEAST_TEXT / 2.0)
    ms_draw_text(frame->scene, (MsPoint){at.x + inner.width + excess, at.y}, MS_ALIGN_END, right,
                 font, ms_color_fade(remark_ink, view->opacity));
}

static void draw_notes(const NodeView *view) {
  MsScene *scene = view->frame->scene;
  MsToneColors colors = view->frame->palette->note;
  MsRect rect = view->rect;
  ms_draw_box(scene,
              (MsRect){rect.x + NOTE_INSET, rect.y + MS_NODE_HEIGHT, rect.width - 2 * NOTE_INSET,
                       rect.height - MS_NODE_HEIGHT - NOTE_INSET},
              RADIUS - 1, ms_color_fade(colors.wash, view->opacity));
  for (uint32_t i = 0; i < view->node->n_note_lines; i++)
    ms_draw_text(scene,
                 (MsPoint){rect.x + MS_NODE_PADDING,
                           rect.y + MS_NODE_HEIGHT + 1 + (i + 0.5) * MS_NODE_NOTE_HEIGHT},
                 MS_ALIGN_START, view->node->note_lines[i], MS_FONT_NODE_TEXT,
                 ms_color_fade(colors.ink, view->opacity));
  scene->legend |= MS_LEGEND_NOTE;
}

/* A fold opens on a click. The first block of an open one has a button that folds it again. */
static void draw_control(const NodeView *view) {
  MsFrame *frame = view->frame;
  MsElement element = {.kind = view->box->group ? MS_ELEMENT_GROUP : MS_ELEMENT_FOLD,
                       .block = view->box->block};
  MsRect rect = view->rect;
  if (!view->box->group) {
    rect = (MsRect){rect.x + rect.width - MS_NODE_HEIGHT, rect.y, MS_NODE_HEIGHT, MS_NODE_HEIGHT};
    MsPoint at = ms_rect_center(rect);
    MsPoint chevron[] = {{at.x - 4, at.y + 2}, {at.x, at.y - 2}, {at.x + 4, at.y + 2}};
    ms_draw_line(frame->scene, chevron, G_N_ELEMENTS(chevron), frame->palette->dim, MS_EDGE_PLAIN);
  }
  if (ms_element_equal(frame->look.hover, element))
    ms_draw_box(frame->scene, rect, RADIUS, ms_color_fade(frame->palette->text, MS_HOVER_SHADE));
  ms_frame_add_hit(frame, rect, element);
}

static void draw_node(MsFrame *frame, uint32_t index, Lights lights, bool selected) {
  const MsBox *box = &frame->plan->boxes[index];
  if (ms_box_is_stub(box)) {
    ms_frame_draw_stub(frame, index);
    return;
  }
  NodeView view = {frame, box, &frame->plan->outline->nodes[index], ms_frame_box_rect(frame, index),
                   box->changes.kinds ? ms_box_presence(frame->plan, box, &frame->clock) : 1};
  if (view.opacity <= 0)
    return;
  find_signs(&view);
  ms_frame_add_hit(frame, view.rect, ms_element_block(box->block));
  if (frame->look.zoom < ZOOM_OF_NAMES) {
    draw_body(&view, index, lights, selected);
    return;
  }
  const char *label = ms_plan_label(frame->plan, box->block, frame->clock.tick);
  bool near = ms_outline_is_near(frame, frame->look.zoom);
  ms_frame_begin_box(frame, index);
  if (box->group && near)
    ms_draw_outline(frame->scene, ms_rect_move(view.rect, (MsPoint){STACK_OFFSET, STACK_OFFSET}),
                    RADIUS, frame->palette->outline, 1)
        ->fill = frame->palette->block;
  draw_body(&view, index, lights, selected);
  draw_texts(&view, box->group ? view.node->summary : label);
  if (view.node->n_note_lines > 0)
    draw_notes(&view);
  if (frame->look.interactive && (box->group || (box->can_fold && !box->changes.kinds)))
    draw_control(&view);
  ms_draw_end(frame->scene);
  if (near && view.node->diverges[ms_clock_edit(&frame->clock, box->changes.last_tick) > 0.5])
    ms_legend_draw_divergence(
        frame->scene,
        (MsPoint){view.rect.x + view.rect.width / 2, view.rect.y + view.rect.height + DIAMOND_DROP},
        frame->palette, view.opacity);
}

void ms_outline_draw_node(MsFrame *frame, uint32_t index) {
  draw_node(frame, index, 0, false);
}

static void light_boxes(const MsScenePlan *plan, const GArray *elements, Lights light,
                        uint8_t *lights) {
  for (uint32_t i = 0; elements && i < elements->len; i++) {
    uint32_t box = ms_plan_box_of(plan, g_array_index(elements, MsElement, i).block);
    if (box != MS_NO_NODE)
      lights[box] |= light;
  }
}

void ms_outline_draw_nodes(MsFrame *frame, const GArray *boxes) {
  const MsScenePlan *plan = frame->plan;
  g_autofree uint8_t *lights = g_new0(uint8_t, plan->n_boxes + 1);
  light_boxes(plan, frame->look.matches, LIT_BY_SEARCH, lights);
  light_boxes(plan, frame->look.line_rows, LIT_BY_LINE, lights);
  MsElement selection = frame->look.selection;
  const MsRow *row =
      ms_element_has_instr(selection) ? ms_plan_row_of(plan, selection, &frame->clock) : NULL;
  MsBlockId selected = row                                  ? row->block
                       : selection.kind == MS_ELEMENT_BLOCK ? selection.block
                                                            : MS_NO_ID;
  for (uint32_t i = 0; i < boxes->len; i++) {
    uint32_t box = g_array_index(boxes, uint32_t, i);
    draw_node(frame, box, lights[box], box == ms_plan_box_of(plan, selected));
  }
}
