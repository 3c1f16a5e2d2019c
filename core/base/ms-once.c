#include "base/ms-once.h"

enum {
  CANCEL_POLL_MS = 50
};

void ms_once_init(MsOnce *once) {
  *once = (MsOnce){0};
  g_mutex_init(&once->lock);
  g_cond_init(&once->ended);
}

void ms_once_clear(MsOnce *once) {
  g_clear_error(&once->failure);
  g_cond_clear(&once->ended);
  g_mutex_clear(&once->lock);
}

/* Called with the lock, which it lets go of meanwhile. */
static void work_once(MsOnce *once, MsOnceWork work, void *data, GCancellable *cancellable) {
  once->is_running = true;
  g_mutex_unlock(&once->lock);
  g_autoptr(GError) failure = NULL;
  bool succeeded = work(data, cancellable, &failure);
  g_mutex_lock(&once->lock);
  once->is_running = false;
  once->is_done = succeeded || !g_cancellable_is_cancelled(cancellable);
  once->failure = once->is_done ? g_steal_pointer(&failure) : NULL;
  g_cond_broadcast(&once->ended);
}

bool ms_once_run(MsOnce *once, MsOnceWork work, void *data, GCancellable *cancellable,
                 GError **error) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&once->lock);
  while (!once->is_done) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return false;
    if (once->is_running)
      g_cond_wait_until(&once->ended, &once->lock,
                        g_get_monotonic_time() + CANCEL_POLL_MS * G_TIME_SPAN_MILLISECOND);
    else
      work_once(once, work, data, cancellable);
  }
  if (once->failure)
    g_propagate_error(error, g_error_copy(once->failure));
  return once->failure == NULL;
}

bool ms_once_has_succeeded(MsOnce *once) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&once->lock);
  return once->is_done && !once->failure;
}
