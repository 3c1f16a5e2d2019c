#include "ms-test-source.h"

#include "source/compile/ms-mir-repair.h"
#include "source/compile/ms-source-save.h"

#define GFX900 "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"

static MsSavedStage save(MsSource *source, const char *function, const char *pass,
                         MsSaveForm form) {
  size_t index = 0;
  size_t entry = ms_test_source_entry(source, function, pass, &index);
  g_assert_true(ms_source_can_save(source, index, entry, MS_SAVE_AFTER));
  MsSavedStage saved = {0};
  g_autoptr(GError) error = NULL;
  ms_source_save(source, index, entry, form, &saved, NULL, &error);
  g_assert_no_error(error);
  return saved;
}

static void assert_saves_as(MsSource *source, const char *pass, MsSaveForm form, const char *input,
                            const char *arguments) {
  g_auto(MsSavedStage) saved = save(source, "weigh", pass, form);
  g_auto(GStrv) argv = g_strsplit(arguments, " ", -1);
  g_auto(MsTestRun) expected = ms_test_run((const char *const *)argv, input, 60);
  g_assert_cmpstr(saved.text, ==, expected.out);
}

static void test_instances(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *ir = ms_test_source_read(ms_test_program());
  g_autoptr(MsSource) whole = ms_test_source_load(ir, "llc-22", GFX900, NULL);
  assert_saves_as(whole, "virtregrewriter,2", MS_SAVE_BEFORE, ir,
                  "llc-22 " GFX900 " -stop-before=virtregrewriter,2");
  assert_saves_as(whole, "greedy,0", MS_SAVE_BEFORE, ir, "llc-22 " GFX900 " -stop-before=greedy");
  /* It runs because the next pass needs it, so llc cannot stop after it. */
  assert_saves_as(whole, "liveintervals", MS_SAVE_AFTER, ir,
                  "llc-22 " GFX900 " -stop-before=register-coalescer");

  g_auto(MsSavedStage) middle = save(whole, "weigh", "machine-sink", MS_SAVE_BEFORE);
  g_assert_null(middle.warning);
  g_autoptr(MsSource) rest =
      ms_test_source_load(middle.text, "llc-22", "-mcpu=gfx900 -start-before=machine-sink", NULL);
  assert_saves_as(
      rest, "dead-mi-elimination", MS_SAVE_AFTER, middle.text,
      "llc-22 -x mir -mcpu=gfx900 -start-before=machine-sink -stop-after=dead-mi-elimination,1");

  g_autoptr(MsSource) listed =
      ms_test_source_load(middle.text, "llc-22",
                          "-mcpu=gfx900 -passes=machine-sink,si-fold-operands,machine-cse", NULL);
  assert_saves_as(listed, "machine-cse", MS_SAVE_BEFORE, middle.text,
                  "llc-22 -x mir -mcpu=gfx900 -passes=machine-sink,si-fold-operands");
}

/* Runs the RUN line as lit would. */
static void assert_test_passes(const char *test) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "test.mir", NULL);
  g_assert_true(
      g_file_set_contents_full(path, test, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  g_autoptr(GString) command = g_string_new_len(test, (gssize)strcspn(test, "\n"));
  g_assert_cmpuint(g_string_replace(command, "# RUN: llc", "llc-22", 1), ==, 1);
  g_assert_cmpuint(g_string_replace(command, "FileCheck", "FileCheck-22", 1), ==, 1);
  g_string_replace(command, "%s", path, 0);
  g_auto(MsTestRun) run = ms_test_run((const char *[]){"sh", "-c", command->str, NULL}, NULL, 60);
  g_assert_cmpstr(run.err, ==, "");
  g_assert_cmpint(run.status, ==, 0);
}

static void test_lit(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("FileCheck-22"))
    return;
  g_autofree char *program = ms_test_source_read(ms_test_program());
  g_autofree char *ir = g_strconcat(
      program,
      "$callee = comdat any\n"
      "define linkonce_odr hidden i32 @callee(i32 %a) section \"x\" comdat align 8 personality ptr "
      "@report { ret i32 %a }\n"
      "define i32 @\"the caller\"(i32 %a) {\n %r = call i32 @callee(i32 %a)\n ret i32 %r\n}\n",
      NULL);
  g_autoptr(MsSource) source = ms_test_source_load(ir, "llc-22", "-mtriple=x86_64-linux-gnu", NULL);
  const char *const functions[] = {"weigh", "evaluate", "the caller"};
  for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
    g_auto(MsSavedStage) saved =
        save(source, functions[i], "phi-node-elimination", MS_SAVE_LIT_TEST);
    g_assert_cmpstr(saved.warning, ==, NULL);
    g_autoptr(MsModule) module = ms_module_new_from_string("test", saved.text, NULL, NULL);
    g_assert_cmpuint(ms_module_n_functions(module), ==, 1);
    g_assert_null(strstr(strstr(saved.text, "  define ") + 3, "  define "));
    assert_test_passes(saved.text);
  }
}

static MsSavedStage assert_saved_test_passes(const char *ir, const char *target, const char *pass) {
  g_autoptr(MsSource) source = ms_test_source_load(ir, "llc-22", target, NULL);
  MsSavedStage saved = save(source, "f", pass, MS_SAVE_LIT_TEST);
  g_assert_cmpstr(saved.warning, ==, NULL);
  assert_test_passes(saved.text);
  return saved;
}

static void test_repairs(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("FileCheck-22"))
    return;
  static const struct {
    const char *target;
    const char *ir;
    const char *kept;
  } cases[] = {
      {"-mtriple=amdgcn -mcpu=gfx1030",
       "define float @f(float %a, float %b) {\n %q = fdiv float %a, %b\n ret float %q\n}\n",
       "implicit $mode, implicit $vcc_lo"},
      {GFX900,
       "define void @f() {\n fence seq_cst, !mmra !0\n ret void\n}\n"
       "!0 = !{!\"amdgpu-synchronize-as\", !\"local\"}\n",
       "mmra operands are left out"},
      {"-mtriple=x86_64",
       "@t = constant ptr blockaddress(@g, %l)\n@a = alias void (), ptr @g\n"
       "define void @g() {\n br label %l\nl:\n ret void\n}\n"
       "define ptr @f() {\n call void @a()\n ret ptr @t\n}\n",
       "@a"},
      {"-mtriple=x86_64",
       "declare void @g(ptr)\ndefine void @f(i1 %c) {\n %\"new::T{A, B}\" = alloca i32\n"
       " br i1 %c, label %\"a: (b)\", label %e\n\"a: (b)\":\n call void @g(ptr %\"new::T{A, B}\")\n"
       " br label %e\ne:\n ret void\n}\n",
       "LEA64r %stack.0,"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(MsSavedStage) saved =
        assert_saved_test_passes(cases[i].ir, cases[i].target, "machine-cse");
    ms_assert_contains(saved.text, cases[i].kept);
  }
}

static void test_stack_references(void) {
  g_autofree char *text = ms_mir_repair_references(
      "name: f\nfixedStack:\n  - { id: 0 }\nstack:\n  - { id: 16 }\n"
      "  - { id: 22, debug-info-variable: '!2!3', debug-info-expression: "
      "'!DIExpression()!DIExpression()' }\nmachineFunctionInfo:\n  scavengeFI: '%stack.22'\n");
  ms_assert_contains(text, "scavengeFI: '%stack.1'\n");
  ms_assert_contains(text, "variable: '!2', debug-info-expression: '!DIExpression()' }");
}

/* Run alone, the rewriter would have no assignments to apply. */
static void test_rewriter(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("FileCheck-22"))
    return;
  g_auto(MsSavedStage) saved = assert_saved_test_passes(
      "define i32 @f(i32 %a, i32 %b) {\n %r = mul i32 %a, %b\n ret i32 %r\n}\n", GFX900,
      "virtregrewriter,2");
  ms_assert_contains(saved.text, "-start-before=greedy,2 -stop-after=virtregrewriter,2");
  ms_assert_contains(saved.text, "$vgpr0 = V_MUL_LO_U32");
}

static void test_no_paths(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("FileCheck-22"))
    return;
  g_auto(MsSavedStage) saved = assert_saved_test_passes(
      "source_filename = \"/secret/my secret/a b.c\"\n@s = constant [12 x i8] "
      "c\"/secret/a.c\\00\"\n"
      "define ptr @f() !dbg !3 {\n ret ptr @s, !dbg !4\n}\n"
      "!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}\n"
      "!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug, "
      "flags: \"/secret/cc -I/secret/inc -o /secret/a.o\", sysroot: \"/secret\")\n"
      "!1 = !DIFile(filename: \"C:\\\\secret\\\\a.c\", directory: \"/secret\")\n"
      "!2 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
      "!3 = distinct !DISubprogram(name: \"operator/(lambda at /secret/a.c:1:2)\", file: !1, unit: "
      "!0, "
      "type: !DISubroutineType(types: !{null}), "
      "spFlags: DISPFlagDefinition)\n!4 = !DILocation(line: 1, scope: !3)\n",
      "-mtriple=x86_64", "machine-cse");
  g_assert_null(strstr(saved.text, "secret"));
  ms_assert_contains(saved.text, "source_filename = \"a b.c\"");
  ms_assert_contains(saved.text, "operator/(lambda at a.c:1:2)");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/saving/instances", test_instances);
  g_test_add_func("/saving/lit", test_lit);
  g_test_add_func("/saving/repairs", test_repairs);
  g_test_add_func("/saving/stack-references", test_stack_references);
  g_test_add_func("/saving/rewriter", test_rewriter);
  g_test_add_func("/saving/no-paths", test_no_paths);
  return g_test_run();
}
