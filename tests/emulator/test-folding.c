/* The meanings of instructions against LLVM's constant folding. Each operation is compiled by llc
 * for unknown operands and emulated, and is folded by opt for the same operands as constants. */
#include "emulator/ms-run.h"
#include "ms-test.h"

#include <math.h>
#include <string.h>

#define INTEGERS "i8,i16,i32,i64,<2 x i16>"
#define WORDS "i32,i64"
#define FLOATS "half,float,double,<2 x half>,<2 x float>"
#define SCALARS "half,float,double"
#define CALL1(name) "%r = call $ @llvm." name "($ %a)"
#define CALL2(name) "%r = call $ @llvm." name "($ %a, $ %b)"
#define CALL3(name) "%r = call $ @llvm." name "($ %a, $ %b, $ %c)"
#define NESTED(inner, outer) \
  "%t = call $ @llvm." inner "($ %a, $ %b)\n%r = call $ @llvm." outer "($ %t, $ %c)"
#define CHOOSE(comparison) "%t = " comparison " $ %a, %b\n%r = select i1 %t, $ %a, $ %c"
#define WIDENED(extend, wide, code)                                                  \
  "%x = " extend " $ %a to " wide "\n%y = " extend " $ %b to " wide "\n%z = " extend \
  " $ %c to " wide "\n" code
#define OVERFLOWS(name)                                                                           \
  "%t = call {$, i1} @llvm." name ".with.overflow($ %a, $ %b)\n%s = extractvalue {$, i1} %t, 0\n" \
  "%o = extractvalue {$, i1} %t, 1\n%r = select i1 %o, $ %c, $ %s"

/* `code` makes %r from %a, %b and %c, for each of `types` in place of `$`. */
static const struct {
  const char *types, *code;
  const char *result; /* Its type, if that is another. */
} operations[] = {
    {INTEGERS, "%t = add $ %a, %b\n%r = add $ %t, %c"},
    {INTEGERS, "%r = sub $ %a, %b"},
    {INTEGERS, "%t = mul $ %a, %b\n%r = add $ %t, %c"},
    {WORDS, "%r = udiv $ %a, %b"},
    {"i8,i16,i32,i64", "%r = srem $ %a, %b"},
    {INTEGERS, "%t = and $ %b, splat(7)\n%s = shl $ %a, %t\n%r = add $ %s, %c"},
    {"i16,i32,i64", "%r = lshr $ %a, %b"},
    {"i8,<2 x i16>", "%t = and $ %b, splat(7)\n%r = lshr $ %a, %t"},
    {"i16,i32,i64", "%r = ashr $ %a, %b"},
    {"i8,<2 x i16>", "%t = and $ %b, splat(7)\n%r = ashr $ %a, %t"},
    {WORDS, "%t = xor $ %a, -1\n%s = and $ %t, %c\n%u = and $ %a, %b\n%r = or $ %s, %u"},
    {WORDS, "%t = xor $ %a, %b\n%s = xor $ %t, -1\n%r = or $ %s, %c"},
    {WORDS, "%t = lshr $ %a, 5\n%r = and $ %t, 511"},
    {WORDS, "%t = shl $ %a, 9\n%r = ashr $ %t, 14"},
    {"i32", "%t = shl $ 1, %a\n%s = add $ %t, -1\n%r = shl $ %s, %b"},
    {"i32", "%t = and $ %a, 16777215\n%s = lshr $ %b, 8\n%u = mul $ %t, %s\n%r = add $ %u, %c"},
    {"i32", "%t = ashr $ %a, 8\n%s = ashr $ %b, 16\n%r = mul $ %t, %s"},
    {"i16,i32", WIDENED("zext", "i64", "%t = mul i64 %x, %y\n%r = add i64 %t, %z"), "i64"},
    {"i16,i32", WIDENED("sext", "i64", "%t = mul i64 %x, %y\n%r = add i64 %t, %z"), "i64"},
    {INTEGERS, NESTED("smin", "smin")},
    {INTEGERS, NESTED("umax", "umax")},
    {INTEGERS, NESTED("smax", "smin")},
    {"i16,i32", NESTED("umin", "umax")},
    {"i16,i32", "%t = call $ @llvm.smax($ %a, $ -9)\n%r = call $ @llvm.smin($ %t, $ 60)"},
    {INTEGERS, CALL2("uadd.sat")},
    {INTEGERS, CALL2("ssub.sat")},
    {WORDS, OVERFLOWS("uadd")},
    {WORDS, OVERFLOWS("usub")},
    {WORDS, OVERFLOWS("smul")},
    {INTEGERS, "%r = call $ @llvm.abs($ %a, i1 false)"},
    {WORDS, "%r = call $ @llvm.ctlz($ %a, i1 false)"},
    {WORDS, "%r = call $ @llvm.cttz($ %a, i1 false)"},
    {WORDS, CALL1("ctpop")},
    {WORDS, CALL1("bitreverse")},
    {"i16,i32", CALL1("bswap")},
    {WORDS, CALL3("fshr")},
    {"i32", "%r = call $ @llvm.amdgcn.perm($ %a, $ %b, $ %c)"},
    {"i16,i32,i64", CHOOSE("icmp slt")},
    {"i16,i32,i64", CHOOSE("icmp uge")},
    {"<2 x i16>", "%r = shufflevector $ %a, $ %b, <2 x i32> <i32 1, i32 2>"},
    {FLOATS, "%r = fadd $ %a, %b"},
    {FLOATS, "%t = call $ @llvm.fabs($ %b)\n%r = fsub $ %a, %t"},
    {FLOATS, "%t = fneg $ %a\n%r = fmul $ %t, %b"},
    {"float,double", "%r = fdiv $ %a, %b"},
    {FLOATS, CALL3("fma")},
    {"float,double", CALL1("sqrt")},
    {FLOATS, NESTED("minnum", "minnum")},
    {SCALARS, NESTED("minnum", "maxnum")},
    {SCALARS, CALL2("maximum")},
    {SCALARS, CALL2("copysign")},
    {SCALARS, CALL1("floor")},
    {SCALARS, CALL1("ceil")},
    {SCALARS, CALL1("trunc")},
    {SCALARS, CALL1("roundeven")},
    {SCALARS, CALL1("round")},
    {SCALARS, CALL1("amdgcn.fract")},
    {SCALARS, "%r = call $ @llvm.ldexp($ %a, i32 -13)"},
    {SCALARS, "%t = call {$, i32} @llvm.frexp($ %a)\n%r = extractvalue {$, i32} %t, 0"},
    {SCALARS, "%t = call {$, i32} @llvm.frexp($ %a)\n%r = extractvalue {$, i32} %t, 1", "i32"},
    {SCALARS, "%t = call i1 @llvm.is.fpclass($ %a, i32 170)\n%r = zext i1 %t to i32", "i32"},
    {SCALARS, "%t = call i1 @llvm.is.fpclass($ %a, i32 796)\n%r = zext i1 %t to i32", "i32"},
    {SCALARS, CHOOSE("fcmp ult")},
    {SCALARS, CHOOSE("fcmp one")},
    {"half", WIDENED("fpext", "float", "%r = call float @llvm.fma(float %x, float %y, float %z)"),
     "float"},
    {"half,float", "%r = fpext $ %a to double", "double"},
    {"float,double", "%r = fptrunc $ %a to half", "half"},
    {"double", "%r = fptrunc $ %a to float", "float"},
    {SCALARS, "%r = fptosi $ %a to i32", "i32"},
    {SCALARS, "%r = fptoui $ %a to i64", "i64"},
    {"i8,i16,i32,i64", "%r = uitofp $ %a to float", "float"},
    {WORDS, "%r = sitofp $ %a to double", "double"},
    {"i16", "%r = sitofp $ %a to half", "half"},
    {"float", "%r = call <2 x half> @llvm.amdgcn.cvt.pkrtz($ %a, $ %b)", "<2 x half>"},
};

typedef struct {
  const char *element;
  uint32_t bits, count;
  uint32_t fraction_bits; /* 0 for an integer. */
} Type;

static Type parse_type(const char *name) {
  static const Type types[] = {
      {"i8", 8},           {"i16", 16},          {"i32", 32},          {"i64", 64},
      {"half", 16, 0, 10}, {"float", 32, 0, 23}, {"double", 64, 0, 52}};
  const Type *type = types;
  while (!strstr(name, type->element))
    type++;
  return (Type){type->element, type->bits, name[0] == '<' ? 2 : 1, type->fraction_bits};
}

static uint64_t random_bits(GRand *rand, uint32_t bits) {
  uint64_t any = (uint64_t)g_rand_int(rand) << 32 | g_rand_int(rand), top = ms_low_bits(bits - 1);
  uint64_t choices[] = {0, any % 8, any % 64, -(any % 3), top, top + 1, any >> any % 64, any, any};
  return choices[g_rand_int_range(rand, 0, G_N_ELEMENTS(choices))] & ms_low_bits(bits);
}

/* No NaN is signalling, since the IR leaves open what those give. */
static uint64_t random_element(GRand *rand, Type type) {
  if (!type.fraction_bits)
    return random_bits(rand, type.bits);
  uint64_t most = ms_low_bits(type.bits - 1 - type.fraction_bits);
  uint64_t exponent = g_rand_boolean(rand) ? most / 2 + g_rand_int_range(rand, -3, 12)
                                           : random_bits(rand, type.bits - 1 - type.fraction_bits);
  uint64_t fraction = random_bits(rand, type.fraction_bits);
  if (exponent == most && fraction)
    fraction |= (uint64_t)1 << (type.fraction_bits - 1);
  return (uint64_t)g_rand_boolean(rand) << (type.bits - 1) | exponent << type.fraction_bits |
         fraction;
}

typedef struct {
  uint64_t operands[3], expected;
  bool folded; /* It is not if the result is poison. */
} Sample;

typedef struct {
  char *code;
  Type result;
  GArray *samples;
} Subject;

static void subject_clear(void *data) {
  Subject *subject = data;
  g_free(subject->code);
  g_array_unref(subject->samples);
}

/* The body of a function from three i64 to `%out`, an i64. */
static char *make_body(const char *code, const char *type, const char *result) {
  GString *body = g_string_new(NULL);
  Type in = parse_type(type), out = parse_type(result);
  for (int name = 'a'; name <= 'c'; name++)
    g_string_append_printf(body,
                           "%%%c1 = zext i64 %%%c0 to i128\n%%%c2 = trunc i128 %%%c1 to i%u\n"
                           "%%%c = bitcast i%u %%%c2 to $\n",
                           name, name, name, name, in.bits * in.count, name, in.bits * in.count,
                           name);
  g_string_append_printf(body,
                         "%s\n%%r1 = bitcast %s %%r to i%u\n%%r2 = zext i%u %%r1 to i128\n"
                         "%%out = trunc i128 %%r2 to i64\n",
                         code, result, out.bits * out.count, out.bits * out.count);
  g_string_replace(body, "splat(7)", in.count > 1 ? "splat (i16 7)" : "7", 0);
  g_string_replace(body, "$", type, 0);
  return g_string_free(body, false);
}

static GArray *make_samples(GRand *rand, Type type) {
  GArray *samples = g_array_new(false, true, sizeof(Sample));
  g_array_set_size(samples, g_test_thorough() ? 400 : 40);
  for (uint32_t i = 0; i < samples->len; i++)
    for (uint32_t operand = 0; operand < 3; operand++)
      for (uint32_t element = 0; element < type.count; element++)
        g_array_index(samples, Sample, i).operands[operand] |= random_element(rand, type)
                                                               << element * type.bits;
  return samples;
}

static void fold(GArray *subjects) {
  g_autoptr(GString) ir = g_string_new("target triple = \"amdgcn\"\n");
  for (uint32_t s = 0; s < subjects->len; s++) {
    const Subject *subject = &g_array_index(subjects, Subject, s);
    g_string_append_printf(ir,
                           "define internal i64 @op%u(i64 %%a0, i64 %%b0, i64 %%c0) alwaysinline "
                           "{\n%sret i64 %%out\n}\n",
                           s, subject->code);
    for (uint32_t i = 0; i < subject->samples->len; i++) {
      const uint64_t *operands = g_array_index(subject->samples, Sample, i).operands;
      g_string_append_printf(ir, "define i64 @f%u.%u() {\n%%r = call i64 @op%u(", s, i, s);
      for (uint32_t operand = 0; operand < 3; operand++)
        g_string_append_printf(ir, "%si64 %" G_GINT64_FORMAT, operand ? ", " : "",
                               (int64_t)operands[operand]);
      g_string_append(ir, ")\nret i64 %r\n}\n");
    }
  }
  g_auto(MsTestRun) run =
      ms_test_run((const char *[]){"opt-22", "-S",
                                   "-passes=always-inline,instcombine<no-verify-fixpoint>", NULL},
                  ir->str, 300);
  g_assert_cmpstr(run.err, ==, "");
  g_autoptr(GRegex) regex =
      g_regex_new("@f(\\d+)\\.(\\d+)\\(\\).*\n  ret i64 (-?\\d+)", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, run.out, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_auto(GStrv) words = g_match_info_fetch_all(match);
    GArray *samples =
        g_array_index(subjects, Subject, g_ascii_strtoull(words[1], NULL, 10)).samples;
    Sample *sample = &g_array_index(samples, Sample, g_ascii_strtoull(words[2], NULL, 10));
    sample->expected = g_ascii_strtoll(words[3], NULL, 10);
    sample->folded = true;
  }
}

/* Without `-m thorough`, one in `stride`. */
static GArray *make_subjects(uint32_t first, uint32_t stride) {
  GArray *subjects = g_array_new(false, false, sizeof(Subject));
  g_array_set_clear_func(subjects, subject_clear);
  g_autoptr(GRand) rand = g_rand_new_with_seed(first);
  for (size_t i = 0, count = 0; i < G_N_ELEMENTS(operations); i++) {
    g_auto(GStrv) types = g_strsplit(operations[i].types, ",", -1);
    for (char **type = types; *type; type++) {
      const char *result = operations[i].result ? operations[i].result : *type;
      if (count++ % stride == first || g_test_thorough())
        g_array_append_vals(subjects,
                            &(Subject){make_body(operations[i].code, *type, result),
                                       parse_type(result), make_samples(rand, parse_type(*type))},
                            1);
    }
  }
  fold(subjects);
  return subjects;
}

/* A quiet NaN of the result's type may have any sign and payload. */
static uint64_t open_bits(Type type, uint64_t bits) {
  uint64_t open = 0, nan = ms_low_bits(type.bits - 1) & ~ms_low_bits(type.fraction_bits - 1);
  for (uint32_t at = 0; type.fraction_bits && at < type.count * type.bits; at += type.bits)
    if ((bits >> at & nan) == nan)
      open |= (ms_low_bits(type.bits) & ~nan) << at;
  return open;
}

static MsLocation argument(MsProgram *program, bool is_scalar, uint32_t word) {
  g_autofree char *name = g_strdup_printf("%cgpr%u", is_scalar ? 's' : 'v', word);
  return ms_storage_register(&program->storage, ms_amdgpu_register(name));
}

static uint32_t emulate(const MsFunction *function, const Subject *subject, bool is_scalar) {
  g_autoptr(MsProgram) program = ms_program_new(function);
  g_assert_cmpstr(program->refusal, ==, NULL);
  MsLocation words[6], result = argument(program, false, 0);
  result.bits = 64;
  for (uint32_t word = 0; word < G_N_ELEMENTS(words); word++)
    words[word] = argument(program, is_scalar, word);
  MsRun run;
  ms_run_init(&run, program);
  uint32_t count = 0;
  for (uint32_t i = 0; i < subject->samples->len; i++) {
    const Sample *sample = &g_array_index(subject->samples, Sample, i);
    ms_run_start(&run, (MsWaveInput){.goal = MS_NO_ID, .doubts_unknown = true}, 100000);
    for (uint32_t word = 0; word < G_N_ELEMENTS(words); word++)
      for (uint32_t lane = 0; lane < run.wave.n_lanes; lane++)
        ms_wave_set(&run.wave, &words[word], 0, lane,
                    (MsValue){sample->operands[word / 2] >> word % 2 * 32});
    ms_run_to_end(&run);
    MsValue value = ms_wave_get(&run.wave, &result, 0, 0);
    uint64_t wrong = ((value.bits ^ sample->expected) | value.undefined) &
                     ~open_bits(subject->result, sample->expected);
    count += sample->folded;
    if (sample->folded && wrong) {
      g_test_fail_printf(
          "%s, of 0x%" G_GINT64_MODIFIER "x, 0x%" G_GINT64_MODIFIER "x and 0x%" G_GINT64_MODIFIER
          "x, is wrong in bits 0x%" G_GINT64_MODIFIER "x",
          function->name, sample->operands[0], sample->operands[1], sample->operands[2], wrong);
      break;
    }
  }
  ms_run_clear(&run);
  return count;
}

static const char *const processors[] = {
    "gfx803",  "gfx900",  "gfx90a",  "gfx950",
    "gfx1030", "gfx1100", "gfx1200", "gfx1200 -mattr=+real-true16"};

static void test_processor(const void *data) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("opt-22"))
    return;
  const char *const *processor = data;
  g_autoptr(GArray) subjects = make_subjects(processor - processors, G_N_ELEMENTS(processors));
  g_autoptr(GString) ir = g_string_new(NULL);
  for (uint32_t i = 0; i < 2 * subjects->len; i++) {
    const char *in = i % 2 ? "i64 inreg" : "i64";
    g_string_append_printf(ir,
                           "define amdgpu_cs <2 x float> @f%u(%s %%a0, %s %%b0, %s %%c0) {\n%s"
                           "%%v = bitcast i64 %%out to <2 x float>\nret <2 x float> %%v\n}\n",
                           i, in, in, in, g_array_index(subjects, Subject, i / 2).code);
  }
  g_autofree char *cpu = g_strndup(*processor, strcspn(*processor, " "));
  uint32_t count = 0;
  for (const char *const *last = (const char *const[]){"amdgpu-isel", "branch-relaxation", NULL};
       *last; last++) {
    g_autofree char *options =
        g_strdup_printf("-x ir -mtriple=amdgcn -mcpu=%s -stop-after=%s", *processor, *last);
    g_auto(MsTestRun) run = ms_test_llc(options, ir->str, 300);
    g_assert_cmpstr(run.err, ==, "");
    g_autoptr(MsModule) module =
        ms_module_new_from_string("test.mir", run.out, &(MsTargetSpec){"amdgcn", cpu}, NULL);
    for (uint32_t i = 0; i < 2 * subjects->len; i++) {
      g_autoptr(MsFunction) function = ms_module_read_function(module, i, NULL);
      count += emulate(function, &g_array_index(subjects, Subject, i / 2), i % 2);
    }
  }
  g_test_message("%u results of %u operations", count, subjects->len);
  g_assert_cmpuint(count, >, 2 * subjects->len * g_array_index(subjects, Subject, 0).samples->len);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(processors); i++) {
    g_autofree char *path = g_strconcat("/folding/", processors[i], NULL);
    g_test_add_data_func(g_strdelimit(path, " ", '/'), &processors[i], test_processor);
  }
  return g_test_run();
}
