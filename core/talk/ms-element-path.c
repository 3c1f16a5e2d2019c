#include "talk/ms-element-path.h"

#include <string.h>

typedef struct {
  const MsInstr *instr; /* NULL if the stage never has this identity. */
  MsBlockId block;
  uint32_t row;   /* From 1; 0 if it is neither in the input nor in the result. */
  bool in_result; /* Whether `block` and `row` are those of the result. */
} Home;

struct MsElementPaths {
  MsStage *stage;
  Home *homes; /* By instruction. */
  uint32_t n_homes;
  bool forgets_removed;
  GHashTable *blocks[2]; /* From a label to a block: of the input, and of the result. */
  GHashTable *regs;      /* From the name of one of the result's registers to its MsRegInfo. */
};

static void index_function(MsElementPaths *paths, const MsFunction *function, bool is_result) {
  paths->blocks[is_result] = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    g_hash_table_insert(paths->blocks[is_result], (char *)block->label, (MsBlock *)block);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      paths->homes[block->instrs[i]->id] = (Home){block->instrs[i], block->id, i + 1, is_result};
  }
}

MsElementPaths *ms_element_paths_new(MsStage *stage) {
  MsElementPaths *paths = g_new0(MsElementPaths, 1);
  paths->stage = ms_stage_ref(stage);
  paths->n_homes = MAX(stage->before->n_instr_ids, stage->after->n_instr_ids);
  paths->homes = g_new0(Home, paths->n_homes + 1);
  /* Each overrides the one before: the input gives the plainest names. */
  for (const MsEdit *edit = stage->edits; stage->n_edits && edit < stage->edits + stage->n_edits;
       edit++)
    if (!edit->of_block && edit->instr.new)
      paths->homes[edit->instr.new->id] = (Home){edit->instr.new, edit->instr.to.block};
  index_function(paths, stage->after, true);
  index_function(paths, stage->before, false);
  paths->regs = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < stage->after->n_regs; i++)
    if (stage->after->regs[i].name)
      g_hash_table_insert(paths->regs, (char *)stage->after->regs[i].name,
                          (void *)&stage->after->regs[i]);
  return paths;
}

void ms_element_paths_free(MsElementPaths *paths) {
  g_hash_table_unref(paths->blocks[0]);
  g_hash_table_unref(paths->blocks[1]);
  g_hash_table_unref(paths->regs);
  g_free(paths->homes);
  ms_stage_unref(paths->stage);
  g_free(paths);
}

void ms_element_paths_forget_removed(MsElementPaths *paths) {
  paths->forgets_removed = true;
}

const MsInstr *ms_element_paths_instr(const MsElementPaths *paths, MsInstrId id) {
  return id < paths->n_homes ? paths->homes[id].instr : NULL;
}

static char *spell_block(const MsElementPaths *paths, MsBlockId id, bool in_result) {
  const MsBlock *block = in_result ? NULL : ms_function_block(paths->stage->before, id);
  if (block)
    return g_strdup(block->label);
  block = ms_function_block(paths->stage->after, id);
  return block ? g_strconcat(block->label, "'", NULL) : NULL;
}

static char *spell_instr(const MsElementPaths *paths, MsInstrId id) {
  if (!ms_element_paths_instr(paths, id))
    return NULL;
  const Home *home = &paths->homes[id];
  if (home->row == 0)
    return g_strdup_printf("new:%u", id - paths->stage->before->n_instr_ids + 1);
  g_autofree char *block = spell_block(paths, home->block, home->in_result);
  return g_strdup_printf("%s:%u", block, home->row);
}

char *ms_element_paths_spell(const MsElementPaths *paths, MsElement element) {
  g_autofree char *first = ms_element_has_instr(element) ? spell_instr(paths, element.instr)
                                                         : spell_block(paths, element.block, false);
  if (!first || element.kind == MS_ELEMENT_NONE)
    return NULL;
  if (element.kind == MS_ELEMENT_OPERAND &&
      element.operand < paths->homes[element.instr].instr->n_operands)
    return g_strdup_printf("%s:%u", first, element.operand + 1);
  if (element.kind != MS_ELEMENT_EDGE)
    return g_steal_pointer(&first);
  g_autofree char *second = spell_block(paths, element.to, false);
  return second ? g_strconcat(first, " -> ", second, NULL) : NULL;
}

static const MsBlock *read_block(const MsElementPaths *paths, const char *text) {
  bool in_result = g_str_has_suffix(text, "'");
  g_autofree char *label = g_strndup(text, strlen(text) - in_result);
  return g_hash_table_lookup(paths->blocks[in_result], label);
}

/* A number from 1 to `count`, as an index. */
static bool read_index(const char *text, uint32_t count, uint32_t *index) {
  guint64 number = 0;
  if (count == 0 || !g_ascii_string_to_unsigned(text, 10, 1, count, &number, NULL))
    return false;
  *index = (uint32_t)number - 1;
  return true;
}

static const MsInstr *read_instr(const MsElementPaths *paths, const char *where, const char *row) {
  uint32_t index = 0;
  uint32_t n_old = paths->stage->before->n_instr_ids;
  if (g_str_equal(where, "new"))
    return !paths->forgets_removed && read_index(row, paths->n_homes - n_old, &index)
               ? paths->homes[n_old + index].instr
               : NULL;
  const MsBlock *block = read_block(paths, where);
  return block && read_index(row, block->n_instrs, &index) ? block->instrs[index] : NULL;
}

MsElement ms_element_paths_read(const MsElementPaths *paths, const char *text) {
  bool is_edge = strstr(text, " -> ") != NULL;
  g_auto(GStrv) parts = g_strsplit(text, is_edge ? " -> " : ":", is_edge ? 2 : 3);
  if (!parts[0])
    return (MsElement){0};
  if (is_edge || !parts[1]) {
    const MsBlock *from = read_block(paths, parts[0]);
    const MsBlock *to = is_edge ? read_block(paths, parts[1]) : from;
    if (!from || !to)
      return (MsElement){0};
    return is_edge ? ms_element_edge(from->id, to->id) : ms_element_block(from->id);
  }
  const MsInstr *instr = read_instr(paths, parts[0], parts[1]);
  uint32_t operand = 0;
  if (!instr || (parts[2] && !read_index(parts[2], instr->n_operands, &operand)))
    return (MsElement){0};
  MsBlockId block = paths->homes[instr->id].block;
  return parts[2] ? ms_element_operand(block, instr, operand) : ms_element_instr(block, instr->id);
}

char *ms_element_paths_spell_reg(const MsElementPaths *paths, MsReg reg) {
  const MsFunction *function = paths->stage->after;
  if (ms_reg_is_physical(reg))
    return g_strconcat("$", ms_arch_register_name(ms_target_arch(function->target), reg), NULL);
  if (reg == MS_NO_REG || ms_reg_index(reg) >= function->n_regs)
    return NULL;
  return g_strconcat(ms_reg_is_virtual(reg) ? "%" : "$", function->regs[ms_reg_index(reg)].name,
                     NULL);
}

MsReg ms_element_paths_read_reg(const MsElementPaths *paths, const char *text) {
  const MsFunction *function = paths->stage->after;
  if (text[0] != '$' && text[0] != '%')
    return MS_NO_REG;
  const char *name = text + 1;
  MsReg reg = text[0] == '$'
                  ? ms_arch_find_register(ms_target_arch(function->target), name, strlen(name))
                  : MS_NO_REG;
  const MsRegInfo *info = reg == MS_NO_REG ? g_hash_table_lookup(paths->regs, name) : NULL;
  if (info)
    reg = (text[0] == '%' ? MS_REG_VIRTUAL : MS_REG_FOREIGN) | (uint32_t)(info - function->regs);
  return reg;
}
