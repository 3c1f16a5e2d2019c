/* Decodes an instruction from the opcode table's description of its operands. The e32, e64, SDWA
 * and DPP forms of an operation all come out with the same sources, results and key. */
#include "emulator/ms-action.h"

#include "emulator/ms-input.h"
#include "emulator/ms-value.h"

#include <string.h>

typedef struct {
  MsDecoder *decoder;
  MsAction *action;
  const MsInstr *instr;
  const MsOpcode *desc; /* NULL if the operands do not fit it. */
  bool is_modelled;
} Reading;

static int64_t named_number(const Reading *reading, MsOpName name, int64_t absent) {
  int index = ms_amdgpu_operand_index(reading->desc, name);
  const MsOperand *operand = index < 0 ? NULL : &reading->instr->operands[index];
  return operand && operand->kind == MS_OPERAND_IMM ? operand->imm : absent;
}

static void add_to_key(Reading *reading, uint64_t what, uint64_t value) {
  reading->action->key = ms_seed_mix(ms_seed_mix(reading->action->key, what), value);
}

static MsActionSource *last_source(const Reading *reading) {
  GArray *sources = reading->decoder->sources;
  return &g_array_index(sources, MsActionSource, sources->len - 1);
}

enum {
  SDWA_WORD_0 = 4,
  SDWA_DWORD = 6,
  SDWA_UNUSED_PAD = 0
};

static void read_sdwa_part(int64_t select, uint8_t *shift, uint8_t *bits) {
  if (select < 0 || select >= SDWA_DWORD)
    return;
  *bits = select < SDWA_WORD_0 ? 8 : 16;
  *shift = *bits * (select % SDWA_WORD_0);
}

/* How many bits of a source the operation reads, going by its e64 form; 0 if that does not say. */
static uint8_t source_bits(const Reading *reading, MsOpName name) {
  static const uint8_t widths[] = {
      [MS_VALUE_I16] = 16, [MS_VALUE_F16] = 16, [MS_VALUE_BF16] = 16, [MS_VALUE_I32] = 32,
      [MS_VALUE_F32] = 32, [MS_VALUE_I64] = 64, [MS_VALUE_F64] = 64,  [MS_VALUE_V2F32] = 0,
  };
  const MsOperation *operation = reading->action->operation;
  if (reading->is_modelled)
    return operation->source.bits == 24 ? 32 : operation->source.bits;
  if (name == MS_OPNAME_NONE || ms_amdgpu_is(reading->desc, MS_AMDGPU_VOP3P))
    return 0;
  return widths[ms_amdgpu_slot(operation->full, ms_amdgpu_operand_index(operation->full, name))
                    .type];
}

static void read_modifiers(Reading *reading, MsActionSource *source, uint32_t number) {
  uint32_t modifiers = named_number(reading, MS_OPNAME_SRC0_MODIFIERS + number, 0);
  if (number < 2)
    read_sdwa_part(named_number(reading, MS_OPNAME_SRC0_SEL + number, SDWA_DWORD),
                   &source->part_shift, &source->part_bits);
  if (source->bits == 0) {
    source->unknown = modifiers;
    return;
  }
  source->negated = modifiers & MS_SRC_MOD_NEG;
  source->absolute = modifiers & MS_SRC_MOD_ABS;
  source->extends_sign = modifiers & MS_SRC_MOD_SEXT;
  if (source->bits != 16) {
    source->unknown = modifiers & MS_SRC_MOD_OP_SEL_0;
  } else if (modifiers & MS_SRC_MOD_OP_SEL_0 && source->at.bits == 32) {
    source->part_shift = 16;
    source->part_bits = 16;
  }
  if (modifiers & MS_SRC_MOD_OP_SEL_1)
    add_to_key(reading, MS_OPNAME_OP_SEL, number);
}

static void read_source(Reading *reading, const MsOperand *operand, MsSlot slot) {
  MsLocation at = ms_storage_operand(reading->decoder->storage, operand);
  if (slot.name == MS_OPNAME_SIMM16)
    at.constant = reading->action->operation->source.letter == 'U'
                      ? (uint16_t)at.constant
                      : ms_sign_extend(at.constant, 16);
  ms_decoder_add_source(reading->decoder, at);
  MsActionSource *source = last_source(reading);
  source->bits = source_bits(reading, slot.name);
  if (slot.name >= MS_OPNAME_SRC0 && slot.name <= MS_OPNAME_SRC2)
    read_modifiers(reading, source, slot.name - MS_OPNAME_SRC0);

  bool is_symbol = operand->kind != MS_OPERAND_REG && operand->kind != MS_OPERAND_IMM;
  if (is_symbol || (operand->kind == MS_OPERAND_IMM && source->bits == 0)) {
    add_to_key(reading, 0, at.constant);
    reading->action->flags |= MS_ACTION_INEXACT;
  }
}

/* Operands that are read by name, repeat what the source modifiers say, or change no value. */
static bool is_control(MsOpName name) {
  return (name >= MS_OPNAME_SRC0_MODIFIERS && name <= MS_OPNAME_NEG_HI) ||
         (name >= MS_OPNAME_DPP_CTRL && name <= MS_OPNAME_SRC1_SEL) || name == MS_OPNAME_ROUND ||
         name == MS_OPNAME_OLD || name == MS_OPNAME_CPOL;
}

/* What SI_RETURN becomes names the return address, without reading it for liveness. */
static bool is_return_address(const MsInstr *instr, const MsOperand *operand) {
  return operand->flags & MS_OPERAND_UNDEF && g_str_equal(instr->opcode, "S_SETPC_B64_return");
}

static void read_explicit_operands(Reading *reading) {
  uint32_t n_options = 0;
  for (uint32_t i = 0; i < reading->instr->n_operands; i++) {
    const MsOperand *operand = &reading->instr->operands[i];
    MsSlot slot = ms_amdgpu_slot(reading->desc, i);
    bool is_option =
        operand->kind == MS_OPERAND_IMM && slot.type == MS_VALUE_UNTYPED && !reading->is_modelled;
    if (operand->flags & MS_OPERAND_IMPLICIT || operand->kind == MS_OPERAND_REG_MASK ||
        operand->kind == MS_OPERAND_BLOCK || operand->kind == MS_OPERAND_METADATA ||
        is_control(slot.name) || is_return_address(reading->instr, operand))
      continue;
    if (ms_operand_is_def(operand))
      ms_decoder_add_result(reading->decoder,
                            ms_storage_operand(reading->decoder->storage, operand));
    else if (!is_option)
      read_source(reading, operand, slot);
    else if (n_options++, operand->imm != 0)
      add_to_key(reading, n_options, operand->imm);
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
    if (reading->is_modelled || is_vector_alu ||
        !(is_named(regs[i], "exec") || is_named(regs[i], "mode")))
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

static void read_dpp(Reading *reading) {
  enum {
    DPP8_FETCH_INACTIVE = 0xea
  };
  MsDpp *dpp = &reading->action->dpp;
  dpp->is_dpp8 = ms_amdgpu_operand_index(reading->desc, MS_OPNAME_DPP8) >= 0;
  dpp->present = dpp->is_dpp8 || ms_amdgpu_operand_index(reading->desc, MS_OPNAME_DPP_CTRL) >= 0;
  if (!dpp->present)
    return;
  int64_t fetch = named_number(reading, MS_OPNAME_FI, 0);
  dpp->control = named_number(reading, dpp->is_dpp8 ? MS_OPNAME_DPP8 : MS_OPNAME_DPP_CTRL, 0);
  dpp->row_mask = named_number(reading, MS_OPNAME_ROW_MASK, 0xf);
  dpp->bank_mask = named_number(reading, MS_OPNAME_BANK_MASK, 0xf);
  dpp->bound_ctrl = named_number(reading, MS_OPNAME_BOUND_CTRL, 1) != 0;
  dpp->fetches_inactive = fetch == 1 || fetch == DPP8_FETCH_INACTIVE;
  /* A lane that does not write keeps its register, so `old` is whichever operand is tied to it. */
  for (uint32_t i = 0; i < ms_opcode_n_operands(reading->desc); i++)
    if (ms_amdgpu_slot(reading->desc, i).tied_to == 0)
      dpp->old = ms_storage_operand(reading->decoder->storage, &reading->instr->operands[i]);
}

/* Returns whether what becomes of the result is modelled. */
static bool read_output_modifiers(Reading *reading) {
  MsAction *action = reading->action;
  int64_t unused = named_number(reading, MS_OPNAME_DST_UNUSED, SDWA_UNUSED_PAD);
  action->clamp = named_number(reading, MS_OPNAME_CLAMP, 0) != 0;
  action->omod = named_number(reading, MS_OPNAME_OMOD, 0) & 3;
  read_sdwa_part(named_number(reading, MS_OPNAME_DST_SEL, SDWA_DWORD), &action->result_shift,
                 &action->result_bits);
  if (action->result_bits == 0)
    unused = SDWA_UNUSED_PAD;
  if (action->clamp || action->omod || action->result_bits)
    add_to_key(reading, action->clamp | action->omod << 1 | action->result_bits << 3,
               ms_seed_mix(action->result_shift, unused));
  bool writes_high_half = named_number(reading, MS_OPNAME_SRC0_MODIFIERS, 0) & MS_SRC_MOD_OP_SEL_1;
  MsVerb verb = action->operation->verb;
  bool can_saturate = verb >= MS_VERB_ADD && verb <= MS_VERB_MAD;
  return unused == SDWA_UNUSED_PAD && !writes_high_half &&
         (action->operation->result.letter == 'F' ||
          (!action->omod && (!action->clamp || can_saturate)));
}

/* `implicit $m0` on a move is the older spelling of an indirect move. */
static bool is_indirect_move(const MsInstr *instr) {
  for (uint32_t i = 2; g_str_has_prefix(instr->opcode, "V_MOV_B32") && i < instr->n_operands; i++)
    if (ms_operand_is_use(&instr->operands[i]) && instr->operands[i].flags & MS_OPERAND_IMPLICIT &&
        g_str_equal(instr->operands[i].text, "m0"))
      return true;
  return false;
}

static void read_operands(Reading *reading) {
  g_array_set_size(reading->decoder->sources, 0);
  g_array_set_size(reading->decoder->results, 0);
  read_explicit_operands(reading);
  read_declared_registers(reading);
}

static bool decode_modelled(Reading *reading) {
  MsAction *action = reading->action;
  read_operands(reading);
  if (reading->decoder->sources->len != action->operation->n_sources)
    return false;
  bool is_vector = action->flags & MS_ACTION_LANEWISE;
  action->kind = is_vector ? MS_DO_VECTOR : MS_DO_SCALAR;
  if (action->operation->takes_mask)
    *last_source(reading) = (MsActionSource){last_source(reading)->at, .is_mask = is_vector};
  return true;
}

static void classify_effects(Reading *reading) {
  const MsInstr *instr = reading->instr;
  MsAction *action = reading->action;
  bool is_volatile = instr->memory && strstr(instr->memory, "volatile ");
  bool reaches_out = ms_instr_is(instr, MS_OPCODE_MAY_STORE | MS_OPCODE_CALL) || is_volatile;
  if (!reaches_out && !ms_instr_is(instr, MS_OPCODE_SIDE_EFFECTS | MS_OPCODE_RETURN) &&
      has_own_result(instr))
    return;
  if (reaches_out || reading->decoder->sources->len > 0)
    action->flags |= MS_ACTION_OBSERVED;
  if (reading->decoder->results->len > 0)
    action->flags |= MS_ACTION_VARIES;
  if (ms_instr_is(instr, MS_OPCODE_RETURN))
    action->flags |= MS_ACTION_RETURNS;
  if ((reaches_out && !g_str_has_prefix(instr->opcode, "SI_")) ||
      g_str_equal(instr->opcode, "S_NOP"))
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

static void decode_unknown(Reading *reading) {
  MsAction *action = reading->action;
  read_operands(reading);
  if (action->operation->takes_mask && reading->decoder->sources->len > 0)
    *last_source(reading) = (MsActionSource){last_source(reading)->at, .is_mask = true};
  read_extra_registers(reading);
  classify_effects(reading);
  add_shapes(reading);
  if (action->flags || reading->decoder->results->len > 0)
    action->kind = MS_DO_UNKNOWN;
  if (action->flags & MS_ACTION_OBSERVED || reading->decoder->results->len > 0)
    action->flags |= MS_ACTION_INEXACT;
}

void ms_action_decode_general(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  Reading reading = {decoder, action, instr, ms_instr_is_opaque(instr) ? NULL : instr->desc};
  read_dpp(&reading);
  reading.is_modelled = read_output_modifiers(&reading) && reading.desc &&
                        action->operation->verb != MS_VERB_UNKNOWN && !is_indirect_move(instr);
  MsAction untouched = *action;
  if (reading.is_modelled && decode_modelled(&reading))
    return;

  *action = untouched;
  reading.is_modelled = false;
  decode_unknown(&reading);
  /* Whichever register it reaches, that is not the one it names, so no other move can stand in. */
  if (action->operation->verb == MS_VERB_MOVE && is_indirect_move(instr))
    action->flags &= ~MS_ACTION_INEXACT;
}

void ms_action_decode_unknown(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  decode_unknown(&(Reading){decoder, action, instr, ms_instr_is_opaque(instr) ? NULL : instr->desc});
}
