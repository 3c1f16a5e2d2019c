#include "mir/ms-editor.h"

#include <string.h>

/* Instructions and blocks are doubly linked lists, threaded through tables indexed by identity. */
typedef struct {
  const MsInstr *instr; /* NULL while it is not in the function. */
  MsBlockId block;
  MsInstrId prev;
  MsInstrId next;
} InstrNode;

typedef struct {
  const MsBlock *block; /* NULL while it is not in the function. */
  MsBlockId prev;
  MsBlockId next;
  MsInstrId first;
  MsInstrId last;
  uint32_t n_instrs;
  bool stale; /* `block->instrs` is not the list any more. */
} BlockNode;

/* Taking an instruction out of a long list of uses would cost the list's length each time. So its
 * entries stay, and a reader drops them all in one sweep. */
typedef struct {
  MsOperandRef *refs;
  uint32_t *stamps; /* For each entry, its instruction's stamp when it was added. */
  uint32_t count;
  uint32_t capacity;
  bool has_dead;
} RefList;

typedef struct {
  RefList defs;
  RefList uses;
} RegRefs;

struct MsEditor {
  MsArena *arena;
  MsFunction *base;
  GArray *instrs; /* InstrNode */
  GArray *blocks; /* BlockNode */
  GArray *regs;   /* MsRegInfo */
  bool regs_changed;
  MsObjects objects;
  MsBlockId first_block;
  MsBlockId last_block;
  uint32_t n_blocks;
  uint64_t next_number; /* For a new register; 0 until one is asked for. */
  /* Made when definitions or uses are first asked for. */
  MsArena *ref_arena;
  GArray *refs;   /* RegRefs */
  GArray *stamps; /* By instruction: how often it has been taken out. */
};

#define AT(array, Type, index) (&g_array_index(array, Type, index))

static GArray *new_table(size_t element, uint32_t length) {
  GArray *table = g_array_sized_new(FALSE, TRUE, (guint)element, length);
  return g_array_set_size(table, length);
}

static void make_room(GArray *table, uint32_t index) {
  if (index >= table->len)
    g_array_set_size(table, index + 1);
}

static InstrNode *instr_node(const MsEditor *editor, MsInstrId id) {
  return AT(editor->instrs, InstrNode, id);
}

static BlockNode *block_node(const MsEditor *editor, MsBlockId id) {
  return AT(editor->blocks, BlockNode, id);
}

static MsRegInfo *reg_info(const MsEditor *editor, MsReg reg) {
  return AT(editor->regs, MsRegInfo, ms_reg_index(reg));
}

static RefList *ref_list(MsEditor *editor, MsReg reg, bool defs) {
  make_room(editor->refs, ms_reg_index(reg));
  RegRefs *refs = AT(editor->refs, RegRefs, ms_reg_index(reg));
  return defs ? &refs->defs : &refs->uses;
}

static uint32_t *stamp_of(MsEditor *editor, MsInstrId id) {
  make_room(editor->stamps, id);
  return AT(editor->stamps, uint32_t, id);
}

static void *regrow(MsArena *arena, const void *old, size_t used, size_t size) {
  void *grown = ms_arena_alloc(arena, size);
  return used ? memcpy(grown, old, used) : grown;
}

static void append_ref(MsArena *arena, RefList *list, MsOperandRef ref, uint32_t stamp) {
  if (list->count == list->capacity) {
    list->capacity = MAX(list->capacity * 2, 1);
    list->refs = regrow(arena, list->refs, list->count * sizeof ref, list->capacity * sizeof ref);
    list->stamps =
        regrow(arena, list->stamps, list->count * sizeof stamp, list->capacity * sizeof stamp);
  }
  list->refs[list->count] = ref;
  list->stamps[list->count++] = stamp;
}

static bool has_indexed_reg(const MsOperand *operand) {
  return operand->kind == MS_OPERAND_REG && ms_reg_has_index(operand->reg);
}

static void add_refs(MsEditor *editor, const MsInstr *instr) {
  uint32_t stamp = *stamp_of(editor, instr->id);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (has_indexed_reg(operand))
      append_ref(editor->ref_arena, ref_list(editor, operand->reg, ms_operand_is_def(operand)),
                 (MsOperandRef){instr, i}, stamp);
  }
}

static void drop_refs(MsEditor *editor, const MsInstr *instr) {
  ++*stamp_of(editor, instr->id);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (has_indexed_reg(operand))
      ref_list(editor, operand->reg, ms_operand_is_def(operand))->has_dead = true;
  }
}

static void build_refs(MsEditor *editor) {
  editor->ref_arena = ms_arena_new();
  editor->refs = new_table(sizeof(RegRefs), editor->regs->len);
  editor->stamps = new_table(sizeof(uint32_t), editor->instrs->len);
  for (MsBlockId block = editor->first_block; block != MS_NO_ID;
       block = block_node(editor, block)->next)
    for (const MsInstr *instr = ms_editor_first(editor, block); instr;
         instr = ms_editor_next(editor, instr))
      add_refs(editor, instr);
}

static const MsOperandRef *read_refs(MsEditor *editor, MsReg reg, bool defs, uint32_t *count) {
  if (!editor->refs)
    build_refs(editor);
  RefList *list = ref_list(editor, reg, defs);
  if (list->has_dead) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
      if (list->stamps[i] != *stamp_of(editor, list->refs[i].instr->id))
        continue;
      list->refs[kept] = list->refs[i];
      list->stamps[kept++] = list->stamps[i];
    }
    list->count = kept;
    list->has_dead = false;
  }
  *count = list->count;
  return list->refs;
}

const MsOperandRef *ms_editor_defs(MsEditor *editor, MsReg reg, uint32_t *count) {
  return read_refs(editor, reg, true, count);
}

const MsOperandRef *ms_editor_uses(MsEditor *editor, MsReg reg, uint32_t *count) {
  return read_refs(editor, reg, false, count);
}

const MsInstr *ms_editor_unique_def(MsEditor *editor, MsReg reg) {
  uint32_t count = 0;
  const MsOperandRef *defs = ms_editor_defs(editor, reg, &count);
  return count > 0 && defs[0].instr == defs[count - 1].instr ? defs[0].instr : NULL;
}

static void learn(MsEditor *editor, const char **known, const char *written) {
  if (written && g_strcmp0(*known, written) != 0) {
    *known = written;
    editor->regs_changed = true;
  }
}

/* The register table follows the operands, so that edits alone carry a function from one moment to
 * the next. */
static void learn_regs(MsEditor *editor, const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (!has_indexed_reg(operand))
      continue;
    make_room(editor->regs, ms_reg_index(operand->reg));
    MsRegInfo *info = reg_info(editor, operand->reg);
    learn(editor, &info->name, operand->text);
    learn(editor, &info->klass, operand->klass);
    learn(editor, &info->type, operand->type);
  }
}

static void link_instr(MsEditor *editor, const MsInstr *instr, MsPosition at) {
  make_room(editor->instrs, instr->id);
  BlockNode *block = block_node(editor, at.block);
  MsInstrId *link_back = at.next == MS_NO_ID ? &block->last : &instr_node(editor, at.next)->prev;
  MsInstrId prev = *link_back;
  *instr_node(editor, instr->id) = (InstrNode){instr, at.block, prev, at.next};
  *link_back = instr->id;
  *(prev == MS_NO_ID ? &block->first : &instr_node(editor, prev)->next) = instr->id;
  block->n_instrs++;
  block->stale = true;
}

static void unlink_instr(MsEditor *editor, MsInstrId id) {
  InstrNode *node = instr_node(editor, id);
  BlockNode *block = block_node(editor, node->block);
  *(node->prev == MS_NO_ID ? &block->first : &instr_node(editor, node->prev)->next) = node->next;
  *(node->next == MS_NO_ID ? &block->last : &instr_node(editor, node->next)->prev) = node->prev;
  node->instr = NULL;
  block->n_instrs--;
  block->stale = true;
}

static void change_instr(MsEditor *editor, const MsInstr *old, const MsInstr *new, MsPosition to) {
  if (old) {
    unlink_instr(editor, old->id);
    if (editor->refs)
      drop_refs(editor, old);
  }
  if (new) {
    link_instr(editor, new, to);
    if (new != old)
      learn_regs(editor, new);
    if (editor->refs)
      add_refs(editor, new);
  }
}

static void link_block(MsEditor *editor, const MsBlock *block, MsBlockId next) {
  make_room(editor->blocks, block->id);
  BlockNode *node = block_node(editor, block->id);
  MsBlockId *link_back = next == MS_NO_ID ? &editor->last_block : &block_node(editor, next)->prev;
  if (node->n_instrs == 0)
    node->first = node->last = MS_NO_ID;
  node->block = block;
  node->prev = *link_back;
  node->next = next;
  node->stale = true;
  *link_back = block->id;
  *(node->prev == MS_NO_ID ? &editor->first_block : &block_node(editor, node->prev)->next) =
      block->id;
  editor->n_blocks++;
}

static void unlink_block(MsEditor *editor, MsBlockId id) {
  BlockNode *node = block_node(editor, id);
  *(node->prev == MS_NO_ID ? &editor->first_block : &block_node(editor, node->prev)->next) =
      node->next;
  *(node->next == MS_NO_ID ? &editor->last_block : &block_node(editor, node->next)->prev) =
      node->prev;
  node->block = NULL;
  editor->n_blocks--;
}

static void change_block(MsEditor *editor, const MsBlock *old, const MsBlock *new, MsBlockId to) {
  if (old)
    unlink_block(editor, old->id);
  if (!new)
    return;
  link_block(editor, new, to);
  for (uint32_t i = 0; i < new->n_live_ins; i++) {
    const MsLiveIn *live_in = &new->live_ins[i];
    if (!ms_reg_has_index(live_in->reg))
      continue;
    make_room(editor->regs, ms_reg_index(live_in->reg));
    learn(editor, &reg_info(editor, live_in->reg)->name, live_in->name);
  }
}

void ms_editor_apply(MsEditor *editor, const MsEdit *edit) {
  if (edit->of_block)
    change_block(editor, edit->block.old, edit->block.new, edit->block.to);
  else
    change_instr(editor, edit->instr.old, edit->instr.new, edit->instr.to);
}

void ms_editor_revert(MsEditor *editor, const MsEdit *edit) {
  if (edit->of_block)
    change_block(editor, edit->block.new, edit->block.old, edit->block.from);
  else
    change_instr(editor, edit->instr.new, edit->instr.old, edit->instr.from);
}

void ms_editor_set_objects(MsEditor *editor, MsObjects objects) {
  editor->objects = objects;
}

MsEditor *ms_editor_new(MsFunction *function, MsArena *arena) {
  MsEditor *editor = g_new0(MsEditor, 1);
  ms_arena_borrow(arena, function->arena);
  editor->arena = ms_arena_ref(arena);
  editor->base = function;
  editor->objects = function->objects;
  editor->instrs = new_table(sizeof(InstrNode), function->n_instr_ids);
  editor->blocks = new_table(sizeof(BlockNode), function->n_block_ids);
  editor->regs = new_table(sizeof(MsRegInfo), 0);
  g_array_append_vals(editor->regs, function->regs, function->n_regs);
  editor->first_block = editor->last_block = MS_NO_ID;

  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    link_block(editor, block, MS_NO_ID);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      link_instr(editor, block->instrs[i], (MsPosition){block->id, MS_NO_ID});
    block_node(editor, block->id)->stale = false;
  }
  return editor;
}

void ms_editor_free(MsEditor *editor) {
  g_array_unref(editor->instrs);
  g_array_unref(editor->blocks);
  g_array_unref(editor->regs);
  g_clear_pointer(&editor->refs, g_array_unref);
  g_clear_pointer(&editor->stamps, g_array_unref);
  g_clear_pointer(&editor->ref_arena, ms_arena_unref);
  ms_arena_unref(editor->arena);
  g_free(editor);
}

static const MsBlock *snapshot_block(MsEditor *editor, const BlockNode *node) {
  if (!node->stale)
    return node->block;
  MsBlock *block = ms_arena_memdup(editor->arena, node->block, sizeof *block);
  const MsInstr **instrs = ms_arena_alloc(editor->arena, node->n_instrs * sizeof *instrs);
  block->instrs = instrs;
  block->n_instrs = node->n_instrs;
  for (MsInstrId id = node->first; id != MS_NO_ID; id = instr_node(editor, id)->next)
    *instrs++ = instr_node(editor, id)->instr;
  return block;
}

MsFunction *ms_editor_snapshot(MsEditor *editor) {
  MsArena *arena = editor->arena;
  MsFunction *function = ms_arena_memdup(arena, editor->base, sizeof *function);
  function->arena = arena;
  function->objects = editor->objects;
  function->n_blocks = editor->n_blocks;
  function->n_block_ids = editor->blocks->len;
  function->n_instr_ids = editor->instrs->len;
  if (editor->regs_changed) {
    function->n_regs = editor->regs->len;
    function->regs =
        ms_arena_memdup(arena, editor->regs->data, function->n_regs * sizeof(MsRegInfo));
  }
  const MsBlock **blocks = ms_arena_alloc(arena, editor->n_blocks * sizeof *blocks);
  function->blocks = blocks;
  for (MsBlockId id = editor->first_block; id != MS_NO_ID; id = block_node(editor, id)->next)
    *blocks++ = snapshot_block(editor, block_node(editor, id));
  ms_function_index_blocks(function);
  return ms_function_ref(function);
}

const MsInstr *ms_editor_instr(const MsEditor *editor, MsInstrId id) {
  return id < editor->instrs->len ? instr_node(editor, id)->instr : NULL;
}

MsPosition ms_editor_position(const MsEditor *editor, MsInstrId id) {
  const InstrNode *node = instr_node(editor, id);
  return (MsPosition){node->block, node->next};
}

const MsInstr *ms_editor_first(const MsEditor *editor, MsBlockId block) {
  return ms_editor_instr(editor, block_node(editor, block)->first);
}

const MsInstr *ms_editor_last(const MsEditor *editor, MsBlockId block) {
  return ms_editor_instr(editor, block_node(editor, block)->last);
}

const MsInstr *ms_editor_next(const MsEditor *editor, const MsInstr *instr) {
  return ms_editor_instr(editor, instr_node(editor, instr->id)->next);
}

const MsInstr *ms_editor_prev(const MsEditor *editor, const MsInstr *instr) {
  return ms_editor_instr(editor, instr_node(editor, instr->id)->prev);
}

const MsBlock *ms_editor_block(const MsEditor *editor, MsBlockId id) {
  return id < editor->blocks->len ? block_node(editor, id)->block : NULL;
}

MsBlockId ms_editor_next_block(const MsEditor *editor, MsBlockId id) {
  return block_node(editor, id)->next;
}

MsInstrId ms_editor_n_instr_ids(const MsEditor *editor) {
  return editor->instrs->len;
}

uint32_t ms_editor_n_regs(const MsEditor *editor) {
  return editor->regs->len;
}

const MsRegInfo *ms_editor_reg(const MsEditor *editor, MsReg reg) {
  return reg_info(editor, reg);
}

static uint64_t first_free_number(const MsEditor *editor) {
  uint64_t number = 0;
  for (uint32_t i = 0; i < editor->regs->len; i++) {
    const char *name = AT(editor->regs, MsRegInfo, i)->name;
    if (name && g_ascii_isdigit(name[0]))
      number = MAX(number, g_ascii_strtoull(name, NULL, 10) + 1);
  }
  return number;
}

MsReg ms_editor_new_reg(MsEditor *editor, const char *klass) {
  if (editor->next_number == 0)
    editor->next_number = first_free_number(editor);
  MsRegInfo info = {ms_arena_printf(editor->arena, "%" G_GUINT64_FORMAT, editor->next_number++),
                    klass, NULL};
  g_array_append_val(editor->regs, info);
  editor->regs_changed = true;
  return MS_REG_VIRTUAL | (editor->regs->len - 1);
}

void ms_editor_set_class(MsEditor *editor, MsReg reg, const char *klass) {
  learn(editor, &reg_info(editor, reg)->klass, klass);
}

MsOperand ms_editor_operand(const MsEditor *editor, MsReg reg, MsOperandFlags flags) {
  if (ms_reg_is_physical(reg))
    return ms_operand_physical(ms_target_arch(editor->base->target), reg, flags);
  MsOperand operand = {.kind = MS_OPERAND_REG, .flags = flags, .reg = reg, .text = "noreg"};
  if (reg == MS_NO_REG)
    return operand;
  const MsRegInfo *info = reg_info(editor, reg);
  operand.text = info->name;
  operand.type = info->type;
  operand.klass = (flags & MS_OPERAND_DEF) ? info->klass : NULL;
  return operand;
}
