/* Tells spills by the value that is spilled, which is how an allocator's work is read. */
#include "diff/summary/ms-summary-private.h"

#include <glib/gi18n-lib.h>

enum {
  SLOTS_TO_NAME = 3, /* More than these share one line. */
  BLOCKS_TO_NAME = 3,
};

/* What goes to one stack slot and comes from it: MsInstances, in order. */
typedef struct {
  const MsObject *slot;
  GArray *spills;
  GArray *reloads;
} Traffic;

static void traffic_clear(void *data) {
  g_array_unref(((Traffic *)data)->spills);
  g_array_unref(((Traffic *)data)->reloads);
}

static bool mentions(const MsInstr *instr, MsReg reg) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_REG && instr->operands[i].reg == reg)
      return true;
  return false;
}

/* Where the access is folded into an instruction, the value is the register that it no longer has.
 * Elsewhere the address may be in a register too, but never in a virtual one. May be NULL. */
static const MsOperand *find_value(const MsInstance *instance, bool is_read) {
  const MsInstr *instr = instance->old ? instance->old : instance->new;
  const MsOperand *value = NULL;
  for (const MsOperand *at = instr->operands; at < instr->operands + ms_instr_n_explicit(instr);
       at++) {
    if (at->kind != MS_OPERAND_REG || at->reg == MS_NO_REG ||
        (instance->old ? mentions(instance->new, at->reg) : ms_operand_is_use(at) != is_read))
      continue;
    if (!value || (ms_operand_is_virtual(at) && !ms_operand_is_virtual(value)))
      value = at;
  }
  return value;
}

static char *name_value(const Traffic *traffic) {
  for (int reloads = 0; reloads < 2; reloads++) {
    const GArray *instances = reloads ? traffic->reloads : traffic->spills;
    for (uint32_t i = 0; i < instances->len; i++) {
      const MsOperand *value = find_value(&g_array_index(instances, MsInstance, i), !reloads);
      if (value)
        return g_strconcat(ms_operand_is_virtual(value) ? "%" : "$", value->text, NULL);
    }
  }
  g_autofree char *slot = ms_object_name(traffic->slot);
  return g_strdup_printf(_("The value in %s"), slot);
}

static char *list_blocks(const MsStage *stage, const GArray *instances) {
  g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(0, NULL, true);
  for (uint32_t i = 0; i < instances->len && labels->len <= BLOCKS_TO_NAME; i++) {
    const char *label =
        ms_function_block(stage->after, g_array_index(instances, MsInstance, i).block)->label;
    if (!g_ptr_array_find(labels, label, NULL))
      g_ptr_array_add(labels, labels->len < BLOCKS_TO_NAME ? (char *)label : "…");
  }
  return g_strjoinv(", ", (char **)labels->pdata);
}

static const MsInstance *first_of(const Traffic *traffic) {
  return &g_array_index(traffic->spills->len > 0 ? traffic->spills : traffic->reloads, MsInstance,
                        0);
}

static char *say_traffic(const MsStage *stage, const Traffic *traffic) {
  bool spills = traffic->spills->len > 0;
  g_autofree char *value = name_value(traffic);
  g_autofree char *from = spills ? list_blocks(stage, traffic->spills) : NULL;
  g_autofree char *to = traffic->reloads->len > 0 ? list_blocks(stage, traffic->reloads) : NULL;
  if (from && to)
    return g_strdup_printf(_("%s is spilled in %s and reloaded in %s"), value, from, to);
  return from ? g_strdup_printf(_("%s is spilled in %s"), value, from)
              : g_strdup_printf(_("%s is reloaded in %s"), value, to);
}

/* A spill may also be folded into the instruction that makes or needs the value. */
static const MsObject *find_slot(const MsStage *stage, const MsOccurrence *occurrence) {
  MsRewriteVerb verb = occurrence->rewrite.verb;
  const MsInstance *instance = &occurrence->instance;
  if (!instance->new || (verb != MS_VERB_ADDED && verb != MS_VERB_BECOMES))
    return NULL;
  for (uint32_t i = 0; instance->old && i < instance->old->n_operands; i++)
    if (instance->old->operands[i].kind == MS_OPERAND_FRAME_INDEX)
      return NULL;
  return ms_spill_slot_of(stage, instance->new);
}

static GArray *take_traffic(const MsStage *stage, GArray *rewrites) {
  GArray *slots = g_array_new(false, false, sizeof(Traffic));
  g_array_set_clear_func(slots, traffic_clear);
  g_autofree uint32_t *numbers = g_new0(uint32_t, stage->after->objects.count + 1); /* From 1. */
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < rewrites->len; i++) {
    MsOccurrence occurrence = g_array_index(rewrites, MsOccurrence, i);
    const MsObject *slot = find_slot(stage, &occurrence);
    if (!slot) {
      g_array_index(rewrites, MsOccurrence, n_kept++) = occurrence;
      continue;
    }
    uint32_t *number = &numbers[slot - stage->after->objects.items];
    if (*number == 0) {
      Traffic empty = {.slot = slot,
                       .spills = g_array_new(false, false, sizeof(MsInstance)),
                       .reloads = g_array_new(false, false, sizeof(MsInstance))};
      *number = g_array_append_val(slots, empty)->len;
    }
    const Traffic *traffic = &g_array_index(slots, Traffic, *number - 1);
    bool spills = ms_rewrite_of(stage, NULL, occurrence.instance.new).noun == MS_NOUN_SPILL;
    g_array_append_val(spills ? traffic->spills : traffic->reloads, occurrence.instance);
  }
  g_array_set_size(rewrites, n_kept);
  return slots;
}

static void tell_together(MsSummaryDraft *draft, const GArray *slots) {
  g_autoptr(GArray) instances = g_array_new(false, false, sizeof(MsInstance));
  uint32_t n_reloads = 0;
  for (uint32_t i = 0; i < slots->len; i++) {
    const Traffic *traffic = &g_array_index(slots, Traffic, i);
    g_autofree char *text = say_traffic(draft->stage, traffic);
    MsInstance instance = *first_of(traffic);
    instance.text = ms_arena_strdup(draft->arena, text);
    g_array_append_val(instances, instance);
    n_reloads += traffic->reloads->len;
  }
  g_autofree char *values = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u value is spilled", "%u values are spilled", slots->len),
      slots->len);
  g_autofree char *reloads = ms_rewrite_say((MsRewrite){.noun = MS_NOUN_RELOAD}, n_reloads, false);
  ms_summary_add_line(draft, "spilled", g_strjoin("; ", values, n_reloads ? reloads : NULL, NULL),
                      instances);
}

void ms_summary_tell_spills(MsSummaryDraft *draft, GArray *rewrites) {
  g_autoptr(GArray) slots = take_traffic(draft->stage, rewrites);
  if (slots->len > SLOTS_TO_NAME) {
    tell_together(draft, slots);
    return;
  }
  for (uint32_t i = 0; i < slots->len; i++) {
    const Traffic *traffic = &g_array_index(slots, Traffic, i);
    char *title = say_traffic(draft->stage, traffic);
    g_array_append_vals(traffic->spills, traffic->reloads->data, traffic->reloads->len);
    ms_summary_add_line(draft, "spilled", title, traffic->spills);
  }
}
