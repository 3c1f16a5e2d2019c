/* Loading a table of the user's own. */
#include "base/ms-error.h"
#include "target/ms-decode.h"
#include "target/ms-table.h"

#include <glib/gstdio.h>

static const char small_table[] =
    "mirscope-table 1 99.0.0\n"
    "arch Generic unknown\n"
    "form - 1 2\n"
    " COPY\n"
    "arch AMDGPU amdgcn amdgcn\n"
    "bank vgpr 0 2\n"
    "reg vgpr0 0-1\n"
    "reg vgpr1 2-3\n"
    "reg vgpr0..1 0-3\n"
    "reg exec 4-7\n"
    "subreg sub1 32 32\n"
    "class vgpr_32 32 vgpr 1-2\n"
    "choice vgpr_32* vgpr_32 -\n"
    "feature dpp\n"
    "feature gfx13\n"
    "implies gfx13 dpp\n"
    "processor gfx1300 1 0 1 gfx13\n"
    "symbol hwreg 1 HW_REG_MODE 0\n"
    "form commutable 1 2 VALU,DPP - exec vdst:reg:vgpr_32*! old:src.f32:vgpr_32=0\n"
    " V_NEW 1\n"
    " V_OLD 0\n"
    "map V_OLD dpp32 V_NEW\n"
    "end\n";

static GBytes *compile(const char *text, GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  return ms_table_compile("t", bytes, error);
}

static void test_load(void) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
  g_assert_true(g_file_set_contents(path, small_table, -1, NULL));
  const uint8_t *built_in = ms_table;
  g_assert_true(ms_arch_load_table(path, NULL));
  g_unlink(path);

  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"amdgcn", "gfx1300", NULL});
  g_assert_cmpstr(ms_arch_table_version(), ==, "99.0.0");
  g_assert_cmpint(ms_amdgpu_generation(target), ==, MS_GFX13);
  g_assert_true(ms_amdgpu_has_encoding(ms_amdgpu_opcode("V_NEW"), target));
  g_assert_false(ms_amdgpu_has_encoding(ms_amdgpu_opcode("V_OLD"), target));
  g_assert_nonnull(ms_amdgpu_opcode("COPY"));
  g_assert_null(ms_amdgpu_opcode("S_NOP"));
  g_assert_cmpuint(ms_amdgpu_register("vgpr0_vgpr1"), ==, 3);
  g_free((void *)ms_table);
  ms_table = built_in;
}

static void test_errors(void) {
  static const char *const cases[][3] = {
      {"table 1", "table 2", "t:1:1: this is not a target table"},
      {"end\n", "", "t:23:1: the table is cut short"},
      {"vgpr 1-2", "vgpr 1-9", "t:12:25: expected a number in range"},
      {"dpp32 V_NEW", "dpp32 V_NONE", "t:22:17: this name is not defined"},
      {"exec 4-7", "exec 4,7", "must be consecutive"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) text = g_string_new(small_table);
    g_string_replace(text, cases[i][0], cases[i][1], 1);
    g_autoptr(GError) error = NULL;
    g_assert_null(compile(text->str, &error));
    g_autofree char *message = ms_error_format(error);
    g_test_message("%s", message);
    g_assert_nonnull(strstr(message, cases[i][2]));
  }
}

static void use_table(void) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"amdgcn", "gfx1300", "-dpp"});
  g_autoptr(GString) text = g_string_new(NULL);
  const MsOpcode *opcode;
  for (size_t i = 0; (opcode = ms_arch_nth_opcode(ms_amdgpu_arch(), i)); i++) {
    ms_reg_class_of_subreg(ms_amdgpu_slot_class(opcode, 0, target), ms_amdgpu_subreg_at(32, 32));
    ms_decode_operand(target, opcode, 1, 1 << 30, text);
    g_assert_cmpint(ms_amdgpu_slot(opcode, 1).tied_to, <, (int)ms_opcode_n_operands(opcode));
  }
}

/* A damaged table gives an error with a place, or a table that is safe to use. */
static void test_damage(void) {
  static const char alphabet[] = "0123456789 \n-,/.:=!*av\xff";
  const uint8_t *built_in = ms_table;
  for (int round = 0; round < 5000; round++) {
    g_autofree char *text = g_strdup(small_table);
    for (int n = g_test_rand_int_range(1, 3); n > 0; n--)
      text[g_test_rand_int_range(0, sizeof small_table - 1)] =
          alphabet[g_test_rand_int_range(0, sizeof alphabet - 1)];
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) table = compile(text, &error);
    if (!table) {
      g_assert_nonnull(ms_error_get_place(error));
      continue;
    }
    ms_table = g_bytes_get_data(table, NULL);
    use_table();
    ms_table = built_in;
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/table/load", test_load);
  g_test_add_func("/table/errors", test_errors);
  g_test_add_func("/table/damage", test_damage);
  return g_test_run();
}
