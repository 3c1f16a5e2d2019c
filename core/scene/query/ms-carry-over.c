#include "scene/query/ms-carry-over.h"

bool ms_is_read_anew(const MsStage *old, const MsStage *new) {
  const char *was = old->before->header->document;
  const char *is = new->before->header->document;
  return was && is && was != is;
}

static const MsBlock *find_block(const MsFunction *function, const MsBlock *old) {
  for (uint32_t i = 0; old && i < function->n_blocks; i++)
    if (function->blocks[i]->number == old->number)
      return function->blocks[i];
  return NULL;
}

static MsBlockId carry_block(MsBlockId id, const MsStage *old, const MsStage *new) {
  const MsBlock *block = find_block(new->before, ms_function_block(old->before, id));
  return block ? block->id : MS_NO_ID;
}

/* Of several instructions that read alike, the third stays the third. */
static const MsInstr *find_instr(const MsBlock *old, MsInstrId id, const MsBlock *new) {
  uint32_t index = 0;
  while (index < old->n_instrs && old->instrs[index]->id != id)
    index++;
  if (index == old->n_instrs)
    return NULL;
  uint32_t n_alike = 0;
  for (uint32_t i = 0; i <= index; i++)
    n_alike += ms_instr_equal(old->instrs[i], old->instrs[index]);
  const MsInstr *found = NULL;
  for (uint32_t i = 0; i < new->n_instrs &&n_alike > 0; i++) {
    if (ms_instr_equal(new->instrs[i], old->instrs[index])) {
      found = new->instrs[i];
      n_alike--;
    }
  }
  return found;
}

static MsElement carry_instr(MsElement element, const MsFunction *old, const MsFunction *new) {
  const MsBlock *was = ms_function_block(old, element.block);
  const MsBlock *is = find_block(new, was);
  const MsInstr *instr = is ? find_instr(was, element.instr, is) : NULL;
  if (!instr)
    return (MsElement){0};
  return element.kind == MS_ELEMENT_OPERAND && element.operand < instr->n_operands
             ? ms_element_operand(is->id, instr, element.operand)
             : ms_element_instr(is->id, instr->id);
}

MsElement ms_element_carry_over(MsElement element, const MsStage *old, const MsStage *new) {
  MsBlockId block = element.kind ? carry_block(element.block, old, new) : MS_NO_ID;
  if (block == MS_NO_ID)
    return (MsElement){0};
  MsElement found = {0};
  if (ms_element_has_instr(element))
    found = carry_instr(element, old->before, new->before);
  if (ms_element_has_instr(element) && !found.kind)
    found = carry_instr(element, old->after, new->after);
  if (element.kind == MS_ELEMENT_EDGE && carry_block(element.to, old, new) != MS_NO_ID)
    found = ms_element_edge(block, carry_block(element.to, old, new));
  return found.kind ? found : ms_element_block(block);
}

MsBlockSet ms_block_set_carry_over(MsArena *arena, MsBlockSet set, const MsStage *old,
                                   const MsStage *new) {
  MsBlockId *ids = ms_arena_new0(arena, MsBlockId, set.count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < set.count; i++) {
    ids[count] = carry_block(set.ids[i], old, new);
    count += ids[count] != MS_NO_ID;
  }
  return (MsBlockSet){count, ids};
}
