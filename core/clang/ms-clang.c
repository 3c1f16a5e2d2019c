#include "clang/ms-clang.h"

#include "llc/ms-llc-job.h"
#include "target/ms-triple.h"
#include "clang/ms-clang-gpu.h"
#include "clang/ms-clang-language.h"
#include "clang/ms-clang-to-llc.h"
#include "clang/ms-compile-commands.h"

#include <glib/gi18n-lib.h>

typedef const char *const *Words;

/* What a command is made of. It changes as clang tells what it lacks. Owns its members. */
typedef struct {
  const MsClangJob *job;
  MsBuildCommand build;
  MsClangLanguage language;
  bool lacks_rocm;
  char *libclc;     /* What stands in for ROCm's libraries, or NULL; */
  char *hip_folder; /* and for its headers. */
} Recipe;

static void clear_recipe(Recipe *recipe) {
  ms_build_command_clear(&recipe->build);
  g_free(recipe->libclc);
  g_free(recipe->hip_folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, clear_recipe)

void ms_clang_result_clear(MsClangResult *result) {
  g_strfreev(result->command);
  g_strfreev(result->llc_options);
  g_strfreev(result->headers);
  g_clear_pointer(&result->ir, g_bytes_unref);
  g_clear_pointer(&result->errors, g_array_unref);
  *result = (MsClangResult){0};
}

/* The command. */

/* The last value of a flag, whether it is joined by `=` or the next word. */
static const char *stated(const Recipe *recipe, const char *name) {
  const char *own = ms_run_line_option(recipe->job->flags, name);
  return own ? own : ms_run_line_option((Words)recipe->build.flags.taken, name);
}

static MsClangLanguage choose_language(const Recipe *recipe) {
  MsClangLanguage language = ms_clang_language_from_name(stated(recipe, "x") ?: "");
  for (Words flag = recipe->job->flags; *flag; flag++)
    language = g_str_has_prefix(*flag, "-x") ? ms_clang_language_from_name(*flag + 2) ?: language
                                             : language;
  return language ? language : ms_clang_language_of_file(recipe->job->name);
}

static bool is_opencl(const Recipe *recipe) {
  return recipe->language == MS_CLANG_OPENCL || recipe->language == MS_CLANG_OPENCL_CXX;
}

static void add_joined(GStrvBuilder *out, const char *flag, const char *value) {
  g_autofree char *word = g_strconcat(flag, value, NULL);
  if (value)
    g_strv_builder_add(out, word);
}

/* clang has another name for llc's -mcpu on each of these. With no triple it is this machine's. */
static const char *processor_flag(const char *triple) {
#if defined(__x86_64__) || defined(__i386__)
  triple = triple ? triple : "x86_64";
#endif
  const MsArch *arch = triple ? ms_arch_for_triple(triple) : NULL;
  return arch && g_strv_contains(MS_WORDS("X86", "Mips", "SystemZ", "LoongArch", "NVPTX"),
                                 ms_arch_name(arch))
             ? "-march="
             : "-mcpu=";
}

static void add_target(GStrvBuilder *out, const Recipe *recipe) {
  const MsTargetSpec *target = &recipe->job->target;
  bool is_amdgpu = ms_triple_is_amdgpu(target->triple);
  g_autofree char *triple =
      is_amdgpu ? ms_triple_to_amdgcn(target->triple) : g_strdup(target->triple);
  g_autofree char *cpu = ms_triple_choose_processor(target->triple, target->cpu);
  if (recipe->language == MS_CLANG_HIP) {
    g_strv_builder_add(out, "--cuda-device-only");
    add_joined(out, "--offload-arch=", cpu ?: stated(recipe, "offload-arch") ?: MS_GPU_PROCESSOR);
    return;
  }
  bool names_gpu = g_str_has_prefix(cpu ?: stated(recipe, "mcpu") ?: "", "gfx");
  if (!triple && !stated(recipe, "target") && (is_opencl(recipe) || names_gpu))
    triple = g_strdup(MS_GPU_TRIPLE);
  const char *effective = triple ? triple : stated(recipe, "target");
  bool needs_gpu = g_str_has_prefix(effective ?: "", "amdgcn") && !stated(recipe, "mcpu");
  add_joined(out, "--target=", triple);
  add_joined(out, processor_flag(effective), cpu ? cpu : needs_gpu ? MS_GPU_PROCESSOR : NULL);
}

static void add_features(GStrvBuilder *out, const char *list) {
  g_auto(GStrv) features = g_strsplit(list ? list : "", ",", -1);
  for (char **feature = features; *feature; feature++) {
    g_autofree char *word = g_strconcat(strchr("+-", **feature) ? "" : "+", *feature, NULL);
    if (**feature)
      g_strv_builder_add_many(out, "-Xclang", "-target-feature", "-Xclang", word, NULL);
  }
}

static void add_stand_ins(GStrvBuilder *out, const Recipe *recipe) {
  if (recipe->lacks_rocm)
    g_strv_builder_add(out, "-nogpulib");
  if (recipe->libclc)
    g_strv_builder_add_many(out, "-Xclang", "-mlink-builtin-bitcode", "-Xclang", recipe->libclc,
                            NULL);
  if (recipe->hip_folder)
    g_strv_builder_add_many(out, "-nogpuinc", "-isystem", recipe->hip_folder, "-include",
                            "hip/hip_runtime.h", NULL);
}

/* One module is for one GPU, which add_target() names. */
static void add_flags(GStrvBuilder *out, Words flags) {
  for (; *flags; flags++) {
    if (!g_str_has_prefix(*flags, "--offload-arch="))
      g_strv_builder_add(out, *flags);
  }
}

/* clang would take a name that starts with `-` for a flag, and one with `@` for a list of them,
 * whichever folder it is in. */
static bool clang_can_open(const MsClangJob *job) {
  g_autofree char *base = g_path_get_basename(job->name);
  return job->is_file && !strchr("-@", *job->name) && *base != '@';
}

static void add_input(GStrvBuilder *out, const Recipe *recipe) {
  const MsClangJob *job = recipe->job;
  g_strv_builder_add_many(out, "-x", ms_clang_language_name(recipe->language), NULL);
  g_autofree char *folder = g_canonicalize_filename(job->name, NULL);
  *strrchr(folder, G_DIR_SEPARATOR) = '\0';
  if (!clang_can_open(job) && *folder)
    g_strv_builder_add_many(out, "-iquote", folder, NULL);
  g_strv_builder_add(out, clang_can_open(job) ? job->name : "-");
}

static char **make_command(const Recipe *recipe) {
  g_autoptr(GStrvBuilder) out = g_strv_builder_new();
  g_strv_builder_add_many(out, recipe->job->clang->path, "-O2", "-gline-tables-only", NULL);
  add_flags(out, (Words)recipe->build.flags.taken);
  add_flags(out, recipe->job->flags);
  add_target(out, recipe);
  add_features(out, recipe->job->target.features);
  add_stand_ins(out, recipe);
  /* Some passes go by the order of a value's uses, which text otherwise loses. */
  g_strv_builder_add_many(out, "-Xclang", "-emit-llvm-uselists", NULL);
  g_strv_builder_add_many(out, "-w", "-S", "-emit-llvm", "-o", "-", NULL);
  add_input(out, recipe);
  return g_strv_builder_end(out);
}

/* Running it. */

/* Text on standard input is told its name, for its errors and its debug locations. */
static GBytes *name_text(const MsClangJob *job) {
  g_autofree char *name = g_strescape(job->name, NULL);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "#line 1 \"%s\"\n", name);
  g_string_append_len(text, g_bytes_get_data(job->text, NULL), (gssize)g_bytes_get_size(job->text));
  return g_string_free_to_bytes(text);
}

static bool run(const MsClangJob *job, char **command, const char *mode, MsLlcResult *ran,
                GCancellable *cancellable, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)command);
  /* After a crash, clang would leave the program in the temporary folder. */
  g_strv_builder_add_many(builder, "-fno-crash-diagnostics", "-fno-color-diagnostics",
                          "-fno-caret-diagnostics", "-fdiagnostics-format=clang", "-Xclang",
                          "-header-include-file", "-Xclang", MS_LLC_SIDE_FILE, mode, NULL);
  g_auto(GStrv) argv = g_strv_builder_end(builder);
  g_autoptr(GBytes) input = clang_can_open(job) ? NULL : name_text(job);
  MsLlcProcess process = {.argv = (Words)argv,
                          .input = input,
                          .keep_output = true,
                          .keep_side_file = true,
                          .patience = job->patience,
                          .name = "clang"};
  return ms_llc_process_run(&process, ran, cancellable, error) &&
         !g_cancellable_set_error_if_cancelled(cancellable, error);
}

static void tell_of_flags(const Recipe *recipe, char **flags, const char *format) {
  g_autofree char *quoted = ms_llc_options_quote((Words)flags);
  g_autofree char *database = g_filename_display_name(recipe->build.database ?: "");
  if (*flags)
    ms_notices_add(recipe->job->notices, 0, 0, format, database, quoted);
}

/* The build may be for GCC, or for another target. Returns whether any were dropped. */
static bool drop_refused_flags(Recipe *recipe, const char *complaint) {
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (char **flag = recipe->build.flags.taken; *flag; flag++) {
    g_autofree char *whole = g_strdup_printf("'%s'", *flag);
    g_autofree char *name = g_strdup_printf("'%.*s='", (int)strcspn(*flag, "="), *flag);
    bool is_refused = **flag == '-' && (strstr(complaint, whole) || strstr(complaint, name));
    g_strv_builder_add(is_refused ? builder : kept, *flag);
  }
  g_auto(GStrv) dropped = g_strv_builder_end(builder);
  tell_of_flags(recipe, dropped, _("%s has flags that this clang refuses, which are left out: %s"));
  g_strfreev(recipe->build.flags.taken);
  recipe->build.flags.taken = g_strv_builder_end(kept);
  return dropped[0] != NULL;
}

static void tell_of_no_library(const Recipe *recipe) {
  ms_notices_add(recipe->job->notices, 0, 0, "%s",
                 _("there is no device library that this clang can use, so built-in functions "
                   "remain calls. Install ROCm’s device libraries, or libclc of clang’s version."));
}

static void do_without_rocm(Recipe *recipe) {
  recipe->lacks_rocm = true;
  if (!is_opencl(recipe))
    return;
  recipe->libclc = ms_gpu_find_libclc(recipe->job->clang);
  if (!recipe->libclc)
    tell_of_no_library(recipe);
}

/* Returns whether the recipe is now another. */
static bool adapt(Recipe *recipe, const char *complaint, GError **error) {
  if (!recipe->lacks_rocm && strstr(complaint, "cannot find ROCm device library")) {
    do_without_rocm(recipe);
    return true;
  }
  if (recipe->hip_folder || !strstr(complaint, "cannot find HIP runtime"))
    return drop_refused_flags(recipe, complaint);
  ms_notices_add(recipe->job->notices, 0, 0, "%s",
                 _("clang finds no ROCm, so a small header of Mirscope’s stands in for "
                   "hip_runtime.h. With ROCm’s own, the code may differ."));
  return (recipe->hip_folder = ms_gpu_provide_hip_header(error)) != NULL;
}

static bool fail_as_clang_did(const MsClangJob *job, const MsLlcResult *ran, MsClangResult *result,
                              GError **error) {
  result->errors = ms_compile_errors_read(ran->messages->str);
  return ms_compile_errors_fail(result->errors, ran, job->name, job->text, error);
}

static bool start_recipe(Recipe *recipe, GError **error) {
  const MsClangJob *job = recipe->job;
  bool looks = job->database ? *job->database != '\0' : job->is_file;
  if (looks && !ms_compile_commands_find(job->database, job->name, &recipe->build, error))
    return false;
  if (recipe->build.database)
    tell_of_flags(recipe, recipe->build.flags.left,
                  _("%s has flags that are not known to be harmless, which are left out: %s"));
  else
    recipe->build.flags = ms_build_flags_read((Words) & (char *){NULL}, "/");
  recipe->language = choose_language(recipe);
  return true;
}

/* Older releases print their driver's errors under -### and succeed all the same. */
static bool plan(Recipe *recipe, MsClangResult *result, GCancellable *cancellable, GError **error) {
  for (;;) {
    g_strfreev(result->command);
    result->command = make_command(recipe);
    g_auto(MsLlcResult) ran = {0};
    if (!run(recipe->job, result->command, "-###", &ran, cancellable, error))
      return false;
    const char *complaint = strstr(ran.messages->str, "error: ");
    g_auto(GStrv) cc1 = ms_clang_find_cc1(ran.messages->str);
    g_autofree char *errors = complaint ? g_strdup(complaint) : NULL;
    if (errors && strstr(errors, "\"-cc1\""))
      *strstr(errors, "\"-cc1\"") = '\0';
    GError *failure = NULL;
    if (errors && adapt(recipe, errors, &failure))
      continue;
    if (failure) {
      g_propagate_error(error, failure);
      return false;
    }
    /* What else is wrong, the compile itself will tell without the driver's banner. */
    result->llc_options = cc1 ? ms_clang_to_llc((Words)cc1) : g_new0(char *, 1);
    return ran.end <= MS_LLC_FAILED || fail_as_clang_did(recipe->job, &ran, result, error);
  }
}

bool ms_clang_plan(const MsClangJob *job, MsClangResult *result, GCancellable *cancellable,
                   GError **error) {
  g_auto(Recipe) recipe = {.job = job};
  return start_recipe(&recipe, error) && plan(&recipe, result, cancellable, error);
}

/* clang escapes them as in a string. */
static char **read_headers(const GString *list) {
  g_autoptr(GStrvBuilder) headers = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MsSlice rest = {list->str, list->len};
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    g_autofree char *escaped = g_strndup(line.start, line.length);
    g_autofree char *name = g_str_has_suffix(escaped, "\\") ? NULL : g_strcompress(escaped);
    g_autofree char *path = name && *name ? g_canonicalize_filename(name, NULL) : NULL;
    if (path && g_hash_table_add(seen, g_strdup(path)))
      g_strv_builder_add(headers, path);
  }
  return g_strv_builder_end(headers);
}

/* Those of functions are indented. The module's could not go into a slice of it, and a newer llc
 * refuses them once it has upgraded an intrinsic. */
static void drop_global_use_orders(GString *ir) {
  const char *first = strstr(ir->str, "\nuselistorder");
  const char *end = first;
  while (end && g_str_has_prefix(end, "\nuselistorder"))
    end = strchrnul(end + 1, '\n');
  if (first)
    g_string_erase(ir, first - ir->str, end - first);
}

bool ms_clang_compile(const MsClangJob *job, MsClangResult *result, GCancellable *cancellable,
                      GError **error) {
  g_auto(Recipe) recipe = {.job = job};
  g_auto(MsLlcResult) ran = {0};
  if (!start_recipe(&recipe, error) || !plan(&recipe, result, cancellable, error) ||
      !run(job, result->command, NULL, &ran, cancellable, error))
    return false;
  /* A libclc may be newer than the clang. */
  if (ran.end == MS_LLC_FAILED && recipe.libclc && strstr(ran.messages->str, recipe.libclc)) {
    g_clear_pointer(&recipe.libclc, g_free);
    tell_of_no_library(&recipe);
    g_strfreev(result->command);
    result->command = make_command(&recipe);
    ms_llc_result_clear(&ran);
    if (!run(job, result->command, NULL, &ran, cancellable, error))
      return false;
  }
  result->headers = read_headers(ran.side_file);
  if (ran.end != MS_LLC_SUCCEEDED)
    return fail_as_clang_did(job, &ran, result, error);
  drop_global_use_orders(ran.output);
  result->ir = g_string_free_to_bytes(g_steal_pointer(&ran.output));
  return true;
}
