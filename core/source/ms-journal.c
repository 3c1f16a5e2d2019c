#include "source/ms-journal.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "source/ms-identities.h"

#include <glib/gi18n-lib.h>

enum {
  MAX_ENTRIES = 10 * 1000, /* Of one function. */
  MAX_ALL_ENTRIES = 20 * 1000 * 1000,
  MAX_PASS_NAMES = 10 * 1000,
};

typedef struct {
  MsDumpOrigin origin;
  size_t index;
  GArray *entries; /* Of MsJournalEntry. */
} Track;

struct MsJournal {
  GMutex lock;
  MsArena *arena;
  MsSpool *spool;
  GPtrArray *tracks;
  GHashTable *tracks_by_name;
  GHashTable *names; /* A set of MsPassName. */
  uint64_t version;
  const Track *latest;
};

#define HOLD_LOCK(journal) \
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(journal)->lock)

static guint hash_name(const void *name) {
  return g_str_hash(((const MsPassName *)name)->title);
}

static gboolean equal_names(const void *first, const void *second) {
  const MsPassName *a = first;
  const MsPassName *b = second;
  return g_str_equal(a->title, b->title) && g_str_equal(a->pass, b->pass);
}

static void clear_track(void *data) {
  Track *track = data;
  ms_target_unref(track->origin.target);
  g_array_unref(track->entries);
}

MsJournal *ms_journal_new(void) {
  MsJournal *journal = g_new0(MsJournal, 1);
  g_mutex_init(&journal->lock);
  journal->arena = ms_arena_new();
  journal->spool = ms_spool_new();
  journal->tracks = g_ptr_array_new_with_free_func(clear_track);
  journal->tracks_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  journal->names = g_hash_table_new(hash_name, equal_names);
  return journal;
}

void ms_journal_free(MsJournal *journal) {
  g_hash_table_unref(journal->names);
  g_hash_table_unref(journal->tracks_by_name);
  g_ptr_array_unref(journal->tracks);
  ms_spool_free(journal->spool);
  ms_arena_unref(journal->arena);
  g_mutex_clear(&journal->lock);
  g_free(journal);
}

static Track *track_at(const MsJournal *journal, size_t function) {
  g_assert(function < journal->tracks->len);
  return g_ptr_array_index(journal->tracks, function);
}

static MsJournalEntry *entry_at(const Track *track, size_t entry) {
  g_assert(entry < track->entries->len);
  return &g_array_index(track->entries, MsJournalEntry, entry);
}

/* Writing. */

static const MsPassName *intern_name(MsJournal *journal, const char *pass, const char *title) {
  MsPassName *name = g_hash_table_lookup(journal->names, &(MsPassName){pass, title});
  if (!name) {
    name = ms_arena_new0(journal->arena, MsPassName, 1);
    *name =
        (MsPassName){ms_arena_strdup(journal->arena, pass), ms_arena_strdup(journal->arena, title)};
    g_hash_table_add(journal->names, name);
  }
  return name;
}

static const MsFailure *copy_failure(MsArena *arena, const MsFailure *failure) {
  MsFault *faults = ms_arena_new0(arena, MsFault, failure->n_faults);
  for (uint32_t i = 0; i < failure->n_faults; i++) {
    faults[i] = failure->faults[i];
    faults[i].message = ms_arena_strdup(arena, faults[i].message);
  }
  MsFailure copy = {failure->kind, ms_arena_strdup(arena, failure->message), failure->n_faults,
                    faults};
  return ms_arena_memdup(arena, &copy, sizeof copy);
}

/* Runs without the lock, since it writes to the disk. */
static bool prepare(MsJournal *journal, size_t n_entries, const MsJournalNews *news,
                    MsSnapshot *snapshot, GError **error) {
  if (n_entries >= MAX_ENTRIES || journal->tracks->len > MS_MAX_FUNCTIONS ||
      journal->version >= MAX_ALL_ENTRIES || g_hash_table_size(journal->names) >= MAX_PASS_NAMES) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_LIMIT,
                        _("the number of passes or functions is past the limit"));
    return false;
  }
  const MsDump *dump = news->dump;
  if (!dump)
    return true;
  *snapshot =
      (MsSnapshot){.flags = dump->flags, .n_blocks = dump->n_blocks, .counts = news->counts};
  const GArray *identities = news->identities;
  return ms_spool_add(journal->spool, dump->body, dump->length, &snapshot->span, error) &&
         (!identities ||
          ms_spool_add(journal->spool, identities->data, identities->len * sizeof(uint32_t),
                       &snapshot->identities, error));
}

static void append(MsJournal *journal, Track *track, const MsJournalNews *news,
                   const MsSnapshot *snapshot) {
  MsJournalEntry entry = {
      .name = news->pass ? intern_name(journal, news->pass, news->title) : NULL,
      .snapshot = news->dump ? ms_arena_memdup(journal->arena, snapshot, sizeof *snapshot)
                             : entry_at(track, track->entries->len - 1)->snapshot,
      .failure = news->failure.kind ? copy_failure(journal->arena, &news->failure) : NULL,
  };
  g_array_append_val(track->entries, entry);
  journal->latest = track;
  journal->version++;
}

bool ms_journal_add_function(MsJournal *journal, const MsDumpOrigin *origin,
                             const MsJournalNews *first, GError **error) {
  MsSnapshot snapshot = {0};
  if (!prepare(journal, 0, first, &snapshot, error))
    return false;
  HOLD_LOCK(journal);
  Track *track = ms_arena_new0(journal->arena, Track, 1);
  *track =
      (Track){*origin, journal->tracks->len, g_array_new(false, false, sizeof(MsJournalEntry))};
  track->origin.name = ms_arena_strdup(journal->arena, origin->name);
  track->origin.calling_convention = ms_arena_strdup(journal->arena, origin->calling_convention);
  ms_target_ref(origin->target);
  g_ptr_array_add(journal->tracks, track);
  g_hash_table_insert(journal->tracks_by_name, (char *)track->origin.name, track);
  append(journal, track, first, &snapshot);
  return true;
}

bool ms_journal_add_entry(MsJournal *journal, size_t function, const MsJournalNews *news,
                          GError **error) {
  Track *track = track_at(journal, function);
  MsSnapshot snapshot = {0};
  if (!prepare(journal, track->entries->len, news, &snapshot, error))
    return false;
  HOLD_LOCK(journal);
  append(journal, track, news, &snapshot);
  return true;
}

void ms_journal_mark(MsJournal *journal, size_t function, size_t entry, const MsFailure *failure) {
  HOLD_LOCK(journal);
  entry_at(track_at(journal, function), entry)->failure = copy_failure(journal->arena, failure);
  journal->version++;
}

/* Reading. */

void ms_journal_describe(MsJournal *journal, MsSourceProgress *progress) {
  HOLD_LOCK(journal);
  const Track *track = journal->latest;
  const MsPassName *name = track ? entry_at(track, track->entries->len - 1)->name : NULL;
  progress->version = journal->version;
  progress->function = track ? track->origin.name : NULL;
  progress->pass = name ? name->pass : NULL;
}

size_t ms_journal_n_functions(MsJournal *journal) {
  HOLD_LOCK(journal);
  return journal->tracks->len;
}

const MsDumpOrigin *ms_journal_function(MsJournal *journal, size_t function) {
  HOLD_LOCK(journal);
  return &track_at(journal, function)->origin;
}

bool ms_journal_find_function(MsJournal *journal, const char *name, size_t *function) {
  HOLD_LOCK(journal);
  const Track *track = g_hash_table_lookup(journal->tracks_by_name, name);
  if (track)
    *function = track->index;
  return track != NULL;
}

size_t ms_journal_n_entries(MsJournal *journal, size_t function) {
  HOLD_LOCK(journal);
  return track_at(journal, function)->entries->len;
}

MsJournalEntry ms_journal_entry(MsJournal *journal, size_t function, size_t entry) {
  HOLD_LOCK(journal);
  return *entry_at(track_at(journal, function), entry);
}

MsSourceEntry ms_journal_summarise(MsJournal *journal, size_t function, size_t entry) {
  HOLD_LOCK(journal);
  const Track *track = track_at(journal, function);
  const MsJournalEntry *own = entry_at(track, entry);
  MsSourceEntry summary = {0};
  if (own->failure) {
    summary.failure = own->failure->message;
    summary.failure_kind = own->failure->kind;
  }
  if (own->name) {
    summary.pass = own->name->pass;
    summary.title = own->name->title;
    for (size_t earlier = 0; earlier < entry; earlier++)
      summary.instance += entry_at(track, earlier)->name == own->name;
  }
  if (entry == 0 || entry_at(track, entry - 1)->snapshot != own->snapshot)
    summary.counts = own->snapshot->counts;
  summary.changed = ms_stage_changes(&(MsStage){.counts = summary.counts});
  return summary;
}

const char *ms_journal_find_pass(MsJournal *journal, const char *title) {
  HOLD_LOCK(journal);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, journal->names);
  for (const MsPassName *name; g_hash_table_iter_next(&iter, (void **)&name, NULL);) {
    if (g_str_equal(name->title, title))
      return name->pass;
  }
  return NULL;
}

char *ms_journal_read_text(MsJournal *journal, const MsSnapshot *snapshot, GError **error) {
  return ms_spool_read(journal->spool, snapshot->span, error);
}

MsFunction *ms_journal_read_function(MsJournal *journal, size_t function,
                                     const MsSnapshot *snapshot, GError **error) {
  g_autofree char *text = ms_journal_read_text(journal, snapshot, error);
  g_autofree void *identities =
      text ? ms_spool_read(journal->spool, snapshot->identities, error) : NULL;
  MsDump dump = {.flags = snapshot->flags, .body = text, .length = snapshot->span.length};
  MsFunction *parsed =
      identities ? ms_dump_parse(&dump, ms_journal_function(journal, function), error) : NULL;
  if (parsed && snapshot->identities.length > 0)
    ms_identities_restore(parsed, identities);
  return parsed;
}
