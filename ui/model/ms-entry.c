#include "model/ms-entry.h"

#include <glib/gi18n-lib.h>
#include <string.h>

MsEntryName ms_entry_name_parse(const char *text) {
  MsEntryName name = {.pass = g_strdup(text)};
  char *comma = strrchr(name.pass, ',');
  guint64 instance = 0;
  name.any_run =
      !comma || !g_ascii_string_to_unsigned(comma + 1, 10, 0, UINT32_MAX, &instance, NULL);
  if (!name.any_run)
    *comma = '\0';
  name.instance = (uint32_t)instance;

  char *at = strchr(name.pass, '@');
  if (at) {
    *at = '\0';
    name.revision = g_strdup(at + 1);
    name.any_run = false;
  }
  return name;
}

void ms_entry_name_clear(MsEntryName *name) {
  g_clear_pointer(&name->pass, g_free);
  g_clear_pointer(&name->revision, g_free);
}

static char *spell(const char *pass, const char *revision, uint32_t instance, bool any_run) {
  GString *name = g_string_new(pass);
  if (revision)
    g_string_append_printf(name, "@%s", revision);
  if (instance > 0 || !(any_run || revision))
    g_string_append_printf(name, ",%u", instance);
  return g_string_free(name, FALSE);
}

char *ms_entry_name_to_string(const MsEntryName *name) {
  return spell(name->pass, name->revision, name->instance, name->any_run);
}

char *ms_entry_to_name(const MsEntry *entry, size_t index) {
  return spell(index == 0 ? "" : entry->about.pass,
               entry->choice.pass ? entry->choice.revision->name : NULL, entry->about.instance,
               index == 0);
}

const MsRevision *ms_revision_find(const MsPass *pass, const char *name) {
  for (const MsRevision *revision = pass->revisions; revision->name; revision++) {
    if (g_strcmp0(revision->name, name) == 0)
      return revision;
  }
  return NULL;
}

MsEntry ms_entry_from_stage(MsPassChoice choice, MsStage *stage) {
  MsEntry entry = {
      .about = {.pass = choice.pass->name,
                .title = _(choice.pass->summary),
                .changed = ms_stage_changes(stage),
                .counts = stage->counts},
      .choice = choice,
      .stage = stage,
      .n_findings = stage->n_findings,
  };
  for (uint32_t i = 0; i < stage->n_steps; i++)
    entry.n_declined += stage->steps[i].kind == MS_STEP_DECLINE;
  return entry;
}

bool ms_entry_is_eventful(const MsEntry *entry, bool ignore_flags) {
  MsChangeCounts counts = entry->about.counts;
  bool only_flags = counts.changed == counts.flags_only &&
                    counts.added + counts.removed + counts.moved + counts.blocks == 0;
  return (entry->about.changed && !(ignore_flags && only_flags)) || entry->about.failure ||
         entry->n_findings > 0 || entry->n_declined > 0;
}

size_t ms_entries_find(const GArray *entries, const MsEntryName *name) {
  if (name->pass[0] == '\0')
    return entries->len > 0 ? 0 : MS_NO_ENTRY;
  size_t best = MS_NO_ENTRY;
  for (size_t i = 0; i < entries->len; i++) {
    const MsEntry *entry = &g_array_index(entries, MsEntry, i);
    if (g_strcmp0(entry->about.pass, name->pass) != 0 || (name->revision && !entry->choice.pass))
      continue;
    if (!name->any_run && entry->about.instance == name->instance)
      return i;
    if (name->any_run &&
        (best == MS_NO_ENTRY ||
         ms_source_entry_outranks(&entry->about, &g_array_index(entries, MsEntry, best).about)))
      best = i;
  }
  return best;
}

static bool is_tested_by(const MsModule *module, const MsPass *pass) {
  const GPtrArray *lines = ms_module_run_lines(module);
  for (char **word = lines->len > 0 ? lines->pdata[0] : NULL; word && *word; word++) {
    if (strstr(*word, pass->llc_pass))
      return true;
  }
  return false;
}

/* The first entry of a whole pipeline is as good a start as any, unless llc failed. */
static int interest(const MsEntry *entry, const MsModule *module) {
  if (entry->about.failure)
    return entry->about.failure_kind == MS_FAILURE_ENDED ? 6 : 5;
  if (!module)
    return 0;
  if (entry->choice.pass && !entry->stage->refusal && is_tested_by(module, entry->choice.pass))
    return 4;
  if (entry->n_findings > 0)
    return 3;
  return entry->about.changed ? 2 : entry->n_declined > 0;
}

size_t ms_entries_find_interesting(const GArray *entries, MsSource *source) {
  size_t best = MS_NO_ENTRY;
  int most = -1;
  for (size_t i = 0; i < entries->len; i++) {
    int score = interest(&g_array_index(entries, MsEntry, i), ms_source_module(source));
    if (score > most) {
      most = score;
      best = i;
    }
  }
  return best;
}
