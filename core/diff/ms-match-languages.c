/* Pairs the blocks of a function in two languages. Their names have nothing in common, and only
 * assembly has a row for each of the other's. */
#include "diff/ms-match.h"

#include "assembly/ms-asm-pairing.h"
#include "ir/ms-ir-lines.h"
#include "mir/file/ms-ir-facts.h"

#define IR_BLOCK "%ir-block."

static uint64_t key_of_name(MsArena *arena, MsSlice name) {
  return ms_key_of_text(ms_ir_token_text(arena, name));
}

static uint64_t key_of_origin(MsArena *arena, const MsBlock *block, MsLanguage language) {
  const char *name = language == MS_LANGUAGE_IR ? block->label + (*block->label == '%') : NULL;
  if (!name && block->ir_name)
    return key_of_name(arena, (MsSlice){block->ir_name, strlen(block->ir_name)});
  if (!name && block->attributes && g_str_has_prefix(block->attributes, IR_BLOCK))
    name = block->attributes + strlen(IR_BLOCK);
  return name ? key_of_name(arena, ms_ir_name_at(name)) : 0;
}

static const MsFunction *function_of(const MsMatch *match, int side) {
  return match->sides[side]->function;
}

/* Where selection splits a block, every piece has its name. The first that it made is the head. */
static GHashTable *find_heads(MsArena *arena, const MsFunction *machine) {
  GHashTable *heads = g_hash_table_new(NULL, NULL);
  for (uint32_t b = 0; b < machine->n_blocks; b++) {
    const MsBlock *block = machine->blocks[b];
    void *key = GSIZE_TO_POINTER(key_of_origin(arena, block, machine->header->language));
    const MsBlock *head = g_hash_table_lookup(heads, key);
    if (key && (!head || block->number < head->number))
      g_hash_table_insert(heads, key, (void *)block);
  }
  return heads;
}

/* Machine code names the IR that it was selected from. A log may lack the last passes over that,
 * and then the numbers are those of other blocks. */
static void match_selection(MsMatch *match, int ir_side) {
  const MsFunction *ir = function_of(match, ir_side);
  const MsFunction *machine = function_of(match, !ir_side);
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GHashTable) heads = find_heads(arena, machine);
  g_autofree const MsBlock **partners = g_new(const MsBlock *, ir->n_blocks);
  uint32_t n_found = 0;
  for (uint32_t b = 0; b < ir->n_blocks; b++) {
    partners[b] = g_hash_table_lookup(
        heads, GSIZE_TO_POINTER(key_of_origin(arena, ir->blocks[b], MS_LANGUAGE_IR)));
    n_found += partners[b] != NULL;
  }
  bool is_its_input = n_found > 0 && n_found >= g_hash_table_size(heads);
  for (uint32_t b = 0; b < ir->n_blocks; b++) {
    if (!partners[b] || (!is_its_input && *ir->blocks[b]->label == '%'))
      continue;
    uint32_t partner = machine->block_index[partners[b]->id];
    ms_pairing_add(&match->blocks, ir_side == MS_BEFORE ? b : partner,
                   ir_side == MS_BEFORE ? partner : b);
  }
  if (!is_its_input)
    ms_match_blocks_by_structure(match);
}

static void match_numbers(MsMatch *match) {
  g_auto(MsPool) pool;
  ms_pool_init(&pool);
  for (int s = 0; s < MS_N_SIDES; s++)
    for (uint32_t b = 0; b < match->blocks.size[s]; b++)
      ms_pool_add(&pool, s, b, function_of(match, s)->blocks[b]->number);
  ms_pool_pair(&pool, MS_ALIGN_IN_TURN, &match->blocks);
}

static void match_printing(MsMatch *match) {
  match_numbers(match);
  const MsSide *mir = match->sides[MS_BEFORE], *assembly = match->sides[MS_AFTER];
  const MsArch *arch = ms_target_arch(mir->function->target);
  if (mir->function->header->language != MS_LANGUAGE_MIR ||
      arch != ms_target_arch(assembly->function->target))
    return;
  for (uint32_t b = 0; b < assembly->function->n_blocks; b++) {
    uint32_t partner = match->blocks.partner[MS_AFTER][b];
    if (partner == MS_NO_ID)
      continue;
    const MsBlock *block = assembly->function->blocks[b];
    g_autofree uint32_t *instrs = ms_asm_pair_rows(arch, mir->function->blocks[partner], block);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      if (instrs[i] != MS_NO_ID)
        ms_pairing_add(&match->rows, mir->first_row[partner] + instrs[i],
                       assembly->first_row[b] + i);
  }
}

void ms_match_languages(MsMatch *match) {
  if (match->blocks.size[MS_BEFORE] == 0 || match->blocks.size[MS_AFTER] == 0)
    return;
  if (function_of(match, MS_BEFORE)->header->language == MS_LANGUAGE_IR)
    match_selection(match, MS_BEFORE);
  else if (function_of(match, MS_AFTER)->header->language == MS_LANGUAGE_IR)
    match_selection(match, MS_AFTER);
  else
    match_printing(match);
}
