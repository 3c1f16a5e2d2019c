#include "check/static/ms-bad-read.h"

#include "target/ms-amdgpu.h"

#include <string.h>

enum {
  STACK_POINTER = 32,
  FRAME_POINTER = 33
};

/* What has happened to a register unit. It counts only in the block that `stamp` names. */
typedef struct {
  uint32_t stamp;
  const MsInstr *killer; /* NULL if the unit holds a value. */
} Unit;

typedef struct {
  const MsFunction *function;
  MsBadReads *reads;
  Unit *units;
  bool *is_whole_wave; /* By unit. */
  uint32_t stamp;
  MsPhysReg vcc, scc;
} Scan;

/* Reserved registers may be read at any time, and the function alone does not say which scalar
 * registers are reserved. */
static bool is_never_reserved(const Scan *scan, MsPhysReg reg) {
  MsRegBank bank = ms_amdgpu_register_place(reg).bank;
  return bank == MS_BANK_VGPR || bank == MS_BANK_AGPR || reg == scan->scc ||
         ms_arch_registers_overlap(ms_amdgpu_arch(), reg, scan->vcc);
}

static bool may_name_reserved(const MsInstr *instr) {
  static const char *const prefixes[] = {"SI_SPILL_S32_TO_VGPR",
                                         "SI_RESTORE_S32_FROM_VGPR",
                                         "V_WRITELANE_",
                                         "SI_SPILL_WWM_",
                                         "WWM_COPY",
                                         "V_SET_INACTIVE_",
                                         "INLINEASM"};
  for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (instr->opcode[0] == prefixes[i][0] && g_str_has_prefix(instr->opcode, prefixes[i]))
      return true;
  return false;
}

static bool turns_lanes_on(const MsInstr *instr) {
  return g_str_has_prefix(instr->opcode, "ENTER_STRICT_") ||
         g_str_has_prefix(instr->opcode, "S_WQM_") ||
         (instr->n_operands > 1 && instr->operands[1].kind == MS_OPERAND_IMM &&
          instr->operands[1].imm == -1 && strstr(instr->opcode, "OR_SAVEEXEC_"));
}

static bool sets_exec(const MsInstr *instr) {
  return instr->n_defs > 0 && instr->operands[0].kind == MS_OPERAND_REG &&
         g_str_has_prefix(instr->operands[0].text, "exec");
}

/* llc reserves the VGPRs that hold spilled SGPRs or whole-wave values, so no `liveins:` lists them.
 * A dump does not name them, but they are those that such code writes. Those past a function's
 * budget are reserved too, and only inline assembly names them. */
static void find_whole_wave_registers(Scan *scan, const MsBlock *block) {
  bool has_all_lanes = false;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i];
    has_all_lanes = turns_lanes_on(instr) || (has_all_lanes && !sets_exec(instr));
    uint32_t n_operands = may_name_reserved(instr) ? instr->n_operands
                          : has_all_lanes          ? instr->n_defs
                                                   : 0;
    for (const MsOperand *operand = instr->operands; n_operands-- > 0; operand++) {
      if (operand->kind != MS_OPERAND_REG || !ms_reg_is_physical(operand->reg))
        continue;
      MsRegPlace place = ms_amdgpu_register_place(operand->reg);
      if (place.bank == MS_BANK_VGPR || place.bank == MS_BANK_AGPR)
        memset(scan->is_whole_wave + place.first_unit, true, place.bits / 16);
    }
  }
}

static void set_units(Scan *scan, MsReg reg, const MsInstr *killer) {
  MsRegPlace place = ms_amdgpu_register_place(ms_reg_is_physical(reg) ? reg : 0);
  for (uint32_t i = 0; i < place.bits / 16; i++)
    scan->units[place.first_unit + i] = (Unit){scan->stamp, killer};
}

/* One part with a value is enough: a tuple is often read for the sake of one of its registers. */
static bool lacks_value(const Scan *scan, MsPhysReg reg, const MsInstr **killer) {
  MsRegPlace place = ms_amdgpu_register_place(reg);
  for (uint32_t i = 0; i < place.bits / 16; i++) {
    Unit unit = scan->units[place.first_unit + i];
    if (scan->is_whole_wave[place.first_unit + i])
      return false;
    if (unit.stamp == scan->stamp ? !unit.killer : !scan->function->header->tracks_liveness)
      return false;
    if (unit.stamp == scan->stamp)
      *killer = unit.killer;
  }
  /* `killed` means nothing on the stack and frame pointers, and frame lowering leaves it there. */
  if (*killer && place.bank == MS_BANK_SGPR)
    return place.bits > 32 || (place.index != STACK_POINTER && place.index != FRAME_POINTER);
  return is_never_reserved(scan, reg);
}

/* The verifier lets an implicit use of a wider register stand in for its parts. */
static bool has_wider_use(const MsInstr *instr, MsPhysReg reg) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *other = &instr->operands[i];
    if (ms_operand_is_use(other) && other->flags & MS_OPERAND_IMPLICIT &&
        ms_reg_is_physical(other->reg) &&
        ms_amdgpu_register_place(other->reg).bits > ms_amdgpu_register_place(reg).bits &&
        ms_arch_registers_overlap(ms_amdgpu_arch(), other->reg, reg))
      return true;
  }
  return false;
}

/* A prologue saves registers that are reserved for whole-wave values, and so have no definition. A
 * bundle's head lists a register of which the members define a half before they read it. */
static bool may_read_undefined(const MsInstr *instr) {
  return (instr->memory && strstr(instr->memory, "%stack.")) ||
         g_str_equal(instr->opcode, "BUNDLE");
}

static void scan_uses(Scan *scan, const MsBlock *block, const MsInstr *instr) {
  uint32_t excuses = 0;
  enum {
    MAX_EXCUSES = 64
  }; /* Keeps an instruction with very many operands linear. */
  for (uint32_t i = 0; i < instr->n_operands && excuses < MAX_EXCUSES; i++) {
    const MsOperand *operand = &instr->operands[i];
    const MsInstr *killer = NULL;
    if (!ms_operand_needs_value(instr, operand) || !ms_reg_is_physical(operand->reg) ||
        !lacks_value(scan, operand->reg, &killer))
      continue;
    excuses++;
    if (!has_wider_use(instr, operand->reg) && (killer || !may_read_undefined(instr)))
      ms_bad_reads_add(scan->reads, (MsBadRead){instr, operand, killer}, block->id);
  }
}

static void scan_instr(Scan *scan, const MsBlock *block, const MsInstr *instr) {
  scan_uses(scan, block, instr);
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    bool is_dead = ms_operand_is_def(operand) && operand->flags & MS_OPERAND_DEAD;
    if (is_dead || (ms_operand_needs_value(instr, operand) && operand->flags & MS_OPERAND_KILLED))
      set_units(scan, operand->reg, instr->bundled ? NULL : instr);
  }
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (ms_operand_is_def(&instr->operands[i]) && !(instr->operands[i].flags & MS_OPERAND_DEAD))
      set_units(scan, instr->operands[i].reg, NULL);
}

void ms_find_bad_physical_reads(const MsFunction *function, MsBadReads *reads) {
  g_autofree Unit *units = g_new0(Unit, ms_arch_n_units(ms_amdgpu_arch()));
  g_autofree bool *is_whole_wave = g_new0(bool, ms_arch_n_units(ms_amdgpu_arch()));
  Scan scan = {.function = function,
               .reads = reads,
               .units = units,
               .is_whole_wave = is_whole_wave,
               .vcc = ms_amdgpu_register("vcc"),
               .scc = ms_amdgpu_register("scc")};
  for (uint32_t b = 0; b < function->n_blocks; b++)
    find_whole_wave_registers(&scan, function->blocks[b]);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    scan.stamp++;
    for (uint32_t i = 0; i < block->n_live_ins; i++)
      set_units(&scan, block->live_ins[i].reg, NULL);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      scan_instr(&scan, block, block->instrs[i]);
  }
}
