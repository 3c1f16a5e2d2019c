#include "source/text/ms-source-text.h"

#include "base/ms-file.h"
#include "base/ms-limits.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
  PARAGRAPH_SEPARATOR = 0x2029, /* GTK ends a line there, and compilers do not. */
  LINE_SEPARATOR = 0x2028,
  CONTEXT_LINES = 3, /* On each side of a line that is sought after an edit, */
  MOST_SHIFT = 2000, /* and how far it may have moved. */
};

static bool refuse(const char *path, const char *format, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  return ms_fail(error, MS_ERROR_WRONG_KIND, format, name);
}

/* A byte that is no part of UTF-8 is taken for Latin-1, as in old comments. */
static const char *append_character(GString *out, const char *at, const char *end) {
  gunichar c = g_utf8_get_char_validated(at, end - at);
  bool is_valid = g_unichar_validate(c);
  c = is_valid ? c : (guchar)*at;
  bool breaks_line = c == PARAGRAPH_SEPARATOR || c == LINE_SEPARATOR || g_unichar_iscntrl(c);
  g_string_append_unichar(out, breaks_line ? ' ' : c);
  return is_valid ? g_utf8_next_char(at) : at + 1;
}

static void append_line(GString *out, const char *at, const char *end) {
  const char *limit = end - at > MS_MAX_SOURCE_LINE_BYTES ? at + MS_MAX_SOURCE_LINE_BYTES : end;
  while (at < limit) {
    const char *plain = at;
    while (at < limit && (g_ascii_isprint(*at) || *at == '\t'))
      at++;
    g_string_append_len(out, plain, at - plain);
    if (at < limit)
      at = append_character(out, at, end);
  }
  if (at < end)
    g_string_append(out, "…");
}

static GString *make_showable(MsSlice bytes) {
  GString *out = g_string_sized_new(bytes.length);
  const char *end = ms_slice_end(bytes);
  const char *at = bytes.start;
  at += ms_slice_has_prefix(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  while (at < end) {
    const char *stop = at;
    while (stop < end && *stop != '\n' && *stop != '\r')
      stop++;
    append_line(out, at, stop);
    at = stop + (stop < end) + (end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n');
    if (at < end)
      g_string_append_c(out, '\n');
  }
  return out;
}

static MsTextState compare(MsSlice bytes, const MsDebugFile *recorded) {
  if (!recorded->checksum)
    return MS_TEXT_UNCHECKED;
  g_autofree char *sum = g_compute_checksum_for_data(recorded->checksum_type,
                                                     (const guchar *)bytes.start, bytes.length);
  return g_ascii_strcasecmp(sum, recorded->checksum) == 0 ? MS_TEXT_SAME : MS_TEXT_DIFFERS;
}

MsSourceText *ms_source_text_new(const char *path, MsSlice bytes, const MsDebugFile *recorded,
                                 GError **error) {
  if (!ms_file_check_size(path, bytes.length, MS_MAX_SOURCE_TEXT_BYTES, error))
    return NULL;
  if (memchr(bytes.start, '\0', bytes.length)) {
    refuse(path, _("%s: the file is binary or UTF-16, and so no source that can be shown"), error);
    return NULL;
  }
  GString *shown = make_showable(bytes);
  MsSourceText *text = g_atomic_rc_box_new(MsSourceText);
  *text = (MsSourceText){.path = g_path_is_absolute(path) ? g_strdup(path)
                                                          : g_canonicalize_filename(path, NULL),
                         .length = shown->len,
                         .state = compare(bytes, recorded)};
  text->text = g_string_free(shown, false);
  return text;
}

static bool check_regular(const char *path, int result, const struct stat *status, GError **error) {
  if (result != 0)
    return ms_file_fail(path, error);
  return S_ISREG(status->st_mode)
             ? ms_file_check_size(path, (size_t)status->st_size, MS_MAX_SOURCE_TEXT_BYTES, error)
             : refuse(path, _("%s: this is not an ordinary file"), error);
}

/* Merely opening a device can set it off. The files of /proc claim to be empty, and are left so. */
static bool read_regular(const char *path, GString *bytes, GError **error) {
  struct stat status;
  if (!check_regular(path, stat(path, &status), &status, error))
    return false;
  if (status.st_size == 0)
    return true;
  int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
  if (fd < 0)
    return ms_file_fail(path, error);
  bool is_read = check_regular(path, fstat(fd, &status), &status, error) &&
                 ms_file_read_past(fd, path, bytes, MS_MAX_SOURCE_TEXT_BYTES, error);
  close(fd);
  return is_read;
}

MsSourceText *ms_source_text_read(const char *path, const MsDebugFile *recorded, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  return read_regular(path, bytes, error)
             ? ms_source_text_new(path, (MsSlice){bytes->str, bytes->len}, recorded, error)
             : NULL;
}

MsSourceText *ms_source_text_ref(MsSourceText *text) {
  return g_atomic_rc_box_acquire(text);
}

static void clear_text(void *data) {
  g_free(((MsSourceText *)data)->path);
  g_free(((MsSourceText *)data)->text);
}

void ms_source_text_unref(MsSourceText *text) {
  g_atomic_rc_box_release_full(text, clear_text);
}

/* At most `reach` lines on either side of `line`. `first` gets the number of the first. */
static GArray *lines_around(const MsSourceText *text, uint32_t line, uint32_t reach,
                            uint32_t *first) {
  GArray *lines = g_array_new(false, false, sizeof(MsSlice));
  MsSlice rest = {text->text, text->length};
  *first = line > reach ? line - reach : 1;
  MsSlice next;
  for (uint32_t number = 1; number <= line + reach && ms_slice_next_line(&rest, &next); number++)
    if (number >= *first)
      g_array_append_vals(lines, (MsSlice[]){ms_slice_trim(next)}, 1);
  return lines;
}

/* How much text the two have in common around a pair of their lines. */
static size_t weigh_pairing(const GArray *old, int64_t old_index, const GArray *new,
                            int64_t new_index) {
  size_t weight = 0;
  for (int64_t offset = -CONTEXT_LINES; offset <= CONTEXT_LINES; offset++) {
    if (MIN(old_index, new_index) + offset < 0 || old_index + offset >= old->len ||
        new_index + offset >= new->len)
      continue;
    MsSlice a = g_array_index(old, MsSlice, old_index + offset);
    MsSlice b = g_array_index(new, MsSlice, new_index + offset);
    if (a.length == b.length && memcmp(a.start, b.start, a.length) == 0)
      weight += a.length * (offset == 0 ? 2 * CONTEXT_LINES : 1);
  }
  return weight;
}

uint32_t ms_source_text_follow_line(const MsSourceText *old, const MsSourceText *new,
                                    uint32_t line) {
  uint32_t old_first = 0;
  uint32_t new_first = 0;
  g_autoptr(GArray) context = lines_around(old, line, CONTEXT_LINES, &old_first);
  g_autoptr(GArray) candidates = lines_around(new, line, MOST_SHIFT, &new_first);
  uint32_t best = line;
  size_t best_weight = 0;
  for (uint32_t i = 0; i < candidates->len; i++) {
    size_t weight = weigh_pairing(context, line - old_first, candidates, i);
    bool is_nearer = ABS((int64_t)new_first + i - line) < ABS((int64_t)best - line);
    if (weight > best_weight || (weight == best_weight && is_nearer)) {
      best = new_first + i;
      best_weight = weight;
    }
  }
  return best;
}
