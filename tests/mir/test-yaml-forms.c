/* The ways to write one function that llc accepts and does not print. Each reads as the plain one.
 */

#include "ms-test.h"

#include "base/ms-error.h"
#include "mir/ms-printer.h"

#define BLOCKS "  bb.0:\n    %16 = IMPLICIT_DEF\n    S_ENDPGM 0, implicit %16\n"
#define BODY "body: |\n" BLOCKS
#define QUOTED "\"bb.0:\\n  %16 = IMPLICIT_DEF\\n  S_ENDPGM 0, implicit %16\\n\""
#define SPACED "bb.0:\n\n  %16 = IMPLICIT_DEF\n\n  S_ENDPGM 0,\n  implicit %16"
#define REGISTERS "registers: [{ id: 16, class: vgpr_32 }]"
#define HEAD "name: f\n" REGISTERS "\n"
#define IR "  define void @f() { ret void }\n"

static const char *const forms[] = {
    "---\n" HEAD BODY,
    "---\n{ name: f, " REGISTERS ", body: " QUOTED " }\n...\n",
    "--- { name: f, " REGISTERS ",\n  body: " QUOTED " }\n",
    "{\"name\":\"f\",\"registers\":[{\"id\":16,\"class\":\"vgpr_32\"}],\"body\":" QUOTED "}",
    "---\n? name\n: f\n" REGISTERS "\n? body\n: |\n" BLOCKS,
    "--- !function\n" HEAD BODY,
    "---\n!function\n" HEAD BODY,
    "--- &a\nname: !!str f\n" REGISTERS "\nbody: &b !!str |\n" BLOCKS,
    "%YAML 1.2\n%TAG !e! tag:e,2000:\n--- !e!f\n" HEAD BODY,
    HEAD "body: " QUOTED "\n",
    HEAD "body: '" SPACED "'\n",
    HEAD "body: >\n  " SPACED "\n",
    HEAD "body: |2- # c\n" BLOCKS,
    HEAD "body: # c\n  |\n" BLOCKS,
    BODY HEAD,
    "'name' : f # c\n  # d\n" REGISTERS "\n# e\n\"body\":\t|\n" BLOCKS "# f\n... # g\n",
    "---\n name: f\n " REGISTERS "\n body: |\n" BLOCKS,
    "name:\n  f\nregisters:\n-\n  class:\n    vgpr_32\n  id:\n    16\n" BODY,
    "name: f\nregisters:\n  - id: 16\n    flags:\n      - WWM_REG\n    class: vgpr_32\n" BODY,
    "name: f\nregisters: [{ 'id': 0x10, class: vgpr_32 }]\n" BODY,
    "name: f\nregisters: [{ id: 020, class: vgpr_32 }]\n" BODY,
    "name: f\nregisters:\n  - { id: 16\n, # c\nclass: vgpr_32 }\n" BODY,
    "name:\nf\nregisters:\n  - { id: # c\n  16, class: vgpr_32 }\n" BODY,
    "name: a 'b [c *d\n" REGISTERS "\n" BODY,
    "--- >\n" IR "---\n" HEAD BODY,
    "--- !ir |\n" IR "...\n---\n---\n" HEAD BODY,
};

static void test_read_alike(void) {
  g_autoptr(MsFunction) plain = ms_test_read(forms[0], "gfx900");
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_test_message("form %zu", i);
    g_autoptr(MsFunction) function = ms_test_read(forms[i], "gfx900");
    g_assert_true(ms_function_equal(function, plain));
    g_assert_cmpstr(function->blocks[0]->instrs[0]->operands[0].klass, ==, "vgpr_32");
  }
}

static char *as_llc_reads(const char *mir) {
  g_auto(MsTestRun) run = ms_test_llc("-mtriple=amdgcn -mcpu=gfx900 -run-pass=none", mir, 120);
  g_assert_cmpstr(run.err, ==, "");
  return g_steal_pointer(&run.out);
}

static void test_llc_agrees(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_test_message("form %zu", i);
    g_autoptr(MsModule) module = ms_module_new_from_string("t.mir", forms[i], NULL, NULL);
    g_autoptr(MsFunction) function = ms_module_read_function(module, 0, NULL);
    g_autoptr(GString) printed = g_string_new(NULL);
    ms_module_print_prologue(module, printed);
    ms_print_function(printed, function);
    g_autofree char *expected = as_llc_reads(forms[i]);
    g_autofree char *found = as_llc_reads(printed->str);
    g_assert_cmpstr(found, ==, expected);
  }
}

static void test_quoted_flag(void) {
  g_autoptr(MsFunction) function = ms_test_read(HEAD "tracksRegLiveness: 'true'\n" BODY, "gfx900");
  g_assert_true(function->header->tracks_liveness);
}

static void test_bare_dollar(void) {
  g_autoptr(MsFunction) bare = ms_test_read_body("bb.0:\n  KILL $, $\n", "gfx900");
  g_autoptr(MsFunction) named = ms_test_read_body("bb.0:\n  KILL $noreg, $noreg\n", "gfx900");
  g_assert_true(ms_function_equal(bare, named));
}

static void test_register_named_like_a_pool(void) {
  g_autoptr(MsFunction) function =
      ms_test_read_body("bb.0:\n  undef %const.sub0:vreg_64 = COPY %const.0\n", "gfx900");
  const MsOperand *operands = function->blocks[0]->instrs[0]->operands;
  g_assert_cmpstr(operands[0].subreg, ==, "sub0");
  g_assert_cmpint(operands[1].kind, ==, MS_OPERAND_CONSTANT_POOL);
}

/* An error in decoded text has no line of its own, and stands where that text starts. */
static void test_places_of_errors(void) {
  static const char *const cases[][2] = {
      {"name: g\nbody: \"bb.0:\\n ?\"\n", "t.mir:4:7: expected an opcode"},
      {"\n  { name: g, body: \"?\" }\n", "t.mir:4:3: expected a block's label"},
      {"{ name: g,\n  é: [ }\n", "t.mir:4:8: this is not valid YAML"},
      {"{ a: &a 1, b: *a }\n", "t.mir:3:15: MIR does not allow YAML aliases"},
      {"{}\n", "t.mir:3:1: this function has no “name:”"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("name: f\n---\n", cases[i][0], NULL);
    g_autoptr(MsModule) module = ms_module_new_from_string("t.mir", text, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_module_read_function(module, 1, &error));
    g_autofree char *message = ms_error_format(error);
    message[MIN(strlen(message), strlen(cases[i][1]))] = '\0';
    g_assert_cmpstr(message, ==, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/mir/yaml-forms/read-alike", test_read_alike);
  g_test_add_func("/mir/yaml-forms/llc-agrees", test_llc_agrees);
  g_test_add_func("/mir/yaml-forms/quoted-flag", test_quoted_flag);
  g_test_add_func("/mir/yaml-forms/bare-dollar", test_bare_dollar);
  g_test_add_func("/mir/yaml-forms/register-named-like-a-pool", test_register_named_like_a_pool);
  g_test_add_func("/mir/yaml-forms/places-of-errors", test_places_of_errors);
  return g_test_run();
}
