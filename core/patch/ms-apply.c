#include "patch/ms-apply.h"

#include "base/ms-put.h"

/* Each line of the text and of the hunks pays for so many comparisons, which keeps a search among
 * equal lines linear. */
enum {
  COMPARISONS_PER_LINE = 256
};

typedef struct {
  const GArray *lines;
  char dropped; /* The sign of the lines that go. */
  uint32_t done;
  int64_t shift; /* Of the hunk before, which the next is likely to share. */
  int64_t budget;
  MsApplied result;
} Patcher;

static MsSlice line_at(const GArray *lines, int64_t index) {
  return g_array_index(lines, MsNumberedLine, index).text;
}

static MsSlice without_end_blanks(MsSlice line) {
  while (line.length > 0 && ms_is_blank(line.start[line.length - 1]))
    line.length--;
  return line;
}

static MsSlice past_sign(MsSlice line) {
  return (MsSlice){line.start + 1, line.length - 1};
}

static GArray *list_expected(const Patcher *patcher, const MsHunk *hunk) {
  GArray *expected = g_array_new(false, false, sizeof(MsSlice));
  MsSlice rest = hunk->lines;
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    MsSlice text = without_end_blanks(past_sign(line));
    if (*line.start == ' ' || *line.start == patcher->dropped)
      g_array_append_val(expected, text);
  }
  return expected;
}

static bool fits(Patcher *patcher, const GArray *expected, int64_t at) {
  for (uint32_t i = 0; i < expected->len; i++) {
    patcher->budget--;
    if (!ms_slices_equal(g_array_index(expected, MsSlice, i),
                         without_end_blanks(line_at(patcher->lines, at + i))))
      return false;
  }
  return true;
}

/* Negative if there is none. */
static int64_t find_place(Patcher *patcher, const GArray *expected, int64_t likely) {
  int64_t first = patcher->done, last = (int64_t)patcher->lines->len - expected->len;
  if (last < first)
    return -1;
  likely = CLAMP(likely, first, last);
  patcher->budget += (int64_t)expected->len * COMPARISONS_PER_LINE;
  for (int64_t away = 0; (likely + away <= last || likely - away >= first) && patcher->budget > 0;
       away++) {
    if (likely + away <= last && fits(patcher, expected, likely + away))
      return likely + away;
    if (away > 0 && likely - away >= first && fits(patcher, expected, likely - away))
      return likely - away;
  }
  return -1;
}

static void put_line(Patcher *patcher, MsSlice line) {
  ms_put(ms_put_bytes(patcher->result.text, line.start, line.length), "\n");
}

static void copy_up_to(Patcher *patcher, int64_t end) {
  while (patcher->done < end)
    put_line(patcher, line_at(patcher->lines, patcher->done++));
}

static bool apply_hunk(Patcher *patcher, const MsHunk *hunk) {
  g_autoptr(GArray) expected = list_expected(patcher, hunk);
  int64_t stated = patcher->dropped == '-' ? hunk->old_start : hunk->new_start;
  int64_t at = find_place(patcher, expected, stated + patcher->shift);
  if (at < 0)
    return false;
  patcher->result.distance += (uint64_t)ABS(at - stated - patcher->shift);
  patcher->shift = at - stated;
  copy_up_to(patcher, at);
  MsSlice rest = hunk->lines;
  for (MsSlice line; ms_slice_next_line(&rest, &line);) {
    if (*line.start == ' ' || *line.start == patcher->dropped)
      patcher->result.n_matched +=
          ms_slices_equal(past_sign(line), line_at(patcher->lines, patcher->done));
    if (*line.start == ' ')
      copy_up_to(patcher, patcher->done + 1);
    else if (*line.start == patcher->dropped)
      patcher->done++;
    else
      put_line(patcher, past_sign(line));
  }
  return true;
}

MsApplied ms_apply(const MsFileDiff *diff, MsSlice text, bool backwards) {
  g_autoptr(GArray) lines = ms_lines_split(text);
  Patcher patcher = {.lines = lines,
                     .dropped = backwards ? '+' : '-',
                     .budget = ((int64_t)lines->len + 1) * COMPARISONS_PER_LINE,
                     .result = {.text = g_string_sized_new(text.length)}};
  for (uint32_t i = 0; i < diff->n_hunks; i++) {
    if (!apply_hunk(&patcher, &diff->hunks[i])) {
      ms_applied_clear(&patcher.result);
      return patcher.result;
    }
  }
  copy_up_to(&patcher, lines->len);
  return patcher.result;
}

void ms_applied_clear(MsApplied *applied) {
  if (applied->text)
    g_string_free(g_steal_pointer(&applied->text), true);
}
