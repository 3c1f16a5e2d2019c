#include "emulator/ms-arithmetic.h"

static MsValue select_value(MsValue unset, MsValue set, MsValue condition) {
  MsValue chosen = condition.bits ? set : unset;
  if (condition.undefined)
    chosen.undefined = unset.undefined | set.undefined | (unset.bits ^ set.bits);
  return chosen;
}

static MsValue evaluate_bitwise(MsVerb verb, MsValue a, MsValue b, MsValue c) {
  switch (verb) {
  case MS_VERB_NOT:
    return ms_value_not(a);
  case MS_VERB_AND:
    return ms_value_and(a, b);
  case MS_VERB_OR:
    return ms_value_or(ms_value_or(a, b), c);
  case MS_VERB_XOR:
    return ms_value_xor(ms_value_xor(a, b), c);
  case MS_VERB_NAND:
    return ms_value_not(ms_value_and(a, b));
  case MS_VERB_NOR:
    return ms_value_not(ms_value_or(a, b));
  case MS_VERB_XNOR:
    return ms_value_not(ms_value_xor(a, b));
  case MS_VERB_AND_NOT0:
    return ms_value_and(ms_value_not(a), b);
  case MS_VERB_AND_NOT1:
    return ms_value_and(a, ms_value_not(b));
  case MS_VERB_OR_NOT0:
    return ms_value_or(ms_value_not(a), b);
  case MS_VERB_OR_NOT1:
    return ms_value_or(a, ms_value_not(b));
  case MS_VERB_AND_OR:
    return ms_value_or(ms_value_and(a, b), c);
  case MS_VERB_BIT_INSERT:
    return ms_value_or(ms_value_and(a, b), ms_value_and(ms_value_not(a), c));
  case MS_VERB_SELECT:
    return select_value(a, b, c);
  default:
    return a;
  }
}

/* Wide enough for any product of two sources, signed or not, that matters. */
__extension__ typedef __int128 Wide;

static Wide widen(MsNumberType type, uint64_t bits) {
  if (type.letter == 'I')
    return ms_sign_extend(bits, type.bits);
  return bits & ms_low_bits(type.bits);
}

static uint64_t reverse_bits(uint64_t bits, uint32_t count) {
  uint64_t reversed = 0;
  for (uint32_t i = 0; i < count; i++)
    reversed = reversed << 1 | (bits >> i & 1);
  return reversed;
}

static uint64_t extract_bits(MsNumberType type, Wide value, uint32_t offset, uint32_t count) {
  return count ? widen((MsNumberType){type.letter, count}, value >> offset) : 0;
}

/* For the verbs that move or count bits. */
static uint64_t rearrange_bits(const MsOperation *operation, Wide a, uint64_t b, uint64_t c,
                               uint32_t lane) {
  uint32_t width = operation->result.bits, shift = b & (width - 1);
  switch (operation->verb) {
  case MS_VERB_SHIFT_LEFT:
  case MS_VERB_SHIFT_ADD:
    return ((uint64_t)a << shift) + c;
  case MS_VERB_SHIFT_OR:
    return (uint64_t)a << shift | c;
  case MS_VERB_SHIFT_RIGHT:
    return a >> shift;
  case MS_VERB_ADD_SHIFT:
    return (uint64_t)(a + b) << (c & (width - 1));
  case MS_VERB_BIT_EXTRACT:
    return extract_bits(operation->source, a, shift, c & (width - 1));
  case MS_VERB_BIT_CLEAR:
    return a & ~((uint64_t)1 << shift);
  case MS_VERB_BIT_SET:
    return a | (uint64_t)1 << shift;
  case MS_VERB_BIT_IS_CLEAR:
    return ~a >> shift & 1;
  case MS_VERB_BIT_IS_SET:
    return a >> shift & 1;
  case MS_VERB_BIT_REVERSE:
    return reverse_bits(a, width);
  case MS_VERB_COUNT_LOW_LANES:
    return __builtin_popcountll(a & ms_low_bits(lane)) + b;
  case MS_VERB_COUNT_HIGH_LANES:
    return __builtin_popcountll(a & ms_low_bits(lane) >> 32) + b;
  default:
    return __builtin_popcountll(a) + b;
  }
}

/* The exact result, before it is cut to its type. Only a product of 64-bit numbers wraps. */
static Wide evaluate_integer(const MsOperation *operation, Wide a, Wide b, Wide c, uint32_t lane) {
  bool has_third = operation->n_sources == 3;
  switch (operation->verb) {
  case MS_VERB_ADD:
    return a + b + c;
  case MS_VERB_SUB:
    return a - b - c;
  case MS_VERB_MUL:
  case MS_VERB_MAD:
    return (operation->source.bits < 64 ? a * b : (Wide)((uint64_t)a * (uint64_t)b)) + c;
  case MS_VERB_MUL_HIGH:
    return (uint64_t)a * (uint64_t)b >> 32;
  case MS_VERB_MIN:
    return MIN(MIN(a, b), has_third ? c : a);
  case MS_VERB_MAX:
    return MAX(MAX(a, b), has_third ? c : a);
  case MS_VERB_COMPARE:
    return a < b ? MS_LESS : a == b ? MS_EQUAL : MS_GREATER;
  default:
    return rearrange_bits(operation, a, b, c, lane);
  }
}

static Wide saturate(MsNumberType type, Wide exact) {
  Wide largest = ms_low_bits(type.bits - (type.letter == 'I'));
  return CLAMP(exact, type.letter == 'I' ? -largest - 1 : 0, largest);
}

static bool integer_flag(const MsOperation *operation, Wide exact, Wide a, Wide b) {
  switch (operation->verb) {
  case MS_VERB_ADD:
  case MS_VERB_SUB:
    return widen(operation->result, exact) != exact;
  case MS_VERB_MIN:
    return a < b;
  case MS_VERB_MAX:
    return a > b;
  default:
    return widen(operation->result, exact) != 0;
  }
}

static MsOutcome evaluate_number(const MsOperation *operation, MsValue a, MsValue b, MsValue c,
                                 uint32_t lane, bool saturates) {
  MsOutcome outcome = {0};
  if (operation->source.letter == 'F' || operation->result.letter == 'F') {
    outcome.value.bits = ms_evaluate_float(operation, a.bits, b.bits, c.bits);
  } else {
    Wide x = widen(operation->source, a.bits), y = widen(operation->source, b.bits);
    Wide exact = evaluate_integer(operation, x, y, widen(operation->result, c.bits), lane);
    outcome.value.bits = saturates ? saturate(operation->result, exact) : exact;
    outcome.flag.bits = integer_flag(operation, exact, x, y);
  }
  if (operation->verb == MS_VERB_COMPARE)
    outcome.flag.bits = (outcome.value.bits & operation->predicate) != 0;
  if (a.undefined | b.undefined | c.undefined) {
    outcome.value.undefined = UINT64_MAX;
    outcome.flag.undefined = 1;
  }
  outcome.value = ms_value_field(outcome.value, 0, operation->result.bits);
  return outcome;
}

MsOutcome ms_evaluate(const MsOperation *operation, const MsValue *sources, uint32_t lane,
                      bool saturates) {
  MsValue a = sources[operation->reversed], b = sources[!operation->reversed], c = sources[2];
  if (operation->verb > MS_VERB_SELECT)
    return evaluate_number(operation, a, b, c, lane, saturates);
  MsValue value =
      ms_value_field(evaluate_bitwise(operation->verb, a, b, c), 0, operation->result.bits);
  return (MsOutcome){value, ms_value_is_nonzero(value)};
}
