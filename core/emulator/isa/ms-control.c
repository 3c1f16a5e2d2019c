/* Branches, the pseudos of structured control flow, and kills. */
#include "emulator/isa/ms-alu.h"
#include "emulator/isa/ms-fetch.h"
#include "emulator/isa/ms-special.h"
#include "emulator/isa/ms-vgpr-release.h"

#include <string.h>

static bool decode_branch(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  const MsStorage *storage = decoder->storage;
  bool on_exec = !strstr(instr->opcode, "_SCC") && !strstr(instr->opcode, "_VCC");
  MsLocation condition = on_exec                         ? storage->exec
                         : strstr(instr->opcode, "_SCC") ? storage->scc
                                                         : storage->vcc;
  if (!on_exec && instr->n_operands > 1 && ms_operand_is_use(&instr->operands[1])) {
    condition.operand = &instr->operands[1];
    condition.undefined = instr->operands[1].flags & MS_OPERAND_UNDEF;
  }
  ms_decoder_add_source(decoder, condition);
  if (!on_exec)
    action->flags |= MS_ACTION_STEERABLE;
  if (g_str_has_suffix(instr->opcode, "CZ") || g_str_has_suffix(instr->opcode, "SCC0"))
    action->flags |= MS_ACTION_ON_ZERO;
  return true;
}

static bool decode_undefined_branch(MsDecoder *decoder, MsAction *action) {
  MsLocation condition = decoder->storage->scc;
  condition.undefined = true;
  ms_decoder_add_source(decoder, condition);
  action->flags |= MS_ACTION_STEERABLE;
  return true;
}

void ms_execute_rejoin(MsWave *wave, const MsAction *action) {
  MsValue exec = {wave->exec}, waiting = ms_wave_get_scalar(wave, &action->sources[0].at);
  if (action->n_results > 0)
    ms_wave_set_scalar(wave, &action->results[0], exec);
  ms_wave_set_scalar(wave, &wave->program->storage.exec, ms_value_or(exec, waiting));
}

static bool decode_kill(MsDecoder *decoder, MsAction *action) {
  action->flags |= MS_ACTION_KILLS;
  bool fits = ms_decode_operands(decoder, action);
  ms_decoder_add_result(decoder, decoder->storage->exec);
  return fits;
}

/* A demoted lane goes on as a helper, for as long as si-wqm sees fit. */
static bool decode_demote(MsDecoder *decoder, MsAction *action) {
  action->flags |= MS_ACTION_INEXACT;
  return decode_kill(decoder, action);
}

static void kill_lanes(MsWave *wave, MsValue lanes) {
  MsValue exec = ms_value_and((MsValue){wave->exec}, ms_value_not(lanes));
  wave->live &= ~(wave->exec & lanes.bits);
  wave->ended = wave->live == 0;
  ms_wave_set_scalar(wave, &wave->program->storage.exec, exec);
}

/* The second operand is the value of the first that kills. */
static void execute_kill(MsWave *wave, const MsAction *action) {
  MsValue condition = ms_wave_get_scalar(wave, &action->sources[0].at);
  kill_lanes(wave, action->sources[1].at.constant ? condition : ms_value_not(condition));
}

/* Lanes survive where the comparison holds. Its third operand is one of LLVM's condition codes. */
static void execute_kill_float(MsWave *wave, const MsAction *action) {
  static const char *const comparisons[] = {"F", "EQ",  "GT",  "GE",  "LT",  "LE",  "LG",  "O",
                                            "U", "NLG", "NLE", "NLT", "NGE", "NGT", "NEQ", "TRU"};
  g_autofree char *name =
      g_strdup_printf("V_CMP_%s_F32", comparisons[action->sources[2].at.constant & 15]);
  MsOperation operation = {ms_meaning_find(name), .n_sources = 2, .types = {MS_F32, MS_F32}};
  MsValue rows[2][MS_MAX_LANES], holds[MS_MAX_LANES];
  for (uint32_t i = 0; i < 2; i++) {
    MsLocation at = action->sources[i].at;
    at.bits = 32;
    ms_read_row(wave, &at, 0, rows[i]);
  }
  MsAluMode mode = {ms_wave_get_scalar(wave, &wave->program->storage.mode).bits};
  ms_alu_evaluate_real(&operation, mode, wave->exec,
                       (const MsValue *[]){rows[0], rows[1], ms_zero_row, ms_zero_row}, holds);
  kill_lanes(wave, ms_value_not(ms_row_to_mask(holds, wave->exec)));
}

static bool decode_terminate(MsDecoder *decoder, MsAction *action) {
  action->flags |= MS_ACTION_KILLS;
  ms_decoder_add_source(decoder, decoder->storage->scc);
  return true;
}

/* A lowered kill has just computed the lanes that are left, and SCC from them. */
static void execute_terminate(MsWave *wave, const MsAction *action) {
  wave->live = wave->tested.undefined ? wave->live : wave->tested.bits;
  wave->ended = !ms_wave_get_scalar(wave, &action->sources[0].at).bits;
}

static void execute_live_mask(MsWave *wave, const MsAction *action) {
  ms_wave_set_scalar(wave, &action->results[0], (MsValue){wave->live, ~wave->exec});
}

/* It ends the trap that llc emulates on gfx11. */
static void execute_halt(MsWave *wave, const MsAction *action) {
  wave->ended = action->sources[0].at.constant != 0;
}

static void execute_trap(MsWave *wave, const MsAction *action) {
  wave->ended = wave->exec != 0;
}

static bool has_operand_from_gfx11(const MsInstr *instr, const MsTarget *target, int64_t value) {
  return ms_amdgpu_generation(target) >= MS_GFX11 && instr->n_operands > 0 &&
         instr->operands[0].kind == MS_OPERAND_IMM && instr->operands[0].imm == value;
}

bool ms_is_dealloc_message(const MsInstr *instr, const MsTarget *target) {
  enum {
    MESSAGE_DEALLOC_VGPRS = 3
  };
  return g_str_equal(instr->opcode, "S_SENDMSG") &&
         has_operand_from_gfx11(instr, target, MESSAGE_DEALLOC_VGPRS);
}

bool ms_is_vgpr_allocation(const MsInstr *instr) {
  return g_str_equal(instr->opcode, "S_ALLOC_VGPR");
}

bool ms_releases_vgprs(const MsInstr *instr, const MsTarget *target) {
  return ms_is_vgpr_allocation(instr) ? has_operand_from_gfx11(instr, target, 0)
                                      : ms_is_dealloc_message(instr, target);
}

/* Giving up the VGPRs changes no value. That none is used afterwards is a static check. */
static bool decode_release(MsDecoder *decoder, MsAction *action) {
  return ms_releases_vgprs(action->instr, decoder->storage->function->target);
}

/* All that it does is to hand its operands to the outside world. */
static bool decode_output(MsDecoder *decoder, MsAction *action) {
  ms_action_decode_unknown(decoder, action);
  action->kind = MS_DO_SPECIAL;
  action->flags &= ~MS_ACTION_INEXACT;
  return decoder->results->len == 0;
}

const MsSpecial ms_control_specials[] = {
    {"SI_END_CF", MS_DO_REJOIN, 1, ms_decode_operands},
    {"SI_IF", MS_DO_IF, 3, ms_decode_operands},
    {"SI_ELSE", MS_DO_ELSE, 3, ms_decode_operands},
    {"SI_IF_BREAK", MS_DO_BREAK, 3, ms_decode_operands},
    {"SI_LOOP", MS_DO_LOOP, 2, ms_decode_operands},
    {"S_CBRANCH_SCC0 S_CBRANCH_SCC1 S_CBRANCH_VCCZ S_CBRANCH_VCCNZ", MS_DO_BRANCH, 1,
     decode_branch},
    {"S_CBRANCH_EXECZ S_CBRANCH_EXECNZ SI_WATERFALL_LOOP", MS_DO_BRANCH, 1, decode_branch},
    {"SI_BR_UNDEF", MS_DO_BRANCH, 1, decode_undefined_branch},
    {"S_BRANCH", MS_DO_JUMP, 1},
    {"BUNDLE S_DELAY_ALU", MS_DO_NOTHING},
    {"SI_KILL_I1_PSEUDO SI_KILL_I1_TERMINATOR", MS_DO_SPECIAL, 2, decode_kill, execute_kill},
    {"SI_DEMOTE_I1", MS_DO_SPECIAL, 2, decode_demote, execute_kill},
    {"SI_KILL_F32_COND_IMM_PSEUDO SI_KILL_F32_COND_IMM_TERMINATOR", MS_DO_SPECIAL, 3, decode_kill,
     execute_kill_float},
    {"SI_EARLY_TERMINATE_SCC0", MS_DO_SPECIAL, 0, decode_terminate, execute_terminate},
    {"SI_PS_LIVE SI_LIVE_MASK", MS_DO_SPECIAL, 1, ms_decode_operands, execute_live_mask},
    {"S_SETHALT", MS_DO_SPECIAL, 1, ms_decode_operands, execute_halt},
    {"ENDPGM_TRAP", MS_DO_SPECIAL, 0, NULL, execute_trap},
    {"S_SENDMSG S_ALLOC_VGPR", MS_DO_NOTHING, 1, decode_release},
    {"EXP EXP_DONE EXP_ROW EXP_ROW_DONE", MS_DO_SPECIAL, 8, decode_output},
    {NULL},
};
