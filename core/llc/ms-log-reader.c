#include "llc/ms-log-reader.h"

#include "ir/ms-ir-lines.h"
#include "llc/ms-log-banner.h"
#include "llc/ms-log-ir.h"
#include "llc/ms-log-line.h"
#include "llc/ms-slot-names.h"
#include "mir/file/ms-object-reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DUMP_END "# End machine code for function "

enum {
  MAX_LINE_BYTES = 32 * 1024 * 1024,
  MAX_DUMP_BYTES = 128 * 1024 * 1024,
  MAX_QUIET_BYTES = 500 * 1000 * 1000, /* Between two dumps. */
  LEAST_LINE_BYTES = 64, /* What a line counts for, since short ones take as long to read. */
  MAX_MARGIN_BYTES = 200,
  MAX_LINES_AFTER_BANNER = 50, /* Of other programs, ahead of its dump. */
};

typedef struct {
  GString *text;
  uint32_t n_blocks;
} Body;

struct MsLogReader {
  const MsLogEvents *events;
  void *data;
  MsNotices *notices;
  GString *line;
  uint64_t n_feeds;
  uint64_t n_returns;
  uint64_t stray_line; /* Where a dump that has no heading would have begun; 0 is the start. */
  GString *margin;     /* What stood left of the latest dump's first line: "> ", a time. */
  MsLogIr *ir;         /* NULL unless LLVM IR is wanted. */
  MsLogBanner banner;
  uint64_t banner_line;
  uint32_t lines_after_banner;
  size_t quiet_bytes;
  bool refused;
  bool is_rewound;
  /* The dump being read. */
  char *function; /* NULL between dumps. */
  MsDumpFlags flags;
  uint64_t first_line;
  uint64_t last_line;
  bool is_indented; /* Its instructions are, as llc prints them. */
  bool is_diff;     /* Of -print-changed=diff, which has the function before the pass too. */
  Body before;
  Body after;
};

MsLogReader *ms_log_reader_new(const MsLogEvents *events, MsNotices *notices, void *data) {
  MsLogReader *reader = g_new0(MsLogReader, 1);
  reader->events = events;
  reader->data = data;
  reader->notices = notices;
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
  g_clear_pointer(&reader->ir, ms_log_ir_free);
  g_free(reader->function);
  g_free(reader);
}

/* A log with line feeds has carriage returns only where a progress bar was redrawn. */
static uint64_t line_number(const MsLogReader *reader) {
  return 1 + (reader->n_feeds > 0 ? reader->n_feeds : reader->n_returns);
}

static void tell(const MsLogReader *reader, uint64_t first, uint64_t last, const char *message) {
  if (reader->notices && !reader->is_rewound)
    ms_notices_add(reader->notices, first, last, "%s", message);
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

static void emit(const MsDump *dump, void *data) {
  MsLogReader *reader = data;
  reader->quiet_bytes = 0;
  if (!reader->refused)
    reader->refused = !reader->events->dump(dump, reader->data);
}

void ms_log_reader_take_ir(MsLogReader *reader) {
  if (!reader->ir)
    reader->ir = ms_log_ir_new(emit, reader);
}

static void end_ir(const MsLogReader *reader) {
  if (reader->ir)
    ms_log_ir_end(reader->ir);
}

static void emit_body(MsLogReader *reader, MsDumpKind kind, Body *body) {
  emit(&(MsDump){kind, reader->flags, reader->function, reader->banner.title, reader->banner.pass,
                 body->text->str, body->text->len, body->n_blocks, reader->first_line,
                 reader->last_line},
       reader);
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
  g_string_truncate(reader->before.text, 0);
  g_clear_pointer(&reader->function, g_free);
  reader->stray_line = reader->last_line + 1;
  ms_log_banner_clear(&reader->banner);
}

static bool is_block(const char *text) {
  return text[0] == 'b' && g_str_has_prefix(text, "bb.") && g_ascii_isdigit(text[3]);
}

/* Of what stands ahead of the first block, frame objects, jump tables and constants are kept. */
static void append_to_body(Body *body, const char *text) {
  body->n_blocks += is_block(text);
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

/* The rest of a wrapped line may start with a bracket too. */
static bool is_elision(const char *text) {
  return is_ellipsis(text) &&
         (text[0] != '(' || strstr(text, "..") || strstr(text, "snip") || strstr(text, "omit"));
}

/* llc starts only blocks and comments at the margin. Anything else there is the rest of a line,
 * which either had a line break in a name or has been wrapped since. */
static void continue_line(MsLogReader *reader, const char *text) {
  GString *body = reader->after.text;
  const char *feed = memrchr(body->str, '\n', body->len - 1);
  if (reader->is_diff || !ms_slot_names_left_open(feed ? feed + 1 : body->str)) {
    reader->flags |= MS_DUMP_WRAPPED;
    append_to_body(&reader->after, text);
    return;
  }
  body->str[body->len - 1] = ' ';
  g_string_append_printf(body, "%s\n", text);
}

/* Returns false if the line is no part of the dump. */
static bool read_dump_line(MsLogReader *reader, const char *line) {
  char side = reader->is_diff && *line && strchr("+- ", *line) ? *line++ : ' ';
  const char *text = skip_slot_index(skip_spaces(line));
  if (text[0] == '#' && g_str_has_prefix(text, DUMP_END)) {
    reader->last_line = line_number(reader);
    end_dump(reader, 0);
    return true;
  }
  if (strchr("#*`PSL;", text[0]) && (ms_log_line_ends_dump(text) || strstr(text, "*** IR Dump ")))
    return false;
  if (text[0] == '#' && (strstr(text, MS_DUMP_START) || g_str_has_prefix(text, "# After ")))
    return false;
  if (text[0] == '\0' || text[0] == ';')
    return true;
  reader->last_line = line_number(reader);
  if (text[0] == '#') {
    tell(reader, reader->last_line, 0,
         _("this line is no part of the dump around it, and is skipped"));
    return true;
  }
  if (reader->is_indented && text == line && !is_block(text) && !is_elision(text)) {
    continue_line(reader, text);
    return true;
  }
  reader->is_indented |= g_ascii_isspace(*line) && reader->after.n_blocks > 0 && !is_block(text);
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
  end_ir(reader);
  size_t column = (size_t)(start - line);
  reader->is_diff =
      reader->banner.function && ms_log_line_skip_margin(reader->banner.margin, line) + 1 == start;
  reader->first_line = reader->last_line = line_number(reader);
  reader->is_indented = false;
  if (reader->is_diff && start[-1] == '-')
    return true;
  g_string_truncate(reader->margin, 0);
  g_string_append_len(reader->margin, line, (gssize)(column - reader->is_diff));
  read_heading(reader, start + strlen(MS_DUMP_START));
  return true;
}

/* For a banner that neither machine code nor IR came after. */
static void give_up_banner(MsLogReader *reader) {
  if (reader->banner.is_whole && !reader->banner.is_of_ir &&
      reader->banner.kind != MS_DUMP_REJECTED)
    tell(reader, reader->banner_line, 0,
         _("the dump that this line announces is missing, so the next one gets its changes"));
  ms_log_banner_clear(&reader->banner);
}

static bool read_banner(MsLogReader *reader, const char *line) {
  MsLogBanner *banner = &reader->banner;
  MsLogBanner next = {0};
  if (!ms_log_banner_parse(&next, line))
    return false;
  give_up_banner(reader);
  *banner = next;
  if (reader->ir)
    ms_log_ir_begin(reader->ir, banner, line_number(reader));
  reader->banner_line = line_number(reader);
  reader->stray_line = reader->banner_line + 1;
  if (!banner->is_whole)
    tell(reader, reader->banner_line, 0, _("the line that names this pass is wrapped or cut off"));
  reader->lines_after_banner = 0;
  reader->events->line(NULL, reader->data);
  /* Mirscope itself filters out only passes that change nothing. */
  if ((banner->unchanged || (banner->is_filtered && !reader->notices)) && banner->function)
    emit(&(MsDump){MS_DUMP_AFTER, 0, banner->function, banner->title, banner->pass}, reader);
  if (!banner->has_dump)
    ms_log_banner_clear(banner);
  return true;
}

/* A diff has no heading, and no label for an entry block that has only a number. */
static bool starts_ir(const char *text) {
  static const char *const starts[] = {"define ", "declare ",   "; ",  "source_filename",
                                       "target ", "Printing <", "br ", "ret ",
                                       "switch ", "#dbg_"};
  text += strspn(text, "+- ");
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
    if (g_str_has_prefix(text, starts[i]))
      return true;
  }
  const char *rest = *text == '%' ? ms_slice_end(ms_ir_name_at(text + 1)) : "";
  return g_str_has_prefix(rest, " = ") && g_ascii_islower(rest[strlen(" = ")]);
}

static void read_other_line(MsLogReader *reader, const char *text) {
  if (reader->notices && strstr(text, DUMP_END)) {
    tell(reader, MAX(reader->stray_line, 1), line_number(reader),
         _("this dump is skipped, since its first line, “# Machine code for function”, is missing "
           "or damaged"));
    reader->stray_line = line_number(reader) + 1;
    ms_log_banner_clear(&reader->banner);
  }
  bool is_ir = reader->ir && ms_log_ir_add_line(reader->ir, reader->line->str, line_number(reader));
  reader->refused |= is_ir && ms_log_ir_length(reader->ir) > MAX_DUMP_BYTES;
  /* The verifier prints live intervals between its banner and its dump. */
  if (reader->banner.margin && reader->banner.kind != MS_DUMP_REJECTED) {
    if (is_ir || starts_ir(ms_log_line_skip_margin(reader->banner.margin, reader->line->str)))
      ms_log_banner_clear(&reader->banner);
    else if (++reader->lines_after_banner > MAX_LINES_AFTER_BANNER)
      give_up_banner(reader);
  }
  if (is_ir)
    return;
  g_autofree char *repaired = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
  reader->events->line(repaired ? repaired : text, reader->data);
}

static void read_line(MsLogReader *reader) {
  ms_log_line_clean(reader->line, reader->notices != NULL);
  const char *line = reader->line->str;
  const char *text = ms_log_line_skip_margin(reader->margin->str, line);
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
    if (newline && !reader->refused) {
      read_line(reader);
      ++*(*newline == '\n' ? &reader->n_feeds : &reader->n_returns);
    }
  }
  return !reader->refused;
}

void ms_log_reader_finish(MsLogReader *reader) {
  if (reader->refused)
    return;
  read_line(reader);
  end_dump(reader, MS_DUMP_CUT_SHORT);
  end_ir(reader);
  give_up_banner(reader);
}

void ms_log_reader_rewind(MsLogReader *reader) {
  reader->n_feeds = reader->n_returns = reader->quiet_bytes = 0;
  reader->is_rewound = true;
}
