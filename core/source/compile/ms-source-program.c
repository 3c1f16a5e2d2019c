#include "source/compile/ms-source-program.h"

#include "source/ms-source-private.h"
#include "clang/ms-clang-flags.h"

#include <glib/gi18n-lib.h>

typedef const char *const *Words;

const MsClangResult *ms_source_program(MsSource *source) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  return source->program.command ? &source->program : NULL;
}

void ms_compilers_clear(MsCompilers *compilers) {
  g_clear_pointer(&compilers->llc, ms_llc_free);
  g_clear_pointer(&compilers->clang, ms_llc_free);
}

/* llc reads the IR of its own release and of older ones, so whichever the user leaves open follows
 * the other. */
bool ms_source_find_compilers(const MsSource *source, const MsSourceOptions *options,
                              MsCompilers *found, GError **error) {
  if (source->file.kind != MS_SOURCE_PROGRAM)
    return (found->llc = ms_llc_find(options->llc, error)) != NULL;
  if (options->clang && *options->clang)
    return (found->clang = ms_llc_find_tool(MS_TOOL_CLANG, options->clang, NULL, error)) &&
           (found->llc = ms_llc_find_tool(MS_TOOL_LLC, options->llc, found->clang, error));
  return (found->llc = ms_llc_find(options->llc, error)) &&
         (found->clang = ms_llc_find_tool(MS_TOOL_CLANG, NULL, found->llc, error));
}

/* Among the words for llc, those that only clang can mean go to clang. */
static char **gather_flags(const MsSourceOptions *options, Words chosen) {
  g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
  if (options->clang_args)
    g_strv_builder_addv(flags, (const char **)options->clang_args);
  for (; *chosen; chosen++) {
    if (ms_clang_flag_is_distinct(*chosen))
      g_strv_builder_add(flags, *chosen);
  }
  return g_strv_builder_end(flags);
}

/* The target goes to clang, since a function's own processor wins over llc's options. */
bool ms_source_run_clang(MsSource *source, const MsSourceOptions *options, const MsLlc *clang,
                         const char *const *chosen, bool only_plans, MsClangResult *result,
                         GCancellable *cancellable, GError **error) {
  g_auto(GStrv) flags = gather_flags(options, chosen);
  g_autofree char *features = ms_run_line_list_option(chosen, "mattr");
  g_autoptr(MsNotices) unread = ms_notices_new(source->file.name);
  MsClangJob job = {
      .clang = clang,
      .name = source->file.name,
      .is_file = source->file.is_ordinary,
      .text = source->file.bytes,
      .target = {ms_run_line_option(chosen, "mtriple"), ms_run_line_option(chosen, "mcpu"),
                 features},
      .flags = (Words)flags,
      .database = options->compile_commands,
      .patience = ms_source_job(source, NULL, chosen).patience,
      .notices = only_plans ? unread : source->notices,
  };
  return (only_plans ? ms_clang_plan : ms_clang_compile)(&job, result, cancellable, error);
}

char **ms_source_join_options(const MsClangResult *program, const char *const *chosen) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  for (char **word = program->llc_options; *word; word++) {
    if (g_str_has_prefix(*word, "-mattr=") || !ms_llc_options_set(chosen, *word))
      g_strv_builder_add(out, *word);
  }
  for (; *chosen; chosen++) {
    if (!ms_clang_flag_is_distinct(*chosen))
      g_strv_builder_add(out, *chosen);
  }
  return g_strv_builder_end(out);
}

char *ms_source_quote_commands(const MsClangResult *program, const char *const *llc_command) {
  g_autofree char *of_llc = ms_llc_options_quote(llc_command);
  if (!program || !program->command)
    return g_steal_pointer(&of_llc);
  g_autofree char *of_clang = ms_llc_options_quote((Words)program->command);
  return g_strconcat(of_clang, " | ", of_llc, NULL);
}

static void note_clang(MsSource *source, bool is_running) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  source->is_in_clang = is_running;
}

static void tell_of_versions(MsSource *source) {
  const MsCompilers *used = &source->compilers;
  if (used->llc->major > 0 && used->clang->major > 0 && used->llc->major != used->clang->major)
    ms_notices_add(source->notices, 0, 0,
                   _("clang is of LLVM %u and llc of LLVM %u, so this is not the code that either "
                     "release makes by itself"),
                   used->clang->major, used->llc->major);
}

bool ms_source_compile_program(MsSource *source, GCancellable *cancellable, GError **error) {
  g_auto(MsClangResult) result = {0};
  note_clang(source, true);
  bool compiled =
      ms_source_run_clang(source, &source->options, source->compilers.clang,
                          (Words)source->llc_options.words, false, &result, cancellable, error);
  note_clang(source, false);
  if (!compiled && g_cancellable_is_cancelled(cancellable))
    return false;
  tell_of_versions(source);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  source->program = result;
  result = (MsClangResult){0};
  return compiled;
}
