#include "diff/ms-wording.h"

#include "mir/ms-printer.h"
#include "stage/ms-operand-diff.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  OPERANDS_TO_NAME = 3
};

bool ms_change_assigns_registers(const MsInstr *old, const MsInstr *new) {
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++)
    if (ms_operand_is_virtual(&old->operands[i]) &&
        new->operands[i].kind == MS_OPERAND_REG &&new->operands[i].reg != MS_NO_REG &&
        !ms_reg_is_virtual(new->operands[i].reg))
      return true;
  return false;
}

/* "%3 → $vgpr0, 1 → 2", or NULL if no operand that differs reads differently. */
static char *list_new_values(const MsStage *stage, const MsInstr *old, const MsInstr *new) {
  g_autoptr(GPtrArray) items = g_ptr_array_new_null_terminated(0, g_free, true);
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands) && items->len <= OPERANDS_TO_NAME;
       i++) {
    if (ms_operand_change(stage, &old->operands[i], &new->operands[i]) != MS_OPERAND_DIFFERENT)
      continue;
    g_autofree char *was = ms_operand_to_string(&old->operands[i]);
    g_autofree char *is = ms_operand_to_string(&new->operands[i]);
    g_autofree char *item = g_strdup_printf("%s → %s", was, is);
    if (!g_str_equal(was, is) && !g_ptr_array_find_with_equal_func(items, item, g_str_equal, NULL))
      g_ptr_array_add(items, g_strdup(items->len < OPERANDS_TO_NAME ? item : "…"));
  }
  return items->len > 0 ? g_strjoinv(", ", (char **)items->pdata) : NULL;
}

static char *describe_new_class(const MsStage *stage, const MsInstr *old, const MsInstr *new) {
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++) {
    const MsOperand *was = &old->operands[i];
    const MsOperand *is = &new->operands[i];
    if (ms_operand_change(stage, was, is) != MS_OPERAND_RECLASSED)
      continue;
    g_autofree char *name = ms_operand_to_string(is);
    if (is->klass && g_strcmp0(was->klass, is->klass) != 0)
      return g_strdup_printf(_("%s gets the class %s."), name, is->klass);
    if (is->type)
      return g_strdup_printf(_("%s gets the type %s."), name, is->type);
  }
  return NULL;
}

static char *describe_operand_count(const MsInstr *old, const MsInstr *new) {
  uint32_t most = MAX(old->n_operands, new->n_operands);
  uint32_t count = most - MIN(old->n_operands, new->n_operands);
  const char *format =
      new->n_operands == most
          ? g_dngettext(GETTEXT_PACKAGE, "%s gains %u operand.", "%s gains %u operands.", count)
          : g_dngettext(GETTEXT_PACKAGE, "%s loses %u operand.", "%s loses %u operands.", count);
  return g_strdup_printf(format, new->opcode, count);
}

char *ms_name_with_result(const MsInstr *instr) {
  const MsOperand *first = instr->n_operands > 0 ? &instr->operands[0] : NULL;
  if (!first || !ms_operand_is_def(first) || (first->flags & MS_OPERAND_IMPLICIT))
    return g_strdup(instr->opcode);
  g_autofree char *result = ms_operand_to_string(first);
  return g_strdup_printf("%s = %s", result, instr->opcode);
}

char *ms_describe_change(MsWording *wording, const MsInstr *old, const MsInstr *new) {
  if (!old)
    return g_strdup_printf(_("%s is added."), new->opcode);
  if (!new)
    return g_strdup_printf(_("%s is removed."), old->opcode);
  if (strcmp(old->opcode, new->opcode) != 0)
    return g_strdup_printf(_("%s becomes %s."), old->opcode, new->opcode);
  if (old->n_operands != new->n_operands && !ms_change_assigns_registers(old, new))
    return describe_operand_count(old, new);

  g_autofree char *values = list_new_values(wording->stage, old, new);
  if (!values && old->bundled != new->bundled)
    return g_strdup_printf(new->bundled ? _("%s joins a bundle.") : _("%s leaves its bundle."),
                           new->opcode);
  g_autofree char *reasons = ms_explain_lookalikes(wording, old, new);
  g_autofree char *all = g_strjoin("; ", values ? values : reasons, values ? reasons : NULL, NULL);
  if (*all)
    return g_strdup_printf(_("%s changes: %s."), new->opcode, all);
  if (g_strcmp0(old->shape, new->shape) != 0)
    return g_strdup_printf(_("The types or keywords of %s change."), new->opcode);
  char *reclassed = describe_new_class(wording->stage, old, new);
  return reclassed ? reclassed : g_strdup_printf(_("The flags of %s change."), new->opcode);
}
