#include "llc/ms-log-reader.h"

#include "llc/ms-log-banner.h"
#include "mir/file/ms-object-reader.h"

#include <string.h>

#define DUMP_END "# End machine code for function "

enum {
  MAX_LINE_BYTES = 32 * 1024 * 1024,
  MAX_DUMP_BYTES = 128 * 1024 * 1024,
  MAX_QUIET_BYTES = 500 * 1000 * 1000, /* Between two dumps of machine code. */
  LEAST_LINE_BYTES = 64, /* What a line counts for, since short ones take as long to read. */
  MAX_MARGIN_BYTES = 200,
  MAX_LINES_AFTER_BANNER = 2, /* Then the banner was of a dump of IR. */
};

typedef struct {
  GString *text;
  uint32_t n_blocks;
} Body;

struct MsLogReader {
  const MsLogEvents *events;
  void *data;
  GString *line;
  GString *margin; /* What stood left of the latest dump's first line: "> ", a time. */
  MsLogBanner banner;
  uint32_t lines_after_banner;
  size_t quiet_bytes;
  bool refused;
  /* The dump being read. */
  char *function; /* NULL between dumps. */
  MsDumpFlags flags;
  bool is_diff; /* Of -print-changed=diff, which has the function before the pass too. */
  Body before;
  Body after;
};

MsLogReader *ms_log_reader_new(const MsLogEvents *events, void *data) {
  MsLogReader *reader = g_new0(MsLogReader, 1);
  reader->events = events;
  reader->data = data;
  reader->line = g_string_new(NULL);
  reader->margin = g_string_new(NULL);
  reader->before.text = g_string_new(NULL);
  reader->after.text = g_string_new(NULL);
  return reader;
}

void ms_log_reader_free(MsLogReader *reader) {
  g_string_free(reader->line, true);
  g_string_free(reader->margin, true);
  g_string_free(reader->before.text, true);
  g_string_free(reader->after.text, true);
  ms_log_banner_clear(&reader->banner);
  g_free(reader->function);
  g_free(reader);
}

/* Cleaning a line. */

static void remove_colours(GString *line) {
  char *out = memchr(line->str, '\033', line->len);
  if (!out)
    return;
  for (const char *in = out; *in;) {
    if (in[0] == '\033' && in[1] == '[') {
      in += 2 + strspn(in + 2, "0123456789;");
      in += *in != '\0';
    } else {
      *out++ = *in++;
    }
  }
  g_string_truncate(line, (size_t)(out - line->str));
}

static void trim_end(GString *line) {
  size_t length = line->len;
  while (length > 0 && g_ascii_isspace(line->str[length - 1]))
    length--;
  g_string_truncate(line, length);
}

/* Digits may differ, as in times. A quoted blank line has only the start of the margin. */
static const char *skip_margin(const GString *margin, const char *line) {
  size_t i = 0;
  while (
      i < margin->len && line[i] &&
      (line[i] == margin->str[i] || (g_ascii_isdigit(line[i]) && g_ascii_isdigit(margin->str[i]))))
    i++;
  return i == margin->len || !line[i] ? line + i : line;
}

static const char *skip_spaces(const char *text) {
  while (*text == ' ' || *text == '\t')
    text++;
  return text;
}

static const char *skip_slot_index(const char *text) {
  const char *end = text;
  while (g_ascii_isdigit(*end))
    end++;
  return end > text && *end == 'B' && g_ascii_isspace(end[1]) ? skip_spaces(end + 1) : text;
}

/* Inside a dump. */

static void emit(MsLogReader *reader, const MsDump *dump) {
  reader->quiet_bytes = 0;
  if (!reader->refused)
    reader->refused = !reader->events->dump(dump, reader->data);
}

static void emit_body(MsLogReader *reader, MsDumpKind kind, Body *body) {
  emit(reader, &(MsDump){kind, reader->flags, reader->function, reader->banner.title,
                         reader->banner.pass, body->text->str, body->text->len, body->n_blocks});
  g_string_truncate(body->text, 0);
  body->n_blocks = 0;
}

static void end_dump(MsLogReader *reader, MsDumpFlags flags) {
  if (!reader->function)
    return;
  reader->flags |= flags;
  if (reader->before.n_blocks > 0)
    emit_body(reader, MS_DUMP_BEFORE, &reader->before);
  emit_body(reader, reader->banner.kind, &reader->after);
  g_clear_pointer(&reader->function, g_free);
  ms_log_banner_clear(&reader->banner);
}

/* Of what stands ahead of the first block, frame objects, jump tables and constants are kept. */
static void append_to_body(Body *body, const char *text) {
  body->n_blocks += text[0] == 'b' && g_str_has_prefix(text, "bb.") && g_ascii_isdigit(text[3]);
  if (body->n_blocks == 0 && !ms_is_dumped_object(text))
    return;
  bool has_percentages = text[0] == 's' && g_str_has_prefix(text, "successors:");
  g_string_append_len(body->text, text,
                      (gssize)(has_percentages ? strcspn(text, ";") : strlen(text)));
  g_string_append_c(body->text, '\n');
}

/* "...", "[...]", "<snip>": where someone shortened the dump for a report. */
static bool is_ellipsis(const char *text) {
  return strchr(".[(<", text[0]) || g_str_has_prefix(text, "…");
}

/* What follows a dump when llc dies while printing it, or when a report quotes a part. */
static bool is_past_dump(const char *text) {
  return g_str_has_prefix(text, "```") || g_str_has_prefix(text, "PLEASE submit") ||
         g_str_has_prefix(text, "Stack dump") || g_str_has_prefix(text, "LLVM ERROR");
}

/* Returns false if the line is no part of the dump. */
static bool read_dump_line(MsLogReader *reader, const char *line) {
  char side = reader->is_diff && *line && strchr("+-", *line) ? *line++ : ' ';
  const char *text = skip_slot_index(skip_spaces(line));
  if (text[0] == '#' && g_str_has_prefix(text, DUMP_END)) {
    end_dump(reader, 0);
    return true;
  }
  if (strchr("#*`PSL;", text[0]) && (is_past_dump(text) || strstr(text, "*** IR Dump ")))
    return false;
  if (text[0] == '#')
    return !g_str_has_prefix(text, MS_DUMP_START) && !g_str_has_prefix(text, "# After ");
  if (text[0] == '\0' || text[0] == ';')
    return true;
  if (is_ellipsis(text)) {
    reader->flags |= reader->after.n_blocks > 0 ? MS_DUMP_CUT_SHORT : 0;
    return true;
  }
  if (side != '-')
    append_to_body(&reader->after, text);
  if (side != '+' && reader->is_diff)
    append_to_body(&reader->before, text);
  reader->refused |= MAX(reader->before.text->len, reader->after.text->len) > MAX_DUMP_BYTES;
  return true;
}

/* Between dumps. */

/* The function's name may hold anything, and its properties hold no colon. */
static void read_heading(MsLogReader *reader, const char *heading) {
  const char *colon = strrchr(heading, ':');
  reader->function = g_utf8_make_valid(heading, colon ? colon - heading : -1);
  reader->flags = 0;
  if (colon && !strstr(colon, "IsSSA"))
    reader->flags |= MS_DUMP_NOT_SSA;
  if (colon && strstr(colon, ", Selected"))
    reader->flags |= MS_DUMP_SELECTED;
  if (colon && strstr(colon, "TracksLiveness"))
    reader->flags |= MS_DUMP_TRACKS_LIVENESS;
}

static bool begin_dump(MsLogReader *reader, const char *line) {
  const char *start = strstr(line, MS_DUMP_START);
  if (!start || start - line > MAX_MARGIN_BYTES)
    return false;
  size_t column = (size_t)(start - line);
  reader->is_diff = column > 0 && reader->banner.function && column == reader->banner.column + 1;
  if (reader->is_diff && start[-1] == '-')
    return true;
  g_string_truncate(reader->margin, 0);
  g_string_append_len(reader->margin, line, (gssize)(column - reader->is_diff));
  read_heading(reader, start + strlen(MS_DUMP_START));
  return true;
}

static bool read_banner(MsLogReader *reader, const char *line) {
  MsLogBanner *banner = &reader->banner;
  if (!ms_log_banner_parse(banner, line))
    return false;
  reader->lines_after_banner = 0;
  reader->events->line(NULL, reader->data);
  if (banner->unchanged && banner->function)
    emit(reader, &(MsDump){MS_DUMP_AFTER, 0, banner->function, banner->title, banner->pass});
  if (!banner->has_dump)
    ms_log_banner_clear(banner);
  return true;
}

static void read_other_line(MsLogReader *reader, const char *text) {
  /* The verifier prints live intervals between its banner and its dump. */
  if (reader->banner.kind != MS_DUMP_REJECTED &&
      ++reader->lines_after_banner > MAX_LINES_AFTER_BANNER)
    ms_log_banner_clear(&reader->banner);
  g_autofree char *repaired = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
  reader->events->line(repaired ? repaired : text, reader->data);
}

static void read_line(MsLogReader *reader) {
  remove_colours(reader->line);
  trim_end(reader->line);
  const char *line = reader->line->str;
  const char *text = skip_margin(reader->margin, line);
  if (!reader->function || !read_dump_line(reader, text)) {
    end_dump(reader, MS_DUMP_CUT_SHORT);
    if (*text && !begin_dump(reader, line) && !read_banner(reader, line))
      read_other_line(reader, text);
  }
  g_string_truncate(reader->line, 0);
}

static const char *find_or_end(const char *from, const char *end, char c) {
  const char *found = memchr(from, c, (size_t)(end - from));
  return found ? found : end;
}

/* Some terminals end a line with a carriage return alone. NULL if the line goes on past `end`. */
static const char *find_line_end(const char *from, const char *feed, const char *end) {
  const char *stop = find_or_end(from, feed, '\r');
  stop = stop + 1 == feed && feed < end ? feed : stop;
  return stop < end ? stop : NULL;
}

bool ms_log_reader_feed(MsLogReader *reader, const char *bytes, size_t length) {
  const char *end = bytes + length;
  const char *feed = NULL; /* The next line feed, kept so that no stretch is searched twice. */
  while (bytes < end && !reader->refused) {
    if (!feed || feed < bytes)
      feed = find_or_end(bytes, end, '\n');
    const char *newline = find_line_end(bytes, feed, end);
    size_t taken = (size_t)((newline ? newline + 1 : end) - bytes);
    g_string_append_len(reader->line, bytes, (gssize)taken);
    bytes += taken;
    reader->quiet_bytes += newline ? MAX(taken, LEAST_LINE_BYTES) : taken;
    reader->refused = reader->line->len > MAX_LINE_BYTES || reader->quiet_bytes > MAX_QUIET_BYTES;
    if (newline && !reader->refused)
      read_line(reader);
  }
  return !reader->refused;
}

void ms_log_reader_finish(MsLogReader *reader) {
  if (reader->refused)
    return;
  read_line(reader);
  end_dump(reader, MS_DUMP_CUT_SHORT);
}
