/* Up to 64 bits of a register in one lane, of which some may be undefined. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
  MS_MAX_LANES = 64
};

/* An undefined bit still has a value, picked at random. Where `undefined` is too cautious, as for a
 * product with zero, that value is the right one, so caution never raises an alarm. */
typedef struct {
  uint64_t bits;
  uint64_t undefined;
} MsValue;

typedef struct {
  uint32_t bits, undefined;
} MsWord;

static inline uint64_t ms_low_bits(uint32_t count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/* `count` is from 1 to 64. */
static inline int64_t ms_sign_extend(uint64_t bits, uint32_t count) {
  return (int64_t)(bits << (64 - count)) >> (64 - count);
}

static inline MsValue ms_value_field(MsValue value, uint32_t shift, uint32_t count) {
  return (MsValue){value.bits >> shift & ms_low_bits(count),
                   value.undefined >> shift & ms_low_bits(count)};
}

static inline MsValue ms_value_sign_extend(MsValue value, uint32_t count) {
  return (MsValue){ms_sign_extend(value.bits, count), ms_sign_extend(value.undefined, count)};
}

static inline MsValue ms_value_shift_left(MsValue value, uint32_t shift) {
  return (MsValue){value.bits << shift, value.undefined << shift};
}

static inline MsValue ms_value_not(MsValue a) {
  return (MsValue){~a.bits, a.undefined};
}

static inline MsValue ms_value_and(MsValue a, MsValue b) {
  uint64_t may_be_set = (a.bits | a.undefined) & (b.bits | b.undefined);
  return (MsValue){a.bits & b.bits, (a.undefined | b.undefined) & may_be_set};
}

static inline MsValue ms_value_or(MsValue a, MsValue b) {
  return ms_value_not(ms_value_and(ms_value_not(a), ms_value_not(b)));
}

static inline MsValue ms_value_xor(MsValue a, MsValue b) {
  return (MsValue){a.bits ^ b.bits, a.undefined | b.undefined};
}

/* The bits of `a` where `mask` is set, and of `b` elsewhere. */
static inline MsValue ms_value_blend(uint64_t mask, MsValue a, MsValue b) {
  return (MsValue){(a.bits & mask) | (b.bits & ~mask),
                   (a.undefined & mask) | (b.undefined & ~mask)};
}

/* One bit. */
static inline MsValue ms_value_is_nonzero(MsValue a) {
  return (MsValue){a.bits != 0, a.undefined && !(a.bits & ~a.undefined)};
}

/* The bits in which `after` is not one of the values that `before` allows. */
static inline uint64_t ms_value_conflict(MsValue before, MsValue after) {
  return (before.bits ^ after.bits) & ~before.undefined;
}

/* The lanes of every group of four that has one of `lanes`. */
static inline uint64_t ms_whole_quads(uint64_t lanes) {
  return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111111111111111) * 0xf;
}

/* 0 if there is none. */
static inline uint32_t ms_first_lane(uint64_t lanes) {
  return lanes ? (uint32_t)__builtin_ctzll(lanes) : 0;
}

/* The inside of a `for` over the bits that are set in `lanes`. */
#define MS_EACH_LANE(lane, lanes)                   \
  uint64_t lane##s_left = (lanes), lane;            \
  lane = ms_first_lane(lane##s_left), lane##s_left; \
  lane##s_left &= lane##s_left - 1
