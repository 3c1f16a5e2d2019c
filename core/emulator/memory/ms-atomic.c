/* What each atomic operation computes. Floats round to nearest and keep denormals. */
#include "emulator/isa/ms-alu.h"
#include "emulator/isa/ms-fetch.h"

static MsValue compute_float(const char *name, MsNumberType type, MsValue a, MsValue b) {
  enum {
    DENORMALS_KEPT = 0xf0
  };
  MsMeaning meaning = *ms_meaning_find(name);
  bool compares = meaning.result == MS_B1;
  meaning.result = compares ? MS_B1 : type;
  MsOperation operation = {.meaning = &meaning, .n_sources = 2, .types = {type, type}};
  MsValue result;
  ms_alu_evaluate_real(&operation, (MsAluMode){.mode = DENORMALS_KEPT}, 1,
                       (const MsValue *[]){&a, &b, ms_zero_row, ms_zero_row}, &result);
  return result;
}

static MsValue apply_to_floats(const MsMemoryAccess *access, MsValue old, MsValue data,
                               MsValue other) {
  if (access->type != 'F') {
    MsValue sum = {0};
    for (uint32_t shift = 0; shift < 32; shift += 16) {
      MsValue half = compute_float("V_ADD_F32", access->type == 'B' ? MS_BF16 : MS_F16,
                                   ms_value_field(old, shift, 16), ms_value_field(data, shift, 16));
      sum = ms_value_xor(sum, ms_value_shift_left(half, shift));
    }
    return sum;
  }
  MsNumberType type = access->bytes == 8 ? MS_F64 : MS_F32;
  if (access->atomic != MS_ATOMIC_COMPARE_SWAP)
    return compute_float(access->atomic == MS_ATOMIC_ADD   ? "V_ADD_F32"
                         : access->atomic == MS_ATOMIC_MIN ? "V_MIN_F32"
                                                           : "V_MAX_F32",
                         type, old, data);
  MsValue equal = compute_float("V_CMP_EQ_F32", type, old, other), new = equal.bits ? data : old;
  return (MsValue){new.bits, equal.undefined ? UINT64_MAX : new.undefined};
}

static bool is_less(const MsMemoryAccess *access, uint64_t a, uint64_t b) {
  if (access->type == 'I')
    return ms_sign_extend(a, 8 * access->bytes) < ms_sign_extend(b, 8 * access->bytes);
  return a < b;
}

static uint64_t apply(const MsMemoryAccess *access, uint64_t old, uint64_t data, uint64_t other) {
  switch (access->atomic) {
  case MS_ATOMIC_COMPARE_SWAP:
    return old == other ? data : old;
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
    return is_less(access, data, old) ? data : old;
  case MS_ATOMIC_MAX:
    return is_less(access, old, data) ? data : old;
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

MsValue ms_atomic_apply(const MsMemoryAccess *access, MsValue old, MsValue data, MsValue other) {
  if (access->atomic == MS_ATOMIC_SWAP)
    return data;
  if (access->type && access->type != 'I')
    return apply_to_floats(access, old, data, other);
  return (MsValue){apply(access, old.bits, data.bits, other.bits),
                   old.undefined | data.undefined | other.undefined ? UINT64_MAX : 0};
}
