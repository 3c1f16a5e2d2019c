/* What each atomic operation computes. Floats round to nearest and keep denormals. */
#include "emulator/memory/ms-effect.h"

#include <math.h>

typedef union {
  uint32_t bits;
  float value;
} Single;

typedef union {
  uint64_t bits;
  double value;
} Double;

static double to_number(const MsAccess *access, uint64_t bits) {
  return access->bytes == 4 ? (Single){bits}.value : (Double){bits}.value;
}

static MsValue add_floats(const MsAccess *access, uint64_t a, uint64_t b) {
  double sum = to_number(access, a) + to_number(access, b);
  uint64_t quiet_nan = access->bytes == 4 ? 0x7fc00000 : 0x7ff8000000000000;
  if (isnan(sum))
    return (MsValue){quiet_nan, ~quiet_nan};
  return (MsValue){access->bytes == 4 ? (Single){.value = (float)sum}.bits
                                      : (Double){.value = sum}.bits};
}

static bool is_less(const MsAccess *access, uint64_t a, uint64_t b) {
  if (access->type == 'F')
    return to_number(access, a) < to_number(access, b);
  if (access->type == 'I')
    return ms_sign_extend(a, 8 * access->bytes) < ms_sign_extend(b, 8 * access->bytes);
  return a < b;
}

static uint64_t apply(const MsAccess *access, uint64_t old, uint64_t data, uint64_t other) {
  bool is_float = access->type == 'F', holds_nan = is_float && isnan(to_number(access, old));
  switch (access->atomic) {
  case MS_ATOMIC_COMPARE_SWAP:
    return (is_float ? to_number(access, old) == to_number(access, other) : old == other) ? data
                                                                                          : old;
  case MS_ATOMIC_ADD:
    return old + data;
  case MS_ATOMIC_SUB:
    return old - data;
  case MS_ATOMIC_REVERSE_SUB:
    return data - old;
  case MS_ATOMIC_CLAMPED_SUB:
    return old >= data ? old - data : 0;
  case MS_ATOMIC_CONDITIONAL_SUB:
    return old >= data ? old - data : old;
  case MS_ATOMIC_MIN:
    return holds_nan || is_less(access, data, old) ? data : old;
  case MS_ATOMIC_MAX:
    return holds_nan || is_less(access, old, data) ? data : old;
  case MS_ATOMIC_AND:
    return old & data;
  case MS_ATOMIC_OR:
    return old | data;
  case MS_ATOMIC_XOR:
    return old ^ data;
  case MS_ATOMIC_MASK_OR:
    return (old & ~data) | other;
  case MS_ATOMIC_INCREMENT:
    return old >= data ? 0 : old + 1;
  case MS_ATOMIC_DECREMENT:
    return old == 0 || old > data ? data : old - 1;
  default:
    return data;
  }
}

MsValue ms_atomic_apply(const MsAccess *access, MsValue old, MsValue data, MsValue other) {
  if (access->atomic == MS_ATOMIC_SWAP)
    return data;
  MsValue new = access->atomic == MS_ATOMIC_ADD && access->type == 'F'
                    ? add_floats(access, old.bits, data.bits)
                    : (MsValue){apply(access, old.bits, data.bits, other.bits)};
  if (old.undefined | data.undefined | other.undefined)
    new.undefined = UINT64_MAX;
  return new;
}
