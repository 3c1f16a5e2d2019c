/* The indexes that spare a frame a walk over a whole block or a whole stage agree with that walk.
 */
#include "ms-sample-stage.h"
#include "scene/plan/ms-scene-plan-private.h"

enum {
  N_INSTRS = 700,
  N_STEPS = 300,
};

static MsScenePlan *plan_tall_blocks(void) {
  g_autoptr(MsFunction) function = ms_sample_function(2, N_INSTRS);
  g_autoptr(MsStage) stage = ms_sample_stage(function, N_STEPS, 1);
  return ms_scene_plan_new(stage, &(MsViewOptions){.unfold_all = true});
}

static void check_tops(const MsScenePlan *plan, const MsBox *box, const MsClock *clock) {
  for (uint32_t i = 0; i < box->n_entries; i++) {
    double height = ms_entry_top(plan, box, i + 1, clock) - ms_entry_top(plan, box, i, clock);
    if (box->entries[i].kind == MS_ENTRY_INSTR)
      g_assert_cmpfloat_with_epsilon(
          height, MS_ROW_HEIGHT * ms_row_openness(box->entries[i].row, clock), 1e-6);
  }
}

static void test_entry_tops(void) {
  g_autoptr(MsScenePlan) plan = plan_tall_blocks();
  g_assert_nonnull(plan->boxes[0].counts);
  const MsViewMode views[] = {MS_VIEW_DIFF, MS_VIEW_BEFORE, MS_VIEW_AFTER};
  for (size_t view = 0; view < G_N_ELEMENTS(views); view++) {
    for (uint32_t step = 0; step <= N_STEPS; step += 3) {
      MsClock clock = ms_clock_at(plan->stage, (MsMoment){views[view], step, 0.5});
      check_tops(plan, &plan->boxes[0], &clock);
    }
  }
}

static void test_marks_at(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  MsTimedMark timed_marks[N_STEPS] = {0};
  for (uint32_t i = 0; i < N_STEPS; i++) {
    uint32_t span = g_rand_int_range(rand, 0, i % 20 == 0 ? N_STEPS : 3);
    timed_marks[i].life = (MsLife){i / 2, i % 97 == 50 ? MS_NEVER : i / 2 + span};
    timed_marks[i].next = i + 1 < N_STEPS ? &timed_marks[i + 1] : NULL;
  }
  ms_timed_marks_index(timed_marks);
  for (uint32_t tick = 0; tick < 2 * N_STEPS; tick++) {
    const MsTimedMark *found = ms_timed_mark_at(timed_marks, tick);
    for (const MsTimedMark *timed = timed_marks; timed; timed = timed->next) {
      if (timed->life.born <= tick && tick <= timed->life.died) {
        g_assert_true(found == timed);
        found = ms_timed_mark_at(timed->next, tick);
      }
    }
    g_assert_null(found);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/indexes/entry-tops", test_entry_tops);
  g_test_add_func("/indexes/marks-at", test_marks_at);
  return g_test_run();
}
