/* Draws an instruction's text: coloured, morphing from one form to the next, and lit from behind.
 */
#include "mir/debug/ms-debug-loc.h"
#include "scene/frame/ms-frame-private.h"

#include <string.h>

enum {
  PATCH_HEIGHT = 18,
  PATCH_PADDING = 2,
  UNDERLINE_DROP = 8,
};

#define MATCH_PADDING 0.5
#define PATCH_OUTLINE_WIDTH 1.25
#define MARKED_OUTLINE_OPACITY 0.35
#define SELECTED_INK 0.14 /* In the wash behind a selected register. */

/* When things happen while one form becomes the next, from 0 to 1. */
#define SLIDE_STARTS 0.15
#define PATCHES_GONE 0.2
#define OLD_TOKENS_GONE 0.4
#define NEW_TOKENS_START 0.45
#define SLIDE_ENDS 0.65
#define PATCHES_RETURN 0.8
#define NEW_TOKENS_THERE 0.9

static MsColor syntax_color(const MsPalette *palette, MsSyntax syntax) {
  switch (syntax) {
  case MS_SYNTAX_DIM:
    return palette->dim;
  case MS_SYNTAX_OPCODE:
    return palette->opcode;
  case MS_SYNTAX_REGISTER:
    return palette->reg;
  case MS_SYNTAX_NUMBER:
    return palette->number;
  case MS_SYNTAX_LABEL:
    return palette->label;
  case MS_SYNTAX_SYMBOL:
    return palette->symbol;
  default:
    return palette->text;
  }
}

/* The register that a token names, or MS_NO_REG. */
static MsReg token_register(const MsRowVersion *form, const MsToken *token) {
  return token->syntax == MS_SYNTAX_REGISTER ? form->instr->operands[token->operand].reg
                                             : MS_NO_REG;
}

static bool registers_meet(const MsFrame *frame, MsReg a, MsReg b) {
  if (a == MS_NO_REG || b == MS_NO_REG)
    return false;
  return a == b ||
         (ms_reg_is_physical(a) && ms_reg_is_physical(b) &&
          ms_arch_registers_overlap(ms_target_arch(frame->plan->stage->after->target), a, b));
}

/* The colours that marks give a register, over `plain`. A mark on the very register wins over one
 * on a register that overlaps it. */
static MsToneColors register_colors(const MsFrame *frame, MsReg reg, MsColor plain) {
  MsToneColors colors = {plain, 0};
  for (int exact = 0; reg != MS_NO_REG && exact < 2; exact++) {
    for (uint32_t i = 0; i < frame->roaming->len; i++) {
      const MsTimedMark *timed = frame->roaming->pdata[i];
      if (timed->mark.kind != MS_MARK_REGISTER || (timed->mark.reg == reg) != exact ||
          !registers_meet(frame, timed->mark.reg, reg))
        continue;
      double strength = ms_clock_strength(&frame->clock, timed->life);
      colors.ink = ms_color_mix(colors.ink, frame->palette->tones[timed->mark.tone].ink, strength);
      colors.wash =
          ms_color_mix(colors.wash, frame->palette->tones[timed->mark.tone].wash, strength);
    }
  }
  return colors;
}

static void underline_unknown(MsFrame *frame, const MsToken *token, MsPoint at, double opacity) {
  MsPoint from = {at.x + token->cell * MS_CELL_WIDTH, at.y + UNDERLINE_DROP};
  MsPoint ends[] = {from, {from.x + token->cells * MS_CELL_WIDTH, from.y}};
  ms_draw_line(frame->scene, ends, 2, ms_color_fade(frame->palette->edge, opacity), 1)->dash =
      MS_DASH_DOTS;
  frame->scene->legend |= MS_LEGEND_UNKNOWN_OPCODE;
}

/* Draws the tokens from `first` up to `end`, where they stand if the line starts at `at`. */
static void draw_tokens(MsFrame *frame, const MsRowVersion *form, uint32_t first, uint32_t end,
                        MsPoint at, double opacity) {
  if (first >= end || opacity <= 0)
    return;
  const MsToken *tokens = form->line->tokens;
  MsTextRun *runs = ms_arena_alloc(frame->scene->arena, (end - first) * sizeof *runs);
  uint32_t n_runs = 0;
  for (uint32_t i = first; i < end; i++) {
    MsColor color = syntax_color(frame->palette, tokens[i].syntax);
    color =
        ms_color_fade(register_colors(frame, token_register(form, &tokens[i]), color).ink, opacity);
    bool blank = tokens[i].length == 1 && form->line->text[tokens[i].start] == ' ';
    if (n_runs > 0 && (blank || runs[n_runs - 1].color == color))
      runs[n_runs - 1].length += tokens[i].length;
    else
      runs[n_runs++] = (MsTextRun){tokens[i].length, color};
    if (tokens[i].syntax == MS_SYNTAX_UNKNOWN_OPCODE)
      underline_unknown(frame, &tokens[i], at, opacity);
  }
  const char *text = form->line->text + tokens[first].start;
  if (end < form->line->n_tokens)
    text = ms_arena_strndup(frame->scene->arena, text, tokens[end].start - tokens[first].start);
  at.x += tokens[first].cell * MS_CELL_WIDTH;
  MsItem *item = ms_draw_text(frame->scene, at, MS_ALIGN_START, text, MS_FONT_CODE,
                              ms_color_fade(frame->palette->dim, opacity));
  item->text.n_runs = n_runs;
  item->text.runs = runs;
}

static bool same_token(const MsRowText *a, uint32_t i, const MsRowText *b, uint32_t j) {
  return a->tokens[i].length == b->tokens[j].length &&
         memcmp(a->text + a->tokens[i].start, b->text + b->tokens[j].start, a->tokens[i].length) ==
             0;
}

/* A token that both forms have slides to its new place. Tokens pair up by position if there are as
 * many of them; otherwise from the two ends. */
static void draw_morph(MsFrame *frame, const MsRowVersion *old, const MsRowVersion *new, MsPoint at,
                       double opacity) {
  const MsRowText *from = old->line;
  const MsRowText *to = new->line;
  double progress = frame->clock.edits;
  uint32_t shared = MIN(from->n_tokens, to->n_tokens);
  uint32_t head = 0;
  while (head < shared && (from->n_tokens == to->n_tokens || same_token(from, head, to, head)))
    head++;
  uint32_t tail = 0;
  while (head + tail < shared &&
         same_token(from, from->n_tokens - 1 - tail, to, to->n_tokens - 1 - tail))
    tail++;

  double leaving = opacity * (1 - ms_ease(progress, 0, OLD_TOKENS_GONE));
  double slid = ms_ease(progress, SLIDE_STARTS, SLIDE_ENDS);
  double coming = opacity * ms_ease(progress, NEW_TOKENS_START, NEW_TOKENS_THERE);
  draw_tokens(frame, old, head, from->n_tokens - tail, at, leaving);
  draw_tokens(frame, new, head, to->n_tokens - tail, at, coming);
  for (uint32_t pair = 0; pair < head + tail; pair++) {
    uint32_t i = pair < head ? pair : from->n_tokens - tail + (pair - head);
    uint32_t j = pair < head ? pair : to->n_tokens - tail + (pair - head);
    double shift = (to->tokens[j].cell - from->tokens[i].cell) * MS_CELL_WIDTH;
    bool same = same_token(from, i, to, j);
    draw_tokens(frame, old, i, i + 1, (MsPoint){at.x + shift * slid, at.y}, same ? 0 : leaving);
    draw_tokens(frame, new, j, j + 1, (MsPoint){at.x - shift * (1 - slid), at.y},
                same ? opacity : coming);
  }
}

/* The form that `row` had as this step began. */
static const MsRowVersion *earlier_form(const MsRow *row, uint32_t tick) {
  return ms_row_version(row->life.born == tick && row->came_from ? row->came_from : row, tick - 1);
}

void ms_frame_draw_code(MsFrame *frame, const MsRow *row, MsPoint at, double opacity) {
  const MsClock *clock = &frame->clock;
  const MsRowVersion *form = ms_row_version(row, clock->tick);
  const MsRowVersion *old =
      form->tick == clock->tick && clock->edits < 1 ? earlier_form(row, clock->tick) : form;
  if (!old->line)
    old = form;
  at.x +=
      ms_lerp(ms_form_indent(frame->plan, old), ms_form_indent(frame->plan, form), clock->edits);
  if (old->instr != form->instr && clock->edits > 0)
    draw_morph(frame, old, form, at, opacity);
  else
    draw_tokens(frame, old, 0, old->line->n_tokens, at, opacity);
}

const MsRowVersion *ms_frame_nearest_form(const MsFrame *frame, const MsRow *row, double *opacity) {
  const MsClock *clock = &frame->clock;
  const MsRowVersion *form = ms_row_version(row, clock->tick);
  if (form->tick != clock->tick || form == &row->form)
    return form;
  *opacity *= 1 - ms_ease(clock->edits, 0, PATCHES_GONE) + ms_ease(clock->edits, PATCHES_RETURN, 1);
  return clock->edits < 0.5 ? ms_row_version(row, clock->tick - 1) : form;
}

static MsRect cells_rect(MsPoint at, uint32_t cell, uint32_t cells) {
  return (MsRect){at.x + cell * MS_CELL_WIDTH - PATCH_PADDING, at.y - PATCH_HEIGHT / 2.0,
                  cells * MS_CELL_WIDTH + 2 * PATCH_PADDING, PATCH_HEIGHT};
}

static void light(MsFrame *frame, MsRect rect, MsColor wash, MsColor outline, double opacity) {
  if (opacity > 0 && (wash || outline))
    ms_draw_outline(frame->scene, rect, MS_PATCH_RADIUS, ms_color_fade(outline, opacity),
                    PATCH_OUTLINE_WIDTH)
        ->fill = ms_color_fade(wash, opacity);
}

/* One patch covers a row of changed operands, with the commas between them. */
static bool is_lit(const MsRowText *line, uint32_t index) {
  const MsToken *token = &line->tokens[index];
  return token->changed || (index > 0 && index + 1 < line->n_tokens && token[-1].changed &&
                            token[1].changed && token->cells <= 2);
}

static void light_changes(MsFrame *frame, const MsRowText *line, MsPoint at, double opacity) {
  for (uint32_t i = 0; i < line->n_tokens; i++) {
    uint32_t cell = line->tokens[i].cell;
    uint32_t cells = 0;
    for (; i < line->n_tokens && is_lit(line, i); i++)
      cells += line->tokens[i].cells;
    if (cells > 0)
      light(frame, cells_rect(at, cell, cells), frame->palette->changed_operand, 0, opacity);
  }
}

static void light_marked_operands(MsFrame *frame, const MsRowVersion *form, MsPoint at,
                                  double opacity) {
  for (const MsTimedMark *timed =
           ms_timed_mark_at(frame->plan->timed_marks.of_instr[form->instr->id], frame->clock.tick);
       timed; timed = ms_timed_mark_at(timed->next, frame->clock.tick)) {
    uint32_t cell, cells;
    MsToneColors colors = frame->palette->tones[timed->mark.tone];
    if (timed->mark.kind == MS_MARK_OPERAND &&
        ms_row_text_find_operand(form->line, timed->mark.operand, &cell, &cells))
      light(frame, cells_rect(at, cell, cells), colors.wash, colors.ink,
            opacity * ms_clock_strength(&frame->clock, timed->life));
  }
}

static MsReg selected_register(const MsFrame *frame) {
  return frame->look.selection.kind == MS_ELEMENT_OPERAND ? frame->look.selection.reg : MS_NO_REG;
}

/* A definition of the selected register is outlined, and a use only tinted. */
static void light_operand(MsFrame *frame, const MsRowVersion *form, const MsToken *token,
                          MsElement element, MsRect rect, double opacity) {
  MsToneColors focus = frame->palette->tones[MS_TONE_FOCUS];
  MsToneColors marked = register_colors(frame, element.reg, 0);
  light(frame, rect, marked.wash, ms_color_fade(marked.ink, MARKED_OUTLINE_OPACITY), opacity);
  if (ms_element_equal(frame->look.selection, element) ||
      registers_meet(frame, selected_register(frame), element.reg))
    light(frame, rect, ms_color_mix(focus.wash, focus.ink, SELECTED_INK),
          ms_operand_is_def(&form->instr->operands[token->operand]) ? focus.ink : 0, opacity);
  else if (ms_element_equal(frame->look.hover, element))
    light(frame, rect, ms_color_fade(frame->palette->text, MS_HOVER_SHADE), 0, opacity);
}

void ms_frame_draw_match(MsFrame *frame, MsPoint at, double width, double opacity) {
  MsRect rect = {at.x, at.y - PATCH_HEIGHT / 2.0, width, PATCH_HEIGHT};
  light(frame, ms_rect_grow(rect, MATCH_PADDING, 0), frame->palette->match.wash,
        frame->palette->match.ink, opacity);
}

static void light_matches(MsFrame *frame, const MsRowText *line, MsPoint at, double opacity) {
  size_t length = strlen(frame->look.search);
  for (const char *match = line->text; (match = strcasestr(match, frame->look.search));
       match += length) {
    double left = at.x + ms_text_cells(line->text, match - line->text) * MS_CELL_WIDTH;
    ms_frame_draw_match(frame, (MsPoint){left, at.y}, ms_text_cells(match, length) * MS_CELL_WIDTH,
                        opacity);
  }
}

void ms_frame_draw_highlights(MsFrame *frame, const MsRow *row, MsPoint at, double opacity) {
  const MsRowVersion *form = ms_frame_nearest_form(frame, row, &opacity);
  at.x += ms_form_indent(frame->plan, form);

  MsSign sign = form->line->changed ? ms_frame_row_sign(frame, row) : (MsSign){0};
  if (sign.key == MS_LEGEND_CHANGED)
    light_changes(frame, form->line, at, opacity * sign.strength);
  light_marked_operands(frame, form, at, opacity);
  for (uint32_t i = 0; i < form->line->n_tokens; i++) {
    const MsToken *token = &form->line->tokens[i];
    if (token->operand == MS_NO_OPERAND || token->syntax == MS_SYNTAX_DIM)
      continue;
    MsElement element = ms_element_operand(row->block, form->instr, token->operand);
    MsRect rect = cells_rect(at, token->cell, token->cells);
    light_operand(frame, form, token, element, rect, opacity);
    ms_frame_add_hit(frame, rect, element);
  }
  if (frame->look.search)
    light_matches(frame, form->line, at, opacity);
}

bool ms_frame_lights_up(const MsFrame *frame, const MsRowVersion *form) {
  if (ms_element_has_instr(frame->look.selection) && frame->look.selection.instr == form->instr->id)
    return true;
  MsReg selected = selected_register(frame);
  for (uint32_t i = 0; selected != MS_NO_REG && i < form->line->n_tokens; i++)
    if (registers_meet(frame, selected, token_register(form, &form->line->tokens[i])))
      return true;
  return frame->look.search && (strcasestr(form->line->text, frame->look.search) ||
                                ms_row_text_remarks_on(form->line, frame->look.search) ||
                                ms_debug_loc_matches(form->instr->loc, frame->look.search));
}
