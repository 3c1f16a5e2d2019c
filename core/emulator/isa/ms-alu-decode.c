/* Fits an instruction's operands to its meaning. The e32, e64, SDWA, DPP, packed and dual-issue
 * forms differ only in how they pick their sources and place their result. */
#include "emulator/isa/ms-alu.h"

#include <string.h>

enum {
  MAX_OPERANDS = 2 * MS_MAX_SOURCES,
  SDWA_WORD_0 = 4,
  SDWA_DWORD = 6,
  DPP8_FETCH_INACTIVE = 0xea,
};

typedef struct {
  MsLocation at;
  uint32_t modifiers;
} Operand;

typedef struct {
  MsDecoder *decoder;
  MsAction *action;
  const MsInstr *instr;
  MsAluInstr *alu;
  bool is_scalar;
  Operand operands[MAX_OPERANDS]; /* The sources that are written out. */
  uint32_t n_operands, next;
} Reading;

static const MsOperand *named(const Reading *reading, MsOpName name) {
  int index = ms_amdgpu_operand_index(reading->instr->desc, name);
  return index < 0 ? NULL : &reading->instr->operands[index];
}

static int64_t named_number(const Reading *reading, MsOpName name, int64_t absent) {
  const MsOperand *operand = named(reading, name);
  return operand && operand->kind == MS_OPERAND_IMM ? operand->imm : absent;
}

static MsLocation locate(const Reading *reading, const MsOperand *operand) {
  return ms_storage_operand(reading->decoder->storage, operand);
}

static bool is_source(MsOpName name) {
  return name == MS_OPNAME_NONE || name == MS_OPNAME_SDST || name == MS_OPNAME_SIMM16 ||
         name == MS_OPNAME_IMM || name == MS_OPNAME_BITOP3 ||
         (name >= MS_OPNAME_SRC0 && name <= MS_OPNAME_SRC2);
}

static bool collect_operands(Reading *reading) {
  const MsInstr *instr = reading->instr;
  uint32_t modifiers = 0, count = ms_opcode_n_operands(instr->desc);
  for (uint32_t i = instr->n_defs; i < count; i++) {
    MsSlot slot = ms_amdgpu_slot(instr->desc, i);
    const MsOperand *operand = &instr->operands[i];
    if (slot.kind == MS_SLOT_MODIFIERS ||
        (slot.name >= MS_OPNAME_SRC0_MODIFIERS && slot.name <= MS_OPNAME_SRC2_MODIFIERS)) {
      modifiers = operand->kind == MS_OPERAND_IMM ? operand->imm : 0;
    } else if (is_source(slot.name)) {
      if (reading->n_operands == MAX_OPERANDS)
        return false;
      reading->operands[reading->n_operands++] = (Operand){locate(reading, operand), modifiers};
      modifiers = 0;
    }
  }
  return true;
}

/* Takes the next operand, or the register that stands in for one. */
static bool take_operand(Reading *reading, MsNumberType type, Operand *operand) {
  const MsStorage *storage = reading->decoder->storage;
  bool has_next = reading->next < reading->n_operands;
  if (type == MS_EXEC)
    *operand = (Operand){storage->exec};
  else if (type == MS_DESTINATION)
    *operand = (Operand){locate(reading, &reading->instr->operands[0])};
  else if (type == MS_CONDITION &&
           (!has_next || (g_str_has_prefix(reading->instr->opcode, "V_DUAL_") &&
                          !strstr(reading->instr->opcode, "_e96"))))
    *operand = (Operand){reading->is_scalar ? storage->scc : storage->vcc};
  else if (has_next)
    *operand = reading->operands[reading->next++];
  else
    return false;
  /* The select that V_SET_INACTIVE becomes inherits a false `undef` on its mask. */
  if (type == MS_CONDITION && reading->decoder->saved_exec.bits &&
      operand->at.cell == reading->decoder->saved_exec.cell && !operand->at.constant)
    operand->at.undefined = false;
  return true;
}

static void read_sdwa_part(int64_t select, uint8_t *shift, uint8_t *bits) {
  if (select < 0 || select >= SDWA_DWORD)
    return;
  *bits = select < SDWA_WORD_0 ? 8 : 16;
  *shift = *bits * (select % SDWA_WORD_0);
}

/* A packed source has a `neg` and an op_sel bit for each half, and no `abs`. */
static uint32_t modifiers_of_high_half(uint32_t modifiers) {
  return (modifiers & MS_SRC_MOD_ABS ? MS_SRC_MOD_NEG : 0) |
         (modifiers & MS_SRC_MOD_OP_SEL_1 ? MS_SRC_MOD_OP_SEL_0 : 0);
}

static bool pick_part(const Reading *reading, MsActionSource *source, uint32_t number,
                      MsNumberType type, uint32_t modifiers) {
  if (number < 2)
    read_sdwa_part(named_number(reading, MS_OPNAME_SRC0_SEL + number, SDWA_DWORD),
                   &source->part_shift, &source->part_bits);
  if (modifiers & MS_SRC_MOD_OP_SEL_0 && source->at.bits > 16) {
    source->part_bits = source->part_shift = source->bits > 16 ? 32 : 16;
    if (source->bits > 16 && (reading->alu->n_operations == 1 || source->at.bits < 64))
      return false;
  }
  uint32_t shift = ms_type_shift(type), available = source->part_bits ? source->part_bits : 32;
  if (shift >= available) {
    source->at = (MsLocation){MS_LOCATION_CONSTANT, .bits = 32};
    return !source->extends_sign;
  }
  if (shift) {
    source->part_shift += shift;
    source->part_bits = available - shift;
  }
  return true;
}

static bool add_source(Reading *reading, MsOperation *operation, uint32_t number, MsNumberType type,
                       Operand operand) {
  uint32_t modifiers = operand.modifiers;
  MsActionSource source = {operand.at, ms_type_bits(type),
                           .is_mask = type == MS_CONDITION && !ms_location_is_scc(&operand.at)};
  /* Until LLVM 20, an integer source had its sign extension where a float has `neg`. */
  if (!(type & MS_TYPE_NEGATABLE) && named(reading, MS_OPNAME_SRC0_SEL) &&
      modifiers & MS_SRC_MOD_NEG)
    modifiers = MS_SRC_MOD_SEXT;
  source.negated = modifiers & MS_SRC_MOD_NEG;
  source.absolute = modifiers & MS_SRC_MOD_ABS;
  source.extends_sign = modifiers & MS_SRC_MOD_SEXT;
  if (!pick_part(reading, &source, number, type, modifiers))
    return false;
  operation->types[operation->n_sources++] = type & ~(ms_type_shift(type) << 8);
  g_array_append_val(reading->decoder->sources, source);
  return type & MS_TYPE_NEGATABLE || !(source.negated || source.absolute);
}

/* `half` counts for a packed or a paired meaning. */
static bool read_sources(Reading *reading, MsOperation *operation, uint32_t half) {
  const MsMeaning *meaning = operation->meaning;
  operation->first_source = reading->decoder->sources->len;
  for (uint32_t i = 0; i < MS_MAX_SOURCES && meaning->sources[i]; i++) {
    MsNumberType type = meaning->sources[i];
    Operand operand;
    if (!take_operand(reading, type, &operand))
      return false;
    if (meaning->traits & MS_PACKED)
      operand.modifiers =
          half ? modifiers_of_high_half(operand.modifiers) : operand.modifiers & ~MS_SRC_MOD_ABS;
    if (meaning->traits & MS_MIXED && operand.modifiers & MS_SRC_MOD_OP_SEL_1)
      type = MS_F16;
    if ((!(meaning->traits & MS_PAIRED) || i == half) &&
        !add_source(reading, operation, i, type, operand))
      return false;
  }
  return true;
}

/* The operand whose bits a result that is narrower than its register goes into. */
static const MsOperand *tied_input(const Reading *reading) {
  for (uint32_t i = 0; i < reading->instr->n_operands; i++) {
    const MsOperand *operand = &reading->instr->operands[i];
    if (operand->flags & MS_OPERAND_IMPLICIT && operand->flags & MS_OPERAND_TIED)
      return operand;
  }
  return named(reading, MS_OPNAME_VDST_IN);
}

static void keep_rest(Reading *reading, MsOperation *operation) {
  const MsOperand *tied = tied_input(reading);
  operation->rest = MS_REST_KEPT;
  operation->kept = reading->decoder->sources->len;
  ms_decoder_add_source(reading->decoder, tied ? locate(reading, tied) : operation->to);
}

/* Up to gfx8 a 16-bit result clears the high half, and from gfx10 on none does. On gfx9 those keep
 * it that can select a half, and the two-address multiply-adds. */
static void place_half(Reading *reading, MsOperation *operation) {
  MsGeneration generation = ms_amdgpu_generation(reading->decoder->storage->function->target);
  const MsMeaning *meaning = operation->meaning;
  bool has_op_sel = named(reading, MS_OPNAME_OP_SEL);
  bool selects_high = !(meaning->traits & MS_MIXED) && has_op_sel &&
                      reading->operands[0].modifiers & MS_SRC_MOD_OP_SEL_1;
  operation->bits = 16;
  operation->shift = selects_high ? 16 : ms_type_shift(meaning->result);
  if (reading->is_scalar || operation->to.kind == MS_LOCATION_SCALAR)
    operation->rest = MS_REST_UNRELIABLE;
  else if (named(reading, MS_OPNAME_VDST_IN))
    keep_rest(reading, operation);
  else if (generation > MS_GFX9 ||
           (generation == MS_GFX9 && (has_op_sel || meaning->traits & MS_KEEPS_HALF)))
    operation->rest = MS_REST_STALE;
  else
    operation->bits = 0;
}

static void place_result(Reading *reading, MsOperation *operation, uint32_t half) {
  uint32_t bits = ms_type_bits(operation->meaning->result);
  if (operation->meaning->traits & (MS_PACKED | MS_PAIRED)) {
    operation->to.bits = bits;
    operation->to.cell += half * bits / 32;
    operation->to.shift = half * bits % 32;
    return;
  }
  read_sdwa_part(named_number(reading, MS_OPNAME_DST_SEL, SDWA_DWORD), &operation->shift,
                 &operation->bits);
  int64_t unused = named_number(reading, MS_OPNAME_DST_UNUSED, MS_REST_ZERO);
  if (operation->bits && unused == MS_REST_KEPT)
    keep_rest(reading, operation);
  else if (operation->bits)
    operation->rest = unused == MS_REST_SIGN ? MS_REST_SIGN : MS_REST_ZERO;
  else if (bits == 16 && operation->to.bits == 32)
    place_half(reading, operation);
}

/* `number` is 1 for the high half, or for the second of a dual-issue pair. */
static bool read_operation(Reading *reading, const MsMeaning *meaning, uint32_t number) {
  MsOperation *operation = &reading->alu->operations[number];
  bool has_halves = meaning->traits & (MS_PACKED | MS_PAIRED);
  uint32_t def = has_halves ? 0 : number;
  *operation = (MsOperation){
      meaning,
      .rounding = named(reading, MS_OPNAME_ROUND) ? named_number(reading, MS_OPNAME_ROUND, 0) & 3
                                                  : MS_ROUND_BY_MODE,
      .omod = named_number(reading, MS_OPNAME_OMOD, 0) & 3,
      .clamp = meaning->result != MS_B1 && named_number(reading, MS_OPNAME_CLAMP, 0),
  };
  if (has_halves)
    reading->next = 0;
  if (!read_sources(reading, operation, number))
    return false;
  if (meaning->result == MS_B1 || def >= reading->instr->n_defs)
    return meaning->result == MS_B1 || meaning->traits & MS_WRITES_EXEC;
  operation->to = locate(reading, &reading->instr->operands[def]);
  if (def == number)
    ms_decoder_add_result(reading->decoder, operation->to);
  if (has_halves && operation->to.bits != 2 * ms_type_bits(meaning->result))
    return false;
  place_result(reading, operation, number);
  return true;
}

/* Where the encoding has no operand for the second result, it goes to SCC or to VCC. */
static void add_flag_results(Reading *reading, const MsMeaning *meaning) {
  MsDecoder *decoder = reading->decoder;
  bool compares = meaning->result == MS_B1, writes_exec = meaning->traits & MS_WRITES_EXEC;
  if (!compares && meaning->traits & (MS_WRITES_EXEC | MS_SAVES_EXEC))
    ms_decoder_add_result(decoder, decoder->storage->exec);
  reading->alu->first_flag = decoder->results->len;
  if (!compares && !(meaning->traits & (MS_OVERFLOW | MS_OWN_FLAG)) &&
      !(reading->is_scalar && meaning->traits & MS_SCC_NONZERO))
    return;
  uint32_t def = compares ? 0 : 1;
  if (def < reading->instr->n_defs)
    ms_decoder_write(decoder, reading->action, def);
  else if (reading->is_scalar)
    ms_decoder_add_result(decoder, decoder->storage->scc);
  else if (!writes_exec || !strstr(reading->instr->opcode, "_nosdst"))
    ms_decoder_add_result(decoder, decoder->storage->vcc);
  if (compares && writes_exec)
    ms_decoder_add_result(decoder, decoder->storage->exec);
}

static void read_dpp(Reading *reading) {
  MsDpp *dpp = &reading->action->dpp;
  dpp->is_dpp8 = named(reading, MS_OPNAME_DPP8);
  dpp->present = dpp->is_dpp8 || named(reading, MS_OPNAME_DPP_CTRL);
  if (!dpp->present)
    return;
  int64_t fetch = named_number(reading, MS_OPNAME_FI, 0);
  dpp->control = named_number(reading, dpp->is_dpp8 ? MS_OPNAME_DPP8 : MS_OPNAME_DPP_CTRL, 0);
  dpp->row_mask = named_number(reading, MS_OPNAME_ROW_MASK, 0xf);
  dpp->bank_mask = named_number(reading, MS_OPNAME_BANK_MASK, 0xf);
  dpp->bound_ctrl = named_number(reading, MS_OPNAME_BOUND_CTRL, 1) != 0;
  dpp->fetches_inactive = fetch == 1 || fetch == DPP8_FETCH_INACTIVE;
  /* A lane that does not write keeps its register, so `old` is whichever operand is tied to it. */
  for (uint32_t i = 0; i < ms_opcode_n_operands(reading->instr->desc); i++)
    if (ms_amdgpu_slot(reading->instr->desc, i).tied_to == 0)
      dpp->old = locate(reading, &reading->instr->operands[i]);
  if (dpp->old.kind == MS_LOCATION_VECTOR)
    ms_decoder_add_source(reading->decoder, dpp->old);
}

/* A scalar instruction has vector operands until si-fix-sgpr-copies has moved it. */
static bool is_lanewise(const Reading *reading) {
  const GArray *sources = reading->decoder->sources;
  MsLocationKind result = reading->alu->operations[0].to.kind;
  for (uint32_t i = 0; i < sources->len; i++)
    if (g_array_index(sources, MsActionSource, i).at.kind == MS_LOCATION_VECTOR)
      return true;
  return result == MS_LOCATION_VECTOR || (!reading->is_scalar && result != MS_LOCATION_SCALAR);
}

/* `implicit $m0` on a move is the older spelling of an indirect move. */
static bool is_indirect_move(const MsInstr *instr) {
  for (uint32_t i = 2; i < instr->n_operands; i++)
    if (ms_operand_is_use(&instr->operands[i]) && instr->operands[i].flags & MS_OPERAND_IMPLICIT &&
        g_str_equal(instr->operands[i].text, "m0"))
      return g_str_has_prefix(instr->opcode, "V_MOV_B32");
  return false;
}

bool ms_alu_decode(MsDecoder *decoder, MsAction *action, const MsMeaning *first,
                   const MsMeaning *second) {
  const MsInstr *instr = action->instr;
  if (ms_instr_is_opaque(instr) || instr->n_defs != ms_opcode_n_defs(instr->desc) ||
      is_indirect_move(instr))
    return false;
  if (first->traits & (MS_PACKED | MS_PAIRED))
    second = first;
  uint32_t count = second ? 2 : 1;
  MsAluInstr *alu = ms_arena_alloc(decoder->arena, sizeof *alu + count * sizeof *alu->operations);
  *alu = (MsAluInstr){
      count, .has_mode_bits = ms_amdgpu_generation(decoder->storage->function->target) < MS_GFX12};
  Reading reading = {decoder, action, instr, alu, ms_amdgpu_is(instr->desc, MS_AMDGPU_SALU)};
  if (!collect_operands(&reading) || !read_operation(&reading, first, 0) ||
      (second && !read_operation(&reading, second, 1)) || reading.next < reading.n_operands)
    return false;
  if (first->traits & MS_SAVES_EXEC)
    decoder->saved_exec = alu->operations[0].to;
  add_flag_results(&reading, first);
  read_dpp(&reading);
  action->kind = is_lanewise(&reading) ? MS_DO_VECTOR : MS_DO_SCALAR;
  action->flags |= (action->kind == MS_DO_VECTOR ? MS_ACTION_LANEWISE : 0) |
                   (first->result == MS_B1 ? MS_ACTION_COMPARES : 0) |
                   (first->traits & MS_BITWISE ? MS_ACTION_BITWISE : 0);
  action->execute = ms_alu_execute;
  action->detail = alu;
  return true;
}
