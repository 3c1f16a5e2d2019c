/* Reads an instruction's sources as a lane sees them: through DPP, SDWA and the modifiers. */
#pragma once

#include "emulator/ms-wave.h"

/* Where each lane gets its first source from. */
typedef struct {
  uint64_t writers;          /* The lanes that are on, and that DPP lets write. */
  int8_t from[MS_MAX_LANES]; /* For each of them under DPP: a lane, or -1 to read zero. */
} MsRouting;

MsRouting ms_route(const MsWave *wave, const MsAction *action);

/* Rows have a value for each lane of the wave. */
void ms_read_row(const MsWave *wave, const MsLocation *at, uint32_t chunk, MsValue *row);
void ms_write_row(MsWave *wave, const MsLocation *at, uint32_t chunk, uint64_t lanes,
                  const MsValue *row);
/* Source `index`, as each of the routing's writers reads it. `permutes` says that it is a src0. */
void ms_fetch_row(const MsWave *wave, const MsAction *action, const MsRouting *routing,
                  uint32_t index, bool permutes, MsValue *row);
/* What a scalar gets of `row`: the first of `lanes`, undefined in bits on which they disagree. */
MsValue ms_row_to_scalar(const MsValue *row, uint64_t lanes);
/* The lowest bit of each of `lanes`, and zero for the others. */
MsValue ms_row_to_mask(const MsValue *row, uint64_t lanes);
extern const MsValue ms_zero_row[MS_MAX_LANES];

static inline MsValue ms_apply_modifiers(const MsActionSource *source, MsValue value) {
  if (source->part_bits) {
    value = ms_value_field(value, source->part_shift, source->part_bits);
    if (source->extends_sign)
      value = ms_value_sign_extend(value, source->part_bits);
  }
  if (source->bits == 0)
    return value;
  uint64_t sign = (uint64_t)1 << (source->bits - 1);
  if (source->absolute)
    value.bits &= ~sign;
  if (source->negated)
    value.bits ^= sign;
  return ms_value_field(value, 0, source->bits);
}

static inline MsValue ms_fetch(const MsWave *wave, const MsAction *action, const MsRouting *routing,
                               uint32_t index, uint32_t chunk, uint32_t lane) {
  const MsActionSource *source = &action->sources[index];
  if (source->is_mask)
    return ms_value_field(ms_wave_get(wave, &source->at, 0, lane), lane, 1);
  int from = index == 0 && action->dpp.present ? routing->from[lane] : (int)lane;
  return ms_apply_modifiers(source,
                            from < 0 ? (MsValue){0} : ms_wave_get(wave, &source->at, chunk, from));
}
