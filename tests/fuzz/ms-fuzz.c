#include "ms-fuzz.h"

#include "ms-test.h"

#include "check/ms-check.h"
#include "diff/ms-diff.h"
#include "resources/ms-peak.h"
#include "resources/ms-resources.h"
#include "scene/output/ms-svg.h"
#include "view/ms-page.h"

GBytes *ms_fuzz_bytes(const uint8_t *data, size_t size) {
  char *copy = g_malloc0(size + 1);
  if (size)
    memcpy(copy, data, size);
  return g_bytes_new_take(copy, size);
}

void ms_fuzz_draw(const MsPlacement *placement, MsMoment moment, MsRect viewport) {
  MsPane pane = {.placement = placement, .moment = moment, .viewport = viewport};
  g_autoptr(MsScene) scene = ms_page_new(&pane, 1, NULL);
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, scene, NULL);
  g_assert_true(g_utf8_validate_len(svg->str, svg->len, NULL));
}

/* Drawing is slow, so one stage in a few gets it. The stage itself decides, so a finding repeats.
 */
static void draw_now_and_then(MsStage *stage) {
  uint32_t lot = stage->after->n_instr_ids + stage->after->n_regs + stage->n_steps;
  if (lot % 4 != 0)
    return;
  lot /= 4;
  MsViewOptions options = {.show_routine = lot & 1, .changes_only = lot & 2};
  g_autoptr(MsStage) checked = ms_check_statically(stage);
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(checked, &options);
  g_autoptr(MsPlacement) placement = ms_placement_new_draft(plan, NULL);
  uint32_t step = lot % (stage->n_steps + 1);
  MsMoment moment = {(MsViewMode)(lot % 3), step < stage->n_steps ? step : MS_NO_STEP, 0.6};
  ms_fuzz_draw(placement, moment, (MsRect){0});
}

void ms_fuzz_stage(MsStage *stage) {
  ms_test_assert_replays(stage);
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  g_assert_nonnull(verdict->summary);
  draw_now_and_then(stage);
}

static void try_revision(MsPassChoice choice, MsFunction *function, GPtrArray *results) {
  g_autoptr(MsStage) stage = ms_pass_run(choice, function, MS_RECORD_STEPS);
  /* Most revisions agree on most inputs, and judging a result is the slow part. */
  for (uint32_t i = 0; i < results->len; i++)
    if (ms_function_equal(results->pdata[i], stage->after))
      return;
  g_ptr_array_add(results, ms_function_ref(stage->after));
  ms_fuzz_stage(stage);

  g_autoptr(MsStage) diff = ms_diff(function, stage->after, NULL, MS_RECORD_STEPS);
  ms_test_assert_replays(diff);
  g_assert_true(ms_function_equal(diff->after, stage->after));
}

static void check_costs(MsFunction *function) {
  ms_resources_count(function);
  g_autoptr(MsPeak) peak = ms_peak_new(function, MS_NO_POOL);
  g_assert_cmpuint(ms_peak_sum_shares(peak, 0).registers, ==, peak->registers);
}

void ms_fuzz_function(MsFunction *function) {
  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)ms_function_unref);
  const MsPass *pass = NULL;
  for (size_t i = 0; (pass = ms_pass_nth(i)); i++)
    for (const MsRevision *revision = pass->revisions; revision->name; revision++)
      try_revision((MsPassChoice){pass, revision}, function, results);
  check_costs(function);
}
