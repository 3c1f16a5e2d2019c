/* What the hunks of a test show without the test: pieces of functions, by prefix. */
#include "patch/checks/ms-test-change.h"

#include "base/ms-put.h"
#include "patch/checks/ms-check-code.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsCheckLine check; /* Its `line` has the sign. */
  char sign;
} SignedCheck;

/* The checks of one function that stand together in a hunk. */
typedef struct {
  MsTestChange *change;
  MsTarget *target;
  const MsHunk *hunk;
  MsSlice function; /* Empty if the hunk does not tell. */
  GArray *checks;   /* Of SignedCheck. */
  GHashTable *names;
} Piece;

static const SignedCheck *check_at(const Piece *piece, uint32_t index) {
  return &g_array_index(piece->checks, SignedCheck, index);
}

/* With no RUN line to name the prefixes, they are told from other remarks by how they look. */
static bool looks_like_check(const MsCheckLine *check) {
  static const char *const remarks[] = {"RUN",      "NOTE",        "TODO",   "FIXME", "XFAIL",
                                        "REQUIRES", "UNSUPPORTED", "DEFINE", "COM",   "XXX"};
  for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++)
    if (ms_slice_is(check->prefix, remarks[i]))
      return false;
  return check->directive != MS_DIRECTIVE_PLAIN ||
         (check->prefix.length > 1 && g_ascii_isupper(check->prefix.start[0]) &&
          !g_ascii_islower(check->prefix.start[1]));
}

/* The function that a line of IR or YAML starts; empty for any other line. */
static MsSlice function_started(MsSlice line) {
  line = ms_slice_trim(line);
  bool starts = ms_slice_has_prefix(line, "name:") ||
                (ms_slice_has_prefix(line, "define ") && memchr(line.start, '@', line.length));
  return starts ? ms_label_function(line) : (MsSlice){0};
}

static MsCheckChange describe(const Piece *piece, uint32_t first, uint32_t end, const char *name,
                              GString *diff) {
  MsCheckChange check = {
      .function = name, .is_fragment = true, .n_targets = 1, .targets = &piece->target};
  ms_put(ms_put_bytes(diff, piece->hunk->header.start, piece->hunk->header.length), "\n");
  for (uint32_t i = first; i < end; i++) {
    MsSlice text = check_at(piece, i)->check.line.text;
    ms_put(ms_put_bytes(g_string_append_c(diff, check_at(piece, i)->sign), text.start, text.length),
           "\n");
    check.n_lines += check_at(piece, i)->sign != ' ';
  }
  check.diff = diff->str;
  check.lines = diff->str + piece->hunk->header.length;
  return check;
}

static GPtrArray *list_side(const Piece *piece, uint32_t first, uint32_t end, char other_sign) {
  GPtrArray *checks = g_ptr_array_new();
  for (uint32_t i = first; i < end; i++)
    if (check_at(piece, i)->sign != other_sign)
      g_ptr_array_add(checks, (void *)&check_at(piece, i)->check);
  return checks;
}

static void read_code(const Piece *piece, uint32_t first, uint32_t end, MsCheckChange *check) {
  g_autoptr(GPtrArray) old = list_side(piece, first, end, '+');
  g_autoptr(GPtrArray) new = list_side(piece, first, end, '-');
  MsCheckCode code = {
      .name = check->function, .trust = MS_CHECKS_FRAGMENT, .target = piece->target};
  code.body = (MsCheckBody){old->len, (const void *)old->pdata};
  g_autoptr(MsFunction) before = old->len > 0 && new->len > 0 ? ms_check_code_read(&code) : NULL;
  code.body = (MsCheckBody){new->len, (const void *)new->pdata};
  g_autoptr(MsFunction) after = before ? ms_check_code_read(&code) : NULL;
  if (after && before->header->language == after->header->language) {
    check->before = g_steal_pointer(&before);
    check->after = g_steal_pointer(&after);
  }
}

static uint32_t end_of_prefix(const Piece *piece, uint32_t first) {
  uint32_t end = first + 1;
  while (end < piece->checks->len &&
         ms_slices_equal(check_at(piece, end)->check.prefix, check_at(piece, first)->check.prefix))
    end++;
  return end;
}

/* Where prefixes split or merge, the hunk does not say which lines go with which. */
static bool has_steady_prefixes(const Piece *piece) {
  for (uint32_t first = 0, end; first < piece->checks->len; first = end) {
    end = end_of_prefix(piece, first);
    bool has_old = false, has_new = false;
    for (uint32_t i = first; i < end; i++) {
      has_old |= check_at(piece, i)->sign != '+';
      has_new |= check_at(piece, i)->sign != '-';
    }
    if (!has_old || !has_new)
      return false;
  }
  return true;
}

static void finish_piece(Piece *piece) {
  if (piece->checks->len == 0)
    return;
  bool is_steady = has_steady_prefixes(piece);
  g_autofree char *name =
      piece->function.length > 0
          ? g_strndup(piece->function.start, piece->function.length)
          : g_strdup_printf(_("(line %u)"), check_at(piece, 0)->check.line.number);
  for (uint32_t first = 0, end; first < piece->checks->len; first = end) {
    end = is_steady ? end_of_prefix(piece, first) : piece->checks->len;
    g_autoptr(GString) diff = g_string_new(NULL);
    MsCheckChange check = describe(piece, first, end, name, diff);
    if (check.n_lines == 0)
      continue;
    MsSlice prefix = check_at(piece, first)->check.prefix;
    g_autofree char *prefixes = g_strndup(prefix.start, is_steady ? prefix.length : 0);
    check.prefixes = prefixes;
    if (is_steady)
      read_code(piece, first, end, &check);
    g_hash_table_add(piece->names, g_strdup(name));
    ms_test_change_add(piece->change, check);
  }
  g_array_set_size(piece->checks, 0);
}

static void enter(Piece *piece, MsSlice function) {
  if (function.length == 0 || ms_slices_equal(function, piece->function))
    return;
  finish_piece(piece);
  piece->function = function;
}

static void read_hunk(Piece *piece) {
  GString *out = piece->change->rest;
  size_t start = out->len;
  uint32_t n_changed = 0, number = piece->hunk->new_start + 1;
  ms_put(ms_put_bytes(out, piece->hunk->header.start, piece->hunk->header.length), "\n");
  piece->function = function_started(piece->hunk->heading);
  MsSlice rest = piece->hunk->lines;
  for (MsSlice line; ms_slice_next_line(&rest, &line); number += *line.start != '-') {
    MsNumberedLine bare = {{line.start + 1, line.length - 1}, number};
    SignedCheck next = {.sign = *line.start};
    if (ms_check_line_read(bare, &next.check) && looks_like_check(&next.check)) {
      if (next.check.directive == MS_DIRECTIVE_LABEL)
        enter(piece, ms_label_function(next.check.pattern));
      g_array_append_val(piece->checks, next);
    } else if (!ms_line_is_separator(bare.text) || piece->hunk->n_changed == 1) {
      enter(piece, function_started(bare.text));
      ms_put(ms_put_bytes(out, line.start, line.length), "\n");
      n_changed += next.sign != ' ';
    }
  }
  finish_piece(piece);
  piece->change->n_rest_lines += n_changed;
  if (n_changed == 0)
    g_string_truncate(out, start);
}

void ms_test_change_add_fragments(MsTestChange *change, const MsFileChange *file,
                                  const MsTargetSpec *options) {
  g_autoptr(GArray) checks = g_array_new(false, false, sizeof(SignedCheck));
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Piece piece = {.change = change,
                 .target = ms_check_target_of_path(change->arena, file->path, options),
                 .checks = checks,
                 .names = names};
  for (uint32_t i = 0; i < file->n_hunks; i++) {
    piece.hunk = &file->hunks[i];
    read_hunk(&piece);
  }
  change->n_functions = g_hash_table_size(names);
}
