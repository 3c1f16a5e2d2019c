/* Draws a box from near: its outline, its head and each kind of entry. */
#include "scene/frame/ms-frame-private.h"
#include "scene/ms-lane-pictures.h"

enum {
  NAME_INDENT = 12,
  TAG_INDENT = 9,
  CHEVRON_REACH = 4, /* From its middle to either side, */
  CHEVRON_RISE = 2,  /* and to its tip. */
  CHEVRON_ROOM = 7,  /* Of the padding below, what it leaves free. */
  TAG_PADDING = 26,  /* What its control has beyond the text. */
  ELLIPSIS_INDENT = 10,
  TEXT_LIFT = 3, /* For an ellipsis and a summary, which would look low in their row. */
  NOTE_TAIL_INDENT = 8,
  NOTE_TAIL_LENGTH = 7,
  NOTE_LEFT = 8,
  NOTE_RIGHT = 6,
  NOTE_TOP = 2,
  NOTE_BOTTOM = 1,
  SPAN_INDENT = 5,
  SPAN_INSET = 2,
  SPAN_HOOK = 5,
  SPAN_SHADE_WIDTH = 17,
  SPAN_LINE_WIDTH = 2,
  SPAN_RADIUS = 3,
};

#define CHEVRON_LINE_WIDTH 1.4
#define BADGE_LIFT 0.5
#define LOOP_WASH 0.2
#define LOOP_WASH_PER_DEPTH 0.25
#define LOOP_INK 0.35
#define FOLD_SHADE 0.045
#define SPAN_SHADE 0.1

typedef struct {
  MsFrame *frame;
  uint32_t index;
  const MsBox *box;
  MsRect rect;
  double opacity;
} BoxView;

static void stress(MsItem *outline, MsColor ink, double width, double strength) {
  outline->stroke = ms_color_mix(outline->stroke, ink, strength);
  outline->line_width = ms_lerp(outline->line_width, width, strength);
}

static bool is_element_of(const MsFrame *frame, MsElement element, uint32_t box) {
  return element.kind == MS_ELEMENT_BLOCK && ms_plan_box_of(frame->plan, element.block) == box;
}

static void stress_marks(MsFrame *frame, const MsBox *box, MsItem *outline) {
  for (const MsTimedMark *timed =
           ms_timed_mark_at(frame->plan->timed_marks.of_block[box->block], frame->clock.tick);
       timed; timed = ms_timed_mark_at(timed->next, frame->clock.tick)) {
    double strength =
        timed->mark.kind == MS_MARK_BLOCK ? ms_clock_strength(&frame->clock, timed->life) : 0;
    stress(outline, frame->palette->tones[timed->mark.tone].ink, MS_OUTLINE_MARKED, strength);
    if (strength > 0 && timed->mark.tone == MS_TONE_FOCUS)
      frame->scene->legend |= MS_LEGEND_FOCUS;
  }
  if (frame->look.finding && g_hash_table_contains(frame->on_path, box))
    stress(outline, frame->palette->tones[MS_TONE_BAD].ink, MS_OUTLINE_ON_PATH, 1);
}

MsItem *ms_frame_draw_outline(MsFrame *frame, uint32_t index, MsRect rect, double opacity) {
  const MsBox *box = &frame->plan->boxes[index];
  const MsPalette *palette = frame->palette;
  MsItem *outline =
      ms_draw_outline(frame->scene, rect, MS_BOX_RADIUS, palette->outline, MS_OUTLINE_PLAIN);
  outline->fill = box->group ? palette->tones[MS_TONE_MUTED].wash : palette->block;
  if (box->loop_depth > 0) {
    outline->fill = ms_color_mix(outline->fill, palette->loop.wash,
                                 LOOP_WASH + LOOP_WASH_PER_DEPTH * box->loop_depth);
    outline->stroke = ms_color_mix(outline->stroke, palette->loop.ink, LOOP_INK);
    frame->scene->legend |= MS_LEGEND_LOOP;
  }
  MsSign sign = box->changes.kinds && !box->group ? ms_frame_block_sign(frame, box) : (MsSign){0};
  if (sign.key & (MS_LEGEND_ADDED | MS_LEGEND_REMOVED))
    stress(outline, ms_legend_colors(sign.key, palette).ink, MS_OUTLINE_CHANGED, sign.strength);
  if (box->group || sign.key == MS_LEGEND_REMOVED)
    outline->dash = box->group ? MS_DASH_LONG : MS_DASH_DOTS;
  stress_marks(frame, box, outline);
  if (is_element_of(frame, frame->look.selection, index))
    stress(outline, palette->tones[MS_TONE_FOCUS].ink, MS_OUTLINE_SELECTED, 1);
  outline->fill = ms_color_fade(outline->fill, opacity);
  outline->stroke = ms_color_fade(outline->stroke, opacity);
  return outline;
}

static MsItem *draw_text(const BoxView *view, MsPoint at, const char *text, MsFont font,
                         MsColor color) {
  return ms_draw_text(view->frame->scene, at, MS_ALIGN_START, text, font,
                      ms_color_fade(color, view->opacity));
}

/* It points down where a click opens something, and up where a click closes it. */
static void draw_chevron(const BoxView *view, MsPoint at, bool opens, MsColor color) {
  double tip = opens ? CHEVRON_RISE : -CHEVRON_RISE;
  MsPoint points[] = {
      {at.x - CHEVRON_REACH, at.y - tip}, {at.x, at.y + tip}, {at.x + CHEVRON_REACH, at.y - tip}};
  ms_draw_line(view->frame->scene, points, G_N_ELEMENTS(points),
               ms_color_fade(color, view->opacity), CHEVRON_LINE_WIDTH);
}

static void draw_control(const BoxView *view, MsRect rect, MsElementKind kind, double radius) {
  MsFrame *frame = view->frame;
  MsElement element = {.kind = kind, .block = view->box->block};
  if (ms_element_equal(frame->look.hover, element))
    ms_draw_box(frame->scene, rect, radius, ms_color_fade(frame->palette->text, MS_HOVER_SHADE));
  ms_frame_add_hit(frame, rect, element);
}

static MsRect control_rect(MsPoint at, double width) {
  return (MsRect){at.x + MS_CONTROL_GAP, at.y - MS_CONTROL_SIZE / 2.0, width, MS_CONTROL_SIZE};
}

/* Returns where they end. */
static MsPoint draw_controls(const BoxView *view, MsPoint at) {
  const MsFrame *frame = view->frame;
  const MsBox *box = view->box;
  const char *tag = ms_box_tag(frame->scene->arena, box);
  if (tag) {
    MsColor color = box->heads_loop ? frame->palette->loop.ink : frame->palette->dim;
    double width = ms_text_width(tag, MS_FONT_ASIDE);
    draw_control(view, control_rect(at, width + TAG_PADDING), MS_ELEMENT_GROUP, MS_CARD_RADIUS);
    draw_text(view, (MsPoint){at.x + TAG_INDENT, at.y}, tag, MS_FONT_ASIDE, color);
    if (frame->look.interactive)
      draw_chevron(view, (MsPoint){at.x + width + (TAG_PADDING - CHEVRON_ROOM), at.y}, box->group,
                   color);
    at.x += width + 2 * MS_ASIDE_GAP;
  }
  if (box->can_fold && frame->look.interactive) {
    draw_control(view, control_rect(at, MS_CONTROL_SIZE), MS_ELEMENT_FOLD, MS_CARD_RADIUS);
    draw_chevron(view, ms_rect_center(control_rect(at, MS_CONTROL_SIZE)), false,
                 frame->palette->dim);
    at.x += MS_CONTROL_GAP + MS_CONTROL_SIZE;
  }
  return at;
}

/* From the right, so that a badge which comes or goes pushes only those before it. */
static void draw_badges(const BoxView *view, double y) {
  const MsFrame *frame = view->frame;
  const MsTimedMark *showing[2 * MS_MOST_MARKS_SHOWN];
  uint32_t count = ms_timed_marks_showing(frame->plan->timed_marks.of_block[view->box->block],
                                          &frame->clock, showing);
  double right = view->rect.x + view->rect.width - MS_BOX_MARGIN + MS_BOX_SLACK;
  for (uint32_t i = count; i-- > 0;) {
    const MsTimedMark *timed = showing[i];
    ms_draw_pill(frame->scene, (MsPoint){right - ms_pill_width(timed->mark.text) / 2, y},
                 timed->mark.text, frame->palette->tones[timed->mark.tone],
                 view->opacity * ms_clock_opacity(&frame->clock, timed->life));
    right -= ms_timed_mark_width(timed) * ms_clock_strength(&frame->clock, timed->life);
  }
}

static void draw_head(const BoxView *view, const MsHead *head) {
  MsFrame *frame = view->frame;
  MsRect rect = view->rect;
  MsSign sign = ms_frame_block_sign(frame, view->box);
  bool listed = frame->plan->listing != NULL;
  MsPoint at = {rect.x + NAME_INDENT +
                    (sign.key ? (MS_SIGN_WIDTH - NAME_INDENT) * sign.strength : 0),
                rect.y + MS_HEAD_HEIGHT / 2.0 + 1};
  sign.strength *= view->opacity;
  if (listed && sign.key)
    ms_draw_box(frame->scene,
                (MsRect){MS_BAND_INSET, rect.y + MS_BAND_INSET, rect.width - 2 * MS_BAND_INSET,
                         MS_HEAD_HEIGHT - MS_BAND_INSET},
                0, ms_color_fade(ms_legend_colors(sign.key, frame->palette).wash, sign.strength));
  ms_frame_draw_sign(frame, (MsPoint){rect.x + MS_SIGN_CENTER, at.y}, sign);
  at.x += draw_text(view, at, head->block->label, MS_FONT_NAME, frame->palette->text)->bounds.width;
  if (head->detail) {
    at.x += MS_DETAIL_GAP;
    at.x +=
        draw_text(view, at, head->detail, MS_FONT_SMALL_CODE, frame->palette->dim)->bounds.width;
  }
  at = draw_controls(view, at);
  if (listed && !ms_box_has_flow_line(view->box))
    ms_frame_draw_flow(frame, view->index, at, view->opacity);
  if (!view->box->group)
    draw_badges(view, at.y - BADGE_LIFT);
  if (!listed && !view->box->group && rect.height > MS_HEAD_HEIGHT + 2 * MS_BOX_PADDING)
    ms_draw_box(frame->scene, (MsRect){rect.x + 1, rect.y + MS_HEAD_HEIGHT, rect.width - 2, 1}, 0,
                ms_color_fade(frame->palette->rule, view->opacity));
}

static void draw_fold(const BoxView *view, const MsBoxEntry *entry, MsRect rect, MsPoint at) {
  MsFrame *frame = view->frame;
  MsRect band = ms_rect_grow(rect, -MS_BAND_INSET, -1);
  ms_draw_box(frame->scene, band, 0,
              ms_color_fade(frame->palette->text, FOLD_SHADE * view->opacity));
  draw_control(view, band, MS_ELEMENT_FOLD, 0);
  if (frame->look.interactive)
    draw_chevron(view, (MsPoint){rect.x + MS_SIGN_CENTER, at.y}, true, frame->palette->dim);
  else
    draw_text(view, (MsPoint){rect.x + ELLIPSIS_INDENT, at.y - TEXT_LIFT}, "…", MS_FONT_CODE,
              frame->palette->dim);
  draw_text(view, at, entry->text, MS_FONT_ASIDE, frame->palette->dim);
}

/* A note's first line draws the bubble for all, with a tail that points at what it is about. */
static void draw_note(const BoxView *view, const MsBoxEntry *entry, MsRect rect, MsPoint at) {
  MsScene *scene = view->frame->scene;
  MsToneColors colors = view->frame->palette->note;
  MsColor paper = ms_color_fade(colors.wash, view->opacity);
  if (entry->note_line == 0 && paper) {
    MsSize size = {0, -(NOTE_TOP + NOTE_BOTTOM)};
    const MsBoxEntry *end = view->box->entries + view->box->n_entries;
    for (const MsBoxEntry *line = entry; line == entry || (line < end && line->note_line); line++)
      size = (MsSize){MAX(size.width, ms_text_width(line->text, MS_FONT_PROSE)),
                      size.height + rect.height};
    ms_draw_arrowhead(scene, (MsPoint){at.x + NOTE_TAIL_INDENT, at.y},
                      (MsPoint){at.x + NOTE_TAIL_INDENT, rect.y - 1}, NOTE_TAIL_LENGTH, paper);
    ms_draw_box(scene,
                (MsRect){at.x - NOTE_LEFT, rect.y + NOTE_TOP, size.width + (NOTE_LEFT + NOTE_RIGHT),
                         size.height},
                MS_CARD_RADIUS, paper);
  }
  draw_text(view, at, entry->text, MS_FONT_PROSE, colors.ink);
  scene->legend |= MS_LEGEND_NOTE;
}

/* A step's own strip takes the place of a lasting one. */
static void draw_lanes(const BoxView *view, const MsBoxEntry *entry, MsPoint at) {
  const MsFrame *frame = view->frame;
  double left = 1;
  for (int lasting = 0; lasting < 2; lasting++) {
    for (const MsTimedMark *timed = ms_timed_mark_at(
             frame->plan->timed_marks.of_block[view->box->block], frame->clock.tick);
         timed; timed = ms_timed_mark_at(timed->next, frame->clock.tick)) {
      if (timed->mark.kind != MS_MARK_BLOCK_LANES || timed->mark.slot != entry->slot ||
          timed->mark.lasting != lasting)
        continue;
      double share = MIN(left, ms_clock_strength(&frame->clock, timed->life));
      ms_lane_strip_draw(frame->scene, &timed->mark, frame->palette, at, view->opacity * share);
      left -= share;
    }
  }
}

static void draw_live_ins(const BoxView *view, const MsHead *head, MsRect rect, MsPoint at) {
  MsFrame *frame = view->frame;
  const MsHead *first = &frame->plan->lifetimes.blocks[view->box->block].head;
  if (!g_str_equal(head->live_ins, first->live_ins)) {
    MsSign sign = {MS_LEGEND_CHANGED, view->opacity * ms_frame_emphasis(frame, head->tick)};
    ms_draw_box(frame->scene, ms_rect_grow(rect, -MS_BAND_INSET, 0), 0,
                ms_color_fade(frame->palette->changed.wash, sign.strength));
    ms_frame_draw_sign(frame, (MsPoint){rect.x + MS_SIGN_CENTER, at.y}, sign);
  }
  draw_text(view, at, head->live_ins, MS_FONT_SMALL_CODE, frame->palette->dim);
}

static void draw_entry(BoxView view, const MsBoxEntry *entry, const MsHead *head, MsRect rect) {
  MsPoint at = {rect.x + ms_plan_code_indent(view.frame->plan), rect.y + rect.height / 2};
  if (entry->kind != MS_ENTRY_INSTR)
    view.opacity *= ms_ease(rect.height / MS_ROW_HEIGHT, MS_OPEN_FOR_TEXT, 1);
  switch (entry->kind) {
  case MS_ENTRY_INSTR:
    ms_frame_draw_row(view.frame, entry->row, rect, view.opacity);
    break;
  case MS_ENTRY_MORE:
    break;
  case MS_ENTRY_FLOW:
    ms_frame_draw_flow(view.frame, view.index, (MsPoint){rect.x, at.y - MS_BOX_PADDING},
                       view.opacity);
    break;
  case MS_ENTRY_FOLD:
    draw_fold(&view, entry, rect, at);
    break;
  case MS_ENTRY_NOTE:
    draw_note(&view, entry, rect, at);
    break;
  case MS_ENTRY_LIVE_INS:
    draw_live_ins(&view, head, rect, at);
    break;
  case MS_ENTRY_LANES:
    draw_lanes(&view, entry, at);
    break;
  case MS_ENTRY_SUMMARY:
    draw_text(&view, (MsPoint){rect.x + NAME_INDENT, at.y - TEXT_LIFT}, entry->text, MS_FONT_PROSE,
              view.frame->palette->dim);
    break;
  }
}

/* A span that runs on past its block is drawn to the block's end. */
static void draw_span(const BoxView *view, const MsTimedMark *timed) {
  MsFrame *frame = view->frame;
  const MsLifetimes *lifetimes = &frame->plan->lifetimes;
  uint32_t tick = MIN(frame->clock.tick, timed->life.died - 1);
  const MsRow *first = ms_lifetimes_row(lifetimes, timed->mark.instr, tick);
  const MsRow *last = ms_lifetimes_row(lifetimes, timed->mark.last, tick);
  if (first->block != view->box->block)
    return;
  uint32_t end =
      last && last->block == first->block ? last->entry + last->n_more + 1 : view->box->n_entries;
  double top = view->rect.y + ms_frame_entry_top(frame, view->index, first->entry) + SPAN_INSET;
  double bottom = view->rect.y + ms_frame_entry_top(frame, view->index, end) - SPAN_INSET;
  double grown = ms_clock_progress(&frame->clock, timed->life.born, frame->clock.travel);
  bottom = MAX(top, ms_lerp(top + MS_ROW_HEIGHT - 2 * SPAN_INSET, bottom, grown));

  double x = view->rect.x + SPAN_INDENT;
  MsPoint points[] = {{x + SPAN_HOOK, top}, {x, top}, {x, bottom}, {x + SPAN_HOOK, bottom}};
  double strength = view->opacity * ms_clock_strength(&frame->clock, timed->life);
  MsColor ink = frame->palette->tones[timed->mark.tone].ink;
  ms_draw_box(frame->scene, (MsRect){x, top, SPAN_SHADE_WIDTH, bottom - top}, 0,
              ms_color_fade(ink, SPAN_SHADE * strength));
  ms_draw_line(frame->scene, points, G_N_ELEMENTS(points), ms_color_fade(ink, strength),
               SPAN_LINE_WIDTH)
      ->radius = SPAN_RADIUS;
}

static bool leaves_out_code(const BoxView *view, const MsBoxEntry *entry, const MsHead *head) {
  if (entry->kind == MS_ENTRY_INSTR)
    return g_str_has_suffix(ms_row_version(entry->row, view->frame->clock.tick)->line->text, "…");
  return entry->kind == MS_ENTRY_FOLD ||
         (entry->kind == MS_ENTRY_LIVE_INS && g_str_has_suffix(head->live_ins, "…"));
}

/* The box in an opening has no colour. It is there to be clicked. */
static void begin_row(const BoxView *view, uint32_t index, const MsHead *head, MsRect rect) {
  const MsBoxEntry *entry = &view->box->entries[index];
  MsItem *group = ms_draw_begin(view->frame->scene, entry->kind == MS_ENTRY_FOLD ? "fold" : "row");
  if (!leaves_out_code(view, entry, head))
    return;
  group->group.opening = ms_frame_opening(view->frame, view->index, index);
  ms_draw_box(view->frame->scene, rect, 0, 0);
}

static void draw_entries(const BoxView *view, const MsHead *head, uint32_t first, uint32_t end) {
  MsFrame *frame = view->frame;
  for (uint32_t i = first; i < end; i++) {
    double top = ms_frame_entry_top(frame, view->index, i);
    const MsBoxEntry *entry = &view->box->entries[i];
    uint32_t n_lines = entry->kind == MS_ENTRY_INSTR ? entry->row->n_more + 1 : 1;
    MsRect rect = {view->rect.x, view->rect.y + top, view->rect.width,
                   ms_frame_entry_top(frame, view->index, i + n_lines) - top};
    if (rect.height <= 0 || entry->kind == MS_ENTRY_MORE)
      continue;
    if (frame->look.openable)
      begin_row(view, i, head, rect);
    draw_entry(*view, entry, head, rect);
    if (frame->look.openable)
      ms_draw_end(frame->scene);
  }
}

/* Blocks touch in a listing, so only an outline that says something stays, and within its block. */
static void flatten(const BoxView *view, MsItem *outline) {
  outline->radius = 0;
  if (outline->line_width > MS_OUTLINE_PLAIN) {
    outline->bounds = ms_rect_grow(outline->bounds, -1, -1);
    outline->line_width = MIN(outline->line_width, MS_OUTLINE_MARKED);
    return;
  }
  outline->stroke = 0;
  ms_draw_box(view->frame->scene, (MsRect){0, view->rect.y, view->rect.width, 1}, 0,
              ms_color_fade(view->frame->palette->rule, view->opacity));
}

static void begin_box(const BoxView *view, const MsHead *head) {
  MsFrame *frame = view->frame;
  ms_frame_begin_box(frame, view->index);
  MsItem *outline = ms_frame_draw_outline(frame, view->index, view->rect, view->opacity);
  if (frame->plan->listing)
    flatten(view, outline);
  ms_frame_add_hit(frame, view->rect, ms_element_block(view->box->block));
  draw_head(view, head);
}

static void end_box(const BoxView *view) {
  MsFrame *frame = view->frame;
  for (uint32_t i = 0; !view->box->group && i < frame->roaming->len; i++) {
    const MsTimedMark *timed = frame->roaming->pdata[i];
    if (timed->mark.kind == MS_MARK_SPAN)
      draw_span(view, timed);
  }
  ms_draw_end(frame->scene);
}

static BoxView view_box(MsFrame *frame, uint32_t index) {
  const MsBox *box = &frame->plan->boxes[index];
  return (BoxView){frame, index, box, ms_frame_box_rect(frame, index),
                   ms_box_presence(frame->plan, box, &frame->clock)};
}

static const MsHead *head_of(const BoxView *view) {
  const MsFrame *frame = view->frame;
  return ms_block_head(&frame->plan->lifetimes.blocks[view->box->block], frame->clock.tick);
}

void ms_frame_draw_box(MsFrame *frame, uint32_t index) {
  BoxView view = view_box(frame, index);
  if (view.opacity <= 0 ||
      !ms_rect_meets(ms_rect_grow(view.rect, MS_OUTLINE_MARKED, MS_OUTLINE_MARKED),
                     frame->look.viewport))
    return;
  if (ms_box_is_stub(view.box)) {
    ms_frame_draw_stub(frame, index);
    return;
  }
  uint32_t first, end;
  ms_frame_visible_entries(frame, index, view.rect, &first, &end);
  if (first < end)
    first -= view.box->entries[first].note_line;
  begin_box(&view, head_of(&view));
  draw_entries(&view, head_of(&view), first, end);
  end_box(&view);
}

void ms_frame_draw_box_part(MsFrame *frame, uint32_t index, uint32_t part) {
  BoxView view = view_box(frame, index);
  if (view.opacity <= 0)
    return;
  if (part == 0)
    begin_box(&view, head_of(&view));
  else if (part <= view.box->n_entries)
    draw_entries(&view, head_of(&view), part - 1, part);
  else
    end_box(&view);
}
