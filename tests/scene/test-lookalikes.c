/* The picture says what changed where the code itself does not show it. */
#include "diff/ms-diff.h"
#include "ms-scene-test.h"
#include "ms-test.h"

static MsFunction *read_with(int size, int constant, int first, int second) {
  g_autofree char *mir = g_strdup_printf(
      "name: f\nstack: [{id: 0, size: %d}]\nconstants: [{id: 0, value: i32 %d}]\n"
      "body: |\n  bb.0:\n    $sgpr0 = S_MOV_B32 %%const.0\n    %%%d:sreg_64 = S_MOV_B64 1\n"
      "    %%%d:sreg_64 = IMPLICIT_DEF\n    S_ENDPGM 0, implicit %%1\n",
      size, constant, first, second);
  return ms_test_read(mir, "gfx900");
}

static void test_reasons(void) {
  g_autoptr(MsFunction) before = read_with(4, 7, 1, 2);
  g_autoptr(MsFunction) after = read_with(8, 9, 2, 1);
  g_autoptr(MsStage) stage = ms_diff(before, after, NULL, MS_RECORD_STEPS);
  g_autofree char *shown = ms_test_frame_text(stage, NULL, MS_MOMENT_FINISHED);
  ms_assert_holds(shown, "%stack.0: size 4 → size 8\n");
  ms_assert_holds(shown, "S_MOV_B32 %const.0\n%const.0: i32 7 → i32 9\n");
  ms_assert_holds(shown, "implicit %1\n%1 is now defined by IMPLICIT_DEF\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lookalikes/reasons", test_reasons);
  return g_test_run();
}
