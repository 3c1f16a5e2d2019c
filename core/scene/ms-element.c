#include "scene/ms-element.h"

bool ms_element_equal(MsElement a, MsElement b) {
  if (a.kind != b.kind)
    return false;
  switch (a.kind) {
  case MS_ELEMENT_NONE:
    return true;
  case MS_ELEMENT_INSTR:
    return a.instr == b.instr;
  case MS_ELEMENT_OPERAND:
    return a.instr == b.instr && a.operand == b.operand;
  case MS_ELEMENT_EDGE:
    return a.block == b.block && a.to == b.to;
  default:
    return a.block == b.block;
  }
}

MsElement ms_element_operand(MsBlockId block, const MsInstr *instr, uint32_t index) {
  const MsOperand *operand = &instr->operands[index];
  return (MsElement){
      .kind = MS_ELEMENT_OPERAND,
      .block = block,
      .to = operand->kind == MS_OPERAND_BLOCK ? operand->block : MS_NO_ID,
      .instr = instr->id,
      .operand = index,
      .reg = operand->kind == MS_OPERAND_REG ? operand->reg : MS_NO_REG,
  };
}

int ms_element_compare_instrs(const void *a, const void *b) {
  MsInstrId first = ((const MsElement *)a)->instr;
  MsInstrId second = ((const MsElement *)b)->instr;
  return (first > second) - (first < second);
}
