/* Stack objects, constants and jump tables: reading them, and what a diff makes of them. */
#include "ms-diff-check.h"

#include "diff/ms-text-diff.h"
#include "llc/ms-dump.h"
#include "mir/ms-reg-mask.h"
#include "source/ms-source.h"
#include "stage/ms-operand-diff.h"

static void assert_objects(const MsFunction *function, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < function->objects.count; i++) {
    g_autofree char *name = ms_object_name(&function->objects.items[i]);
    g_autofree char *contents = ms_object_contents(&function->objects.items[i]);
    g_string_append_printf(text, "%s: %s\n", name, contents);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

/* `text` is a dump's body. */
static MsFunction *read_dump(const char *text) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"x86_64"});
  MsFunction *function = ms_dump_parse(&(MsDump){.body = text, .length = strlen(text)},
                                       &(MsDumpOrigin){.name = "f", .target = target}, NULL);
  g_assert_nonnull(function);
  return function;
}

static void test_read_mir(void) {
  g_autoptr(MsFunction) function =
      ms_test_read("name: f\n"
                   "jumpTable:\n  kind: block-address\n  entries:\n"
                   "    - id: 0\n      blocks: [ '%bb.1.a-b', '%bb.0', # %bb.7\n        '%bb.1' ]\n"
                   "    - id: 1\n      blocks:\n        - '%bb.0'\n"
                   "    - { blocks: [], id: 2 }\n"
                   "stack:\n"
                   "  - { id: 3, name: 'size: 9', type: spill-slot, offset: -8, size: 0x10,\n"
                   "      stack-id: sgpr-spill, callee-saved-register: '$sgpr30' }\n"
                   "  - id: 1\n    type: variable-sized\n    alignment: 4\n"
                   "fixedStack:\n  - {id: 0, size: 4, offset: 16, isImmutable: true}\n"
                   "constants:\n  - id: 0\n    value: i32 7 # seven\n"
                   "  - { id: 1, value: '<2 x i8> <i8 1, i8 2>', alignment: 2 }\n"
                   "body: |\n  bb.0:\n  bb.1:\n",
                   "gfx900");
  assert_objects(function, "%fixed-stack.0: size 4, offset 16, isImmutable true\n"
                           "%stack.1: variable-sized, align 4, offset 0\n"
                           "%stack.3: size 16, offset -8, spill-slot, stack-id sgpr-spill, "
                           "callee-saved-register $sgpr30\n"
                           "%const.0: i32 7\n"
                           "%const.1: <2 x i8> <i8 1, i8 2>, align 2\n"
                           "%jump-table.0: %bb.1, %bb.0, %bb.1\n"
                           "%jump-table.1: %bb.0\n"
                           "%jump-table.2: \n");
}

static void test_read_dump(void) {
  g_autoptr(MsFunction) function = read_dump("fi#-2: dead\n"
                                             "fi#-1: size=8, align=16, fixed, at location [SP+8]\n"
                                             "fi#0: id=1 dead\n"
                                             "fi#1: id=1 size=40, align=4, at location [SP]\n"
                                             "fi#2: variable sized, align=1, at location [SP-88]\n"
                                             "%jump-table.0: %bb.0 %bb.0\n"
                                             "cp#0: <i8 1, i8 2>, align=2\n"
                                             "bb.0:\nRET 0\n");
  assert_objects(function, "%fixed-stack.1: size 8, align 16, offset 8\n"
                           "%stack.1: size 40, align 4, offset 0, stack-id sgpr-spill\n"
                           "%stack.2: variable-sized, align 1, offset -88\n"
                           "%const.0: <i8 1, i8 2>, align 2\n"
                           "%jump-table.0: %bb.0, %bb.0\n");
}

#define LOAD(reg, from) "$" reg " = MOV32rm " from "\n"
#define SLOT(number, size) "fi#" number ": size=" size ", align=4, at location [SP]\n"
#define SWITCH(a, b, c)                                                                        \
  "bb." a ":\nsuccessors: %bb." b ", %bb." c "\nJMP64m %jump-table.0\nbb." b ":\nRET 1\nbb." c \
  ":\nRET 2\n"
#define CALL(mask) "bb.0:\nCALL64pcrel32 @g, <regmask " mask ">\n"

static void test_diffs(void) {
  static const struct {
    const char *before;
    const char *after;
    const char *counts;
    const char *text; /* Part of the text diff. */
  } cases[] = {
      {"cp#0: 2.5, align=8\nbb.0:\n" LOAD("eax", "%const.0"),
       "cp#0: -7.25, align=8\nbb.0:\n" LOAD("eax", "%const.0"), "~1 o1",
       "+   $eax = MOV32rm %const.0  ; %const.0: 2.5 → -7.25\n"},
      {"cp#0: 1, align=4\ncp#1: 2, align=4\nbb.0:\n" LOAD("eax", "%const.0")
           LOAD("ebx", "%const.1"),
       "cp#0: 2, align=4\ncp#1: 1, align=4\nbb.0:\n" LOAD("eax", "%const.1")
           LOAD("ebx", "%const.0"),
       "", ""},
      {"cp#0: 1, align=4\ncp#1: 2, align=4\nbb.0:\n" LOAD("eax", "%const.0") "NEG32r %const.1\n",
       "cp#0: 2, align=4\ncp#1: 1, align=4\nbb.0:\n" LOAD("eax", "%const.0") "NEG32r %const.1\n",
       "~2", "; %const.1: 2 → 1\n"},
      {"cp#0: 1, align=4\nbb.0:\n" LOAD("eax", "%const.0"),
       "cp#0: 5, align=4\ncp#1: 1, align=4\nbb.0:\n" LOAD("ebx", "%const.0")
           LOAD("eax", "%const.1"),
       "+1 o1", "+ %const.0: 5, align 4\n"},
      {"cp#0: 1, align=4\nbb.0:\n", "cp#0: 1, align=16\nbb.0:\n", "o1",
       "+ %const.0: 1, align 16\n"},
      {"cp#0: <i8 1, i8 1>, align=2\nbb.0:\n" LOAD("ax", "%const.0"),
       "cp#0: splat (i8 1), align=2\nbb.0:\n" LOAD("ax", "%const.0"), "", ""},
      {"cp#0: <i8 1, i8 12>, align=2\nbb.0:\n", "cp#0: splat (i8 1), align=2\nbb.0:\n", "o1",
       "splat"},
      {"%jump-table.0: %bb.1 %bb.2\n" SWITCH("0", "1", "2"),
       "%jump-table.0: %bb.2 %bb.1\n" SWITCH("0", "1", "2"), "~1 o1",
       "; %jump-table.0: [0] %bb.1 → %bb.2, [1] %bb.2 → %bb.1\n"},
      {"%jump-table.0: %bb.1 %bb.2\n" SWITCH("0", "1", "2"),
       "%jump-table.0: %bb.2 %bb.1\n" SWITCH("0", "2", "1"), "", ""},
      {"%jump-table.0: %bb.1 %bb.2\n" SWITCH("0", "1", "2"),
       "%jump-table.0: %bb.1 %bb.2\n" SWITCH("0", "2", "1"), "~1 o1", "other blocks"},
      {"%jump-table.0: %bb.1 %bb.1 %bb.2\n" SWITCH("0", "1", "2"),
       "%jump-table.0: %bb.3 %bb.4 %bb.4\n" SWITCH("0", "3", "4"), "~1 o1",
       "; %jump-table.0: [1] %bb.1 → %bb.4\n"},
      {SLOT("0", "4") "bb.0:\n" LOAD("eax", "%stack.0"),
       SLOT("0", "8") "bb.0:\n" LOAD("eax", "%stack.0"), "o1",
       "- %stack.0: size 4, align 4, offset 0\n+ %stack.0: size 8, align 4, offset 0\n"},
      {SLOT("0", "4") SLOT("1", "8") "bb.0:\n" LOAD("eax", "%stack.0"),
       SLOT("0", "8") SLOT("1", "4") "bb.0:\n" LOAD("eax", "%stack.1"), "", ""},
      {SLOT("0", "4") SLOT("1", "8") "bb.0:\n", "fi#0: dead\n" SLOT("1", "8") "bb.0:\n", "o1",
       "- %stack.0: size 4"},
      {SLOT("-1", "4") "bb.0:\n", SLOT("-2", "8") SLOT("-1", "4") "bb.0:\n", "o1",
       "+ %fixed-stack.0: size 8"},
      {CALL("$fp $wzr $b8 $b9 and 55 more..."), CALL("$fp $wzr $wzr_hi $b8 and 92 more..."), "",
       ""},
      {CALL("$fp $b8 and 55 more..."), CALL("$fp $b8 and 75 more..."), "~1", "75 more"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].after);
    g_autoptr(MsFunction) before = read_dump(cases[i].before);
    g_autoptr(MsFunction) after = read_dump(cases[i].after);
    g_autoptr(MsStage) stage = ms_check_diff(before, after);
    g_autofree char *counts = ms_counts_text(&stage->counts);
    g_assert_cmpstr(counts, ==, cases[i].counts);
    g_autoptr(GString) text = g_string_new(NULL);
    ms_text_diff_print(text, stage, true, NULL);
    g_assert_nonnull(strstr(text->str, cases[i].text));
    g_assert_true(ms_stage_differs(stage, true) == (text->len > 0));
    g_assert_true(!stage->counts.objects || g_str_equal(stage->steps[0].rule, "objects"));
  }
}

static void test_constant_spellings(void) {
  static const struct {
    const char *one, *other; /* A value with a type is from MIR, and one without from a dump. */
    bool same;
  } cases[] = {
      {"float 0x3FB99999A0000000", "float f0x3DCCCCCD", true},
      {"float 0x3FB99999A0000000", "float 1.000000e-01", true},
      {"float 0x3FB99999A0000000", "float f0x3DCCCCCE", false},
      {"float 0x7FFFFFFFE0000000", "float f0x7FFFFFFF", true},
      {"float 0x7FF8000000000000", "float f0x7FC00001", false},
      {"float 0xFFF8000000000000", "float +qnan", false},
      {"double 0x7FF0000000000000", "double +inf", true},
      {"double 0.0", "double -0.0", false},
      {"half 0xH3C00", "half 1.0", true},
      {"bfloat 0xR3F80", "bfloat f0x3F80", true},
      {"0x3FB99999A0000000", "f0x3DCCCCCD", true},
      {"0x3FB999999999999A", "f0x3DCCCCCD", false},
      {"2.500000e+00", "float f0x40200000", true},
      {"9007199254740993", "9007199254740992", false},
      {"0xK3FFF8000000000000000", "0xK3FFF8000000000000001", false},
      {"<2 x float> <float 1.0, float f0x3F800000>", "<2 x float> splat (float 1.000000e+00)",
       true},
      {"<2 x i8> <i8 0, i8 0>", "<2 x i8> zeroinitializer", true},
      {"<1 x i8> <i8 0>", "<1 x i8> zeroinitializer", true},
      {"<2 x i8> <i8 1, i8 0>", "<2 x i8> zeroinitializer", false},
      {"<2 x float> splat (float 0.0)", "<2 x float> zeroinitializer", true},
      {"<2 x float> splat (float -0.0)", "<2 x float> zeroinitializer", false},
      {"[9 x i8] c\" float 1 \"", "[9 x i8] c\" float 1. \"", false},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s, %s", cases[i].one, cases[i].other);
    MsObject pair[2];
    for (uint32_t side = 0; side < G_N_ELEMENTS(pair); side++) {
      const char *value = side ? cases[i].other : cases[i].one;
      pair[side] = (MsObject){.kind = MS_OBJECT_CONSTANT,
                              .number = side,
                              .from_dump = !strchr(value, ' '),
                              .alignment = 4,
                              .value = value};
    }
    g_autoptr(MsArena) arena = ms_arena_new();
    const MsObject *read = ms_objects_new(arena, pair, G_N_ELEMENTS(pair)).items;
    g_assert_true(g_str_equal(read[0].plain_value, read[1].plain_value) == cases[i].same);
  }
}

static void test_inserted_operand(void) {
  g_autoptr(MsFunction) function =
      read_dump("bb.0:\n$eax = A $ecx, $ebx\n$eax = B $ebx, $edx, $ebx\n");
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  const MsInstr *const *instrs = function->blocks[0]->instrs;
  static const uint8_t expected[] = {MS_OPERAND_SAME, MS_OPERAND_DIFFERENT, MS_OPERAND_DIFFERENT,
                                     MS_OPERAND_SAME};
  uint8_t changes[sizeof expected];
  ms_diff_operands(stage, instrs[0], instrs[1], true, changes);
  g_assert_cmpmem(changes, sizeof changes, expected, sizeof expected);
}

static void test_masks(void) {
  g_assert_true(ms_reg_masks_agree("<regmask $x1 $x8>", "<regmask $vlenb $x0 $x1 $x8 $x8_x9>"));
  g_assert_true(ms_reg_masks_agree("<regmask $x1 $x8>", "<regmask $x1 $x1_h and 9 more...>"));
  g_assert_false(ms_reg_masks_agree("<regmask $x1 $x8>", "<regmask $x1 $x8 $x9>"));
  g_assert_false(ms_reg_masks_agree("<regmask $x1 and 2 more...>", "<regmask $x2 and 2 more...>"));
  g_assert_false(ms_reg_masks_agree("<regmask>", "<regmask $x1>"));
  g_assert_false(ms_reg_masks_agree("csr_64", "csr_64_rt_allregs"));
}

/* llc is the oracle: what it dumps and what it writes as MIR are the same objects. */
static void test_both_dialects(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *ir = NULL;
  g_assert_true(g_file_get_contents(ms_test_file("diff", "objects.ll"), &ir, NULL, NULL));
  g_auto(MsTestRun) run =
      ms_test_run((const char *[]){"llc-22", "-stop-after=prologepilog",
                                   "-print-after=prologepilog", "-o", "-", NULL},
                  ir, 30);
  g_autoptr(MsFunction) written = ms_test_read(run.out, NULL);
  g_autofree char *log = g_build_filename(ms_test_folder(), "f.log", NULL);
  g_assert_true(g_file_set_contents(log, run.err, -1, NULL));
  g_autoptr(MsSource) source = ms_source_open(log, &(MsSourceOptions){0}, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  g_autoptr(MsFunction) dumped = ms_source_read_function(source, 0, 0, NULL);

  uint32_t kinds = 0;
  for (uint32_t i = 0; i < dumped->objects.count; i++)
    kinds |= 1U << dumped->objects.items[i].kind;
  g_assert_cmpuint(kinds, ==, 15);
  g_autoptr(MsStage) stage = ms_check_diff(written, dumped);
  g_assert_cmpuint(stage->counts.objects, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/objects/read-mir", test_read_mir);
  g_test_add_func("/objects/read-dump", test_read_dump);
  g_test_add_func("/objects/diffs", test_diffs);
  g_test_add_func("/objects/constant-spellings", test_constant_spellings);
  g_test_add_func("/objects/inserted-operand", test_inserted_operand);
  g_test_add_func("/objects/masks", test_masks);
  g_test_add_func("/objects/both-dialects", test_both_dialects);
  return g_test_run();
}
