#include "source/dumps/ms-dump-index.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"
#include "source/dumps/ms-identities.h"

#include <glib/gi18n-lib.h>

enum {
  MAX_ENTRIES = 10 * 1000, /* Of one function. */
  MAX_ALL_ENTRIES = 20 * 1000 * 1000,
  MAX_PASS_NAMES = 10 * 1000,
};

typedef struct {
  const MsDumpOrigin *origin;
  size_t index;
  GArray *entries;   /* Of MsDumpIndexEntry. */
  uint32_t pipeline; /* As in MsFunction. */
} Track;

struct MsDumpIndex {
  GMutex lock;
  MsArena *arena;
  MsSpool *spool;
  GPtrArray *tracks;
  GHashTable *tracks_by_name;
  GHashTable *names; /* A set of MsPassName. */
  uint64_t version;
  const Track *latest;
};

#define HOLD_LOCK(dumps) \
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(dumps)->lock)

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
  g_array_unref(track->entries);
}

/* Takes `spool`. */
static MsDumpIndex *new_index(MsSpool *spool) {
  MsDumpIndex *dumps = g_new0(MsDumpIndex, 1);
  g_mutex_init(&dumps->lock);
  dumps->arena = ms_arena_new();
  dumps->spool = spool;
  dumps->tracks = g_ptr_array_new_with_free_func(clear_track);
  dumps->tracks_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  dumps->names = g_hash_table_new(hash_name, equal_names);
  return dumps;
}

MsDumpIndex *ms_dump_index_new(void) {
  return new_index(ms_spool_new());
}

MsDumpIndex *ms_dump_index_new_draft(MsDumpIndex *dumps) {
  return new_index(ms_spool_ref(dumps->spool));
}

void ms_dump_index_free(MsDumpIndex *dumps) {
  g_hash_table_unref(dumps->names);
  g_hash_table_unref(dumps->tracks_by_name);
  g_ptr_array_unref(dumps->tracks);
  ms_spool_unref(dumps->spool);
  ms_arena_unref(dumps->arena);
  g_mutex_clear(&dumps->lock);
  g_free(dumps);
}

static Track *track_at(const MsDumpIndex *dumps, size_t function) {
  g_assert(function < dumps->tracks->len);
  return g_ptr_array_index(dumps->tracks, function);
}

static MsDumpIndexEntry *entry_at(const Track *track, size_t entry) {
  g_assert(entry < track->entries->len);
  return &g_array_index(track->entries, MsDumpIndexEntry, entry);
}

/* Writing. */

static const MsPassName *intern_name(MsDumpIndex *dumps, const char *pass, const char *title) {
  MsPassName *name = g_hash_table_lookup(dumps->names, &(MsPassName){pass, title});
  if (!name) {
    name = ms_arena_new0(dumps->arena, MsPassName, 1);
    *name = (MsPassName){ms_arena_strdup(dumps->arena, pass), ms_arena_strdup(dumps->arena, title)};
    g_hash_table_add(dumps->names, name);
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

static const MsDumpOrigin *copy_origin(MsArena *arena, const MsDumpOrigin *origin) {
  MsDumpOrigin *copy = ms_arena_memdup(arena, origin, sizeof *origin);
  const char **strings[] = {&copy->name, &copy->calling_convention, &copy->signature,
                            &copy->attributes, &copy->machine_info};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    *strings[i] = ms_arena_strdup(arena, *strings[i]);
  ms_arena_own(arena, ms_target_ref(copy->target), (GDestroyNotify)ms_target_unref);
  return copy;
}

/* Runs without the lock, since it writes to the disk. */
static bool prepare(MsDumpIndex *dumps, size_t n_entries, const MsDumpIndexNews *news,
                    MsSnapshot *snapshot, GError **error) {
  if (n_entries >= MAX_ENTRIES || dumps->tracks->len > MS_MAX_FUNCTIONS ||
      dumps->version >= MAX_ALL_ENTRIES || g_hash_table_size(dumps->names) >= MAX_PASS_NAMES)
    return ms_fail(error, MS_ERROR_LIMIT, _("the number of passes or functions is past the limit"));
  const MsDump *dump = news->dump;
  if (!dump)
    return true;
  *snapshot = (MsSnapshot){.language = dump->language,
                           .flags = dump->flags,
                           .n_blocks = dump->n_blocks,
                           .counts = news->counts};
  const GArray *identities = news->identities;
  return ms_spool_add(dumps->spool, dump->body, dump->length, &snapshot->span, error) &&
         (!identities ||
          ms_spool_add(dumps->spool, identities->data, identities->len * sizeof(uint32_t),
                       &snapshot->identities, error));
}

static void append(MsDumpIndex *dumps, Track *track, const MsDumpIndexNews *news,
                   const MsSnapshot *snapshot) {
  MsDumpIndexEntry entry = {
      .name = news->pass ? intern_name(dumps, news->pass, news->title) : NULL,
      .snapshot = news->dump ? ms_arena_memdup(dumps->arena, snapshot, sizeof *snapshot)
                             : entry_at(track, track->entries->len - 1)->snapshot,
      .failure = news->failure.kind ? copy_failure(dumps->arena, &news->failure) : NULL,
  };
  g_array_append_val(track->entries, entry);
  dumps->latest = track;
  dumps->version++;
}

static Track *add_track(MsDumpIndex *dumps, const MsDumpOrigin *origin) {
  Track *track = ms_arena_new0(dumps->arena, Track, 1);
  *track = (Track){copy_origin(dumps->arena, origin), dumps->tracks->len,
                   g_array_new(false, false, sizeof(MsDumpIndexEntry))};
  static gint n_pipelines;
  track->pipeline = (uint32_t)g_atomic_int_add(&n_pipelines, 1) + 1;
  g_ptr_array_add(dumps->tracks, track);
  g_hash_table_insert(dumps->tracks_by_name, (char *)track->origin->name, track);
  return track;
}

bool ms_dump_index_add_function(MsDumpIndex *dumps, const MsDumpOrigin *origin,
                                const MsDumpIndexNews *first, GError **error) {
  MsSnapshot snapshot = {0};
  if (!prepare(dumps, 0, first, &snapshot, error))
    return false;
  HOLD_LOCK(dumps);
  append(dumps, add_track(dumps, origin), first, &snapshot);
  return true;
}

bool ms_dump_index_add_entry(MsDumpIndex *dumps, size_t function, const MsDumpIndexNews *news,
                             GError **error) {
  Track *track = track_at(dumps, function);
  MsSnapshot snapshot = {0};
  if (!prepare(dumps, track->entries->len, news, &snapshot, error))
    return false;
  HOLD_LOCK(dumps);
  append(dumps, track, news, &snapshot);
  return true;
}

void ms_dump_index_set_origin(MsDumpIndex *dumps, size_t function, const MsDumpOrigin *origin) {
  HOLD_LOCK(dumps);
  track_at(dumps, function)->origin = copy_origin(dumps->arena, origin);
}

void ms_dump_index_mark(MsDumpIndex *dumps, size_t function, size_t entry,
                        const MsFailure *failure) {
  HOLD_LOCK(dumps);
  entry_at(track_at(dumps, function), entry)->failure = copy_failure(dumps->arena, failure);
  dumps->version++;
}

/* Drafts. */

static const MsSnapshot PENDING = {0};

void ms_dump_index_expect(MsDumpIndex *dumps, const char *name) {
  g_autoptr(MsTarget) unknown = ms_target_new(&(MsTargetSpec){0});
  HOLD_LOCK(dumps);
  Track *track = add_track(dumps, &(MsDumpOrigin){.name = name, .target = unknown});
  MsDumpIndexEntry entry = {.snapshot = &PENDING};
  g_array_append_val(track->entries, entry);
  dumps->version++;
}

bool ms_dump_index_is_pending(MsDumpIndex *dumps, size_t function) {
  return ms_dump_index_entry(dumps, function, 0).snapshot == &PENDING;
}

void ms_dump_index_adopt(MsDumpIndex *dumps, MsDumpIndex *draft, const char *name) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) of_draft = g_mutex_locker_new(&draft->lock);
  const Track *original = g_hash_table_lookup(draft->tracks_by_name, name);
  if (!original)
    return;
  HOLD_LOCK(dumps);
  ms_arena_borrow(dumps->arena, draft->arena);
  Track *track = g_hash_table_lookup(dumps->tracks_by_name, name);
  track = track ? track : add_track(dumps, original->origin);
  track->origin = original->origin;
  dumps->version += 1 + original->entries->len - MIN(track->entries->len, original->entries->len);
  g_array_set_size(track->entries, 0);
  for (guint i = 0; i < original->entries->len; i++) {
    MsDumpIndexEntry entry = *entry_at(original, i);
    entry.name = entry.name ? intern_name(dumps, entry.name->pass, entry.name->title) : NULL;
    g_array_append_val(track->entries, entry);
  }
  dumps->latest = track;
}

/* Reading. */

void ms_dump_index_describe(MsDumpIndex *dumps, MsSourceProgress *progress) {
  HOLD_LOCK(dumps);
  const Track *track = dumps->latest;
  const MsPassName *name = track ? entry_at(track, track->entries->len - 1)->name : NULL;
  progress->version = dumps->version;
  progress->function = track ? track->origin->name : NULL;
  progress->pass = name ? name->pass : NULL;
}

size_t ms_dump_index_n_functions(MsDumpIndex *dumps) {
  HOLD_LOCK(dumps);
  return dumps->tracks->len;
}

const MsDumpOrigin *ms_dump_index_function(MsDumpIndex *dumps, size_t function) {
  HOLD_LOCK(dumps);
  return track_at(dumps, function)->origin;
}

bool ms_dump_index_find_function(MsDumpIndex *dumps, const char *name, size_t *function) {
  HOLD_LOCK(dumps);
  const Track *track = g_hash_table_lookup(dumps->tracks_by_name, name);
  if (track)
    *function = track->index;
  return track != NULL;
}

size_t ms_dump_index_n_entries(MsDumpIndex *dumps, size_t function) {
  HOLD_LOCK(dumps);
  return track_at(dumps, function)->entries->len;
}

MsDumpIndexEntry ms_dump_index_entry(MsDumpIndex *dumps, size_t function, size_t entry) {
  HOLD_LOCK(dumps);
  return *entry_at(track_at(dumps, function), entry);
}

MsSourceEntry ms_dump_index_summarise(MsDumpIndex *dumps, size_t function, size_t entry) {
  HOLD_LOCK(dumps);
  const Track *track = track_at(dumps, function);
  const MsDumpIndexEntry *own = entry_at(track, entry);
  MsSourceEntry summary = {.language = own->snapshot->language};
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
  summary.changed = ms_counts_size(summary.counts, false) > 0;
  return summary;
}

const char *ms_dump_index_find_pass(MsDumpIndex *dumps, const char *title) {
  HOLD_LOCK(dumps);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, dumps->names);
  for (const MsPassName *name; g_hash_table_iter_next(&iter, (void **)&name, NULL);) {
    if (g_str_equal(name->title, title))
      return name->pass;
  }
  return NULL;
}

char *ms_dump_index_read_text(MsDumpIndex *dumps, const MsSnapshot *snapshot, GError **error) {
  return ms_spool_read(dumps->spool, snapshot->span, error);
}

MsFunction *ms_dump_index_read_function(MsDumpIndex *dumps, size_t function,
                                        const MsSnapshot *snapshot, GError **error) {
  g_autofree char *text = ms_dump_index_read_text(dumps, snapshot, error);
  g_autofree void *identities =
      text ? ms_spool_read(dumps->spool, snapshot->identities, error) : NULL;
  MsDump dump = {.language = snapshot->language,
                 .flags = snapshot->flags,
                 .body = text,
                 .length = snapshot->span.length};
  MsFunction *parsed =
      identities ? ms_dump_parse(&dump, ms_dump_index_function(dumps, function), error) : NULL;
  if (parsed && snapshot->identities.length > 0)
    ms_identities_restore(parsed, identities);
  HOLD_LOCK(dumps);
  if (parsed)
    parsed->pipeline = track_at(dumps, function)->pipeline;
  return parsed;
}
