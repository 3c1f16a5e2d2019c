#include "diff/ms-side.h"

#include "mir/body/ms-scanner.h"
#include "mir/ms-llt.h"

#include <string.h>

/* Where the number starts if `text` opens with `!12`, `#12` or `%word.12`; otherwise NULL. */
static const char *find_number(const char *text) {
  const char *at = text + 1;
  if (*text == '%') {
    while (g_ascii_islower(*at) || *at == '-')
      at++;
    if (*at++ != '.')
      return NULL;
  } else if (*text != '!' && *text != '#') {
    return NULL;
  }
  return g_ascii_isdigit(*at) ? at : NULL;
}

uint64_t ms_key_without_numbers(const char *text) {
  uint64_t key = 0;
  const char *start = text;
  const char *number = NULL;
  while (text && *text) {
    if (text == number) {
      text += strspn(text, "0123456789");
      continue;
    }
    text += ms_llt_scalar_prefix(start, text);
    if (*text == '%' || *text == '!' || *text == '#')
      number = find_number(text);
    key = ms_key_mix(key, (uint8_t)*text++);
  }
  return key;
}

static bool may_hold_numbers(const MsOperand *operand) {
  return operand->kind == MS_OPERAND_FRAME_INDEX || operand->kind == MS_OPERAND_CONSTANT_POOL ||
         operand->kind == MS_OPERAND_JUMP_TABLE || operand->kind == MS_OPERAND_METADATA ||
         operand->kind == MS_OPERAND_BLOCK_ADDRESS;
}

static const MsObject *constant_of(const MsSide *side, const MsOperand *operand) {
  return operand->kind == MS_OPERAND_CONSTANT_POOL
             ? ms_objects_find(side->function->objects, operand)
             : NULL;
}

/* A key for "%stack.3" in `%stack.3.x + 4`, or 0 if the operand is no such thing. */
static size_t symbol_spelling(const MsSide *side, const MsOperand *operand) {
  const char *number = may_hold_numbers(operand) ? find_number(operand->text) : NULL;
  if (!number || (operand->flags & MS_OPERAND_SPELT) || constant_of(side, operand))
    return 0;
  uint64_t kind = ms_key_mix(operand->kind, number - operand->text);
  return (size_t)ms_key_mix(kind, g_ascii_strtoull(number, NULL, 10)) | 1;
}

/* llc's own labels in assembly count the module's functions, or its labels: `.LCPI7_0`. */
static uint64_t key_of_spelt_symbol(const char *text) {
  static const char *const stems[] = {"LCPI", "LJTI", "Lpcrel_hi", "Lpost_getpc"};
  for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
    const char *stem = strstr(text, stems[i]), *number = stem ? stem + strlen(stems[i]) : NULL;
    if (stem)
      return ms_key_mix(ms_key_of_text(number + strspn(number, "0123456789")), i);
  }
  return ms_key_of_text(text);
}

uint64_t ms_key_of_place(const MsDebugLoc *loc) {
  uint64_t key = 0;
  for (; loc; loc = loc->inlined_at)
    key = ms_key_mix(ms_key_mix(key, loc->line), loc->column);
  return key;
}

uint64_t ms_operand_shape(const MsSide *side, const MsOperand *operand) {
  uint64_t key = operand->kind;
  if (operand->kind == MS_OPERAND_REG) {
    key = ms_key_mix(key, operand->flags & (MS_OPERAND_DEF | MS_OPERAND_IMPLICIT));
    if (!ms_reg_is_virtual(operand->reg))
      key ^= ms_key_of_text(operand->text);
    return operand->subreg ? ms_key_mix(key, ms_key_of_text(operand->subreg)) : key;
  }
  if (operand->target_flags)
    key ^= ms_key_of_text(operand->target_flags);
  /* Two spellings of a mask have no key in common, so masks are compared when rows are weighed. */
  if (operand->kind == MS_OPERAND_BLOCK || operand->kind == MS_OPERAND_REG_MASK)
    return key;
  if (operand->flags & MS_OPERAND_SPELT && operand->kind == MS_OPERAND_SYMBOL)
    return ms_key_mix(key, key_of_spelt_symbol(operand->text));
  const MsObject *constant = constant_of(side, operand);
  if (constant)
    key = ms_key_mix(key, ms_key_of_text(constant->plain_value));
  if (operand->kind == MS_OPERAND_FLOAT && operand->spelt_bits)
    return ms_key_mix(ms_key_mix(key, (uint8_t)operand->text[0]), (uint64_t)operand->imm);
  /* Inline asm numbers its register classes anew in each release, and names them in a comment. */
  if (operand->kind == MS_OPERAND_IMM && !(operand->text && strstr(operand->text, "reg")))
    return ms_key_mix(key, (uint64_t)operand->imm);
  return ms_key_mix(key, may_hold_numbers(operand) ? ms_key_without_numbers(operand->text)
                                                   : ms_key_of_text(operand->text));
}

uint32_t ms_side_name_of(const MsSide *side, const MsOperand *operand) {
  if (operand->kind == MS_OPERAND_REG)
    return ms_reg_is_virtual(operand->reg) ? ms_reg_index(operand->reg) : MS_NO_ID;
  size_t spelling = symbol_spelling(side, operand);
  return spelling ? GPOINTER_TO_UINT(g_hash_table_lookup(side->symbols, GSIZE_TO_POINTER(spelling)))
                  : MS_NO_ID;
}

static void note_register(MsSide *side, MsReg reg, const char *text, uint32_t def_row) {
  if (!ms_reg_has_index(reg))
    return;
  MsName *name = &g_array_index(side->names, MsName, ms_reg_index(reg));
  if (!name->spelling)
    name->spelling = ms_key_mix(ms_reg_is_virtual(reg), ms_key_of_text(text)) | 1;
  name->def_row = MIN(name->def_row, def_row);
}

static void note_symbol(MsSide *side, const MsOperand *operand) {
  size_t spelling = symbol_spelling(side, operand);
  if (!spelling || g_hash_table_contains(side->symbols, GSIZE_TO_POINTER(spelling)))
    return;
  MsName name = {spelling, MS_NO_ID, ms_objects_find(side->function->objects, operand)};
  g_hash_table_insert(side->symbols, GSIZE_TO_POINTER(spelling),
                      GUINT_TO_POINTER(side->names->len));
  g_array_append_val(side->names, name);
}

static bool is_flag(const char *word, size_t length) {
  MsSlice slice = {word, length};
  return ms_instr_flag_from_word(word, length) || ms_slice_is(slice, "fast") ||
         ms_slice_is(slice, "tail");
}

/* LLVM IR has its flags among its types. */
static uint64_t key_of_shape(const char *shape) {
  uint64_t key = 0;
  for (size_t length; *shape; shape += length + (shape[length] == ' ')) {
    length = strcspn(shape, " ");
    for (size_t i = is_flag(shape, length) ? length : 0; i < length; i++)
      key = ms_key_mix(key, (uint8_t)shape[i]);
  }
  return key;
}

static void add_row(MsSide *side, uint32_t block, const MsInstr *instr) {
  uint32_t row = side->n_rows++;
  uint64_t shape = instr->shape
                       ? ms_key_mix(ms_key_of_text(instr->opcode), key_of_shape(instr->shape))
                       : ms_key_of_text(instr->desc ? ms_opcode_name(instr->desc) : instr->opcode);
  for (uint32_t i = 0, count = ms_instr_n_printed(instr); i < count; i++) {
    const MsOperand *operand = &instr->operands[i];
    shape = ms_key_mix(shape, ms_operand_shape(side, operand));
    if (operand->kind == MS_OPERAND_REG)
      note_register(side, operand->reg, operand->text, ms_operand_is_def(operand) ? row : MS_NO_ID);
    else if (operand->kind > MS_OPERAND_BLOCK)
      note_symbol(side, operand);
  }
  side->instrs[row] = instr;
  side->block_of[row] = block;
  side->shapes[row] = shape;
}

void ms_side_init(MsSide *side, const MsFunction *function) {
  uint32_t n_rows = ms_function_count_instrs(function);
  *side = (MsSide){.function = function,
                   .instrs = g_new(const MsInstr *, n_rows + 1),
                   .block_of = g_new(uint32_t, n_rows + 1),
                   .first_row = g_new0(uint32_t, function->n_blocks + 1),
                   .shapes = g_new(uint64_t, n_rows + 1),
                   .names = g_array_new(false, false, sizeof(MsName)),
                   .symbols = g_hash_table_new(NULL, NULL),
                   .numbered_blocks = g_hash_table_new(NULL, NULL)};
  MsObjects objects = function->objects;
  bool has_tables = objects.count && objects.items[objects.count - 1].kind == MS_OBJECT_JUMP_TABLE;
  g_array_set_size(side->names, function->n_regs);
  for (uint32_t i = 0; i < function->n_regs; i++)
    g_array_index(side->names, MsName, i) = (MsName){0, MS_NO_ID};

  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    if (has_tables)
      g_hash_table_insert(side->numbered_blocks, GUINT_TO_POINTER(block->number), (void *)block);
    for (uint32_t i = 0; i < block->n_live_ins; i++)
      note_register(side, block->live_ins[i].reg, block->live_ins[i].name, MS_NO_ID);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      add_row(side, b, block->instrs[i]);
    side->first_row[b + 1] = side->n_rows;
  }
}

MsBlockId ms_side_numbered_block(const MsSide *side, uint32_t number) {
  const MsBlock *block = g_hash_table_lookup(side->numbered_blocks, GUINT_TO_POINTER(number));
  return block ? block->id : MS_NO_ID;
}

void ms_side_clear(MsSide *side) {
  g_hash_table_unref(side->numbered_blocks);
  g_free(side->instrs);
  g_free(side->block_of);
  g_free(side->first_row);
  g_free(side->shapes);
  g_array_unref(side->names);
  g_hash_table_unref(side->symbols);
}
