/* The instructions that read or write other lanes than their own, apart from DPP. */
#include "emulator/isa/ms-fetch.h"
#include "emulator/isa/ms-special.h"

static MsValue source_in(const MsWave *wave, const MsAction *action, uint32_t index,
                         uint32_t lane) {
  const MsActionSource *source = &action->sources[index];
  return ms_apply_modifiers(source, ms_wave_get(wave, &source->at, 0, lane));
}

/* A source that should be the same in every lane. */
static MsValue uniform_source(const MsWave *wave, const MsAction *action, uint32_t index) {
  return source_in(wave, action, index, ms_first_lane(wave->exec));
}

static MsValue unless_undefined(MsValue value, uint64_t undefined) {
  return (MsValue){value.bits, undefined ? UINT64_MAX : value.undefined};
}

static void write_result(MsWave *wave, const MsAction *action, MsValue value) {
  for (MS_EACH_LANE(lane, action->results[0].kind == MS_LOCATION_VECTOR ? wave->exec : 1))
    ms_wave_set(wave, &action->results[0], 0, lane, value);
}

static void read_first_lane(MsWave *wave, const MsAction *action) {
  bool has_lane = wave->exec || action->sources[0].at.kind != MS_LOCATION_VECTOR;
  write_result(wave, action, unless_undefined(uniform_source(wave, action, 0), !has_lane));
}

static void read_lane(MsWave *wave, const MsAction *action) {
  MsValue lane = uniform_source(wave, action, 1);
  MsValue value = source_in(wave, action, 0, lane.bits % wave->n_lanes);
  write_result(wave, action, unless_undefined(value, lane.undefined % wave->n_lanes));
}

/* It ignores EXEC. */
static void write_lane(MsWave *wave, const MsAction *action) {
  MsValue row[MS_MAX_LANES], lane = uniform_source(wave, action, 1);
  ms_read_row(wave, &action->sources[2].at, 0, row);
  row[lane.bits % wave->n_lanes] = uniform_source(wave, action, 0);
  for (uint32_t i = 0; lane.undefined % wave->n_lanes && i < wave->n_lanes; i++)
    row[i].undefined = UINT64_MAX;
  ms_write_row(wave, &action->results[0], 0, ms_low_bits(wave->n_lanes), row);
}

/* Up to LLVM 19 it has two plain sources. Later, each has modifiers, and a third is for si-wqm to
 * fill in with the lanes that were on before it turned on all. */
static bool decode_set_inactive(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  if (ms_instr_n_explicit(instr) != 6)
    return ms_instr_n_explicit(instr) == 3 && ms_decode_operands(decoder, action);
  ms_decoder_write(decoder, action, 0);
  for (uint32_t i = 2; i <= 4; i += 2) {
    int64_t modifiers = instr->operands[i - 1].imm;
    MsActionSource source = {ms_storage_operand(decoder->storage, &instr->operands[i]), 32,
                             .absolute = modifiers & MS_SRC_MOD_ABS,
                             .negated = modifiers & MS_SRC_MOD_NEG};
    g_array_append_val(decoder->sources, source);
  }
  /* si-wqm leaves `undef` on it even so. */
  MsLocation active = ms_storage_operand(decoder->storage, &instr->operands[5]);
  if (active.undefined && active.kind != MS_LOCATION_CONSTANT) {
    active.undefined = false;
    active.constant = 0;
  }
  ms_decoder_add_source(decoder, active);
  return true;
}

static void set_inactive(MsWave *wave, const MsAction *action) {
  MsValue active = action->n_sources > 2 ? uniform_source(wave, action, 2) : (MsValue){0, 1};
  bool is_lowered = !active.undefined;
  for (MS_EACH_LANE(lane, is_lowered ? wave->exec : ms_low_bits(wave->n_lanes))) {
    bool is_active = (is_lowered ? active.bits : wave->exec) >> lane & 1;
    ms_wave_set(wave, &action->results[0], 0, lane, source_in(wave, action, !is_active, lane));
  }
}

static bool decode_permute(MsDecoder *decoder, MsAction *action) {
  action->flags |= MS_ACTION_LANEWISE;
  return !ms_instr_is_opaque(action->instr) && ms_decode_operands(decoder, action);
}

/* Gives each lane that is on `source` of the lane that `pick` names. If that one is off, the lane
 * gets `otherwise`: a source's index, or one of these. */
enum {
  FETCH_INACTIVE = -1,
  GIVE_ZERO = -2
};

static void permute(MsWave *wave, const MsAction *action, uint32_t source, int otherwise,
                    MsValue (*pick)(const MsWave *wave, const MsAction *action, uint32_t lane)) {
  MsValue row[MS_MAX_LANES];
  for (MS_EACH_LANE(lane, wave->exec)) {
    MsValue picked = pick(wave, action, lane);
    uint32_t from = picked.bits % wave->n_lanes;
    if (otherwise == FETCH_INACTIVE || wave->exec >> from & 1)
      row[lane] = source_in(wave, action, source, from);
    else
      row[lane] = otherwise == GIVE_ZERO ? (MsValue){0} : source_in(wave, action, otherwise, lane);
    row[lane] = unless_undefined(row[lane], picked.undefined);
  }
  ms_write_row(wave, &action->results[0], 0, wave->exec, row);
}

/* The sources are src0, src1 and, unless each lane has its own selector, src2, each after its
 * modifiers; then vdst_in and op_sel. */
static MsValue pick_in_row(const MsWave *wave, const MsAction *action, uint32_t lane) {
  bool is_variable = action->n_sources == 6;
  bool crosses = g_str_has_prefix(action->instr->opcode, "V_PERMLANEX");
  MsValue selectors = source_in(wave, action, is_variable || lane % 16 < 8 ? 3 : 5, lane);
  MsValue from = ms_value_field(selectors, is_variable ? 0 : lane % 8 * 4, 4);
  from.bits |= (lane & ~15U) ^ (crosses ? 16 : 0);
  return from;
}

/* op_sel holds `fi` for src0, and `bound_ctrl` for src1. */
static void permute_rows(MsWave *wave, const MsAction *action) {
  int otherwise = action->sources[0].at.constant & MS_SRC_MOD_OP_SEL_0 ? FETCH_INACTIVE
                  : action->sources[2].at.constant & MS_SRC_MOD_OP_SEL_0
                      ? GIVE_ZERO
                      : (int)action->n_sources - 2;
  permute(wave, action, 1, otherwise, pick_in_row);
}

static MsValue pick_other_half(const MsWave *wave, const MsAction *action, uint32_t lane) {
  return (MsValue){lane ^ 32};
}

static void permute_halves(MsWave *wave, const MsAction *action) {
  permute(wave, action, 0, FETCH_INACTIVE, pick_other_half);
}

/* The sources are an address, the data and an offset. From gfx10 on, each half of a wave of 64
 * permutes by itself. */
static MsValue pick_by_address(const MsWave *wave, const MsAction *action, uint32_t lane) {
  bool by_halves = ms_amdgpu_generation(wave->program->function->target) >= MS_GFX10;
  MsValue address = source_in(wave, action, 0, lane);
  uint32_t from = (address.bits + action->sources[2].at.constant) / 4;
  return (MsValue){by_halves ? (lane & 32) | from % 32 : from % 64, address.undefined & 0xff};
}

static void pull(MsWave *wave, const MsAction *action) {
  permute(wave, action, 1, GIVE_ZERO, pick_by_address);
}

/* Of several lanes that push to one, the highest wins. */
static void push(MsWave *wave, const MsAction *action) {
  MsValue row[MS_MAX_LANES] = {0};
  uint64_t undefined = 0;
  for (MS_EACH_LANE(lane, wave->exec)) {
    MsValue to = pick_by_address(wave, action, lane);
    row[to.bits] = source_in(wave, action, 1, lane);
    undefined |= to.undefined;
  }
  for (MS_EACH_LANE(lane, wave->exec))
    row[lane] = unless_undefined(row[lane], undefined);
  ms_write_row(wave, &action->results[0], 0, wave->exec, row);
}

enum {
  SWIZZLE_QUADS = 0x8000,
  SWIZZLE_ROTATE = 0xc000
};

static bool decode_swizzle(MsDecoder *decoder, MsAction *action) {
  return action->instr->operands[2].imm < SWIZZLE_ROTATE && decode_permute(decoder, action);
}

/* The pattern has a selector for each lane of a quad, or masks to AND, OR and XOR the lane with. */
static MsValue pick_by_pattern(const MsWave *wave, const MsAction *action, uint32_t lane) {
  uint32_t pattern = action->sources[1].at.constant;
  if (pattern & SWIZZLE_QUADS)
    return (MsValue){(lane & ~3U) | (pattern >> lane % 4 * 2 & 3)};
  return (MsValue){(lane & 32) | (((lane & pattern) | pattern >> 5) ^ pattern >> 10) % 32};
}

static void swizzle(MsWave *wave, const MsAction *action) {
  permute(wave, action, 0, GIVE_ZERO, pick_by_pattern);
}

const MsSpecial ms_lane_specials[] = {
    {"V_READFIRSTLANE_B32", MS_DO_SPECIAL, 2, ms_decode_operands, read_first_lane},
    {"V_READLANE_B32 SI_RESTORE_S32_FROM_VGPR", MS_DO_SPECIAL, 3, ms_decode_operands, read_lane},
    {"V_WRITELANE_B32 SI_SPILL_S32_TO_VGPR", MS_DO_SPECIAL, 4, ms_decode_operands, write_lane},
    {"V_SET_INACTIVE_B32 V_SET_INACTIVE_B64", MS_DO_SPECIAL, 3, decode_set_inactive, set_inactive},
    {"V_PERMLANE16_B32 V_PERMLANEX16_B32", MS_DO_SPECIAL, 9, decode_permute, permute_rows},
    {"V_PERMLANE16_VAR_B32 V_PERMLANEX16_VAR_B32", MS_DO_SPECIAL, 7, decode_permute, permute_rows},
    {"V_PERMLANE64_B32", MS_DO_SPECIAL, 2, decode_permute, permute_halves},
    {"DS_BPERMUTE_B32", MS_DO_SPECIAL, 4, decode_permute, pull},
    {"DS_PERMUTE_B32", MS_DO_SPECIAL, 4, decode_permute, push},
    {"DS_SWIZZLE_B32", MS_DO_SPECIAL, 4, decode_swizzle, swizzle},
    {NULL},
};
