/* From "it spills" to the line to blame, in the window. */
#include "ms-test.h"
#include "ms-ui-test.h"

#include "model/ms-gauge.h"

static void assert_sees(MsWindow *window, const char *text) {
  ms_ui_test_wait(ms_ui_test_find_label(window, text));
}

static void open_with(MsWindow *window, const char *file, MsTargetSpec target,
                      const char *function) {
  ms_document_open(
      ms_window_get_document(window),
      &(MsOrigin){.name = ms_test_file("resources", file),
                  .options = {.target = target, .llc = "llc-22", .function = function}});
  ms_ui_test_settle(window);
  ms_ui_test_wait(!ms_gauge_is_busy(ms_gauge_of(ms_window_get_document(window))));
}

static void go_to_pass(MsWindow *window, const char *pass) {
  ms_navigator_go_to(ms_window_get_navigator(window),
                     &(MsAddress){.pass = pass, .step = MS_NO_STEP});
  ms_ui_test_settle(window);
}

static void test_card(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  open_with(window, "kernels.ll", (MsTargetSpec){.cpu = "gfx900"}, "by_callee");
  assert_sees(window, "2 of 10, by VGPRs");
  assert_sees(window, "set by hungry");
  assert_sees(window, "VGPR peak");
  go_to_pass(window, "amdgpu-isel");
  assert_sees(window, "Machine IR");
  go_to_pass(window, "asm");
  assert_sees(window, "Assembly");
  assert_sees(window, " bytes");
}

/* One instruction spills a tuple of 16 registers. */
static void test_spills_agree_with_the_remark(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  MsGauge *gauge = ms_gauge_of(ms_window_get_document(window));
  open_with(window, "kernels.ll", (MsTargetSpec){.cpu = "gfx900"}, "spills_sgprs");
  go_to_pass(window, "greedy");
  ms_ui_test_wait(!ms_gauge_is_busy(gauge));
  const MsEntryLoad *load =
      ms_gauge_get_load(gauge, ms_navigator_get_chosen(ms_window_get_navigator(window)));
  const MsFinalCosts *costs = ms_gauge_get_costs(gauge);
  g_assert_cmpuint(load->added.spills, ==,
                   g_ascii_strtoull(costs->remarks.items[0].brief, NULL, 10));
  g_assert_cmpuint(load->added_registers.spills, ==, 16 * load->added.spills);
  assert_sees(window, "in 32-bit registers");
}

static void note_figures(MsGauge *gauge, bool *came_before_bytes) {
  const MsFinalCosts *costs = ms_gauge_get_costs(gauge);
  *came_before_bytes |= costs && ms_resources_has(&costs->resources, MS_FIGURE_SCRATCH) &&
                        !ms_resources_has(&costs->resources, MS_FIGURE_BYTES);
}

static void test_card_does_not_wait_for_the_object(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  MsGauge *gauge = ms_gauge_of(ms_window_get_document(window));
  bool came_before_bytes = false;
  g_signal_connect(gauge, "changed", G_CALLBACK(note_figures), &came_before_bytes);
  open_with(window, "crowded.ll", (MsTargetSpec){.triple = "x86_64-linux"}, NULL);
  g_signal_handlers_disconnect_by_data(gauge, &came_before_bytes);
  g_assert_true(came_before_bytes);
  g_assert_true(ms_resources_has(&ms_gauge_get_costs(gauge)->resources, MS_FIGURE_BYTES));
}

static void test_peak(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  MsDisplay *display = ms_window_get_display(window);
  open_with(window, "crowded.ll", (MsTargetSpec){.triple = "x86_64-linux"}, NULL);
  go_to_pass(window, "greedy");
  assert_sees(window, "12 spills");
  assert_sees(window, "Line 2: 12 spills");

  ms_ui_test_do(window, "go-to-peak");
  assert_sees(window, "At the Peak: 18 GPRs");
  assert_sees(window, "That is 3 over the limit of 15.");
  assert_sees(window, "16 (15†)");
  ms_ui_test_wait(ms_display_get_selection(display).instr);
  g_assert_cmpuint(ms_display_get_selection(display).instr->loc->line, ==, 3);
  g_assert_cmpstr(ms_display_get_stage(display)->pass, !=, "greedy");

  ms_ui_test_do(window, "next-register-class");
  assert_sees(window, "XMM peak");
  assert_sees(window, "At the Peak: 1 XMM register");
}

static void test_peak_is_of_the_spilled_class(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  open_with(window, "across-call.ll", (MsTargetSpec){0}, NULL);
  ms_ui_test_do(window, "go-to-peak");
  assert_sees(window, "XMM peak");
  assert_sees(window, "At the Peak: 1 XMM register");
}

static void test_peak_while_loading(MsWindow *window) {
  if (!ms_test_need_program("llc-22"))
    return;
  MsDisplay *display = ms_window_get_display(window);
  ms_document_open(ms_window_get_document(window),
                   &(MsOrigin){.name = ms_test_file("resources", "crowded.ll"),
                               .options = {.target.triple = "x86_64-linux", .llc = "llc-22"}});
  ms_ui_test_wait(ms_ui_test_can(window, "go-to-peak"));
  ms_ui_test_do(window, "go-to-peak");
  ms_ui_test_wait(ms_display_get_selection(display).instr);
  g_assert_cmpstr(ms_display_get_stage(display)->pass, ==, "register-coalescer");
}

int main(int argc, char **argv) {
  ms_ui_test_init(&argc, &argv);
  ms_ui_test_add("/resources/card", test_card);
  ms_ui_test_add("/resources/spills-agree-with-the-remark", test_spills_agree_with_the_remark);
  ms_ui_test_add("/resources/card-does-not-wait-for-the-object",
                 test_card_does_not_wait_for_the_object);
  ms_ui_test_add("/resources/peak", test_peak);
  ms_ui_test_add("/resources/peak-is-of-the-spilled-class", test_peak_is_of_the_spilled_class);
  ms_ui_test_add("/resources/peak-while-loading", test_peak_while_loading);
  return ms_ui_test_run();
}
