#include "llc/ms-llc-job.h"

#include "base/ms-error.h"
#include "llc/ms-idle-passes.h"
#include "llc/ms-llc-passes.h"
#include "llc/ms-llc-report.h"

#include <string.h>

#define PASS_LIST "Pass Arguments: "

enum {
  FIRST_TO_PRINT_CHANGES = 16, /* Earlier versions' -print-changed skips machine passes. */
  WORTH_FILTERING_BYTES = 8 * 1024,
  MAX_PASS_LIST_BYTES = 1024 * 1024,
};

/* Commands. */

static void add_input(GStrvBuilder *command, const MsLlcJob *job) {
  if (job->is_mir != (job->path && g_str_has_suffix(job->path, ".mir")))
    g_strv_builder_add(command, job->is_mir ? "-x=mir" : "-x=ir");
  /* llc would take a name that starts with `-` for an option, and with `@` for a list of them. */
  bool is_special = job->path && strchr("-@", job->path[0]);
  g_autofree char *path = g_strconcat(is_special ? "./" : "", job->path ? job->path : "-", NULL);
  g_strv_builder_add(command, path);
}

char **ms_llc_job_command(const MsLlcJob *job, MsLlcOptionKinds without, const char *const *extra) {
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  g_strv_builder_add(command, job->llc->path);
  ms_llc_options_select(command, job->options, ~(without | MS_LLC_OPTION_OUTPUT));
  add_input(command, job);
  g_strv_builder_addv(command, (const char **)extra);
  return g_strv_builder_end(command);
}

/* A comma would split the name, so then all are printed and the reader picks. */
static char *function_filter(const char *function) {
  return function && !strchr(function, ',') ? g_strconcat("-filter-print-funcs=", function, NULL)
                                            : NULL;
}

/* The stack protector is the last change to the IR in every target's pipeline. */
static char **first_machine_pass(char **passes) {
  for (char **pass = passes; *pass; pass++) {
    if (g_str_equal(*pass, "stack-protector"))
      return pass + 1;
  }
  return passes;
}

static bool prints_changes(const MsLlcJob *job) {
  return job->llc->major == 0 || job->llc->major >= FIRST_TO_PRINT_CHANGES;
}

bool ms_llc_job_is_worth_filtering(const MsLlcJob *job) {
  return g_bytes_get_size(job->input) >= WORTH_FILTERING_BYTES;
}

char **ms_llc_job_passes_to_filter(const MsLlcJob *job, GCancellable *cancellable) {
  return prints_changes(job) && !ms_llc_options_have(job->options, MS_LLC_OPTION_RUN)
             ? ms_llc_job_list_passes(job, 0, cancellable)
             : NULL;
}

/* -print-changed prints the function twice for each pass to compare the two, which is most of its
 * time, and half the passes are analyses. The empty name at the end stands for the passes that have
 * no argument. */
static char *pass_filter(const MsLlcJob *job, char **passes) {
  if (!passes || !passes[0])
    return NULL;
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  GString *filter = g_string_new("-filter-passes=");
  for (char **pass = first_machine_pass(passes); *pass; pass++) {
    if (!ms_llc_pass_is_analysis(*pass) && g_hash_table_add(seen, *pass) &&
        !ms_llc_pass_idles(job, *pass))
      g_string_append_printf(filter, "%s,", *pass);
  }
  return g_string_free(filter, false);
}

/* -print-after-all writes each token with a system call of its own, dumps the IR too, and repeats
 * what did not change. -print-changed writes only changes, each at once. */
char **ms_llc_job_print_command(const MsLlcJob *job, const char *const *functions, char **passes) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "-o", job->keeps_output ? "-" : "/dev/null",
                          prints_changes(job) ? "-print-changed" : "-print-after-all", NULL);
  for (; functions && *functions; functions++) {
    g_autofree char *filter = function_filter(*functions);
    g_strv_builder_add_many(builder, filter, NULL);
  }
  g_autofree char *of_passes = pass_filter(job, passes);
  g_strv_builder_add_many(builder, of_passes, NULL);
  g_auto(GStrv) extra = g_strv_builder_end(builder);
  return ms_llc_job_command(job, 0, (const char *const *)extra);
}

char **ms_llc_job_dump_command(const MsLlcJob *job, const char *function,
                               GCancellable *cancellable) {
  g_auto(GStrv) passes =
      ms_llc_job_is_worth_filtering(job) ? ms_llc_job_passes_to_filter(job, cancellable) : NULL;
  return ms_llc_job_print_command(job, MS_WORDS(function), passes);
}

char **ms_llc_job_input_command(const MsLlcJob *job, const char *function) {
  g_autofree char *functions = function_filter(function);
  return ms_llc_job_command(
      job, MS_LLC_OPTION_PASSES,
      MS_WORDS("-o", "/dev/null", "-run-pass=machineinstr-printer", functions));
}

/* Running them. */

static MsLlcProcess describe(const MsLlcJob *job, char **command) {
  return (MsLlcProcess){.argv = (const char *const *)command,
                        .input = job->path ? NULL : job->input,
                        .patience = job->patience};
}

static bool feed_reader(const char *bytes, size_t length, void *reader) {
  return ms_log_reader_feed(reader, bytes, length);
}

bool ms_llc_job_stream(const MsLlcJob *job, char **command, MsLogReader *reader,
                       MsLlcResult *result, GCancellable *cancellable, GError **error) {
  MsLlcProcess process = describe(job, command);
  process.keep_output = job->keeps_output;
  process.sink = feed_reader;
  process.sink_data = reader;
  if (!ms_llc_process_run(&process, result, cancellable, error))
    return false;
  ms_log_reader_finish(reader);
  return true;
}

static char *failure_message(const MsLlcResult *result) {
  g_auto(MsLlcReport) report = {0};
  ms_llc_report_init(&report);
  g_autofree char *text = g_utf8_make_valid(result->messages->str, -1);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    if (**line)
      ms_llc_report_add_line(&report, *line);
  }
  return ms_llc_report_message(&report, result->summary);
}

static bool run_to_end(const MsLlcProcess *process, MsLlcResult *result, GCancellable *cancellable,
                       GError **error) {
  if (!ms_llc_process_run(process, result, cancellable, error) ||
      g_cancellable_set_error_if_cancelled(cancellable, error))
    return false;
  if (result->end == MS_LLC_SUCCEEDED)
    return true;
  g_autofree char *message = failure_message(result);
  return ms_fail(error, MS_ERROR_CHILD, "%s", message);
}

char *ms_llc_job_output(const MsLlcJob *job, MsLlcOptionKinds without, const char *const *extra,
                        GCancellable *cancellable, GError **error) {
  g_auto(GStrv) command = ms_llc_job_command(job, without, extra);
  MsLlcProcess process = describe(job, command);
  process.keep_output = true;
  g_auto(MsLlcResult) result = {0};
  return run_to_end(&process, &result, cancellable, error)
             ? g_string_free(g_steal_pointer(&result.output), false)
             : NULL;
}

/* Every version has this pass, ahead of all that take long. The IR is the first document of MIR. */
GBytes *ms_llc_job_disassemble(const MsLlcJob *job, GCancellable *cancellable) {
  g_autofree char *text = ms_llc_job_output(
      job, MS_LLC_OPTION_PASSES, MS_WORDS("-stop-before=pre-isel-intrinsic-lowering", "-o", "-"),
      cancellable, NULL);
  const char *start = text ? strchr(text, '\n') : NULL;
  if (!start)
    return NULL;
  const char *end = strstr(start, "\n...\n");
  return g_string_free_to_bytes(g_string_new_len(start, end ? end + 1 - start : -1));
}

bool ms_llc_job_compile(const MsLlcJob *job, bool with_remarks, MsLlcResult *result,
                        GCancellable *cancellable, GError **error) {
  g_auto(GStrv) command = ms_llc_job_command(
      job, 0, MS_WORDS("-o", "-", with_remarks ? "-pass-remarks-output=" MS_LLC_SIDE_FILE : NULL));
  MsLlcProcess process = describe(job, command);
  process.keep_output = true;
  process.keep_side_file = with_remarks;
  return run_to_end(&process, result, cancellable, error);
}

bool ms_llc_job_assemble(const MsLlcJob *job, MsLlcResult *result, GCancellable *cancellable,
                         GError **error) {
  g_auto(GStrv) command = ms_llc_job_command(job, 0, MS_WORDS("-o", "-", "-filetype=obj"));
  MsLlcProcess process = describe(job, command);
  process.keep_output = true;
  return run_to_end(&process, result, cancellable, error);
}

/* llc lists its passes before it runs any, so it is stopped as soon as the line is whole. */
static bool read_pass_list(const char *bytes, size_t length, void *data) {
  GString *text = g_string_append_len(data, bytes, (gssize)length);
  const char *list = strstr(text->str, PASS_LIST);
  return text->len < MAX_PASS_LIST_BYTES && !(list && strchr(list, '\n'));
}

char **ms_llc_job_list_passes(const MsLlcJob *job, MsLlcOptionKinds without,
                              GCancellable *cancellable) {
  g_auto(GStrv) command =
      ms_llc_job_command(job, without, MS_WORDS("-o", "/dev/null", "-debug-pass=Arguments"));
  g_autoptr(GString) text = g_string_new(NULL);
  MsLlcProcess process = describe(job, command);
  process.sink = read_pass_list;
  process.sink_data = text;
  g_auto(MsLlcResult) result = {0};
  ms_llc_process_run(&process, &result, cancellable, NULL);

  const char *list = strstr(text->str, PASS_LIST " -");
  char *end = list ? strchr(list, '\n') : NULL;
  if (end)
    *end = '\0';
  return g_strsplit(end ? list + strlen(PASS_LIST " -") : "", " -", -1);
}
