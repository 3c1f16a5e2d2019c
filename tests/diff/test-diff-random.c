/* Properties of the diff on seeded random functions, which are made and edited as plain lists and
 * then printed and read, so that nothing of the product is in the making. */
#include "ms-diff-check.h"

#include "diff/ms-text-diff.h"

typedef struct {
  uint32_t opcode;
  uint32_t def;
  uint32_t uses[2];
  uint32_t imm;
} Row;

typedef struct {
  uint32_t label;
  uint32_t n_targets;
  uint32_t targets[2];
  GArray *rows;
} Block;

typedef struct {
  GRand *rand;
  GArray *blocks;
  uint32_t n_names; /* Of registers and blocks alike. */
  uint32_t variety; /* How many kinds of row there are; 0 makes each one of a kind. */
} Program;

static uint32_t pick(Program *program, uint32_t count) {
  return g_rand_int_range(program->rand, 0, (int32_t)count);
}

static Block *block_at(const Program *program, uint32_t index) {
  return &g_array_index(program->blocks, Block, index);
}

static Block *pick_block(Program *program) {
  return block_at(program, pick(program, program->blocks->len));
}

static Row new_row(Program *program) {
  uint32_t def = program->n_names++;
  uint32_t kind = program->variety ? pick(program, program->variety) : def;
  return (Row){kind % 3, def, {def - pick(program, MIN(def, 6) + 1), pick(program, def + 1)}, kind};
}

static void program_init(Program *program, uint32_t seed, uint32_t n_blocks, uint32_t n_rows,
                         uint32_t variety) {
  *program = (Program){g_rand_new_with_seed(seed), g_array_new(false, false, sizeof(Block)),
                       n_blocks, variety};
  for (uint32_t b = 0; b < n_blocks; b++) {
    Block block = {b,
                   pick(program, 3),
                   {MIN(b + 1, n_blocks - 1), pick(program, n_blocks)},
                   g_array_new(false, false, sizeof(Row))};
    block.n_targets -= block.n_targets == 2 && block.targets[0] == block.targets[1];
    for (uint32_t i = 0; i < n_rows; i++) {
      Row row = new_row(program);
      g_array_append_val(block.rows, row);
    }
    g_array_append_val(program->blocks, block);
  }
}

static void program_clear(Program *program) {
  for (uint32_t b = 0; b < program->blocks->len; b++)
    g_array_unref(block_at(program, b)->rows);
  g_array_unref(program->blocks);
  g_rand_free(program->rand);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Program, program_clear)

static void print_block(GString *text, const Block *block, const uint32_t *names) {
  static const char *const opcodes[] = {"S_ADD_U32", "S_MUL_I32", "S_XOR_B32"};
  g_string_append_printf(text, "bb.%u:\nsuccessors:", names[block->label]);
  for (uint32_t i = 0; i < block->n_targets; i++)
    g_string_append_printf(text, "%s %%bb.%u", i ? "," : "", names[block->targets[i]]);
  g_string_append_c(text, '\n');
  for (uint32_t i = 0; i < block->rows->len; i++) {
    const Row *row = &g_array_index(block->rows, Row, i);
    g_string_append_printf(text, "%%%u:sreg_32 = %s %%%u, %%%u, %u, %%stack.%u\n", names[row->def],
                           opcodes[row->opcode], names[row->uses[0]], names[row->uses[1]], row->imm,
                           names[row->imm % 2]);
  }
  for (uint32_t i = block->n_targets; i-- > 0;)
    g_string_append_printf(text, "%s %%bb.%u\n", i ? "S_CBRANCH_SCC1" : "S_BRANCH",
                           names[block->targets[i]]);
}

static MsFunction *read_program(Program *program, bool renumber) {
  g_autofree uint32_t *names = g_new0(uint32_t, program->n_names + 2);
  for (uint32_t i = 0; i < program->n_names + 2; i++) {
    uint32_t other = renumber ? pick(program, i + 1) : i;
    names[i] = names[other];
    names[other] = i;
  }
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t b = 0; b < program->blocks->len; b++)
    print_block(text, block_at(program, b), names);
  return ms_test_read_body(text->str, "gfx900");
}

/* Edits. */

static void add_row(Program *program) {
  GArray *rows = pick_block(program)->rows;
  Row row = new_row(program);
  g_array_insert_val(rows, pick(program, rows->len + 1), row);
}

static bool take_row(Program *program, Row *row) {
  GArray *rows = pick_block(program)->rows;
  if (rows->len == 0)
    return false;
  uint32_t index = pick(program, rows->len);
  *row = g_array_index(rows, Row, index);
  g_array_remove_index(rows, index);
  return true;
}

static void remove_row(Program *program) {
  Row row;
  take_row(program, &row);
}

static void move_row(Program *program) {
  Row row;
  GArray *rows = pick_block(program)->rows;
  if (take_row(program, &row))
    g_array_insert_val(rows, pick(program, rows->len + 1), row);
}

static void change_use(Program *program) {
  GArray *rows = pick_block(program)->rows;
  if (rows->len > 0) {
    Row *row = &g_array_index(rows, Row, pick(program, rows->len));
    row->uses[0] = row->uses[0] == row->def ? row->def - 1 : row->def;
  }
}

static void split_block(Program *program) {
  uint32_t index = pick(program, program->blocks->len);
  Block *head = block_at(program, index);
  uint32_t cut = pick(program, head->rows->len + 1);
  Block tail = *head;
  tail.label = program->n_names++;
  tail.rows = g_array_copy(head->rows);
  g_array_remove_range(tail.rows, 0, cut);
  *head = (Block){head->label, 1, {tail.label}, g_array_set_size(head->rows, cut)};
  g_array_insert_val(program->blocks, index + 1, tail);
}

static void move_block(Program *program) {
  uint32_t index = pick(program, program->blocks->len);
  Block block = *block_at(program, index);
  g_array_remove_index(program->blocks, index);
  g_array_insert_val(program->blocks, pick(program, program->blocks->len + 1), block);
}

static void remove_block(Program *program) {
  uint32_t index = pick(program, program->blocks->len);
  Block doomed = *block_at(program, index);
  if (program->blocks->len == 1)
    return;
  g_array_remove_index(program->blocks, index);
  if (pick(program, 2))
    g_array_append_vals(pick_block(program)->rows, doomed.rows->data, doomed.rows->len);
  g_array_unref(doomed.rows);
  for (uint32_t b = 0; b < program->blocks->len; b++) {
    Block *block = block_at(program, b);
    for (uint32_t i = block->n_targets; i-- > 0;)
      if (block->targets[i] == doomed.label)
        block->n_targets = i;
  }
}

static void (*const edits[])(Program *) = {add_row,    remove_row,  move_row,    change_use,
                                           move_block, split_block, remove_block};
enum {
  N_ROW_EDITS = 4,
  N_SMALL_EDITS = 5,
};

static uint32_t count_rounds(void) {
  return g_test_thorough() ? 20000 : 400;
}

static void test_renumbering_is_no_change(void) {
  for (uint32_t seed = 0; seed < count_rounds(); seed++) {
    g_auto(Program) program;
    program_init(&program, seed, 1 + seed % 12, seed % 7, seed % 4);
    g_autoptr(MsFunction) before = read_program(&program, true);
    g_autoptr(MsFunction) after = read_program(&program, true);
    g_autoptr(MsStage) stage = ms_check_diff(before, after);
    g_assert_false(ms_stage_changes(stage));
  }
}

static void test_any_diff_applies(void) {
  for (uint32_t seed = 0; seed < count_rounds(); seed++) {
    g_auto(Program) program;
    program_init(&program, seed, 1 + seed % 12, seed % 7, seed % 4);
    g_autoptr(MsFunction) before = read_program(&program, false);
    for (uint32_t i = pick(&program, 30); i-- > 0;)
      edits[pick(&program, G_N_ELEMENTS(edits))](&program);
    g_autoptr(MsFunction) after = read_program(&program, pick(&program, 2));
    ms_stage_unref(ms_check_diff(before, after));
  }
}

/* The size of the diff for `n_edits` of the first `n_kinds` kinds. */
static uint32_t measure_edits(Program *program, uint32_t n_edits, uint32_t n_kinds, bool renumber) {
  g_autoptr(MsFunction) before = read_program(program, false);
  for (uint32_t i = 0; i < n_edits; i++)
    edits[pick(program, n_kinds)](program);
  g_autoptr(MsFunction) after = read_program(program, renumber);
  g_autoptr(MsStage) stage = ms_check_diff(before, after);
  return ms_counts_size(stage->counts, true);
}

static void test_finds_seeded_edits(const void *renumber) {
  uint32_t n_longer = 0;
  for (uint32_t seed = 0; seed < count_rounds(); seed++) {
    g_auto(Program) program;
    uint32_t n_edits = 1 + seed % 5;
    program_init(&program, seed, 1 + seed % 12, 8, seed % 2 ? 0 : 20);
    n_longer += measure_edits(&program, n_edits, N_SMALL_EDITS, renumber) > n_edits;
  }
  g_test_message("%u of %u diffs are longer than their edits", n_longer, count_rounds());
  g_assert_cmpuint(n_longer, <=, count_rounds() / 10);
}

static void test_large(const void *renumber) {
  static const uint32_t sizes[][2] = {{1, 50000}, {10000, 3}};
  uint32_t shrink = g_test_thorough() ? 1 : 5;
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_auto(Program) program;
    program_init(&program, 1, MAX(sizes[i][0] / shrink, 1), MAX(sizes[i][1] / shrink, 3), 1 + i);
    uint32_t size = measure_edits(&program, 20, N_ROW_EDITS, renumber);
    g_test_message("20 edits to %u blocks give a diff of size %u", program.blocks->len, size);
    g_assert_cmpuint(size, <=, renumber ? 200 : 20);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/diff/renumbering-is-no-change", test_renumbering_is_no_change);
  g_test_add_func("/diff/any-diff-applies", test_any_diff_applies);
  g_test_add_data_func("/diff/finds-seeded-edits", NULL, test_finds_seeded_edits);
  g_test_add_data_func("/diff/finds-seeded-edits-renumbered", "", test_finds_seeded_edits);
  g_test_add_data_func("/diff/large", NULL, test_large);
  g_test_add_data_func("/diff/large-renumbered", "", test_large);
  return g_test_run();
}
