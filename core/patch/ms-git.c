#include "patch/ms-git.h"

#include "base/ms-install.h"
#include "base/ms-limits.h"
#include "patch/ms-patch-private.h"

#include <glib/gi18n-lib.h>

struct MsGit {
  GPtrArray *lead; /* The words ahead of each command. */
  char *top;
  GCancellable *cancellable;
};

static void override(MsGit *git, char *setting) {
  g_ptr_array_add(git->lead, g_strdup("-c"));
  g_ptr_array_add(git->lead, setting);
}

static GSubprocess *spawn(const MsGit *git, const char *const *words, GError **error) {
  static const char *const unset[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_CONFIG"};
  /* A partial clone would fetch what it lacks, through a program that its configuration names. */
  static const char *const set[][2] = {{"GIT_OPTIONAL_LOCKS", "0"},
                                       {"GIT_NO_LAZY_FETCH", "1"},
                                       {"GIT_ALLOW_PROTOCOL", ""},
                                       {"GIT_TERMINAL_PROMPT", "0"}};
  g_autoptr(GSubprocessLauncher) launcher =
      ms_install_new_launcher(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                              G_SUBPROCESS_FLAGS_STDERR_PIPE);
  for (size_t i = 0; i < G_N_ELEMENTS(unset); i++)
    g_subprocess_launcher_unsetenv(launcher, unset[i]);
  for (size_t i = 0; i < G_N_ELEMENTS(set); i++)
    g_subprocess_launcher_setenv(launcher, set[i][0], set[i][1], true);
  g_autoptr(GPtrArray) argv = g_ptr_array_new_null_terminated(git->lead->len, NULL, true);
  g_ptr_array_extend(argv, git->lead, NULL, NULL);
  for (; *words; words++)
    g_ptr_array_add(argv, (char *)*words);
  GSubprocess *child = g_subprocess_launcher_spawnv(launcher, (const char **)argv->pdata, NULL);
  if (!child)
    g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD,
                        _("git is needed for this, and cannot be started"));
  return child;
}

GBytes *ms_git_run(MsGit *git, const char *const *words, const GString *input, GError **error) {
  g_autoptr(GSubprocess) child = spawn(git, words, error);
  g_autoptr(GBytes) given = g_bytes_new_static(input ? input->str : "", input ? input->len : 0);
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GBytes) messages = NULL;
  if (!child)
    return NULL;
  if (!g_subprocess_communicate(child, given, git->cancellable, &output, &messages, error)) {
    g_subprocess_force_exit(child);
    return NULL;
  }
  if (g_subprocess_get_successful(child))
    return g_steal_pointer(&output);
  g_autofree char *text =
      g_utf8_make_valid(g_bytes_get_data(messages, NULL) ?: "", (gssize)g_bytes_get_size(messages));
  g_set_error(error, MS_ERROR, MS_ERROR_CHILD, "git: %s", g_strstrip(text));
  return NULL;
}

static MsSlice slice_of(GBytes *bytes) {
  return (MsSlice){g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes)};
}

/* Git has no switch for all filters, so each that is configured is emptied. */
static bool disable_filters(MsGit *git, GError **error) {
  g_autoptr(GBytes) listing =
      ms_git_run(git, (const char *const[]){"config", "--list", "--name-only", NULL}, NULL, error);
  if (!listing)
    return false;
  MsSlice rest = slice_of(listing);
  for (MsSlice key; ms_slice_next_line(&rest, &key);) {
    if (!ms_slice_has_prefix(key, "filter."))
      continue;
    if (memchr(key.start, '=', key.length))
      return ms_fail(error, MS_ERROR_USAGE,
                     _("the repository has a filter with “=” in its name, which cannot be "
                       "switched off"));
    override(git, g_strdup_printf("%.*s=", (int)key.length, key.start));
  }
  return true;
}

static bool find_top(MsGit *git, GError **error) {
  g_autoptr(GBytes) answer = ms_git_run(
      git, (const char *const[]){"rev-parse", "--is-inside-work-tree", "--show-cdup", NULL}, NULL,
      error);
  MsSlice rest = answer ? slice_of(answer) : (MsSlice){0}, inside, up = {"", 0};
  if (!ms_slice_next_line(&rest, &inside) || !ms_slice_is(inside, "true")) {
    g_clear_pointer(&git->top, g_free);
    return answer != NULL;
  }
  ms_slice_next_line(&rest, &up);
  g_autofree char *folder = git->top;
  git->top = g_strdup_printf("%s/%.*s", folder, (int)up.length, up.start);
  return true;
}

MsGit *ms_git_open(const char *folder, GCancellable *cancellable, GError **error) {
  static const char *const settings[] = {"core.fsmonitor=", "core.hooksPath=/dev/null",
                                         "diff.autoRefreshIndex=false", "diff.relative=false",
                                         "diff.orderFile=/dev/null"};
  g_autoptr(MsGit) git = g_new(MsGit, 1);
  *git = (MsGit){.lead = g_ptr_array_new_with_free_func(g_free),
                 .top = g_strdup(folder),
                 .cancellable = cancellable};
  const char *const start[] = {"git", "--no-pager", "-C", folder};
  for (size_t i = 0; i < G_N_ELEMENTS(start); i++)
    g_ptr_array_add(git->lead, g_strdup(start[i]));
  for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
    override(git, g_strdup(settings[i]));
  return find_top(git, error) && disable_filters(git, error) ? g_steal_pointer(&git) : NULL;
}

void ms_git_free(MsGit *git) {
  g_ptr_array_unref(git->lead);
  g_free(git->top);
  g_free(git);
}

const char *ms_git_top(const MsGit *git) {
  return git->top;
}

/* Of a line such as "1f2e… blob 120". Negative for any other. */
static int64_t size_of_blob(MsSlice line) {
  const char *type = memmem(line.start, line.length, " blob ", strlen(" blob "));
  return type ? g_ascii_strtoll(type + strlen(" blob "), NULL, 10) : -1;
}

/* The sizes are asked for first, so that nothing past the limits is ever in memory. */
static bool choose_blobs(MsGit *git, const GPtrArray *names, MsSlice *blobs, GString *request,
                         GError **error) {
  g_autoptr(GString) all = g_string_new(NULL);
  for (uint32_t i = 0; i < names->len; i++)
    g_string_append_printf(all, "%s\n", (const char *)names->pdata[i]);
  g_autoptr(GBytes) sizes = ms_git_run(
      git, (const char *const[]){"cat-file", "--batch-check", "--buffer", NULL}, all, error);
  if (!sizes)
    return false;
  uint64_t total = 0;
  MsSlice rest = slice_of(sizes), line;
  for (uint32_t i = 0; i < names->len && ms_slice_next_line(&rest, &line); i++) {
    int64_t size = size_of_blob(line);
    if (size < 0 || (size_t)size > MS_MAX_FILE_BYTES)
      continue;
    blobs[i] = (MsSlice){"", (size_t)size};
    total += (uint64_t)size;
    g_string_append_printf(request, "%s\n", (const char *)names->pdata[i]);
  }
  return ms_patch_check_limits(0, total, error);
}

const MsSlice *ms_git_read_blobs(MsGit *git, const GPtrArray *names, MsPatch *patch,
                                 GError **error) {
  MsSlice *blobs = ms_arena_new0(patch->arena, MsSlice, names->len + 1);
  g_autoptr(GString) request = g_string_new(NULL);
  if (names->len == 0)
    return blobs;
  GBytes *output =
      choose_blobs(git, names, blobs, request, error)
          ? ms_git_run(git, (const char *const[]){"cat-file", "--batch", "--buffer", NULL}, request,
                       error)
          : NULL;
  if (!output)
    return NULL;
  MsSlice rest = ms_patch_keep(patch, output), header;
  for (uint32_t i = 0; i < names->len; i++) {
    if (!blobs[i].start)
      continue;
    if (!ms_slice_next_line(&rest, &header) || size_of_blob(header) != (int64_t)blobs[i].length ||
        rest.length <= blobs[i].length) {
      g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD, _("git’s answer is cut short"));
      return NULL;
    }
    blobs[i].start = rest.start;
    rest = ms_slice(ms_slice_end(blobs[i]) + 1, ms_slice_end(rest));
  }
  return blobs;
}
