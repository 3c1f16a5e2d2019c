#include "ms-cli.h"

static MsExitStatus run(const MsCommand *command, char ***argv) {
  return ms_cli_fail("%s is not written yet", command->name);
}

const MsCommand ms_command_review = {"review", "FILE", "", 0, 1, 1, run};
