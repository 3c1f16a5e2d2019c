/* The registers of a wave, and the instructions that compute with them. */
#pragma once

#include "emulator/memory/ms-memory.h"
#include "emulator/ms-program.h"
#include "emulator/ms-value.h"

/* Where the latest load, store or atomic went. */
typedef struct {
  uint64_t lanes;
  uint64_t blind;               /* Those whose address is undefined. */
  uint32_t word_stride;         /* From one word to the next: more than 4 in a swizzled buffer. */
  uint8_t spaces[MS_MAX_LANES]; /* MsSpace */
  uint32_t room[MS_MAX_LANES];  /* The bytes from there to the end of the buffer. */
  uint64_t addresses[MS_MAX_LANES];
} MsAccessed;

struct MsWave {
  const MsProgram *program;
  MsWaveInput input;
  uint32_t n_lanes;
  uint64_t exec;            /* The lanes that are on: $exec as the current action found it. */
  uint64_t noise;           /* Mixed into undefined values. */
  uint64_t live;            /* The lanes that no kill has ended. */
  MsValue tested;           /* The scalar result by which SCC was last set. */
  bool ended;               /* Whether it has halted, or its last lane has been killed. */
  bool may_have_overflowed; /* As a signed number. Only watched for two compilers. */
  uint8_t index_mode; /* A bit for each operand of a vector instruction that M0 is added to. */
  MsWord (*cells)[MS_MAX_LANES];
  uint32_t *counters;
  GHashTable *made_up; /* A hash for each time an unknown instruction ran, without doubts. */
  const MsWave *peer;  /* The one that it is compared with, or NULL. */
  MsValue (*moved)[MS_MAX_LANES]; /* Room for all that one move reads. */
  uint64_t first_exec;
  MsMemory memory;
  MsAccessed accessed;
};

/* The program must not gain cells afterwards. */
void ms_wave_init(MsWave *wave, const MsProgram *program);
void ms_wave_clear(MsWave *wave);
/* Gives physical registers the world's values, and makes virtual ones undefined. */
void ms_wave_reset(MsWave *wave, MsWorld *world);
/* In bytes of one lane. */
uint32_t ms_wave_stack_pointer(const MsWave *wave);
/* Takes up a new value of $exec. Returns false if some of it was undefined, which it is no more. */
bool ms_wave_load_exec(MsWave *wave);

/* Runs an action that is not control flow. */
void ms_wave_execute(MsWave *wave, const MsAction *action);
/* The same for one of MS_DO_UNKNOWN. */
void ms_wave_execute_unknown(MsWave *wave, const MsAction *action);

/* The 64 bits of `at` from 64 * `chunk` on. A scalar is the same in every lane. */
static inline MsValue ms_wave_get(const MsWave *wave, const MsLocation *at, uint32_t chunk,
                                  uint32_t lane) {
  if (64 * chunk >= at->bits)
    return (MsValue){0};
  uint32_t count = at->bits - 64 * chunk;
  MsValue value = {0};
  if (at->kind != MS_LOCATION_CONSTANT) {
    uint32_t cell = at->cell + 2 * chunk, column = at->kind == MS_LOCATION_VECTOR ? lane : 0;
    MsWord low = wave->cells[cell][column], high = count > 32 ? wave->cells[cell + 1][column] : low;
    value = (MsValue){low.bits | (uint64_t)high.bits << 32,
                      low.undefined | (uint64_t)high.undefined << 32};
  }
  value.bits ^= at->constant;
  if (at->undefined)
    value = (MsValue){value.bits ^ (at->constant ? wave->noise : 0), UINT64_MAX};
  if (at->kind == MS_LOCATION_BOOLEAN)
    value.undefined |= ~wave->exec;
  return ms_value_field(value, at->shift, count);
}

static inline void ms_word_set(MsWord *word, uint32_t mask, MsValue value) {
  word->bits = (word->bits & ~mask) | (value.bits & mask);
  word->undefined = (word->undefined & ~mask) | (value.undefined & mask);
}

static inline void ms_wave_set(MsWave *wave, const MsLocation *at, uint32_t chunk, uint32_t lane,
                               MsValue value) {
  if (at->kind == MS_LOCATION_CONSTANT || 64 * chunk >= at->bits)
    return;
  uint32_t cell = at->cell + 2 * chunk, column = at->kind == MS_LOCATION_VECTOR ? lane : 0;
  uint64_t mask = ms_low_bits(at->bits - 64 * chunk);
  if (at->kind == MS_LOCATION_BOOLEAN)
    mask &= wave->exec;
  ms_word_set(&wave->cells[cell][column], mask << at->shift, ms_value_shift_left(value, at->shift));
  if (mask >> 32)
    ms_word_set(&wave->cells[cell + 1][column], mask >> 32, ms_value_field(value, 32, 32));
}

/* For a lane mask or any other scalar of up to 64 bits. */
static inline MsValue ms_wave_get_scalar(const MsWave *wave, const MsLocation *at) {
  return ms_wave_get(wave, at, 0, ms_first_lane(wave->exec));
}

static inline void ms_wave_set_scalar(MsWave *wave, const MsLocation *at, MsValue value) {
  ms_wave_set(wave, at, 0, 0, value);
}
