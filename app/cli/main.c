/* mirscope-cli: Mirscope's work without a display. */

#include "ms-cli.h"

#include "base/ms-install.h"
#include "ms-config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>

extern const MsSubcommand ms_command_list, ms_command_run, ms_command_explain, ms_command_export,
    ms_command_diff, ms_command_check, ms_command_pipeline, ms_command_stats, ms_command_review,
    ms_command_passes;

static const MsSubcommand *const commands[] = {
    &ms_command_list,   &ms_command_run,    &ms_command_explain,  &ms_command_export,
    &ms_command_diff,   &ms_command_check,  &ms_command_pipeline, &ms_command_stats,
    &ms_command_review, &ms_command_passes,
};

static void print_help(FILE *stream) {
  fprintf(stream, "%s\n\n", _("Usage: mirscope-cli COMMAND [OPTION…] [FILE…]"));
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    fprintf(stream, "  %-9s %s\n", commands[i]->name, _(commands[i]->summary));
  fprintf(stream, "\n%s\n", _("“mirscope-cli COMMAND --help” lists a command's options."));
}

static MsExitStatus run_command(const MsSubcommand *command, char **words) {
  g_auto(GStrv) argv = g_strdupv(words);
  g_autofree char *name = g_strconcat("mirscope-cli ", command->name, NULL);
  g_set_prgname(name);
  /* JSON is for programs: its sentences and numbers are the same in every locale. */
  if (g_strv_contains((const char *const *)argv, "--json"))
    setlocale(LC_MESSAGES, "C");
  return command->run(command, &argv);
}

/* Each function's memory is freed before the next is read. glibc would hand it back to the kernel
 * and fault it in again, which is an eighth of the time for a large file. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

int main(int argc, char **argv) {
  keep_freed_memory();
  ms_install_init_i18n();
  if (argc < 2) {
    print_help(stderr);
    return MS_EXIT_ERROR;
  }
  const char *word = argv[1];
  if (g_str_equal(word, "--help") || g_str_equal(word, "-h") || g_str_equal(word, "help")) {
    print_help(stdout);
    return MS_EXIT_FINE;
  }
  if (g_str_equal(word, "--version")) {
    puts("mirscope-cli " MS_VERSION);
    return MS_EXIT_FINE;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(word, commands[i]->name))
      return (int)run_command(commands[i], argv + 1);
  return (int)ms_cli_fail(_("there is no command “%s”; “mirscope-cli --help” lists them"), word);
}
