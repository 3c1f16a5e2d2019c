/* Stack objects, constants and jump tables: reading them, and what a diff makes of them. */
#include "ms-diff-check.h"

#include "llc/ms-dump.h"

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

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/objects/read-mir", test_read_mir);
  g_test_add_func("/objects/read-dump", test_read_dump);
  return g_test_run();
}
