/* The readers of what llc reports: comments and symbols in assembly, remarks, and object files. */

#include "ms-fuzz.h"
#include "ms-test.h"

#include "resources/ms-resource-report.h"
#include "resources/ms-resource-words.h"

static void ask_about(const MsResourceReport *report, const char *mir, const char *cpu) {
  g_autoptr(MsFunction) function = ms_test_read(mir, cpu);
  MsResources resources = ms_resource_report_get(report, function);
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    g_assert_cmpint(resources.figures[figure], >=, MS_UNKNOWN_FIGURE);
    g_free(ms_resources_say_cause(&resources, figure));
  }
  g_autoptr(MsArena) arena = ms_arena_new();
  MsRemarks remarks = ms_remark_index_get(ms_resource_report_remarks(report), "f", arena);
  g_free(ms_remarks_find_rows(remarks, function));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  MsSlice text = {(const char *)data, size};
  g_autoptr(MsResourceReport) report = ms_resource_report_new_full(text, text, text);
  ask_about(report, "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n", "gfx90a");
  ask_about(report, "# RUN: llc -mtriple=x86_64\n---\nname: f\nbody: |\n  bb.0:\n    RET64\n",
            NULL);
  return 0;
}
