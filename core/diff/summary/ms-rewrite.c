#include "diff/summary/ms-rewrite.h"

#include "diff/ms-wording.h"
#include "stage/ms-operand-diff.h"
#include "target/ms-amdgpu.h"

#include <string.h>

/* A dump does not say which objects are spill slots, but only the allocator and its kin make new
 * ones that a plain load or store then names. */
const MsObject *ms_spill_slot_of(const MsStage *stage, const MsInstr *instr) {
  if (!ms_instr_is(instr, MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE) ||
      (instr->flags & (MS_INSTR_FRAME_SETUP | MS_INSTR_FRAME_DESTROY)))
    return NULL;
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsObject *object = instr->operands[i].kind == MS_OPERAND_FRAME_INDEX
                                 ? ms_objects_find(stage->after->objects, &instr->operands[i])
                                 : NULL;
    if (object && object->kind == MS_OBJECT_STACK &&
        (object->is_spill_slot || ms_amdgpu_is(instr->desc, MS_AMDGPU_SPILL) ||
         !ms_object_origin(stage, object)))
      return object;
  }
  return NULL;
}

/* SI_SPILL's pseudos are flagged as both loads and stores. The word must stand by itself, since a
 * load may be from `%ir.storemerge`. */
static bool writes_memory(const MsInstr *instr) {
  return instr->memory ? strstr(instr->memory, "(store ") || strstr(instr->memory, " store ")
                       : ms_instr_is(instr, MS_OPCODE_MAY_STORE);
}

static MsNoun noun_of_access(const MsInstr *instr) {
  bool writes = writes_memory(instr);
  if (ms_amdgpu_is(instr->desc, MS_AMDGPU_SPILL) && instr->memory)
    return writes ? MS_NOUN_SPILL : MS_NOUN_RELOAD;
  if (ms_amdgpu_is(instr->desc, MS_AMDGPU_DS))
    return writes ? MS_NOUN_LDS_WRITE : MS_NOUN_LDS_READ;
  if (writes)
    return MS_NOUN_STORE;
  return ms_amdgpu_is(instr->desc, MS_AMDGPU_SMRD) ? MS_NOUN_SCALAR_LOAD : MS_NOUN_LOAD;
}

static MsNoun noun_of(const MsInstr *instr) {
  if (instr->flags & (MS_INSTR_FRAME_SETUP | MS_INSTR_FRAME_DESTROY))
    return instr->flags & MS_INSTR_FRAME_SETUP ? MS_NOUN_PROLOGUE : MS_NOUN_EPILOGUE;
  if (g_str_equal(instr->opcode, "COPY"))
    return MS_NOUN_COPY;
  if (instr->shape && ms_instr_is(instr, MS_OPCODE_PHI))
    return MS_NOUN_PHI;
  if (ms_instr_is(instr, MS_OPCODE_DEBUG))
    return MS_NOUN_DEBUG;
  if (g_str_has_prefix(instr->opcode, "S_WAIT"))
    return MS_NOUN_WAIT;
  if (ms_instr_is(instr, MS_OPCODE_BRANCH | MS_OPCODE_CALL))
    return ms_instr_is(instr, MS_OPCODE_CALL) ? MS_NOUN_CALL : MS_NOUN_BRANCH;
  /* Many an opcode "may" load only so that nothing is moved across it. */
  return (instr->memory || instr->shape) &&
                 ms_instr_is(instr, MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE)
             ? noun_of_access(instr)
             : MS_NOUN_INSTRUCTION;
}

static MsRewrite of_instr(MsRewriteVerb verb, const MsInstr *instr) {
  MsNoun noun = noun_of(instr);
  return (MsRewrite){
      .verb = verb, .noun = noun, .opcode = noun == MS_NOUN_INSTRUCTION ? instr->opcode : NULL};
}

static MsRewriteVerb verb_of_operand(const MsOperand *old, const MsOperand *new) {
  if (old->kind == MS_OPERAND_FRAME_INDEX && new->kind != MS_OPERAND_FRAME_INDEX)
    return MS_VERB_OFFSETS;
  if (old->kind != MS_OPERAND_REG)
    return MS_VERB_CHANGES;
  return new->kind == MS_OPERAND_REG ? MS_VERB_REGISTERS : MS_VERB_FOLDS;
}

static bool is_commuted(const MsStage *stage, const MsInstr *old, const MsInstr *new) {
  uint32_t at[2];
  uint32_t count = 0;
  for (uint32_t i = 0; i < old->n_operands && old->n_operands == new->n_operands; i++) {
    if (ms_operand_change(stage, &old->operands[i], &new->operands[i]) != MS_OPERAND_DIFFERENT)
      continue;
    if (count == G_N_ELEMENTS(at))
      return false;
    at[count++] = i;
  }
  return count == G_N_ELEMENTS(at) &&
         ms_operand_change(stage, &old->operands[at[0]], &new->operands[at[1]]) !=
             MS_OPERAND_DIFFERENT &&
         ms_operand_change(stage, &old->operands[at[1]], &new->operands[at[0]]) !=
             MS_OPERAND_DIFFERENT;
}

static bool shrinks(const char *old, const char *new) {
  return g_str_has_suffix(old, "_e64") && g_str_has_suffix(new, "_e32");
}

/* The verbs stand in the order of how much they say. */
static MsRewriteVerb verb_of_change(const MsStage *stage, const MsInstr *old, const MsInstr *new) {
  if (ms_change_assigns_registers(old, new))
    return MS_VERB_ASSIGNED;
  MsRewriteVerb verb = MS_VERB_CHANGES;
  if (old->bundled != new->bundled)
    verb = new->bundled ? MS_VERB_BUNDLED : MS_VERB_UNBUNDLED;
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++) {
    MsOperandChange change = ms_operand_change(stage, &old->operands[i], &new->operands[i]);
    if (change == MS_OPERAND_DIFFERENT)
      verb = MIN(verb, verb_of_operand(&old->operands[i], &new->operands[i]));
    else if (change == MS_OPERAND_RECLASSED)
      verb = MIN(verb, MS_VERB_RECLASSED);
  }
  return verb;
}

static MsRewriteVerb verb_of_ir_operand(const MsInstr *instr, const MsOperand *old,
                                        const MsOperand *new) {
  if (old->kind == MS_OPERAND_BLOCK && ms_instr_is(instr, MS_OPCODE_BRANCH))
    return MS_VERB_TARGETS;
  if (old->kind != MS_OPERAND_REG)
    return MS_VERB_CHANGES;
  return new->kind == MS_OPERAND_REG ? MS_VERB_VALUES : MS_VERB_CONSTANTS;
}

static MsRewriteVerb verb_of_ir_change(const MsStage *stage, const MsInstr *old,
                                       const MsInstr *new) {
  if (old->n_operands != new->n_operands)
    return MS_VERB_CHANGES;
  MsRewriteVerb verb = g_str_equal(old->shape, new->shape) ? MS_VERB_CHANGES : MS_VERB_RETYPED;
  for (uint32_t i = 0; i < old->n_operands; i++)
    if (ms_operand_change(stage, &old->operands[i], &new->operands[i]) == MS_OPERAND_DIFFERENT)
      verb = MIN(verb, verb_of_ir_operand(old, &old->operands[i], &new->operands[i]));
  return verb;
}

static bool is_structured_flow(const MsInstr *instr) {
  static const char *const pseudos[] = {"SI_IF",     "SI_ELSE",     "SI_LOOP",
                                        "SI_END_CF", "SI_IF_BREAK", NULL};
  return g_strv_contains(pseudos, instr->opcode);
}

MsRewrite ms_rewrite_of_expansion(const MsInstr *old) {
  return (MsRewrite){.verb = is_structured_flow(old) ? MS_VERB_MASKS : MS_VERB_EXPANDS,
                     .opcode = old->opcode};
}

MsRewrite ms_rewrite_of(const MsStage *stage, const MsInstr *old, const MsInstr *new) {
  if (!new)
    return of_instr(MS_VERB_REMOVED, old);
  if (!old && ms_spill_slot_of(stage, new))
    return (MsRewrite){.noun = writes_memory(new) ? MS_NOUN_SPILL : MS_NOUN_RELOAD};
  if (!old)
    return of_instr(MS_VERB_ADDED, new);
  if (is_commuted(stage, old, new) &&
      (old->desc == new->desc || ms_instr_is(old, MS_OPCODE_COMMUTABLE)))
    return (MsRewrite){.verb = MS_VERB_COMMUTED};
  if (shrinks(old->opcode, new->opcode))
    return (MsRewrite){.verb = MS_VERB_SHRINKS};
  if (g_str_has_prefix(new->opcode, "V_DUAL_") && !g_str_has_prefix(old->opcode, "V_DUAL_"))
    return (MsRewrite){.verb = MS_VERB_PAIRED};
  if (g_str_equal(old->opcode, new->opcode)) {
    bool is_ir = stage->after->header->language == MS_LANGUAGE_IR && old->shape;
    MsRewriteVerb verb = (is_ir ? verb_of_ir_change : verb_of_change)(stage, old, new);
    return (MsRewrite){.verb = verb, .noun = verb == MS_VERB_CHANGES || is_ir ? noun_of(new) : 0};
  }
  return is_structured_flow(old)
             ? ms_rewrite_of_expansion(old)
             : (MsRewrite){.verb = MS_VERB_BECOMES, .opcode = old->opcode, .result = new->opcode};
}

MsRewrite ms_rewrite_of_move(const MsInstr *instr, MsRewriteVerb verb) {
  return (MsRewrite){.verb = verb, .noun = noun_of(instr)};
}

guint ms_rewrite_hash(const void *rewrite) {
  const MsRewrite *key = rewrite;
  return (key->verb * 31 + key->noun) * 31 + (key->opcode ? g_str_hash(key->opcode) : 0);
}

gboolean ms_rewrite_equal(const void *a, const void *b) {
  const MsRewrite *x = a;
  const MsRewrite *y = b;
  return x->verb == y->verb && x->noun == y->noun && g_strcmp0(x->opcode, y->opcode) == 0 &&
         g_strcmp0(x->result, y->result) == 0;
}
