#include "timeline/ms-allocation.h"

#include "analysis/dataflow/ms-pressure.h"
#include "resources/ms-budget.h"

bool ms_entry_allocates(const MsEntry *entry) {
  static const char *const allocators[] = {"greedy", "regallocfast", "regallocbasic",
                                           "regallocpbqp", NULL};
  return entry->about.pass && g_strv_contains(allocators, entry->about.pass);
}

/* AMDGPU allocates SGPRs, then since llc 20 the VGPRs of whole waves, and then the other VGPRs. */
const char *ms_timeline_allocated_kind(const MsTimeline *timeline, size_t entry) {
  if (!ms_entry_allocates(&timeline->entries[entry]))
    return NULL;
  uint32_t n_earlier = 0, n_later = 0;
  bool is_amdgpu = false;
  for (size_t i = 0; i < timeline->n_source_entries; i++) {
    n_earlier += i < entry && ms_entry_allocates(&timeline->entries[i]);
    n_later += i > entry && ms_entry_allocates(&timeline->entries[i]);
    is_amdgpu |= g_strcmp0(timeline->entries[i].about.pass, "si-lower-sgpr-spills") == 0;
  }
  if (!is_amdgpu || n_earlier + n_later == 0)
    return NULL;
  return n_earlier == 0 ? "SGPR" : n_later > 0 ? "WWM" : "VGPR";
}

size_t ms_timeline_find_peak_entry(const MsTimeline *timeline) {
  size_t found = MS_NO_ENTRY;
  for (size_t i = 0; i < timeline->n_source_entries; i++) {
    const MsSourceEntry *about = &timeline->entries[i].about;
    if (ms_entry_allocates(&timeline->entries[i]) && found != MS_NO_ENTRY)
      break;
    if (about->language != MS_LANGUAGE_IR &&
        (found == MS_NO_ENTRY || (about->changed && about->language == MS_LANGUAGE_MIR)))
      found = i;
  }
  return found;
}

static MsSpillCount count_added(MsSpillCount (*count)(const MsFunction *), const MsFunction *before,
                                const MsFunction *after) {
  MsSpillCount old = before ? count(before) : (MsSpillCount){0};
  MsSpillCount now = count(after);
  return (MsSpillCount){.spills = now.spills - MIN(now.spills, old.spills),
                        .reloads = now.reloads - MIN(now.reloads, old.reloads)};
}

MsEntryLoad ms_timeline_measure(const MsTimeline *timeline, size_t entry) {
  if (timeline->entries[entry].about.language == MS_LANGUAGE_IR)
    return (MsEntryLoad){0};
  g_autoptr(MsFunction) function = ms_timeline_read(timeline, entry, NULL);
  if (!function)
    return (MsEntryLoad){0};
  g_autoptr(MsPressure) pressure = ms_pressure_new(function);
  MsEntryLoad load = {
      .is_known = true, .peak = pressure->peak, .budget = ms_register_budget(function)};
  if (!ms_entry_allocates(&timeline->entries[entry]))
    return load;
  size_t previous = ms_timeline_previous(timeline, entry);
  g_autoptr(MsFunction) before =
      previous == MS_NO_ENTRY ? NULL : ms_timeline_read(timeline, previous, NULL);
  load.added = count_added(ms_count_spill_rows, before, function);
  load.added_registers = count_added(ms_count_spills, before, function);
  load.spilled_pool = load.added.spills > 0 ? ms_most_spilled_pool(function) : MS_NO_POOL;
  return load;
}
