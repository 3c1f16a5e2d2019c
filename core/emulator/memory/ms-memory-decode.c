/* Finds the instructions that reach memory, wait for it, or make an address, and decodes the small
 * ones among them. */
#include "emulator/ms-wave.h"

#include <string.h>

MsEffect *ms_effect_new(MsDecoder *decoder, MsAction *action, MsEffectKind kind,
                        void (*execute)(MsWave *wave, const MsAction *action)) {
  MsEffect *effect = ms_arena_new0(decoder->arena, MsEffect, 1);
  effect->kind = kind;
  action->kind = MS_DO_MEMORY;
  action->execute = execute;
  action->detail = effect;
  action->key = ms_seed_from_text(action->instr->opcode);
  return effect;
}

void ms_effect_do_nothing(MsWave *wave, const MsAction *action) {
}

static void execute_move(MsWave *wave, const MsAction *action) {
  for (uint32_t i = 0; i < action->n_results; i++) {
    const MsLocation *to = &action->results[i];
    uint64_t lanes = to->kind != MS_LOCATION_VECTOR         ? 1
                     : ms_action_effect(action)->whole_wave ? ms_low_bits(wave->n_lanes)
                                                            : wave->exec;
    for (uint32_t chunk = 0; chunk < ms_location_chunks(to); chunk++)
      for (MS_EACH_LANE(lane, lanes))
        ms_wave_set(wave, to, chunk, lane, ms_wave_get(wave, &action->sources[i].at, chunk, lane));
  }
}

static void add_move(MsDecoder *decoder, MsLocation to, MsLocation from) {
  ms_decoder_add_result(decoder, to);
  ms_decoder_add_source(decoder, from);
}

/* Nothing else reaches a spill slot before the frame is lowered, so it is kept like a register. */
static bool decode_spill(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  if (!g_str_has_prefix(instr->opcode, "SI_SPILL_") || instr->n_operands < 2 ||
      instr->operands[1].kind != MS_OPERAND_FRAME_INDEX)
    return false;
  MsLocation reg = ms_storage_operand(decoder->storage, &instr->operands[0]);
  MsLocation slot = ms_storage_spill_slot(decoder->storage, &instr->operands[1], reg);
  bool restores = instr->n_defs > 0;
  ms_effect_new(decoder, action, MS_EFFECT_MOVE, execute_move)->whole_wave =
      strstr(instr->opcode, "_WWM_");
  add_move(decoder, restores ? reg : slot, restores ? slot : reg);
  return true;
}

static MsLocation constant(uint64_t value) {
  return (MsLocation){.kind = MS_LOCATION_CONSTANT, .bits = 64, .constant = value};
}

static int64_t symbol_offset(const MsOperand *symbol) {
  const char *plus = symbol->text ? g_strrstr(symbol->text, " + ") : NULL;
  return plus ? g_ascii_strtoll(plus + strlen(" + "), NULL, 10) : 0;
}

/* Until LLVM 17 the pseudo has the offsets of the two literals that it becomes. */
static uint64_t relative_address(const MsInstr *instr) {
  const MsOperand *low = &instr->operands[1],
                  *high = &instr->operands[instr->n_operands > 2 ? 2 : 1];
  bool has_high = high != low && high->kind == low->kind;
  uint32_t distance = has_high && symbol_offset(high) == symbol_offset(low) + 8 ? 4 : 0;
  uint64_t address = ms_symbol_value(low, distance);
  return has_high ? ms_symbol_value(high, 0) << 32 | (uint32_t)address : address;
}

/* Before LLVM 16 the apertures are read from a hardware register, 16 bits each. */
static bool decode_address(MsDecoder *decoder, MsAction *action) {
  enum {
    PRIVATE_BASE = 15 << 11 | 15,
    SHARED_BASE = PRIVATE_BASE | 16 << 6
  };
  const MsInstr *instr = action->instr;
  MsStorage *storage = decoder->storage;
  const MsOperand *source = instr->n_operands > 1 ? &instr->operands[1] : NULL;
  uint64_t value = 0;
  if (instr->n_defs != 1)
    return false;
  if (g_str_has_prefix(instr->opcode, "S_GETPC_B64"))
    storage->pc_distance = 4;
  else if (g_str_has_prefix(instr->opcode, "SI_PC_ADD_REL_OFFSET") && source &&
           source->kind > MS_OPERAND_BLOCK)
    value = relative_address(instr);
  else if (g_str_equal(instr->opcode, "S_GETREG_B32") && source && source->kind == MS_OPERAND_IMM &&
           (source->imm == PRIVATE_BASE || source->imm == SHARED_BASE))
    value = (source->imm == SHARED_BASE ? MS_APERTURE_LDS : MS_APERTURE_PRIVATE) >> 16;
  else
    return false;
  ms_effect_new(decoder, action, MS_EFFECT_MOVE, execute_move);
  add_move(decoder, ms_storage_operand(storage, &instr->operands[0]), constant(value));
  if (instr->opcode[1] == 'I' && !g_str_has_suffix(instr->opcode, "64"))
    add_move(decoder, storage->scc, (MsLocation){.bits = 1, .undefined = true});
  return true;
}

/* A barrier is the whole wave's, whichever lanes are on. */
static void execute_barrier(MsWave *wave, const MsAction *action) {
  ms_memory_end_epoch(&wave->memory);
}

/* It is no instruction, so a pass may let it run where it was skipped. */
static void execute_wave_barrier(MsWave *wave, const MsAction *action) {
  if (wave->memory.bytes_stored > wave->memory.bytes_published)
    ms_memory_end_epoch(&wave->memory);
}

static bool decode_synchronisation(MsDecoder *decoder, MsAction *action) {
  static const char *const barriers[] = {"S_BARRIER", "S_BARRIER_SIGNAL_IMM", "S_BARRIER_WAIT",
                                         NULL};
  static const char *const caches[] = {"BUFFER_WBINV", "BUFFER_GL", "BUFFER_INV",  "BUFFER_WBL2",
                                       "GLOBAL_INV",   "GLOBAL_WB", "S_DCACHE_WB", "S_DCACHE_INV"};
  const MsInstr *instr = action->instr;
  if (!ms_instr_is(instr, MS_OPCODE_SIDE_EFFECTS))
    return false;
  if (g_str_equal(instr->opcode, "WAVE_BARRIER")) {
    ms_effect_new(decoder, action, MS_EFFECT_MOVE, execute_wave_barrier);
    return true;
  }
  bool is_barrier = g_strv_contains(barriers, instr->opcode), is_cache = false;
  for (size_t i = 0; i < G_N_ELEMENTS(caches); i++)
    is_cache |= g_str_has_prefix(instr->opcode, caches[i]);
  if (!is_barrier && !is_cache)
    return false;
  ms_effect_new(decoder, action, is_barrier ? MS_EFFECT_BARRIER : MS_EFFECT_CACHE,
                is_barrier ? execute_barrier : ms_effect_do_nothing);
  if (instr->n_operands > 0 && instr->operands[0].kind == MS_OPERAND_IMM)
    action->key = ms_seed_mix(action->key, instr->operands[0].imm);
  return true;
}

bool ms_action_decode_memory(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  if (instr->opcode[0] == 'V' || !strchr(instr->opcode, '_'))
    return g_str_has_prefix(instr->opcode, "ADJCALLSTACK");
  return ms_decode_access(decoder, action) || ms_decode_counter_wait(decoder, action) ||
         ms_decode_call_or_return(decoder, action) || decode_spill(decoder, action) ||
         decode_address(decoder, action) || decode_synchronisation(decoder, action);
}
