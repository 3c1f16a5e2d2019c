#include "diff/ms-trace.h"

#include "diff/ms-wording.h"
#include "mir/debug/ms-debug-loc.h"
#include "stage/ms-net-change.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Its fate is 0 if the stage left the instruction alone. */
static MsTraceEvent event_in(const MsStage *stage, MsInstrId id) {
  static const MsFate fates[] = {[MS_WEIGHT_REAL] = MS_FATE_CHANGED,
                                 [MS_WEIGHT_FLAGS] = MS_FATE_FLAGS,
                                 [MS_WEIGHT_RENAMING] = 0};
  MsNetChange change = {0};
  for (const MsEdit *edit = stage->edits; edit < stage->edits + stage->n_edits; edit++)
    if (!edit->of_block && ms_edit_subject(edit) == id)
      ms_net_change_add(&change, stage, edit);
  if (!change.first)
    return (MsTraceEvent){0};
  MsTraceEvent event = {.old = change.first->instr.old, .new = change.last->instr.new};
  event.from = event.old ? change.first->instr.from.block : MS_NO_ID;
  event.to = event.new ? change.last->instr.to.block : MS_NO_ID;
  if (event.old && event.new)
    event.fate = fates[change.weight] | (change.moved ? MS_FATE_MOVED : 0);
  else
    event.fate = event.new ? MS_FATE_MADE : event.old ? MS_FATE_REMOVED : 0;
  return event;
}

GArray *ms_trace_instr(MsStage *const *stages, uint32_t n_stages, MsInstrId id) {
  GArray *events = g_array_new(false, false, sizeof(MsTraceEvent));
  const MsFunction *input = n_stages > 0 ? stages[0]->before : NULL;
  g_autofree MsInstrHome *homes =
      input && id < input->n_instr_ids ? ms_function_find_homes(input, 0) : NULL;
  if (homes && homes[id].instr)
    g_array_append_val(events, ((MsTraceEvent){.fate = MS_FATE_MADE,
                                               .new = homes[id].instr,
                                               .from = MS_NO_ID,
                                               .to = homes[id].block}));
  for (uint32_t s = 0; s < n_stages; s++) {
    MsTraceEvent event = event_in(stages[s], id);
    event.stage = s;
    if (event.fate)
      g_array_append_val(events, event);
  }
  return events;
}

/* A pass may make a block and remove it again. */
static const char *label_in(const MsFunction *function, MsBlockId id) {
  const MsBlock *block = ms_function_block(function, id);
  return block ? block->label : "?";
}

char *ms_trace_describe(const MsTraceEvent *event, const MsStage *stage) {
  const char *from = label_in(stage->before, event->from);
  const char *to = label_in(stage->after, event->to);
  if (event->fate & MS_FATE_MADE)
    return g_strdup_printf(stage->pass ? _("Made in %s.") : _("Already in %s."), to);
  const MsBlock *heir = ms_function_block(stage->after, event->from);
  if ((event->fate & MS_FATE_REMOVED) && heir &&
      stage->before->header->language == MS_LANGUAGE_IR &&
      stage->after->header->language != MS_LANGUAGE_IR)
    return g_strdup_printf(_("Gives way to the machine code of %s."), heir->label);
  if (event->fate & MS_FATE_REMOVED)
    return g_strdup_printf(_("Removed from %s."), from);

  g_auto(MsWording) wording = {stage};
  g_autofree char *change = event->fate & (MS_FATE_CHANGED | MS_FATE_FLAGS)
                                ? ms_describe_change(&wording, event->old, event->new)
                                : NULL;
  if (!(event->fate & MS_FATE_MOVED))
    return g_steal_pointer(&change);
  g_autofree char *move = event->from == event->to
                              ? g_strdup_printf(_("Moved within %s."), to)
                              : g_strdup_printf(_("Moved from %s to %s."), from, to);
  return g_strjoin(" ", move, change, NULL);
}

typedef struct {
  const MsArch *arch;
  const char *text;
  MsPhysReg physical;
} Query;

static bool operand_matches(const Query *query, const MsOperand *operand) {
  if (operand->kind != MS_OPERAND_REG || ms_reg_is_virtual(operand->reg) != (query->text[0] == '%'))
    return false;
  if (query->physical && ms_reg_is_physical(operand->reg))
    return ms_arch_registers_overlap(query->arch, query->physical, operand->reg);
  return g_ascii_strcasecmp(operand->text, query->text + 1) == 0;
}

static bool matches(const Query *query, const MsInstr *instr) {
  if (!instr)
    return false;
  if (query->text[0] != '%' && query->text[0] != '$')
    return strcasestr(instr->opcode, query->text) || ms_debug_loc_matches(instr->loc, query->text);
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (operand_matches(query, &instr->operands[i]))
      return true;
  return false;
}

static MsSighting sight_input(const Query *query, const MsFunction *input) {
  MsSighting sighting = {0};
  for (uint32_t b = 0; b < input->n_blocks; b++)
    for (uint32_t i = 0; i < input->blocks[b]->n_instrs; i++)
      if (matches(query, input->blocks[b]->instrs[i]) && sighting.n_after++ == 0)
        sighting.instr = input->blocks[b]->instrs[i]->id;
  return sighting;
}

static MsSighting sight_stage(const Query *query, const MsStage *stage, uint32_t n_before) {
  MsSighting sighting = {.n_before = n_before, .n_after = n_before};
  MsInstrId gained = MS_NO_ID;
  MsInstrId lost = MS_NO_ID;
  for (uint32_t e = stage->n_edits; e-- > 0;) {
    const MsInstrEdit *edit = &stage->edits[e].instr;
    int gain = stage->edits[e].of_block ? 0 : matches(query, edit->new) - matches(query, edit->old);
    sighting.n_after += gain;
    if (gain > 0)
      gained = edit->new->id;
    else if (gain < 0)
      lost = edit->old->id;
  }
  sighting.instr = sighting.n_after > n_before ? gained : lost;
  return sighting;
}

GArray *ms_trace_search(MsStage *const *stages, uint32_t n_stages, const char *query) {
  GArray *sightings = g_array_new(false, false, sizeof(MsSighting));
  if (n_stages == 0 || !query[0])
    return sightings;
  g_autofree char *name = g_ascii_strdown(query + 1, -1);
  Query parsed = {ms_target_arch(stages[0]->before->target), query};
  if (query[0] == '$')
    parsed.physical = ms_arch_find_register(parsed.arch, name, strlen(name));

  MsSighting sighting = sight_input(&parsed, stages[0]->before);
  if (sighting.n_after > 0)
    g_array_append_val(sightings, sighting);
  for (uint32_t s = 0; s < n_stages; s++) {
    sighting = sight_stage(&parsed, stages[s], sighting.n_after);
    sighting.stage = s;
    if (sighting.n_after != sighting.n_before)
      g_array_append_val(sightings, sighting);
  }
  return sightings;
}
