/* Decodes the instructions that reach memory, or wait for it. */
#include "emulator/ms-action.h"

static void decode_spill(MsDecoder *decoder, MsAction *action) {
  MsLocation reg = ms_storage_operand(decoder->storage, &action->instr->operands[0]);
  MsLocation slot = ms_storage_spill_slot(decoder->storage, &action->instr->operands[1], reg);
  bool restores = action->instr->n_defs > 0;
  action->kind = MS_DO_MOVE;
  action->flags |= MS_ACTION_INEXACT;
  ms_decoder_add_result(decoder, restores ? reg : slot);
  ms_decoder_add_source(decoder, restores ? slot : reg);
}

bool ms_action_decode_memory(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  if (ms_instr_is_opaque(instr))
    return false;
  if (g_str_has_prefix(instr->opcode, "SI_SPILL_") && instr->n_operands > 1 &&
      instr->operands[1].kind == MS_OPERAND_FRAME_INDEX) {
    decode_spill(decoder, action);
    return true;
  }
  return g_str_has_prefix(instr->opcode, "S_WAIT") ||
         g_str_has_prefix(instr->opcode, "ADJCALLSTACK");
}
