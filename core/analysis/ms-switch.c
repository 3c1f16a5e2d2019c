/* Machine code has only the table. Its first value is read off the range check ahead of the jump:
 * the register that is compared with the table's size is the switch's value less that one. */
#include "analysis/ms-switch.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  MOST_TABLES_TRIED = 64, /* For a jump that no longer names its table. */
  MOST_BLOCKS_BACK = 16,
  MOST_TEXT = 120,
};

/* By entry, the index of its successor; NULL unless every entry is a successor. */
static GArray *read_table(const MsObject *table, GHashTable *successors) {
  g_autoptr(GArray) entries = g_array_new(false, false, sizeof(uint32_t));
  for (const char *at = table->value; at && (at = strstr(at, "%bb.")); at++) {
    void *found = g_hash_table_lookup(
        successors, GUINT_TO_POINTER(g_ascii_strtoull(at + strlen("%bb."), NULL, 10)));
    if (!found)
      return NULL;
    g_array_append_vals(entries, &(uint32_t){GPOINTER_TO_UINT(found) - 1}, 1);
  }
  return entries->len > 0 ? g_steal_pointer(&entries) : NULL;
}

static GArray *find_table(const MsFunction *function, const MsBlock *block) {
  g_autoptr(GHashTable) successors = g_hash_table_new(NULL, NULL); /* From 1, by number. */
  for (uint32_t i = 0; i < block->n_successors; i++)
    g_hash_table_insert(
        successors,
        GUINT_TO_POINTER(ms_function_block(function, block->successors[i].block)->number),
        GUINT_TO_POINTER(i + 1));
  for (uint32_t i = block->n_instrs; i-- > 0;) {
    for (uint32_t k = 0; k < block->instrs[i]->n_operands; k++) {
      const MsObject *named = ms_objects_find(function->objects, &block->instrs[i]->operands[k]);
      GArray *entries =
          named && named->kind == MS_OBJECT_JUMP_TABLE ? read_table(named, successors) : NULL;
      if (entries)
        return entries;
    }
  }
  g_autoptr(GArray) only = NULL;
  const MsObject *objects = function->objects.items;
  uint32_t count = function->objects.count;
  for (uint32_t i = count; i-- > 0 && objects[i].kind == MS_OBJECT_JUMP_TABLE;) {
    g_autoptr(GArray) entries = read_table(&objects[i], successors);
    if ((entries && only) || count - i > MOST_TABLES_TRIED)
      return NULL;
    only = entries ? g_steal_pointer(&entries) : only;
  }
  return g_steal_pointer(&only);
}

/* The first value. */

static bool matches_any(const MsInstr *instr, const char *const *patterns) {
  while (*patterns && !g_pattern_match_simple(*patterns, instr->opcode))
    patterns++;
  return *patterns != NULL;
}

static const MsOperand *nth_of(const MsInstr *instr, bool is_immediate, uint32_t n) {
  for (const MsOperand *at = instr->operands; at < instr->operands + instr->n_operands; at++)
    if ((is_immediate ? at->kind == MS_OPERAND_IMM
                      : ms_operand_is_use(at) && at->reg != MS_NO_REG &&
                            !(at->flags & MS_OPERAND_IMPLICIT)) &&
        n-- == 0)
      return at;
  return NULL;
}

/* Moves `index` back to the instruction of the block that last defines `reg`, if there is one. */
static const MsInstr *find_definition(const MsArch *arch, const MsBlock *block, uint32_t *index,
                                      MsReg reg) {
  while (*index > 0) {
    const MsInstr *instr = block->instrs[--*index];
    for (const MsOperand *at = instr->operands; at < instr->operands + instr->n_operands; at++)
      if (ms_operand_is_def(at) &&
          (at->reg == reg || (ms_reg_is_physical(at->reg) && ms_reg_is_physical(reg) &&
                              ms_arch_registers_overlap(arch, at->reg, reg))))
        return instr;
  }
  return NULL;
}

/* Moves `index` to the comparison with the table's last index, and gives the register compared. */
static MsReg find_range_check(const MsArch *arch, const MsBlock *block, int64_t last,
                              uint32_t *index) {
  static const char *const with_immediate[] = {"CMP*ri*", "SUB*ri*", NULL};
  for (*index = block->n_instrs; *index > 0;) {
    const MsInstr *instr = block->instrs[--*index];
    const MsOperand *first = nth_of(instr, false, 0);
    const MsOperand *second = nth_of(instr, false, 1);
    const MsOperand *limit = matches_any(instr, with_immediate) ? nth_of(instr, true, 0) : NULL;
    if (first && limit && limit->imm == last)
      return first->reg;
    uint32_t earlier = *index;
    /* RISC-V compares two registers, of which one was just given the limit. */
    const MsInstr *constant =
        second && matches_any(instr, (const char *const[]){"BLTU", "BGEU", NULL})
            ? find_definition(arch, block, &earlier, first->reg)
            : NULL;
    limit = constant && g_str_equal(constant->opcode, "ADDI") ? nth_of(constant, true, 0) : NULL;
    if (limit && limit->imm == last)
      return second->reg;
  }
  return MS_NO_REG;
}

/* What the instruction adds to its one register, if that is all that it does. */
static bool find_addend(const MsInstr *instr, int64_t *addend) {
  bool subtracts = matches_any(instr, (const char *const[]){"SUB*ri*", "DEC*r", NULL});
  bool is_lea = g_str_has_prefix(instr->opcode, "LEA");
  const MsOperand *amount = nth_of(instr, true, is_lea);
  if (matches_any(instr, (const char *const[]){"INC*r", "DEC*r", NULL}))
    *addend = 1;
  else if (amount && !nth_of(instr, false, 1) &&
           (is_lea || subtracts ||
            matches_any(instr, (const char *const[]){"ADD*ri*", "ADDI", "ADDIW", NULL})))
    *addend = amount->imm;
  else
    return false;
  /* AArch64 may shift the amount. */
  const MsOperand *shift = is_lea ? NULL : nth_of(instr, true, 1);
  if (shift && shift->imm > 0 && shift->imm < 32)
    *addend = (int64_t)((uint64_t)*addend << shift->imm);
  *addend = subtracts ? (int64_t) - (uint64_t)*addend : *addend;
  return true;
}

/* Follows the checked register back through copies and added constants, as long as there is one way
 * to have come. */
static bool find_first_value(const MsFunction *function, const MsGraph *graph, uint32_t position,
                             uint32_t n_entries, int64_t *first) {
  static const char *const widening[] = {
      "COPY",   "KILL", "SUBREG_TO_REG", "MOV32rr", "MOV64rr", "MOVZX*rr*",
      "ANDWri", "ANDI", "UBFM?ri",       "ZEXT_H*", NULL};
  static const char *const sums[] = {"ADD*", "SUB*", "LEA*", NULL};
  const MsArch *arch = ms_target_arch(function->target);
  uint32_t index = 0;
  MsReg reg = find_range_check(arch, function->blocks[position], n_entries - 1, &index);
  *first = 0;
  for (uint32_t n_blocks = 0; reg != MS_NO_REG && n_blocks < MOST_BLOCKS_BACK;) {
    const MsInstr *definition = find_definition(arch, function->blocks[position], &index, reg);
    int64_t addend = 0;
    if (definition && nth_of(definition, false, 0) &&
        (matches_any(definition, widening) || find_addend(definition, &addend))) {
      reg = nth_of(definition, false, 0)->reg;
      *first = (int64_t)((uint64_t)*first - (uint64_t)addend);
    } else if (definition || position == 0) {
      /* A sum of two registers may hold the first value in either. */
      return !definition || !matches_any(definition, sums);
    } else if ((position = ms_graph_only_pred(graph, position)) != MS_NO_NODE) {
      index = function->blocks[position]->n_instrs;
      n_blocks++;
    } else {
      break;
    }
  }
  return false;
}

/* The texts. */

static void append_range(GString *text, int64_t from, int64_t to, bool are_values) {
  if (text->len > MOST_TEXT)
    return;
  g_string_append_printf(text, "%s%s%" G_GINT64_FORMAT, text->len ? ", " : "",
                         are_values ? "" : "[", from);
  if (to > from)
    g_string_append_printf(text, "%s%" G_GINT64_FORMAT, from < 0 ? "…" : "–", to);
  g_string_append(text, are_values ? "" : "]");
}

static char **finish_texts(GString **texts, uint32_t count) {
  char **cases = g_new0(char *, count + 1);
  for (uint32_t i = 0; i < count; i++)
    cases[i] = g_string_free(texts[i], false);
  g_free(texts);
  return cases;
}

static GString **new_texts(uint32_t count) {
  GString **texts = g_new(GString *, count);
  for (uint32_t i = 0; i < count; i++)
    texts[i] = g_string_new(NULL);
  return texts;
}

/* LLVM IR has each value in the switch, ahead of its block. The default block comes first. */
static char **read_ir_switch(const MsBlock *block, const MsInstr *instr) {
  GString **texts = new_texts(block->n_successors);
  g_autoptr(GHashTable) by_block = g_hash_table_new(NULL, NULL);
  for (uint32_t i = 1; i < block->n_successors; i++)
    g_hash_table_insert(by_block, GUINT_TO_POINTER(block->successors[i].block), texts[i]);
  const MsOperand *end = instr->operands + instr->n_operands;
  for (const MsOperand *value = instr->operands; value + 1 < end; value++) {
    GString *text = value->kind == MS_OPERAND_IMM && value[1].kind == MS_OPERAND_BLOCK
                        ? g_hash_table_lookup(by_block, GUINT_TO_POINTER(value[1].block))
                        : NULL;
    int64_t first = value->imm;
    while (text && value + 3 < end && value[2].kind == MS_OPERAND_IMM && value->imm < INT64_MAX &&
           value[2].imm == value->imm + 1 && value[3].block == value[1].block)
      value += 2;
    if (text)
      append_range(text, first, value->imm, true);
  }
  g_string_assign(texts[0], C_("switch", "default"));
  return finish_texts(texts, block->n_successors);
}

static char **read_ir_cases(const MsBlock *block) {
  const MsInstr *last =
      block->n_successors > 1 && block->n_instrs > 0 ? block->instrs[block->n_instrs - 1] : NULL;
  if (last && block->n_successors == 2 && g_str_equal(last->opcode, "br"))
    return g_strdupv((char **)(const char *[]){"true", "false", NULL});
  return last && g_str_equal(last->opcode, "switch") ? read_ir_switch(block, last) : NULL;
}

char **ms_switch_cases(const MsFunction *function, const MsGraph *graph, uint32_t position) {
  const MsBlock *block = function->blocks[position];
  if (function->header->language == MS_LANGUAGE_IR)
    return read_ir_cases(block);
  bool jumps = block->n_instrs > 0 &&
               ms_instr_is(block->instrs[block->n_instrs - 1], MS_OPCODE_INDIRECT_BRANCH);
  g_autoptr(GArray) entries = jumps ? find_table(function, block) : NULL;
  if (!entries)
    return NULL;
  uint32_t way_in = ms_graph_only_pred(graph, position);
  const MsBlock *check = way_in == MS_NO_NODE ? NULL : function->blocks[way_in];
  int64_t first = 0;
  bool are_values = check && check->n_successors == 2 &&
                    find_first_value(function, graph, way_in, entries->len, &first) &&
                    first > G_MININT32 && first < G_MAXINT32;

  GString **texts = new_texts(block->n_successors);
  const uint32_t *targets = &g_array_index(entries, uint32_t, 0);
  first = are_values ? first : 0;
  for (uint32_t start = 0, end = 1; start < entries->len; start = end++) {
    while (end < entries->len && targets[end] == targets[start])
      end++;
    append_range(texts[targets[start]], first + start, first + end - 1, are_values);
  }
  for (uint32_t i = 0; i < block->n_successors; i++)
    if (are_values && ms_block_edge_to(check, block->successors[i].block))
      g_string_assign(texts[i], C_("switch", "default"));
  return finish_texts(texts, block->n_successors);
}
