#include "churn/ms-churn-titles.h"

#include "diff/ms-align.h"
#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  MOST_OPCODES = 6,
  MOST_QUOTED_CHARACTERS = 60,
};

static void put_code(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *start =
      g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MOST_QUOTED_CHARACTERS));
  g_string_append_printf(out, "`%s%s`", g_strdelimit(start, "`", '\''),
                         strlen(start) < strlen(valid) ? "…" : "");
}

static int compare_opcodes(const void *a, const void *b) {
  return strcmp((*(const MsInstr *const *)a)->opcode, (*(const MsInstr *const *)b)->opcode);
}

/* "`add`, 2 × `mov` and `shl`". They are sorted, so that the schedule makes no other title. */
static char *list_opcodes(MsChurnRows rows) {
  g_autofree const MsInstr **sorted = g_memdup2(rows.instrs, (rows.count + 1) * sizeof *sorted);
  qsort(sorted, rows.count, sizeof *sorted, compare_opcodes);
  g_autoptr(GString) head = g_string_new(NULL);
  g_autoptr(GString) last = g_string_new(NULL);
  for (uint32_t i = 0, n_listed = 0, end = 0; i < rows.count; i = end, n_listed++) {
    if (n_listed == MOST_OPCODES)
      return g_strdup_printf(
          g_dngettext(GETTEXT_PACKAGE, "%u instruction", "%u instructions", rows.count),
          rows.count);
    g_string_append_printf(head, "%s%s", head->len ? ", " : "", last->str);
    g_string_truncate(last, 0);
    while (end < rows.count && compare_opcodes(&sorted[i], &sorted[end]) == 0)
      end++;
    if (end - i > 1)
      g_string_append_printf(last, "%u × ", end - i);
    put_code(last, sorted[i]->opcode);
  }
  /* Translators: the end of a list of opcodes. */
  return head->len ? g_strdup_printf(_("%s and %s"), head->str, last->str) : g_strdup(last->str);
}

const char *ms_title_rewrite(MsArena *arena, MsChurnRows old, MsChurnRows new) {
  g_autofree char *gone = list_opcodes(old);
  g_autofree char *come = list_opcodes(new);
  /* Translators: each %s is one opcode or a list of them. */
  if (old.count == 0)
    return ms_arena_printf(
        arena, g_dngettext(GETTEXT_PACKAGE, "%s is added", "%s are added", new.count), come);
  if (new.count == 0)
    return ms_arena_printf(
        arena, g_dngettext(GETTEXT_PACKAGE, "%s is removed", "%s are removed", old.count), gone);
  return ms_arena_printf(
      arena, g_dngettext(GETTEXT_PACKAGE, "%s becomes %s", "%s become %s", old.count), gone, come);
}

/* An operand, or what follows the operands. */
typedef struct {
  uint64_t likeness;
  const char *text;
} Part;

static const char *operand_text(MsArena *arena, const MsFunction *function,
                                const MsOperand *operand) {
  if (ms_operand_is_virtual(operand) && ms_operand_is_def(operand)) {
    const MsRegInfo *info = &function->regs[ms_reg_index(operand->reg)];
    return ms_arena_printf(arena, info->type ? "%s(%s)" : "%s", info->klass ? info->klass : "_",
                           info->type);
  }
  g_autofree char *text = ms_operand_to_string(operand);
  const char *role = ms_operand_is_def(operand) ? "implicit-def " : "implicit ";
  return ms_arena_printf(arena, "%s%s", operand->flags & MS_OPERAND_IMPLICIT ? role : "", text);
}

static GArray *split_row(MsArena *arena, const MsFunction *function, const MsInstr *instr) {
  GArray *parts = g_array_new(false, false, sizeof(Part));
  bool is_unknown = ms_row_is_unknown(instr);
  for (uint32_t i = 0; i < (instr->shape ? ms_instr_n_explicit(instr) : instr->n_operands); i++) {
    const MsOperand *operand = &instr->operands[i];
    if (ms_operand_is_redundant(function, instr, i))
      continue;
    Part part = {ms_operand_likeness(function, operand), operand_text(arena, function, operand)};
    if (is_unknown)
      part.likeness = ms_key_of_text(part.text);
    g_array_append_val(parts, part);
  }
  const char *ends[] = {ms_row_trailer_meaning(instr), instr->memory};
  for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
    if (ends[i])
      g_array_append_vals(parts, &(Part){ms_key_of_text(ends[i]), ends[i]}, 1);
  return parts;
}

/* The parts that the other form does not have in their place; or NULL. */
static char *list_own_parts(const GArray *own, const GArray *other) {
  const Part *a = (Part *)own->data, *b = (Part *)other->data;
  uint32_t start = 0, end = own->len, other_end = other->len;
  while (start < MIN(end, other_end) && a[start].likeness == b[start].likeness)
    start++;
  for (; start < MIN(end, other_end) && a[end - 1].likeness == b[other_end - 1].likeness; end--)
    other_end--;
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = start; i < end; i++)
    if (own->len != other->len || a[i].likeness != b[i].likeness)
      g_string_append_printf(text, "%s%s", text->len ? ", " : "", a[i].text);
  return text->len ? g_strdup(text->str) : NULL;
}

static void title_operands(MsArena *arena, MsChurnSite *site, const MsFunction *before,
                           const MsFunction *after, const char *opcode) {
  g_autoptr(MsArena) scratch = ms_arena_new();
  g_autoptr(GArray) old = split_row(scratch, before, site->old.instrs[0]);
  g_autoptr(GArray) new = split_row(scratch, after, site->new.instrs[0]);
  g_autofree char *gone = list_own_parts(old, new);
  g_autofree char *come = list_own_parts(new, old);
  g_autoptr(GString) first = g_string_new(NULL);
  g_autoptr(GString) second = g_string_new(NULL);
  put_code(first, gone ? gone : come ? come : "");
  put_code(second, come ? come : "");
  /* Translators: the first %s is an opcode, and the others are operands. */
  if (gone && come)
    site->title =
        ms_arena_printf(arena, _("In %s, %s becomes %s"), opcode, first->str, second->str);
  else if (gone || come)
    site->title =
        ms_arena_printf(arena, gone ? _("%s loses %s") : _("%s gains %s"), opcode, first->str);
  else
    site->title = ms_arena_printf(arena, _("%s has other operands"), opcode);
  if (gone || come)
    site->pattern =
        ms_key_mix(ms_key_mix(ms_key_of_text(opcode), ms_key_of_text(gone)), ms_key_of_text(come));
}

void ms_title_one_row(MsArena *arena, MsChurnSite *site, const MsFunction *before,
                      const MsFunction *after, MsRowFault faults) {
  g_autoptr(GString) opcode = g_string_new(NULL);
  put_code(opcode, site->old.instrs[0]->opcode);
  if (faults & MS_FAULT_OPERANDS) {
    title_operands(arena, site, before, after, opcode->str);
    if (faults != MS_FAULT_OPERANDS)
      site->pattern = 0;
    return;
  }
  /* Translators: %s is an opcode. */
  const char *format = faults & MS_FAULT_BLOCK     ? _("%s moves to another block")
                       : faults & MS_FAULT_TARGET  ? _("%s names another block")
                       : faults & MS_FAULT_CROSSES ? _("%s moves across a dependence")
                       : faults & MS_FAULT_HAZARD  ? _("%s has fewer wait states ahead of it")
                       : faults & MS_FAULT_READS   ? _("%s reads another value")
                                                   : _("%s leaves other values in the registers");
  site->title = ms_arena_printf(arena, format, opcode->str);
}
