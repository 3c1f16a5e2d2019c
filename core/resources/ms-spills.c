#include "resources/ms-spills.h"

#include "analysis/dataflow/ms-variables.h"
#include "target/ms-amdgpu.h"

#include <string.h>

enum {
  MOST_VGPRS = 1024,
  WIDEST_VECTOR_BYTES = 64,
  WIDEST_REGISTER = 1024, /* In 32-bit words; a comment that claims more is not llc's. */
};

/* One access to a spill slot. */
typedef struct {
  uint64_t bytes; /* 0 if there is none. */
  bool is_spill;
} SlotAccess;

/* llc's comments: "4-byte Folded Spill", "Unknown-size Reload". */
static SlotAccess read_comment(const char *comment) {
  const char *word = strstr(comment, " Spill");
  bool is_spill = word != NULL;
  if (!word)
    word = strstr(comment, " Reload");
  const char *size = word ? g_strrstr_len(comment, word - comment, "-byte") : NULL;
  if (!size)
    return (SlotAccess){word && strstr(comment, "-size "), is_spill};
  while (size > comment && g_ascii_isdigit(size[-1]))
    size--;
  return (SlotAccess){g_ascii_strtoull(size, NULL, 10), is_spill};
}

/* A slot has the size of a register, and is written from its start. The area that saves variadic
 * arguments is filled piece by piece. AMDGPU spills a tuple that way too. */
static bool may_hold_register(const MsFunction *function, const MsObject *object, const char *rest,
                              uint64_t bytes) {
  bool has_odd_size = object->size > WIDEST_VECTOR_BYTES || (object->size & (object->size - 1));
  return ms_arch_is_amdgpu(ms_target_arch(function->target)) ||
         !(g_str_has_prefix(rest, " + ") ||
           (bytes < object->size && has_odd_size && !object->stack_id));
}

/* A dump does not say which objects are spill slots, but a variable's accesses name the IR. */
static bool is_spill_slot(const MsFunction *function, const char *name, uint64_t bytes) {
  g_autofree char *text = g_strndup(name, sizeof "%fixed-stack.4294967295.");
  text[strcspn(text, " ,)")] = '\0';
  const MsObject *object = ms_objects_find(
      function->objects, &(MsOperand){.kind = MS_OPERAND_FRAME_INDEX, .text = text});
  return object && (object->is_spill_slot ||
                    (object->from_dump && object->kind == MS_OBJECT_STACK &&
                     !strchr(text + strlen("%stack."), '.') &&
                     may_hold_register(function, object, name + strlen(text), bytes)));
}

/* "(store (s64) into %stack.1, align 4)"; before LLVM 13, "(store 8 into …)". */
static SlotAccess read_memory(const MsFunction *function, const MsInstr *instr) {
  for (const char *at = instr->memory; (at = strchr(at, '%')); at++) {
    if (!g_str_has_prefix(at, "%stack.") && !g_str_has_prefix(at, "%fixed-stack."))
      continue;
    if (at - instr->memory < 6)
      continue;
    const char *size = at;
    while (size > instr->memory && size[-1] != '(')
      size--;
    uint64_t number = g_ascii_strtoull(size + strcspn(size, G_CSET_DIGITS), NULL, 10);
    bool is_in_bits = *size == 's' && g_ascii_isdigit(size[1]);
    uint64_t bytes = MAX(is_in_bits ? number / 8 : number, 1);
    if (ms_amdgpu_is(instr->desc, MS_AMDGPU_SPILL) || is_spill_slot(function, at, bytes))
      return (SlotAccess){bytes, g_str_has_prefix(at - 5, "into")};
  }
  return (SlotAccess){0};
}

static SlotAccess find_access(const MsFunction *function, const MsInstr *instr) {
  if (function->header->language == MS_LANGUAGE_ASM)
    return instr->trailer ? read_comment(instr->trailer) : (SlotAccess){0};
  return instr->memory && !g_str_equal(instr->opcode, "BUNDLE") ? read_memory(function, instr)
                                                                : (SlotAccess){0};
}

/* SGPRs in the lanes of VGPRs. Once the pseudos are gone these look like a program's own moves
 * between lanes, but a VGPR that holds spills is used for nothing else. */

static bool is_opcode(const MsInstr *instr, const char *prefix) {
  return g_ascii_strncasecmp(instr->opcode, prefix, strlen(prefix)) == 0;
}

static bool moves_lane(const MsInstr *instr) {
  return (is_opcode(instr, "v_writelane_b32") || is_opcode(instr, "v_readlane_b32")) &&
         instr->n_operands >= 3 && instr->operands[2].kind == MS_OPERAND_IMM;
}

static MsRegPlace place_of(const MsOperand *operand) {
  return operand->kind == MS_OPERAND_REG && ms_reg_is_physical(operand->reg)
             ? ms_amdgpu_register_place(operand->reg)
             : (MsRegPlace){0};
}

/* Such a VGPR may itself be saved, or copied with all its lanes. */
static bool may_touch_lanes(const MsFunction *function, const MsInstr *instr) {
  return moves_lane(instr) ||
         ms_instr_is(instr, MS_OPCODE_META | MS_OPCODE_CALL | MS_OPCODE_RETURN) ||
         find_access(function, instr).bytes > 0 || is_opcode(instr, "v_accvgpr_") ||
         is_opcode(instr, "scratch_") || is_opcode(instr, "BUNDLE") ||
         ((is_opcode(instr, "v_mov_b32") || is_opcode(instr, "COPY")) &&
          !ms_amdgpu_is(instr->desc, MS_AMDGPU_DPP));
}

static void mark_computed(const MsInstr *instr, bool computed[MOST_VGPRS]) {
  for (uint32_t i = 0; i < ms_instr_n_explicit(instr); i++) {
    MsRegPlace place = place_of(&instr->operands[i]);
    for (uint32_t bit = 0; place.bank == MS_BANK_VGPR && bit < place.bits; bit += 32)
      computed[(place.index + bit / 32) % MOST_VGPRS] = true;
  }
}

static MsSpillCount count_lane_spills(const MsFunction *function) {
  MsSpillCount by_vgpr[MOST_VGPRS] = {0}, total = {0};
  bool computed[MOST_VGPRS] = {0};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      total.spills += g_str_equal(instr->opcode, "SI_SPILL_S32_TO_VGPR");
      total.reloads += g_str_equal(instr->opcode, "SI_RESTORE_S32_FROM_VGPR");
      if (!may_touch_lanes(function, instr))
        mark_computed(instr, computed);
      if (!moves_lane(instr))
        continue;
      bool writes = is_opcode(instr, "v_write");
      MsRegPlace holder = place_of(&instr->operands[writes ? 0 : 1]);
      if (holder.bank == MS_BANK_VGPR && holder.index < MOST_VGPRS) {
        by_vgpr[holder.index].spills += writes;
        by_vgpr[holder.index].reloads += !writes;
      }
    }
  }
  for (uint32_t vgpr = 0; vgpr < MOST_VGPRS; vgpr++) {
    if (computed[vgpr] || by_vgpr[vgpr].spills == 0 || by_vgpr[vgpr].reloads == 0)
      continue;
    total.spills += by_vgpr[vgpr].spills;
    total.reloads += by_vgpr[vgpr].reloads;
  }
  return total;
}

/* A VGPR that is spilled to an AGPR, or the reverse, has no slot left to name. */
static SlotAccess find_accumulator_access(const MsInstr *instr) {
  bool is_reuse =
      instr->trailer && strstr(instr->trailer, "Reload Reuse") && is_opcode(instr, "v_accvgpr_");
  return (SlotAccess){is_reuse ? 4 : 0, is_opcode(instr, "v_accvgpr_write")};
}

static MsSpillCount count_spills(const MsFunction *function, bool by_row) {
  bool is_amdgpu = ms_arch_is_amdgpu(ms_target_arch(function->target));
  MsSpillCount count = is_amdgpu ? count_lane_spills(function) : (MsSpillCount){0};
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      SlotAccess access = find_access(function, instr);
      if (is_amdgpu && access.bytes == 0)
        access = find_accumulator_access(instr);
      if (access.bytes > 0)
        *(access.is_spill ? &count.spills : &count.reloads) +=
            is_amdgpu && !by_row ? CLAMP(access.bytes / 4, 1, WIDEST_REGISTER) : 1;
    }
  }
  return count;
}

MsSpillCount ms_count_spills(const MsFunction *function) {
  return count_spills(function, false);
}

MsSpillCount ms_count_spill_rows(const MsFunction *function) {
  return count_spills(function, true);
}

static MsRegPool pool_of_value(const MsVariables *variables, const MsInstr *spill) {
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(MsPart));
  MsRegPool pool = MS_NO_POOL;
  for (uint32_t i = 0; i < ms_instr_n_explicit(spill) && pool == MS_NO_POOL; i++) {
    if (spill->operands[i].kind != MS_OPERAND_REG)
      continue;
    ms_variables_split(variables, spill->operands[i].reg, NULL, parts);
    if (parts->len > 0)
      pool = ms_variables_get(variables, g_array_index(parts, MsPart, 0).variable)->pool;
  }
  return pool;
}

MsRegPool ms_most_spilled_pool(const MsFunction *function) {
  g_autoptr(MsVariables) variables = ms_variables_new(function);
  MsLoad spills = {0};
  MsRegPool most = MS_NO_POOL;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      SlotAccess access = find_access(function, instr);
      MsRegPool pool =
          access.bytes > 0 && access.is_spill ? pool_of_value(variables, instr) : MS_NO_POOL;
      if (pool == MS_NO_POOL)
        continue;
      spills.pools[pool]++;
      if (most == MS_NO_POOL || spills.pools[pool] > spills.pools[most])
        most = pool;
    }
  }
  return most;
}
