#include "ms-test.h"

#include "llc/ms-dump.h"
#include "llc/ms-llc-report.h"
#include "mir/ms-printer.h"

#include <string.h>

#define DUMP                                                  \
  "# Machine code for function a: b: IsSSA, TracksLiveness\n" \
  "Frame Objects:\n"                                          \
  "  fi#0: size=32, align=16, at location [SP+8]\n"           \
  "\n"                                                        \
  "0B\tbb.0 (%ir-block.2):\n"                                 \
  "\t  successors: %bb.1(0x80000000); %bb.1(100.00%)\n"       \
  "16B\t  %0:gr32 = COPY $edi\n"                              \
  "\n"                                                        \
  "32B\tbb.1.exit:\n"                                         \
  "\t; predecessors: %bb.0\n"                                 \
  "\n"                                                        \
  "48B\t  RET 0, %0:gr32\n"                                   \
  "\n"                                                        \
  "# End machine code for function a: b.\n"
#define BODY                                                                                     \
  "fi#0: size=32, align=16, at location [SP+8]\n"                                                \
  "bb.0 (%ir-block.2):\nsuccessors: %bb.1(0x80000000)\n%0:gr32 = COPY $edi\nbb.1.exit:\nRET 0, " \
  "%0:gr32\n"

static bool describe_dump(const MsDump *dump, void *out) {
  static const char *const kinds[] = {"bare", "before", "after", "rejected"};
  g_string_append_printf(out, "%s|%s|%s|%s%s\n%s", kinds[dump->kind],
                         dump->title ? dump->title : "", dump->pass ? dump->pass : "",
                         dump->function, dump->flags & MS_DUMP_CUT_SHORT ? "|cut" : "",
                         dump->body ? dump->body : "");
  return true;
}

static void ignore_line(const char *line, void *data) {
}

/* However the text is cut into pieces. */
static void assert_reads(const char *log, const char *expected) {
  static const MsLogEvents events = {describe_dump, ignore_line};
  for (size_t piece = 1; piece < 10000; piece *= 7) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(MsLogReader) reader = ms_log_reader_new(&events, NULL, out);
    for (size_t at = 0; at < strlen(log); at += piece)
      g_assert_true(ms_log_reader_feed(reader, log + at, MIN(piece, strlen(log) - at)));
    ms_log_reader_finish(reader);
    g_assert_cmpstr(out->str, ==, expected);
  }
}

static void test_banners(void) {
  assert_reads(DUMP, "bare|||a: b\n" BODY);
  assert_reads("# *** IR Dump After Load (LVI) Hardening (x86-lvi) ***:\n" DUMP,
               "after|Load (LVI) Hardening|x86-lvi|a: b\n" BODY);
  assert_reads("# *** IR Dump Before Machine code sinking ***:\n" DUMP,
               "before|Machine code sinking|machine-sink|a: b\n" BODY);
  assert_reads("; *** IR Dump After MachineCSEPass on a: b ***\n" DUMP,
               "after|MachineCSEPass|machine-cse|a: b\n" BODY);
  assert_reads("# After Instruction Selection:\n" DUMP, "after|Instruction Selection||a: b\n" BODY);
  assert_reads("# After Legalizer\n*** INTERVALS ***\n%0\n%1\n%2\n" DUMP,
               "rejected|Legalizer|legalizer|a: b\n" BODY);
  assert_reads("*** IR Dump After A (a) on f on g omitted because no change ***\n"
               "*** IR Dump After Verifier (verify) ***\ndefine void @f() {\n  ret void\n}\n" DUMP,
               "after|A|a|f on g\nbare|||a: b\n" BODY);
}

static size_t count_notices(const char *log) {
  static const MsLogEvents events = {.dump = describe_dump, .line = ignore_line};
  g_autoptr(MsNotices) notices = ms_notices_new("log");
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(MsLogReader) reader = ms_log_reader_new(&events, notices, out);
  g_assert_true(ms_log_reader_feed(reader, log, strlen(log)));
  ms_log_reader_finish(reader);
  return ms_notices_count(notices);
}

/* Only in a run of Mirscope's own, which takes no notices, is such a pass known to change nothing.
 */
static void test_filtered_pass(void) {
  static const char log[] = "*** IR Dump After B (b) on f filtered out ***\n";
  static const MsLogEvents events = {.dump = describe_dump, .line = ignore_line};
  assert_reads(log, "after|B|b|f\n");
  g_autoptr(MsNotices) notices = ms_notices_new("log");
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(MsLogReader) reader = ms_log_reader_new(&events, notices, out);
  g_assert_true(ms_log_reader_feed(reader, log, strlen(log)));
  ms_log_reader_finish(reader);
  g_assert_cmpstr(out->str, ==, "");
}

#define MACHINE_BANNER "# *** IR Dump After Machine code sinking (machine-sink) ***:\n"

/* Every AMDGPU log has passes over regions and over the call graph. */
static void test_parts_of_ir_are_not_missing_dumps(void) {
  g_assert_cmpuint(count_notices("*** IR Dump After Structurize control flow (structurizecfg) ***\n"
                                 "9:    ; preds = %8\n  ret void\n"
                                 "*** IR Dump After Dummy (dummy) ***; Function Attrs: nounwind\n"
                                 "define void @f() {\n  ret void\n}\n" MACHINE_BANNER DUMP),
                   ==, 0);
  g_assert_cmpuint(count_notices(MACHINE_BANNER MACHINE_BANNER DUMP), ==, 1);
  g_assert_cmpuint(count_notices("*** IR Dump After SROAPass on f ***\n \n-  %1 = alloca i32\n"
                                 "   unreachable\n"),
                   ==, 0);
}

static char *wrap_lines(const char *text, const char *start, const char *end) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  GString *out = g_string_new("It goes wrong here:\n");
  for (int i = 0; lines[i]; i++) {
    g_autofree char *line = g_strconcat(start, lines[i], NULL);
    g_string_append_printf(out, "%s%s", g_strchomp(g_strdelimit(line, "@", (char)('0' + i % 10))),
                           end);
  }
  return g_string_free(out, false);
}

static void test_quoted_and_saved_elsewhere(void) {
  const char *const wrappings[][2] = {{"", "\r\n"},
                                      {"", "\r"},
                                      {"> ", "\n"},
                                      {"    ", "  \n"},
                                      {"> >\t", "\n"},
                                      {"2026-01-01T10:00:0@Z ", "\n"},
                                      {"\033[1;32m", "\033[0m\n"},
                                      {"// ", "\n"}};
  for (size_t i = 0; i < G_N_ELEMENTS(wrappings); i++) {
    g_autofree char *log =
        wrap_lines("# *** IR Dump After A (a) ***:\n" DUMP, wrappings[i][0], wrappings[i][1]);
    assert_reads(log, "after|A|a|a: b\n" BODY);
  }
}

static void test_diffs(void) {
  assert_reads("*** IR Dump After A (a) on f ***\n"
               "-# Machine code for function f: IsSSA\n\033[32m+# Machine code for function f: "
               "NoPHIs\033[0m\n"
               " bb.0:\n-  OLD\n+  NEW\n   RET\n \n # End machine code for function f.\n",
               "before|A|a|f\nbb.0:\nOLD\nRET\nafter|A|a|f\nbb.0:\nNEW\nRET\n");
}

static void test_cut_short(void) {
  assert_reads("# Machine code for function f: IsSSA\nbb.0:\n  RET", "bare|||f|cut\nbb.0:\nRET\n");
  assert_reads("```\n# Machine code for function f:\nbb.0:\n  RET\n```\nAny ideas?\n",
               "bare|||f|cut\nbb.0:\nRET\n");
  assert_reads(
      "# Machine code for function f:\nbb.0:\n  [...]\n  RET\n# End machine code for function f.\n",
      "bare|||f|cut\nbb.0:\nRET\n");
  assert_reads("# Machine code for function f:\nbb.0:\n" DUMP,
               "bare|||f|cut\nbb.0:\nbare|||a: b\n" BODY);
}

static void assert_parses(const char *triple, MsDumpFlags flags, const char *body,
                          const char *expected) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){triple});
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) function =
      ms_dump_parse(&(MsDump){.flags = flags, .body = body, .length = strlen(body)},
                    &(MsDumpOrigin){"f", target}, &error);
  g_assert_no_error(error);
  g_autoptr(GString) out = g_string_new(NULL);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    g_string_append_printf(out, "%s:\n", block->label);
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      g_string_append(out, block->instrs[i]->bundled ? "  " : "");
      ms_print_instr(out, block->instrs[i], NULL);
      g_string_append_c(out, '\n');
    }
  }
  g_assert_cmpstr(out->str, ==, expected ? expected : body);
}

static void test_dialect(void) {
  assert_parses(
      "x86_64", 0,
      "bb.0:\n%0:gr32 = COPY %9:gr32\n%1:gr32 = SUB32ri %0:gr32(tied-def 0), 5, debug-location !6; "
      "b.c:5:2 @[ b.c:9 ]\n",
      "bb.0:\n%0:gr32 = COPY %9:gr32\n%1:gr32 = SUB32ri %0, 5, debug-location !6\n");
  assert_parses("x86_64", 0,
                "bb.0:\nCALL64pcrel32 @g, <regmask $bh $bl and 3 more...>, implicit $rsp\n", NULL);
  assert_parses(
      "x86_64", 0,
      "bb.0:\nINLINEASM &\"nop; a, b\" [sideeffect] [attdialect], $0:[reguse tiedto:$0], $eax\n",
      NULL);
  assert_parses("x86_64", 0, "bb.0:\nINLINEASM &foo, $eax(tied-def 0)\n",
                "bb.0:\nINLINEASM &foo, $eax\n");
  assert_parses("amdgcn", 0, "bb.0:\nBUNDLE implicit $exec; a.c:1:2 {\nS_NOP 0\n}\nS_ENDPGM 0\n",
                "bb.0:\nBUNDLE implicit $exec\n  S_NOP 0\nS_ENDPGM 0\n");
}

static void test_raw_block_names(void) {
  const char *body = "bb.0.a<b>::c (x); d (align 16):\nbb.1.the loop:\nbb.2.:\n";
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"x86_64"});
  g_autoptr(MsFunction) function = ms_dump_parse(&(MsDump){.body = body, .length = strlen(body)},
                                                 &(MsDumpOrigin){"f", target}, NULL);
  g_assert_cmpstr(function->blocks[0]->ir_name, ==, "a<b>::c (x); d");
  g_assert_cmpstr(function->blocks[0]->attributes, ==, "align 16");
  g_assert_cmpstr(function->blocks[1]->ir_name, ==, "the loop");
}

static void test_reads_what_there_is(void) {
  assert_parses("x86_64", MS_DUMP_CUT_SHORT, "bb.0:\nsuccessors: %bb.7\nBUNDLE {\nNOOP\n%1:gr32\n",
                "bb.0:\nBUNDLE\n  NOOP\nbb.7:\n");
  assert_parses("x86_64", MS_DUMP_CUT_SHORT, "bb.0:\nNOOP\nAny ideas why this is so?\nThanks\n",
                "bb.0:\nNOOP\n");
}

static void test_report(void) {
  const char *const lines[] = {
      "LLVM ERROR: Cannot select: t5",
      "PLEASE submit a bug report",
      "Stack dump:",
      "0.\tProgram arguments: llc a.ll",
      "1.\tRunning pass 'Function Pass Manager' on module 'a.ll'.",
      "2.\tRunning pass 'Implement the 'x' attribute' on function '@\"a \\22b\"'",
      " #0 0x00007ff241cb8786 (libLLVM.so+0x4eb8786)",
      " #1 0x00007ff242119004 llvm::MachineInstr::getMF() const"};
  g_auto(MsLlcReport) report = {0};
  ms_llc_report_init(&report);
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
    ms_llc_report_add_line(&report, lines[i]);
  g_assert_cmpstr(report.crash_title, ==, "Implement the 'x' attribute");
  g_assert_cmpstr(report.crash_function, ==, "a \"b");
  g_autofree char *message = ms_llc_report_message(&report, "It crashed.");
  g_assert_cmpstr(message, ==,
                  "It crashed.\nLLVM ERROR: Cannot select: t5\n"
                  "Running pass 'Implement the 'x' attribute' on function '@\"a "
                  "\\22b\"'\nllvm::MachineInstr::getMF() const");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/log/banners", test_banners);
  g_test_add_func("/log/filtered-pass", test_filtered_pass);
  g_test_add_func("/log/quoted-and-saved-elsewhere", test_quoted_and_saved_elsewhere);
  g_test_add_func("/log/parts-of-ir", test_parts_of_ir_are_not_missing_dumps);
  g_test_add_func("/log/diffs", test_diffs);
  g_test_add_func("/log/cut-short", test_cut_short);
  g_test_add_func("/log/dialect", test_dialect);
  g_test_add_func("/log/reads-what-there-is", test_reads_what_there_is);
  g_test_add_func("/log/raw-block-names", test_raw_block_names);
  g_test_add_func("/log/report", test_report);
  return g_test_run();
}
