#include "ms-cli.h"

#include <glib/gi18n-lib.h>

static MsExitStatus print_text(const MsCli *cli) {
  g_autoptr(GString) text = g_string_new(NULL);
  const MsPass *pass = NULL;
  for (size_t i = 0; (pass = ms_pass_nth(i)); i++) {
    for (const MsRevision *revision = pass->revisions; revision->name; revision++) {
      g_autofree char *name = ms_pass_choice_to_string((MsPassChoice){pass, revision});
      ms_cli_add_row(text, "%s\t%s\n", name,
                     _(revision == pass->revisions ? pass->summary : revision->summary));
    }
  }
  return ms_cli_write(cli, text);
}

static MsExitStatus print_json(const MsCli *cli) {
  g_autoptr(JsonBuilder) json = json_builder_begin_array(json_builder_new());
  const MsPass *pass = NULL;
  for (size_t i = 0; (pass = ms_pass_nth(i)); i++) {
    json_builder_begin_object(json);
    ms_json_string(json, "name", pass->name);
    ms_json_string(json, "summary", pass->summary);
    ms_json_string(json, "llc_pass", pass->llc_pass);
    ms_json_begin_array(json, "revisions");
    for (const MsRevision *revision = pass->revisions; revision->name; revision++) {
      json_builder_begin_object(json);
      ms_json_string(json, "name", revision->name);
      ms_json_string(json, "summary", revision->summary);
      json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
  }
  return ms_cli_write_json(cli, json_builder_end_array(json));
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli;
  if (!ms_cli_parse(&cli, command, NULL, argv))
    return MS_EXIT_ERROR;
  return cli.json ? print_json(&cli) : print_text(&cli);
}

const MsSubcommand ms_command_passes = {
    .name = "passes",
    .usage = "",
    .summary = N_("List the built-in passes and their revisions"),
    .run = run,
};
