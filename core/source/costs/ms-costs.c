#include "source/costs/ms-costs.h"

#include "assembly/ms-asm-file.h"
#include "mir/file/ms-ir-facts.h"
#include "mir/file/ms-run-lines.h"
#include "source/ms-source-private.h"

struct MsCosts {
  MsSource *source;
  MsAsmFile *assembly;
  MsResourceReport *report;
  MsIrFacts *facts; /* Of what llc was given; NULL for a `.s` file. */
  bool is_partial;
};

bool ms_source_has_costs(const MsSource *source) {
  return source->assembly || ms_source_has_output(source);
}

static MsSlice slice_of(GBytes *bytes) {
  MsSlice slice;
  slice.start = g_bytes_get_data(bytes, &slice.length);
  return slice;
}

/* The run that makes an object file. */
typedef struct {
  MsLlcJob job;
  GCancellable *cancellable;
  MsLlcResult result;
} ObjectRun;

/* A back end may have no object writer. The size of its code then stays unknown. */
static void *make_object(void *data) {
  ObjectRun *run = data;
  run->job.patience = (MsLlcPatience){.limit_seconds = run->job.patience.limit_seconds};
  if (!ms_llc_job_assemble(&run->job, &run->result, run->cancellable, NULL))
    ms_llc_result_clear(&run->result);
  return NULL;
}

static MsTargetSpec target_of(const MsLlcJob *job, const MsIrFacts *facts) {
  const char *triple = ms_run_line_option(job->options, "mtriple");
  if (!triple)
    triple = ms_run_line_option(job->options, "march");
  return (MsTargetSpec){.triple = triple ? triple : ms_ir_facts_triple(facts),
                        .cpu = ms_run_line_option(job->options, "mcpu"),
                        .features = ms_run_line_option(job->options, "mattr")};
}

static bool compile(MsCosts *costs, bool is_early, GCancellable *cancellable, GError **error) {
  MsSource *source = costs->source;
  ObjectRun run = {.cancellable = cancellable};
  if (!ms_source_prepare_job(source, &run.job, cancellable, error))
    return false;
  costs->facts = ms_ir_facts_new(source->file.kind == MS_SOURCE_BITCODE ? (MsSlice){""}
                                                                        : slice_of(run.job.input),
                                 MS_IR_HEADS);
  MsTargetSpec target = target_of(&run.job, costs->facts);
  const MsArch *arch = ms_arch_for_triple(target.triple);
  bool needs_object = !arch || !ms_arch_is_amdgpu(arch);
  costs->is_partial = needs_object && is_early;
  GThread *thread = needs_object && !is_early ? g_thread_new("object", make_object, &run) : NULL;
  const MsSourceOutput *output = ms_source_output(source, cancellable, error);
  if (thread)
    g_thread_join(thread);
  g_auto(MsLlcResult) result = run.result;
  if (!output || g_cancellable_set_error_if_cancelled(cancellable, error))
    return false;

  MsSlice object = result.output ? (MsSlice){result.output->str, result.output->len} : (MsSlice){0};
  costs->report = ms_resource_report_new_full(output->assembly, output->remarks, object);
  g_autoptr(GBytes) text = g_bytes_new_static(output->assembly.start, output->assembly.length);
  costs->assembly = ms_asm_file_new(source->file.name, text, &target, error);
  return costs->assembly != NULL;
}

static MsCosts *new_costs(MsSource *source, bool is_early, GCancellable *cancellable,
                          GError **error) {
  g_autoptr(MsCosts) costs = g_atomic_rc_box_new0(MsCosts);
  costs->source = ms_source_ref(source);
  if (!source->assembly)
    return compile(costs, is_early, cancellable, error) ? g_steal_pointer(&costs) : NULL;
  MsSlice text = ms_asm_file_text(source->assembly);
  costs->assembly = ms_asm_file_ref(source->assembly);
  costs->report = ms_resource_report_new(text.start, text.length);
  return g_steal_pointer(&costs);
}

MsCosts *ms_costs_new(MsSource *source, GCancellable *cancellable, GError **error) {
  return new_costs(source, false, cancellable, error);
}

MsCosts *ms_costs_new_early(MsSource *source, GCancellable *cancellable, GError **error) {
  return new_costs(source, true, cancellable, error);
}

bool ms_costs_are_partial(const MsCosts *costs) {
  return costs->is_partial;
}

MsCosts *ms_costs_ref(MsCosts *costs) {
  return g_atomic_rc_box_acquire(costs);
}

static void clear_costs(void *data) {
  MsCosts *costs = data;
  g_clear_pointer(&costs->assembly, ms_asm_file_unref);
  g_clear_pointer(&costs->report, ms_resource_report_unref);
  g_clear_pointer(&costs->facts, ms_ir_facts_free);
  ms_source_unref(costs->source);
}

void ms_costs_unref(MsCosts *costs) {
  g_atomic_rc_box_release_full(costs, clear_costs);
}

size_t ms_costs_n_functions(const MsCosts *costs) {
  return ms_asm_file_n_functions(costs->assembly);
}

const char *ms_costs_function_name(const MsCosts *costs, size_t index) {
  return ms_asm_file_function_name(costs->assembly, index);
}

bool ms_costs_find_function(const MsCosts *costs, const char *name, size_t *index) {
  return ms_asm_file_find_function(costs->assembly, name, index);
}

/* The assembly does not have a function's attributes, and in llc those choose its processor. */
bool ms_costs_get(const MsCosts *costs, size_t index, MsResources *resources, GError **error) {
  g_autoptr(MsFunction) code = ms_asm_file_read_function(costs->assembly, index, error);
  if (!code)
    return false;
  MsIrFunction ir =
      costs->facts ? ms_ir_facts_function(costs->facts, code->name) : (MsIrFunction){0};
  MsTargetSpec spec = *ms_target_spec(code->target);
  g_autofree char *features =
      ir.features && spec.features ? g_strconcat(ir.features, ",", spec.features, NULL) : NULL;
  spec.cpu = ir.cpu ? ir.cpu : spec.cpu;
  spec.features = features ? features : ir.features ? ir.features : spec.features;
  g_autoptr(MsTarget) target = ms_target_new(&spec);

  MsFunctionHeader header = *code->header;
  header.calling_convention = ir.calling_convention;
  header.signature = ir.signature;
  header.attributes = ir.attributes;
  MsFunction described = *code;
  described.header = &header;
  described.target = target;
  *resources = ms_resource_report_get(costs->report, &described);
  return true;
}

MsTarget *ms_costs_target(const MsCosts *costs) {
  return ms_asm_file_target(costs->assembly);
}

MsRemarks ms_costs_remarks(const MsCosts *costs, const char *name, MsArena *arena) {
  return ms_remark_index_get(ms_resource_report_remarks(costs->report), name, arena);
}
