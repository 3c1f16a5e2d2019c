/* The case values read from llc's code are those of the IR that it was given. */
#include "analysis/ms-switch.h"
#include "ms-test.h"

/* From the first value; 5 is a hole. */
static const int offsets[] = {0, 1, 2, 3, 4, 6, 7};

static char *write_switch(const char *type, int first) {
  GString *ir = g_string_new(NULL);
  g_string_append_printf(
      ir, "declare void @use(i32)\ndefine void @f(%s %%x) {\n  switch %s %%x, label %%default [\n",
      type, type);
  for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++)
    g_string_append_printf(ir, "    %s %d, label %%is%d\n", type, first + offsets[i],
                           first + offsets[i]);
  g_string_append(ir, "  ]\ndefault:\n  call void @use(i32 0)\n  ret void\n");
  for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++)
    g_string_append_printf(ir, "is%d:\n  call void asm sideeffect \"# %zu\", \"\"()\n  ret void\n",
                           first + offsets[i], i);
  return g_string_free(g_string_append(ir, "}\n"), false);
}

static void check(const char *triple, const char *pass, const char *type, int first) {
  g_autofree char *ir = write_switch(type, first);
  g_autofree char *target = g_strconcat("-mtriple=", triple, NULL);
  g_autofree char *stop = g_strconcat("-stop-after=", pass, NULL);
  g_auto(MsTestRun) run =
      ms_test_run((const char *[]){"llc-22", target, stop, "-min-jump-table-entries=4",
                                   "-aarch64-min-jump-table-entries=4", "-o", "-", NULL},
                  ir, 60);
  g_assert_cmpint(run.status, ==, 0);
  g_autoptr(MsFunction) function = ms_test_read(run.out, NULL);
  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  uint32_t n_values = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    g_auto(GStrv) cases = ms_switch_cases(function, graph, b);
    for (uint32_t i = 0; cases && cases[i]; i++) {
      const char *name =
          ms_function_block(function, function->blocks[b]->successors[i].block)->ir_name;
      bool is_value = g_str_has_prefix(name, "is");
      /* A first value that is too large for an immediate may be unknown. */
      g_autofree char *entry =
          g_strdup_printf("[%d]", is_value ? (int)g_ascii_strtoll(name + 2, NULL, 10) - first : 5);
      if (!g_str_equal(cases[i], is_value ? name + 2 : name) &&
          (first < 2048 || !g_str_equal(cases[i], entry)))
        g_error("%s after %s, %s from %d: the edge to %s says %s", triple, pass, type, first, name,
                cases[i]);
      n_values += is_value;
    }
  }
  g_assert_cmpuint(n_values, ==, G_N_ELEMENTS(offsets));
}

static void test_values(const void *triple) {
  static const struct {
    const char *type;
    int first;
  } rows[] = {{"i32", 0},   {"i32", 1},    {"i32", -3},    {"i8", 97},
              {"i16", 300}, {"i64", 4096}, {"i32", 100000}};
  if (!ms_test_need_program("llc-22"))
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    check(triple, "finalize-isel", rows[i].type, rows[i].first);
    check(triple, "livedebugvalues", rows[i].type, rows[i].first);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/switch/x86", "x86_64", test_values);
  g_test_add_data_func("/switch/aarch64", "aarch64", test_values);
  g_test_add_data_func("/switch/riscv", "riscv64", test_values);
  return g_test_run();
}
