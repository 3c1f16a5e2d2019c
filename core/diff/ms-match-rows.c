/* Pairs rows, once blocks are paired. Rows that are the same come first, in place and then moved.
 * What is left lies in gaps between those, and is paired by ever looser likeness. */
#include "diff/ms-likeness.h"

/* The largest gap, in rows before times rows after, in which every pair is weighed. */
enum {
  SMALL_GAP = 48 * 48
};

typedef enum {
  KEY_EXACT,
  KEY_OPCODE_AND_VALUE,
  KEY_VALUE, /* The virtual register that it defines. */
  KEY_SKELETON,
  KEY_FAMILY,
  KEY_RESULT,
} KeyKind;

/* A stretch of rows on each side. Some of them may have found partners elsewhere. */
typedef struct {
  uint32_t start[MS_N_SIDES];
  uint32_t end[MS_N_SIDES];
} Gap;

typedef struct {
  MsMatch *match;
  GArray *gaps;
  MsPool pool;
} Matcher;

static uint64_t key_of(const MsMatch *match, int side, uint32_t row, KeyKind kind) {
  if (kind == KEY_EXACT)
    return match->keys[side][row];
  MsTraits traits = ms_traits_of(match, side, row);
  /* The result of a copy is no proof: coalescing hands it to another instruction. */
  uint64_t value =
      traits.result_is_virtual && !(traits.is_copy && side == MS_BEFORE) ? traits.result : 0;
  switch (kind) {
  case KEY_OPCODE_AND_VALUE:
    return value ? ms_key_mix(value, traits.opcode) : 0;
  case KEY_VALUE:
    return value;
  case KEY_SKELETON:
    return traits.skeleton;
  case KEY_FAMILY:
    return traits.family;
  default:
    return traits.result;
  }
}

static void add_targets_to_keys(MsMatch *match) {
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t row = 0; row < match->rows.size[s]; row++) {
      const MsInstr *instr = match->sides[s]->instrs[row];
      for (uint32_t i = 0; i < instr->n_operands; i++)
        if (instr->operands[i].kind == MS_OPERAND_BLOCK)
          match->keys[s][row] =
              ms_key_mix(match->keys[s][row], ms_block_token(match, s, instr->operands[i].block));
    }
}

static void pool_gap(Matcher *matcher, const Gap *gap, KeyKind kind) {
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t row = gap->start[s]; row < gap->end[s]; row++) {
      uint64_t key =
          ms_pairing_has(&matcher->match->rows, s, row) ? 0 : key_of(matcher->match, s, row, kind);
      if (key)
        ms_pool_add(&matcher->pool, s, row, key);
    }
}

static uint32_t count_free(const MsMatch *match, const Gap *gap, int side) {
  uint32_t count = 0;
  for (uint32_t row = gap->start[side]; row < gap->end[side]; row++)
    count += !ms_pairing_has(&match->rows, side, row);
  return count;
}

static uint64_t area_of(const MsMatch *match, const Gap *gap) {
  return (uint64_t)count_free(match, gap, MS_BEFORE) * count_free(match, gap, MS_AFTER);
}

static void keep_gap(GArray *gaps, Gap gap) {
  if (gap.start[MS_BEFORE] < gap.end[MS_BEFORE] && gap.start[MS_AFTER] < gap.end[MS_AFTER])
    g_array_append_val(gaps, gap);
}

/* Pairs rows in order within each gap larger than `area`, which cuts it into smaller ones. */
static void narrow_gaps(Matcher *matcher, KeyKind kind, uint64_t area) {
  g_autoptr(GArray) wide = matcher->gaps;
  matcher->gaps = g_array_new(false, false, sizeof(Gap));
  for (uint32_t g = 0; g < wide->len; g++) {
    Gap rest = g_array_index(wide, Gap, g);
    if (area_of(matcher->match, &rest) > area) {
      pool_gap(matcher, &rest, kind);
      g_autoptr(GArray) pairs = ms_pool_align(&matcher->pool, MS_ALIGN_IN_ORDER);
      for (uint32_t i = 0; i < pairs->len; i++) {
        MsPair pair = g_array_index(pairs, MsPair, i);
        ms_pairing_add(&matcher->match->rows, pair.before, pair.after);
        keep_gap(matcher->gaps,
                 (Gap){{rest.start[MS_BEFORE], rest.start[MS_AFTER]}, {pair.before, pair.after}});
        rest.start[MS_BEFORE] = pair.before + 1;
        rest.start[MS_AFTER] = pair.after + 1;
      }
    }
    keep_gap(matcher->gaps, rest);
  }
}

static void pair_anywhere_in(Matcher *matcher, const Gap *gap, KeyKind kind, MsAlignMode mode) {
  if (area_of(matcher->match, gap) == 0)
    return;
  pool_gap(matcher, gap, kind);
  ms_pool_pair(&matcher->pool, mode, &matcher->match->rows);
}

static void pair_within_blocks(Matcher *matcher, const GArray *blocks, KeyKind kind,
                               MsAlignMode mode) {
  for (uint32_t b = 0; b < blocks->len; b++)
    pair_anywhere_in(matcher, &g_array_index(blocks, Gap, b), kind, mode);
}

/* A moved row takes along its neighbours, however common they are. */
static void extend_run(MsMatch *match, MsPair from, int direction) {
  const MsSide *before = match->sides[MS_BEFORE];
  const MsSide *after = match->sides[MS_AFTER];
  for (MsPair at = from;;) {
    at = (MsPair){at.before + direction, at.after + direction};
    if (at.before >= before->n_rows || at.after >= after->n_rows ||
        before->block_of[at.before] != before->block_of[from.before] ||
        after->block_of[at.after] != after->block_of[from.after] ||
        match->keys[MS_BEFORE][at.before] != match->keys[MS_AFTER][at.after] ||
        !ms_pairing_add(&match->rows, at.before, at.after))
      return;
  }
}

static bool is_in_paired_block(const MsMatch *match, int side, uint32_t row) {
  return ms_pairing_has(&match->blocks, side, match->sides[side]->block_of[row]);
}

/* Two jumps to one block are no sign that one of them moved, nor are two of many alike rows, unless
 * a block came or went. */
static void pair_across_blocks(Matcher *matcher, const Gap *all, MsAlignMode mode) {
  MsMatch *match = matcher->match;
  pool_gap(matcher, all, KEY_EXACT);
  g_autoptr(GArray) pairs = ms_pool_align(&matcher->pool, mode);
  for (uint32_t i = 0; i < pairs->len; i++) {
    MsPair pair = g_array_index(pairs, MsPair, i);
    const MsInstr *instr = match->sides[MS_BEFORE]->instrs[pair.before];
    bool blocks_stay = is_in_paired_block(match, MS_BEFORE, pair.before) &&
                       is_in_paired_block(match, MS_AFTER, pair.after);
    bool jumps = ms_instr_is(instr, MS_OPCODE_BRANCH) && ms_instr_is(instr, MS_OPCODE_BARRIER);
    if (jumps || (blocks_stay && mode != MS_ALIGN_UNIQUE) ||
        !ms_pairing_add(&match->rows, pair.before, pair.after))
      continue;
    extend_run(match, pair, 1);
    extend_run(match, pair, -1);
  }
}

typedef struct {
  uint32_t row;
  MsTraits traits;
} Candidate;

static Candidate *list_candidates(const MsMatch *match, const Gap *gap, int side, uint32_t *count) {
  Candidate *candidates = g_new(Candidate, count_free(match, gap, side));
  *count = 0;
  for (uint32_t row = gap->start[side]; row < gap->end[side]; row++)
    if (!ms_pairing_has(&match->rows, side, row))
      candidates[(*count)++] = (Candidate){row, ms_traits_of(match, side, row)};
  return candidates;
}

/* The pairs, in order, whose likeness has the greatest sum. */
static void pair_most_alike(MsMatch *match, const Gap *gap) {
  uint32_t n;
  uint32_t m;
  g_autofree Candidate *old = list_candidates(match, gap, MS_BEFORE, &n);
  g_autofree Candidate *new = list_candidates(match, gap, MS_AFTER, &m);
  size_t width = m + 1;
  /* At [i * width + j], the best sum for the rows from i and from j on. */
  g_autofree uint32_t *best = g_new0(uint32_t, (n + 1) * width);

  for (uint32_t i = n; i-- > 0;)
    for (uint32_t j = m; j-- > 0;) {
      uint32_t *cell = &best[i * width + j];
      uint32_t paired = cell[width + 1] + ms_traits_likeness(&old[i].traits, &new[j].traits);
      *cell = MAX(paired, MAX(cell[1], cell[width]));
    }
  for (uint32_t i = 0, j = 0; i < n && j < m;) {
    const uint32_t *cell = &best[i * width + j];
    if (*cell == cell[width])
      i++;
    else if (*cell == cell[1])
      j++;
    else
      ms_pairing_add(&match->rows, old[i++].row, new[j++].row);
  }
}

static void pair_changed_in_place(Matcher *matcher) {
  narrow_gaps(matcher, KEY_SKELETON, SMALL_GAP);
  narrow_gaps(matcher, KEY_FAMILY, SMALL_GAP);
  narrow_gaps(matcher, KEY_RESULT, SMALL_GAP);
  for (uint32_t g = 0; g < matcher->gaps->len; g++) {
    const Gap *gap = &g_array_index(matcher->gaps, Gap, g);
    uint64_t area = area_of(matcher->match, gap);
    if (area > 0 && area <= SMALL_GAP)
      pair_most_alike(matcher->match, gap);
  }
}

/* Pairs the rows of blocks that did not change, and returns a Gap for each other pair of blocks. */
static GArray *list_changed_blocks(MsMatch *match) {
  const uint32_t *old = match->sides[MS_BEFORE]->first_row;
  const uint32_t *new = match->sides[MS_AFTER]->first_row;
  GArray *blocks = g_array_new(false, false, sizeof(Gap));
  for (uint32_t b = 0; b < match->blocks.size[MS_BEFORE]; b++) {
    uint32_t partner = match->blocks.partner[MS_BEFORE][b];
    if (partner == MS_NO_ID)
      continue;
    Gap gap = {{old[b], new[partner]}, {old[b + 1], new[partner + 1]}};
    while (gap.start[MS_BEFORE] < gap.end[MS_BEFORE] && gap.start[MS_AFTER] < gap.end[MS_AFTER] &&
           match->keys[MS_BEFORE][gap.start[MS_BEFORE]] ==
               match->keys[MS_AFTER][gap.start[MS_AFTER]])
      ms_pairing_add(&match->rows, gap.start[MS_BEFORE]++, gap.start[MS_AFTER]++);
    keep_gap(blocks, gap);
  }
  return blocks;
}

void ms_match_rows(MsMatch *match) {
  add_targets_to_keys(match);
  g_autoptr(GArray) blocks = list_changed_blocks(match);
  const Gap all = {{0, 0}, {match->rows.size[MS_BEFORE], match->rows.size[MS_AFTER]}};
  Matcher matcher = {.match = match, .gaps = g_array_copy(blocks)};
  ms_pool_init(&matcher.pool);

  narrow_gaps(&matcher, KEY_EXACT, 0);
  pair_within_blocks(&matcher, blocks, KEY_EXACT, MS_ALIGN_IN_TURN);
  pair_across_blocks(&matcher, &all, MS_ALIGN_UNIQUE);
  pair_across_blocks(&matcher, &all, MS_ALIGN_IN_TURN);

  narrow_gaps(&matcher, KEY_OPCODE_AND_VALUE, SMALL_GAP);
  pair_anywhere_in(&matcher, &all, KEY_OPCODE_AND_VALUE, MS_ALIGN_UNIQUE);
  pair_changed_in_place(&matcher);
  pair_anywhere_in(&matcher, &all, KEY_VALUE, MS_ALIGN_UNIQUE);
  pair_within_blocks(&matcher, blocks, KEY_SKELETON, MS_ALIGN_UNIQUE);

  ms_pool_clear(&matcher.pool);
  g_array_unref(matcher.gaps);
}
