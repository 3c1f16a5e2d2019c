/* Copies, and the pseudos that put registers together and take them apart. */
#include "emulator/isa/ms-fetch.h"
#include "emulator/isa/ms-special.h"

#include <string.h>

static MsLocation operand_at(MsDecoder *decoder, const MsAction *action, uint32_t index) {
  return ms_storage_operand(decoder->storage, &action->instr->operands[index]);
}

void ms_decoder_add_move(MsDecoder *decoder, MsAction *action, MsLocation to, MsLocation from) {
  action->kind = MS_DO_MOVE;
  ms_decoder_add_result(decoder, to);
  ms_decoder_add_source(decoder, from);
}

static bool decode_copy(MsDecoder *decoder, MsAction *action) {
  ms_decoder_add_move(decoder, action, operand_at(decoder, action, 0),
                      operand_at(decoder, action, 1));
  return true;
}

/* No code is emitted for it, so the register keeps its bits. LLVM relies on that where it marks a
 * whole tuple as defined. */
static bool decode_undefined(MsDecoder *decoder, MsAction *action) {
  MsLocation to = operand_at(decoder, action, 0), from = to;
  from.undefined = true;
  from.operand = NULL;
  ms_decoder_add_move(decoder, action, to, from);
  return true;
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
    ms_decoder_add_move(decoder, action, part_of(decoder, whole, &action->instr->operands[i + 1]),
                        operand_at(decoder, action, i));
}

static bool decode_sequence(MsDecoder *decoder, MsAction *action) {
  decode_undefined(decoder, action);
  add_parts(decoder, action, 1);
  return true;
}

static bool decode_insert(MsDecoder *decoder, MsAction *action) {
  decode_copy(decoder, action);
  add_parts(decoder, action, 2);
  return true;
}

static bool decode_extract(MsDecoder *decoder, MsAction *action) {
  ms_decoder_add_move(
      decoder, action, operand_at(decoder, action, 0),
      part_of(decoder, operand_at(decoder, action, 1), &action->instr->operands[2]));
  return true;
}

static bool decode_swap(MsDecoder *decoder, MsAction *action) {
  for (uint32_t i = 0; i < 2; i++)
    ms_decoder_add_move(decoder, action, operand_at(decoder, action, i),
                        operand_at(decoder, action, i + 2));
  return true;
}

/* What helper lanes compute depends on where si-wqm turns them on. */
static bool decode_quad_copy(MsDecoder *decoder, MsAction *action) {
  action->flags |= MS_ACTION_INEXACT;
  return decode_copy(decoder, action);
}

static bool decode_widening(MsDecoder *decoder, MsAction *action) {
  decode_undefined(decoder, action);
  add_parts(decoder, action, 2);
  return true;
}

static bool decode_init_m0(MsDecoder *decoder, MsAction *action) {
  ms_decoder_add_move(decoder, action, decoder->storage->m0, operand_at(decoder, action, 0));
  return true;
}

const MsSpecial ms_move_specials[] = {
    {"COPY WWM_COPY STRICT_WWM STRICT_WQM", MS_DO_MOVE, 2, decode_copy},
    {"WQM SOFT_WQM", MS_DO_MOVE, 2, decode_quad_copy},
    {"IMPLICIT_DEF INIT_UNDEF GET_GROUPSTATICSIZE", MS_DO_MOVE, 1, decode_undefined},
    {"REG_SEQUENCE", MS_DO_MOVE, 3, decode_sequence},
    {"INSERT_SUBREG", MS_DO_MOVE, 4, decode_insert},
    {"EXTRACT_SUBREG", MS_DO_MOVE, 3, decode_extract},
    {"SUBREG_TO_REG", MS_DO_MOVE, 4, decode_widening},
    {"V_SWAP_B16 V_SWAP_B32", MS_DO_MOVE, 4, decode_swap},
    {"SI_INIT_M0", MS_DO_MOVE, 1, decode_init_m0},
    {NULL},
};

static MsValue nonzero_lanes(const MsWave *wave, const MsLocation *from) {
  MsValue mask = {0};
  for (MS_EACH_LANE(lane, wave->exec)) {
    MsValue bit = ms_value_is_nonzero(ms_wave_get(wave, from, 0, lane));
    mask = ms_value_or(mask, ms_value_shift_left(bit, lane));
  }
  return mask;
}

/* The bits of a chunk that `from` is too narrow to give. */
static uint64_t missing_bits(const MsLocation *from, uint32_t chunk) {
  return ~ms_low_bits(from->bits > 64 * chunk ? from->bits - 64 * chunk : 0);
}

/* A copy between a truth value and a number converts it. */
static void read_vector(const MsWave *wave, const MsLocation *from, uint32_t chunk, MsValue *row) {
  ms_read_row(wave, from, chunk, row);
  bool is_truth = ms_location_is_scc(from) || from->kind == MS_LOCATION_BOOLEAN;
  for (MS_EACH_LANE(lane, is_truth ? wave->exec : 0))
    row[lane] = ms_value_sign_extend(ms_value_field(row[lane], lane % from->bits, 1), 1);
  for (MS_EACH_LANE(lane, from->bits == 16 ? wave->exec : 0))
    row[lane].undefined |= missing_bits(from, chunk);
}

/* Instruction selection copies a lane mask to SCC where it holds that all lanes agree. */
static MsValue to_condition(const MsWave *wave, const MsLocation *from, MsValue value) {
  uint64_t lanes = value.bits & wave->exec;
  bool is_mask = from->operand && ms_operand_is_virtual(from->operand) &&
                 from->bits == wave->n_lanes && (value.bits != 1 || from->bits == 64);
  MsValue condition = ms_value_is_nonzero(value);
  condition.undefined |= is_mask && value.bits && lanes != wave->exec;
  return condition;
}

static MsValue read_scalar(const MsWave *wave, const MsLocation *to, const MsLocation *from,
                           uint32_t chunk, MsValue *row) {
  if (to->kind == MS_LOCATION_BOOLEAN && !ms_location_is_scc(from) &&
      (from->kind == MS_LOCATION_VECTOR || from->bits < wave->n_lanes))
    return nonzero_lanes(wave, from);
  MsValue value = ms_wave_get(wave, from, chunk, 0);
  if (from->kind == MS_LOCATION_VECTOR) {
    ms_read_row(wave, from, chunk, row);
    value = ms_row_to_scalar(row, wave->exec);
  }
  if (ms_location_is_scc(to))
    return to_condition(wave, from, value);
  if (ms_location_is_scc(from))
    return ms_value_sign_extend(value, 1);
  return (MsValue){value.bits, value.undefined | missing_bits(from, chunk)};
}

void ms_execute_move(MsWave *wave, const MsAction *action) {
  MsValue(*row)[MS_MAX_LANES] = wave->moved;
  for (uint32_t i = 0; i < action->n_results; i++) {
    const MsLocation *to = &action->results[i], *from = &action->sources[i].at;
    for (uint32_t chunk = 0; chunk < ms_location_chunks(to); chunk++, row++)
      if (to->kind != MS_LOCATION_VECTOR)
        **row = read_scalar(wave, to, from, chunk, *row);
      else if (wave->exec)
        read_vector(wave, from, chunk, *row);
  }
  row = wave->moved;
  for (const MsLocation *to = action->results; to < action->results + action->n_results; to++)
    for (uint32_t chunk = 0; chunk < ms_location_chunks(to); chunk++, row++)
      ms_write_row(wave, to, chunk, to->kind == MS_LOCATION_VECTOR ? wave->exec : 1, *row);
}
