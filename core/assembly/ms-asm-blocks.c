/* The second round: labels and branches cut the rows into blocks. */
#include "assembly/ms-asm-private.h"

enum {
  MAX_LABEL_BYTES = 512
};

/* An operand that names a label. */
typedef struct {
  MsOperand *operand;
  MsAsmLabel *label;
} Reference;

static MsAsmLabel *label_at(const MsAsmReader *reader, uint32_t index) {
  return &g_array_index(reader->labels, MsAsmLabel, index);
}

static MsAsmLabel *find_label(const MsAsmReader *reader, const char *name) {
  uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(reader->places, name));
  return place ? label_at(reader, place - 1) : NULL;
}

MsAsmLabel *ms_asm_reader_label(const MsAsmReader *reader, MsSlice name) {
  char key[MAX_LABEL_BYTES];
  if (name.length >= sizeof key)
    return NULL;
  memcpy(key, name.start, name.length);
  key[name.length] = '\0';
  return find_label(reader, key);
}

static void note_reference(const MsInstr *row, MsOperand *operand, MsAsmLabel *label,
                           GArray *references) {
  bool jumps = !row->desc || ms_instr_is(row, MS_OPCODE_BRANCH);
  label->is_target |= jumps;
  label->is_taken |= !jumps;
  g_array_append_vals(references, &(Reference){operand, label}, 1);
}

/* `1b` is the nearest `1:` before, and `1f` the nearest after. One sweep finds each kind. */
static void find_numeric_references(const MsAsmReader *reader, bool forward, GArray *references) {
  g_autoptr(GHashTable) nearest = g_hash_table_new(NULL, NULL);
  uint32_t n_rows = reader->rows->len, n_labels = reader->labels->len, n_passed = 0, number;
  for (uint32_t step = 0; step < n_rows; step++) {
    uint32_t r = forward ? n_rows - 1 - step : step;
    for (; n_passed < n_labels; n_passed++) {
      MsAsmLabel *label = label_at(reader, forward ? n_labels - 1 - n_passed : n_passed);
      if ((label->row > r) != forward)
        break;
      MsSlice name = {label->name, label->name ? strlen(label->name) : 0};
      if (label->name && ms_asm_take_number(&name, &number) && name.length == 0)
        g_hash_table_insert(nearest, GUINT_TO_POINTER(number), label);
    }
    MsInstr *row = reader->rows->pdata[r];
    for (uint32_t i = 0; g_hash_table_size(nearest) > 0 && i < row->n_operands; i++) {
      MsOperand *operand = &row->operands[i];
      MsSlice name = {operand->text, strlen(operand->text)};
      MsAsmLabel *label = NULL;
      if (ms_asm_take_number(&name, &number) && ms_slice_is(name, forward ? "f" : "b"))
        label = g_hash_table_lookup(nearest, GUINT_TO_POINTER(number));
      if (label)
        note_reference(row, operand, label, references);
    }
  }
}

/* Where a tail call is spelt as a jump, the mnemonic has the flags of both. */
static bool is_call(const MsInstr *row) {
  return ms_instr_is(row, MS_OPCODE_CALL) && !ms_instr_is(row, MS_OPCODE_BRANCH);
}

static GArray *find_references(const MsAsmReader *reader) {
  GArray *references = g_array_new(false, false, sizeof(Reference));
  for (uint32_t r = 0; r < reader->rows->len; r++) {
    MsInstr *row = reader->rows->pdata[r];
    for (MsOperand *operand = row->operands; operand < row->operands + row->n_operands; operand++) {
      if (operand->kind != MS_OPERAND_SYMBOL || is_call(row) || ms_instr_is(row, MS_OPCODE_META))
        continue;
      MsAsmLabel *label = find_label(reader, operand->text);
      if (!label && *operand->text == '$')
        label = find_label(reader, operand->text + 1);
      if (label)
        note_reference(row, operand, label, references);
    }
  }
  find_numeric_references(reader, false, references);
  find_numeric_references(reader, true, references);
  return references;
}

/* The entries of a jump table, and landing pads, but not the ranges of the calls that throw. */
static void mark_tabled_labels(const MsAsmReader *reader) {
  for (uint32_t i = 0; i < reader->data->len; i++) {
    MsAsmLabel *label =
        ms_asm_reader_label(reader, g_array_index(reader->data, MsAsmDatum, i).first);
    if (label && !strstr(label->name, "LEH") && !strstr(label->name, "tmp") &&
        !strstr(label->name, "func_"))
      label->is_target = true;
  }
}

/* gcc prints `.L7` only if something names it, such as a table at the end of the file. */
static void mark_labels_named_elsewhere(const MsAsmReader *reader) {
  for (uint32_t i = 0; i < reader->labels->len && !reader->is_numbered; i++) {
    MsAsmLabel *label = label_at(reader, i);
    const char *digits = label->name && g_str_has_prefix(label->name, ".L") ? label->name + 2 : "";
    if (!label->is_target && label->row < reader->rows->len && *digits &&
        !digits[strspn(digits, "0123456789")])
      label->is_target = label->is_taken = true;
  }
}

typedef struct {
  MsAsmReader *reader;
  GPtrArray *blocks;
  MsBlock *block;   /* The open one. */
  bool has_code;    /* It has a row that is no note. */
  bool has_ended;   /* It has a branch, so an instruction starts another. */
  bool is_numbered; /* By llc. */
} Cutter;

static void open_block(Cutter *cutter, uint32_t line) {
  MsAsmReader *reader = cutter->reader;
  cutter->block = ms_arena_new0(reader->arena, MsBlock, 1);
  *cutter->block = (MsBlock){.id = cutter->blocks->len, .number = MS_NO_ID, .line = line};
  cutter->has_code = cutter->has_ended = cutter->is_numbered = false;
  g_ptr_array_add(cutter->blocks, cutter->block);
}

/* Labels that follow one another share a block. What precedes the first of llc's marks, such as
 * PowerPC's global entry, belongs to the first block. */
static void pass_label(Cutter *cutter, MsAsmLabel *label) {
  bool is_marked = label->number != MS_NO_ID;
  bool cuts = is_marked || label->starts_part || (label->is_target && !cutter->reader->is_numbered);
  bool is_taken = cutter->reader->is_numbered
                      ? cutter->is_numbered
                      : cutter->has_code || (is_marked && cutter->is_numbered);
  if (cuts && (!cutter->block || is_taken))
    open_block(cutter, label->line);
  cutter->is_numbered |= label->starts_part && cutter->reader->is_numbered;
  if (is_marked) {
    cutter->block->number = label->number;
    cutter->block->ir_name = label->ir_name;
    cutter->is_numbered = true;
  } else if (cuts && !cutter->block->ir_name) {
    cutter->block->ir_name = label->name + (*label->name == '.');
  }
  /* In printed text, a block's other names follow its head, and have no line. */
  label->is_at_head = cuts || (cutter->block && label->line == 0);
  label->block = label->is_at_head ? cutter->block->id : MS_NO_ID;
}

static void pass_row(Cutter *cutter, const MsInstr *row) {
  bool is_code = !ms_instr_is(row, MS_OPCODE_META);
  /* A conditional branch and the jump that follows it end one block, as in MIR. */
  bool is_second_branch =
      cutter->block && cutter->block->n_instrs > 0 && ms_instr_is(row, MS_OPCODE_BRANCH) &&
      ms_instr_is(row, MS_OPCODE_BARRIER) && !ms_instr_is(row, MS_OPCODE_INDIRECT_BRANCH) &&
      !ms_instr_is(cutter->reader->rows->pdata[row->id - 1], MS_OPCODE_BARRIER);
  if (!cutter->block || (is_code && cutter->has_ended && !is_second_branch))
    open_block(cutter, row->line);
  cutter->block->n_instrs++;
  cutter->has_code |= is_code;
  bool is_jump = ms_instr_is(row, MS_OPCODE_BRANCH | MS_OPCODE_BARRIER | MS_OPCODE_RETURN);
  for (uint32_t i = 0; !row->desc && i < row->n_operands; i++)
    is_jump |= row->operands[i].kind == MS_OPERAND_SYMBOL &&
               find_label(cutter->reader, row->operands[i].text);
  cutter->has_ended |= is_jump && !cutter->reader->is_numbered;
}

static void cut(Cutter *cutter) {
  const MsAsmReader *reader = cutter->reader;
  uint32_t next = 0, n_placed = 0;
  for (uint32_t r = 0; r <= reader->rows->len; r++) {
    for (; next < reader->labels->len && label_at(reader, next)->row == r; next++)
      pass_label(cutter, label_at(reader, next));
    if (r == reader->rows->len)
      break;
    bool had_code = cutter->has_code;
    const MsBlock *previous = cutter->block;
    pass_row(cutter, reader->rows->pdata[r]);
    if (ms_instr_is(reader->rows->pdata[r], MS_OPCODE_META) && reader->text->keeps_every_line)
      continue;
    /* Any other label is in the block of the row that follows it. */
    for (; n_placed < next; n_placed++) {
      MsAsmLabel *label = label_at(reader, n_placed);
      if (label->block == MS_NO_ID) {
        label->block = cutter->block->id;
        label->is_at_head = !had_code || cutter->block != previous;
      }
    }
  }
}

/* llc's numbers stay. Any other block gets the lowest that is free after its predecessor's. */
static void name_blocks(MsAsmReader *reader) {
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  for (uint32_t b = 0; b < reader->n_blocks; b++)
    if (!g_hash_table_add(taken, GUINT_TO_POINTER(reader->blocks[b]->number)))
      reader->blocks[b]->number = MS_NO_ID;
  uint32_t next = 0, first_row = 0;
  for (uint32_t b = 0; b < reader->n_blocks; b++) {
    MsBlock *block = reader->blocks[b];
    while (block->number == MS_NO_ID && g_hash_table_contains(taken, GUINT_TO_POINTER(next)))
      next++;
    if (block->number == MS_NO_ID)
      block->number = next++;
    block->label = ms_arena_printf(reader->arena, "bb.%u", block->number);
    block->instrs = ms_arena_alloc(reader->arena, block->n_instrs * sizeof(MsInstr *));
    for (uint32_t i = 0; i < block->n_instrs; i++)
      ((const MsInstr **)block->instrs)[i] = reader->rows->pdata[first_row++];
  }
}

void ms_asm_make_blocks(MsAsmReader *reader) {
  g_autoptr(GArray) references = find_references(reader);
  mark_tabled_labels(reader);
  mark_labels_named_elsewhere(reader);
  g_autoptr(GPtrArray) blocks = g_ptr_array_new();
  cut(&(Cutter){.reader = reader, .blocks = blocks});
  reader->n_blocks = blocks->len;
  reader->blocks = ms_arena_memdup(reader->arena, blocks->pdata, blocks->len * sizeof(MsBlock *));
  name_blocks(reader);
  for (uint32_t i = 0; i < references->len; i++) {
    Reference reference = g_array_index(references, Reference, i);
    if (reference.label->block == MS_NO_ID || !reference.label->is_at_head ||
        strstr(reference.label->name, "pcrel_hi"))
      continue;
    reference.operand->kind = MS_OPERAND_BLOCK;
    reference.operand->block = reference.label->block;
  }
}
