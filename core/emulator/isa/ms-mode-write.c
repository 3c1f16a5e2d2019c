#include "emulator/isa/ms-mode-write.h"

#include "emulator/isa/ms-special.h"

enum {
  HWREG_MODE = 1,
  HWREG_FLAT_SCRATCH_LOW = 20,
  HWREG_FLAT_SCRATCH_HIGH = 21,
  MODE_REPLAY = 1 << 25,
};

/* S_GETREG names its field in the same way. */
static MsModeWrite setreg_write(const MsInstr *instr) {
  const MsOperand *source = &instr->operands[0], *field = &instr->operands[1];
  if (field->kind != MS_OPERAND_IMM || (field->imm & 63) != HWREG_MODE)
    return (MsModeWrite){0};
  uint32_t shift = field->imm >> 6 & 31, width = (field->imm >> 11 & 31) + 1;
  return (MsModeWrite){UINT32_MAX >> (32 - width) << shift, shift, source,
                       source->kind != MS_OPERAND_IMM};
}

MsModeWrite ms_mode_write(const MsInstr *instr) {
  if (ms_amdgpu_operand_index(instr->desc, MS_OPNAME_SIMM16) < 0 || ms_instr_is_opaque(instr))
    return (MsModeWrite){0};
  if (g_str_has_prefix(instr->opcode, "S_SETREG_") && instr->n_operands >= 2)
    return setreg_write(instr);
  if (g_str_equal(instr->opcode, "S_ROUND_MODE"))
    return (MsModeWrite){0x0f, 0, &instr->operands[0], true};
  if (g_str_equal(instr->opcode, "S_DENORM_MODE"))
    return (MsModeWrite){0xf0, 4, &instr->operands[0], true};
  return (MsModeWrite){0};
}

bool ms_mode_write_only_rounds(const MsInstr *instr) {
  MsModeWrite write = ms_mode_write(instr);
  return write.mask && !write.own && !(write.mask & ~MS_MODE_ROUND_MASK);
}

bool ms_sets_replay_mode(const MsInstr *instr, const MsTarget *target) {
  return ms_mode_write(instr).mask == MODE_REPLAY && ms_amdgpu_has_feature(target, "gfx1250-insts");
}

bool ms_is_rounding_pseudo(const MsInstr *instr) {
  return ms_amdgpu_operand_index(instr->desc, MS_OPNAME_ROUND) >= 0;
}

bool ms_is_rounding_conversion(const MsInstr *instr) {
  return ms_is_rounding_pseudo(instr) || g_str_has_prefix(instr->opcode, "V_CVT_F16_F32") ||
         g_str_has_prefix(instr->opcode, "V_CVT_F32_F64");
}

static void execute_write(MsWave *wave, const MsAction *action) {
  MsModeWrite write = ms_mode_write(action->instr);
  MsValue value =
      ms_value_shift_left(ms_wave_get_scalar(wave, &action->sources[0].at), write.shift);
  MsValue old = ms_wave_get_scalar(wave, &action->results[0]);
  ms_wave_set_scalar(wave, &action->results[0], ms_value_blend(write.mask, value, old));
}

/* On gfx10. Private memory is where it is, whatever FLAT_SCRATCH says. */
static bool sets_scratch_base(const MsInstr *instr) {
  int64_t id = ms_instr_n_explicit(instr) > 1 ? instr->operands[1].imm & 63 : 0;
  return id == HWREG_FLAT_SCRATCH_LOW || id == HWREG_FLAT_SCRATCH_HIGH;
}

static bool decode_write(MsDecoder *decoder, MsAction *action) {
  MsModeWrite write = ms_mode_write(action->instr);
  if (!write.mask)
    return sets_scratch_base(action->instr);
  if (ms_sets_replay_mode(action->instr, decoder->storage->function->target))
    return true;
  action->key = write.mask;
  action->execute = execute_write;
  if (!ms_mode_write_only_rounds(action->instr))
    action->flags |= MS_ACTION_OBSERVED | MS_ACTION_INEXACT;
  MsActionSource source = {ms_storage_operand(decoder->storage, write.source),
                           .bits = __builtin_popcount(write.mask)};
  g_array_append_val(decoder->sources, source);
  ms_decoder_add_result(decoder, decoder->storage->mode);
  return source.at.bits <= 64;
}

static bool decode_read(MsDecoder *decoder, MsAction *action) {
  ms_decoder_write(decoder, action, 0);
  ms_decoder_add_source(decoder, decoder->storage->mode);
  return setreg_write(action->instr).mask != 0;
}

static void execute_read(MsWave *wave, const MsAction *action) {
  MsModeWrite field = setreg_write(action->instr);
  MsValue mode = ms_wave_get_scalar(wave, &action->sources[0].at);
  ms_wave_set_scalar(wave, &action->results[0],
                     ms_value_field(mode, field.shift, __builtin_popcount(field.mask)));
}

const MsSpecial ms_mode_specials[] = {
    {"S_SETREG_B32 S_SETREG_B32_mode S_SETREG_IMM32_B32 S_SETREG_IMM32_B32_mode S_ROUND_MODE "
     "S_DENORM_MODE",
     MS_DO_SPECIAL, 1, decode_write},
    {"S_GETREG_B32 S_GETREG_B32_const", MS_DO_SPECIAL, 2, decode_read, execute_read},
    {NULL},
};
