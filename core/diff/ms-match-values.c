/* Finds which register is which when their numbers say nothing. Registers that are one of a kind on
 * both sides are paired first, and each pair then vouches for its neighbours in the data flow. */
#include "diff/ms-match.h"

/* Ways to describe a register without its number, the most telling first. */
typedef enum {
  BY_PLACE, /* In the source, with its definition. Only in LLVM IR, and 0 if it has none. */
  BY_ORIGIN_AND_USERS,
  BY_ORIGIN, /* The whole computation that leads to it. */
  BY_NEIGHBOURS,
  BY_DEFINITION,
  N_DESCRIPTIONS,
} Description;

typedef struct {
  uint32_t row;
  uint32_t operand;
} Mention;

typedef struct {
  uint64_t *descriptions[N_DESCRIPTIONS]; /* By register. */
  uint32_t *first_mention;                /* By register, and one past the last. */
  Mention *mentions;
} Flow;

typedef struct {
  MsMatch *match;
  Flow flows[MS_N_SIDES];
  MsPairing regs;
  MsPairing rows;
  GArray *pending;  /* MsPairs of registers whose mentions are still to be followed. */
  GArray *doubtful; /* MsPairs that are read in the same place but are computed differently. */
  MsPool pool;
} Search;

static void list_mentions(Flow *flow, const MsSide *side) {
  uint32_t n_regs = side->function->n_regs;
  uint32_t *first = flow->first_mention = g_new0(uint32_t, n_regs + 1);
  for (uint32_t row = 0; row < side->n_rows; row++)
    for (uint32_t i = 0; i < side->instrs[row]->n_operands; i++)
      if (ms_operand_is_virtual(&side->instrs[row]->operands[i]))
        first[ms_reg_index(side->instrs[row]->operands[i].reg)]++;
  for (uint32_t reg = 1; reg <= n_regs; reg++)
    first[reg] += first[reg - 1];
  flow->mentions = g_new(Mention, first[n_regs] + 1);
  for (uint32_t row = side->n_rows; row-- > 0;)
    for (uint32_t i = side->instrs[row]->n_operands; i-- > 0;)
      if (ms_operand_is_virtual(&side->instrs[row]->operands[i]))
        flow->mentions[--first[ms_reg_index(side->instrs[row]->operands[i].reg)]] =
            (Mention){row, i};
}

static uint64_t definition_shape(const MsSide *side, uint32_t reg) {
  uint32_t row = ms_side_name(side, reg)->def_row;
  return row == MS_NO_ID ? 0 : side->shapes[row];
}

static void describe_results(Flow *flow, const MsSide *side, uint32_t row) {
  const MsInstr *instr = side->instrs[row];
  uint64_t origin = side->shapes[row];
  uint64_t inputs = side->shapes[row];
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    if (!ms_operand_is_virtual(&instr->operands[i]) || ms_operand_is_def(&instr->operands[i]))
      continue;
    uint32_t reg = ms_reg_index(instr->operands[i].reg);
    origin = ms_key_mix(origin, flow->descriptions[BY_ORIGIN][reg]);
    inputs = ms_key_mix(inputs, definition_shape(side, reg));
  }
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    if (!ms_operand_is_virtual(&instr->operands[i]) || !ms_operand_is_def(&instr->operands[i]))
      continue;
    uint32_t reg = ms_reg_index(instr->operands[i].reg);
    if (ms_side_name(side, reg)->def_row != row)
      continue;
    flow->descriptions[BY_PLACE][reg] =
        instr->loc ? ms_key_mix(side->shapes[row], ms_key_of_place(instr->loc)) : 0;
    flow->descriptions[BY_ORIGIN][reg] = ms_key_mix(origin, i);
    flow->descriptions[BY_NEIGHBOURS][reg] = ms_key_mix(inputs, i);
    flow->descriptions[BY_DEFINITION][reg] = ms_key_mix(side->shapes[row], i);
  }
}

static void flow_init(Flow *flow, const MsSide *side) {
  uint32_t n_regs = side->function->n_regs;
  for (int d = 0; d < N_DESCRIPTIONS; d++)
    flow->descriptions[d] = g_new0(uint64_t, n_regs + 1);
  list_mentions(flow, side);
  for (uint32_t row = 0; row < side->n_rows; row++)
    describe_results(flow, side, row);
  for (uint32_t reg = 0; reg < n_regs; reg++) {
    uint64_t users = 0; /* A sum, since scheduling changes their order. */
    for (uint32_t m = flow->first_mention[reg]; m < flow->first_mention[reg + 1]; m++)
      users += ms_key_mix(side->shapes[flow->mentions[m].row], flow->mentions[m].operand);
    flow->descriptions[BY_ORIGIN_AND_USERS][reg] =
        ms_key_mix(flow->descriptions[BY_ORIGIN][reg], users);
    flow->descriptions[BY_NEIGHBOURS][reg] =
        ms_key_mix(flow->descriptions[BY_NEIGHBOURS][reg], users);
  }
}

static void flow_clear(Flow *flow) {
  for (int d = 0; d < N_DESCRIPTIONS; d++)
    g_free(flow->descriptions[d]);
  g_free(flow->first_mention);
  g_free(flow->mentions);
}

static void pair_registers(Search *search, MsPair regs) {
  if (ms_pairing_add(&search->regs, regs.before, regs.after))
    g_array_append_val(search->pending, regs);
}

/* The rows have one shape, so their operands correspond. */
static void pair_operands(Search *search, MsPair rows) {
  const MsSide *before = search->match->sides[MS_BEFORE];
  const MsSide *after = search->match->sides[MS_AFTER];
  const MsInstr *old = before->instrs[rows.before];
  const MsInstr *new = after->instrs[rows.after];
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++) {
    if (!ms_operand_is_virtual(&old->operands[i]) || !ms_operand_is_virtual(&new->operands[i]))
      continue;
    MsPair regs = {ms_reg_index(old->operands[i].reg), ms_reg_index(new->operands[i].reg)};
    if (definition_shape(before, regs.before) == definition_shape(after, regs.after))
      pair_registers(search, regs);
    else if (ms_side_is_ir_phi(before, regs.before) == ms_side_is_ir_phi(after, regs.after))
      g_array_append_val(search->doubtful, regs);
  }
}

static void follow_mentions(Search *search, MsPair regs) {
  for (int s = 0; s < MS_N_SIDES; s++) {
    const Flow *flow = &search->flows[s];
    uint32_t reg = s == MS_BEFORE ? regs.before : regs.after;
    for (uint32_t m = flow->first_mention[reg]; m < flow->first_mention[reg + 1]; m++) {
      Mention mention = flow->mentions[m];
      if (!ms_pairing_has(&search->rows, s, mention.row))
        ms_pool_add(&search->pool, s, mention.row,
                    ms_key_mix(search->match->sides[s]->shapes[mention.row], mention.operand));
    }
  }
  g_autoptr(GArray) pairs = ms_pool_align(&search->pool, MS_ALIGN_UNIQUE);
  for (uint32_t i = 0; i < pairs->len; i++) {
    MsPair rows = g_array_index(pairs, MsPair, i);
    if (ms_pairing_add(&search->rows, rows.before, rows.after))
      pair_operands(search, rows);
  }
}

static void spread(Search *search) {
  for (uint32_t i = 0; i < search->pending->len; i++)
    follow_mentions(search, g_array_index(search->pending, MsPair, i));
  g_array_set_size(search->pending, 0);
}

static void pair_described_alike(Search *search, Description description, MsAlignMode mode) {
  for (int s = 0; s < MS_N_SIDES; s++) {
    const MsSide *side = search->match->sides[s];
    for (uint32_t row = 0; row < side->n_rows; row++) {
      const MsInstr *instr = side->instrs[row];
      if (instr->n_defs == 0 || !ms_operand_is_virtual(&instr->operands[0]))
        continue;
      uint32_t reg = ms_reg_index(instr->operands[0].reg);
      if (ms_side_name(side, reg)->def_row == row && !ms_pairing_has(&search->regs, s, reg) &&
          search->flows[s].descriptions[description][reg])
        ms_pool_add(&search->pool, s, reg, search->flows[s].descriptions[description][reg]);
    }
  }
  g_autoptr(GArray) pairs = ms_pool_align(&search->pool, mode);
  for (uint32_t i = 0; i < pairs->len; i++)
    pair_registers(search, g_array_index(pairs, MsPair, i));
}

/* In LLVM IR a name stays with its value. */
static void pair_named_values(Search *search) {
  const MsPairing *namesakes = &search->match->namesakes;
  for (uint32_t reg = 0; reg < search->regs.size[MS_BEFORE]; reg++)
    if (ms_pairing_has(namesakes, MS_BEFORE, reg))
      pair_registers(search, (MsPair){reg, namesakes->partner[MS_BEFORE][reg]});
}

static void run_search(Search *search) {
  if (ms_side_is_ir(search->match->sides[MS_BEFORE])) {
    pair_named_values(search);
    pair_described_alike(search, BY_PLACE, MS_ALIGN_UNIQUE);
  }
  pair_described_alike(search, BY_ORIGIN_AND_USERS, MS_ALIGN_UNIQUE);
  pair_described_alike(search, BY_NEIGHBOURS, MS_ALIGN_UNIQUE);
  spread(search);
  pair_described_alike(search, BY_ORIGIN, MS_ALIGN_UNIQUE);
  spread(search);
  pair_described_alike(search, BY_DEFINITION, MS_ALIGN_UNIQUE);
  spread(search);
  for (uint32_t i = 0; i < search->doubtful->len; i++) {
    pair_registers(search, g_array_index(search->doubtful, MsPair, i));
    spread(search);
  }
}

/* A token comes from a place and not from an index, so that equal texts give equal diffs. */
static void give_tokens(const Search *search) {
  const Flow *flow = &search->flows[MS_BEFORE];
  uint64_t *const *tokens = search->match->tokens;
  for (uint32_t reg = 0; reg < search->regs.size[MS_BEFORE]; reg++) {
    uint32_t partner = search->regs.partner[MS_BEFORE][reg];
    if (partner == MS_NO_ID)
      continue;
    Mention first = flow->mentions[flow->first_mention[reg]];
    tokens[MS_BEFORE][reg] = tokens[MS_AFTER][partner] = ms_key_mix(first.row + 1, first.operand);
  }
}

void ms_match_values(MsMatch *match) {
  const MsSide *before = match->sides[MS_BEFORE];
  const MsSide *after = match->sides[MS_AFTER];
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(MsPair));
  g_autoptr(GArray) doubtful = g_array_new(false, false, sizeof(MsPair));
  Search search = {.match = match, .pending = pending, .doubtful = doubtful};

  flow_init(&search.flows[MS_BEFORE], before);
  flow_init(&search.flows[MS_AFTER], after);
  ms_pairing_init(&search.regs, before->function->n_regs, after->function->n_regs);
  ms_pairing_init(&search.rows, before->n_rows, after->n_rows);
  ms_pool_init(&search.pool);

  run_search(&search);
  give_tokens(&search);

  ms_pool_clear(&search.pool);
  ms_pairing_clear(&search.rows);
  ms_pairing_clear(&search.regs);
  flow_clear(&search.flows[MS_AFTER]);
  flow_clear(&search.flows[MS_BEFORE]);
}
