/* A diff's edits, grouped by what they are. */
#include "diff/ms-diff.h"
#include "diff/summary/ms-summary.h"
#include "ms-test.h"
#include "timeline/ms-entries.h"

static char *titles_of(MsStage *stage) {
  g_autoptr(MsSummary) summary = ms_summary_new(stage);
  GString *titles = g_string_new(NULL);
  for (uint32_t i = 0; i < summary->n_lines; i++)
    g_string_append_printf(titles, "%s\n", summary->lines[i].title);
  return g_string_free(titles, false);
}

static void assert_reads(const char *before, const char *after, const char *expected) {
  g_autoptr(MsFunction) old = ms_test_read_body(before, "gfx900");
  g_autoptr(MsFunction) new = ms_test_read_body(after, "gfx900");
  g_autoptr(MsStage) stage = ms_diff(old, new, "pass", MS_RECORD_STEPS);
  g_autofree char *titles = titles_of(stage);
  g_assert_cmpstr(titles, ==, expected);
}

#define READ(n)                                                                                  \
  " $vgpr" #n " = DS_READ_B32_gfx9 $vgpr0, " #n ", 0, implicit $exec :: (load (s32), addrspace " \
  "3)\n"
#define WORK " S_NOP 1\n S_NOP 2\n S_NOP 3\n"

static void test_moves_across_blocks(void) {
  assert_reads("bb.0:\n" WORK READ(1) READ(2) "bb.1:\n" WORK READ(3) " S_ENDPGM 0\n",
               "bb.0:\n" READ(1) READ(2) WORK "bb.1:\n" READ(3) WORK " S_ENDPGM 0\n",
               "3 LDS reads move up\n");
  assert_reads("bb.0:\n" READ(1) WORK "bb.1:\n S_ENDPGM 0\n",
               "bb.0:\n" WORK "bb.1:\n" READ(1) " S_ENDPGM 0\n",
               "1 LDS read moves to a later block\n");
}

static void test_expansion_counts_once(void) {
  assert_reads("bb.0:\n $vgpr0_vgpr1 = COPY $vgpr2_vgpr3\n S_NOP 0\n $vgpr4_vgpr5 = COPY "
               "$vgpr6_vgpr7\n S_ENDPGM 0\n",
               "bb.0:\n $vgpr0 = V_MOV_B32_e32 $vgpr2, implicit $exec\n $vgpr1 = V_MOV_B32_e32 "
               "$vgpr3, implicit $exec\n"
               " S_NOP 0\n $vgpr4 = V_MOV_B32_e32 $vgpr6, implicit $exec\n $vgpr5 = V_MOV_B32_e32 "
               "$vgpr7, implicit $exec\n"
               " S_WAITCNT 0\n S_ENDPGM 0\n",
               "2 COPY are expanded\n1 wait is added\n");
}

static void test_direction_ignores_removed_rows(void) {
  assert_reads("bb.0:\n S_SLEEP 1\n S_SLEEP 2\n S_SLEEP 3\n S_SLEEP 4\n S_NOP 0\n" READ(1) WORK
               " S_ENDPGM 0\n",
               "bb.0:\n S_NOP 0\n" WORK READ(1) " S_ENDPGM 0\n",
               "4 S_SLEEP are removed\n1 LDS read moves down\n");
}

static void test_load_from_a_name_with_store(void) {
  assert_reads("bb.0:\n $vgpr1 = DS_READ_B32_gfx9 $vgpr0, 0, 0, implicit $exec :: (load (s32) from "
               "%ir.storemerge, addrspace 3)\n S_ENDPGM 0\n",
               "bb.0:\n S_ENDPGM 0\n", "1 LDS read is removed\n");
}

static void assert_none_expands(const char *before, const char *after) {
  g_autoptr(MsFunction) old = ms_test_read_body(before, "gfx900");
  g_autoptr(MsFunction) new = ms_test_read_body(after, "gfx900");
  g_autoptr(MsStage) stage = ms_diff(old, new, "pass", MS_RECORD_STEPS);
  g_autofree char *titles = titles_of(stage);
  g_assert_cmpstr(strstr(titles, "expanded"), ==, NULL);
}

static void test_merging_and_duplicating_expand_nothing(void) {
  assert_none_expands("bb.0:\n" WORK " S_NOP 4\n S_ENDPGM 0\n",
                      "bb.0:\n S_SLEEP 7\n S_SLEEP 8\n S_ENDPGM 0\n");
  assert_none_expands("bb.0:\n S_SLEEP 1\n S_BRANCH %bb.1\nbb.1:\n" WORK " S_ENDPGM 0\n",
                      "bb.0:\n S_SLEEP 1\n" WORK " S_ENDPGM 0\nbb.1:\n" WORK " S_ENDPGM 0\n");
}

#define X86 \
  "--- |\n  target triple = \"x86_64\"\n  define void @f() { ret void }\n...\n---\nname: f\n"

static void test_spill_of_a_constant_names_its_value(void) {
  g_autoptr(MsFunction) old =
      ms_test_read(X86 "body: |\n  bb.0:\n    %0:gr32 = MOV32ri 7\n    NOOP\n    RET 0\n", NULL);
  g_autoptr(MsFunction) new =
      ms_test_read(X86 "stack:\n  - { id: 0, type: spill-slot, size: 4 }\nbody: |\n  bb.0:\n"
                       "    MOV32mi %stack.0, 1, $noreg, 0, $noreg, 7\n    NOOP\n"
                       "    %1:gr32 = MOV32rm %stack.0, 1, $noreg, 0, $noreg\n    RET 0\n",
                   NULL);
  g_autoptr(MsStage) stage = ms_diff(old, new, "pass", MS_RECORD_STEPS);
  g_autofree char *titles = titles_of(stage);
  g_assert_true(g_regex_match_simple("^%\\d is spilled in bb.0 and reloaded in bb.0$", titles,
                                     G_REGEX_MULTILINE, 0));
}

/* However many kinds of edit there are, each is in one line, and the lines are few. */
static void test_many_kinds(void) {
  static const char *const opcodes[] = {
      "S_NOP",          "S_SLEEP",        "S_SETPRIO",   "S_SETHALT", "S_TRAP",
      "S_INCPERFLEVEL", "S_DECPERFLEVEL", "S_SETKILL",   "S_SENDMSG", "S_SENDMSGHALT",
      "S_CLAUSE",       "S_DELAY_ALU",    "S_ROUND_MODE"};
  g_autoptr(GString) body = g_string_new("bb.0:\n");
  uint32_t total = 0;
  for (uint32_t i = 0; i < G_N_ELEMENTS(opcodes); i++)
    for (uint32_t k = 0; k <= i; k++, total++)
      g_string_append_printf(body, " %s %u\n", opcodes[i], k);
  g_autoptr(MsFunction) old =
      ms_test_read_body(g_string_append(body, " S_ENDPGM 0\n")->str, "gfx900");
  g_autoptr(MsFunction) new = ms_test_read_body("bb.0:\n S_ENDPGM 0\n", "gfx900");
  g_autoptr(MsStage) stage = ms_diff(old, new, "pass", MS_RECORD_STEPS);
  g_autoptr(MsSummary) summary = ms_summary_new(stage);
  g_assert_cmpuint(summary->n_lines, ==, 10);
  g_assert_cmpstr(summary->lines[0].title, ==, "13 S_ROUND_MODE are removed");
  g_assert_cmpstr(summary->lines[9].title, ==, "10 other instructions are removed");
  for (uint32_t i = 0; i < summary->n_lines; i++)
    total -= summary->lines[i].n_instances;
  g_assert_cmpuint(total, ==, 0);
}

static const char divergent[] =
    "target triple = \"amdgcn-amd-amdhsa\"\n"
    "define void @f(i32 %x, ptr addrspace(1) %p) {\n"
    "  %a = icmp eq i32 %x, 1\n  br i1 %a, label %one, label %next\n"
    "one:\n  store volatile i32 1, ptr addrspace(1) %p\n  br label %next\n"
    "next:\n  %b = icmp ugt i32 %x, 7\n  br i1 %b, label %two, label %end\n"
    "two:\n  store volatile i32 2, ptr addrspace(1) %p\n  br label %end\n"
    "end:\n  store volatile i32 3, ptr addrspace(1) %p\n  ret void\n}\n";

static const char spilling[] =
    "target triple = \"x86_64-linux-gnu\"\n"
    "declare void @g()\n"
    "define double @f(double %x, i1 %c) {\n"
    "  br i1 %c, label %call, label %end\n"
    "call:\n  call void @g()\n  %y = call double asm \"\", \"=x,0\"(double %x)\n  br label %end\n"
    "end:\n  %r = phi double [ 0.0, %0 ], [ %y, %call ]\n  ret double %r\n}\n";

static MsTimeline *compile(const char *ir, const char *cpu) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(ir, strlen(ir));
  g_autoptr(MsSource) source =
      ms_source_new("f.ll", bytes, &(MsSourceOptions){.llc = "llc-22", .target.cpu = cpu}, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  return ms_timeline_new(source, 0, NULL, NULL);
}

static void assert_pass_says(const MsTimeline *timeline, const char *pass, const char *pattern) {
  g_autoptr(MsStage) stage =
      ms_timeline_stage(timeline, ms_timeline_find_entry(timeline, pass), MS_DETAIL_STEPS, NULL);
  g_autofree char *titles = titles_of(stage);
  g_assert_cmpstr(g_regex_match_simple(pattern, titles, G_REGEX_MULTILINE, 0) ? pattern : titles,
                  ==, pattern);
}

static void assert_instances_are_in_their_steps(MsStage *stage) {
  g_autoptr(MsSummary) summary = ms_summary_new(stage);
  g_assert_cmpuint(summary->n_lines, >, 0);
  for (const MsSummaryLine *line = summary->lines; line < summary->lines + summary->n_lines;
       line++) {
    for (const MsInstance *at = line->instances; at < line->instances + line->n_instances; at++) {
      const MsStep *step = &stage->steps[at->step];
      bool found = !ms_instance_instr(at);
      for (uint32_t i = 0; i < step->n_edits && !found; i++)
        found = !step->edits[i].of_block &&
                ms_edit_subject(&step->edits[i]) == ms_instance_instr(at)->id;
      g_assert_true(found);
      g_autofree char *words = ms_summary_describe(summary, at);
      g_assert_cmpstr(words, !=, "");
    }
  }
}

static void test_passes_of_llc(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(MsTimeline) gpu = compile(divergent, "gfx900");
  assert_pass_says(gpu, "si-lower-control-flow", "^2 SI_IF become EXEC masks$");
  assert_pass_says(gpu, "virtregrewriter", "^\\d+ instructions get physical registers$");
  g_autoptr(MsTimeline) cpu = compile(spilling, NULL);
  assert_pass_says(cpu, "greedy", "^%\\d+ is spilled in bb.\\d and reloaded in bb.\\d$");
  for (size_t i = 1; i < gpu->n_entries; i++) {
    g_autoptr(MsStage) stage = ms_timeline_stage(gpu, i, MS_DETAIL_STEPS, NULL);
    if (gpu->entries[i].about.changed)
      assert_instances_are_in_their_steps(stage);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/summary/moves-across-blocks", test_moves_across_blocks);
  g_test_add_func("/summary/expansion-counts-once", test_expansion_counts_once);
  g_test_add_func("/summary/direction", test_direction_ignores_removed_rows);
  g_test_add_func("/summary/load-from-a-name-with-store", test_load_from_a_name_with_store);
  g_test_add_func("/summary/no-expansion", test_merging_and_duplicating_expand_nothing);
  g_test_add_func("/summary/spill-of-a-constant", test_spill_of_a_constant_names_its_value);
  g_test_add_func("/summary/many-kinds", test_many_kinds);
  g_test_add_func("/summary/passes-of-llc", test_passes_of_llc);
  return g_test_run();
}
