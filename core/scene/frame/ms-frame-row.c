/* Draws a row: its tint, signs, gutter and remarks, and its journey if it moves. */
#include "mir/debug/ms-debug-loc.h"
#include "scene/frame/ms-frame-private.h"

#include <stdlib.h>
#include <string.h>

enum {
  HIGHLIGHT_BAR_WIDTH = 5,
  LINE_BAR_WIDTH = 3,
  SIGN_SPREAD = 4,    /* Each of two signs steps this far aside. */
  GUTTER_OVERLAP = 4, /* With the column of signs. */
  GUTTER_GAP = 6,
  GUTTER_PADDING = 2,
  BUNDLE_LINE_INDENT = 3,
  BUNDLE_LINE_WIDTH = 2,
  CARD_PADDING = 6,
  LEAST_REMARK_WIDTH = 60,
};

#define SELECTION_WIDTH 1.5
#define OUTLINE_INSET 0.5
#define GHOST_OPACITY 0.75
#define MOVED_GHOST_OPACITY 0.5
#define MOVED_GHOST_TINT 0.45
#define STRIKE_OPACITY 0.45
#define GUTTER_BAR_SHADE 0.2
#define ROW_HOVER_SHADE 0.04
#define CARD_OUTLINE_OPACITY 0.6
#define LIFT_TIME 0.15 /* The part of its journey in which a row is picked up, */
#define LAND_TIME 0.85 /* and that from which it is put down. */

static bool is_of_lit_line(const MsFrame *frame, const MsRow *row) {
  const GArray *rows = frame->look.line_rows;
  MsElement key = ms_element_instr(row->block, row->form.instr->id);
  return rows && rows->len > 0 &&
         bsearch(&key, rows->data, rows->len, sizeof key, ms_element_compare_instrs);
}

MsColor ms_frame_row_tint(MsFrame *frame, const MsRow *row, MsSign sign) {
  const MsPalette *palette = frame->palette;
  MsColor tint = 0;
  if (sign.key) {
    double left_behind = row->went_to ? ms_clock_edit(&frame->clock, row->life.died) : 0;
    tint = ms_color_mix(sign.replaces ? ms_legend_colors(sign.replaces, palette).wash : 0,
                        ms_legend_colors(sign.key, palette).wash, sign.strength);
    tint = ms_color_fade(tint, ms_lerp(1, MOVED_GHOST_TINT, left_behind));
  }
  double changed = sign.replaces ? 1 : sign.key ? sign.strength : 0;
  for (const MsTimedMark *timed = ms_timed_mark_at(
           frame->plan->timed_marks.of_instr[row->form.instr->id], frame->clock.tick);
       timed; timed = ms_timed_mark_at(timed->next, frame->clock.tick)) {
    bool quiet = timed->mark.lasting && timed->mark.tone <= MS_TONE_MUTED;
    if (timed->mark.kind != MS_MARK_ROW || timed->untinted || quiet)
      continue;
    /* The colour of a change gives way only to a finding. */
    double strength =
        ms_clock_strength(&frame->clock, timed->life) * (timed->finding ? 1 : 1 - changed);
    tint = ms_color_mix(tint, palette->tones[timed->mark.tone].wash, strength);
  }
  if (is_of_lit_line(frame, row))
    tint = ms_color_mix(tint, palette->tones[MS_TONE_FOCUS].wash, 1 - changed);
  return tint;
}

static double finding_strength(const MsFrame *frame, const MsRow *row) {
  for (const MsTimedMark *timed = ms_timed_mark_at(
           frame->plan->timed_marks.of_instr[row->form.instr->id], frame->clock.tick);
       timed; timed = ms_timed_mark_at(timed->next, frame->clock.tick))
    if (timed->finding)
      return ms_clock_strength(&frame->clock, timed->life);
  return 0;
}

MsColor ms_frame_row_highlight(const MsFrame *frame, const MsRow *row) {
  for (const MsTimedMark *timed = ms_timed_mark_at(
           frame->plan->timed_marks.of_instr[row->form.instr->id], frame->clock.tick);
       timed; timed = ms_timed_mark_at(timed->next, frame->clock.tick))
    if (timed->mark.kind == MS_MARK_ROW && timed->mark.slot == MS_HIGHLIGHT_SLOT)
      return frame->palette->tones[timed->mark.tone].ink;
  return 0;
}

/* A tint would be lost in that of a change. The bar shows beside the selection's outline too. */
static void draw_highlight(MsFrame *frame, const MsRow *row, MsRect band, double opacity) {
  MsColor ink = ms_color_fade(ms_frame_row_highlight(frame, row), opacity);
  if (!ink || band.height <= 1)
    return;
  ms_draw_outline(frame->scene, ms_rect_grow(band, -OUTLINE_INSET, -OUTLINE_INSET), 0, ink, 1);
  ms_draw_box(frame->scene, (MsRect){band.x, band.y, HIGHLIGHT_BAR_WIDTH, band.height}, 0, ink);
}

static void draw_signs(MsFrame *frame, const MsRow *row, MsPoint at, MsSign sign, double opacity) {
  MsSign finding = {MS_LEGEND_FINDING, finding_strength(frame, row) * opacity};
  double apart = sign.key && finding.strength > 0 ? SIGN_SPREAD : 0;
  sign.strength *= opacity;
  ms_frame_draw_sign(frame, (MsPoint){at.x + MS_SIGN_CENTER - apart, at.y}, sign);
  ms_frame_draw_sign(frame, (MsPoint){at.x + MS_SIGN_CENTER + apart, at.y}, finding);
}

static void draw_gutter(MsFrame *frame, const MsGutterCell *cell, MsRect rect, double opacity) {
  MsToneColors colors = frame->palette->tones[cell->tone];
  MsRect room = {rect.x + MS_SIGN_WIDTH - GUTTER_OVERLAP, rect.y + 1, MS_GUTTER_WIDTH - GUTTER_GAP,
                 rect.height - 2};
  MsRect bar = {room.x, room.y, room.width * CLAMP(cell->bar, 0, 1), room.height};
  if (bar.width > 0 && bar.height > 0)
    ms_draw_box(frame->scene, bar, 0, ms_color_fade(colors.ink, GUTTER_BAR_SHADE * opacity));
  if (cell->text)
    ms_draw_text(frame->scene, (MsPoint){room.x + GUTTER_PADDING, rect.y + rect.height / 2},
                 MS_ALIGN_START,
                 ms_text_fit(frame->scene->arena, cell->text, MS_FONT_TINY_CODE,
                             room.width - GUTTER_PADDING),
                 MS_FONT_TINY_CODE, ms_color_fade(colors.ink, opacity));
}

/* The bar shows a row of the lit line where a change has taken the tint, and without colour. */
static void draw_source_line(MsFrame *frame, const MsRow *row, MsRect rect, double opacity) {
  const MsPalette *palette = frame->palette;
  bool is_lit = is_of_lit_line(frame, row);
  MsColor ink = ms_color_fade(is_lit ? palette->tones[MS_TONE_FOCUS].ink : palette->dim, opacity);
  if (is_lit)
    ms_draw_box(
        frame->scene,
        (MsRect){rect.x + MS_BAND_INSET, rect.y, LINE_BAR_WIDTH, rect.height * (row->n_more + 1)},
        0, ink);
  const MsDebugLoc *loc = ms_row_version(row, frame->clock.tick)->instr->loc;
  const MsDebugLoc *own = frame->plan->line_width > 0 ? ms_debug_loc_own_line(loc) : NULL;
  if (!own)
    return;
  const char *text = ms_arena_printf(frame->scene->arena, ":%u", own->line);
  double width = ms_text_width(text, MS_FONT_SMALL_CODE);
  MsPoint at = {rect.x + ms_plan_code_indent(frame->plan) - MS_LINE_GAP - width,
                rect.y + rect.height / 2};
  if (frame->look.search && ms_debug_loc_matches(loc, frame->look.search))
    ms_frame_draw_match(frame, at, width, opacity);
  ms_draw_text(frame->scene, at, MS_ALIGN_START, text, MS_FONT_SMALL_CODE, ink);
}

/* Returns where the marks' texts begin. */
static double draw_mark_texts(MsFrame *frame, const MsRow *row, MsPoint right, double opacity) {
  const MsTimedMark *showing[2 * MS_MOST_MARKS_SHOWN];
  uint32_t count = ms_timed_marks_showing(frame->plan->timed_marks.of_instr[row->form.instr->id],
                                          &frame->clock, showing);
  for (uint32_t i = count; i-- > 0;) {
    const MsTimedMark *timed = showing[i];
    MsColor ink = ms_color_fade(frame->palette->tones[timed->mark.tone].ink,
                                opacity * ms_clock_opacity(&frame->clock, timed->life));
    if (ink)
      ms_draw_text(frame->scene, right, MS_ALIGN_END, timed->mark.text, MS_FONT_ASIDE, ink);
    right.x -= ms_timed_mark_width(timed) * ms_clock_strength(&frame->clock, timed->life);
  }
  return right.x;
}

static void light_match(MsFrame *frame, MsPoint at, const char *remark, double opacity) {
  const char *match = frame->look.search ? strcasestr(remark, frame->look.search) : NULL;
  if (!match)
    return;
  const char *before = ms_arena_strndup(frame->scene->arena, remark, match - remark);
  const char *found = ms_arena_strndup(frame->scene->arena, match, strlen(frame->look.search));
  at.x += ms_text_width(before, MS_FONT_ASIDE);
  ms_frame_draw_match(frame, at, ms_text_width(found, MS_FONT_ASIDE), opacity);
}

/* Remarks follow the code for as far as the marks leave room. */
static void draw_remark(MsFrame *frame, MsPoint *at, double limit, const char *text, MsColor color,
                        double opacity) {
  MsColor ink = ms_color_fade(color, opacity);
  if (!text || !ink)
    return;
  double width = ms_text_width(text, MS_FONT_ASIDE);
  if (frame->plan->options.wrap_width > 0 && at->x + width > limit + 1 &&
      limit - at->x >= LEAST_REMARK_WIDTH) {
    width = limit - at->x;
    text = ms_text_fit(frame->scene->arena, text, MS_FONT_ASIDE, width);
  }
  if (at->x + width <= limit + 1) {
    light_match(frame, *at, text, opacity);
    ms_draw_text(frame->scene, *at, MS_ALIGN_START, text, MS_FONT_ASIDE, ink);
  }
  at->x += width + MS_ASIDE_GAP;
}

/* `rect` is the row's last line. */
static void draw_asides(MsFrame *frame, const MsRow *row, MsRect rect, MsSign sign,
                        double opacity) {
  const MsPalette *palette = frame->palette;
  MsPoint at = {rect.x + rect.width - MS_BOX_MARGIN, rect.y + rect.height / 2};
  double limit = draw_mark_texts(frame, row, at, opacity);
  const MsRowVersion *form = ms_frame_nearest_form(frame, row, &opacity);
  bool has_code = row->n_more < ms_form_breaks(frame->plan, form).n_lines;
  at.x = rect.x + (has_code ? ms_form_end(frame->plan, form) + MS_ASIDE_GAP
                            : ms_form_indent(frame->plan, form) + MS_HANGING_CELLS * MS_CELL_WIDTH);
  draw_remark(frame, &at, limit, form->line->meaning, palette->dim, opacity);
  if (!sign.key || frame->clock.mode == MS_VIEW_BEFORE)
    return;
  opacity *= sign.strength;
  if (sign.key == MS_LEGEND_CHANGED)
    draw_remark(frame, &at, limit, form->line->was, palette->changed.ink, opacity);
  if (row->moved || (row->went_to && sign.key == MS_LEGEND_MOVED))
    draw_remark(frame, &at, limit, ms_row_journey(frame->scene->arena, frame->plan, row),
                ms_legend_colors(MS_LEGEND_MOVED, palette).ink, opacity);
}

static void draw_bundle_line(MsFrame *frame, MsRect rect, double opacity) {
  MsRect line = {rect.x + ms_plan_code_indent(frame->plan) + BUNDLE_LINE_INDENT, rect.y,
                 BUNDLE_LINE_WIDTH, rect.height};
  ms_draw_box(frame->scene, line, 0, ms_color_fade(frame->palette->outline, opacity));
}

static bool is_travelling(const MsFrame *frame, const MsRow *row) {
  const MsClock *clock = &frame->clock;
  return row && row->came_from && row->life.born == clock->tick && row->life.died > clock->tick &&
         row->form.line && row->came_from->form.line && clock->edits > 0 && clock->edits < 1;
}

static void send_travelling(MsFrame *frame, const MsRow *row) {
  if (g_hash_table_add(frame->travelling, (void *)row))
    g_ptr_array_add(frame->travellers, (void *)row);
}

static void draw_selection(MsFrame *frame, const MsRow *row, MsRect band) {
  MsInstrId id = row->form.instr->id;
  MsElement selection = frame->look.selection;
  MsElement hover = frame->look.hover;
  if (ms_element_has_instr(hover) && hover.instr == id && hover.block == row->block)
    ms_draw_box(frame->scene, band, 0, ms_color_fade(frame->palette->text, ROW_HOVER_SHADE));
  if (ms_element_has_instr(selection) && selection.instr == id)
    ms_draw_outline(frame->scene, ms_rect_grow(band, -MS_BAND_INSET, -OUTLINE_INSET),
                    MS_PATCH_RADIUS, frame->palette->tones[MS_TONE_FOCUS].ink, SELECTION_WIDTH);
}

static void strike_out(MsFrame *frame, const MsRow *row, MsPoint at, double gone, double opacity) {
  const MsRowVersion *form = ms_row_version(row, frame->clock.tick);
  MsRect line = {at.x + ms_form_indent(frame->plan, form), at.y,
                 form->line->cells * MS_CELL_WIDTH * gone, 1};
  ms_draw_box(frame->scene, line, 0,
              ms_color_fade(frame->palette->tones[MS_TONE_BAD].ink, STRIKE_OPACITY * opacity));
}

void ms_frame_draw_row(MsFrame *frame, const MsRow *row, MsRect rect, double opacity) {
  const MsRowVersion *form = ms_row_version(row, frame->clock.tick);
  MsRect line = {rect.x, rect.y, rect.width, rect.height / (row->n_more + 1)};
  MsPoint at = {rect.x, rect.y + line.height / 2};
  MsRect band = ms_rect_grow(rect, -MS_BAND_INSET, 0);
  MsSign sign = ms_frame_row_sign(frame, row);
  MsColor tint = ms_color_fade(ms_frame_row_tint(frame, row, sign), opacity);
  if (tint)
    ms_draw_box(frame->scene, band, 0, tint);
  ms_frame_add_hit(frame, rect, ms_element_instr(row->block, form->instr->id));
  draw_highlight(frame, row, band, opacity);
  draw_selection(frame, row, band);
  if (form->instr->bundled)
    draw_bundle_line(frame, rect, opacity);
  if (is_travelling(frame, row->went_to))
    send_travelling(frame, row->went_to);
  if (is_travelling(frame, row)) {
    send_travelling(frame, row);
    return;
  }

  /* Text waits until its row is open enough to hold it. */
  opacity *= ms_ease(line.height / MS_ROW_HEIGHT, MS_OPEN_FOR_TEXT, 1);
  bool stays = frame->clock.mode == MS_VIEW_DIFF && row->leaves_ghost;
  if (opacity <= 0 || (!stays && is_travelling(frame, row->went_to)))
    return;
  double gone = ms_clock_edit(&frame->clock, row->life.died);
  double faded = opacity * ms_lerp(1, row->went_to ? MOVED_GHOST_OPACITY : GHOST_OPACITY, gone);
  if (frame->plan->gutter && frame->plan->gutter[form->instr->id] && gone < 1)
    draw_gutter(frame, frame->plan->gutter[form->instr->id], line, opacity * (1 - gone));
  draw_source_line(frame, row, line, faded);
  draw_signs(frame, row, at, sign, opacity);
  MsSceneMark code = ms_frame_mark(frame);
  ms_frame_draw_highlights(frame, row, at, faded);
  ms_frame_draw_code(frame, row, at, faded);
  if (gone > 0 && !row->went_to)
    strike_out(frame, row, at, gone, opacity);
  if (row->n_more > 0)
    ms_frame_wrap(frame, code, ms_frame_nearest_form(frame, row, &faded), rect.x, line.height);
  line.y += row->n_more * line.height;
  draw_asides(frame, row, line, sign, opacity);
}

/* The left side of a row's box, halfway up the row. */
static MsPoint row_anchor(MsFrame *frame, const MsRow *row) {
  uint32_t box = frame->plan->box_of[row->block];
  MsRect rect = ms_frame_box_rect(frame, box);
  double top = ms_frame_entry_top(frame, box, row->entry);
  return (MsPoint){rect.x, rect.y + (top + ms_frame_entry_top(frame, box, row->entry + 1)) / 2};
}

void ms_frame_draw_travellers(MsFrame *frame) {
  double progress = frame->clock.edits;
  double lifted = ms_ease(progress, 0, LIFT_TIME) * (1 - ms_ease(progress, LAND_TIME, 1));
  MsToneColors colors = ms_legend_colors(MS_LEGEND_MOVED, frame->palette);
  for (uint32_t i = 0; i < frame->travellers->len; i++) {
    const MsRow *row = frame->travellers->pdata[i];
    const MsRowVersion *form = ms_row_version(row, frame->clock.tick);
    MsPoint at = ms_point_lerp(row_anchor(frame, row->came_from), row_anchor(frame, row), progress);
    MsRect card = {at.x + ms_form_indent(frame->plan, form) - CARD_PADDING,
                   at.y - MS_ROW_HEIGHT / 2.0, form->line->cells * MS_CELL_WIDTH + 2 * CARD_PADDING,
                   MS_ROW_HEIGHT};
    if (!ms_rect_meets(card, frame->look.viewport))
      continue;
    ms_draw_outline(frame->scene, card, MS_CARD_RADIUS,
                    ms_color_fade(colors.ink, CARD_OUTLINE_OPACITY * lifted), 1)
        ->fill = ms_color_fade(colors.wash, lifted);
    ms_frame_draw_code(frame, row, at, 1);
  }
}
