#include "passes/common/ssa/ms-block-places.h"

#include "passes/common/ms-access.h"

const MsInstr *ms_first_terminator(const MsEditor *editor, MsBlockId block) {
  const MsInstr *first = NULL;
  for (const MsInstr *instr = ms_bundle_last(editor, block); instr;
       instr = ms_bundle_prev(editor, instr)) {
    if (ms_bundle_is(editor, instr, MS_OPCODE_TERMINATOR))
      first = instr;
    else if (!ms_instr_is(instr, MS_OPCODE_DEBUG))
      break;
  }
  return first;
}

const MsInstr *ms_first_non_phi(const MsEditor *editor, MsBlockId block) {
  const MsInstr *instr = ms_editor_first(editor, block);
  while (instr && ms_instr_is(instr, MS_OPCODE_PHI))
    instr = ms_editor_next(editor, instr);
  return instr;
}
