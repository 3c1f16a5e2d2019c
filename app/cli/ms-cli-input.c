#include "ms-cli.h"

#include <glib/gi18n-lib.h>

MsModule *ms_cli_open(const MsCli *cli, const char *path) {
  g_autoptr(GError) error = NULL;
  MsTargetSpec target = ms_cli_target(cli);
  g_autoptr(MsModule) module = ms_module_open(path, &target, &error);
  size_t index = 0;
  if (!module)
    ms_cli_report(error);
  else if (cli->function && !ms_module_find_function(module, cli->function, &index))
    ms_cli_fail(_("%s has no function “%s”"), ms_module_file(module), cli->function);
  else
    return g_steal_pointer(&module);
  return NULL;
}

MsExitStatus ms_cli_each_function(const MsCli *cli, const MsModule *module, MsCliVisit visit,
                                  void *data) {
  MsExitStatus worst = MS_EXIT_FINE;
  for (size_t i = 0; i < ms_module_n_functions(module); i++) {
    if (cli->function && !g_str_equal(cli->function, ms_module_function_name(module, i)))
      continue;
    g_autoptr(GError) error = NULL;
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, &error);
    MsExitStatus status = function ? visit(function, data) : ms_cli_report(error);
    worst = MAX(worst, status);
  }
  return worst;
}

GPtrArray *ms_cli_run_passes(const MsCli *cli, MsFunction *function, MsRecordMode mode) {
  GPtrArray *stages = g_ptr_array_new_with_free_func((GDestroyNotify)ms_stage_unref);
  for (uint32_t i = 0; i < cli->passes->len; i++) {
    MsStage *stage = ms_pass_run(g_array_index(cli->passes, MsPassChoice, i), function, mode);
    g_ptr_array_add(stages, stage);
    function = stage->after;
  }
  return stages;
}
