#include "ms-cli.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "clang/ms-clang-flags.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

MsExitStatus ms_cli_report(const GError *error) {
  g_autofree char *text = ms_error_format(error);
  fprintf(stderr, "%s%s\n", ms_error_get_place(error) ? "" : "mirscope-cli: ", text);
  return MS_EXIT_ERROR;
}

MsExitStatus ms_cli_fail(const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autoptr(GError) error = g_error_new_valist(MS_ERROR, MS_ERROR_USAGE, format, args);
  va_end(args);
  return ms_cli_report(error);
}

/* Cuts `argv` at `--`, and returns what stood after it. */
static char **split_off_rest(char **argv) {
  for (char **word = argv; *word; word++) {
    if (!g_str_equal(*word, "--"))
      continue;
    char **rest = g_strdupv(word + 1);
    for (; *word; word++)
      g_clear_pointer(word, g_free);
    return rest;
  }
  return g_new0(char *, 1);
}

/* Values are taken as file names, which GLib leaves as bytes: a function's name is UTF-8 in the
 * file whatever the locale. */
#define TEXT_OPTION(name, letter, place, help, value) \
  { name, letter, 0, G_OPTION_ARG_FILENAME, place, help, value }

static bool parse_options(MsCli *cli, const MsSubcommand *command, const GOptionEntry *extra,
                          char ***argv, char ***passes, GError **error) {
  g_auto(GStrv) cflags = NULL;
  const GOptionEntry pass_entries[] = {{"pass", 'p', 0, G_OPTION_ARG_STRING_ARRAY, passes,
                                        N_("Run a built-in pass; may be given several times"),
                                        N_("PASS[@REVISION]")},
                                       G_OPTION_ENTRY_NULL};
  const GOptionEntry stage_entries[] = {
      TEXT_OPTION("stage", 's', &cli->stage, N_("Of llc’s pipeline or its log, take this pass"),
                  N_("PASS[,N]")),
      G_OPTION_ENTRY_NULL};
  const GOptionEntry output_entries[] = {
      TEXT_OPTION("output", 'o', &cli->output, N_("Where to write the result"), N_("OUT")),
      G_OPTION_ENTRY_NULL};
  const GOptionEntry shared_entries[] = {
      TEXT_OPTION("function", 'f', &cli->function, N_("Only this function"), N_("NAME")),
      TEXT_OPTION("mtriple", 0, &cli->triple, N_("The target triple"), N_("TRIPLE")),
      TEXT_OPTION("mcpu", 0, &cli->cpu, N_("The target processor"), N_("CPU")),
      TEXT_OPTION("mattr", 0, &cli->features, N_("The target features"), N_("+A,-B")),
      TEXT_OPTION("llc", 0, &cli->llc, N_("The llc to run, where one is needed"), N_("PATH")),
      TEXT_OPTION("clang", 0, &cli->clang, N_("The clang to run on C, C++, OpenCL and HIP"),
                  N_("PATH")),
      {"cflags", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cflags,
       N_("Flags for clang; -D, -U, -I and -O may also stand alone"), N_("FLAGS")},
      TEXT_OPTION("compile-commands", 0, &cli->compile_commands,
                  N_("The compile_commands.json to take flags from; empty for none"), N_("PATH")),
      {"timeout", 0, 0, G_OPTION_ARG_INT, &cli->timeout,
       N_("Stop llc once it has printed nothing for this long; 0 is never"), N_("SECONDS")},
      TEXT_OPTION("table", 0, &cli->table, N_("An opcode table made from another LLVM"),
                  N_("FILE")),
      {"json", 0, 0, G_OPTION_ARG_NONE, &cli->json, N_("Print JSON"), NULL},
      G_OPTION_ENTRY_NULL};

  g_autoptr(GOptionContext) context = g_option_context_new(command->usage);
  g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
  g_option_context_set_summary(context, command->summary);
  if (command->takes & MS_CLI_PASSES)
    g_option_context_add_main_entries(context, pass_entries, GETTEXT_PACKAGE);
  if (command->takes & MS_CLI_STAGE)
    g_option_context_add_main_entries(context, stage_entries, GETTEXT_PACKAGE);
  if (command->takes & MS_CLI_OUTPUT)
    g_option_context_add_main_entries(context, output_entries, GETTEXT_PACKAGE);
  if (extra)
    g_option_context_add_main_entries(context, extra, GETTEXT_PACKAGE);
  g_option_context_add_main_entries(context, shared_entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv(context, argv, error) ||
      !(cli->clang_args = ms_clang_flags_split((const char *const *)cflags, error)))
    return false;
  if (cli->timeout >= 0 || cli->timeout == MS_CLI_NO_TIMEOUT)
    return true;
  return ms_fail(error, MS_ERROR_USAGE, _("--timeout cannot be negative"));
}

/* llc's users type -mcpu=gfx900, which GLib would read as a string of short options. */
static void accept_llc_spellings(char **argv) {
  static const char *const options[] = {"-mtriple", "-mcpu", "-mattr"};
  for (char **word = argv; *word; word++) {
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
      if (!g_str_has_prefix(*word, options[i]))
        continue;
      g_autofree char *old = *word;
      *word = g_strconcat("-", old, NULL);
    }
  }
}

static bool parse_passes(MsCli *cli, char **words, GError **error) {
  for (; words && *words; words++) {
    g_auto(GStrv) names = g_strsplit(*words, ",", -1);
    for (char **name = names; *name; name++) {
      MsPassChoice choice;
      if (!ms_pass_choice_parse(*name, &choice, error))
        return false;
      g_array_append_val(cli->passes, choice);
    }
  }
  return true;
}

static bool take_files(MsCli *cli, const MsSubcommand *command, char **words, GError **error) {
  g_autoptr(GStrvBuilder) files = g_strv_builder_new();
  g_strv_builder_addv(files, (const char **)words);
  if (!(command->takes & MS_CLI_LLC_ARGS)) {
    g_strv_builder_addv(files, (const char **)cli->llc_args);
    g_strfreev(cli->llc_args);
    cli->llc_args = g_new0(char *, 1);
  }
  cli->files = g_strv_builder_end(files);
  cli->n_files = g_strv_length(cli->files);
  if (cli->n_files >= command->min_files && cli->n_files <= command->max_files)
    return true;
  return ms_fail(error, MS_ERROR_USAGE, _("usage: mirscope-cli %s %s"), command->name,
                 *command->usage ? _(command->usage) : "");
}

bool ms_cli_spares_inputs(const MsCli *cli, const char *output) {
  bool replaces = ms_file_would_replace(output, cli->table) ||
                  ms_file_would_replace(output, cli->llc) ||
                  ms_file_would_replace(output, cli->clang) ||
                  ms_file_would_replace(output, cli->compile_commands);
  for (char **file = cli->files; *file; file++)
    replaces |= ms_file_would_replace(output, *file);
  g_autoptr(GError) error = NULL;
  if (replaces && !ms_file_refuse_to_replace(output, &error))
    ms_cli_report(error);
  return !replaces;
}

bool ms_cli_parse(MsCli *cli, const MsSubcommand *command, const GOptionEntry *extra,
                  char ***argv) {
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) passes = NULL;
  *cli = (MsCli){.llc_args = split_off_rest(*argv),
                 .timeout = MS_CLI_NO_TIMEOUT,
                 .passes = g_array_new(FALSE, FALSE, sizeof(MsPassChoice))};
  accept_llc_spellings(*argv);
  ms_clang_flags_respell(*argv);
  bool parsed = parse_options(cli, command, extra, argv, &passes, &error) &&
                parse_passes(cli, passes, &error) && take_files(cli, command, *argv + 1, &error);
  if (!cli->table)
    cli->table = g_strdup(g_getenv("MIRSCOPE_TABLE"));
  if (parsed && (!cli->table || !*cli->table || ms_arch_load_table(cli->table, &error)))
    return (command->takes & MS_CLI_IN_PLACE && ms_file_would_replace(cli->output, *cli->files)) ||
           ms_cli_spares_inputs(cli, cli->output);
  ms_cli_report(error);
  return false;
}

void ms_cli_clear(MsCli *cli) {
  g_strfreev(cli->files);
  g_strfreev(cli->llc_args);
  g_clear_pointer(&cli->passes, g_array_unref);
  g_free(cli->function);
  g_free(cli->stage);
  g_free(cli->triple);
  g_free(cli->cpu);
  g_free(cli->features);
  g_free(cli->llc);
  g_free(cli->clang);
  g_strfreev(cli->clang_args);
  g_free(cli->compile_commands);
  g_free(cli->table);
  g_free(cli->output);
}

MsTargetSpec ms_cli_target(const MsCli *cli) {
  return (MsTargetSpec){cli->triple, cli->cpu, cli->features};
}

static void add_cell(GString *table, const char *text) {
  static const char breaks[] = "\t\n\v\f\r";
  for (size_t plain; text[plain = strcspn(text, breaks)]; text += plain + 1)
    g_string_append_printf(g_string_append_len(table, text, (gssize)plain), "\\%c",
                           "tnvfr"[text[plain] - '\t']);
  g_string_append(table, text);
}

void ms_cli_add_row(GString *table, const char *format, ...) {
  va_list args;
  va_start(args, format);
  for (const char *at = format; *at; at++) {
    if (*at != '%')
      g_string_append_c(table, *at);
    else if (*++at == 's')
      add_cell(table, va_arg(args, const char *));
    else
      g_string_append_printf(table, "%u", va_arg(args, unsigned));
  }
  va_end(args);
}

MsExitStatus ms_cli_write(const MsCli *cli, const GString *text) {
  g_autoptr(GError) error = NULL;
  if (!ms_file_write(cli->output ? cli->output : "-", text->str, text->len, &error))
    return ms_cli_report(error);
  return MS_EXIT_FINE;
}
