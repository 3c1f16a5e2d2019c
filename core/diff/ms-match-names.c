/* The last stage of a match: paired rows vote on which name became which. */
#include "diff/ms-match.h"

#include <string.h>

/* One definition outweighs any number of uses, and one use outweighs the spelling. */
#define DEF_WEIGHT ((uint64_t)1 << 32)
#define USE_WEIGHT 2

typedef struct {
  MsMatch *match;
  bool trust_spelling;
  GArray *votes;
  uint32_t n_kept;      /* Definitions and symbols that kept their spelling… */
  uint32_t n_respelled; /* …and those that did not. */
  bool reuses_spelling; /* One of the latter took a spelling that is in use on both sides. */
} Ballot;

/* Whether the two are spelled differently, although each spelling is in use on both sides. */
static bool reuses_spelling(const MsMatch *match, MsPair pair) {
  const MsPairing *namesakes = &match->namesakes;
  return namesakes->partner[MS_BEFORE][pair.before] != pair.after &&
         ms_pairing_has(namesakes, MS_BEFORE, pair.before) &&
         ms_pairing_has(namesakes, MS_AFTER, pair.after);
}

/* Rows that a name has lured into pairing with the wrong partner cast no telling vote. They show as
 * a shape that is one of a kind among the changed rows, and defines another name on each side. */
static bool has_misled_rows(const MsMatch *match) {
  g_auto(MsPool) pool;
  ms_pool_init(&pool);
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t row = 0; row < match->rows.size[s]; row++) {
      const MsSide *side = match->sides[s];
      const MsInstr *instr = side->instrs[row];
      uint32_t partner = match->rows.partner[s][row];
      if ((partner == MS_NO_ID || match->sides[!s]->shapes[partner] != side->shapes[row]) &&
          instr->n_defs > 0 && ms_operand_is_virtual(&instr->operands[0]))
        ms_pool_add(&pool, s, ms_reg_index(instr->operands[0].reg), side->shapes[row]);
    }
  g_autoptr(GArray) pairs = ms_pool_align(&pool, MS_ALIGN_UNIQUE);
  for (uint32_t i = 0; i < pairs->len; i++)
    if (reuses_spelling(match, g_array_index(pairs, MsPair, i)))
      return true;
  return false;
}

static void vote_with_operands(Ballot *ballot, const MsOperand *old, const MsOperand *new) {
  MsMatch *match = ballot->match;
  MsPair pair = {ms_side_name_of(match->sides[MS_BEFORE], old),
                 ms_side_name_of(match->sides[MS_AFTER], new)};
  bool defines = ms_operand_is_def(old);
  if (pair.before == MS_NO_ID || pair.after == MS_NO_ID || old->kind != new->kind ||
      defines != ms_operand_is_def(new))
    return;

  /* A use proves nothing about a register that has a definition: it may read another value now. */
  bool is_witness =
      defines || ms_side_name(match->sides[MS_AFTER], pair.after)->def_row == MS_NO_ID;
  bool are_namesakes = match->namesakes.partner[MS_BEFORE][pair.before] == pair.after;
  if (is_witness) {
    ballot->n_kept += are_namesakes;
    ballot->n_respelled += !are_namesakes;
    ballot->reuses_spelling |= reuses_spelling(match, pair);
  }
  if (ballot->trust_spelling && are_namesakes) {
    ms_pairing_add(&match->names, pair.before, pair.after);
  } else if (is_witness) {
    MsVote vote = {pair, (defines ? DEF_WEIGHT : USE_WEIGHT) + are_namesakes};
    g_array_append_val(ballot->votes, vote);
  }
}

static void vote_with_row(Ballot *ballot, const MsInstr *old, const MsInstr *new) {
  /* Under another opcode, only the results can be told to be in the same place. */
  uint32_t n_operands = strcmp(old->opcode, new->opcode) == 0
                            ? MIN(old->n_operands, new->n_operands)
                            : MIN(old->n_defs, new->n_defs);
  for (uint32_t i = 0; i < n_operands; i++)
    vote_with_operands(ballot, &old->operands[i], &new->operands[i]);
}

/* An entry with no name has the number that follows the arguments'. */
static bool has_same_entry(const MsSide *before, const MsSide *after) {
  return before->function->n_blocks == 0 || after->function->n_blocks == 0 ||
         g_str_equal(before->function->blocks[0]->label, after->function->blocks[0]->label);
}

/* In LLVM IR nothing defines an argument, but to read another is a change all the same. Their
 * numbers shift only if one goes. */
static void pair_arguments(MsMatch *match) {
  const MsSide *before = match->sides[MS_BEFORE];
  const MsSide *after = match->sides[MS_AFTER];
  bool numbers_hold = has_same_entry(before, after);
  for (uint32_t reg = 0; reg < before->function->n_regs; reg++) {
    uint32_t namesake = match->namesakes.partner[MS_BEFORE][reg];
    if (namesake != MS_NO_ID && ms_side_name(before, reg)->def_row == MS_NO_ID &&
        (numbers_hold || !g_ascii_isdigit(before->function->regs[reg].name[0])))
      ms_pairing_add(&match->names, reg, namesake);
  }
}

bool ms_match_names(MsMatch *match, bool trust_spelling) {
  g_autoptr(GArray) votes = g_array_new(false, false, sizeof(MsVote));
  Ballot ballot = {match, trust_spelling, votes};

  if (ms_side_is_ir(match->sides[MS_BEFORE]))
    pair_arguments(match);
  for (uint32_t row = 0; row < match->rows.size[MS_BEFORE]; row++)
    if (ms_pairing_has(&match->rows, MS_BEFORE, row))
      vote_with_row(&ballot, match->sides[MS_BEFORE]->instrs[row],
                    match->sides[MS_AFTER]->instrs[match->rows.partner[MS_BEFORE][row]]);
  ms_votes_count(votes);
  for (uint32_t i = 0; i < votes->len; i++) {
    MsPair pair = g_array_index(votes, MsVote, i).pair;
    ms_pairing_add(&match->names, pair.before, pair.after);
  }
  for (uint32_t name = 0; name < match->names.size[MS_BEFORE]; name++)
    if (ms_pairing_has(&match->namesakes, MS_BEFORE, name))
      ms_pairing_add(&match->names, name, match->namesakes.partner[MS_BEFORE][name]);
  return ballot.reuses_spelling || ballot.n_respelled > ballot.n_kept || has_misled_rows(match);
}
