#include "source/ms-text-loader.h"

#include "mir/debug/ms-debug-loc.h"
#include "model/ms-file-watch.h"
#include "model/ms-job.h"

enum {
  MOST_KEPT_FILES = 16
};

/* What is known of the files of one source. Jobs share it. */
typedef struct {
  MsSource *source;
  GMutex lock; /* For the next two. */
  bool has_files;
  MsDebugFiles *files;
  GHashTable *kept; /* From a file to its text as it was compiled. For the main thread. */
} Edition;

struct MsTextLoader {
  void (*loaded)(void *owner);
  void *owner;
  Edition *editions[2]; /* That of the request, and the one before. */
  MsArena *arena;       /* Of the request. */
  MsTextRequest request;
  GHashTable *located; /* From a file to a path. */
  GCancellable *job;
  MsFileWatch *watch;
  MsSourceText *text;
  GError *error;
  bool is_kept;
};

static void clear_edition(void *data) {
  Edition *edition = data;
  g_clear_pointer(&edition->source, ms_source_unref);
  g_clear_pointer(&edition->files, ms_debug_files_free);
  g_hash_table_unref(edition->kept);
  g_mutex_clear(&edition->lock);
}

static void unref_edition(void *edition) {
  g_atomic_rc_box_release_full(edition, clear_edition);
}

static Edition *new_edition(MsSource *source) {
  Edition *edition = g_atomic_rc_box_new0(Edition);
  edition->source = source ? ms_source_ref(source) : NULL;
  edition->kept =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ms_source_text_unref);
  g_mutex_init(&edition->lock);
  return edition;
}

static void turn_to_edition(MsTextLoader *loader, MsSource *source) {
  Edition **editions = loader->editions;
  if (editions[0] && editions[0]->source == source)
    return;
  Edition *next = editions[1];
  if (next && next->source != source)
    g_clear_pointer(&next, unref_edition);
  editions[1] = editions[0];
  editions[0] = next ? next : new_edition(source);
}

/* The job. It all lives in `arena`. */

typedef struct {
  MsArena *arena;
  Edition *edition;
  MsTextSearch search;
  const char *function;
  MsSourceText *text;
  GError *error;
} Load;

static void load_work(void *data, GCancellable *cancellable) {
  Load *load = data;
  Edition *edition = load->edition;
  g_mutex_lock(&edition->lock);
  if (edition->source && !edition->has_files) {
    edition->files = ms_source_read_debug_files(edition->source, cancellable);
    edition->has_files = edition->files || !g_cancellable_is_cancelled(cancellable);
  }
  load->search.file = ms_debug_files_find(edition->files, load->search.file.name, load->function);
  g_mutex_unlock(&edition->lock);
  load->text = ms_source_text_find(&load->search, &load->error);
}

static void load_free(void *data) {
  Load *load = data;
  unref_edition(load->edition);
  g_clear_pointer(&load->text, ms_source_text_unref);
  g_clear_error(&load->error);
  ms_arena_unref(load->arena);
}

static void drop_result(MsTextLoader *loader) {
  g_clear_pointer(&loader->text, ms_source_text_unref);
  g_clear_error(&loader->error);
  loader->is_kept = false;
}

static void start_load(void *data);

/* A file that has gone stays watched, since some editors save by removing it first. */
static void load_done(void *owner, void *data) {
  MsTextLoader *loader = owner;
  Load *load = data;
  GHashTable *kept = load->edition->kept;
  drop_result(loader);
  loader->text = g_steal_pointer(&load->text);
  loader->error = g_steal_pointer(&load->error);
  if (loader->text) {
    MsFileWatch *old = loader->watch;
    loader->watch = ms_file_watch_new(loader->text->path, start_load, loader);
    g_clear_pointer(&old, ms_file_watch_free);
  }
  if (loader->text && loader->text->state != MS_TEXT_DIFFERS &&
      !g_hash_table_contains(kept, loader->request.file) &&
      g_hash_table_size(kept) < MOST_KEPT_FILES)
    g_hash_table_insert(kept, g_strdup(loader->request.file), ms_source_text_ref(loader->text));

  MsSourceText *earlier =
      loader->request.is_earlier ? g_hash_table_lookup(kept, loader->request.file) : NULL;
  if (earlier && !(loader->text && g_str_equal(earlier->text, loader->text->text))) {
    drop_result(loader);
    loader->text = ms_source_text_ref(earlier);
    loader->is_kept = true;
  }
  loader->loaded(loader->owner);
}

static const char *const *list_located(const MsTextLoader *loader, MsArena *arena) {
  const char **paths = ms_arena_new0(arena, const char *, g_hash_table_size(loader->located) + 1);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, loader->located);
  size_t count = 0;
  for (void *path; g_hash_table_iter_next(&iter, NULL, &path);)
    paths[count++] = ms_arena_strdup(arena, path);
  return paths;
}

static void start_load(void *data) {
  static const MsJobType type = {load_work, load_done, load_free};
  MsTextLoader *loader = data;
  const MsTextRequest *request = &loader->request;
  MsArena *arena = ms_arena_new();
  ms_arena_borrow(arena, loader->arena);
  Load load = {
      .arena = arena,
      .edition = g_atomic_rc_box_acquire(loader->editions[0]),
      .search = {.file.name = request->file,
                 .input = request->input,
                 .located =
                     ms_arena_strdup(arena, g_hash_table_lookup(loader->located, request->file)),
                 .neighbours = list_located(loader, arena)},
      .function = request->function,
  };
  ms_job_start(&loader->job, &type, loader, ms_arena_memdup(arena, &load, sizeof load));
}

/* What the pane asks. */

MsTextLoader *ms_text_loader_new(void (*loaded)(void *owner), void *owner) {
  MsTextLoader *loader = g_new0(MsTextLoader, 1);
  loader->loaded = loaded;
  loader->owner = owner;
  loader->located = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  return loader;
}

void ms_text_loader_reset(MsTextLoader *loader) {
  ms_job_cancel(&loader->job);
  drop_result(loader);
  g_clear_pointer(&loader->watch, ms_file_watch_free);
  g_clear_pointer(&loader->arena, ms_arena_unref);
  for (size_t i = 0; i < G_N_ELEMENTS(loader->editions); i++)
    g_clear_pointer(&loader->editions[i], unref_edition);
  g_hash_table_remove_all(loader->located);
  loader->request = (MsTextRequest){0};
}

void ms_text_loader_free(MsTextLoader *loader) {
  ms_text_loader_reset(loader);
  g_hash_table_unref(loader->located);
  g_free(loader);
}

void ms_text_loader_ask(MsTextLoader *loader, const MsTextRequest *request) {
  const MsTextRequest *last = &loader->request;
  bool same_file = g_strcmp0(request->file, last->file) == 0;
  if (same_file && request->source == last->source && request->is_earlier == last->is_earlier &&
      g_strcmp0(request->function, last->function) == 0)
    return;
  /* Another name for the same file does not blank the pane meanwhile. */
  if (!same_file && !(last->file && g_str_equal(ms_debug_file_base(request->file),
                                                ms_debug_file_base(last->file)))) {
    drop_result(loader);
    g_clear_pointer(&loader->watch, ms_file_watch_free);
  }
  g_clear_pointer(&loader->arena, ms_arena_unref);
  loader->arena = ms_arena_new();
  loader->request = *request;
  loader->request.file = ms_arena_strdup(loader->arena, request->file);
  loader->request.input = ms_arena_strdup(loader->arena, request->input);
  loader->request.function = ms_arena_strdup(loader->arena, request->function);
  turn_to_edition(loader, request->source);
  start_load(loader);
}

void ms_text_loader_locate(MsTextLoader *loader, const char *path) {
  if (!loader->request.file)
    return;
  g_hash_table_insert(loader->located, g_strdup(loader->request.file), g_strdup(path));
  g_hash_table_remove(loader->editions[0]->kept, loader->request.file);
  start_load(loader);
}

bool ms_text_loader_is_busy(const MsTextLoader *loader) {
  return loader->job != NULL;
}

MsSourceText *ms_text_loader_get_text(const MsTextLoader *loader) {
  return loader->text;
}

const GError *ms_text_loader_get_error(const MsTextLoader *loader) {
  return loader->error;
}

bool ms_text_loader_is_kept(const MsTextLoader *loader) {
  return loader->is_kept;
}
