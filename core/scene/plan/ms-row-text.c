#include "scene/plan/ms-row-text.h"

#include "base/ms-symbol.h"
#include "diff/ms-side.h"
#include "diff/ms-wording.h"
#include "ir/ms-ir-attributes.h"
#include "mir/debug/ms-loc-reader.h"
#include "mir/ms-llt.h"
#include "scene/ms-draw.h"
#include "stage/ms-operand-diff.h"
#include "target/ms-decode.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  USUAL_CELLS = 84,
  MOST_CELLS = 200, /* For a line that is asked for in full, or that changed far along. */
  MOST_BYTES = 8 * MOST_CELLS,
  CELLS_PAST_CHANGE = 3,
  ASIDE_WIDTH = 300,
};

struct MsRowTextMaker {
  MsArena *arena;
  MsWording wording;
  const MsViewOptions *options;
  GString *printed;
  GString *text;
  GArray *spans;
  GArray *tokens;
  GByteArray *changes; /* By operand: an MsOperandChange. */
  GByteArray *hidden;  /* By operand: a bool. */
  GByteArray *plain;   /* The instruction without its routine flags. */
};

MsRowTextMaker *ms_row_text_maker_new(MsArena *arena, const MsStage *stage,
                                      const MsViewOptions *options) {
  MsRowTextMaker *maker = g_new(MsRowTextMaker, 1);
  *maker = (MsRowTextMaker){
      .arena = arena,
      .wording = {stage},
      .options = options,
      .printed = g_string_new(NULL),
      .text = g_string_new(NULL),
      .spans = g_array_new(false, false, sizeof(MsSpan)),
      .tokens = g_array_new(false, false, sizeof(MsToken)),
      .changes = g_byte_array_sized_new(64),
      .hidden = g_byte_array_sized_new(64),
      .plain = g_byte_array_new(),
  };
  return maker;
}

void ms_row_text_maker_free(MsRowTextMaker *maker) {
  g_string_free(maker->printed, true);
  g_string_free(maker->text, true);
  g_array_unref(maker->spans);
  g_array_unref(maker->tokens);
  g_byte_array_unref(maker->changes);
  g_byte_array_unref(maker->hidden);
  g_byte_array_unref(maker->plain);
  ms_wording_clear(&maker->wording);
  g_free(maker);
}

/* An implicit operand that every instruction of its kind has, and so says nothing. */
static bool is_routine(const MsInstr *instr, const MsOperand *operand) {
  static const char *const stack[] = {"rsp", "esp", "ssp", "sp", "x2", "mode", NULL};
  static const char *const state[] = {"exec", "flat_scr", "mxcsr", "fpcw", "fpcr",
                                      "frm",  "vl",       "vtype", "rm",   NULL};
  if (operand->kind != MS_OPERAND_REG || !(operand->flags & MS_OPERAND_IMPLICIT) ||
      ms_reg_is_virtual(operand->reg))
    return false;
  if (operand->flags & MS_OPERAND_DEF)
    return (operand->flags & MS_OPERAND_DEAD) || g_strv_contains(stack, operand->text);
  return g_strv_contains(state, operand->text) || g_strv_contains(stack, operand->text) ||
         ms_instr_is(instr, MS_OPCODE_BRANCH);
}

static const uint8_t *find_changes(MsRowTextMaker *maker, const MsRowTextRequest *request) {
  const MsInstr *instr = request->instr;
  const MsInstr *other = request->other;
  bool is_new = request->other_is_older;
  uint8_t *changes = g_byte_array_set_size(maker->changes, instr->n_operands)->data;
  if (other)
    ms_diff_operands(maker->wording.stage, is_new ? other : instr, is_new ? instr : other, is_new,
                     changes);
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (!other || (changes[i] == MS_OPERAND_REFLAGGED && maker->options->hide_flag_changes))
      changes[i] = MS_OPERAND_SAME;
  return changes;
}

static bool flags_differ(const MsRowTextMaker *maker, const MsRowTextRequest *request) {
  return request->other && request->other->flags != request->instr->flags &&
         !maker->options->hide_flag_changes;
}

static bool is_pointed_at(const MsRowTextRequest *request, uint32_t operand) {
  return operand < 64 && (request->pointed_at >> operand & 1);
}

static bool slices_equal(MsSlice a, MsSlice b) {
  return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool trailers_differ(const MsInstr *a, const MsInstr *b) {
  if (a->shape && b->shape)
    return ms_key_without_numbers(a->trailer) != ms_key_without_numbers(b->trailer);
  if (!a->loc && !b->loc)
    return g_strcmp0(a->trailer, b->trailer) != 0;
  MsSlice first[2], second[2];
  ms_trailer_without_loc(a->trailer, first);
  ms_trailer_without_loc(b->trailer, second);
  return !slices_equal(first[0], second[0]) || !slices_equal(first[1], second[1]);
}

static bool has_line(const MsInstr *instr) {
  return instr->loc && instr->loc->line > 0;
}

/* LLVM IR has its types and keywords between its operands. */
static bool has_other_words(const MsRowTextMaker *maker, const MsRowTextRequest *request,
                            const MsSpan *span) {
  const char *shape = request->other->shape;
  const char *text = maker->printed->str + span->start;
  return shape && request->instr->shape && !g_str_equal(shape, request->instr->shape) &&
         request->instr->n_operands == request->other->n_operands &&
         strspn(text, " ,;") < span->length &&
         !memmem(shape, strnlen(shape, MOST_BYTES), text, span->length) && span->start < MOST_CELLS;
}

/* Whether a span is part of what differs from the other form. */
static bool span_changed(const MsRowTextMaker *maker, const MsRowTextRequest *request,
                         const MsSpan *span) {
  const MsInstr *instr = request->instr;
  const MsInstr *other = request->other;
  if (!other)
    return false;
  if (span->operand != MS_NO_OPERAND)
    return maker->changes->data[span->operand] != MS_OPERAND_SAME;
  switch (span->kind) {
  case MS_SPAN_OPCODE:
    return !g_str_equal(instr->opcode, other->opcode);
  case MS_SPAN_PUNCTUATION:
    return has_other_words(maker, request, span);
  case MS_SPAN_FLAG:
    return flags_differ(maker, request);
  case MS_SPAN_TRAILER:
    return trailers_differ(instr, other);
  case MS_SPAN_PLACE: /* Lines shift with each edit of the source, but only a pass takes one away.
                       */
    return has_line(instr) != has_line(other) && g_strcmp0(instr->trailer, other->trailer) != 0;
  case MS_SPAN_MEMORY:
    return !ms_llt_equal(instr->memory, other->memory);
  default:
    return false;
  }
}

/* A mask that has no name is spelt as a list of dozens of registers. */
static const char *mask_word(const char *mask) {
  if (g_str_has_prefix(mask, "<regmask") || g_str_has_prefix(mask, "CustomRegMask("))
    return "regmask";
  return g_str_has_prefix(mask, "liveout(") ? "liveout" : mask;
}

static const char *shorten_global(MsArena *arena, const char *global) {
  g_autofree char *name = ms_symbol_shorten(global + 1);
  return ms_arena_printf(arena, "@%s", name);
}

/* In assembly, only llc's comment tells a spill or a reload from any other access. */
static bool tells_of_spill(const MsInstr *instr) {
  return instr->shape && instr->trailer &&
         (strstr(instr->trailer, " Spill") || strstr(instr->trailer, " Reload"));
}

static void print_without_routine(MsRowTextMaker *maker, const MsRowTextRequest *request) {
  const MsInstr *instr = request->instr;
  const uint8_t *changes = maker->changes->data;
  size_t size = sizeof *instr + instr->n_operands * sizeof *instr->operands;
  MsInstr *plain = memcpy(g_byte_array_set_size(maker->plain, size)->data, instr, size);
  bool *hidden = (bool *)g_byte_array_set_size(maker->hidden, instr->n_operands)->data;
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    hidden[i] = !changes[i] && !is_pointed_at(request, i) && is_routine(instr, &instr->operands[i]);
    if (instr->operands[i].kind == MS_OPERAND_REG_MASK && !changes[i])
      plain->operands[i].text = mask_word(instr->operands[i].text);
    if (instr->operands[i].kind == MS_OPERAND_GLOBAL && !changes[i])
      plain->operands[i].text = shorten_global(maker->arena, instr->operands[i].text);
    if (changes[i] != MS_OPERAND_REFLAGGED)
      plain->operands[i].flags &= ~MS_OPERAND_RENAMABLE;
  }
  if (maker->wording.stage->before->header->language == MS_LANGUAGE_IR && instr->shape &&
      (!request->other || g_strcmp0(instr->shape, request->other->shape) == 0))
    plain->shape = ms_ir_shape_without_attributes(maker->arena, instr);
  if (!flags_differ(maker, request))
    plain->flags &= ~MS_INSTR_NOFPEXCEPT;
  MsPrintOptions options = {
      .hidden = hidden,
      .hide_trailer = !tells_of_spill(instr) &&
                      !span_changed(maker, request, &(MsSpan){MS_SPAN_TRAILER, MS_NO_OPERAND}),
      .hide_memory = !span_changed(maker, request, &(MsSpan){MS_SPAN_MEMORY, MS_NO_OPERAND}),
      .place = span_changed(maker, request, &(MsSpan){MS_SPAN_PLACE, MS_NO_OPERAND})
                   ? MS_PLACE_NAMED
                   : MS_PLACE_HIDDEN,
      .spans = maker->spans,
  };
  ms_print_instr(maker->printed, plain, &options);
}

static MsSyntax span_syntax(const MsInstr *instr, const MsSpan *span) {
  if (ms_instr_is(instr, MS_OPCODE_DEBUG))
    return MS_SYNTAX_DIM;
  if (span->kind == MS_SPAN_OPCODE)
    return instr->desc ? MS_SYNTAX_OPCODE : MS_SYNTAX_UNKNOWN_OPCODE;
  if (span->kind != MS_SPAN_VALUE)
    return MS_SYNTAX_DIM;
  switch (instr->operands[span->operand].kind) {
  case MS_OPERAND_REG:
    return instr->operands[span->operand].reg == MS_NO_REG ? MS_SYNTAX_DIM : MS_SYNTAX_REGISTER;
  case MS_OPERAND_IMM:
  case MS_OPERAND_TYPED_IMM:
  case MS_OPERAND_FLOAT:
    return MS_SYNTAX_NUMBER;
  case MS_OPERAND_BLOCK:
    return MS_SYNTAX_LABEL;
  case MS_OPERAND_METADATA:
  case MS_OPERAND_REG_MASK:
    return MS_SYNTAX_DIM;
  case MS_OPERAND_OTHER:
    return MS_SYNTAX_PLAIN;
  default:
    return MS_SYNTAX_SYMBOL;
  }
}

/* A line runs on for as long as it takes to show what matters in it. No row of a still
 * picture can be opened. */
static uint32_t cell_limit(const MsRowTextMaker *maker, const MsRowTextRequest *request) {
  uint32_t limit =
      maker->options->show_routine || maker->options->is_still ? MOST_CELLS : USUAL_CELLS;
  if (maker->printed->len <= limit)
    return limit;
  for (uint32_t i = 0; i < maker->spans->len; i++) {
    const MsSpan *span = &g_array_index(maker->spans, MsSpan, i);
    if (span_changed(maker, request, span) || is_pointed_at(request, span->operand))
      limit = MAX(limit, span->start + MIN(span->length, USUAL_CELLS / 2) + CELLS_PAST_CHANGE);
  }
  return MIN(limit, MOST_CELLS);
}

/* Ends the text in an ellipsis, within `cells` of `start`. */
static void cut(GString *text, size_t start, uint32_t cells) {
  const char *at = text->str + start;
  for (uint32_t used = 1; *at && at < text->str + MOST_BYTES; at = g_utf8_next_char(at)) {
    used += ms_char_cells(g_utf8_get_char(at));
    if (used > cells)
      break;
  }
  g_string_append(g_string_truncate(text, at - text->str), "…");
}

static void make_tokens(MsRowTextMaker *maker, const MsRowTextRequest *request, MsRowText *line) {
  GString *text = g_string_truncate(maker->text, 0);
  uint32_t limit = cell_limit(maker, request);
  uint32_t n_spans = maker->spans->len;
  MsToken *tokens = (MsToken *)g_array_set_size(maker->tokens, n_spans)->data;
  bool full = false;
  for (uint32_t i = 0; i < n_spans && !full; i++) {
    const MsSpan *span = &g_array_index(maker->spans, MsSpan, i);
    size_t start = text->len;
    ms_text_append_clean(text, maker->printed->str + span->start, span->length);
    uint32_t cells = ms_text_cells(text->str + start, text->len - start);
    full = line->cells + cells + (i + 1 < n_spans) > limit || text->len > MOST_BYTES;
    if (full) {
      cut(text, start, limit - line->cells);
      cells = ms_text_cells(text->str + start, text->len - start);
    }
    tokens[line->n_tokens++] = (MsToken){
        .operand = span->operand,
        .start = start,
        .length = text->len - start,
        .cell = line->cells,
        .cells = cells,
        .syntax = span_syntax(request->instr, span),
        .changed = span_changed(maker, request, span),
    };
    line->cells += cells;
  }
  line->text = ms_arena_strndup(maker->arena, text->str, text->len);
  line->tokens = ms_arena_memdup(maker->arena, tokens, line->n_tokens * sizeof *tokens);
}

static const char *decode(MsRowTextMaker *maker, const MsInstr *instr) {
  /* These say only that every lane takes part, and would double the length of each DPP row. */
  static const char *const routine[] = {"row_mask:0xf", "bank_mask:0xf", NULL};
  GString *text = g_string_truncate(maker->text, 0);
  bool opaque = ms_instr_is_opaque(instr);
  for (uint32_t i = 0; !opaque && i < instr->n_operands && text->len < MOST_CELLS; i++) {
    size_t start = text->len;
    if (instr->operands[i].kind != MS_OPERAND_IMM ||
        !ms_decode_operand(maker->wording.stage->after->target, instr->desc, i,
                           instr->operands[i].imm, text))
      continue;
    if (g_strv_contains(routine, text->str + start))
      g_string_truncate(text, start);
    else
      g_string_append(text, ", ");
  }
  if (text->len == 0)
    return NULL;
  return ms_text_fit(maker->arena, g_string_truncate(text, text->len - 2)->str, MS_FONT_ASIDE,
                     ASIDE_WIDTH);
}

/* A register that has given way to another is named without its flags and class. */
static bool is_beside_the_point(const MsRowTextRequest *request, const MsSpan *span,
                                const uint8_t *changes) {
  if (span->operand == MS_NO_OPERAND || changes[span->operand] < MS_OPERAND_RECLASSED)
    return false;
  const MsOperand *old = &request->other->operands[span->operand];
  if (span->kind == MS_SPAN_FLAG)
    return !(old->flags & MS_OPERAND_IMPLICIT);
  const MsInstr *instr = request->instr;
  const MsOperand *new = span->operand < instr->n_operands ? &instr->operands[span->operand] : NULL;
  return span->kind == MS_SPAN_DETAIL && old->kind == MS_OPERAND_REG &&
         !(new &&new->kind == MS_OPERAND_REG &&new->reg == old->reg);
}

/* “was %15” beside %15 would say nothing. */
static bool reads_alike(const MsRowTextRequest *request, const MsSpan *span,
                        const uint8_t *changes) {
  if (span->operand >= request->instr->n_operands ||
      changes[span->operand] != MS_OPERAND_DIFFERENT ||
      !g_str_equal(request->instr->opcode, request->other->opcode))
    return false;
  return ms_operand_equal(&request->instr->operands[span->operand],
                          &request->other->operands[span->operand]);
}

/* Lists the parts of the older form that the newer one lacks. */
static void list_lost_parts(MsRowTextMaker *maker, const MsRowTextRequest *request, GString *list) {
  MsRowTextRequest reverse = {
      .instr = request->other, .other = request->instr, .other_is_older = !request->other_is_older};
  const uint8_t *changes = find_changes(maker, &reverse);
  g_array_set_size(maker->spans, 0);
  ms_print_instr(g_string_truncate(maker->printed, 0), reverse.instr,
                 &(MsPrintOptions){.place = MS_PLACE_NAMED, .spans = maker->spans});
  const MsSpan *last = NULL;
  for (uint32_t i = 0; i < maker->spans->len && list->len < MOST_CELLS; i++) {
    const MsSpan *span = &g_array_index(maker->spans, MsSpan, i);
    bool of_operand = span->operand != MS_NO_OPERAND;
    if (is_beside_the_point(request, span, changes) || reads_alike(request, span, changes) ||
        !span_changed(maker, &reverse, span))
      continue;
    if (last && (!of_operand || last->operand != span->operand))
      g_string_append(list, ", ");
    g_string_append_len(list, maker->printed->str + span->start, span->length);
    last = span;
  }
}

static const char *describe_past(MsRowTextMaker *maker, const MsRowTextRequest *request) {
  GString *list = g_string_truncate(maker->text, 0);
  list_lost_parts(maker, request, list);
  /* Translators: %s is a list of the operands that an instruction had before a pass. */
  g_autofree char *was = list->len ? g_strdup_printf(_("was %s"), list->str) : NULL;
  g_autofree char *why =
      request->other_is_older
          ? ms_explain_lookalikes(&maker->wording, request->other, request->instr)
          : NULL;
  g_autofree char *both = g_strjoin("; ", why ? why : was, why ? was : NULL, NULL);
  return *both ? ms_text_fit(maker->arena, both, MS_FONT_ASIDE, why ? 2 * ASIDE_WIDTH : ASIDE_WIDTH)
               : NULL;
}

const MsRowText *ms_row_text_new(MsRowTextMaker *maker, const MsRowTextRequest *request) {
  MsRowText *line = ms_arena_new0(maker->arena, MsRowText, 1);
  find_changes(maker, request);
  g_string_truncate(maker->printed, 0);
  g_array_set_size(maker->spans, 0);
  if (maker->options->show_routine)
    ms_print_instr(maker->printed, request->instr,
                   &(MsPrintOptions){.place = MS_PLACE_NAMED, .spans = maker->spans});
  else
    print_without_routine(maker, request);
  make_tokens(maker, request, line);
  line->meaning = decode(maker, request->instr);
  if (!request->other)
    return line;

  for (uint32_t i = 0; i < maker->spans->len; i++)
    line->changed |= span_changed(maker, request, &g_array_index(maker->spans, MsSpan, i));
  const char *past = describe_past(maker, request);
  line->changed |= past || request->instr->bundled != request->other->bundled;
  line->was = request->other_is_older ? past : NULL;
  return line;
}

bool ms_row_text_find_operand(const MsRowText *line, uint32_t operand, uint32_t *cell,
                              uint32_t *cells) {
  *cells = 0;
  for (uint32_t i = line->n_tokens; i-- > 0;) {
    if (line->tokens[i].operand == operand) {
      *cell = line->tokens[i].cell;
      *cells += line->tokens[i].cells;
    }
  }
  return *cells > 0;
}
