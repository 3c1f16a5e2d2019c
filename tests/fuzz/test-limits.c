/* Under a cap on memory, the commands refuse what is past a limit and finish what is only large.
 * The sizes are such that anything quadratic meets the cap on processor time. */

#include "ms-test.h"

#include "base/ms-install.h"

#include <unistd.h>

/* ASan reserves far more addresses than it uses, so it gets a cap of its own. */
#ifdef __SANITIZE_ADDRESS__
#define CAPS "export ASAN_OPTIONS=hard_rss_limit_mb=4000; ulimit -t 60"
#else
#define CAPS "ulimit -v 2000000; ulimit -t 10"
#endif

#define FUNCTION "name: f\nbody: |\n  bb.0:\n"
#define DUMP_START "# Machine code for function f: IsSSA\nbb.0:\n"
#define IR_START "*** IR Dump After A (a) ***\ndefine void @f() {\nentry:\n"
#define TALK "mirscope: 1\n"
#define TALK_END "stages: [{id: s, before: f}]\n" TALK_FUNCTION
#define TALK_FUNCTION "functions:\n- id: f\n  name: f\n  mir: |\n    bb.0:\n"
#define BOMB "a: &a [x, x]\nb: &b [*a, *a, *a, *a]\nc: &c [*b, *b, *b, *b]\nd: [*c, *c, *c, *c]\n"

/* `unit` comes `count` times, with its number in place of each `~`. */
typedef struct {
  const char *head;
  const char *unit;
  uint32_t count;
} Part;

typedef struct {
  const char *file;
  const char *complaint; /* NULL if the file is fine. */
  Part parts[3];
} Case;

static const Case past_a_limit[] = {
    {"register.mir", "past the limit", {{FUNCTION "    %4000000000 = COPY $a\n"}}},
    {"declared.mir", "past the limit", {{"registers: [{id: 4000000000, class: a}]\n" FUNCTION}}},
    {"block.mir", "past the limit", {{FUNCTION "  bb.4000000000:\n"}}},
    {"aliases.mir", "aliases", {{BOMB FUNCTION}}},
    {"deep-yaml.mir", "nested past", {{FUNCTION "stack: ", "[", 1000000}}},
    {"deep-flow.mir", "nested past", {{"--- ", "{a: ", 1000000}}},
    {"deep-operand.mir", "nested past", {{FUNCTION "    X a", "(", 1000000}}},
    {"operands.mir", "more operands", {{FUNCTION "    X ", "0,", 1000001}}},
    {"blocks.mir", "more blocks", {{"name: f\nbody: |\n", "  bb.~:\n", 1000001}}},
    {"instructions.mir", "more instructions", {{FUNCTION, " X\n", 4000001}}},
    {"functions.mir", "more functions", {{FUNCTION, "---\na\n", 500001}}},
    {"instructions.s", "more instructions", {{"f:\n", "x\n", 4000001}}},
    {"blocks.s", "more blocks", {{"f:\n", "# %bb.~:\n", 1000001}}},
    {"functions.s", "more functions", {{"", "f~:\n.size\n", 500001}}},
    {"edges.s",
     "more edges",
     {{"f:\n", ".L~: jmp *.T(,%rax,8)\n", 3000}, {".T:\n", ".quad .L~\n", 3000}}},
    {"deep-ir.log", "nested past", {{IR_START "call ", "(", 1000000}, {"\n}\n"}}},
    {"ir-operands.log", "more operands", {{IR_START "call", " 0,", 1000001}, {"\n}\n"}}},
    {"ir-blocks.log", "more blocks", {{IR_START, "~:\n", 1000001}, {"}\n"}}},
    {"aliases.mirscope", "aliases", {{TALK BOMB}}},
    {"tags.mirscope", "tag directives", {{"", "%TAG !a~! b\n", 100000}, {"---\n" TALK}}},
    {"deep.mirscope", "nested past", {{TALK "slides: ", "[", 1000000}}},
    {"deep-block.mirscope", "nested past", {{TALK "slides:\n", "- ", 1000000}}},
    {"values.mirscope", "more values", {{TALK "slides: [", "a,", 4000000}, {"]"}}},
    {"items.mirscope", "more items", {{TALK "slides: [", "a,", 100001}, {"]"}}},
    {"two.mirscope", "one YAML document", {{TALK "---\n" TALK}}},
    {"stages.mirscope",
     "together, the stages",
     {{TALK "stages:\n", "- {id: s~, before: f}\n", 5000}, {TALK_FUNCTION, "      X\n", 5000}}},
};

static const Case only_large[] = {
    {"documents.mir", NULL, {{"", "---\nname: f~\n", 100000}}},
    {"errors.mir",
     "500000:3: expected an opcode",
     {{"", "---\nname: f~\nbody: |\n bb.0:\n  ?\n", 100000}}},
    {"run-lines.mir", NULL, {{"", "# RUN: llc -mtriple=amdgcn -x~\n", 100000}, {FUNCTION}}},
    {"definitions.mir",
     NULL,
     {{"--- |\n", "  define void @f~() #~ {}\n  attributes #~ = { strictfp }\n", 100000},
      {"", "---\nname: f~\n", 100000}}},
    {"keys.mir", NULL, {{FUNCTION, "k~: 1\n", 100000}}},
    {"registers.mir", NULL, {{FUNCTION "registers: [", "{id: ~, class: a}, ", 100000}, {"]"}}},
    {"operands.mir", NULL, {{FUNCTION "    X ", "%~, ", 100000}}},
    {"labels.mir", NULL, {{"name: f\nbody: |\n  ", "bb.~.a (align 4): ", 500000}}},
    {"word.mir", NULL, {{FUNCTION "    ", "AAAAAAAAAA", 1000000}}},
    {"functions.s", NULL, {{"", "f~:\n retq\n", 100000}}},
    {"labels.s", NULL, {{"f:\n", "1: jne 1b\n", 100000}}},
    {"operands.s", NULL, {{"f:\n addl ", "{{[[(%eax, ", 1000000}}},
    {"statements.s", NULL, {{"f:\n", "nop;", 200000}}},
    {"comments.s", NULL, {{"f:\n", "/**/", 1000000}}},
    {"functions.log",
     NULL,
     {{"", "# Machine code for function f~: IsSSA\nbb.0:\n# End machine code for function f~.\n",
       30000}}},
    {"ir-values.log",
     NULL,
     {{IR_START, "%~ = add i8 %0, 1\n", 100000},
      {"}\n" IR_START "fence\n", "%~ = add i8 %0, 1\n", 100000},
      {"}\n"}}},
    {"ir-cases.log",
     NULL,
     {{IR_START "switch i32 0, label %b0 [\n", "i32 ~, label %b~\n", 100000},
      {"]\n", "b~:\nret void\n", 100000},
      {"}\n"}}},
    {"ir-functions.log",
     NULL,
     {{IR_START "}\n*** IR Dump After C (c) ***\n", "define void @f~() {\nret void\n}\n", 30000}}},
    {"keys.mirscope", "there is no key", {{TALK, "k~: 1\n", 100000}}},
    {"slides.mirscope", NULL, {{TALK "slides:\n", "- {stage: s}\n", 100000}, {TALK_END}}},
    {"marks.mirscope",
     NULL,
     {{TALK "slides:\n- stage: s\n  marks:\n", "  - {kind: register, register: '%~'}\n", 100000},
      {TALK_END, "      %~ = X\n", 100000}}},
};

/* Each is followed by the file's name. */
static const char *const commands[] = {
    "list",
    "run",
    "explain --pass si-mode-register",
    "check --pass si-mode-register",
    "diff \"$2\"",
    "review \"$2\"",
    "export --format md -o -",
    NULL,
};
static const char *const asm_commands[] = {"list", "diff \"$2\"", "export --format md -o -", NULL};
static const char *const talk_commands[] = {"export --format md -o -", NULL};

static void append_part(GString *text, const Part *part) {
  g_string_append(text, part->head);
  for (uint32_t i = 0; i < part->count; i++) {
    for (const char *c = part->unit; *c; c++) {
      if (*c == '~')
        g_string_append_printf(text, "%u", i);
      else
        g_string_append_c(text, *c);
    }
  }
}

static char *write_case(const Case *subject) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(subject->parts) && subject->parts[i].head; i++)
    append_part(text, &subject->parts[i]);
  char *path = g_build_filename(ms_test_folder(), subject->file, NULL);
  g_assert_true(g_file_set_contents_full(path, text->str, (gssize)text->len,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

/* `producer` is a shell command for standard input. */
static void assert_outcome(const char *producer, const char *command, const char *path,
                           const char *complaint) {
  g_autofree char *program = ms_install_find_helper("mirscope-cli", NULL);
  g_autofree char *script = g_strdup_printf(CAPS "; (%s) | \"$1\" %s \"$2\"", producer, command);
  g_auto(MsTestRun) run =
      ms_test_run((const char *[]){"sh", "-c", script, "sh", program, path, NULL}, NULL, 800);
  if (run.status != (complaint ? 2 : 0) ||
      (complaint && !strstr(run.err, complaint) && !strstr(run.out, complaint)))
    g_error("%s %s: status %d: %.300s", command, path, run.status, run.err);
}

static const char *const *commands_for(const char *file) {
  if (g_str_has_suffix(file, ".s"))
    return asm_commands;
  return g_str_has_suffix(file, ".mirscope") ? talk_commands : commands;
}

static void assert_all_refuse(const char *path, const char *complaint) {
  for (const char *const *command = commands_for(path); *command; command++)
    assert_outcome("true", *command, path, complaint);
}

static void test_past_a_limit(const void *data) {
  const Case *subject = data;
  g_autofree char *path = write_case(subject);
  /* The commands share their readers, so one of them will do for a file that is slow to read. */
  if (subject->parts[0].count >= 500000 && !g_test_thorough())
    assert_outcome("true", commands_for(path)[0], path, subject->complaint);
  else
    assert_all_refuse(path, subject->complaint);
}

static void test_only_large(const void *data) {
  const Case *subject = data;
  g_autofree char *path = write_case(subject);
  assert_outcome("true", commands_for(path)[0], path, subject->complaint);
}

static void test_sparse_gigabyte(void) {
  static const Case cases[] = {
      {"zeros.mir", "binary file"},
      {"zeros.mirscope", "larger than the limit"},
      {"text-first.mir", "larger than the limit", {{FUNCTION, "\n", 10000}}},
      {"text-first.ll", "larger than the limit", {{"define ", "\n", 10000}}},
      {"text-first.log", "far longer", {{DUMP_START, "\n", 10000}}},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = write_case(&cases[i]);
    g_assert_no_errno(truncate(path, 1000 * 1000 * 1000));
    assert_all_refuse(path, cases[i].complaint);
  }
}

static void test_endless_input(void) {
  assert_outcome("cat /dev/zero", "list", "-", "binary file");
  assert_outcome("tr '\\0' a </dev/zero", "list", "-", "far longer");
  assert_outcome("yes ''", "list", "-", "far longer");
  assert_outcome("echo 'body: |'; yes", "list", "-", "larger than the limit");
}

static void add_cases(const char *group, const Case *cases, size_t count, GTestDataFunc test) {
  for (size_t i = 0; i < count; i++) {
    g_autofree char *name = g_strconcat("/limits/", group, "/", cases[i].file, NULL);
    g_test_add_data_func(name, &cases[i], test);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_cases("past", past_a_limit, G_N_ELEMENTS(past_a_limit), test_past_a_limit);
  add_cases("large", only_large, G_N_ELEMENTS(only_large), test_only_large);
  g_test_add_func("/limits/sparse-gigabyte", test_sparse_gigabyte);
  g_test_add_func("/limits/endless-input", test_endless_input);
  return g_test_run();
}
