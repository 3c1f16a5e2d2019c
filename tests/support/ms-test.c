#include "ms-test.h"

#include "base/ms-error.h"
#include "base/ms-install.h"
#include "mir/ms-printer.h"

#include <string.h>
#include <sys/resource.h>

void ms_test_run_clear(MsTestRun *run) {
  g_clear_pointer(&run->out, g_free);
  g_clear_pointer(&run->err, g_free);
}

static char *to_string(GBytes *bytes) {
  size_t length = 0;
  const char *data = g_bytes_get_data(bytes, &length);
  return length ? g_strndup(data, length) : g_strdup("");
}

MsTestRun ms_test_run(const char *const *argv, const char *input, unsigned seconds) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autofree char *limit = g_strdup_printf("%u", seconds);
  g_strv_builder_add_many(builder, "timeout", "--signal=KILL", limit, NULL);
  g_strv_builder_addv(builder, (const char **)argv);
  g_auto(GStrv) command = g_strv_builder_end(builder);

  /* A child that stops reading must not fail the write to it, so the input comes from a file. */
  g_autoptr(GError) error = NULL;
  g_autofree char *path = NULL;
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  int fd = g_file_open_tmp(NULL, &path, &error);
  g_assert_no_error(error);
  size_t length = input ? strlen(input) : 0;
  g_assert_cmpint(pwrite(fd, input ? input : "", length, 0), ==, (ssize_t)length);
  unlink(path);
  g_subprocess_launcher_take_stdin_fd(launcher, fd);
  /* A crash of llc is a result here, and its backtrace takes seconds to make. */
  g_subprocess_launcher_setenv(launcher, "LLVM_DISABLE_SYMBOLIZATION", "1", TRUE);

  g_autoptr(GSubprocess) child =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)command, &error);
  g_assert_no_error(error);
  g_autoptr(GBytes) out = NULL;
  g_autoptr(GBytes) err = NULL;
  g_subprocess_communicate(child, NULL, NULL, &out, &err, &error);
  g_assert_no_error(error);
  int status = g_subprocess_get_if_exited(child) ? g_subprocess_get_exit_status(child)
                                                 : 128 + g_subprocess_get_term_sig(child);
  return (MsTestRun){status, to_string(out), to_string(err)};
}

static MsTestRun run_with_arguments(const char *program, const char *arguments, const char *input,
                                    unsigned seconds) {
  g_autofree char *quoted = g_shell_quote(program);
  g_autofree char *line = g_strconcat(quoted, " ", arguments, NULL);
  g_auto(GStrv) argv = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
  return ms_test_run((const char *const *)argv, input, seconds);
}

MsTestRun ms_test_cli(const char *arguments, const char *input) {
  g_autoptr(GError) error = NULL;
  g_autofree char *program = ms_install_find_helper("mirscope-cli", &error);
  g_assert_no_error(error);
  return run_with_arguments(program, arguments, input, 300);
}

MsTestRun ms_test_llc(const char *arguments, const char *mir, unsigned seconds) {
  g_autofree char *all = g_strconcat("-x mir -o - ", arguments, NULL);
  return run_with_arguments("llc-22", all, mir, seconds);
}

bool ms_test_need_program(const char *name) {
  g_autofree char *path = g_find_program_in_path(name);
  if (!path)
    g_test_skip_printf("%s is not installed", name);
  return path != NULL;
}

const char *ms_test_need_corpus(void) {
  const char *folder = g_getenv("MIRSCOPE_CORPUS");
  if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR))
    return folder;
  g_test_skip("MIRSCOPE_CORPUS does not name a folder of LLVM's tests");
  return NULL;
}

static void remove_folder(void *data) {
  char **folder = data;
  g_auto(MsTestRun) run =
      ms_test_run((const char *const[]){"rm", "-r", "--", *folder, NULL}, NULL, 60);
  g_assert_cmpint(run.status, ==, 0);
  g_clear_pointer(folder, g_free);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks on purpose. */
const char *ms_test_folder(void) {
  static char *folder;
  if (!folder) {
    folder = g_dir_make_tmp("mirscope-test-XXXXXX", NULL);
    g_assert_nonnull(folder);
    g_test_queue_destroy(remove_folder, &folder);
  }
  return folder;
}

static void assert_no_error(const GError *error) {
  if (error)
    g_error("%s", ms_error_format(error));
}

MsFunction *ms_test_read(const char *mir, const char *cpu) {
  g_autoptr(GError) error = NULL;
  MsTargetSpec options = {cpu ? "amdgcn" : NULL, cpu, NULL};
  g_autoptr(MsModule) module = ms_module_new_from_string("test.mir", mir, &options, &error);
  assert_no_error(error);
  MsFunction *function = ms_module_read_function(module, 0, &error);
  assert_no_error(error);
  return function;
}

MsFunction *ms_test_read_body(const char *body, const char *cpu) {
  g_autoptr(GString) mir = g_string_new(body);
  g_string_replace(mir, "\n", "\n  ", 0);
  g_string_prepend(mir, "---\nname: test\nbody: |\n  ");
  return ms_test_read(mir->str, cpu);
}

static void assert_editor_has(MsEditor *editor, const MsFunction *expected) {
  g_autoptr(MsFunction) actual = ms_editor_snapshot(editor);
  if (ms_function_equal(actual, expected))
    return;
  g_autoptr(GString) actual_text = g_string_new(NULL);
  g_autoptr(GString) expected_text = g_string_new(NULL);
  ms_print_body(actual_text, actual, 0);
  ms_print_body(expected_text, expected, 0);
  g_error("the replay gives\n%s\nand not\n%s", actual_text->str, expected_text->str);
}

void ms_test_assert_replays(const MsStage *stage) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsEditor) forwards = ms_editor_new(stage->before, arena);
  uint32_t n_edits = 0;
  for (uint32_t s = 0; s < stage->n_steps; s++) {
    g_assert_cmpstr(stage->steps[s].sentence, !=, "");
    for (uint32_t e = 0; e < stage->steps[s].n_edits; e++, n_edits++)
      ms_editor_apply(forwards, &stage->steps[s].edits[e]);
  }
  g_assert_cmpuint(n_edits, ==, stage->n_edits);
  ms_editor_set_objects(forwards, stage->after->objects);
  assert_editor_has(forwards, stage->after);

  g_autoptr(MsEditor) backwards = ms_editor_new(stage->after, arena);
  for (uint32_t s = stage->n_steps; s-- > 0;)
    for (uint32_t e = stage->steps[s].n_edits; e-- > 0;)
      ms_editor_revert(backwards, &stage->steps[s].edits[e]);
  ms_editor_set_objects(backwards, stage->before->objects);
  assert_editor_has(backwards, stage->before);
}

MsStage *ms_test_run_pass(const char *pass, MsFunction *function) {
  g_autoptr(GError) error = NULL;
  MsPassChoice choice;
  ms_pass_choice_parse(pass, &choice, &error);
  assert_no_error(error);
  MsStage *stage = ms_pass_run(choice, function, MS_RECORD_STEPS);
  ms_test_assert_replays(stage);
  return stage;
}

static const MsInstr *rename_registers(MsArena *arena, const MsInstr *instr, const char **names,
                                       uint32_t *count) {
  MsInstr *copy = ms_instr_copy(arena, instr);
  for (MsOperand *op = copy->operands; op < copy->operands + copy->n_operands; op++) {
    if (!ms_operand_is_virtual(op))
      continue;
    const char **name = &names[ms_reg_index(op->reg)];
    if (!*name)
      *name = ms_arena_printf(arena, "%u", (*count)++);
    op->text = *name;
    /* llc repeats the class on each use of a register that has no definition. */
    op->klass = ms_operand_is_def(op) ? op->klass : NULL;
  }
  return copy;
}

char *ms_test_canonical_body(const MsFunction *function) {
  g_autoptr(MsArena) arena = ms_arena_new();
  const char **names = ms_arena_new0(arena, const char *, function->n_regs);
  const MsBlock **blocks = ms_arena_new0(arena, const MsBlock *, function->n_blocks);
  uint32_t count = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    MsBlock *block = ms_arena_memdup(arena, function->blocks[b], sizeof *block);
    const MsInstr **instrs = ms_arena_new0(arena, const MsInstr *, block->n_instrs);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      instrs[i] = rename_registers(arena, block->instrs[i], names, &count);
    block->instrs = instrs;
    blocks[b] = block;
  }
  MsFunction renamed = *function;
  renamed.blocks = blocks;
  GString *text = g_string_new(NULL);
  ms_print_body(text, &renamed, 0);
  return g_string_free(text, FALSE);
}

double ms_test_processor_seconds(void) {
  const int whose[] = {RUSAGE_SELF, RUSAGE_CHILDREN};
  double seconds = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(whose); i++) {
    struct rusage usage;
    getrusage(whose[i], &usage);
    seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
  }
  return seconds;
}
