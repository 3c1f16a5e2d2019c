/* What is known of the MODE register at a point, or what a stretch of code does to it. */
#pragma once

#include "stage/ms-step.h"

/* MODE.round_dp: the rounding mode for double and half precision. */
enum {
  MS_ROUND_SHIFT = 2,
  MS_ROUND_BITS = 3 << MS_ROUND_SHIFT
};

typedef enum {
  MS_ROUND_NEAREST_EVEN,
  MS_ROUND_UP,
  MS_ROUND_DOWN,
  MS_ROUND_TO_ZERO,
} MsRounding;

/* Each member is a set of MODE's bits.
 *
 * `known` and `value` are LLVM's Status. They look past a mode that the program chose for itself,
 * so that the choice stands until the pass has another reason to write. The other members keep the
 * truth apart from that pretence. */
typedef struct {
  uint32_t known;
  uint32_t value;
  uint32_t raised; /* On some path a 1, and not by the program's choice. */
  uint32_t chosen; /* On some path the program's choice. */
  uint32_t forced; /* Of a stretch of code: overwritten whatever it was entered with. */
} MsModeStatus;

static inline MsModeStatus ms_mode_set(uint32_t bits, uint32_t value) {
  value &= bits;
  return (MsModeStatus){.known = bits, .value = value, .raised = value, .forced = bits};
}

static inline MsModeStatus ms_mode_rounding(MsRounding rounding) {
  return ms_mode_set(MS_ROUND_BITS, (uint32_t)rounding << MS_ROUND_SHIFT);
}

/* `first`, followed by code that does `change`. */
static inline MsModeStatus ms_mode_then(MsModeStatus first, MsModeStatus change) {
  return (MsModeStatus){
      .known = first.known | change.known,
      .value = (first.value & ~change.known) | change.value,
      .raised = (first.raised & ~(change.known | change.chosen)) | change.raised,
      .chosen = (first.chosen & ~change.forced) | change.chosen,
      .forced = first.forced | change.forced,
  };
}

/* The lattice's meet: what holds where a path with `a` joins a path with `b`. */
static inline MsModeStatus ms_mode_meet(MsModeStatus a, MsModeStatus b) {
  uint32_t agreed = a.known & b.known & ~(a.value ^ b.value);
  return (MsModeStatus){.known = agreed,
                        .value = a.value & agreed,
                        .raised = a.raised | b.raised,
                        .chosen = a.chosen | b.chosen};
}

/* The bits to write to get from `have` to `need`; none if `have` will do. */
static inline MsModeStatus ms_mode_missing(MsModeStatus have, MsModeStatus need) {
  return ms_mode_set(need.known & (~have.known | (have.value ^ need.value)), need.value);
}

static inline bool ms_mode_satisfies(MsModeStatus have, MsModeStatus need) {
  return ms_mode_missing(have, need).known == 0;
}

/* LLVM's equality. */
static inline bool ms_mode_same_belief(MsModeStatus a, MsModeStatus b) {
  return a.known == b.known && a.value == b.value;
}

static inline bool ms_mode_same_rounding(MsModeStatus a, MsModeStatus b) {
  return (((a.known ^ b.known) | (a.value ^ b.value)) & MS_ROUND_BITS) == 0;
}

typedef struct {
  char text[96];
} MsModeName;

/* "RTZ", "RNE or RUP", "unknown", "own (RNE)". */
MsModeName ms_mode_name(MsModeStatus status);
MsTone ms_mode_tone(MsModeStatus status);
