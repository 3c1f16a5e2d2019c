#include "patch/ms-unified-diff.h"

#include "base/ms-limits.h"
#include "base/ms-put.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsArena *arena;
  MsNotices *notices;
  MsSlice rest;
  uint32_t line;  /* The number of the last one taken. */
  MsSlice margin; /* The quoting or indentation of the present file's header. */
  GString *lines;
} Reader;

/* The names that a file's header gives, as it spells them. */
typedef struct {
  MsSlice of_git; /* What follows `diff --git`. */
  const char *old_name, *new_name;
  const char *moved_from, *moved_to;
  bool is_added, is_removed;
} Names;

static MsSlice margin_of(MsSlice line) {
  size_t length = 0;
  while (length < line.length && (ms_is_blank(line.start[length]) || line.start[length] == '>'))
    length++;
  return (MsSlice){line.start, length};
}

/* A line without its margin; `start` is NULL past the end, or if it lacks the margin. */
static MsSlice peek(const Reader *reader, uint32_t ahead) {
  MsSlice rest = reader->rest, line = {0};
  for (uint32_t i = 0; i <= ahead; i++)
    if (!ms_slice_next_line(&rest, &line))
      return (MsSlice){0};
  size_t shared = MIN(line.length, reader->margin.length);
  if (shared > 0 && memcmp(line.start, reader->margin.start, shared) != 0)
    return (MsSlice){0};
  return ms_slice(line.start + shared, ms_slice_end(line));
}

static void advance(Reader *reader) {
  MsSlice line;
  reader->line += ms_slice_next_line(&reader->rest, &line);
}

static bool is_at_names(const Reader *reader) {
  return ms_slice_has_prefix(peek(reader, 0), "--- ") &&
         ms_slice_has_prefix(peek(reader, 1), "+++ ") && ms_slice_has_prefix(peek(reader, 2), "@@");
}

/* A commit's message may mention a header, but not go on as one. */
static bool is_at_git_header(const Reader *reader) {
  static const char *const sequels[] = {"index ",   "old mode ",     "new file ",     "--- ",
                                        "deleted ", "similarity in", "dissimilarity", "rename "};
  if (!ms_slice_has_prefix(peek(reader, 0), "diff --git "))
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(sequels); i++)
    if (ms_slice_has_prefix(peek(reader, 1), sequels[i]))
      return true;
  return false;
}

static bool find_header(Reader *reader) {
  for (MsSlice rest, line; rest = reader->rest, ms_slice_next_line(&rest, &line); advance(reader)) {
    reader->margin = margin_of(line);
    if (is_at_git_header(reader) || is_at_names(reader))
      return true;
  }
  return false;
}

bool ms_text_is_patch(MsSlice text) {
  text.length = MIN(text.length, MS_PATCH_PROBE_BYTES);
  ms_slice_take_prefix(&text, "\xef\xbb\xbf");
  return text.length > 0 && find_header(&(Reader){.rest = text});
}

/* Names. */

/* Git quotes an unusual name as C would, and diff puts a time after a tab. */
static const char *read_name(MsArena *arena, MsSlice text) {
  const char *tab = memchr(text.start, '\t', text.length);
  text = ms_slice_trim(tab ? ms_slice(text.start, tab) : text);
  if (text.length < 2 || text.start[0] != '"' || ms_slice_end(text)[-1] != '"')
    return ms_arena_strndup(arena, text.start, text.length);
  /* The closing quote stays until the end, so that no backslash is last. */
  g_autofree char *quoted = g_strndup(text.start + 1, text.length - 1);
  g_autofree char *name = g_strcompress(quoted);
  return ms_arena_strndup(arena, name, strlen(name) - g_str_has_suffix(name, "\""));
}

static const char *past_first_folder(const char *name) {
  const char *slash = strchr(name, '/');
  return slash && slash > name && !g_str_has_prefix(name, "../") ? slash + 1 : name;
}

/* "a/x" and "b/x", or "old/x" and "new/x", are both "x". */
static void name_file(MsArena *arena, Names *names, MsFileDiff *file) {
  MsSlice both = names->of_git;
  if (both.length > 2 && (!names->old_name || !names->new_name)) {
    const char *middle = both.start + both.length / 2;
    names->old_name = read_name(arena, ms_slice(both.start, middle));
    names->new_name = read_name(arena, ms_slice(middle + 1, ms_slice_end(both)));
  }
  const char *old = names->old_name ?: names->new_name ?: "";
  const char *new = names->new_name ?: old;
  bool has_prefixes = old == new
                          ? g_str_has_prefix(old, "a/") || g_str_has_prefix(old, "b/")
                          : !g_str_equal(old, new) &&
                                (g_str_equal(past_first_folder(old), past_first_folder(new)) ||
                                 (g_str_has_prefix(old, "a/") && g_str_has_prefix(new, "b/")));
  new = has_prefixes ? past_first_folder(new) : new;
  old = has_prefixes ? past_first_folder(old) : old;
  file->old_path = names->is_added && !names->is_removed ? NULL : names->moved_from ?: old;
  file->new_path = names->is_removed ? NULL : names->moved_to ?: new;
}

static const char *read_blob(MsArena *arena, MsSlice text) {
  enum {
    SHORTEST_NAME = 7
  };
  size_t length = 0;
  while (length < text.length && g_ascii_isxdigit(text.start[length]))
    length++;
  return length >= SHORTEST_NAME ? ms_arena_strndup(arena, text.start, length) : NULL;
}

/* False if it is none of the lines that git puts between `diff --git` and the names. */
static bool read_git_line(MsArena *arena, MsSlice line, Names *names, MsFileDiff *file) {
  file->is_copy |= ms_slice_has_prefix(line, "copy ");
  if (ms_slice_has_prefix(line, "new file mode "))
    names->is_added = true;
  else if (ms_slice_has_prefix(line, "deleted file mode "))
    names->is_removed = true;
  else if (ms_slice_take_prefix(&line, "new mode "))
    file->remark = ms_arena_printf(arena, _("The mode becomes %s."), read_name(arena, line));
  else if (ms_slice_take_prefix(&line, "index "))
    file->old_blob = read_blob(arena, line);
  else if (ms_slice_take_prefix(&line, "rename from ") || ms_slice_take_prefix(&line, "copy from "))
    names->moved_from = read_name(arena, line);
  else if (ms_slice_take_prefix(&line, "rename to ") || ms_slice_take_prefix(&line, "copy to "))
    names->moved_to = read_name(arena, line);
  else if (ms_slice_take_prefix(&line, "Binary files ") ||
           ms_slice_take_prefix(&line, "GIT binary patch"))
    file->remark = _("A binary file.");
  else
    return ms_slice_take_prefix(&line, "old mode ") ||
           ms_slice_take_prefix(&line, "similarity index ") ||
           ms_slice_take_prefix(&line, "dissimilarity index ");
  return true;
}

static const char *take_side_name(Reader *reader, bool *is_absent) {
  MsSlice line = peek(reader, 0);
  advance(reader);
  const char *name = read_name(reader->arena, ms_slice(line.start + 4, ms_slice_end(line)));
  *is_absent |= g_str_equal(name, "/dev/null");
  return g_str_equal(name, "/dev/null") ? NULL : name;
}

/* Hunks. */

static bool take_number(MsSlice *text, uint32_t *number) {
  uint64_t value = 0;
  const char *at = text->start;
  for (; at < ms_slice_end(*text) && g_ascii_isdigit(*at) && value <= MS_MAX_NUMBER; at++)
    value = value * 10 + (uint64_t)(*at - '0');
  bool is_number = at > text->start && value <= MS_MAX_NUMBER;
  *number = (uint32_t)value;
  *text = ms_slice(at, ms_slice_end(*text));
  return is_number;
}

static bool take_range(MsSlice *text, const char *lead, uint32_t *start, uint32_t *count) {
  *count = 1;
  if (!ms_slice_take_prefix(text, lead) || !take_number(text, start) ||
      (ms_slice_take_prefix(text, ",") && !take_number(text, count)))
    return false;
  /* An empty range is named by the line before it. */
  *start -= *count > 0 && *start > 0;
  return true;
}

/* The sign of the next line if that belongs to the hunk, and else 0. Editors and mail drop the
 * space of a blank line. `is_due` says that the header promised more. */
static char next_sign(const Reader *reader, bool is_due) {
  MsSlice line = peek(reader, 0);
  if (!line.start || is_at_names(reader))
    return 0;
  char sign = line.length > 0 ? line.start[0] : ' ';
  if (sign == '\\' || is_due)
    return strchr(" -+\\", sign) ? sign : 0;
  bool is_rule = ms_slice_has_prefix(line, "--") && ms_slice_trim(line).length <= strlen("---");
  return (sign == '+' || sign == '-') && !is_rule ? sign : 0;
}

static void read_hunk_lines(Reader *reader, int64_t n_old, int64_t n_new, MsHunk *hunk) {
  uint32_t first = reader->line;
  GString *lines = g_string_truncate(reader->lines, 0);
  size_t solid = 0; /* The length without the blank lines at the end. */
  for (char sign; (sign = next_sign(reader, n_old > 0 || n_new > 0)); advance(reader)) {
    MsSlice line = peek(reader, 0);
    if (sign == '\\')
      continue;
    n_old -= sign != '+';
    n_new -= sign != '-';
    hunk->n_changed += sign != ' ';
    ms_put(line.length > 0 ? ms_put_bytes(lines, line.start, line.length) : ms_put(lines, " "),
           "\n");
    solid = line.length > 0 ? lines->len : solid;
  }
  if (n_old != n_new || n_old < 0)
    ms_notices_add(reader->notices, first, reader->line,
                   _("this hunk is not as long as its header says; it may be cut short"));
  size_t length = n_old != 0 || n_new != 0 ? solid : lines->len;
  hunk->lines = (MsSlice){ms_arena_strndup(reader->arena, lines->str, length), length};
}

/* False at a header that is malformed. */
static bool read_hunks(Reader *reader, MsFileDiff *file) {
  g_autoptr(GArray) hunks = g_array_new(false, false, sizeof(MsHunk));
  for (MsSlice line; ms_slice_has_prefix(line = peek(reader, 0), "@@");) {
    MsHunk hunk = {.header = line};
    uint32_t n_old, n_new;
    if (!take_range(&line, "@@ -", &hunk.old_start, &n_old) ||
        !take_range(&line, " +", &hunk.new_start, &n_new) || !ms_slice_take_prefix(&line, " @@"))
      return false;
    hunk.heading = ms_slice_trim(line);
    advance(reader);
    read_hunk_lines(reader, n_old, n_new, &hunk);
    g_array_append_val(hunks, hunk);
    /* A reply may stand between two hunks of a quoted patch. */
    Reader ahead = *reader;
    while (ahead.rest.length > 0 && !ms_slice_has_prefix(peek(&ahead, 0), "@@ -") &&
           !is_at_git_header(&ahead) && !is_at_names(&ahead) &&
           (peek(&ahead, 0).length == 0 || ahead.margin.length == 0))
      advance(&ahead);
    if (!ms_slice_has_prefix(peek(&ahead, 0), "@@ -"))
      break;
    if (ms_slice_trim(ms_slice(reader->rest.start, ahead.rest.start)).length > 0)
      ms_notices_add(reader->notices, reader->line + 1, ahead.line,
                     _("skipped as no part of a hunk"));
    *reader = ahead;
  }
  file->n_hunks = hunks->len;
  file->hunks = ms_arena_memdup(reader->arena, hunks->data, hunks->len * sizeof(MsHunk));
  return true;
}

static bool read_file(Reader *reader, MsFileDiff *file) {
  Names names = {0};
  MsSlice first = peek(reader, 0);
  if (ms_slice_take_prefix(&first, "diff --git ")) {
    names.of_git = ms_slice_trim(first);
    do
      advance(reader);
    while (read_git_line(reader->arena, peek(reader, 0), &names, file));
  }
  if (is_at_names(reader)) {
    names.old_name = take_side_name(reader, &names.is_added);
    names.new_name = take_side_name(reader, &names.is_removed);
    if (!read_hunks(reader, file))
      return false;
  }
  /* This is all that `diff -N` says of a file that one side lacks. */
  if (!names.of_git.start && file->n_hunks == 1) {
    names.is_added |= ms_slice_has_prefix(file->hunks->header, "@@ -0,0 ");
    names.is_removed |=
        memmem(file->hunks->header.start, file->hunks->header.length, " +0,0 @@", 8) != NULL;
  }
  name_file(reader->arena, &names, file);
  return true;
}

GArray *ms_unified_diff_read(MsArena *arena, const char *name, MsSlice text, MsNotices *notices,
                             GError **error) {
  g_autoptr(GString) lines = g_string_new(NULL);
  g_autoptr(GArray) files = g_array_new(false, false, sizeof(MsFileDiff));
  Reader reader = {.arena = arena, .notices = notices, .rest = text, .lines = lines};
  while (files->len <= MS_MAX_PATCH_FILES && find_header(&reader)) {
    MsFileDiff file = {0};
    if (!read_file(&reader, &file)) {
      ms_error_set_at(error, MS_ERROR_SYNTAX, name, text.start, text.length, reader.rest.start,
                      "%s",
                      ms_slice_has_prefix(peek(&reader, 0), "@@@")
                          ? _("this is the combined diff of a merge. Compare it with one parent.")
                          : _("expected the header of a hunk, such as “@@ -1,4 +1,5 @@”"));
      return NULL;
    }
    g_array_append_val(files, file);
  }
  if (files->len > 0)
    return g_steal_pointer(&files);
  ms_error_set_at(error, MS_ERROR_WRONG_KIND, name, text.start, text.length, text.start, "%s",
                  _("this is not a patch: no line starts with “diff --git”, or with “---” and then "
                    "“+++”."));
  return NULL;
}
