/* The reader of LLVM IR. opt is the oracle: what is printed back must be the same module to it. */
#include "ms-test-ir.h"

#include "analysis/ms-switch.h"
#include "base/ms-error.h"
#include "mir/body/ms-successors.h"
#include "mir/ms-printer.h"

static MsFunction *read_form(const char *name) {
  g_autofree char *module = ms_test_source_read(ms_test_file("ir", "data", "forms.ll"));
  g_autofree char *pattern = g_strdup_printf("^define .*@%s\\((?s:.*)", name);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_assert_true(g_regex_match(regex, module, 0, &match));
  g_autofree char *text = g_match_info_fetch(match, 0);
  g_autoptr(GError) error = NULL;
  MsFunction *function = ms_test_ir_read(text, &error);
  g_assert_no_error(error);
  return function;
}

/* "a>b,c b>" */
static void assert_graph(const MsFunction *function, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    g_string_append_printf(text, "%s%s>", b ? " " : "", block->label);
    for (uint32_t i = 0; i < block->n_successors; i++)
      g_string_append_printf(text, "%s%s", i ? "," : "",
                             ms_function_block(function, block->successors[i].block)->label);
    g_assert_cmpuint(ms_fall_through(function, b), ==, MS_NO_ID);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

/* The opcode, and each operand. */
static void assert_row(const MsFunction *function, uint32_t block, uint32_t row,
                       const char *expected) {
  const MsInstr *instr = function->blocks[block]->instrs[row];
  g_autoptr(GString) text = g_string_new(instr->opcode);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    g_autofree char *operand = ms_operand_to_string(&instr->operands[i]);
    g_string_append_printf(text, "|%s", operand);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void assert_conditions(const MsFunction *function, uint32_t block, const char *expected) {
  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  g_auto(GStrv) cases = ms_switch_cases(function, graph, block);
  g_autofree char *text = g_strjoinv("|", cases);
  g_assert_cmpstr(text, ==, expected);
}

static void test_types_are_no_values(void) {
  g_autoptr(MsFunction) function = read_form("cases");
  assert_row(function, 0, 0, "alloca|%3");
  assert_row(function, 0, 1, "getelementptr|%4|%1|0|1");
  assert_row(function, 0, 2, "load|%5|%4");
  assert_row(function, 0, 3, "call|@takes|%3|%5");
  assert_row(function, 3, 0,
             "phi|%9|<float 1.0, float -2.5e+01>|%6|zeroinitializer|%7|poison|%2|poison|%2");
  assert_row(function, 3, 1, "llvm.fabs.v2f32|%10|%9");
  assert_row(function, 3, 2, "add|%11|170141183460469231731687303715884105727|1");
}

static void test_edges(void) {
  g_autoptr(MsFunction) cases = read_form("cases");
  assert_graph(cases, "%2>%8,%6,%7 %6>%8 %7>%8 %8>");
  assert_conditions(cases, 0, "default|1–3, 9|-7");

  g_autoptr(MsFunction) throws = read_form("throws");
  assert_graph(throws, "entry>cleanup,catch cleanup>cleanup,done catch> done>");
  assert_conditions(throws, 1, "true|false");
  g_assert_true(ms_block_is_landing_pad(throws->blocks[2]));
  g_assert_cmpuint(ms_function_count_instrs(throws), ==, 6);

  g_autoptr(MsFunction) jumps = read_form("jumps");
  assert_graph(jumps, "%0>left,\"a b;c\" left>left,\"a b;c\" \"a b;c\">");
  assert_row(jumps, 0, 0, "call");
}

static void test_by_hand(void) {
  g_autoptr(MsFunction) function = ms_test_ir_read(
      "define i32 @f(i32,\n    i32)\n{\n\tbr label %3 ; on\n\n%4   =  add i32 %0,\t%1\n"
      "br label %x\nx: ret i32 %4 }",
      NULL);
  assert_graph(function, "%2>%3 %3>x x>");
  assert_row(function, 1, 0, "add|%4|%0|%1");
}

static void test_places_and_records(void) {
  g_autoptr(MsFunction) function =
      ms_test_ir_read("#dbg_value(i32 %a, !3, !DIExpression(DW_OP_plus_uconst, 4), !9)\n"
                      "ret void, !dbg !9, !x !2 ; a.h:3:9 @[ a.c:20:5 ]\n",
                      NULL);
  const MsInstr *const *rows = function->blocks[0]->instrs;
  g_assert_true(ms_instr_is(rows[0], MS_OPCODE_DEBUG));
  g_assert_null(rows[0]->trailer);
  g_assert_cmpstr(rows[1]->trailer, ==, ", !dbg !9, !x !2");
  g_assert_cmpuint(rows[1]->loc->inlined_at->line, ==, 20);
}

static void test_errors(void) {
  static const struct {
    const char *text, *message;
    uint32_t line;
  } cases[] = {
      {"%a = load i32, ptr %p,\nalign 4\n", "expected an instruction", 2},
      {"ret void\nx:\nbr label %y\n", "there is no block y", 3},
      {"%a = add i8 1, 2\n%a = add i8 1, 2\n", "defined twice", 2},
      {"switch i8 0, label %a [\ni8 1, label %a\n", "not closed", 1},
      {"call void @\"f()\n", "not closed", 1},
      {"ret void)\n", "closes nothing", 1},
      {"define void @f()\n", "no body", 1},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_test_ir_read(cases[i].text, &error));
    ms_assert_contains(error->message, cases[i].message);
    g_assert_cmpuint(ms_error_get_place(error)->line, ==, cases[i].line);
  }
}

/* The module with each function as the reader and the printer leave it. */
static char *reprint(const char *module) {
  GString *out = g_string_new(NULL);
  for (const char *start; (start = strstr(module, "\ndefine "));) {
    g_string_append_len(out, module, ++start - module);
    g_autoptr(GError) error = NULL;
    module = strstr(start, "\n}\n") + strlen("\n}\n") - 1;
    g_autofree char *text = g_strndup(start, (size_t)(module - start));
    g_autoptr(MsFunction) function = ms_test_ir_read(text, &error);
    g_assert_no_error(error);
    ms_print_function(out, function);
  }
  return g_string_free(g_string_append(out, module), false);
}

/* Returns false if opt does not take the file. */
static bool assert_round_trip(const char *path) {
  static const char *const opt[] = {"opt-22", "-S", "-disable-verify", NULL};
  g_autofree char *text = ms_test_source_read(path);
  g_auto(MsTestRun) first = ms_test_run(opt, text, 300);
  if (first.status != 0)
    return false;
  g_autofree char *printed = reprint(first.out);
  g_auto(MsTestRun) theirs = ms_test_run(opt, first.out, 300);
  g_auto(MsTestRun) ours = ms_test_run(opt, printed, 300);
  if (!g_str_equal(ours.out, theirs.out))
    g_error("%s reads back as another module: %.500s", path, ours.err);
  return true;
}

static void test_round_trip(void) {
  if (!ms_test_need_program("opt-22"))
    return;
  g_assert_true(assert_round_trip(ms_test_file("ir", "data", "forms.ll")));
  g_assert_true(assert_round_trip(ms_test_program()));
}

/* $MIRSCOPE_IR_FILES lists further files, with colons between them. */
static void test_other_files(void) {
  if (!g_getenv("MIRSCOPE_IR_FILES")) {
    g_test_skip("MIRSCOPE_IR_FILES is not set");
    return;
  }
  g_auto(GStrv) paths = g_strsplit(g_getenv("MIRSCOPE_IR_FILES"), ":", -1);
  uint32_t count = 0;
  for (char **path = paths; *path; path++)
    count += assert_round_trip(*path);
  g_test_message("%u files read back alike", count);
  g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/ir/reader/types-are-no-values", test_types_are_no_values);
  g_test_add_func("/ir/reader/edges", test_edges);
  g_test_add_func("/ir/reader/by-hand", test_by_hand);
  g_test_add_func("/ir/reader/places-and-records", test_places_and_records);
  g_test_add_func("/ir/reader/errors", test_errors);
  g_test_add_func("/ir/reader/round-trip", test_round_trip);
  if (g_test_thorough())
    g_test_add_func("/ir/reader/other-files", test_other_files);
  return g_test_run();
}
