#include "resources/ms-resource-report.h"

#include "resources/ms-occupancy.h"
#include "resources/report/ms-elf-sizes.h"
#include "resources/report/ms-statements.h"

struct MsResourceReport {
  MsArena *arena;
  MsAsmSymbols *symbols;
  GHashTable *functions; /* MsStatements by name. */
  MsRemarkIndex *remarks;
  GHashTable *sizes;
};

/* The symbols in which llc 20 and later sum a function and its callees. */
static const char *const properties[MS_N_FIGURES] = {
    [MS_FIGURE_VGPRS] = "num_vgpr",
    [MS_FIGURE_AGPRS] = "num_agpr",
    [MS_FIGURE_SGPRS] = "numbered_sgpr",
    [MS_FIGURE_SCRATCH] = "private_seg_size",
};

MsResourceReport *ms_resource_report_new_full(MsSlice assembly, MsSlice remarks, MsSlice object) {
  MsArena *arena = ms_arena_new();
  MsResourceReport *report = ms_arena_new0(arena, MsResourceReport, 1);
  report->arena = arena;
  report->symbols = ms_asm_symbols_new(arena);
  report->functions = ms_statements_read(arena, assembly, report->symbols);
  ms_asm_symbols_settle(report->symbols);
  report->remarks = ms_remark_index_new(arena, remarks);
  report->sizes = ms_elf_function_sizes(arena, object);
  return report;
}

MsResourceReport *ms_resource_report_new(const char *assembly, size_t length) {
  return ms_resource_report_new_full((MsSlice){assembly, length}, (MsSlice){0}, (MsSlice){0});
}

MsResourceReport *ms_resource_report_ref(MsResourceReport *report) {
  ms_arena_ref(report->arena);
  return report;
}

void ms_resource_report_unref(MsResourceReport *report) {
  ms_arena_unref(report->arena);
}

const MsRemarkIndex *ms_resource_report_remarks(const MsResourceReport *report) {
  return report->remarks;
}

/* One function of AMDGPU. */
typedef struct {
  const MsResourceReport *report;
  const MsStatements *statements;
  const MsFunction *function;
} Subject;

static int64_t evaluate(const Subject *subject, const char *text) {
  return text ? ms_asm_evaluate(subject->report->symbols, text, subject->function->target)
              : MS_UNKNOWN_FIGURE;
}

static int64_t stated(const Subject *subject, int which) {
  int64_t number = evaluate(subject, subject->statements->comments[which]);
  return number >= 0 ? number : evaluate(subject, subject->statements->records[which]);
}

static MsAsmValue symbol_value(const Subject *subject, const char *property) {
  return property
             ? ms_asm_symbols_get(subject->report->symbols, subject->statements->name, property)
             : (MsAsmValue){MS_UNKNOWN_FIGURE};
}

/* Assembly without comments still has the symbols and the metadata. The former leave out some
 * SGPRs, and the latter counts AGPRs among the VGPRs. */
static int64_t find_figure(const Subject *subject, MsFigure figure) {
  int64_t number = evaluate(subject, subject->statements->comments[figure]);
  if (number < 0 && figure != MS_FIGURE_SGPRS)
    number = symbol_value(subject, properties[figure]).number;
  if (number < 0 && !(figure == MS_FIGURE_VGPRS && stated(subject, MS_FIGURE_AGPRS) > 0))
    number = stated(subject, figure);
  return number;
}

/* Older releases give only sums, so a callee sets the count if it has as many and the code fewer.
 */
static const char *find_callee(const Subject *subject, MsFigure figure, int64_t own) {
  MsAsmValue value = symbol_value(subject, properties[figure]);
  if (value.number >= 0 || (figure != MS_FIGURE_VGPRS && figure != MS_FIGURE_AGPRS))
    return value.origin;
  int64_t total = stated(subject, figure);
  for (const GSList *at = subject->statements->callees; at && own < total; at = at->next) {
    Subject callee = *subject;
    callee.statements = g_hash_table_lookup(subject->report->functions, at->data);
    if (callee.statements && stated(&callee, figure) == total)
      return callee.statements->name;
  }
  return NULL;
}

static uint32_t or_zero(int64_t figure) {
  return CLAMP(figure, 0, INT32_MAX);
}

static MsWaveNeeds find_needs(const Subject *subject, const int64_t *figures) {
  MsWaveNeeds needs = ms_wave_needs(subject->function);
  int64_t group_size = stated(subject, MS_STATED_GROUP_SIZE);
  if (group_size > 0)
    needs.most_group_size = group_size;
  if (subject->statements->has_fixed_group_size || needs.least_group_size > needs.most_group_size)
    needs.least_group_size = needs.most_group_size;
  needs.vgprs = or_zero(figures[MS_FIGURE_VGPRS]);
  needs.agprs = or_zero(figures[MS_FIGURE_AGPRS]);
  needs.sgprs = or_zero(figures[MS_FIGURE_SGPRS]);
  needs.lds_bytes = or_zero(figures[MS_FIGURE_LDS]);
  return needs;
}

/* Without -mcpu, llc names the default processor but compiles for that of each function. */
static bool knows_processor(const Subject *subject) {
  const MsTarget *target = subject->function->target;
  int64_t wave_size = stated(subject, MS_STATED_WAVE_SIZE);
  return ms_amdgpu_has_processor(target) &&
         (wave_size < 0 || wave_size == ms_amdgpu_wave_size(target)) &&
         (!subject->statements->comments[MS_FIGURE_AGPRS] ||
          ms_amdgpu_has_feature(target, "mai-insts"));
}

/* To keep to "amdgpu-waves-per-eu", llc asks for more registers than the code uses. */
static bool is_padded_to(const Subject *subject, const MsWaveRoom *room, uint32_t waves) {
  return ms_waves_with_vgprs(room, or_zero(stated(subject, MS_STATED_PADDED_VGPRS))) == waves ||
         ms_waves_with_sgprs(room, or_zero(stated(subject, MS_STATED_PADDED_SGPRS))) == waves;
}

static void explain_occupancy(const Subject *subject, MsResources *resources) {
  int64_t *figures = resources->figures;
  MsWaveRoom room = ms_wave_room(subject->function->target);
  MsWaveNeeds needs = find_needs(subject, figures);
  uint32_t waves = or_zero(figures[MS_FIGURE_OCCUPANCY]);
  if (waves == 0 || waves > room.most_waves ||
      waves > ms_waves_with_vgprs(&room, ms_total_vgprs(&room, needs.vgprs, needs.agprs)))
    return;
  resources->most_waves = room.most_waves;
  resources->limits = ms_occupancy_limits(&room, &needs, waves);
  /* The metadata does not tell the smallest group. */
  needs.least_group_size = needs.most_group_size;
  if (!resources->limits)
    resources->limits = ms_occupancy_limits(&room, &needs, waves);
  if (!resources->limits && waves < room.most_waves && is_padded_to(subject, &room, waves))
    resources->limits = MS_LIMITED_BY_ATTRIBUTE;
}

static MsResources read_amdgpu(const Subject *subject, MsResources counted) {
  MsResources resources = ms_resources_unknown();
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    resources.figures[figure] = find_figure(subject, figure);
    resources.callees[figure] = find_callee(subject, figure, counted.figures[figure]);
    resources.is_reported |= ms_resources_has(&resources, figure);
  }
  resources.scratch_may_grow = symbol_value(subject, "has_dyn_sized_stack").number > 0 ||
                               symbol_value(subject, "has_recursion").number > 0;
  int64_t scalar = stated(subject, MS_STATED_SGPR_SPILLS);
  int64_t vector = stated(subject, MS_STATED_VGPR_SPILLS);
  if (scalar >= 0 && vector >= 0)
    resources.figures[MS_FIGURE_SPILLS] = scalar + vector;
  if (resources.is_reported) {
    /* Only a kernel has an occupancy, and its own rows do not tell it. */
    counted.figures[MS_FIGURE_OCCUPANCY] = MS_UNKNOWN_FIGURE;
    counted.most_waves = counted.limits = 0;
  }
  ms_resources_complete(&resources, &counted);
  if (knows_processor(subject))
    explain_occupancy(subject, &resources);
  return resources;
}

MsResources ms_resource_report_get(const MsResourceReport *report, const MsFunction *function) {
  MsResources counted = ms_resources_count(function);
  if (!report)
    return counted;
  Subject subject = {report, g_hash_table_lookup(report->functions, function->name), function};
  if (ms_arch_is_amdgpu(ms_target_arch(function->target)))
    return subject.statements ? read_amdgpu(&subject, counted) : counted;

  MsResources resources = ms_resources_unknown();
  void *size;
  if (g_hash_table_lookup_extended(report->sizes, function->name, NULL, &size))
    resources.figures[MS_FIGURE_BYTES] = GPOINTER_TO_UINT(size);
  resources.figures[MS_FIGURE_SCRATCH] =
      ms_remark_index_stack_size(report->remarks, function->name);
  resources.is_reported = ms_resources_has(&resources, MS_FIGURE_BYTES) ||
                          ms_resources_has(&resources, MS_FIGURE_SCRATCH);
  ms_resources_complete(&resources, &counted);
  return resources;
}
