/* The card that describes the selection: an instruction with its operands decoded, a block, or an
 * edge. */
#include "analysis/ms-frequencies.h"
#include "assembly/ms-asm-reader.h"
#include "base/ms-symbol.h"
#include "mir/ms-operand-names.h"
#include "mir/ms-printer.h"
#include "target/ms-decode.h"
#include "widgets/ms-card.h"
#include "window/ms-features.h"

#include <glib/gi18n-lib.h>

/* A PHI of a large switch has hundreds. */
enum {
  MAX_LISTED = 24
};

typedef struct {
  MsWindow *window;
  MsDisplay *display;
  MsCard *card;
} SelectionCard;

/* A row of assembly, of which the table does not tell all that it reads and writes. */
static bool is_vague(const MsInstr *instr) {
  return instr->shape && ms_instr_n_printed(instr) < instr->n_operands &&
         !ms_asm_roles_are_known(instr);
}

static char *name_operand(const MsTarget *target, const MsInstr *instr, uint32_t index) {
  const MsOperand *operand = &instr->operands[index];
  const char *name = ms_operand_name(ms_target_arch(target), instr, index);
  if (name)
    return g_strdup(name);
  for (uint32_t i = ms_instr_n_printed(instr); i < instr->n_operands; i++)
    if ((instr->operands[i].flags & MS_OPERAND_TIED) && instr->operands[i].tied_def == index)
      return g_strdup(_("Reads and defines"));
  if (operand->kind == MS_OPERAND_REG && is_vague(instr))
    return g_strdup(_("Register"));
  if (operand->kind == MS_OPERAND_REG)
    return g_strdup(ms_operand_is_def(operand) ? _("Defines") : _("Reads"));
  return g_strdup_printf(_("Operand %u"), index);
}

static char *decode_operand(const MsTarget *target, const MsInstr *instr, uint32_t index) {
  const MsOperand *operand = &instr->operands[index];
  g_autofree char *value = ms_operand_to_string(operand);
  g_autoptr(GString) meaning = g_string_new(NULL);
  if (operand->kind == MS_OPERAND_IMM && !ms_instr_is_opaque(instr) &&
      ms_decode_operand(target, instr->desc, index, operand->imm, meaning))
    return g_strdup_printf("%s = %s", value, meaning->str);
  if (operand->kind == MS_OPERAND_REG && operand->klass)
    return g_strdup_printf("%s:%s", value, operand->klass);
  char *name = operand->kind == MS_OPERAND_GLOBAL ? ms_symbol_demangle(operand->text + 1) : NULL;
  return name ? name : g_steal_pointer(&value);
}

static void describe_instr(MsCard *card, MsSelection selection, bool has_lines) {
  const MsInstr *instr = selection.instr;
  const MsTarget *target = selection.stage->after->target;
  g_autoptr(GString) text = g_string_new(NULL);
  ms_print_instr(text, instr, &(MsPrintOptions){.place = MS_PLACE_HIDDEN});
  ms_card_begin(card, instr->opcode, MS_TONE_NEUTRAL);
  ms_card_add_code(card, text->str);
  if (!instr->desc)
    ms_card_add_text(card, _("Unknown opcode: it is kept as it is written."));

  for (uint32_t i = 0; i < instr->n_operands; i++) {
    bool selected = selection.element.kind == MS_ELEMENT_OPERAND && selection.element.operand == i;
    if (!selected && (i >= MAX_LISTED || (instr->operands[i].flags & MS_OPERAND_IMPLICIT)))
      continue;
    g_autofree char *name = name_operand(target, instr, i);
    g_autofree char *value = decode_operand(target, instr, i);
    ms_card_add_fact(card, name, value, selected ? MS_TONE_FOCUS : MS_TONE_NEUTRAL);
  }
  if (has_lines && instr->line > 0) {
    g_autofree char *line = g_strdup_printf("%u", instr->line);
    ms_card_add_fact(card, _("Line of the input"), line, MS_TONE_NEUTRAL);
  }
}

static void add_list(MsCard *card, const char *label, GPtrArray *names) {
  if (names->len == 0)
    return;
  if (names->len > MAX_LISTED) {
    g_ptr_array_set_size(names, MAX_LISTED);
    g_ptr_array_add(names, "…");
  }
  g_ptr_array_add(names, NULL);
  g_autofree char *text = g_strjoinv(", ", (char **)names->pdata);
  ms_card_add_fact(card, label, text, MS_TONE_NEUTRAL);
  g_ptr_array_set_size(names, 0);
}

static void describe_block(MsCard *card, const MsFunction *function, const MsBlock *block) {
  g_autofree char *title = g_strjoin(".", block->label, block->ir_name, NULL);
  g_autofree char *count = g_strdup_printf("%u", block->n_instrs);
  ms_card_begin(card, title, MS_TONE_NEUTRAL);
  if (block->attributes)
    ms_card_add_code(card, block->attributes);
  ms_card_add_fact(card, _("Instructions"), count, MS_TONE_NEUTRAL);

  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (uint32_t i = 0; i < function->n_blocks; i++) {
    if (ms_block_edge_to(function->blocks[i], block->id))
      g_ptr_array_add(names, (char *)function->blocks[i]->label);
  }
  add_list(card, _("Predecessors"), names);
  for (uint32_t i = 0; i < block->n_successors; i++)
    g_ptr_array_add(names, (char *)ms_function_block(function, block->successors[i].block)->label);
  add_list(card, _("Successors"), names);
  for (uint32_t i = 0; i < block->n_live_ins; i++)
    g_ptr_array_add(names, (char *)block->live_ins[i].name);
  add_list(card, _("Live-ins"), names);
}

static void describe_edge(MsCard *card, const MsFunction *function, const MsBlock *from,
                          const MsSuccessor *edge) {
  g_autofree char *title =
      g_strdup_printf("%s → %s", from->label, ms_function_block(function, edge->block)->label);
  ms_card_begin(card, title, MS_TONE_NEUTRAL);
  if (edge->weight) {
    g_autofree double *chances = g_new(double, from->n_successors);
    ms_block_chances(from, chances);
    g_autofree char *chance =
        g_strdup_printf("%.2f%% (%s)", 100 * chances[edge - from->successors], edge->weight);
    ms_card_add_fact(card, _("Probability"), chance, MS_TONE_NEUTRAL);
  }
  if (edge->assumed)
    ms_card_add_text(card, _("Assumed: the block ends in an unknown opcode, which may not fall "
                             "through."));
  else if (from->successors_inferred)
    ms_card_add_text(card, _("Inferred: the block lists no successors."));
}

/* Returns false if `function` does not have the block or edge. */
static bool describe_place(MsCard *card, const MsFunction *function, MsElement element) {
  const MsBlock *block = ms_function_block(function, element.block);
  const MsSuccessor *edge =
      block && element.kind == MS_ELEMENT_EDGE ? ms_block_edge_to(block, element.to) : NULL;
  if (edge)
    describe_edge(card, function, block, edge);
  else if (block && element.kind == MS_ELEMENT_BLOCK)
    describe_block(card, function, block);
  else
    return false;
  return true;
}

static void update(SelectionCard *self) {
  MsSelection selection = ms_display_get_selection(self->display);
  ms_card_hide(self->card);
  if (selection.instr) {
    /* In what llc printed, a line counts from the start of its dump. */
    MsSource *source = ms_document_get_source(ms_window_get_document(self->window));
    describe_instr(self->card, selection, source && !ms_source_has_passes(source));
  } else if (selection.stage) {
    bool before = ms_display_get_mode(self->display) == MS_VIEW_BEFORE;
    if (before || !describe_place(self->card, selection.stage->after, selection.element))
      describe_place(self->card, selection.stage->before, selection.element);
  }
}

void ms_selection_card_attach(MsWindow *window) {
  SelectionCard *self = g_new(SelectionCard, 1);
  *self = (SelectionCard){window, ms_window_get_display(window), ms_card_new()};
  ms_window_keep(window, self, g_free);
  gtk_widget_set_name(GTK_WIDGET(self->card), "selection-card");
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_listen(window, self->display, "selection-changed", G_CALLBACK(update), self);
}
