/* An upper bound, from a signature, on the registers that a function returns its result in. */
#include "assembly/ms-asm-private.h"

enum {
  MAX_DEPTH = 8,
  MAX_COUNT = 1024, /* More than any convention returns in registers. */
  VECTOR_BITS = 128,
};

typedef struct {
  const char *at, *end;
  uint32_t word_bits;
} Parser;

static const MsAsmResults unknown = {UINT32_MAX, UINT32_MAX};

static uint32_t count_words(uint64_t bits, uint32_t word_bits) {
  return (uint32_t)MIN((bits + word_bits - 1) / word_bits, MAX_COUNT);
}

/* 0 for a word that is no type, such as an attribute. */
static uint32_t scalar_bits(MsSlice word, bool *is_float) {
  static const struct {
    const char *name;
    uint32_t bits;
  } floats[] = {{"half", 16},   {"bfloat", 16},   {"float", 32},
                {"double", 64}, {"x86_fp80", 96}, {"fp128", 128}};
  for (size_t i = 0; i < G_N_ELEMENTS(floats); i++)
    if ((*is_float = ms_slice_is(word, floats[i].name)))
      return floats[i].bits;
  uint32_t bits = 0;
  MsSlice digits = {word.start + 1, word.length - 1};
  if (*word.start == 'i' && ms_asm_take_number(&digits, &bits) && digits.length == 0)
    return bits;
  return ms_slice_is(word, "ptr") ? 64 : 0;
}

static MsSlice next_word(Parser *parser) {
  const char *start = parser->at;
  while (parser->at < parser->end && (g_ascii_isalnum(*parser->at) || *parser->at == '_'))
    parser->at++;
  parser->at += parser->at == start;
  return ms_slice(start, parser->at);
}

static MsAsmResults add(MsAsmResults sum, MsAsmResults part, uint32_t times) {
  if (sum.n_general == UINT32_MAX || part.n_general == UINT32_MAX)
    return unknown;
  times = MIN(times, MAX_COUNT);
  return (MsAsmResults){MIN(sum.n_general + part.n_general * times, MAX_COUNT),
                        MIN(sum.n_vector + part.n_vector * times, MAX_COUNT)};
}

/* Up to the bracket that closes what is open. Soft floats and split vectors count as general. */
static MsAsmResults read_types(Parser *parser, uint32_t depth, bool is_vector) {
  MsAsmResults sum = {0};
  uint32_t times = 1, number;
  while (parser->at < parser->end && depth < MAX_DEPTH) {
    MsSlice word = next_word(parser), digits = word;
    bool is_float;
    uint32_t bits = scalar_bits(word, &is_float);
    if (strchr("]>})", *word.start))
      return sum;
    if (*word.start == '%' || ms_asm_is_one_of(word, " vscale target x86_amx x86_mmx addrspace * "))
      return unknown;
    if (strchr("[<{(", *word.start)) {
      MsAsmResults inner = read_types(parser, depth + 1, *word.start == '<');
      sum = add(sum, inner, *word.start == '(' ? 0 : times);
    } else if (bits > 0 && is_vector && times > 1 && (times & (times - 1)) == 0 && bits >= 8) {
      MsAsmResults whole = {MIN(times, MAX_COUNT) * count_words(bits, parser->word_bits),
                            count_words((uint64_t)times * bits, VECTOR_BITS)};
      sum = add(sum, whole, 1);
    } else if (bits > 0) {
      sum = add(sum, (MsAsmResults){count_words(bits, parser->word_bits), is_float || is_vector},
                times);
    } else if (depth > 0 && ms_asm_take_number(&digits, &number)) {
      times = number;
    }
  }
  return depth == 0 ? sum : unknown;
}

MsAsmResults ms_asm_results(const MsAsmDialect *dialect, const char *signature) {
  const char *name = signature ? strchr(signature, '@') : NULL;
  if (!name)
    return unknown;
  Parser parser = {signature, name, dialect->is_wide ? 64 : 32};
  MsAsmResults results = read_types(&parser, 0, false);
  /* x86 also returns the address of a result in memory. */
  if (dialect->isa == MS_ISA_X86 && (strstr(name, "sret") || results.n_vector > 1))
    results.n_general = MAX(results.n_general, 1);
  return strstr(name, "swifterror") ? unknown : results;
}
