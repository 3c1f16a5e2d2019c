#include "base/ms-notices.h"

#include <glib/gi18n-lib.h>

enum {
  MAX_LISTED = 100
};

struct MsNotices {
  char *file;
  GMutex lock;
  GString *text;
  size_t count;
};

MsNotices *ms_notices_new(const char *file) {
  MsNotices *notices = g_new0(MsNotices, 1);
  notices->file = g_filename_display_name(file);
  notices->text = g_string_new(NULL);
  g_mutex_init(&notices->lock);
  return notices;
}

void ms_notices_free(MsNotices *notices) {
  g_free(notices->file);
  g_string_free(notices->text, true);
  g_mutex_clear(&notices->lock);
  g_free(notices);
}

static void append(GString *text, const char *file, uint64_t first, uint64_t last,
                   const char *message) {
  g_string_append(text, file);
  if (first > 0)
    g_string_append_printf(text, ":%" G_GUINT64_FORMAT, first);
  if (last > first)
    g_string_append_printf(text, "-%" G_GUINT64_FORMAT, last);
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_string_append_printf(text, ": %s: %s\n", _("warning"), valid);
}

void ms_notices_add(MsNotices *notices, uint64_t first, uint64_t last, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *message = g_strdup_vprintf(format, args);
  va_end(args);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&notices->lock);
  if (notices->count++ < MAX_LISTED)
    append(notices->text, notices->file, first, last, message);
}

size_t ms_notices_count(MsNotices *notices) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&notices->lock);
  return notices->count;
}

char *ms_notices_format(MsNotices *notices) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&notices->lock);
  GString *text = g_string_new(notices->text->str);
  if (notices->count > MAX_LISTED) {
    size_t left = notices->count - MAX_LISTED;
    g_autofree char *more = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%zu more is not listed", "%zu more are not listed", left),
        left);
    append(text, notices->file, 0, 0, more);
  }
  return g_string_free(text, false);
}
