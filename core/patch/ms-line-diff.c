#include "patch/ms-line-diff.h"

#include "base/ms-put.h"
#include "diff/ms-align.h"

enum {
  CONTEXT_LINES = 3
};

/* A line of the diff, with the numbers that the two sides have reached there. */
typedef struct {
  char sign;
  bool is_shown;
  MsSlice text;
  uint32_t old_number;
  uint32_t new_number;
} Edit;

uint64_t ms_key_of_slice(MsSlice text) {
  uint64_t key = text.length;
  for (size_t at = 0; at < text.length; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, text.start + at, MIN(sizeof word, text.length - at));
    key = ms_key_mix(key, word);
  }
  return key;
}

GArray *ms_lines_split(MsSlice text) {
  GArray *lines = g_array_new(false, false, sizeof(MsNumberedLine));
  for (MsNumberedLine line = {.number = 1}; ms_slice_next_line(&text, &line.text); line.number++)
    g_array_append_val(lines, line);
  return lines;
}

static const MsNumberedLine *line_at(const GArray *lines, uint32_t index) {
  return &g_array_index(lines, MsNumberedLine, index);
}

static uint64_t *list_keys(const GArray *lines) {
  uint64_t *keys = g_new(uint64_t, lines->len + 1);
  for (uint32_t i = 0; i < lines->len; i++)
    keys[i] = ms_key_of_slice(line_at(lines, i)->text);
  return keys;
}

static uint32_t number_at(const GArray *lines, uint32_t index) {
  if (index < lines->len)
    return line_at(lines, index)->number;
  return lines->len > 0 ? line_at(lines, lines->len - 1)->number + 1 : 1;
}

static void add_edit(GArray *edits, char sign, const GArray *before, const GArray *after,
                     MsPair *at) {
  Edit edit = {.sign = sign,
               .text =
                   (sign == '+' ? line_at(after, at->after) : line_at(before, at->before))->text,
               .old_number = number_at(before, at->before),
               .new_number = number_at(after, at->after)};
  g_array_append_val(edits, edit);
  at->before += sign != '+';
  at->after += sign != '-';
}

static GArray *list_edits(const GArray *before, const GArray *after) {
  g_autofree uint64_t *old_keys = list_keys(before);
  g_autofree uint64_t *new_keys = list_keys(after);
  g_autoptr(GArray) pairs =
      ms_align((MsKeys){old_keys, before->len}, (MsKeys){new_keys, after->len}, MS_ALIGN_IN_ORDER);
  g_array_append_vals(pairs, &(MsPair){before->len, after->len}, 1);
  GArray *edits = g_array_sized_new(false, false, sizeof(Edit), after->len);
  MsPair at = {0};
  for (uint32_t i = 0; i < pairs->len; i++) {
    MsPair pair = g_array_index(pairs, MsPair, i);
    while (at.before < pair.before)
      add_edit(edits, '-', before, after, &at);
    while (at.after < pair.after)
      add_edit(edits, '+', before, after, &at);
    if (i + 1 < pairs->len &&
        ms_slices_equal(line_at(before, at.before)->text, line_at(after, at.after)->text))
      add_edit(edits, ' ', before, after, &at);
  }
  return edits;
}

/* Whether no line of the file was left out between the two. */
static bool adjoins(const Edit *edit, const Edit *next) {
  return (edit->sign != '+' && next->sign != '+' && next->old_number == edit->old_number + 1) ||
         (edit->sign != '-' && next->sign != '-' && next->new_number == edit->new_number + 1) ||
         (edit->sign == '-' && next->sign == '+');
}

static void choose_context(Edit *edits, uint32_t count, uint32_t change) {
  edits[change].is_shown = true;
  for (uint32_t i = change; i > 0 && change - i < CONTEXT_LINES; i--) {
    if (!adjoins(&edits[i - 1], &edits[i]))
      break;
    edits[i - 1].is_shown = true;
  }
  for (uint32_t i = change; i + 1 < count && i - change < CONTEXT_LINES; i++) {
    if (!adjoins(&edits[i], &edits[i + 1]))
      break;
    edits[i + 1].is_shown = true;
  }
}

static void print_hunk(GString *out, const Edit *first, const Edit *end) {
  uint32_t n_old = 0, n_new = 0;
  for (const Edit *edit = first; edit < end; edit++) {
    n_old += edit->sign != '+';
    n_new += edit->sign != '-';
  }
  g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n", first->old_number - (n_old == 0), n_old,
                         first->new_number - (n_new == 0), n_new);
  for (const Edit *edit = first; edit < end; edit++)
    ms_put(ms_put_bytes(g_string_append_c(out, edit->sign), edit->text.start, edit->text.length),
           "\n");
}

uint32_t ms_line_diff(GString *out, const GArray *before, const GArray *after) {
  g_autoptr(GArray) list = list_edits(before, after);
  Edit *edits = (Edit *)list->data;
  uint32_t n_changed = 0;
  for (uint32_t i = 0; i < list->len; i++) {
    if (edits[i].sign == ' ')
      continue;
    n_changed++;
    choose_context(edits, list->len, i);
  }
  for (uint32_t first = 0, end; out && first < list->len; first = end) {
    end = first + 1;
    if (!edits[first].is_shown)
      continue;
    while (end < list->len && edits[end].is_shown && adjoins(&edits[end - 1], &edits[end]))
      end++;
    print_hunk(out, &edits[first], &edits[end]);
  }
  return n_changed;
}

uint32_t ms_line_diff_of_texts(GString *out, MsSlice before, MsSlice after) {
  g_autoptr(GArray) old_lines = ms_lines_split(before);
  g_autoptr(GArray) new_lines = ms_lines_split(after);
  return ms_line_diff(out, old_lines, new_lines);
}
