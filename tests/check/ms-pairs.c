#include "ms-pairs.h"

#include "diff/ms-diff.h"
#include "ms-test.h"

static MsFunction *read_side(const char *cpu, const char *text, char other_side) {
  g_autoptr(GString) mir = g_string_new("---\nname: f\ntracksRegLiveness: true\n");
  g_autoptr(GString) body = g_string_new(NULL);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    const char *content = *line + (**line == '+' || **line == '-');
    if (**line == other_side)
      continue;
    if (*content == '&') {
      g_autofree char *ir =
          g_strdup_printf("--- |\n  define %s { unreachable }\n...\n", content + 1);
      g_string_prepend(mir, ir);
    } else {
      g_string_append_printf(*content == '!' ? mir : body, *content == '!' ? "%s\n" : "  %s\n",
                             content + (*content == '!'));
    }
  }
  g_string_append(mir, "body: |\n");
  if (!g_str_has_prefix(body->str, "  bb.0"))
    g_string_append(mir, "  bb.0:\n    liveins: $vgpr0, $vgpr1, $vgpr2, $sgpr0_sgpr1, $sgpr2\n");
  g_string_append(mir, body->str);
  return ms_test_read(mir->str, cpu);
}

MsVerdict *ms_check_patch(const char *cpu, const char *pass, const char *text) {
  g_autoptr(MsFunction) before = read_side(cpu, text, '+');
  g_autoptr(MsFunction) after = read_side(cpu, text, '-');
  g_autoptr(MsStage) stage = ms_diff(before, after, pass, MS_RECORD_EDITS_ONLY);
  return ms_check(stage, NULL);
}

static void run_case(const void *data) {
  const MsPatchCase *test = data;
  g_autoptr(MsVerdict) verdict =
      ms_check_patch(test->cpu ? test->cpu : "gfx900", test->pass, test->text);
  if (!g_str_equal(verdict->rule, test->rule) ||
      (test->summary && !strstr(verdict->summary, test->summary)))
    g_test_fail_printf("%s: %s", verdict->rule, verdict->summary);
  g_assert_cmpint(verdict->kind == MS_VERDICT_WRONG, ==, verdict->stage->n_findings > 0);
}

void ms_add_patch_cases(const char *group, const MsPatchCase *cases, size_t count) {
  for (size_t i = 0; i < count; i++) {
    g_autofree char *path = g_strconcat(group, "/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], run_case);
  }
}
