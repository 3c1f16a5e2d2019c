/* Decodes an instruction that has no meaning here. All that is not a source goes into its key, so
 * that no other instruction can stand in for it. */
#include "emulator/isa/ms-special.h"

#include <string.h>

typedef struct {
  MsDecoder *decoder;
  MsAction *action;
  const MsInstr *instr;
} Reading;

static void add_to_key(Reading *reading, uint64_t what, uint64_t value) {
  reading->action->key = ms_seed_mix(ms_seed_mix(reading->action->key, what), value);
}

/* What SI_RETURN becomes names the return address, without reading it for liveness. */
static bool is_return_address(const MsInstr *instr, const MsOperand *operand) {
  return operand->flags & MS_OPERAND_UNDEF && g_str_equal(instr->opcode, "S_SETPC_B64_return");
}

/* A constant source reads like the register that it was folded from. */
static void read_source(Reading *reading, uint32_t index, MsValueType type) {
  MsLocation at = ms_storage_operand(reading->decoder->storage, &reading->instr->operands[index]);
  bool is_wide = type == MS_VALUE_I64 || type == MS_VALUE_F64 || type >= MS_VALUE_V2I32;
  if (at.operand->kind == MS_OPERAND_IMM)
    at.bits = is_wide ? 64 : 32;
  ms_decoder_add_source(reading->decoder, at);
}

/* Options that are zero are left out, since a shorter encoding has no place for them. */
static void read_explicit_operands(Reading *reading) {
  const MsInstr *instr = reading->instr;
  uint32_t n_unnamed = 0;
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    MsSlot slot = ms_amdgpu_slot(ms_instr_is_opaque(instr) ? NULL : instr->desc, i);
    if (operand->flags & MS_OPERAND_IMPLICIT || operand->kind == MS_OPERAND_REG_MASK ||
        operand->kind == MS_OPERAND_BLOCK || operand->kind == MS_OPERAND_METADATA ||
        slot.name == MS_OPNAME_CPOL || is_return_address(instr, operand))
      continue;
    if (ms_operand_is_def(operand))
      ms_decoder_write(reading->decoder, reading->action, i);
    else if (i == 0 && g_str_has_prefix(instr->opcode, "INLINEASM"))
      add_to_key(reading, 0, ms_seed_from_text(operand->text));
    else if (operand->kind != MS_OPERAND_IMM || slot.type != MS_VALUE_UNTYPED)
      read_source(reading, i, slot.type);
    else if (n_unnamed += !slot.name, operand->imm != 0)
      add_to_key(reading, slot.name ? slot.name : MS_N_OPNAMES + n_unnamed, operand->imm);
  }
}

static bool is_named(MsPhysReg reg, const char *prefix) {
  return g_str_has_prefix(ms_arch_register_name(ms_amdgpu_arch(), reg), prefix);
}

static MsLocation declared_location(Reading *reading, MsPhysReg reg) {
  MsStorage *storage = reading->decoder->storage;
  if (is_named(reg, "vcc") || is_named(reg, "exec"))
    return is_named(reg, "vcc") ? storage->vcc : storage->exec;
  return ms_storage_register(storage, reg);
}

static void read_declared_registers(Reading *reading) {
  MsAction *action = reading->action;
  bool is_vector_alu = ms_amdgpu_is(reading->instr->desc, MS_AMDGPU_VALU);
  uint32_t count;
  const MsPhysReg *regs = ms_amdgpu_implicit_uses(reading->instr->desc, &count);
  for (uint32_t i = 0; i < count; i++) {
    bool is_exec = is_named(regs[i], "exec");
    if (is_exec && !ms_amdgpu_is(reading->instr->desc, MS_AMDGPU_SALU))
      action->flags |= MS_ACTION_LANEWISE;
    else if (!is_named(regs[i], "mode") && !is_named(regs[i], "flat_scr"))
      g_array_append_vals(reading->decoder->sources,
                          &(MsActionSource){declared_location(reading, regs[i]),
                                            .is_mask = is_vector_alu && is_named(regs[i], "vcc")},
                          1);
  }
  /* An unknown change of EXEC would leave nothing to compare, so it is taken to be none. */
  regs = ms_amdgpu_implicit_defs(reading->instr->desc, &count);
  for (uint32_t i = 0; i < count; i++) {
    if (is_vector_alu || !(is_named(regs[i], "exec") || is_named(regs[i], "mode")))
      ms_decoder_add_result(reading->decoder, declared_location(reading, regs[i]));
    else
      action->flags |= MS_ACTION_INEXACT;
  }
}

static bool is_declared(const MsInstr *instr, const MsOperand *operand) {
  uint32_t count;
  const MsPhysReg *regs = ms_operand_is_def(operand) ? ms_amdgpu_implicit_defs(instr->desc, &count)
                                                     : ms_amdgpu_implicit_uses(instr->desc, &count);
  for (uint32_t i = 0; ms_reg_is_physical(operand->reg) && i < count; i++)
    if (ms_arch_registers_overlap(ms_amdgpu_arch(), regs[i], operand->reg))
      return true;
  return false;
}

static bool has_own_result(const MsInstr *instr) {
  uint32_t count;
  ms_amdgpu_implicit_defs(instr->desc, &count);
  return instr->n_defs > 0 || count > 0;
}

/* On an instruction that has a result of its own, further implicit operands only tell liveness of
 * the tuple around it. On any other, they are what it reads and writes. */
static void read_extra_registers(Reading *reading) {
  const MsInstr *instr = reading->instr;
  if (has_own_result(instr) &&
      !ms_instr_is(instr, MS_OPCODE_CALL | MS_OPCODE_SIDE_EFFECTS | MS_OPCODE_RETURN))
    return;
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (!(operand->flags & MS_OPERAND_IMPLICIT) || is_declared(instr, operand))
      continue;
    MsLocation at = ms_storage_operand(reading->decoder->storage, operand);
    if (ms_operand_is_use(operand))
      ms_decoder_add_source(reading->decoder, at);
    else if (!ms_instr_is(instr, MS_OPCODE_MAY_STORE))
      ms_decoder_add_result(reading->decoder, at);
  }
}

/* Passes add and remove these freely, since they only take or save time. */
static bool only_paces(const MsInstr *instr) {
  static const char *const prefixes[] = {"S_NOP",           "V_NOP",  "S_CLAUSE", "S_SETPRIO",
                                         "S_INST_PREFETCH", "SCHED_", "IGLP_OPT"};
  for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (g_str_has_prefix(instr->opcode, prefixes[i]))
      return true;
  return false;
}

static void classify_effects(Reading *reading) {
  const MsInstr *instr = reading->instr;
  MsAction *action = reading->action;
  bool is_volatile = instr->memory && strstr(instr->memory, "volatile ");
  bool reaches_out = ms_instr_is(instr, MS_OPCODE_MAY_STORE | MS_OPCODE_CALL) || is_volatile;
  if (!reaches_out && !ms_instr_is(instr, MS_OPCODE_SIDE_EFFECTS | MS_OPCODE_RETURN) &&
      has_own_result(instr))
    return;
  bool is_pseudo = g_str_has_prefix(instr->opcode, "SI_") || g_str_has_prefix(instr->opcode, "G_");
  if (reaches_out || reading->decoder->sources->len > 0)
    action->flags |= MS_ACTION_OBSERVED;
  else if (reading->decoder->results->len == 0 && !is_pseudo && !only_paces(instr))
    action->flags |= MS_ACTION_SIGNALS;
  if (reading->decoder->results->len > 0)
    action->flags |= MS_ACTION_VARIES;
  if (ms_instr_is(instr, MS_OPCODE_RETURN))
    action->flags |= MS_ACTION_RETURNS;
  if ((reaches_out && !is_pseudo) || g_str_equal(instr->opcode, "S_NOP"))
    action->flags |= MS_ACTION_REQUIRED;
}

/* Two observations can be compared only if their values are laid out alike. */
static void add_shapes(Reading *reading) {
  const GArray *sources = reading->decoder->sources, *results = reading->decoder->results;
  for (uint32_t i = 0; i < sources->len; i++) {
    MsLocation at = g_array_index(sources, MsActionSource, i).at;
    if (at.kind == MS_LOCATION_VECTOR)
      reading->action->flags |= MS_ACTION_LANEWISE;
    if (reading->action->flags & MS_ACTION_OBSERVED)
      add_to_key(reading, at.kind == MS_LOCATION_VECTOR, at.bits);
  }
  for (uint32_t i = 0; i < results->len; i++)
    if (g_array_index(results, MsLocation, i).kind == MS_LOCATION_VECTOR)
      reading->action->flags |= MS_ACTION_LANEWISE;
}

void ms_action_decode_unknown(MsDecoder *decoder, MsAction *action) {
  Reading reading = {decoder, action, action->instr};
  g_array_set_size(decoder->sources, 0);
  g_array_set_size(decoder->results, 0);
  read_explicit_operands(&reading);
  read_declared_registers(&reading);
  read_extra_registers(&reading);
  classify_effects(&reading);
  add_shapes(&reading);
  if (action->flags || decoder->results->len > 0)
    action->kind = MS_DO_UNKNOWN;
  if (action->flags & MS_ACTION_OBSERVED || decoder->results->len > 0)
    action->flags |= MS_ACTION_INEXACT;
}
