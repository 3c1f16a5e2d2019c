#include "timeline/ms-timeline.h"

#include "base/ms-error.h"
#include "base/ms-suggestion.h"

#include <glib/gi18n-lib.h>

static size_t find_last_change(const MsTimeline *timeline) {
  size_t entry = timeline->n_source_entries - 1;
  for (; entry > 0; entry--) {
    const MsSourceEntry *about = &timeline->entries[entry].about;
    if (about->language != MS_LANGUAGE_ASM &&
        (about->changed || about->failure_kind == MS_FAILURE_UNREADABLE))
      break;
  }
  return entry;
}

static void refuse_stage(MsTimeline *timeline, const char *stage, const char *function) {
  g_autofree char *pass = g_strndup(stage, strcspn(stage, ","));
  MsSuggestion suggestion = {.typed = pass};
  for (size_t i = 0; i < timeline->n_source_entries; i++)
    ms_suggestion_offer(&suggestion, timeline->entries[i].about.pass);
  g_autofree char *hint =
      g_strcmp0(suggestion.meant, pass) == 0 ? g_strdup("") : ms_suggestion_text(&suggestion);
  g_set_error(&timeline->error, MS_ERROR, MS_ERROR_USAGE, _("the pass “%s” did not run on “%s”%s"),
              stage, function, hint);
}

/* An entry without a result of its own shows the one before it, which would mislead as a start. */
static void find_start(MsTimeline *timeline, const MsTimelineRequest *request) {
  MsSource *source = timeline->source;
  const char *name = ms_source_function_name(source, timeline->function);
  size_t found = 0;
  if (request->stage) {
    if (ms_source_find_entry(source, timeline->function, request->stage, &found) &&
        found < timeline->n_source_entries)
      timeline->start = found;
    else
      refuse_stage(timeline, request->stage, name);
  } else {
    timeline->stands_in = request->n_passes > 0 &&
                          ms_source_find_run(source, timeline->function,
                                             request->passes->pass->llc_pass, 0, &found) &&
                          found > 0 && found < timeline->n_source_entries;
    timeline->start = timeline->stands_in ? found - 1 : find_last_change(timeline);
  }
  const MsSourceEntry *about = &timeline->entries[timeline->start].about;
  if (!timeline->error && about->failure && about->failure_kind != MS_FAILURE_REJECTED)
    g_set_error(&timeline->error, MS_ERROR, MS_ERROR_CHILD, "%s: %s", name, about->failure);
}

static MsEntry built_in_entry(const MsTimelineRequest *request, size_t index, MsStage *stage) {
  MsPassChoice choice = request->passes[index];
  MsEntry entry = {.about = {.pass = choice.pass->name,
                             .title = _(choice.pass->summary),
                             .changed = ms_stage_changes(stage),
                             .counts = stage->counts},
                   .choice = choice,
                   .stage = stage,
                   .in_request = index,
                   .required = index >= request->n_optional};
  for (size_t i = 0; i < index; i++)
    entry.about.instance += request->passes[i].pass == choice.pass;
  for (uint32_t i = 0; i < stage->n_steps; i++)
    entry.n_declined += stage->steps[i].kind == MS_STEP_DECLINE;
  return entry;
}

static void run_passes(MsTimeline *timeline, MsEntry *entries, const MsTimelineRequest *request,
                       GCancellable *cancellable) {
  g_autoptr(MsFunction) start = ms_timeline_read(timeline, timeline->start, &timeline->error);
  MsFunction *input = start;
  for (size_t i = 0; input && i < request->n_passes && !g_cancellable_is_cancelled(cancellable);
       i++) {
    MsStage *stage = ms_stage_of_pass(request->passes[i], input, request->detail);
    ms_arena_own(timeline->arena, stage, (GDestroyNotify)ms_stage_unref);
    if (stage->refusal && i < request->n_optional && request->passes[i].pass != request->kept)
      continue;
    entries[timeline->n_entries++] = built_in_entry(request, i, stage);
    input = stage->after;
  }
}

MsTimeline *ms_timeline_new(MsSource *source, size_t function, const MsTimelineRequest *request,
                            GCancellable *cancellable) {
  request = request ? request : &(MsTimelineRequest){0};
  MsArena *arena = ms_arena_new();
  size_t count = ms_source_n_entries(source, function);
  MsEntry *entries = ms_arena_new0(arena, MsEntry, count + request->n_passes);
  for (size_t i = 0; i < count; i++)
    entries[i].about = ms_source_entry(source, function, i);
  MsTimeline *timeline = ms_arena_new0(arena, MsTimeline, 1);
  *timeline = (MsTimeline){.arena = arena,
                           .source = source,
                           .function = function,
                           .detail = request->detail,
                           .n_entries = count,
                           .n_source_entries = count,
                           .entries = entries};
  ms_arena_own(arena, ms_source_ref(source), (GDestroyNotify)ms_source_unref);
  find_start(timeline, request);
  if (!timeline->error && request->n_passes > 0)
    run_passes(timeline, entries, request, cancellable);
  if (timeline->error)
    ms_arena_own(arena, timeline->error, (GDestroyNotify)g_error_free);
  timeline->first = timeline->n_entries > count ? count : timeline->start;
  timeline->last = timeline->n_entries > count ? timeline->n_entries - 1 : timeline->start;
  return timeline;
}

MsTimeline *ms_timeline_ref(MsTimeline *timeline) {
  ms_arena_ref(timeline->arena);
  return timeline;
}

void ms_timeline_unref(MsTimeline *timeline) {
  ms_arena_unref(timeline->arena);
}

size_t ms_timeline_previous(const MsTimeline *timeline, size_t entry) {
  return entry == 0                            ? MS_NO_ENTRY
         : entry == timeline->n_source_entries ? timeline->start
                                               : entry - 1;
}

MsFunction *ms_timeline_read(const MsTimeline *timeline, size_t entry, GError **error) {
  const MsStage *stage = timeline->entries[entry].stage;
  return stage ? ms_function_ref(stage->after)
               : ms_source_read_function(timeline->source, timeline->function, entry, error);
}

MsStage *ms_timeline_stage(const MsTimeline *timeline, size_t entry, MsDetail detail,
                           GError **error) {
  const MsEntry *built_in = &timeline->entries[entry];
  if (built_in->stage)
    return detail <= timeline->detail
               ? ms_stage_ref(built_in->stage)
               : ms_stage_of_pass(built_in->choice, built_in->stage->before, detail);
  MsStage *stage = ms_source_stage(timeline->source, timeline->function, entry, error);
  return stage && entry > 0 ? ms_stage_complete(stage, detail) : stage;
}

bool ms_timeline_can_check(const MsTimeline *timeline) {
  g_autoptr(MsFunction) function = ms_timeline_read(timeline, timeline->last, NULL);
  return !function || function->header->language == MS_LANGUAGE_IR ||
         ms_arch_is_amdgpu(ms_target_arch(function->target));
}

MsVerdict *ms_timeline_check(const MsTimeline *timeline, size_t entry, MsInputPool *pool,
                             GCancellable *cancellable, GError **error) {
  g_autoptr(MsStage) stage = ms_timeline_stage(timeline, entry, MS_DETAIL_EDITS, error);
  if (!stage)
    return NULL;
  bool is_one_of_many = pool && entry < timeline->n_source_entries &&
                        timeline->n_source_entries - 1 > MS_MAX_THOROUGH_PASSES;
  return is_one_of_many ? ms_check_with_pool(stage, pool, cancellable)
                        : ms_check(stage, cancellable);
}

MsStage *ms_comparison_stage(const MsComparison *comparison, MsDetail detail, GError **error) {
  const MsTimeline *to = comparison->to;
  /* A built-in pass knows more of what it did than a diff can find. */
  if (comparison->from == to && to->entries[comparison->to_entry].stage &&
      comparison->from_entry == ms_timeline_previous(to, comparison->to_entry))
    return ms_timeline_stage(to, comparison->to_entry, detail, error);
  g_autoptr(MsFunction) before = ms_timeline_read(comparison->from, comparison->from_entry, error);
  g_autoptr(MsFunction) after = before ? ms_timeline_read(to, comparison->to_entry, error) : NULL;
  return after ? ms_stage_of_diff(before, after, comparison->pass, detail) : NULL;
}

MsVerdict *ms_comparison_check(const MsComparison *comparison, GCancellable *cancellable,
                               GError **error) {
  g_autoptr(MsStage) stage = ms_comparison_stage(comparison, MS_DETAIL_EDITS, error);
  return stage ? ms_check(stage, cancellable) : NULL;
}

MsVerdict *ms_comparison_check_compilers(const MsComparison *comparison, GCancellable *cancellable,
                                         GError **error) {
  g_autoptr(MsStage) stage = ms_comparison_stage(comparison, MS_DETAIL_EDITS, error);
  return stage ? ms_check_compilers(stage, cancellable) : NULL;
}
