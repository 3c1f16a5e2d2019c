/* Decodes the instructions that are known by name: copies, lane access and control flow. */
#include "emulator/ms-action.h"

#include "emulator/ms-input.h"
#include "emulator/ms-mode-write.h"

#include <string.h>

void ms_decoder_add_source(MsDecoder *decoder, MsLocation at) {
  g_array_append_vals(decoder->sources, &(MsActionSource){at}, 1);
}

void ms_decoder_add_result(MsDecoder *decoder, MsLocation at) {
  g_array_append_val(decoder->results, at);
}

static MsLocation operand_at(MsDecoder *decoder, const MsAction *action, uint32_t index) {
  return ms_storage_operand(decoder->storage, &action->instr->operands[index]);
}

/* Moves that change the kind of a value, or read a symbol, are lowered in ways not modelled. */
static void add_move(MsDecoder *decoder, MsAction *action, MsLocation to, MsLocation from) {
  bool loses_lanes = from.kind == MS_LOCATION_VECTOR && to.kind == MS_LOCATION_SCALAR;
  bool is_resized = from.bits != to.bits && from.kind != MS_LOCATION_CONSTANT &&
                    from.kind != MS_LOCATION_BOOLEAN && to.kind != MS_LOCATION_BOOLEAN;
  action->kind = MS_DO_MOVE;
  if (loses_lanes || is_resized)
    action->flags |= MS_ACTION_INEXACT;
  ms_decoder_add_result(decoder, to);
  ms_decoder_add_source(decoder, from);
}

static void decode_copy(MsDecoder *decoder, MsAction *action) {
  add_move(decoder, action, operand_at(decoder, action, 0), operand_at(decoder, action, 1));
}

/* No code is emitted for it, so the register keeps its bits. LLVM relies on that where it marks a
 * whole tuple as defined. */
static void decode_undefined(MsDecoder *decoder, MsAction *action) {
  MsLocation to = operand_at(decoder, action, 0), from = to;
  from.undefined = true;
  from.operand = NULL;
  add_move(decoder, action, to, from);
}

static MsLocation part_of(MsDecoder *decoder, MsLocation whole, const MsOperand *index) {
  static const char prefix[] = "%subreg.";
  const char *name = NULL;
  if (index->kind == MS_OPERAND_IMM)
    name = ms_subreg_name(ms_amdgpu_subreg_by_number(index->imm));
  else if (index->kind == MS_OPERAND_SUBREG_INDEX && g_str_has_prefix(index->text, prefix))
    name = index->text + strlen(prefix);
  return ms_storage_part(decoder->storage, whole, name ? name : "", index);
}

/* Moves the operands from `first` on, which come in pairs, into parts of the result. */
static void add_parts(MsDecoder *decoder, MsAction *action, uint32_t first) {
  MsLocation whole = operand_at(decoder, action, 0);
  for (uint32_t i = first; i + 1 < ms_instr_n_explicit(action->instr) && i < 2 * 64; i += 2)
    add_move(decoder, action, part_of(decoder, whole, &action->instr->operands[i + 1]),
             operand_at(decoder, action, i));
}

static void decode_sequence(MsDecoder *decoder, MsAction *action) {
  decode_undefined(decoder, action);
  add_parts(decoder, action, 1);
}

static void decode_insert(MsDecoder *decoder, MsAction *action) {
  decode_copy(decoder, action);
  add_parts(decoder, action, 2);
}

static void decode_extract(MsDecoder *decoder, MsAction *action) {
  add_move(decoder, action, operand_at(decoder, action, 0),
           part_of(decoder, operand_at(decoder, action, 1), &action->instr->operands[2]));
}

static void decode_swap(MsDecoder *decoder, MsAction *action) {
  for (uint32_t i = 0; i < 2; i++)
    add_move(decoder, action, operand_at(decoder, action, i), operand_at(decoder, action, i + 2));
}

static uint32_t block_position(const MsDecoder *decoder, const MsInstr *instr) {
  const MsFunction *function = decoder->storage->function;
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_BLOCK &&
        ms_function_block(function, instr->operands[i].block))
      return function->block_index[instr->operands[i].block];
  return MS_NO_ID;
}

static void decode_source(MsDecoder *decoder, MsAction *action) {
  ms_decoder_add_source(decoder, operand_at(decoder, action, 0));
}

/* A result, and then sources. */
static void decode_plain(MsDecoder *decoder, MsAction *action) {
  ms_decoder_add_result(decoder, operand_at(decoder, action, 0));
  for (uint32_t i = 1; i < ms_opcode_n_operands(action->instr->desc); i++)
    ms_decoder_add_source(decoder, operand_at(decoder, action, i));
}

/* What follows it runs in every lane only once si-wqm has made it so. */
static void decode_set_inactive(MsDecoder *decoder, MsAction *action) {
  ms_decoder_add_result(decoder, operand_at(decoder, action, 0));
  ms_decoder_add_source(decoder, operand_at(decoder, action, 2));
  ms_decoder_add_source(decoder, operand_at(decoder, action, 4));
  action->flags |= MS_ACTION_INEXACT;
}

static void decode_branch(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  const MsStorage *storage = decoder->storage;
  bool on_exec = !strstr(instr->opcode, "_SCC") && !strstr(instr->opcode, "_VCC");
  MsLocation condition = on_exec                         ? storage->exec
                         : strstr(instr->opcode, "_SCC") ? storage->scc
                                                         : storage->vcc;
  if (!on_exec && instr->n_operands > 1 && ms_operand_is_use(&instr->operands[1])) {
    condition.operand = &instr->operands[1];
    condition.undefined = instr->operands[1].flags & MS_OPERAND_UNDEF;
  }
  ms_decoder_add_source(decoder, condition);
  if (!on_exec)
    action->flags |= MS_ACTION_STEERABLE;
  if (g_str_has_suffix(instr->opcode, "CZ") || g_str_has_suffix(instr->opcode, "SCC0"))
    action->flags |= MS_ACTION_ON_ZERO;
}

static const struct {
  const char *pattern;
  MsActionKind kind;
  void (*decode)(MsDecoder *decoder, MsAction *action);
  uint8_t n_operands; /* Of LLVM 22's opcode; a table of another version may differ. */
} specials[] = {
    {"COPY", MS_DO_MOVE, decode_copy, 2},
    {"WWM_COPY", MS_DO_MOVE, decode_copy, 2},
    {"IMPLICIT_DEF", MS_DO_MOVE, decode_undefined, 1},
    {"REG_SEQUENCE", MS_DO_MOVE, decode_sequence, 2},
    {"INSERT_SUBREG", MS_DO_MOVE, decode_insert, 4},
    {"EXTRACT_SUBREG", MS_DO_MOVE, decode_extract, 3},
    {"V_SWAP_B??", MS_DO_MOVE, decode_swap, 4},
    {"V_READFIRSTLANE_B32", MS_DO_READ_FIRST_LANE, decode_plain, 2},
    {"V_READLANE_B32", MS_DO_READ_LANE, decode_plain, 3},
    {"SI_RESTORE_S32_FROM_VGPR", MS_DO_READ_LANE, decode_plain, 3},
    {"V_WRITELANE_B32", MS_DO_WRITE_LANE, decode_plain, 4},
    {"SI_SPILL_S32_TO_VGPR", MS_DO_WRITE_LANE, decode_plain, 4},
    {"V_SET_INACTIVE_B32", MS_DO_SET_INACTIVE, decode_set_inactive, 6},
    {"SI_END_CF", MS_DO_REJOIN, decode_source, 1},
    {"SI_IF", MS_DO_IF, decode_plain, 3},
    {"SI_ELSE", MS_DO_ELSE, decode_plain, 3},
    {"SI_IF_BREAK", MS_DO_BREAK, decode_plain, 3},
    {"SI_LOOP", MS_DO_LOOP, decode_source, 2},
    {"SI_WATERFALL_LOOP", MS_DO_BRANCH, decode_branch, 1},
    {"S_CBRANCH_?CC*", MS_DO_BRANCH, decode_branch, 1},
    {"S_CBRANCH_EXEC*", MS_DO_BRANCH, decode_branch, 1},
    {"S_BRANCH", MS_DO_JUMP, NULL, 1},
    {"BUNDLE", MS_DO_NOTHING},
    {"S_DELAY_ALU", MS_DO_NOTHING},
};

/* What is worked out once for each opcode. */
typedef struct {
  MsOperation operation;
  int special; /* An index into `specials`, or -1. */
} Meaning;

static const Meaning *find_meaning(MsDecoder *decoder, const MsInstr *instr) {
  Meaning *meaning = g_hash_table_lookup(decoder->operations, instr->opcode);
  if (meaning)
    return meaning;
  meaning = ms_arena_new0(decoder->arena, Meaning, 1);
  *meaning = (Meaning){ms_operation_parse(instr->opcode, instr->desc), -1};
  for (int i = 0; instr->desc && meaning->special < 0 && i < (int)G_N_ELEMENTS(specials); i++)
    if (specials[i].pattern[0] == instr->opcode[0] &&
        (!specials[i].n_operands || specials[i].n_operands == ms_opcode_n_operands(instr->desc)) &&
        g_pattern_match_simple(specials[i].pattern, instr->opcode))
      meaning->special = i;
  g_hash_table_insert(decoder->operations, (char *)instr->opcode, meaning);
  return meaning;
}

static bool fits_special(const MsInstr *instr, int special) {
  return special >= 0 && !ms_instr_is_opaque(instr);
}

static void decode_mode_write(MsDecoder *decoder, MsAction *action, MsModeWrite write) {
  MsLocation source = ms_storage_operand(decoder->storage, write.source);
  action->kind = MS_DO_WRITE_MODE;
  action->key = ms_seed_mix(action->key, write.mask);
  if (!ms_mode_write_only_rounds(action->instr))
    action->flags |= MS_ACTION_OBSERVED | MS_ACTION_INEXACT;
  g_array_append_vals(decoder->sources, &(MsActionSource){source, .bits = 32}, 1);
  ms_decoder_add_result(decoder, decoder->storage->mode);
}

static void *take_array(MsDecoder *decoder, GArray *array, uint32_t *count) {
  size_t size = (size_t)array->len * g_array_get_element_size(array);
  void *copy = size ? ms_arena_memdup(decoder->arena, array->data, size) : NULL;
  *count = array->len;
  g_array_set_size(array, 0);
  return copy;
}

static MsAction finish(MsDecoder *decoder, MsAction action) {
  action.sources = take_array(decoder, decoder->sources, &action.n_sources);
  action.results = take_array(decoder, decoder->results, &action.n_results);
  return action;
}

MsAction ms_action_move(MsDecoder *decoder, const MsInstr *instr, MsLocation to, MsLocation from) {
  MsAction action = {.instr = instr, .target = MS_NO_ID};
  add_move(decoder, &action, to, from);
  return finish(decoder, action);
}

/* Returns false, and leaves the action as it was, if a subregister index does not fit its register.
 * Old tests have such indices, as numbers that have since changed their meaning. */
static bool decode_special(MsDecoder *decoder, MsAction *action, int special) {
  MsStorage *storage = decoder->storage;
  const MsOperand *earlier_misfit = storage->misfit;
  MsAction decoded = *action;
  decoded.kind = specials[special].kind;
  if (specials[special].decode)
    specials[special].decode(decoder, &decoded);
  if (storage->misfit != earlier_misfit && storage->misfit->kind != MS_OPERAND_REG) {
    storage->misfit = earlier_misfit;
    return false;
  }
  *action = decoded;
  return true;
}

MsAction ms_action_decode(MsDecoder *decoder, const MsInstr *instr) {
  const Meaning *meaning = find_meaning(decoder, instr);
  MsAction action = {.instr = instr,
                     .operation = &meaning->operation,
                     .key = meaning->operation.name_hash,
                     .target = block_position(decoder, instr)};
  MsModeWrite write = ms_mode_write(instr);
  if (ms_action_decode_memory(decoder, &action))
    return finish(decoder, action);
  if (fits_special(instr, meaning->special) && decode_special(decoder, &action, meaning->special))
    return finish(decoder, action);
  if (write.mask)
    decode_mode_write(decoder, &action, write);
  else if (!ms_instr_is(instr, MS_OPCODE_META))
    ms_action_decode_general(decoder, &action);
  return finish(decoder, action);
}
