#include "llc/ms-ir-plan.h"

#include "llc/ms-llc-passes.h"

#include <string.h>

/* The last change to the IR in every target's pipeline. llc takes it for an analysis, and so prints
 * nothing around it. The verifier follows it. */
#define STACK_PROTECTOR "stack-protector"
#define VERIFIER "verify"
#define ANY_FUNCTION ""
#define FUNCTION_FILTER "-filter-print-funcs="

enum {
  FIRST_TO_PRINT_PLACES = 22,
  MOST_PASSES = 1000,
};

struct MsIrPlan {
  MsArena *arena;
  GArray *passes;
  GHashTable *changes; /* From a title to the set of functions that the pass changes. */
  bool prints_places;
};

/* Reads what -debug-pass=Executions prints: the arguments, the passes as a tree, and then a line
 * for each thing that happens. */
typedef struct {
  MsIrPlan *plan;
  const char *only;
  char **arguments;
  bool is_running;
  size_t part_indent; /* Of the manager of loops or regions that the tree is in, or 0. */
  char *function;     /* That passes are running on. */
} Trace;

static void clear_trace(Trace *trace) {
  g_strfreev(trace->arguments);
  g_free(trace->function);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trace, clear_trace)

static void read_pass(Trace *trace, const char *line) {
  size_t indent = strspn(line, " ");
  const char *title = line + indent;
  if (indent <= trace->part_indent)
    trace->part_indent = 0;
  if (g_str_equal(title, "Loop Pass Manager") || g_str_equal(title, "Region Pass Manager"))
    trace->part_indent = indent;
  if (g_str_has_suffix(title, "Pass Manager") || g_str_has_suffix(title, "MachineFunction") ||
      trace->plan->passes->len >= MOST_PASSES)
    return;
  const char *argument = ms_ir_pass_argument(title);
  bool is_listed = argument && g_strv_contains((const char *const *)trace->arguments, argument);
  MsPlannedPass pass = {.title = ms_arena_strdup(trace->plan->arena, title),
                        .argument = argument,
                        .is_hidden = trace->part_indent > 0 || !is_listed ||
                                     g_str_equal(argument, STACK_PROTECTOR)};
  g_array_append_val(trace->plan->passes, pass);
}

static void note_change(MsIrPlan *plan, const char *title, const char *function) {
  GHashTable *functions = g_hash_table_lookup(plan->changes, title);
  if (!functions) {
    functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(plan->changes, g_strdup(title), functions);
  }
  g_hash_table_add(functions, g_strdup(function));
}

/* "Made Modification 'Title' on Function 'f'...", or on a module, a loop or a region. */
static void read_event(Trace *trace, const char *line) {
  static const char made[] = " Made Modification '", on_function[] = "' on Function '";
  const char *on = strstr(line, "' on ");
  if (on && g_str_has_prefix(on, on_function) &&
      g_str_has_suffix(on + strlen(on_function), "'...")) {
    g_free(trace->function);
    trace->function =
        g_strndup(on + strlen(on_function), strlen(on + strlen(on_function)) - strlen("'..."));
  }
  const char *title = strstr(line, made);
  if (!title || !on || on < title + strlen(made))
    return;
  bool is_of_many = !trace->function || g_str_has_prefix(on, "' on Module") ||
                    g_str_has_prefix(on, "' on Call Graph");
  g_autofree char *name = g_strndup(title + strlen(made), (size_t)(on - title) - strlen(made));
  if (is_of_many || !trace->only || g_str_equal(trace->only, trace->function))
    note_change(trace->plan, name, is_of_many ? ANY_FUNCTION : trace->function);
}

static void read_line(const char *line, void *data) {
  static const char list[] = "Pass Arguments:";
  Trace *trace = data;
  if (!line)
    return;
  if (!trace->arguments && g_str_has_prefix(line, list))
    trace->arguments = g_strsplit(line + strlen(list), " -", -1);
  else if (trace->arguments && (*line == '[' || g_str_has_prefix(line, list)))
    trace->is_running = true;
  else if (trace->arguments && !trace->is_running)
    read_pass(trace, line);
  if (*line == '[')
    read_event(trace, line);
}

static bool skip_dump(const MsDump *dump, void *data) {
  return true;
}

MsIrPlan *ms_ir_plan_new(const MsLlcJob *job, const char *function, GCancellable *cancellable) {
  if (job->is_mir || ms_llc_options_have(job->options, MS_LLC_OPTION_RUN))
    return NULL;
  g_autoptr(MsIrPlan) plan = g_new(MsIrPlan, 1);
  *plan = (MsIrPlan){.arena = ms_arena_new(),
                     .passes = g_array_new(false, false, sizeof(MsPlannedPass)),
                     .changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                      (GDestroyNotify)g_hash_table_unref),
                     .prints_places = job->llc->major >= FIRST_TO_PRINT_PLACES};
  g_auto(Trace) trace = {.plan = plan, .only = function};
  static const MsLogEvents events = {skip_dump, read_line};
  g_autoptr(MsLogReader) reader = ms_log_reader_new(&events, NULL, &trace);
  g_auto(GStrv) command = ms_llc_job_command(
      job, MS_LLC_OPTION_STOP,
      MS_WORDS("-o", "/dev/null", "-stop-after=stack-protector", "-debug-pass=Executions"));
  g_auto(MsLlcResult) result = {0};
  ms_llc_job_stream(job, command, reader, &result, cancellable, NULL);
  if (plan->passes->len == 0)
    return NULL;
  g_array_append_vals(plan->passes, &(MsPlannedPass){"Module Verifier", VERIFIER}, 1);
  return g_steal_pointer(&plan);
}

void ms_ir_plan_free(MsIrPlan *plan) {
  ms_arena_unref(plan->arena);
  g_array_unref(plan->passes);
  g_hash_table_unref(plan->changes);
  g_free(plan);
}

const MsPlannedPass *ms_ir_plan_nth(const MsIrPlan *plan, size_t index) {
  return index < plan->passes->len ? &g_array_index(plan->passes, MsPlannedPass, index) : NULL;
}

bool ms_ir_plan_changes(const MsIrPlan *plan, const MsPlannedPass *pass, const char *function) {
  GHashTable *functions = g_hash_table_lookup(plan->changes, pass->title);
  return functions && (g_hash_table_contains(functions, function) ||
                       g_hash_table_contains(functions, ANY_FUNCTION));
}

static void add_to_list(GString *option, const char *argument) {
  g_string_append_printf(option, "%s%s", g_str_has_suffix(option->str, "=") ? "" : ",", argument);
}

static bool filters_functions(char **command) {
  while (*command && !g_str_has_prefix(*command, FUNCTION_FILTER))
    command++;
  return *command != NULL;
}

/* The first dump is the input. The last is for a pass that changes more than it says. */
char **ms_ir_plan_extend_command(const MsIrPlan *plan, char **command) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)command);
  if (!plan)
    return g_strv_builder_end(builder);
  g_autoptr(GString) before = g_string_new("-print-before=" VERIFIER);
  g_autoptr(GString) after = g_string_new("-print-after=");
  bool is_due = true;
  const MsPlannedPass *pass;
  for (size_t i = 0; (pass = ms_ir_plan_nth(plan, i)); i++) {
    bool changes = g_hash_table_contains(plan->changes, pass->title);
    if (is_due && !pass->is_hidden)
      add_to_list(before, pass->argument);
    if (changes && !pass->is_hidden)
      add_to_list(after, pass->argument);
    is_due = pass->is_hidden && (is_due || changes);
  }
  g_strv_builder_add(builder, before->str);
  if (!g_str_has_suffix(after->str, "="))
    g_strv_builder_add(builder, after->str);
  if (plan->prints_places)
    g_strv_builder_add(builder, "-print-inst-debug-locs");
  else if (filters_functions(command))
    g_strv_builder_add(builder, FUNCTION_FILTER "*"); /* For a module's dump, with its metadata. */
  return g_strv_builder_end(builder);
}
