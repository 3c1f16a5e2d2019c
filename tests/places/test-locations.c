/* Rows get their places from dumps and from metadata, and keep them through passes and text. */
#include "mir/debug/ms-debug-loc.h"
#include "mir/debug/ms-loc-reader.h"
#include "mir/ms-printer.h"

#include "base/ms-limits.h"
#include "ms-test-source.h"

#define METADATA                                                                             \
  "!1 = !DIFile(filename: \"src/a b.c\", directory: \"/project\")\n"                         \
  "  !2 = !DIFile(directory: \"/project\", filename: \"q\\22, file: !1.h\")\n"               \
  "!3 = distinct !DISubprogram(name: \"f(, file: !2\", scope: !2,\n    file: !1, line: 1)\n" \
  "!4 = distinct !DILexicalBlock(scope: !3, file: !2, line: 2)\n"                            \
  "!11 = !DILocation(line: 7, column: 2, scope: !4, inlinedAt: !10)\n"                       \
  "!10 = distinct !DILocation(line: 20, column: 5, scope: !3)\n"                             \
  "!12 = !DILocation(line: 1, scope: !3, inlinedAt: !13)\n"                                  \
  "!13 = !DILocation(line: 2, scope: !3, inlinedAt: !12)\n"                                  \
  "!14 = !DILocation(line: 3, scope: !14)\n"

static char *spell(const MsDebugLoc *loc) {
  GString *text = g_string_new(NULL);
  ms_debug_loc_print(text, loc, true);
  return g_string_free(text, false);
}

static MsSlice slice_of(const char *text) {
  return (MsSlice){text, strlen(text)};
}

static uint32_t count_frames(const MsDebugLoc *loc) {
  return loc ? 1 + count_frames(loc->inlined_at) : 0;
}

static void test_comments(void) {
  static const char *const cases[][2] = {
      {" a.c:3:9", "a.c:3:9"},
      {"a.c:3", "a.c:3"},
      {"a.c:0", "a.c:0"},
      {"C:\\my files\\a.c:3:9 {", "C:\\my files\\a.c:3:9"},
      {"a.h:3:9 @[ b.h:4 @[ a.c:20:5 ] ]", "a.h:3:9 @[ b.h:4 @[ a.c:20:5 ] ]"},
      {"a.h:0 @[ a.c:20:5 ] line no:12 indirect", "a.h:0 @[ a.c:20:5 ]"},
      {"a.c:3:9 line no:2", "a.c:3:9"},
      {"a.h:3:9 @[ a.c:2", "a.h:3:9"},
      {"a.c:99999999999:1", "a.c:0:1"},
      {" line no:2", ""},
      {"a remark", ""},
      {"", ""},
  };
  g_autoptr(MsArena) arena = ms_arena_new();
  g_auto(MsLocReader) reader = {.arena = arena};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *read = spell(ms_loc_reader_comment(&reader, slice_of(cases[i][0])));
    g_assert_cmpstr(read, ==, cases[i][1]);
  }
}

static void test_metadata(void) {
  static const char *const cases[][2] = {
      {"debug-location !10", "src/a b.c:20:5"},
      {"pcsections !4, debug-location !11", "q\", file: !1.h:7:2 @[ src/a b.c:20:5 ]"},
      {", !dbg !10, !tbaa !11", "src/a b.c:20:5"},
      {"debug-location !DILocation(line: 0, scope: !3)", "src/a b.c:0"},
      {"debug-location !DILocation(scope: !3, inlinedAt: !DILocation(line: 9, scope: !3), line: 4)",
       "src/a b.c:4 @[ src/a b.c:9 ]"},
      {"debug-location !12", "src/a b.c:1 @[ src/a b.c:2 ]"},
      {"debug-location !14", ""},
      {"debug-location !3", ""},
      {"debug-location !99", ""},
      {"debug-location !DILocation(line: 1, scope: !3", ""},
      {"debug-instr-number 10", ""},
  };
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsMetadata) metadata = ms_metadata_new(slice_of(METADATA));
  g_auto(MsLocReader) reader = {.arena = arena, .metadata = metadata};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *read = spell(ms_loc_reader_trailer(&reader, cases[i][0]));
    g_assert_cmpstr(read, ==, cases[i][1]);
  }
}

static void test_long_chain(void) {
  enum {
    FIRST = 100,
    LAST = FIRST + 4 * MS_MAX_INLINING
  };
  g_autoptr(GString) text = g_string_new(METADATA);
  for (int node = FIRST; node <= LAST; node++)
    g_string_append_printf(text, "!%d = !DILocation(line: %d, scope: !3, inlinedAt: !%d)\n", node,
                           node, node == FIRST ? 10 : node - 1);
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsMetadata) metadata = ms_metadata_new(slice_of(text->str));
  g_auto(MsLocReader) reader = {.arena = arena, .metadata = metadata};
  for (int node = FIRST; node <= LAST; node++) {
    const MsDebugLoc *loc =
        ms_loc_reader_node(&reader, slice_of(ms_arena_printf(arena, "!%d", node)));
    g_assert_cmpuint(loc->line, ==, node);
    g_assert_cmpuint(ms_debug_loc_outermost(loc)->line, ==, 20);
    g_assert_cmpuint(count_frames(loc), <=, MS_MAX_INLINING);
  }
}

static void test_questions(void) {
  const MsDebugLoc stub = {"k/a.c", 2, 1};
  const MsDebugLoc call = {"k/a.c", 20, 5, &stub};
  const MsDebugLoc inner = {"/usr/include/a.h", 3, 9, &call};
  g_assert_true(ms_debug_loc_own_line(&inner) == &call);
  g_assert_null(ms_debug_loc_own_line(&(MsDebugLoc){"k/a.c", 0, 0, &stub}));
  static const char *const found[] = {"a.h:3",         "A.C:20", "k/a.c:20:5",
                                      "include/a.h:3", ":20",    ":2"};
  static const char *const missed[] = {"a.c:3", "a.c:20:6", ".c:20", "a.c", "20", ":3", "a.c:", ""};
  for (size_t i = 0; i < G_N_ELEMENTS(found); i++)
    g_assert_true(ms_debug_loc_matches(&inner, found[i]));
  for (size_t i = 0; i < G_N_ELEMENTS(missed); i++)
    g_assert_false(ms_debug_loc_matches(&inner, missed[i]));
}

#define SWAP_IR                                                 \
  "--- |\n  define void @f() { ret void }\n"                    \
  "  !1 = !DIFile(filename: \"dir/s.cl\", directory: \"/p\")\n" \
  "  !3 = distinct !DISubprogram(name: \"f\", file: !1)\n"      \
  "  !5 = !DILocation(line: 12, column: 3, scope: !3)\n...\n"
#define SWAP_FUNCTION                                                             \
  "---\nname: f\nbody:             |\n  bb.0:\n"                                  \
  "    $vgpr2 = V_MOV_B32_e32 killed $vgpr0, implicit $exec, debug-location !5\n" \
  "    $vgpr0 = V_MOV_B32_e32 killed $vgpr1, implicit $exec, debug-location !5\n" \
  "    $vgpr1 = V_MOV_B32_e32 killed $vgpr2, implicit $exec, debug-location !5\n" \
  "    S_SETPC_B64_return $sgpr30_sgpr31, implicit $vgpr0, implicit $vgpr1\n...\n"

static void test_mir_round_trip(void) {
  g_autoptr(MsFunction) function = ms_test_read(SWAP_IR SWAP_FUNCTION, "gfx900");
  g_autoptr(GString) printed = g_string_new(NULL);
  ms_print_function(printed, function);
  g_assert_cmpstr(printed->str, ==, SWAP_FUNCTION);
  g_autofree char *shown = ms_instr_describe(function->blocks[0]->instrs[0]);
  g_assert_cmpstr(shown, ==, "$vgpr2 = V_MOV_B32_e32 killed $vgpr0, implicit $exec ; s.cl:12:3");
}

static void test_built_in_pass(void) {
  g_autoptr(MsFunction) function = ms_test_read(SWAP_IR SWAP_FUNCTION, "gfx900");
  g_autoptr(MsStage) stage = ms_test_run_pass("v-swap-match", function);
  const MsBlock *block = stage->after->blocks[0];
  const MsInstr *swap = block->instrs[block->n_instrs - 2];
  g_autofree char *place = spell(swap->loc);
  g_assert_cmpstr(swap->opcode, ==, "V_SWAP_B32");
  g_assert_cmpstr(place, ==, "dir/s.cl:12:3");
}

#define DUMPED_ROWS                                                       \
  "bb.0:\n  BUNDLE implicit-def $sgpr0, debug-location !4; k/a.c:5:2 {\n" \
  "    $sgpr0 = S_MOV_B32 1, debug-location !9; a.h:1 @[ k/a.c:6:2 ]\n  }\n  S_ENDPGM 0\n"

static void assert_dumped_places(const char *text) {
  g_autoptr(MsSource) source = ms_test_source_new("report.txt", text, NULL, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  g_autoptr(MsFunction) function = ms_source_read_function(source, 0, 0, NULL);
  const MsInstr *const *rows = function->blocks[0]->instrs;
  g_autofree char *head = spell(rows[0]->loc);
  g_autofree char *member = spell(rows[1]->loc);
  g_assert_cmpstr(head, ==, "k/a.c:5:2");
  g_assert_cmpstr(member, ==, "a.h:1 @[ k/a.c:6:2 ]");
  g_assert_true(rows[1]->bundled && !rows[2]->bundled && !rows[2]->loc);
}

static void test_log_and_paste(void) {
  assert_dumped_places("# Machine code for function f: IsSSA\n" DUMPED_ROWS
                       "# End machine code for function f.\n");
  assert_dumped_places("It goes wrong here:\n\n```\n" DUMPED_ROWS "```\n");
}

/* llc spells each place in its dump, so that is what the metadata of its MIR must come to. */
static void test_agrees_with_llc(void) {
  if (!ms_test_need_program("clang-22") || !ms_test_need_program("llc-22"))
    return;
  g_auto(MsTestRun) ir =
      ms_test_run((const char *const[]){"clang-22", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx900",
                                        "-nogpulib", "-O2", "-g", "-S", "-emit-llvm", "-o", "-",
                                        ms_test_file("places", "data", "blur.cl"), NULL},
                  NULL, 120);
  g_auto(MsTestRun) llc =
      ms_test_run((const char *const[]){"llc-22", "-stop-after=machine-scheduler",
                                        "-print-after=machine-scheduler", NULL},
                  ir.out, 120);
  g_autoptr(MsFunction) read = ms_test_read(llc.out, NULL);
  g_auto(GStrv) lines = g_strsplit(strstr(llc.err, "function blur:"), "\n", -1);
  char **line = lines;
  uint32_t n_inlined = 0;
  for (uint32_t b = 0; b < read->n_blocks; b++) {
    for (uint32_t i = 0; i < read->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = read->blocks[b]->instrs[i];
      if (!instr->trailer || !strstr(instr->trailer, "debug-location"))
        continue;
      do
        g_assert_nonnull(*++line);
      while (!strstr(*line, "debug-location"));
      g_autofree char *place = spell(instr->loc);
      const char *comment = strrchr(*line, ';') + 2;
      const char *declared = strstr(comment, " line no:");
      g_autofree char *expected =
          g_strndup(comment, declared ? (size_t)(declared - comment) : strlen(comment));
      g_assert_cmpstr(place, ==, expected);
      n_inlined += count_frames(instr->loc) > 2;
    }
  }
  g_assert_cmpuint(n_inlined, >, 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/places/comments", test_comments);
  g_test_add_func("/places/metadata", test_metadata);
  g_test_add_func("/places/long-chain", test_long_chain);
  g_test_add_func("/places/questions", test_questions);
  g_test_add_func("/places/mir-round-trip", test_mir_round_trip);
  g_test_add_func("/places/built-in-pass", test_built_in_pass);
  g_test_add_func("/places/log-and-paste", test_log_and_paste);
  g_test_add_func("/places/agrees-with-llc", test_agrees_with_llc);
  return g_test_run();
}
