#include "scene/ms-spot.h"

bool ms_spot_equal(MsSpot a, MsSpot b) {
  if (a.kind != b.kind)
    return false;
  switch (a.kind) {
  case MS_SPOT_NONE:
    return true;
  case MS_SPOT_INSTR:
    return a.instr == b.instr;
  case MS_SPOT_OPERAND:
    return a.instr == b.instr && a.operand == b.operand;
  case MS_SPOT_EDGE:
    return a.block == b.block && a.to == b.to;
  default:
    return a.block == b.block;
  }
}

MsSpot ms_spot_operand(MsBlockId block, const MsInstr *instr, uint32_t index) {
  const MsOperand *operand = &instr->operands[index];
  return (MsSpot){
      .kind = MS_SPOT_OPERAND,
      .block = block,
      .to = operand->kind == MS_OPERAND_BLOCK ? operand->block : MS_NO_ID,
      .instr = instr->id,
      .operand = index,
      .reg = operand->kind == MS_OPERAND_REG ? operand->reg : MS_NO_REG,
  };
}
