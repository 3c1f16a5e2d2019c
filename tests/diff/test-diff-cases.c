/* One case for each thing that a pass does, with the diff that a reader expects. */
#include "ms-diff-check.h"

#include "diff/ms-diff.h"
#include "diff/ms-text-diff.h"
#include "diff/ms-trace.h"

typedef struct {
  const char *name;
  const char *before; /* With `|` for the end of a line. */
  const char *after;
  const char *counts;
  const char *sentences;
} Case;

#define A "%1:sreg_32 = S_MOV_B32 1|"
#define B "%2:sreg_32 = S_MOV_B32 2|"
#define USE(reg) "S_NOP 0, implicit " reg "|"
#define FORK(to) "S_CBRANCH_SCC1 %bb." to ", implicit $scc|"
#define END "S_ENDPGM 0|"
#define SAME_CODE "The code is the same, under other numbers."

static const Case cases[] = {
    {"same", "bb.0:|" A END, "bb.0:|" A END, "", ""},
    {"spelled-anew",
     "bb.0:|%1:_(s32) = G_FCONSTANT float 1.0|%2:_(s32) = G_LOAD %1 :: (load (s32) from %ir.3)|",
     "bb.0:|%3:_(f32) = G_FCONSTANT float f0x3F800000|%4:_(i32) = G_LOAD %3 :: (load (i32) from "
     "%ir.4)|",
     "", SAME_CODE},
    {"defined-by-another", "bb.0:|" A "%2:sreg_32 = SI_IF_BREAK %1, %1|" USE("%1"),
     "bb.0:|%2:sreg_32 = S_MOV_B32 1|%1:sreg_32 = SI_IF_BREAK %2, %2|" USE("%1"), "~1",
     "S_NOP changes: %1 is now defined by SI_IF_BREAK."},
    {"coalesced", "bb.0:|%1:sreg_32 = COPY $sgpr0|bb.1:|%2:sreg_32 = COPY %1|" USE("%2"),
     "bb.0:|%2:sreg_32 = COPY $sgpr0|bb.1:|" USE("%2"), "-1 ~1",
     "COPY changes: %1 → %2. COPY is removed."},
    {"renumbered", "bb.0:|" A B USE("%1") "S_BRANCH %bb.1|bb.1:|" USE("%2"),
     "bb.7:|%2:sreg_32 = S_MOV_B32 1|%1:sreg_32 = S_MOV_B32 2|" USE(
         "%2") "S_BRANCH %bb.0|bb.0:|" USE("%1"),
     "", SAME_CODE},
    {"slots-and-metadata-renumbered",
     "bb.0:|%1:vgpr_32 = V_MOV_B32_e32 %stack.0, debug-location !7|DBG_VALUE %1, $noreg, !3, "
     "!DIExpression()|S_NOP 0 :: (load (s32) from %ir.5)|",
     "bb.0:|%1:vgpr_32 = V_MOV_B32_e32 %stack.4, debug-location !9|DBG_VALUE %1, $noreg, !8, "
     "!DIExpression()|S_NOP 0 :: (load (s32) from %ir.6)|",
     "", SAME_CODE},
    {"slots-shared", "bb.0:|$vgpr0 = V_MOV_B32_e32 %stack.0|$vgpr1 = V_MOV_B32_e32 %stack.1|",
     "bb.0:|$vgpr0 = V_MOV_B32_e32 %stack.0|$vgpr1 = V_MOV_B32_e32 %stack.0|", "~1",
     "V_MOV_B32_e32 changes: %stack.1 → %stack.0."},
    {"reads-another-value", "bb.0:|" A B USE("%1") USE("%1"), "bb.0:|" A B USE("%2") USE("%2"),
     "~2", "S_NOP changes: %1 → %2. S_NOP changes: %1 → %2."},
    {"same-text-reads-another-value", "bb.0:|" A B USE("%1"),
     "bb.0:|%2:sreg_32 = S_MOV_B32 1|%1:sreg_32 = S_MOV_B32 2|" USE("%1"), "~1",
     "S_NOP changes: %1 is now what was %2."},
    {"common-subexpression", "bb.0:|" A "%2:sreg_32 = S_MOV_B32 1|" USE("%2"), "bb.0:|" A USE("%1"),
     "-1 ~1", "S_MOV_B32 is removed. S_NOP changes: %2 → %1."},
    {"allocated", "bb.0:|%0:sreg_32 = COPY $sgpr4|" A "%3:vgpr_32 = COPY %1|" USE("%0"),
     "bb.0:|$sgpr0 = S_MOV_B32 1|$vgpr0 = COPY $sgpr0|" USE("$sgpr4"), "-1 ~3",
     "COPY is removed. S_MOV_B32 changes: %1 → $sgpr0. COPY changes: %3 → $vgpr0, %1 → $sgpr0. 1 "
     "more edit follows."},
    {"selected", "bb.0:|%1:sgpr(s32) = G_CONSTANT i32 1|" END, "bb.0:|" A END, "~1",
     "G_CONSTANT becomes S_MOV_B32."},
    {"shrunk", "bb.0:|$vgpr0 = V_ADD_F32_e64 0, $vgpr1, 0, $vgpr2, 0, 0|",
     "bb.0:|S_NOP 0|$vgpr0 = V_ADD_F32_e32 $vgpr1, $vgpr2|", "+1 ~1",
     "S_NOP is added. V_ADD_F32_e64 becomes V_ADD_F32_e32."},
    {"two-address", "bb.0:|%2:sreg_32 = S_ADDK_I32 %1, 4|",
     "bb.0:|%2:sreg_32 = COPY %1|%2:sreg_32 = S_ADDK_I32 %2, 4|", "+1 ~1",
     "COPY is added. S_ADDK_I32 changes: %1 → %2."},
    {"reclassed", "bb.0:|%1:vreg_1 = IMPLICIT_DEF|" USE("%1"),
     "bb.0:|%1:sreg_64 = IMPLICIT_DEF|" USE("%1"), "~1", "%1 gets the class sreg_64."},
    {"killed", "bb.0:|" A USE("%1"), "bb.0:|" A USE("killed %1"), "~1 f1",
     "1 instruction changes only in its flags or annotations."},
    {"scheduled", "bb.0:|" A B "S_NOP 1|S_NOP 2|" END, "bb.0:|" B "S_NOP 1|S_NOP 2|" A END, ">1",
     "S_MOV_B32 moves within bb.0, to follow S_NOP."},
    {"sunk", "bb.0:|" A FORK("2") "bb.1:|" USE("%1") "bb.2:|" END,
     "bb.0:|" FORK("2") "bb.1:|" A USE("%1") "bb.2:|" END, ">1",
     "S_MOV_B32 moves from bb.0 to bb.1."},
    {"split", "bb.0:|" A B USE("%2") END, "bb.0:|" A "bb.1:|" B USE("%2") END, ">3 b2",
     "bb.0 is split, and a part of it becomes bb.1."},
    {"merged", "bb.0:|" A "S_BRANCH %bb.1|bb.1:|" B USE("%2") END, "bb.0:|" A B USE("%2") END,
     "-1 >3 b2", "bb.1 is merged into bb.0."},
    {"edge-split", "bb.0:|" FORK("2") "bb.1:|" A "bb.2:|" END,
     "bb.0:|" FORK("3") "bb.1:|" A "bb.2:|" END "bb.3:|S_BRANCH %bb.2|", "+1 ~1 b2",
     "The edge from bb.0 to bb.2 now passes through the new block bb.3."},
    {"dead-block-and-renumbered", "bb.0:|S_BRANCH %bb.2|bb.1:|" A "bb.2:|" B END,
     "bb.0:|S_BRANCH %bb.1|bb.1:|" B END, "-1 b1", "bb.1 (old) is removed. No edge led to it."},
    {"placed",
     "bb.0:|S_BRANCH %bb.2|bb.1:|" A END "bb.2:|" B "S_BRANCH %bb.3|bb.3:|S_BRANCH %bb.1|",
     "bb.0:|S_BRANCH %bb.1|bb.1:|" B "S_BRANCH %bb.2|bb.2:|S_BRANCH %bb.3|bb.3:|" A END, "b1",
     "bb.3 now follows bb.2 in the layout."},
    {"branch-folded", "bb.0:|" FORK("2") "bb.1:|" A "bb.2:|" END, "bb.0:|bb.1:|" A "bb.2:|" END,
     "-1 b1", "bb.0 now leads to bb.1."},
    {"from-nothing", "", "bb.0:|" END, "+1 b1", "bb.0 is a new block."},
    {"to-nothing", "bb.0:|" END, "", "-1 b1", "bb.0 is removed."},
};

static char *body_of(const char *text) {
  return g_strdelimit(g_strdup(text), "|", '\n');
}

static MsStage *diff_of(const char *before, const char *after) {
  g_autofree char *old = body_of(before);
  g_autofree char *new = body_of(after);
  return ms_check_diff_of_bodies(old, new);
}

static void test_case(const void *data) {
  const Case *test = data;
  g_autoptr(MsStage) stage = diff_of(test->before, test->after);
  g_autofree char *counts = ms_counts_text(&stage->counts);
  g_autoptr(GString) sentences = g_string_new(NULL);
  for (uint32_t i = 0; i < stage->n_steps; i++)
    g_string_append_printf(sentences, "%s%s", i ? " " : "", stage->steps[i].sentence);
  g_test_set_nonfatal_assertions();
  g_assert_cmpstr(counts, ==, test->counts);
  g_assert_cmpstr(sentences->str, ==, test->sentences);
}

static void test_shares_what_did_not_change(void) {
  g_autoptr(MsStage) stage = diff_of("bb.0:|" A END, "bb.0:|" B A END);
  g_assert_true(stage->after->blocks[0]->instrs[1] == stage->before->blocks[0]->instrs[0]);
  g_assert_cmpuint(stage->n_edits, ==, 1);
}

/* Two blocks with the same row trade places and numbers. */
static void test_twins_are_told_apart_by_their_ir(void) {
  g_autoptr(MsStage) stage = diff_of(
      "bb.0 (%ir-block.4):|" A "S_CBRANCH_SCC1 %bb.2, implicit $scc|bb.1 (%ir-block.5):|" END
      "bb.2 (%ir-block.6):|" END,
      "bb.0 (%ir-block.4):|" A "S_CBRANCH_SCC0 %bb.2, implicit $scc|bb.1 (%ir-block.6):|" END
      "bb.2 (%ir-block.5):|"
      "S_NOP 0|S_BRANCH %bb.3|bb.3:|" END);
  g_assert_cmpuint(stage->after->blocks[1]->id, ==, stage->before->blocks[2]->id);
}

static void test_other_target(void) {
  g_autoptr(MsFunction) before = ms_test_read_body("bb.0:\n$vgpr0 = COPY $vgpr1\n", "gfx900");
  g_autoptr(MsFunction) after = ms_test_read_body("bb.0:\n$eax = MOV32rr $ebx\nRET64\n", NULL);
  g_autoptr(MsStage) stage = ms_check_diff(before, after);
  g_assert_null(stage->after->blocks[0]->instrs[0]->desc);
}

static void test_text(void) {
  g_autoptr(MsStage) stage = diff_of(
      "bb.0:|S_NOP 1|S_NOP 2|S_NOP 3|" A USE("%1") "bb.1:|S_NOP 4|bb.2:|" END,
      "bb.0:|S_NOP 1|S_NOP 2|S_NOP 3|" USE("killed %1") "bb.1:|S_NOP 4|bb.2:|" A "S_ENDPGM 1|");
  g_autoptr(GString) text = g_string_new(NULL);
  ms_text_diff_print(text, stage, true, NULL);
  g_assert_cmpstr(text->str, ==,
                  "  bb.0:  successors: %bb.1\n"
                  "    ...\n"
                  "    S_NOP 2\n"
                  "    S_NOP 3\n"
                  "<   %1:sreg_32 = S_MOV_B32 1\n"
                  "    S_NOP 0, implicit killed %1\n"
                  "  bb.2:\n"
                  ">   %1:sreg_32 = S_MOV_B32 1\n"
                  "-   S_ENDPGM 0\n"
                  "+   S_ENDPGM 1\n");
  g_assert_cmpuint(ms_counts_size(stage->counts, true), ==, 2);
}

static GPtrArray *make_timeline(void) {
  static const char *const moments[] = {
      "bb.0:|S_NOP 1|S_NOP 2|bb.1:|" END,
      "bb.0:|" A "S_NOP 1|S_NOP 2|bb.1:|" END,
      "bb.0:|" B "S_NOP 1|S_NOP 2|bb.1:|" END,
      "bb.0:|S_NOP 1|S_NOP 2|bb.1:|" B END,
      "bb.0:|S_NOP 1|S_NOP 2|bb.1:|%9:sreg_32 = S_MOV_B32 2|" END,
      "bb.0:|S_NOP 1|S_NOP 2|bb.1:|$sgpr1 = S_MOV_B32 2|" END,
      "bb.0:|S_NOP 1|S_NOP 2|bb.1:|" END,
  };
  GPtrArray *stages = g_ptr_array_new_with_free_func((GDestroyNotify)ms_stage_unref);
  for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
    g_autofree char *body = body_of(moments[i]);
    g_autoptr(MsFunction) function = ms_test_read_body(body, "gfx900");
    const MsStage *previous = i ? stages->pdata[i - 1] : NULL;
    g_ptr_array_add(stages, previous
                                ? ms_diff(previous->after, function, "pass", MS_RECORD_EDITS_ONLY)
                                : ms_stage_new_input(function));
  }
  return stages;
}

static void test_history(void) {
  g_autoptr(GPtrArray) timeline = make_timeline();
  MsStage *const *stages = (MsStage *const *)timeline->pdata;
  g_autoptr(GArray) events =
      ms_trace_instr(stages, timeline->len, stages[1]->after->blocks[0]->instrs[0]->id);
  g_autoptr(GString) story = g_string_new(NULL);
  for (uint32_t i = 0; i < events->len; i++) {
    const MsTraceEvent *event = &g_array_index(events, MsTraceEvent, i);
    g_autofree char *sentence = ms_trace_describe(event, stages[event->stage]);
    g_string_append_printf(story, "%u %s\n", event->stage, sentence);
  }
  g_assert_cmpstr(story->str, ==,
                  "1 Made in bb.0.\n2 S_MOV_B32 changes: 1 → 2.\n3 Moved from bb.0 to bb.1.\n"
                  "5 S_MOV_B32 changes: %9 → $sgpr1.\n6 Removed from bb.1.\n");
}

static void test_search(void) {
  static const char *const searches[][2] = {
      {"s_mov", "1:0>1 6:1>0 "},        {"S_NOP", "0:0>2 "}, {"%2", "2:0>1 4:1>0 "},
      {"$sgpr0_sgpr1", "5:0>1 6:1>0 "}, {"$sgpr0", ""},      {"", ""},
  };
  g_autoptr(GPtrArray) timeline = make_timeline();
  for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
    g_autoptr(GArray) sightings =
        ms_trace_search((MsStage *const *)timeline->pdata, timeline->len, searches[i][0]);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t k = 0; k < sightings->len; k++) {
      MsSighting seen = g_array_index(sightings, MsSighting, k);
      g_string_append_printf(text, "%u:%u>%u ", seen.stage, seen.n_before, seen.n_after);
    }
    g_assert_cmpstr(text->str, ==, searches[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/diff/cases/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/diff/shares-what-did-not-change", test_shares_what_did_not_change);
  g_test_add_func("/diff/twins", test_twins_are_told_apart_by_their_ir);
  g_test_add_func("/diff/other-target", test_other_target);
  g_test_add_func("/diff/text", test_text);
  g_test_add_func("/diff/history", test_history);
  g_test_add_func("/diff/search", test_search);
  return g_test_run();
}
