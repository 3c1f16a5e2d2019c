/* Reads and writes an element of a register tuple that an index picks at run time. An index outside
 * the tuple makes the result undefined, as it is in the IR. */
#include "emulator/isa/ms-fetch.h"
#include "emulator/isa/ms-special.h"

#include <string.h>

/* The action's sources. Only a write has the last. */
enum {
  TUPLE,
  INDEX,
  ELEMENT
};

enum {
  INDEXES_SRC0 = 1,
  INDEXES_RESULT = 8
};

typedef struct {
  int64_t base; /* The word that an index of 0 picks. */
  uint32_t index_bits, element_bits;
  uint8_t mode; /* The index mode that it needs. */
} Indexing;

static void finish(MsDecoder *decoder, MsAction *action, int64_t base) {
  const char *opcode = action->instr->opcode;
  Indexing *indexing = ms_arena_new0(decoder->arena, Indexing, 1);
  /* In index mode the hardware adds 8 bits of M0. */
  bool is_short = strstr(opcode, "_GPR_IDX_") || strstr(opcode, "_indirect_");
  *indexing = (Indexing){(int32_t)base, is_short ? 8 : 32, strstr(opcode, "_B64") ? 64 : 32};
  if (strstr(opcode, "_indirect_"))
    indexing->mode = action->instr->n_defs > 0 ? INDEXES_SRC0 : INDEXES_RESULT;
  action->detail = indexing;
  if (g_array_index(decoder->results, MsLocation, 0).kind == MS_LOCATION_VECTOR)
    action->flags |= MS_ACTION_LANEWISE;
}

/* The operands are a result, the tuple, the index, an offset and, for a write, the element. */
static bool decode_selected(MsDecoder *decoder, MsAction *action) {
  ms_decoder_write(decoder, action, 0);
  ms_decoder_read(decoder, action, 1);
  ms_decoder_read(decoder, action, 2);
  if (ms_instr_n_explicit(action->instr) > 4)
    ms_decoder_read(decoder, action, 4);
  finish(decoder, action, action->instr->operands[3].imm);
  return true;
}

/* The operands are a result, the tuple, the element for a write, the index unless it is in M0, and
 * the subregister to count from. */
static bool decode_pseudo(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  uint32_t last = ms_instr_n_explicit(instr) - 1;
  const MsSubreg *base = ms_amdgpu_subreg_by_number(instr->operands[last].imm);
  ms_decoder_write(decoder, action, 0);
  ms_decoder_read(decoder, action, 1);
  if (strstr(instr->opcode, "_MOVREL_"))
    ms_decoder_add_source(decoder, decoder->storage->m0);
  else
    ms_decoder_read(decoder, action, last - 1);
  if (strstr(instr->opcode, "_WRITE_"))
    ms_decoder_read(decoder, action, 2);
  finish(decoder, action, ms_subreg_offset(base) / 32);
  return instr->operands[last].kind == MS_OPERAND_IMM && base;
}

/* One explicit operand is the register to count from. An implicit use names the tuple around it. */
static bool decode_move(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  bool writes = instr->n_defs == 0;
  const MsOperand *first = &instr->operands[!writes];
  uint32_t cell = ms_storage_operand(decoder->storage, first).cell;
  for (uint32_t i = 2; first->kind == MS_OPERAND_REG && i < instr->n_operands; i++) {
    MsLocation tuple = ms_storage_operand(decoder->storage, &instr->operands[i]);
    if (!ms_operand_is_use(tuple.operand) || tuple.kind == MS_LOCATION_CONSTANT ||
        cell < tuple.cell || cell >= tuple.cell + tuple.bits / 32)
      continue;
    ms_decoder_add_source(decoder, tuple);
    ms_decoder_add_source(decoder, decoder->storage->m0);
    if (writes) {
      ms_decoder_read(decoder, action, 1);
      ms_decoder_add_result(decoder, tuple);
    } else {
      ms_decoder_write(decoder, action, 0);
    }
    finish(decoder, action, cell - tuple.cell);
    return true;
  }
  return false;
}

/* Returns false if the index picks no element of `tuple`. */
static bool narrow_to_element(const MsWave *wave, const MsAction *action, uint32_t lane,
                              MsLocation *tuple) {
  const Indexing *indexing = action->detail;
  MsValue index = ms_value_field(ms_wave_get(wave, &action->sources[INDEX].at, 0, lane), 0,
                                 indexing->index_bits);
  int64_t word = indexing->base + ms_sign_extend(index.bits, indexing->index_bits);
  if ((action->flags & MS_ACTION_LANEWISE && wave->index_mode != indexing->mode) ||
      index.undefined || word < 0 || 32 * word + indexing->element_bits > tuple->bits)
    return false;
  tuple->cell += word;
  tuple->bits = indexing->element_bits;
  return true;
}

static uint64_t lanes_of(const MsWave *wave, const MsAction *action) {
  return action->flags & MS_ACTION_LANEWISE ? wave->exec : (uint64_t)1 << ms_first_lane(wave->exec);
}

static void execute_read(MsWave *wave, const MsAction *action) {
  for (MS_EACH_LANE(lane, lanes_of(wave, action))) {
    MsLocation from = action->sources[TUPLE].at;
    bool fits = narrow_to_element(wave, action, lane, &from);
    ms_wave_set(wave, &action->results[0], 0, lane,
                fits ? ms_wave_get(wave, &from, 0, lane) : (MsValue){0, UINT64_MAX});
  }
}

static void execute_write(MsWave *wave, const MsAction *action) {
  const MsLocation *result = &action->results[0];
  for (MS_EACH_LANE(lane, lanes_of(wave, action))) {
    MsLocation to = *result;
    MsValue element = ms_wave_get(wave, &action->sources[ELEMENT].at, 0, lane);
    bool fits = narrow_to_element(wave, action, lane, &to);
    for (uint32_t chunk = 0; chunk < ms_location_chunks(result); chunk++) {
      MsValue old = ms_wave_get(wave, &action->sources[TUPLE].at, chunk, lane);
      ms_wave_set(wave, result, chunk, lane, fits ? old : (MsValue){old.bits, UINT64_MAX});
    }
    if (fits)
      ms_wave_set(wave, &to, 0, lane, element);
  }
}

static void execute(MsWave *wave, const MsAction *action) {
  (action->n_sources > ELEMENT ? execute_write : execute_read)(wave, action);
}

static bool decode_set_index(MsDecoder *decoder, MsAction *action) {
  ms_decoder_add_move(decoder, action, decoder->storage->m0,
                      ms_storage_operand(decoder->storage, &action->instr->operands[0]));
  return true;
}

static void turn_on(MsWave *wave, const MsAction *action) {
  ms_execute_move(wave, action);
  wave->index_mode = action->instr->operands[1].imm & 15;
}

static void turn_off(MsWave *wave, const MsAction *action) {
  wave->index_mode = 0;
}

const MsSpecial ms_indirect_specials[] = {
    {"SI_INDIRECT_SRC", MS_DO_SPECIAL, 4, decode_selected, execute},
    {"SI_INDIRECT_DST", MS_DO_SPECIAL, 5, decode_selected, execute},
    {"V_INDIRECT_REG_READ_GPR_IDX_B32", MS_DO_SPECIAL, 4, decode_pseudo, execute},
    {"V_INDIRECT_REG_WRITE_GPR_IDX_B32 V_INDIRECT_REG_WRITE_MOVREL_B32 "
     "S_INDIRECT_REG_WRITE_MOVREL_B32 S_INDIRECT_REG_WRITE_MOVREL_B64",
     MS_DO_SPECIAL, 4, decode_pseudo, execute},
    {"V_MOVRELS_B32 S_MOVRELS_B32 S_MOVRELS_B64 V_MOV_B32_indirect_read", MS_DO_SPECIAL, 2,
     decode_move, execute},
    {"V_MOVRELD_B32 S_MOVRELD_B32 S_MOVRELD_B64 V_MOV_B32_indirect_write", MS_DO_SPECIAL, 2,
     decode_move, execute},
    {"S_SET_GPR_IDX_ON", MS_DO_MOVE, 2, decode_set_index, turn_on},
    {"S_SET_GPR_IDX_IDX", MS_DO_MOVE, 1, decode_set_index},
    {"S_SET_GPR_IDX_OFF", MS_DO_SPECIAL, 0, NULL, turn_off},
    {NULL},
};
