/* The thread that loads decides everything and alone writes to the source's dump index. Each piece
 * has a thread that only runs it, and hands it back through a queue. */
#include "source/split/ms-split.h"

#include "base/ms-symbol.h"

enum {
  POLL_MS = 40,
  /* Printing a function costs in proportion to its whole slice. For this many bytes of other
   * functions it costs as much as to start another llc. */
  START_BYTES = 80 * 1000,
  /* A function that is this part of a module prints from the whole nearly as soon as from a slice.
   */
  LEADING_SHARE = 5,
  MOST_FILTERED = 1000, /* Names on one command line. */
};

typedef enum {
  WAITING,
  RUNNING,
  UNCHECKED, /* Its slice has run, and the reference has not ended. */
  LEFT,      /* For a run of the whole module. */
  SETTLED,
} Standing;

typedef struct {
  char *symbol;
  const MsEntity *entity; /* NULL for a function that llc makes up. */
  size_t size;
  Standing standing;
  const MsPiece *piece; /* That has its dumps, or NULL. */
  bool is_shown;
} Member;

typedef struct Split Split;

typedef struct {
  Split *split;
  MsPiece *piece;
  GThread *thread;
  bool is_reference;
  bool is_urgent;
} Task;

struct Split {
  const MsPieceSetting *setting;
  MsSource *source;
  MsDumpIndexer *indexer;
  GPtrArray *members; /* In the module's order. */
  GHashTable *by_symbol;
  GPtrArray *waiting; /* The largest is last. One that no longer waits is passed over. */
  size_t size;
  size_t size_done;
  size_t n_done;
  GPtrArray *pieces;
  GAsyncQueue *ended; /* Of Tasks. */
  GCancellable *stop;
  uint32_t n_cores;
  uint32_t n_running; /* Besides the urgent one. */
  uint32_t n_slices_running;
  bool is_hurrying; /* The preferred function has a piece running. */
  bool has_shown;
  const char *preferred_name;
  Member *preferred;
  const MsPiece *reference; /* Once it has ended. */
  const MsPiece *unfiltered;
  GError *error;
};

/* A review loads many sources at once. Each may run one piece, and more while cores are free. */
static gint n_running_anywhere;

static void free_member(void *data) {
  g_free(((Member *)data)->symbol);
  g_free(data);
}

/* Takes `symbol`. */
static Member *add_member(Split *split, char *symbol, const MsEntity *entity) {
  Member *member = g_new(Member, 1);
  *member = (Member){.symbol = symbol,
                     .entity = entity,
                     .size = entity ? entity->text.length : 0,
                     .standing = entity ? WAITING : LEFT};
  g_ptr_array_add(split->members, member);
  g_hash_table_insert(split->by_symbol, symbol, member);
  split->size += member->size;
  return member;
}

static bool is_exact(const Split *split, const Member *member) {
  return member->entity && split->source->file.kind != MS_SOURCE_BITCODE &&
         ms_slicer_is_exact(split->setting->slicer, member->entity);
}

/* llc refuses the module, or prints assembly in which no function can be told. */
static bool slices_are_useless(const Split *split) {
  const MsPiece *reference = split->reference;
  return reference && (reference->digests ? reference->digests->names->len == 0
                                          : reference->end == MS_LLC_FAILED);
}

/* Starting pieces. */

static void *run_task(void *data) {
  Task *task = data;
  ms_piece_run(task->piece, task->split->setting, task->split->stop);
  g_async_queue_push(task->split->ended, task);
  return NULL;
}

static void start(Split *split, Task task) {
  task.split = split;
  split->is_hurrying |= task.is_urgent;
  split->n_running += !task.is_urgent;
  g_atomic_int_add(&n_running_anywhere, !task.is_urgent);
  split->n_slices_running += task.piece->kind == MS_PIECE_SLICE;
  g_ptr_array_add(split->pieces, task.piece);
  Task *running = g_memdup2(&task, sizeof task);
  running->thread = g_thread_new("llc", run_task, running);
}

static MsPiece *enrol(MsPiece *piece, Member *member) {
  member->standing = RUNNING;
  g_ptr_array_add(piece->symbols, member->symbol);
  g_ptr_array_add(piece->functions, (void *)member->entity);
  return piece;
}

static Member *largest_waiting(Split *split) {
  GPtrArray *waiting = split->waiting;
  while (waiting->len > 0 && ((Member *)waiting->pdata[waiting->len - 1])->standing != WAITING)
    g_ptr_array_set_size(waiting, (gint)waiting->len - 1);
  return waiting->len > 0 ? waiting->pdata[waiting->len - 1] : NULL;
}

/* The largest go first, so that the cores finish together. */
static MsPiece *next_slice(Split *split) {
  MsPiece *piece = NULL;
  size_t size = 0;
  for (Member *member; (member = largest_waiting(split)); size += member->size) {
    if (piece && (size + piece->symbols->len * member->size > START_BYTES ||
                  size + member->size > split->size / (2 * split->n_cores)))
      break;
    piece = enrol(piece ? piece : ms_piece_new(MS_PIECE_SLICE), member);
  }
  return piece;
}

/* Each such run compiles everything, so they wait until it is known which functions need one. */
static MsPiece *next_of_whole(Split *split) {
  if (!split->reference || split->n_slices_running > 0)
    return NULL;
  size_t n_left = 0;
  for (guint i = 0; i < split->members->len; i++)
    n_left += ((Member *)split->members->pdata[i])->standing == LEFT;
  if (n_left == 0)
    return NULL;
  bool takes_all = slices_are_useless(split);
  size_t n_idle = split->n_cores - split->n_running;
  size_t most = takes_all ? n_left : MIN((n_left + n_idle - 1) / n_idle, MOST_FILTERED);
  MsPiece *piece = ms_piece_new(takes_all ? MS_PIECE_WHOLE : MS_PIECE_FILTERED);
  for (guint i = 0; piece->symbols->len < most; i++) {
    if (((Member *)split->members->pdata[i])->standing == LEFT)
      enrol(piece, split->members->pdata[i]);
  }
  return piece;
}

static void start_reference(Split *split) {
  Member *largest = largest_waiting(split);
  bool leads = !split->source->options.whole_compile && largest &&
               largest->size * LEADING_SHARE >= split->size;
  MsPiece *piece = ms_piece_new(leads ? MS_PIECE_FILTERED : MS_PIECE_PLAIN);
  start(split, (Task){.piece = leads ? enrol(piece, largest) : piece, .is_reference = true});
}

static void heed_preference(Split *split) {
  g_mutex_lock(&split->source->lock);
  const char *name = split->source->preferred;
  g_mutex_unlock(&split->source->lock);
  if (name == split->preferred_name)
    return;
  split->preferred_name = name;
  Member *found = g_hash_table_lookup(split->by_symbol, name);
  for (guint i = 0; !found && i < split->members->len; i++) {
    Member *member = split->members->pdata[i];
    found = ms_symbol_is_named(member->symbol, name) ? member : NULL;
  }
  split->preferred = found ? found : split->preferred;
}

static void hurry(Split *split) {
  heed_preference(split);
  Member *member = split->preferred;
  if (!member || split->is_hurrying || slices_are_useless(split) ||
      (member->standing != WAITING && member->standing != LEFT))
    return;
  MsPiece *piece = ms_piece_new(member->standing == LEFT ? MS_PIECE_FILTERED : MS_PIECE_SLICE);
  start(split, (Task){.piece = enrol(piece, member), .is_urgent = true});
}

/* Until the first picture, the preferred function counts for a core too. */
static bool has_room(const Split *split) {
  uint32_t n_busy = (uint32_t)g_atomic_int_get(&n_running_anywhere);
  return split->n_running == 0 ||
         n_busy + (split->is_hurrying && !split->has_shown) < split->n_cores;
}

static void dispatch(Split *split) {
  if (g_cancellable_is_cancelled(split->stop))
    return;
  hurry(split);
  while (has_room(split)) {
    MsPiece *piece = next_slice(split) ?: next_of_whole(split);
    if (!piece)
      break;
    start(split, (Task){.piece = piece});
  }
}

/* Showing functions. */

static void announce(const Split *split) {
  for (guint i = 0; i < split->members->len; i++) {
    const Member *member = split->members->pdata[i];
    if (member->entity && !ms_entity_is(member->entity, "available_externally"))
      ms_dump_index_expect(split->source->dumps, member->symbol);
  }
}

static void show(Split *split, Member *member) {
  if (!member || !member->piece || member->is_shown)
    return;
  member->is_shown = true;
  if (split->source->options.is_watched && !split->has_shown)
    announce(split);
  split->has_shown = true;
  ms_dump_index_adopt(split->source->dumps, member->piece->draft, member->symbol);
}

/* The others get theirs at the end. A failure will come again then. */
static void give_preferred_assembly(Split *split) {
  size_t function;
  if (split->preferred && split->preferred->is_shown && split->reference &&
      split->reference->digests && !split->preferred->piece->error &&
      ms_source_find_function(split->source, split->preferred->symbol, &function))
    ms_source_add_assembly(split->source, split->indexer, function, split->stop, NULL);
}

/* In the order of one run of llc, which over IR is the module's. */
static void show_all(Split *split) {
  for (guint i = 0; i < split->members->len; i++) {
    Member *member = split->members->pdata[i];
    if (member->standing == UNCHECKED && !is_exact(split, member))
      member->piece = NULL;
  }
  MsDumpIndex *draft = split->unfiltered ? split->unfiltered->draft : NULL;
  for (size_t i = 0; draft && i < ms_dump_index_n_functions(draft); i++)
    show(split, g_hash_table_lookup(split->by_symbol, ms_dump_index_function(draft, i)->name));
  const MsCodeDigests *compiled =
      split->reference && !split->source->options.whole_compile ? split->reference->digests : NULL;
  for (guint i = 0; compiled && i < compiled->names->len; i++)
    show(split, g_hash_table_lookup(split->by_symbol, compiled->names->pdata[i]));
  for (guint i = 0; i < split->members->len; i++)
    show(split, split->members->pdata[i]);
}

/* Judging what has ended. */

static void count_done(Split *split, const Member *member, bool is_done) {
  split->n_done = is_done ? split->n_done + 1 : split->n_done - 1;
  split->size_done = is_done ? split->size_done + member->size : split->size_done - member->size;
}

static void settle(Split *split, Member *member) {
  member->standing = SETTLED;
  if (split->source->options.is_watched)
    show(split, member);
}

/* Where llc crashes on the module, there is nothing to compare with. */
static void check(Split *split, Member *member) {
  const MsSourceOptions *options = &split->source->options;
  const MsPiece *reference = split->reference;
  if (!reference) {
    if (options->is_watched && !options->checks_first && is_exact(split, member))
      show(split, member);
    return;
  }
  bool is_good = !slices_are_useless(split) &&
                 (reference->digests ? ms_code_digests_agree(reference->digests,
                                                             member->piece->digests, member->symbol)
                                     : is_exact(split, member));
  if (is_good || member->is_shown) {
    if (!is_good && reference->digests)
      ms_source_note_outdated(split->source);
    settle(split, member);
    return;
  }
  count_done(split, member, false);
  member->standing = LEFT;
  member->piece = NULL;
}

static void take_reference(Split *split, const MsPiece *piece) {
  split->reference = piece;
  const GPtrArray *names = piece->digests ? piece->digests->names : NULL;
  for (guint i = 0; names && i < names->len; i++) {
    if (!g_hash_table_contains(split->by_symbol, names->pdata[i]))
      add_member(split, g_strdup(names->pdata[i]), NULL);
  }
  for (guint i = 0; i < split->members->len; i++) {
    Member *member = split->members->pdata[i];
    if (member->standing == UNCHECKED)
      check(split, member);
    else if (member->standing == WAITING && slices_are_useless(split))
      member->standing = LEFT;
  }
}

static void take_unfiltered(Split *split, const MsPiece *piece) {
  split->unfiltered = piece;
  for (size_t i = 0; i < ms_dump_index_n_functions(piece->draft); i++) {
    const char *name = ms_dump_index_function(piece->draft, i)->name;
    if (g_hash_table_contains(split->by_symbol, name))
      continue;
    Member *member = add_member(split, g_strdup(name), NULL);
    member->piece = piece;
    settle(split, member);
  }
}

/* A piece that hung, or was stopped when it was slow, has the pass to blame. */
static void take_dumps(Split *split, const Task *task) {
  const MsPiece *piece = task->piece;
  bool is_first_failure = piece->error && !split->error && piece->end != MS_LLC_CANCELLED &&
                          (piece->end != MS_LLC_INTERRUPTED || piece->was_slow);
  bool was_stopped = piece->end >= MS_LLC_HUNG;
  bool is_last_try = was_stopped || (piece->kind != MS_PIECE_SLICE && !task->is_reference);
  bool counts = !piece->error || (was_stopped ? is_first_failure || piece->was_slow : is_last_try);
  for (guint i = 0; i < piece->symbols->len; i++) {
    Member *member = g_hash_table_lookup(split->by_symbol, piece->symbols->pdata[i]);
    member->standing = counts ? UNCHECKED : LEFT;
    member->piece = counts ? piece : NULL;
    if (counts)
      count_done(split, member, true);
    if (counts)
      (piece->kind == MS_PIECE_SLICE && !piece->error ? check : settle)(split, member);
  }
  if (piece->kind == MS_PIECE_WHOLE && counts)
    take_unfiltered(split, piece);
  if (is_first_failure && is_last_try)
    split->error = g_error_copy(piece->error);
  if (was_stopped)
    g_cancellable_cancel(split->stop);
}

static void collect(Split *split, Task *task) {
  g_thread_join(task->thread);
  split->is_hurrying &= !task->is_urgent;
  split->n_running -= !task->is_urgent;
  g_atomic_int_add(&n_running_anywhere, -!task->is_urgent);
  split->n_slices_running -= task->piece->kind == MS_PIECE_SLICE;
  if (task->piece->kind != MS_PIECE_PLAIN)
    take_dumps(split, task);
  if (task->is_reference)
    take_reference(split, task->piece);
  g_free(task);
}

/* The whole. */

static int compare_sizes(const void *a, const void *b) {
  size_t first = (*(Member *const *)a)->size;
  size_t second = (*(Member *const *)b)->size;
  return (first > second) - (first < second);
}

static void list_members(Split *split, const MsModuleMap *map) {
  for (guint i = 0; i < map->entities->len; i++) {
    const MsEntity *entity = ms_module_map_entity(map, i);
    if (entity->kind != MS_ENTITY_FUNCTION)
      continue;
    Member *member = add_member(split, ms_entity_symbol(entity), entity);
    g_ptr_array_add(split->waiting, member);
    if (!split->preferred && split->source->options.is_watched &&
        !ms_entity_is(entity, "available_externally"))
      split->preferred = member;
  }
  g_ptr_array_sort(split->waiting, compare_sizes);
}

static void run(Split *split, GCancellable *cancellable) {
  start_reference(split);
  for (dispatch(split); split->n_running > 0 || split->is_hurrying; dispatch(split)) {
    ms_source_note_share(split->source, split->n_done, split->members->len,
                         (double)split->size_done / (double)split->size);
    Task *task = g_async_queue_timeout_pop(split->ended, POLL_MS * G_TIME_SPAN_MILLISECOND);
    if (g_cancellable_is_cancelled(cancellable))
      g_cancellable_cancel(split->stop);
    if (task)
      collect(split, task);
    give_preferred_assembly(split);
  }
  show_all(split);
  split->source->was_stopped = g_cancellable_is_cancelled(split->stop);
}

bool ms_split_load(const MsPieceSetting *setting, const MsModuleMap *map, MsDumpIndexer *indexer,
                   GCancellable *cancellable, GError **error) {
  g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(free_member);
  g_autoptr(GHashTable) by_symbol = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) waiting = g_ptr_array_new();
  g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func((GDestroyNotify)ms_piece_free);
  g_autoptr(GAsyncQueue) ended = g_async_queue_new();
  g_autoptr(GCancellable) stop = g_cancellable_new();
  Split split = {.setting = setting,
                 .source = setting->source,
                 .indexer = indexer,
                 .members = members,
                 .by_symbol = by_symbol,
                 .waiting = waiting,
                 .pieces = pieces,
                 .ended = ended,
                 .stop = stop,
                 .n_cores = g_get_num_processors()};
  list_members(&split, map);
  run(&split, cancellable);
  g_autoptr(GError) failure = split.error;
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return false;
  for (guint i = 0; !failure && i < pieces->len; i++) {
    MsPiece *piece = pieces->pdata[i];
    if (piece == split.reference || piece->end == MS_LLC_INTERRUPTED)
      failure = g_steal_pointer(&piece->error);
  }
  if (!failure)
    return true;
  g_propagate_error(error, g_steal_pointer(&failure));
  return false;
}

static bool is_plain_symbol(const char *symbol) {
  for (const char *at = symbol; *at; at++) {
    if (g_ascii_iscntrl(*at) || *at == ',' || *at == ' ')
      return false;
  }
  return g_utf8_validate(symbol, -1, NULL);
}

bool ms_split_is_possible(const MsModuleMap *map) {
  g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < map->entities->len; i++) {
    const MsEntity *entity = ms_module_map_entity(map, i);
    char *symbol = entity->kind == MS_ENTITY_FUNCTION ? ms_entity_symbol(entity) : NULL;
    if (symbol && !(g_hash_table_add(symbols, symbol) && is_plain_symbol(symbol)))
      return false;
  }
  return g_hash_table_size(symbols) > 1;
}
