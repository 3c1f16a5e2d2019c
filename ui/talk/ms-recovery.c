#include "talk/ms-recovery.h"

#include "base/ms-file.h"
#include "talk/ms-talk-file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* The copy is replaced whole at each write, so the lock is on a file beside it, which holds the
 * origin's path, a NUL and its digest. */
struct MsRecovery {
  char *path;
  char *lock_path;
  char *origin;
  char *digest;
  int lock;
  GMutex mutex;
  MsTalk *pending;
  bool writing;
  bool discarded;
};

static char *folder_path(void) {
  return g_build_filename(g_get_user_state_dir(), "mirscope", "unsaved", NULL);
}

static void recovery_clear(void *data) {
  MsRecovery *recovery = data;
  if (recovery->lock >= 0)
    close(recovery->lock);
  g_clear_pointer(&recovery->pending, ms_talk_unref);
  g_mutex_clear(&recovery->mutex);
  g_free(recovery->path);
  g_free(recovery->lock_path);
  g_free(recovery->origin);
  g_free(recovery->digest);
}

void ms_recovery_unref(MsRecovery *recovery) {
  g_atomic_rc_box_release_full(recovery, recovery_clear);
}

static MsRecovery *recovery_at(const char *folder, const char *name) {
  MsRecovery *recovery = g_atomic_rc_box_new0(MsRecovery);
  g_mutex_init(&recovery->mutex);
  recovery->path = g_build_filename(folder, name, NULL);
  recovery->lock_path = g_strconcat(recovery->path, ".lock", NULL);
  recovery->lock = -1;
  return recovery;
}

static bool take_lock(MsRecovery *recovery) {
  recovery->lock = open(recovery->lock_path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
  return recovery->lock >= 0 && flock(recovery->lock, LOCK_EX | LOCK_NB) == 0;
}

MsRecovery *ms_recovery_new(MsTalkOrigin origin) {
  g_autofree char *folder = folder_path();
  g_autofree char *unique = g_uuid_string_random();
  g_autofree char *name = g_strconcat(unique, MS_TALK_SUFFIX, NULL);
  MsRecovery *recovery = recovery_at(folder, name);
  recovery->origin = g_strdup(origin.path);
  recovery->digest = g_strdup(origin.digest);
  g_autoptr(GString) text = g_string_append_c(g_string_new(origin.path), '\0');
  g_string_append(text, origin.digest ? origin.digest : "");
  g_mkdir_with_parents(folder, 0700);
  g_file_set_contents_full(recovery->lock_path, text->str, (gssize)text->len,
                           G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  take_lock(recovery);
  return recovery;
}

MsRecovery *ms_recovery_find_orphan(void) {
  g_autofree char *folder = folder_path();
  g_autoptr(GDir) copies = g_dir_open(folder, 0, NULL);
  for (const char *name; copies && (name = g_dir_read_name(copies));) {
    if (!g_str_has_suffix(name, MS_TALK_SUFFIX))
      continue;
    g_autoptr(MsRecovery) recovery = recovery_at(folder, name);
    if (!take_lock(recovery))
      continue;
    g_autofree char *origin = NULL;
    size_t length = 0;
    if (g_file_get_contents(recovery->lock_path, &origin, &length, NULL) && *origin) {
      recovery->digest = g_strdup(origin + MIN(strlen(origin) + 1, length));
      recovery->origin = g_steal_pointer(&origin);
    }
    return g_steal_pointer(&recovery);
  }
  return NULL;
}

static void remove_files(const MsRecovery *recovery) {
  g_unlink(recovery->path);
  g_unlink(recovery->lock_path);
}

/* NULL ends the writing. */
static MsTalk *take_pending(MsRecovery *recovery) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recovery->mutex);
  if (recovery->discarded)
    remove_files(recovery);
  recovery->writing = recovery->pending && !recovery->discarded;
  return recovery->writing ? g_steal_pointer(&recovery->pending) : NULL;
}

static void *write_pending(void *data) {
  g_autoptr(MsRecovery) recovery = data;
  for (MsTalk *talk; (talk = take_pending(recovery)); ms_talk_unref(talk)) {
    g_autoptr(GString) text = ms_talk_print(talk);
    g_autoptr(GError) error = NULL;
    if (!ms_file_write(recovery->path, text->str, text->len, &error))
      g_message("Unsaved work has no copy to recover from: %s", error->message);
  }
  return NULL;
}

void ms_recovery_keep(MsRecovery *recovery, MsTalk *talk) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recovery->mutex);
  g_clear_pointer(&recovery->pending, ms_talk_unref);
  recovery->pending = ms_talk_ref(talk);
  if (!recovery->writing)
    g_thread_unref(g_thread_new("recovery", write_pending, g_atomic_rc_box_acquire(recovery)));
  recovery->writing = true;
}

void ms_recovery_discard(MsRecovery *recovery) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recovery->mutex);
  recovery->discarded = true;
  remove_files(recovery);
}

const char *ms_recovery_get_path(const MsRecovery *recovery) {
  return recovery->path;
}

MsTalkOrigin ms_recovery_get_origin(const MsRecovery *recovery) {
  return (MsTalkOrigin){.path = recovery->origin, .digest = recovery->digest};
}
