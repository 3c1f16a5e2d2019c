/* Applies an integer meaning: wraps or saturates its result, and follows undefined bits. */
#include "emulator/isa/ms-alu.h"

typedef struct {
  MsAlu alu;
  const MsOperation *operation;
  uint64_t signs[MS_MAX_SOURCES]; /* Each source's sign bit, or 0. */
  MsWide least, most;             /* Of the result's type. */
  bool saturates;
} Evaluator;

static inline MsWide widen(uint64_t bits, uint64_t sign) {
  return (MsWide)(bits ^ sign) - sign;
}

static inline MsWide call(Evaluator *evaluator, const uint64_t *s) {
  const uint64_t *signs = evaluator->signs;
  evaluator->alu.s3 = s[3];
  return evaluator->alu.meaning->integer(widen(s[0], signs[0]), widen(s[1], signs[1]),
                                         widen(s[2], signs[2]), &evaluator->alu);
}

/* Tries each source with its undefined bits all clear and all set, in every combination. */
static uint64_t undefined_bitwise(Evaluator *evaluator, const MsValue *s, uint64_t result) {
  uint32_t doubtful = 0;
  for (uint32_t i = 0; i < MS_MAX_SOURCES; i++)
    doubtful |= (s[i].undefined != 0) << i;
  uint64_t undefined = 0;
  uint32_t set = 0;
  do {
    uint64_t bits[MS_MAX_SOURCES];
    for (uint32_t i = 0; i < MS_MAX_SOURCES; i++)
      bits[i] = set >> i & 1 ? s[i].bits | s[i].undefined : s[i].bits & ~s[i].undefined;
    undefined |= (uint64_t)call(evaluator, bits) ^ result;
    set = (set - doubtful) & doubtful;
  } while (set);
  return undefined;
}

/* With its sign bit flipped, a signed number is in the order of an unsigned one. */
static bool comparison_is_open(const Evaluator *evaluator, const MsValue *s) {
  MsWide least[2], most[2];
  for (int i = 0; i < 2; i++) {
    uint64_t sign = evaluator->signs[i];
    least[i] = (MsWide)((s[i].bits ^ sign) & ~s[i].undefined) - sign;
    most[i] = least[i] + s[i].undefined;
  }
  uint64_t shared = ms_low_bits(ms_type_bits(evaluator->operation->types[1]));
  bool differ = (s[0].bits ^ s[1].bits) & ~(s[0].undefined | s[1].undefined) & shared;
  int possible = (least[0] < most[1] ? MS_LESS : 0) | (differ ? 0 : MS_EQUAL) |
                 (most[0] > least[1] ? MS_GREATER : 0);
  int predicate = evaluator->alu.meaning->predicate;
  return possible & predicate && possible & ~predicate;
}

static uint64_t undefined_result(Evaluator *evaluator, const MsValue *s, uint64_t result) {
  const MsMeaning *meaning = evaluator->alu.meaning;
  uint64_t any = 0;
  for (uint32_t i = 0; i < MS_MAX_SOURCES; i++) {
    if (s[i].undefined && evaluator->operation->types[i] & MS_TYPE_SELECTOR)
      return UINT64_MAX;
    any |= s[i].undefined;
  }
  if (meaning->predicate)
    return comparison_is_open(evaluator, s);
  if (evaluator->saturates || !(meaning->traits & (MS_BITWISE | MS_CARRIES)))
    return UINT64_MAX;
  return meaning->traits & MS_CARRIES ? any | -any : undefined_bitwise(evaluator, s, result);
}

static Evaluator evaluator_for(const MsOperation *operation) {
  const MsMeaning *meaning = operation->meaning;
  bool is_signed = meaning->result & MS_TYPE_SIGNED;
  MsWide most = ms_low_bits(ms_type_bits(meaning->result) - is_signed);
  Evaluator evaluator = {.alu = {meaning},
                         .operation = operation,
                         .least = is_signed ? -most - 1 : 0,
                         .most = most,
                         .saturates = operation->clamp || meaning->traits & MS_SATURATES};
  for (uint32_t i = 0; i < operation->n_sources; i++)
    if (operation->types[i] & MS_TYPE_SIGNED)
      evaluator.signs[i] = (uint64_t)1 << (ms_type_bits(operation->types[i]) - 1);
  return evaluator;
}

MsValue ms_alu_evaluate_integer(const MsOperation *operation, uint64_t lanes,
                                const MsValue *const *sources, MsValue *results) {
  Evaluator evaluator = evaluator_for(operation);
  uint64_t mask = ms_low_bits(ms_type_bits(operation->meaning->result));
  bool flags_overflow = operation->meaning->traits & MS_OVERFLOW;
  MsValue flags = {0};
  for (MS_EACH_LANE(lane, lanes)) {
    MsValue a = sources[0][lane], b = sources[1][lane], c = sources[2][lane], d = sources[3][lane];
    evaluator.alu.lane = lane;
    MsWide exact = call(&evaluator, (uint64_t[]){a.bits, b.bits, c.bits, d.bits});
    bool flag = evaluator.alu.flag;
    if (flags_overflow)
      flag = exact < evaluator.least || exact > evaluator.most;
    if (evaluator.saturates)
      exact = CLAMP(exact, evaluator.least, evaluator.most);
    flags.bits |= (uint64_t)flag << lane;
    results[lane] = (MsValue){exact & mask};
    if (a.undefined | b.undefined | c.undefined | d.undefined) {
      results[lane].undefined = undefined_result(&evaluator, (MsValue[]){a, b, c, d}, exact) & mask;
      flags.undefined |= (uint64_t)1 << lane;
    }
  }
  return flags;
}

/* One opcode serves signed and unsigned numbers, so this goes by the sources' magnitudes. Their sum
 * bounds a subtraction. */
bool ms_alu_may_overflow(const MsOperation *operation, uint64_t lanes,
                         const MsValue *const *sources) {
  const MsMeaning *meaning = operation->meaning;
  if (!meaning->integer || !(meaning->traits & (MS_CARRIES | MS_SCALES)) ||
      ms_type_bits(meaning->result) != 32)
    return false;
  Evaluator evaluator = evaluator_for(operation);
  for (MS_EACH_LANE(lane, lanes)) {
    uint64_t sizes[MS_MAX_SOURCES], sum = 0, undefined = 0;
    for (uint32_t i = 0; i < MS_MAX_SOURCES; i++) {
      MsWide value = widen(sources[i][lane].bits, evaluator.signs[i] ?: (uint64_t)1 << 31);
      sum += sizes[i] = (uint64_t)ABS(value);
      undefined |= sources[i][lane].undefined;
    }
    evaluator.alu.lane = lane;
    if (!undefined && (sum > INT32_MAX || call(&evaluator, sizes) > INT32_MAX))
      return true;
  }
  return false;
}
