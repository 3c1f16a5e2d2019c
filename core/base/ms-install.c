#include "base/ms-install.h"

#include "base/ms-error.h"
#include "ms-config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

/* `relative` under the folder of the running program, if there is such a file. */
static char *beside_program(const char *relative) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  if (!program)
    return NULL;
  g_autofree char *folder = g_path_get_dirname(program);
  g_autofree char *path = g_build_filename(folder, relative, NULL);
  return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

/* An installation may be moved whole, so the configured prefix is the last place to look. */
static char *under_prefix(const char *relative) {
  if (g_path_is_absolute(relative))
    return g_strdup(relative);
  g_autofree char *from_bin = g_build_filename("..", relative, NULL);
  char *path = beside_program(from_bin);
  return path ? path : g_build_filename(MS_PREFIX, relative, NULL);
}

char *ms_install_find_helper(const char *name, GError **error) {
  const char *folder = g_getenv("MIRSCOPE_HELPER_DIR");
  g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : beside_program(name);
  if (!path) {
    g_autofree char *relative = g_build_filename(MS_LIBEXECDIR, name, NULL);
    path = under_prefix(relative);
  }
  if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer(&path);
  g_set_error(error, MS_ERROR, MS_ERROR_CHILD, _("the installation is incomplete: %s is missing"),
              path);
  return NULL;
}

void ms_install_init_i18n(void) {
  setlocale(LC_ALL, "");
  g_autofree char *in_build_tree = beside_program("../po");
  g_autofree char *folder =
      in_build_tree ? g_steal_pointer(&in_build_tree) : under_prefix(MS_LOCALEDIR);
  bindtextdomain(GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

void ms_install_die_with_parent(void *parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != GPOINTER_TO_INT(parent))
    _exit(1);
}

GSubprocessLauncher *ms_install_new_launcher(GSubprocessFlags flags) {
  GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);
  g_subprocess_launcher_set_child_setup(launcher, ms_install_die_with_parent,
                                        GINT_TO_POINTER(getpid()), NULL);
  return launcher;
}
