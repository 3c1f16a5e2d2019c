#include "diff/ms-wording.h"

#include "mir/ms-printer.h"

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

static bool is_same_value(const MsOperand *old, const MsOperand *new) {
  if (old->kind != new->kind)
    return false;
  if (old->kind == MS_OPERAND_REG)
    return old->reg == new->reg &&g_strcmp0(old->subreg, new->subreg) == 0;
  return old->kind == MS_OPERAND_BLOCK ? old->block == new->block : ms_operand_equal(old, new);
}

static bool repeats_earlier(const MsInstr *old, const MsInstr *new, const uint32_t *named,
                            uint32_t n_named, uint32_t index) {
  for (uint32_t i = 0; i < n_named; i++)
    if (is_same_value(&old->operands[named[i]], &old->operands[index]) &&
        is_same_value(&new->operands[named[i]], &new->operands[index]))
      return true;
  return false;
}

/* "%3 → $vgpr0, 1 → 2", or NULL if every operand is the value that it was. */
static char *list_new_values(const MsInstr *old, const MsInstr *new) {
  GString *list = g_string_new(NULL);
  uint32_t named[OPERANDS_TO_NAME];
  uint32_t count = 0;
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++) {
    if (is_same_value(&old->operands[i], &new->operands[i]) ||
        repeats_earlier(old, new, named, count, i))
      continue;
    if (count == OPERANDS_TO_NAME) {
      g_string_append(list, ", …");
      break;
    }
    named[count++] = i;
    g_autofree char *was = ms_operand_to_string(&old->operands[i]);
    g_autofree char *is = ms_operand_to_string(&new->operands[i]);
    g_string_append(list, count > 1 ? ", " : "");
    if (strcmp(was, is) == 0)
      g_string_append_printf(list, _("%s → what is now called %s"), was, is);
    else
      g_string_append_printf(list, "%s → %s", was, is);
  }
  return g_string_free(list, count == 0);
}

static char *describe_new_class(const MsInstr *old, const MsInstr *new) {
  for (uint32_t i = 0; i < new->n_operands; i++) {
    const MsOperand *was = &old->operands[i];
    const MsOperand *is = &new->operands[i];
    if (!ms_operand_is_def(was) || !ms_operand_is_def(is))
      continue;
    g_autofree char *name = ms_operand_to_string(is);
    if (is->klass && g_strcmp0(was->klass, is->klass) != 0)
      return g_strdup_printf(_("%s gets the class %s."), name, is->klass);
    if (is->type && g_strcmp0(was->type, is->type) != 0)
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

char *ms_describe_change(const MsInstr *old, const MsInstr *new) {
  if (!old)
    return g_strdup_printf(_("%s is added."), new->opcode);
  if (!new)
    return g_strdup_printf(_("%s is removed."), old->opcode);
  if (strcmp(old->opcode, new->opcode) != 0)
    return g_strdup_printf(_("%s becomes %s."), old->opcode, new->opcode);
  if (old->n_operands != new->n_operands && !ms_change_assigns_registers(old, new))
    return describe_operand_count(old, new);

  g_autofree char *values = list_new_values(old, new);
  if (values)
    return g_strdup_printf(_("%s changes: %s."), new->opcode, values);
  if (old->bundled != new->bundled)
    return g_strdup_printf(new->bundled ? _("%s joins a bundle.") : _("%s leaves its bundle."),
                           new->opcode);
  char *reclassed = describe_new_class(old, new);
  return reclassed ? reclassed : g_strdup_printf(_("The flags of %s change."), new->opcode);
}
