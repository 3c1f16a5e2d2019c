/* The places in a block where new definitions go. */
#pragma once

#include "mir/ms-editor.h"

/* Ahead of `instr`, or at the end of `block` if it is NULL. */
static inline MsPosition ms_position_at(MsBlockId block, const MsInstr *instr) {
  return (MsPosition){block, instr ? instr->id : MS_NO_ID};
}

/* Each gives NULL if there is none. */
const MsInstr *ms_first_terminator(const MsEditor *editor, MsBlockId block);
const MsInstr *ms_first_non_phi(const MsEditor *editor, MsBlockId block);
