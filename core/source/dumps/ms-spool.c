#include "source/dumps/ms-spool.h"

#include "base/ms-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_SPOOL_BYTES ((uint64_t)4000 * 1000 * 1000)

struct MsSpool {
  GMutex lock;
  int fd; /* Made on first use. */
  uint64_t length;
};

MsSpool *ms_spool_new(void) {
  MsSpool *spool = g_atomic_rc_box_new0(MsSpool);
  g_mutex_init(&spool->lock);
  spool->fd = -1;
  return spool;
}

static void clear_spool(void *data) {
  MsSpool *spool = data;
  if (spool->fd >= 0)
    close(spool->fd);
  g_mutex_clear(&spool->lock);
}

MsSpool *ms_spool_ref(MsSpool *spool) {
  return g_atomic_rc_box_acquire(spool);
}

void ms_spool_unref(MsSpool *spool) {
  g_atomic_rc_box_release_full(spool, clear_spool);
}

static bool fail(GError **error) {
  int code = errno;
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
              _("cannot keep the dumps in the temporary folder %s: %s. TMPDIR can name another."),
              g_get_tmp_dir(), g_strerror(code));
  return false;
}

static bool open_file(MsSpool *spool) {
  g_autofree char *path = g_build_filename(g_get_tmp_dir(), "mirscope-XXXXXX", NULL);
  spool->fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  return spool->fd >= 0 && g_unlink(path) == 0;
}

static bool reserve(MsSpool *spool, size_t length, MsSpoolSpan *span, GError **error) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->lock);
  if (spool->length + length > MAX_SPOOL_BYTES) {
    g_autofree char *limit = g_format_size(MAX_SPOOL_BYTES);
    return ms_fail(error, MS_ERROR_LIMIT, _("the dumps are larger than the limit of %s"), limit);
  }
  if (spool->fd < 0 && !open_file(spool))
    return fail(error);
  *span = (MsSpoolSpan){spool->length, length};
  spool->length += length;
  return true;
}

bool ms_spool_add(MsSpool *spool, const char *text, size_t length, MsSpoolSpan *span,
                  GError **error) {
  if (!reserve(spool, length, span, error))
    return false;
  for (size_t done = 0; done < length;) {
    ssize_t written = pwrite(spool->fd, text + done, length - done, (off_t)(span->offset + done));
    if (written < 0)
      return fail(error);
    done += (size_t)written;
  }
  return true;
}

char *ms_spool_read(const MsSpool *spool, MsSpoolSpan span, GError **error) {
  g_autofree char *text = g_malloc(span.length + 1);
  if (span.length > 0 &&
      pread(spool->fd, text, span.length, (off_t)span.offset) != (ssize_t)span.length)
    return fail(error), NULL;
  text[span.length] = '\0';
  return g_steal_pointer(&text);
}
