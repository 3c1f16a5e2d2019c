#include "timeline/ms-entries.h"

#include "llc/ms-llc-passes.h"

#include <string.h>

char *ms_built_in_name(MsPassChoice choice, uint32_t instance) {
  return g_strdup_printf(instance > 0 ? "%s@%s,%u" : "%s@%s", choice.pass->name,
                         choice.revision->name, instance);
}

/* Its name does not depend on whether the LLVM IR ahead of it was asked for. */
static size_t find_first_machine_code(const MsTimeline *timeline) {
  for (size_t entry = 0; entry < timeline->n_source_entries; entry++)
    if (timeline->entries[entry].about.language != MS_LANGUAGE_IR)
      return entry;
  return 0;
}

char *ms_timeline_name_entry(const MsTimeline *timeline, size_t entry) {
  const MsEntry *named = &timeline->entries[entry];
  if (named->stage)
    return ms_built_in_name(named->choice, named->about.instance);
  if (named->about.language != MS_LANGUAGE_IR && entry == find_first_machine_code(timeline))
    return g_strdup("");
  return named->about.pass ? g_strdup_printf("%s,%u", named->about.pass, named->about.instance)
                           : g_strdup(MS_PASS_INPUT);
}

char *ms_entry_label(const MsEntry *entry) {
  return entry->about.instance > 0
             ? g_strdup_printf("%s,%u", entry->about.pass, entry->about.instance)
             : g_strdup(entry->about.pass);
}

bool ms_built_in_name_parse(const char *name, MsPassChoice *choice, uint32_t *instance) {
  g_auto(GStrv) numbered = g_strsplit(name, ",", 2);
  g_auto(GStrv) parts = g_strsplit(*name ? numbered[0] : "", "@", 2);
  guint64 number = 0;
  if (!parts[0] || !ms_pass_choice_parse(parts[0], choice, NULL) ||
      (numbered[1] && !g_ascii_string_to_unsigned(numbered[1], 10, 0, UINT32_MAX, &number, NULL)))
    return false;
  choice->revision = ms_revision_find(choice->pass, parts[1]);
  *instance = (uint32_t)number;
  return true;
}

size_t ms_timeline_find_entry(const MsTimeline *timeline, const char *name) {
  size_t entry = find_first_machine_code(timeline);
  if (!*name || (ms_source_find_entry(timeline->source, timeline->function, name, &entry) &&
                 entry < timeline->n_source_entries))
    return entry;
  MsPassChoice choice;
  uint32_t instance = 0;
  if (!ms_built_in_name_parse(name, &choice, &instance))
    return MS_NO_ENTRY;
  for (entry = timeline->n_source_entries; entry < timeline->n_entries; entry++)
    if (timeline->entries[entry].choice.pass == choice.pass &&
        timeline->entries[entry].about.instance == instance)
      return entry;
  return MS_NO_ENTRY;
}

bool ms_entry_needs_whole_compile(const char *name, bool with_input) {
  g_autofree char *pass = g_strndup(name, strcspn(name, ","));
  return !ms_llc_pass_is_known(pass) || (with_input && ms_llc_pass_selects(pass, ""));
}

bool ms_entry_is_eventful(const MsEntry *entry) {
  return ms_counts_size(entry->about.counts, true) > 0 || entry->about.failure ||
         ms_entry_n_findings(entry) > 0 || entry->n_declined > 0;
}

static bool is_tested_by(const MsModule *module, const MsPass *pass) {
  const GPtrArray *lines = ms_module_run_lines(module);
  for (char **word = lines->len > 0 ? lines->pdata[0] : NULL; word && *word; word++)
    if (strstr(*word, pass->llc_pass))
      return true;
  return false;
}

/* The first entry of a whole pipeline is as good a start as any, unless llc failed. A pasted
 * change is there to be seen. */
static int interest(const MsEntry *entry, const MsModule *module) {
  if (entry->about.failure)
    return entry->about.failure_kind == MS_FAILURE_ENDED ? 6 : 5;
  if (!module)
    return g_strcmp0(entry->about.pass, MS_PASS_PASTED) == 0;
  if (entry->stage && !entry->stage->refusal && is_tested_by(module, entry->choice.pass))
    return 4;
  if (ms_entry_n_findings(entry) > 0)
    return 3;
  return entry->about.changed ? 2 : entry->n_declined > 0;
}

size_t ms_timeline_find_interesting(const MsTimeline *timeline) {
  const MsModule *module = ms_source_module(timeline->source);
  size_t best = 0;
  for (size_t i = 1; i < timeline->n_entries; i++)
    if (interest(&timeline->entries[i], module) > interest(&timeline->entries[best], module))
      best = i;
  return best;
}
