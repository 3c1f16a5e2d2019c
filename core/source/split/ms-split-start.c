/* Decides which functions llc is run on next, and in what company. */
#include "source/split/ms-split-private.h"

#include "base/ms-symbol.h"

enum {
  /* Printing a function costs in proportion to its whole slice. For this many bytes of other
   * functions it costs as much as to start another llc. */
  START_BYTES = 80 * 1000,
  /* A function that is this part of a module prints from the whole nearly as soon as from a slice.
   */
  LEADING_SHARE = 5,
  /* Functions of no more bytes than this are not worth more than two starts of llc. */
  SMALL_BYTES = 32 * 1000,
  MOST_FILTERED = 1000, /* Names on one command line. */
};

/* A review loads many sources at once. Each may run one piece, and more while cores are free. */
static gint n_running_anywhere;

static void *run_task(void *data) {
  MsSplitTask *task = data;
  ms_piece_run(task->piece, task->split->setting, task->split->stop);
  g_async_queue_push(task->split->ended, task);
  return NULL;
}

static void start(MsSplit *split, MsSplitTask task) {
  task.split = split;
  split->urgent = task.is_urgent ? task.piece : split->urgent;
  split->n_running += !task.is_urgent;
  g_atomic_int_add(&n_running_anywhere, !task.is_urgent);
  split->n_slices_running += task.piece->kind == MS_PIECE_SLICE;
  task.piece->draft = ms_dump_index_new_draft(split->source->dumps);
  g_ptr_array_add(split->pieces, task.piece);
  MsSplitTask *running = g_memdup2(&task, sizeof task);
  running->thread = g_thread_new("llc", run_task, running);
}

static MsPiece *enrol(MsPiece *piece, MsSplitMember *member) {
  member->standing = MS_SPLIT_RUNNING;
  g_ptr_array_add(piece->symbols, member->symbol);
  g_ptr_array_add(piece->functions, (void *)member->entity);
  return piece;
}

static MsSplitMember *largest_waiting(MsSplit *split) {
  GPtrArray *waiting = split->waiting;
  while (waiting->len > 0 &&
         ((MsSplitMember *)waiting->pdata[waiting->len - 1])->standing != MS_SPLIT_WAITING)
    g_ptr_array_set_size(waiting, (gint)waiting->len - 1);
  return waiting->len > 0 ? waiting->pdata[waiting->len - 1] : NULL;
}

/* Whether a run that has `size` bytes of functions is nearer its share of the work with one more.
 */
static bool fits(const MsSplit *split, size_t size, const MsSplitMember *member) {
  size_t n_runs = split->size <= SMALL_BYTES ? 2 : 2 * split->n_cores;
  return size + member->size / 2 <= split->size / n_runs;
}

/* The largest go first, so that the cores finish together. */
static MsPiece *next_slice(MsSplit *split) {
  MsPiece *piece = NULL;
  size_t size = 0;
  for (MsSplitMember *member; (member = largest_waiting(split)); size += member->size) {
    if (piece &&
        (size + piece->symbols->len * member->size > START_BYTES || !fits(split, size, member)))
      break;
    piece = enrol(piece ? piece : ms_piece_new(MS_PIECE_SLICE), member);
  }
  return piece;
}

/* Each such run compiles everything, so they wait until it is known which functions need one. */
static MsPiece *next_of_whole(MsSplit *split) {
  if (!split->reference || split->n_slices_running > 0)
    return NULL;
  size_t n_left = 0;
  for (guint i = 0; i < split->members->len; i++)
    n_left += ((MsSplitMember *)split->members->pdata[i])->standing == MS_SPLIT_LEFT;
  if (n_left == 0)
    return NULL;
  bool takes_all = ms_split_slices_are_useless(split);
  size_t n_idle = split->n_cores - split->n_running;
  size_t most = takes_all ? n_left : MIN((n_left + n_idle - 1) / n_idle, MOST_FILTERED);
  MsPiece *piece = ms_piece_new(takes_all ? MS_PIECE_WHOLE : MS_PIECE_FILTERED);
  for (guint i = 0; piece->symbols->len < most; i++) {
    if (((MsSplitMember *)split->members->pdata[i])->standing == MS_SPLIT_LEFT)
      enrol(piece, split->members->pdata[i]);
  }
  return piece;
}

/* The reference prints half of a small module, and of another a function that leads. */
static MsPiece *new_reference(MsSplit *split) {
  MsSplitMember *largest = largest_waiting(split);
  bool is_small = split->size <= SMALL_BYTES;
  if (split->source->options.whole_compile || !largest ||
      (!is_small && largest->size * LEADING_SHARE < split->size))
    return ms_piece_new(MS_PIECE_PLAIN);
  MsPiece *piece = enrol(ms_piece_new(MS_PIECE_FILTERED), largest);
  size_t size = largest->size;
  for (guint i = split->waiting->len - 1; is_small && i-- > 0;) {
    MsSplitMember *member = split->waiting->pdata[i];
    if (fits(split, size, member)) {
      enrol(piece, member);
      size += member->size;
    }
  }
  return piece;
}

void ms_split_start_reference(MsSplit *split) {
  start(split, (MsSplitTask){.piece = new_reference(split), .is_reference = true});
}

static void heed_preference(MsSplit *split) {
  g_mutex_lock(&split->source->lock);
  const char *name = split->source->preferred;
  g_mutex_unlock(&split->source->lock);
  if (name == split->preferred_name)
    return;
  split->preferred_name = name;
  MsSplitMember *found = g_hash_table_lookup(split->by_symbol, name);
  for (guint i = 0; !found && i < split->members->len; i++) {
    MsSplitMember *member = split->members->pdata[i];
    found = ms_symbol_is_named(member->symbol, name) ? member : NULL;
  }
  split->preferred = found ? found : split->preferred;
}

static void hurry(MsSplit *split) {
  heed_preference(split);
  MsSplitMember *member = split->preferred;
  if (!member || split->urgent || ms_split_slices_are_useless(split) ||
      (member->standing != MS_SPLIT_WAITING && member->standing != MS_SPLIT_LEFT))
    return;
  MsPiece *piece =
      ms_piece_new(member->standing == MS_SPLIT_LEFT ? MS_PIECE_FILTERED : MS_PIECE_SLICE);
  split->urgent_version = 0;
  start(split, (MsSplitTask){.piece = enrol(piece, member), .is_urgent = true});
}

/* Until the first picture, the preferred function counts for a core too. */
static bool has_room(const MsSplit *split) {
  uint32_t n_busy = (uint32_t)g_atomic_int_get(&n_running_anywhere);
  return split->n_running == 0 || n_busy + (split->urgent && !split->has_shown) < split->n_cores;
}

void ms_split_dispatch(MsSplit *split) {
  if (g_cancellable_is_cancelled(split->stop))
    return;
  hurry(split);
  while (has_room(split)) {
    MsPiece *piece = next_slice(split) ?: next_of_whole(split);
    if (!piece)
      break;
    start(split, (MsSplitTask){.piece = piece});
  }
}

MsSplitTask *ms_split_await(MsSplit *split, uint32_t milliseconds) {
  MsSplitTask *task =
      g_async_queue_timeout_pop(split->ended, milliseconds * G_TIME_SPAN_MILLISECOND);
  if (!task)
    return NULL;
  g_thread_join(task->thread);
  split->urgent = task->is_urgent ? NULL : split->urgent;
  split->n_running -= !task->is_urgent;
  g_atomic_int_add(&n_running_anywhere, -!task->is_urgent);
  split->n_slices_running -= task->piece->kind == MS_PIECE_SLICE;
  return task;
}
