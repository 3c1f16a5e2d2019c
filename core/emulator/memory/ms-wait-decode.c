/* Decodes the waits of every generation into limits on queues. */
#include "emulator/memory/ms-effect.h"

#include <string.h>

/* Scalar loads return in any order, so only a count of 0 says that one has. */
static void limit_lgkm(uint8_t *limits, uint8_t count) {
  limits[MS_QUEUE_LDS] = count;
  limits[MS_QUEUE_SCALAR] = count == 0 ? 0 : MS_NO_LIMIT;
}

/* A counter that is full stalls the wave, so its greatest count waits for nothing more. */
static void read_waitcnt(uint8_t *limits, uint32_t bits, MsGeneration generation) {
  if (generation >= MS_GFX11) {
    limits[MS_QUEUE_LOAD] = bits >> 10 & 63;
    limit_lgkm(limits, bits >> 4 & 63);
  } else {
    limits[MS_QUEUE_LOAD] = (bits & 15) | (generation >= MS_GFX9 ? bits >> 10 & 48 : 0);
    limit_lgkm(limits, bits >> 8 & (generation == MS_GFX10 ? 63 : 15));
  }
}

static void read_counters(uint8_t *limits, const char *name, uint32_t bits) {
  static const struct {
    const char *name;
    MsQueue queue;
  } counters[] = {
      {"CNT_VMCNT", MS_QUEUE_LOAD},  {"CNT_VSCNT", MS_QUEUE_STORE}, {"_LOADCNT", MS_QUEUE_LOAD},
      {"_STORECNT", MS_QUEUE_STORE}, {"_DSCNT", MS_QUEUE_LDS},      {"_SAMPLECNT", MS_QUEUE_SAMPLE},
      {"_BVHCNT", MS_QUEUE_BVH},
  };
  bool is_combined = strstr(name, "CNT_DSCNT");
  if (is_combined)
    limits[MS_QUEUE_LDS] = bits & 63;
  for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
    if (g_str_has_prefix(name, counters[i].name))
      limits[counters[i].queue] = (is_combined ? bits >> 8 : bits) & 63;
  if (g_str_has_prefix(name, "CNT_LGKMCNT"))
    limit_lgkm(limits, bits & 63);
  else if (g_str_has_prefix(name, "_KMCNT") && (bits & 31) == 0)
    limits[MS_QUEUE_SCALAR] = 0;
  else if (g_str_equal(name, "_IDLE"))
    memset(limits, 0, MS_N_QUEUES);
}

/* A fence stands for the waits that it must become. Only the system's scope has a fixed number, and
 * metadata may confine a fence to some memory. */
static bool decode_fence(MsDecoder *decoder, MsAction *action) {
  enum {
    RELEASE = 5,
    SYSTEM = 1
  };
  const MsInstr *instr = action->instr;
  if (!g_str_equal(instr->opcode, "ATOMIC_FENCE"))
    return false;
  if (instr->n_operands >= 2 && instr->operands[0].imm >= RELEASE &&
      instr->operands[1].imm == SYSTEM && !(instr->trailer && strstr(instr->trailer, "mmra"))) {
    uint8_t *limits = ms_effect_new(decoder, action, MS_EFFECT_WAIT, ms_effect_do_nothing)->limits;
    memset(limits, MS_NO_LIMIT, MS_N_QUEUES);
    limits[MS_QUEUE_LOAD] = limits[MS_QUEUE_STORE] = 0;
  }
  return true;
}

bool ms_decode_counter_wait(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  if (!g_str_has_prefix(instr->opcode, "S_WAIT"))
    return decode_fence(decoder, action);
  uint8_t *limits = ms_effect_new(decoder, action, MS_EFFECT_WAIT, ms_effect_do_nothing)->limits;
  memset(limits, MS_NO_LIMIT, MS_N_QUEUES);
  uint32_t n_explicit = ms_instr_n_explicit(instr);
  const MsOperand *count = n_explicit > 0 ? &instr->operands[n_explicit - 1] : NULL;
  /* A count that is no number is taken for the strictest. */
  uint32_t bits = count && count->kind == MS_OPERAND_IMM ? count->imm : 0;
  const char *name = instr->opcode + strlen("S_WAIT");
  if (g_str_equal(name, "CNT") || g_str_equal(name, "CNT_soft"))
    read_waitcnt(limits, bits, ms_amdgpu_generation(decoder->storage->function->target));
  else
    read_counters(limits, name, bits);
  if (g_str_equal(name, "CNT") &&
      ms_amdgpu_generation(decoder->storage->function->target) >= MS_GFX12)
    memset(limits, 0, MS_N_QUEUES);
  return true;
}
