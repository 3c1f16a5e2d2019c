#include "ms-test.h"

#include "overlay/ms-overlay.h"

static const char diamond[] = "bb.0:\n"
                              "%0:vreg_64 = IMPLICIT_DEF\n"
                              "%1:sreg_32 = S_MOV_B32 1\n"
                              "S_CBRANCH_SCC1 %bb.2, implicit undef $scc\n"
                              "bb.1:\n"
                              "S_NOP 0, implicit %1\n"
                              "S_NOP 0\n"
                              "bb.2:\n"
                              "S_ENDPGM 0, implicit %0.sub1\n"
                              "bb.3:\n"
                              "S_ENDPGM 0\n";

static void describe_mark(GString *text, const MsFunction *function, const MsMark *mark) {
  g_string_append(text, ms_function_block(function, mark->block)->label);
  if (mark->kind == MS_MARK_SPAN)
    g_string_append_printf(text, " %u..%u", mark->instr, mark->last);
  else if (mark->kind == MS_MARK_EDGE)
    g_string_append_printf(text, " to %s", ms_function_block(function, mark->to)->label);
  else
    g_string_append_printf(text, " %s", mark->text);
  g_string_append(text, "; ");
}

/* The selection is the result of the entry's second instruction, or block `chosen` if not 0. */
static void assert_overlay(MsOverlayKinds kinds, uint32_t chosen, const char *expected) {
  g_autoptr(MsFunction) function = ms_test_read_body(diamond, "gfx900");
  g_autoptr(MsArena) arena = ms_arena_new();
  const MsBlock *block = function->blocks[chosen];
  MsViewOptions options = ms_overlay_new(
      arena, function, kinds,
      chosen ? ms_element_block(block->id) : ms_element_operand(block->id, block->instrs[1], 0),
      MS_NO_POOL);
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < options.n_marks; i++)
    describe_mark(text, function, &options.marks[i]);
  for (uint32_t i = 0; i < options.n_gutter; i++)
    g_string_append_printf(text, "%s; ", options.gutter[i].text);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_liveness(void) {
  assert_overlay(MS_OVERLAY_LIVENESS, 0,
                 "bb.0 out %0.sub1 %1; bb.1 in %0.sub1 %1; bb.1 out %0.sub1; bb.2 in %0.sub1; ");
}

static void test_live_range(void) {
  assert_overlay(MS_OVERLAY_LIVE_RANGE, 0, "bb.0 1..2; bb.0 to bb.1; bb.1 3..3; ");
  assert_overlay(MS_OVERLAY_LIVE_RANGE, 1, "");
}

static void test_dominators(void) {
  assert_overlay(MS_OVERLAY_DOMINATORS, 1,
                 "bb.0 dominates; bb.1 idom bb.0; bb.2 idom bb.0; bb.3 unreachable; ");
}

static void test_pressure(void) {
  assert_overlay(MS_OVERLAY_PRESSURE, 0, "2v 0s; 1v 1s; 1v 1s; 1v 0s; 1v 0s; 0v 0s; 0v 0s; ");
}

static void test_peaks(void) {
  g_autoptr(MsFunction) function = ms_test_read_body(diamond, "gfx900");
  g_autofree char *text =
      ms_overlay_describe_peaks(function->target, (MsLoad){{12, 0, 20}}, (MsLoad){{14, 0, 20}});
  g_assert_cmpstr(text, ==, "VGPR 12 → 14, SGPR 20");
}

static void test_long_lists_are_cut(void) {
  g_autoptr(MsFunction) function = ms_test_read_body(diamond, "gfx900");
  g_autoptr(MsArena) arena = ms_arena_new();
  g_assert_cmpstr(ms_overlay_live_names_of(arena, function, function->blocks[1]->id, 1).in, ==,
                  "%0.sub1 +1");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/overlay/liveness", test_liveness);
  g_test_add_func("/overlay/live-range", test_live_range);
  g_test_add_func("/overlay/dominators", test_dominators);
  g_test_add_func("/overlay/pressure", test_pressure);
  g_test_add_func("/overlay/peaks", test_peaks);
  g_test_add_func("/overlay/long-lists-are-cut", test_long_lists_are_cut);
  return g_test_run();
}
