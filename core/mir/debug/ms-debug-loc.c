#include "mir/debug/ms-debug-loc.h"

#include <string.h>

static bool same_file(const char *a, const char *b) {
  return a == b || strcmp(a, b) == 0;
}

bool ms_debug_loc_same_line(const MsDebugLoc *a, const MsDebugLoc *b) {
  return a && b && a->line == b->line && same_file(a->file, b->file);
}

bool ms_debug_loc_equal(const MsDebugLoc *a, const MsDebugLoc *b) {
  for (; a != b; a = a->inlined_at, b = b->inlined_at)
    if (!ms_debug_loc_same_line(a, b) || a->column != b->column)
      return false;
  return true;
}

const MsDebugLoc *ms_debug_loc_outermost(const MsDebugLoc *loc) {
  while (loc && loc->inlined_at)
    loc = loc->inlined_at;
  return loc;
}

const MsDebugLoc *ms_debug_loc_find(const MsDebugLoc *loc, const char *file, uint32_t line) {
  while (loc && !((line == 0 || loc->line == line) && same_file(loc->file, file)))
    loc = loc->inlined_at;
  return loc;
}

const MsDebugLoc *ms_debug_loc_own_line(const MsDebugLoc *loc) {
  const MsDebugLoc *own = loc ? ms_debug_loc_find(loc, ms_debug_loc_outermost(loc)->file, 0) : NULL;
  return own && own->line > 0 ? own : NULL;
}

static bool is_slash(char c) {
  return c == '/' || c == '\\';
}

const char *ms_debug_file_base(const char *file) {
  const char *base = file + strlen(file);
  while (base > file && !is_slash(base[-1]))
    base--;
  return base;
}

static void print_file(GString *out, const char *file) {
  g_autofree char *valid = g_utf8_make_valid(file, -1);
  for (const char *at = valid; *at; at++)
    g_string_append_c(out, g_ascii_iscntrl(*at) ? '?' : *at);
}

char *ms_debug_loc_name(const MsDebugLoc *loc) {
  GString *name = g_string_new(NULL);
  if (loc)
    print_file(name, ms_debug_file_base(loc->file));
  if (loc && loc->line > 0)
    g_string_append_printf(name, ":%u", loc->line);
  return g_string_free(name, false);
}

void ms_debug_loc_print(GString *out, const MsDebugLoc *loc, bool with_folders) {
  uint32_t n_calls = 0;
  for (; loc; loc = loc->inlined_at) {
    print_file(out, with_folders ? loc->file : ms_debug_file_base(loc->file));
    g_string_append_printf(out, loc->column > 0 ? ":%u:%u" : ":%u", loc->line, loc->column);
    if (loc->inlined_at) {
      g_string_append(out, " @[ ");
      n_calls++;
    }
  }
  while (n_calls-- > 0)
    g_string_append(out, " ]");
}

/* Takes ":12" off the end of the first `*length` bytes. */
static bool drop_number(const char *text, size_t *length, uint64_t *number) {
  size_t start = *length;
  while (start > 0 && g_ascii_isdigit(text[start - 1]))
    start--;
  if (start == 0 || start == *length || text[start - 1] != ':')
    return false;
  *number = g_ascii_strtoull(text + start, NULL, 10);
  *length = start - 1;
  return true;
}

static bool path_ends_in(const char *path, const char *end, size_t length) {
  size_t whole = strlen(path);
  return length <= whole && g_ascii_strncasecmp(path + whole - length, end, length) == 0 &&
         (length == whole || is_slash(path[whole - length - 1]));
}

bool ms_debug_loc_matches(const MsDebugLoc *loc, const char *text) {
  size_t length = loc ? strlen(text) : 0;
  uint64_t last = 0;
  uint64_t line = 0;
  if (!drop_number(text, &length, &last))
    return false;
  bool has_column = drop_number(text, &length, &line);
  line = has_column ? line : last;
  const char *file = length == 0 ? ms_debug_loc_outermost(loc)->file : NULL;
  for (; loc; loc = loc->inlined_at)
    if (loc->line == line && (!has_column || loc->column == last) &&
        (file ? same_file(loc->file, file) : path_ends_in(loc->file, text, length)))
      return true;
  return false;
}

const MsDebugLoc *ms_block_first_line(const MsBlock *block) {
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsDebugLoc *own = ms_debug_loc_own_line(block->instrs[i]->loc);
    if (own && !ms_instr_is(block->instrs[i], MS_OPCODE_DEBUG))
      return own;
  }
  return NULL;
}
