/* The default passes survive the check on random functions: 100,000 each with `-m thorough`. */
#include "ms-subjects.h"
#include "ms-tally.h"

static void check_stage(MsStage *stage, void *data) {
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  ms_tally_add(data, verdict);
  if (verdict->kind != MS_VERDICT_OK)
    ms_tally_describe(data, stage->pass, verdict);
}

static void test_subject(const void *data) {
  MsTally tally = {0};
  ms_subject_stages(GPOINTER_TO_INT(data), g_test_thorough() ? 100000 : 250, check_stage, &tally);
  ms_tally_finish(&tally);
  if (tally.changed < tally.total / 10 || tally.by_kind[MS_VERDICT_WRONG] > 0)
    g_test_fail();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (MsSubject subject = 0; subject < MS_N_SUBJECTS; subject++) {
    g_autofree char *path =
        g_strconcat("/defaults/", ms_subject_pass(subject, MS_DEFAULT_REVISION).pass->name, NULL);
    g_test_add_data_func(path, GINT_TO_POINTER(subject), test_subject);
  }
  return g_test_run();
}
