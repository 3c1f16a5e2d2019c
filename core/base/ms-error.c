#include "base/ms-error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* How many bytes of a long line are shown on each side of the place. */
enum {
  EXCERPT_REACH = 160
};

typedef MsPlace MsErrorPrivate;

static void ms_error_private_init(MsErrorPrivate *place) {
  *place = (MsPlace){0};
}

static void ms_error_private_copy(const MsErrorPrivate *from, MsErrorPrivate *to) {
  *to = *from;
  to->file = g_strdup(from->file);
  to->excerpt = g_strdup(from->excerpt);
  to->sequel = g_strdup(from->sequel);
}

static void ms_error_private_clear(MsErrorPrivate *place) {
  g_free(place->file);
  g_free(place->excerpt);
  g_free(place->sequel);
}

G_DEFINE_EXTENDED_ERROR(MsError, ms_error)

static uint32_t count_characters(const char *from, const char *to) {
  uint32_t count = 0;
  for (; from < to; from++)
    count += ((unsigned char)*from & 0xc0) != 0x80;
  return count;
}

/* Control characters would let a file drive the terminal that shows the message. */
static char *make_printable(const char *text, size_t length) {
  g_autofree char *copy = g_malloc0(length + 1);
  for (size_t i = 0; i < length; i++)
    copy[i] = g_ascii_iscntrl(text[i]) ? ' ' : text[i];
  return g_utf8_make_valid(copy, -1);
}

static void locate(MsPlace *place, const char *text, const char *end, const char *at) {
  const char *start = text;
  place->line = 1;
  for (const char *newline; (newline = memchr(start, '\n', (size_t)(at - start))); place->line++)
    start = newline + 1;
  place->column = count_characters(start, at) + 1;

  const char *stop = at;
  while (stop < end && *stop != '\n' && *stop != '\r' && stop - at < EXCERPT_REACH)
    stop++;
  if (at - start > EXCERPT_REACH)
    start = at - EXCERPT_REACH;
  place->excerpt = make_printable(start, (size_t)(stop - start));
  place->caret = count_characters(start, at);
}

/* Text pasted from a web page or a terminal has characters that an editor does not show. */
static char *with_invisible_cause(const char *message, const char *at, const char *end) {
  gunichar c = at < end ? g_utf8_get_char_validated(at, end - at) : 0;
  if (c == '\033')
    return g_strdup_printf(_("%s (here is a terminal's colour code)"), message);
  if (c >= 0x80 && g_unichar_validate(c) && (g_unichar_isspace(c) || g_unichar_iszerowidth(c)))
    return g_strdup_printf(_("%s (here is the invisible character U+%04X)"), message, c);
  return g_strdup(message);
}

void ms_error_set_at(GError **error, MsErrorCode code, const char *file, const char *text,
                     size_t length, const char *at, const char *format, ...) {
  if (!error)
    return;
  va_list args;
  va_start(args, format);
  g_autofree char *raw = g_strdup_vprintf(format, args);
  va_end(args);

  g_autofree char *printable = make_printable(raw, strlen(raw));
  g_autofree char *message = with_invisible_cause(printable, at, text + length);
  GError *made = g_error_new_literal(MS_ERROR, (int)code, message);
  MsPlace *place = ms_error_get_private(made);
  place->file = g_strdup(file);
  locate(place, text, text + length, at);
  g_propagate_error(error, made);
}

void ms_error_set_at_line(GError **error, MsErrorCode code, const char *file, GBytes *text,
                          uint64_t line, uint64_t column, const char *message) {
  size_t length = 0;
  const char *start = g_bytes_get_data(text, &length) ?: "";
  const char *end = start + length;
  const char *at = start;
  for (const char *newline; line > 1 && (newline = memchr(at, '\n', (size_t)(end - at))); line--)
    at = newline + 1;
  for (; column > 1 && at < end && *at != '\n'; column--)
    at++;
  ms_error_set_at(error, code, file, start, length, at, "%s", message);
}

void ms_error_add_sequel(GError *error, const char *line) {
  MsPlace *place = ms_error_get_private(error);
  g_autofree char *old = place->sequel;
  g_autofree char *printable = make_printable(line, strlen(line));
  place->sequel = old ? g_strconcat(old, "\n", printable, NULL) : g_steal_pointer(&printable);
}

void ms_error_add_lines(GError *error, uint32_t n_lines) {
  ms_error_get_private(error)->line += n_lines;
}

const MsPlace *ms_error_get_place(const GError *error) {
  if (error->domain != MS_ERROR)
    return NULL;
  const MsPlace *place = ms_error_get_private(error);
  return place->file ? place : NULL;
}

char *ms_error_format(const GError *error) {
  const MsPlace *place = ms_error_get_place(error);
  if (!place)
    return g_strdup(error->message);
  return g_strdup_printf("%s:%u:%u: %s\n%s\n%*s^%s%s", place->file, place->line, place->column,
                         error->message, place->excerpt, (int)place->caret, "",
                         place->sequel ? "\n" : "", place->sequel ?: "");
}
