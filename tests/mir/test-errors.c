/* Bad MIR gets a message with its place. */

#include "ms-test.h"

#include "base/ms-error.h"

static GError *first_error(const char *text) {
  GError *error = NULL;
  g_autoptr(MsModule) module = ms_module_new_from_string("t.mir", text, NULL, &error);
  for (size_t i = 0; module && !error && i < ms_module_n_functions(module); i++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, &error);
    g_assert_true(!function == !!error);
  }
  return error;
}

static void assert_error_starts(const char *text, const char *expected) {
  g_autoptr(GError) error = first_error(text);
  if (!error)
    g_error("no error for:\n%s", text);
  g_autofree char *message = ms_error_format(error);
  message[MIN(strlen(message), strlen(expected))] = '\0';
  g_assert_cmpstr(message, ==, expected);
}

static void test_instructions(void) {
  static const char *const cases[][2] = {
      {"%0 = COPY %1 %2", "t.mir:4:18: expected “,”"},
      {"CALL @f $rax", "t.mir:4:13: expected “,”"},
      {"%0 COPY %1", "t.mir:4:8: expected “=”"},
      {"%0 = ", "t.mir:4:10: expected an opcode"},
      {"%0: = COPY %1", "t.mir:4:9: expected a register class"},
      {"S_NOP 0, implict $exec", "t.mir:4:14: expected an operand or a register's flag"},
      {"S_NOP 0, implicit 4", "t.mir:4:23: expected a register"},
      {"S_NOP 0,, 1", "t.mir:4:13: expected an operand"},
      {"S_NOP 0x10", "t.mir:4:11: an immediate operand is a whole number"},
      {"S_NOP 99999999999999999999", "t.mir:4:11: this number does not fit"},
      {"S_BRANCH %bb.7", "t.mir:4:15: the function has no block bb.7"},
      {"%4000000000 = COPY %1", "t.mir:4:6: this number is past the limit"},
      {"INLINEASM &\"é, 1", "t.mir:4:16: this string is not closed"},
      {"X &\"é\" :: (load", "t.mir:4:15: this “(” is not closed"},
      {"X %0(tied-def 5)", "t.mir:4:5: operand 0 is tied to operand 5"},
      {"%0:a = COPY %0:b", "t.mir:4:20: %0 already has the class a"},
      {"BUNDLE {", "t.mir:4:12: this bundle is not closed"},
      {"}", "t.mir:4:5: there is no bundle to close"},
      {"successors: bb.0", "t.mir:4:17: expected a block"},
      {"liveins: %0", "t.mir:4:14: expected a physical register"},
      {"bb.0:", "t.mir:4:5: bb.0 is defined twice"},
      {"bb.1", "t.mir:4:9: expected “:”"},
      {"X\xc2\xa0$a", "t.mir:4:6: expected an operand or a register's flag (here is the invisible "
                      "character U+00A0)"},
      {"\033[1mX", "t.mir:4:5: expected an opcode (here is a terminal's colour code)"},
      {"S_NOP 0 /* a\n    S_NOP 1", "t.mir:4:13: this comment is not closed"},
      {"S_NOP 0\nsuccessors: %bb.0\n    S_NOP 1", "t.mir:5:1: this line ends the body"},
      {"S_NOP 0\nnote: here\n    S_NOP 1", "t.mir:5:1: this line ends the body"},
      {"loop:", "t.mir:4:5: expected an instruction, or a block's label"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("name: f\nbody: |\n  bb.0:\n    ", cases[i][0], "\n", NULL);
    assert_error_starts(text, cases[i][1]);
  }
}

static void test_documents(void) {
  static const char *const cases[][2] = {
      {"", "t.mir:1:1: the file has no machine functions"},
      {"# only a comment\n", "t.mir:1:1: the file has no machine functions"},
      {"---\nbody: |\n  bb.0:\n", "t.mir:2:1: this function has no “name:”"},
      {"name: f\nname: g\nbody: |\n", "t.mir:2:1: a second “name”"},
      {"name: f\nbody: |\nbody: |\n", "t.mir:3:1: a second “body”"},
      {"name: f\nBody: |\n  bb.1:\n", "t.mir:3:3: “body: |” must stand"},
      {"name: f\n...\n%0 = COPY %1\n", "t.mir:3:1: expected a key"},
      {"name: [a]\n", "t.mir:1:7: expected a plain or quoted string"},
      {"name: f\n---\nname: f\n", "t.mir:3:1: the function “f” is defined twice"},
      {"name: f\nbody: |\nbb.0:\n", "t.mir:3:1: expected a key"},
      {"name: f\nbody:\n  bb.0:\n", "t.mir:3:3: expected “|”"},
      {"name: f\nbody: |\n  S_NOP 0\n", "t.mir:3:3: expected a block's label"},
      {"name: f\nbody: |\n  bb.0:\nname: g\nbody: |\n", "t.mir:4:1: a second “name”"},
      {"name: f\nx: 1\n  body: |\n    bb.0:\n", "t.mir:3:3: “body: |” must stand"},
      {"name: f\nstack:\n  - { id: 0\nbody: |\n", "t.mir:3:5: this “{” is not closed"},
      {"name: f\nregisters:\n  - { id: 0 }\n", "t.mir:3:11: a register needs both"},
      {"name: f\na: &a [1, 1]\nb: [*a, *a]\n", "t.mir:3:5: MIR does not allow YAML aliases"},
      {"name: f\n# caf\xe9\n", "t.mir:2:6: byte 0xe9 is not UTF-8 text"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_error_starts(cases[i][0], cases[i][1]);
}

static void test_nesting_limit(void) {
  g_autofree char *brackets = g_strnfill(100000, '[');
  g_autofree char *in_yaml = g_strconcat("name: f\nstack: ", brackets, NULL);
  g_autofree char *in_body = g_strconcat("name: f\nbody: |\n  bb.0:\n    X a", brackets, NULL);
  g_autoptr(GError) yaml_error = first_error(in_yaml);
  g_autoptr(GError) body_error = first_error(in_body);
  g_assert_error(yaml_error, MS_ERROR, MS_ERROR_LIMIT);
  g_assert_error(body_error, MS_ERROR, MS_ERROR_LIMIT);
  g_assert_cmpuint(strlen(ms_error_get_place(body_error)->excerpt), <, 400);
}

static void test_caret(void) {
  assert_error_starts("name: f\r\nbody: |\r\n  bb.0:\r\n    X &\"é\", 1 2\r\n",
                      "t.mir:4:15: expected “,” before the next operand\n"
                      "    X &\"é\", 1 2\n"
                      "              ^");
}

static void test_others_still_open(void) {
  g_autoptr(MsModule) module = ms_module_new_from_string(
      "t.mir", "---\nname: a\nbody: |\n  ?\n---\n???\n---\nname: b\nbody: |\n  bb.0:\n", NULL,
      NULL);
  g_assert_cmpuint(ms_module_n_functions(module), ==, 3);
  g_assert_null(ms_module_read_function(module, 0, NULL));
  g_assert_null(ms_module_read_function(module, 1, NULL));
  g_autoptr(MsFunction) function = ms_module_read_function(module, 2, NULL);
  g_assert_cmpuint(function->n_blocks, ==, 1);
  g_assert_cmpuint(function->blocks[0]->line, ==, 10);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/mir/errors/instructions", test_instructions);
  g_test_add_func("/mir/errors/documents", test_documents);
  g_test_add_func("/mir/errors/nesting-limit", test_nesting_limit);
  g_test_add_func("/mir/errors/caret", test_caret);
  g_test_add_func("/mir/errors/others-still-open", test_others_still_open);
  return g_test_run();
}
