/* Says why two things differ although they read alike, as when a pass deals out numbers anew. */
#include "diff/ms-wording.h"

#include "mir/ms-printer.h"
#include "stage/ms-operand-diff.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_REASONS = 3,
  MOST_TARGETS = 4,
};

void ms_wording_clear(MsWording *wording) {
  for (int after = 0; after < 2; after++) {
    g_free(wording->definitions[after]);
    g_clear_pointer(&wording->blocks[after], g_hash_table_unref);
  }
}

/* The first, or NULL. */
static const MsInstr *definition(MsWording *wording, bool after, MsReg reg) {
  const MsFunction *function = after ? wording->stage->after : wording->stage->before;
  if (!wording->definitions[after]) {
    const MsInstr **all = wording->definitions[after] = g_new0(const MsInstr *, function->n_regs);
    for (uint32_t b = function->n_blocks; b-- > 0;)
      for (uint32_t i = function->blocks[b]->n_instrs; i-- > 0;) {
        const MsInstr *instr = function->blocks[b]->instrs[i];
        for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
          if (ms_operand_is_def(op) && ms_reg_is_virtual(op->reg))
            all[ms_reg_index(op->reg)] = instr;
      }
  }
  return ms_reg_is_virtual(reg) && ms_reg_index(reg) < function->n_regs
             ? wording->definitions[after][ms_reg_index(reg)]
             : NULL;
}

static char *explain_register(MsWording *wording, const MsOperand *old, const MsOperand *new) {
  const MsFunction *before = wording->stage->before;
  const MsInstr *was = definition(wording, false, old->reg);
  const MsInstr *is = ms_operand_is_def(new) ? NULL : definition(wording, true, new->reg);
  if (is && !(was && g_str_equal(was->opcode, is->opcode)))
    return g_strdup_printf(_("%%%s is now defined by %s"), new->text, is->opcode);
  uint32_t index = ms_reg_index(new->reg);
  if (ms_reg_is_virtual(new->reg) && index < before->n_regs && before->regs[index].name)
    return g_strdup_printf(_("%%%s is now what was %%%s"), new->text, before->regs[index].name);
  return is ? g_strdup_printf(_("%%%s is now defined by another %s"), new->text, is->opcode)
            : g_strdup_printf(before->header->language == MS_LANGUAGE_IR
                                  ? _("%%%s is now a new value")
                                  : _("%%%s is now a new register"),
                              new->text);
}

static const char *without_sign(const char *label) {
  return label + (*label == '%');
}

static char *explain_block(const MsStage *stage, const char *label, MsBlockId id) {
  const MsBlock *was = ms_function_block(stage->before, id);
  return was ? g_strdup_printf(_("%%%s is now what was %%%s"), without_sign(label),
                               without_sign(was->label))
             : g_strdup_printf(_("%%%s is now a new block"), without_sign(label));
}

/* `target` is an entry of a jump table. NULL if no block has that name. */
static const MsBlock *find_target(MsWording *wording, bool after, const char *target) {
  const MsFunction *function = after ? wording->stage->after : wording->stage->before;
  if (!wording->blocks[after]) {
    wording->blocks[after] = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t b = 0; b < function->n_blocks; b++)
      g_hash_table_insert(wording->blocks[after], (char *)function->blocks[b]->label,
                          (MsBlock *)function->blocks[b]);
  }
  return g_hash_table_lookup(wording->blocks[after], target + (*target == '%'));
}

static bool is_renumbered(MsWording *wording, const char *old, const char *new) {
  const MsBlock *was = find_target(wording, false, old);
  const MsBlock *is = find_target(wording, true, new);
  return was && is && was->id == is->id;
}

/* The items that differ, where two lists have as many; else the lists whole. */
static char *contrast(MsWording *wording, const char *old, const char *new, bool is_table) {
  g_auto(GStrv) was = g_strsplit(old, ", ", -1);
  g_auto(GStrv) is = g_strsplit(new, ", ", -1);
  GString *text = g_string_new(NULL);
  bool alike = g_strv_length(was) == g_strv_length(is);
  for (uint32_t i = 0, count = 0; alike && was[i] && count <= MOST_TARGETS; i++) {
    if (g_str_equal(was[i], is[i]) || (is_table && is_renumbered(wording, was[i], is[i])))
      continue;
    g_string_append(text, count > 0 ? ", " : "");
    if (count++ == MOST_TARGETS)
      g_string_append(text, "…");
    else if (is_table)
      g_string_append_printf(text, "[%u] %s → %s", i, was[i], is[i]);
    else
      g_string_append_printf(text, "%s → %s", was[i], is[i]);
  }
  if (!alike)
    g_string_printf(text, "%s → %s", old, new);
  else if (text->len == 0)
    g_string_assign(text, _("its numbers now stand for other blocks"));
  return g_string_free(text, false);
}

char *ms_describe_object_change(MsWording *wording, const MsObject *old, const MsObject *new) {
  if (new->kind == MS_OBJECT_CONSTANT && !g_str_equal(old->plain_value, new->plain_value))
    return g_strdup_printf("%s → %s", old->value, new->value);
  g_autofree char *was = ms_object_contents(old);
  g_autofree char *is = ms_object_contents(new);
  return contrast(wording, was, is, new->kind == MS_OBJECT_JUMP_TABLE);
}

static char *explain_object(MsWording *wording, const MsOperand *old, const MsOperand *new) {
  const MsStage *stage = wording->stage;
  const MsObject *was = ms_objects_find(stage->before->objects, old);
  const MsObject *is = ms_objects_find(stage->after->objects, new);
  if (!was || !is)
    return NULL;
  g_autofree char *name = ms_object_name(is);
  if (is->kind > MS_OBJECT_STACK) {
    g_autofree char *change = ms_describe_object_change(wording, was, is);
    return g_strdup_printf("%s: %s", name, change);
  }
  const MsObject *origin = ms_object_origin(stage, is);
  g_autofree char *former = origin ? ms_object_name(origin) : NULL;
  return former ? g_strdup_printf(_("%%%s is now what was %%%s"), name + 1, former + 1)
                : g_strdup_printf(_("%s is now a new stack object"), name);
}

static char *explain_operand(MsWording *wording, const MsOperand *old, const MsOperand *new) {
  if (!old->text || g_strcmp0(old->text, new->text) != 0 ||
      ms_operand_change(wording->stage, old, new) != MS_OPERAND_DIFFERENT || old->kind != new->kind)
    return NULL;
  if (new->kind == MS_OPERAND_REG)
    return ms_operand_is_virtual(old) && ms_operand_is_virtual(new) && old->reg != new->reg
               ? explain_register(wording, old, new)
               : NULL;
  return new->kind == MS_OPERAND_BLOCK ? explain_block(wording->stage, new->text, new->block)
         : g_strcmp0(old->target_flags, new->target_flags) == 0 ? explain_object(wording, old, new)
                                                                : NULL;
}

/* Takes `reason`, which may be NULL. */
static void add_reason(GPtrArray *reasons, char *reason) {
  if (reason && reasons->len < MOST_REASONS &&
      !g_ptr_array_find_with_equal_func(reasons, reason, g_str_equal, NULL))
    g_ptr_array_add(reasons, reason);
  else
    g_free(reason);
}

static char *join_reasons(GPtrArray *reasons) {
  return reasons->len > 0 ? g_strjoinv("; ", (char **)reasons->pdata) : NULL;
}

char *ms_explain_lookalikes(MsWording *wording, const MsInstr *old, const MsInstr *new) {
  if (!g_str_equal(old->opcode, new->opcode))
    return NULL;
  g_autoptr(GPtrArray) reasons = g_ptr_array_new_null_terminated(0, g_free, true);
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++)
    add_reason(reasons, explain_operand(wording, &old->operands[i], &new->operands[i]));
  /* A line of text does not show its bundle. */
  if (old->bundled != new->bundled)
    add_reason(reasons, g_strdup(new->bundled ? _("joins a bundle") : _("leaves its bundle")));
  return join_reasons(reasons);
}

char *ms_explain_lookalike_edges(const MsStage *stage, MsBlockId id) {
  const MsBlock *old = ms_function_block(stage->before, id);
  const MsBlock *new = ms_function_block(stage->after, id);
  g_autoptr(GPtrArray) reasons = g_ptr_array_new_null_terminated(0, g_free, true);
  for (uint32_t i = 0; i < MIN(old->n_successors, new->n_successors); i++) {
    const MsBlock *was = ms_function_block(stage->before, old->successors[i].block);
    const MsBlock *is = ms_function_block(stage->after, new->successors[i].block);
    if (was && is && was->id != is->id && g_str_equal(was->label, is->label))
      add_reason(reasons, explain_block(stage, is->label, is->id));
  }
  return join_reasons(reasons);
}
