#include "source/split/ms-split-private.h"

enum {
  POLL_MS = 40
};

static void free_member(void *data) {
  g_free(((MsSplitMember *)data)->symbol);
  g_free(data);
}

/* Takes `symbol`. */
static MsSplitMember *add_member(MsSplit *split, char *symbol, const MsEntity *entity) {
  MsSplitMember *member = g_new(MsSplitMember, 1);
  *member = (MsSplitMember){.symbol = symbol,
                            .entity = entity,
                            .size = entity ? entity->text.length : 0,
                            .standing = entity ? MS_SPLIT_WAITING : MS_SPLIT_LEFT};
  g_ptr_array_add(split->members, member);
  g_hash_table_insert(split->by_symbol, symbol, member);
  split->size += member->size;
  return member;
}

bool ms_split_is_exact(const MsSplit *split, const MsSplitMember *member) {
  return member->entity && split->source->file.kind != MS_SOURCE_BITCODE &&
         ms_slicer_is_exact(split->setting->slicer, member->entity);
}

bool ms_split_slices_are_useless(const MsSplit *split) {
  const MsPiece *reference = split->reference;
  return reference && (reference->digests ? reference->digests->names->len == 0
                                          : reference->end == MS_LLC_FAILED);
}

/* Judging what has ended. */

static void count_done(MsSplit *split, const MsSplitMember *member, bool is_done) {
  split->n_done = is_done ? split->n_done + 1 : split->n_done - 1;
  split->size_done = is_done ? split->size_done + member->size : split->size_done - member->size;
}

static void settle(MsSplit *split, MsSplitMember *member) {
  member->standing = MS_SPLIT_SETTLED;
  if (split->source->options.is_watched)
    ms_split_show(split, member);
}

/* Where llc crashes on the module, there is nothing to compare with. */
static void check(MsSplit *split, MsSplitMember *member) {
  const MsPiece *reference = split->reference;
  if (!reference) {
    if (ms_split_may_show_unchecked(split, member))
      ms_split_show(split, member);
    return;
  }
  bool is_good = !ms_split_slices_are_useless(split) &&
                 (reference->digests ? ms_code_digests_agree(reference->digests,
                                                             member->piece->digests, member->symbol)
                                     : ms_split_is_exact(split, member));
  if (is_good || member->is_shown) {
    if (!is_good && reference->digests)
      ms_source_note_outdated(split->source);
    settle(split, member);
    return;
  }
  count_done(split, member, false);
  member->standing = MS_SPLIT_LEFT;
  member->piece = NULL;
}

static void take_reference(MsSplit *split, const MsPiece *piece) {
  split->reference = piece;
  const GPtrArray *names = piece->digests ? piece->digests->names : NULL;
  for (guint i = 0; names && i < names->len; i++) {
    if (!g_hash_table_contains(split->by_symbol, names->pdata[i]))
      add_member(split, g_strdup(names->pdata[i]), NULL);
  }
  for (guint i = 0; i < split->members->len; i++) {
    MsSplitMember *member = split->members->pdata[i];
    if (member->standing == MS_SPLIT_UNCHECKED)
      check(split, member);
    else if (member->standing == MS_SPLIT_WAITING && ms_split_slices_are_useless(split))
      member->standing = MS_SPLIT_LEFT;
  }
}

static void take_unfiltered(MsSplit *split, const MsPiece *piece) {
  split->unfiltered = piece;
  for (size_t i = 0; i < ms_dump_index_n_functions(piece->draft); i++) {
    const char *name = ms_dump_index_function(piece->draft, i)->name;
    if (g_hash_table_contains(split->by_symbol, name))
      continue;
    MsSplitMember *member = add_member(split, g_strdup(name), NULL);
    member->piece = piece;
    settle(split, member);
  }
}

/* Whether its failure stands. After any other, its functions get a run of the whole module. */
static bool is_last_try(const MsSplit *split, const MsSplitTask *task) {
  const MsPiece *piece = task->piece;
  const MsSplitMember *first = g_hash_table_lookup(split->by_symbol, piece->symbols->pdata[0]);
  return piece->end >= MS_LLC_HUNG || first->is_growing ||
         (piece->kind != MS_PIECE_SLICE && !task->is_reference);
}

/* Of the pieces that are stopped together, only one that hung or was slow has a pass to blame. */
static bool was_cut_off(const MsPiece *piece) {
  return (piece->end == MS_LLC_CANCELLED || piece->end == MS_LLC_INTERRUPTED) && !piece->was_slow;
}

static void take_dumps(MsSplit *split, const MsSplitTask *task) {
  const MsPiece *piece = task->piece;
  bool stands = !piece->error || (is_last_try(split, task) && !was_cut_off(piece));
  for (guint i = 0; i < piece->symbols->len; i++) {
    MsSplitMember *member = g_hash_table_lookup(split->by_symbol, piece->symbols->pdata[i]);
    member->standing = MS_SPLIT_LEFT;
    if (!stands && !member->is_growing)
      continue;
    member->standing = MS_SPLIT_UNCHECKED;
    member->piece = piece;
    count_done(split, member, true);
    (piece->kind == MS_PIECE_SLICE && !piece->error ? check : settle)(split, member);
  }
  if (stands && piece->kind == MS_PIECE_WHOLE)
    take_unfiltered(split, piece);
  if (stands && piece->error && !split->error && piece->end != MS_LLC_CANCELLED)
    split->error = g_error_copy(piece->error);
  if (piece->end >= MS_LLC_HUNG)
    g_cancellable_cancel(split->stop);
}

static void collect(MsSplit *split, MsSplitTask *task) {
  if (task->piece->kind != MS_PIECE_PLAIN)
    take_dumps(split, task);
  if (task->is_reference)
    take_reference(split, task->piece);
  g_free(task);
}

/* The whole. */

static int compare_sizes(const void *a, const void *b) {
  size_t first = (*(MsSplitMember *const *)a)->size;
  size_t second = (*(MsSplitMember *const *)b)->size;
  return (first > second) - (first < second);
}

static void list_members(MsSplit *split, const MsModuleMap *map) {
  for (guint i = 0; i < map->entities->len; i++) {
    const MsEntity *entity = ms_module_map_entity(map, i);
    if (entity->kind != MS_ENTITY_FUNCTION)
      continue;
    MsSplitMember *member = add_member(split, ms_entity_symbol(entity), entity);
    g_ptr_array_add(split->waiting, member);
    if (!split->preferred && split->source->options.is_watched &&
        !ms_entity_is(entity, "available_externally"))
      split->preferred = member;
  }
  g_ptr_array_sort(split->waiting, compare_sizes);
}

static void run(MsSplit *split, GCancellable *cancellable) {
  ms_split_start_reference(split);
  for (ms_split_dispatch(split); split->n_running > 0 || split->urgent; ms_split_dispatch(split)) {
    ms_source_note_share(split->source, split->n_done, split->members->len,
                         (double)split->size_done / (double)split->size);
    MsSplitTask *task = ms_split_await(split, POLL_MS);
    if (g_cancellable_is_cancelled(cancellable))
      g_cancellable_cancel(split->stop);
    if (task)
      collect(split, task);
    ms_split_show_urgent(split);
    ms_split_give_preferred_assembly(split);
  }
  ms_split_show_all(split);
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
  MsSplit split = {.setting = setting,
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
