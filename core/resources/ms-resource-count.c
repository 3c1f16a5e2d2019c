/* The resources that a function's own rows show. */
#include "resources/ms-resources.h"

#include "analysis/ms-cfg.h"
#include "analysis/ms-loops.h"
#include "assembly/ms-asm-dialect.h"
#include "resources/ms-occupancy.h"
#include "resources/ms-spills.h"
#include "target/ms-amdgpu.h"
#include "target/pools/ms-pools.h"

#include <string.h>

/* Instructions and their mix. */

static bool is_wait(const MsInstr *instr) {
  return g_ascii_strncasecmp(instr->opcode, "s_wait", strlen("s_wait")) == 0 ||
         g_ascii_strcasecmp(instr->opcode, "s_nop") == 0;
}

static MsMixKind amdgpu_kind(const MsInstr *instr) {
  static const struct {
    MsAmdgpuFlag format;
    MsMixKind kind;
  } kinds[] = {
      {MS_AMDGPU_MAI, MS_MIX_MATRIX},    {MS_AMDGPU_WMMA, MS_MIX_MATRIX},
      {MS_AMDGPU_SWMMAC, MS_MIX_MATRIX}, {MS_AMDGPU_DS, MS_MIX_LDS},
      {MS_AMDGPU_LDSDIR, MS_MIX_LDS},    {MS_AMDGPU_SMRD, MS_MIX_SMEM},
      {MS_AMDGPU_FLAT, MS_MIX_VMEM},     {MS_AMDGPU_MUBUF, MS_MIX_VMEM},
      {MS_AMDGPU_MTBUF, MS_MIX_VMEM},    {MS_AMDGPU_MIMG, MS_MIX_VMEM},
      {MS_AMDGPU_VIMAGE, MS_MIX_VMEM},   {MS_AMDGPU_VSAMPLE, MS_MIX_VMEM},
      {MS_AMDGPU_VALU, MS_MIX_VALU},     {MS_AMDGPU_SOPP, MS_MIX_OTHER},
      {MS_AMDGPU_SALU, MS_MIX_SALU},
  };
  if (is_wait(instr))
    return MS_MIX_WAIT;
  if (g_ascii_strncasecmp(instr->opcode, "v_accvgpr", strlen("v_accvgpr")) == 0)
    return MS_MIX_VALU;
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (ms_amdgpu_is(instr->desc, kinds[i].format))
      return kinds[i].kind;
  return MS_MIX_OTHER;
}

static MsMixKind kind_of(const MsInstr *instr, bool is_amdgpu) {
  if (ms_instr_is(instr, MS_OPCODE_CALL))
    return MS_MIX_CALL;
  if (ms_instr_is(instr, MS_OPCODE_BRANCH | MS_OPCODE_INDIRECT_BRANCH | MS_OPCODE_RETURN))
    return MS_MIX_BRANCH;
  if (is_amdgpu)
    return amdgpu_kind(instr);
  if (ms_instr_is(instr, MS_OPCODE_MAY_STORE))
    return MS_MIX_STORE;
  if (ms_instr_is(instr, MS_OPCODE_MAY_LOAD))
    return MS_MIX_LOAD;
  return instr->desc ? MS_MIX_COMPUTE : MS_MIX_OTHER;
}

static bool becomes_code(const MsInstr *instr) {
  return !ms_instr_is(instr, MS_OPCODE_META | MS_OPCODE_DEBUG | MS_OPCODE_PHI) &&
         !g_str_equal(instr->opcode, "BUNDLE");
}

static void count_instructions(const MsFunction *function, bool is_amdgpu, MsResources *resources) {
  g_autoptr(MsGraph) graph = ms_cfg_new(function);
  g_autoptr(MsLoopForest) loops = ms_loop_forest_new(graph);
  int64_t n_all = 0, n_in_loops = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      if (!becomes_code(instr))
        continue;
      n_all++;
      n_in_loops += loops->loop_of[b] != MS_NO_LOOP;
      resources->mix[kind_of(instr, is_amdgpu)]++;
    }
  }
  resources->figures[MS_FIGURE_INSTRUCTIONS] = n_all;
  resources->figures[MS_FIGURE_LOOP_INSTRUCTIONS] = n_in_loops;
  if (is_amdgpu)
    resources->figures[MS_FIGURE_WAITS] = resources->mix[MS_MIX_WAIT];
}

/* Registers. */

/* The physical registers that the function names, or NULL if it has a virtual one. What
 * a call or a return may touch by convention is left out. */
static GHashTable *find_registers(const MsFunction *function) {
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      const MsInstr *instr = function->blocks[b]->instrs[i];
      bool by_convention =
          instr->shape && ms_instr_is(instr, MS_OPCODE_CALL | MS_OPCODE_RETURN | MS_OPCODE_BRANCH);
      uint32_t count = by_convention                         ? ms_instr_n_explicit(instr)
                       : ms_instr_is(instr, MS_OPCODE_DEBUG) ? 0
                                                             : instr->n_operands;
      for (const MsOperand *at = instr->operands; at < instr->operands + count; at++) {
        if (ms_operand_is_virtual(at))
          return NULL;
        if (at->kind == MS_OPERAND_REG && ms_reg_is_physical(at->reg))
          g_hash_table_add(used, GUINT_TO_POINTER(at->reg));
      }
    }
  }
  return g_steal_pointer(&used);
}

/* A wave is given every register up to the highest that it names. */
static void count_amdgpu_registers(const MsTarget *target, const GList *used, int64_t *figures) {
  uint32_t ends[MS_BANK_TTMP + 1] = {0};
  bool vcc = false, flat_scratch = false;
  for (; used; used = used->next) {
    MsRegPlace place = ms_amdgpu_register_place(GPOINTER_TO_UINT(used->data));
    const char *name = ms_arch_register_name(ms_amdgpu_arch(), GPOINTER_TO_UINT(used->data));
    ends[place.bank] = MAX(ends[place.bank], place.index + (place.bits + 31) / 32);
    vcc |= g_str_has_prefix(name, "vcc");
    flat_scratch |= g_str_has_prefix(name, "flat_scr_");
  }
  /* A block spill names 32 VGPRs, which may run past the last; its mask leaves those out. */
  figures[MS_FIGURE_VGPRS] = ms_amdgpu_has_processor(target)
                                 ? MIN(ends[MS_BANK_VGPR], ms_wave_room(target).nameable_vgprs)
                                 : ends[MS_BANK_VGPR];
  figures[MS_FIGURE_AGPRS] = ends[MS_BANK_AGPR];
  figures[MS_FIGURE_SGPRS] =
      ends[MS_BANK_SGPR] + ms_extra_sgprs(target, vcc, flat_scratch, ms_may_use_xnack(target));
}

static int compare_widths(const void *left, const void *right, void *arch) {
  uint32_t n_left, n_right;
  ms_arch_register_units(arch, GPOINTER_TO_UINT(left), &n_left);
  ms_arch_register_units(arch, GPOINTER_TO_UINT(right), &n_right);
  return (int)n_right - (int)n_left;
}

/* The widest come first, so that %al and %ah count for nothing after %rax. */
static int64_t count_plain_registers(const MsArch *arch, const GList *widest_first) {
  g_autofree bool *is_counted = g_new0(bool, ms_arch_n_units(arch) + 1);
  int64_t count = 0;
  for (const GList *at = widest_first; at; at = at->next) {
    MsPoolShare share = ms_arch_register_share(arch, GPOINTER_TO_UINT(at->data));
    uint32_t n_units, n_new = 0;
    const uint16_t *units = ms_arch_register_units(arch, GPOINTER_TO_UINT(at->data), &n_units);
    for (uint32_t i = 0; i < n_units; i++) {
      n_new += !is_counted[units[i]];
      is_counted[units[i]] = true;
    }
    if (n_new > 0 && share.pool != MS_NO_POOL)
      count += MAX(share.weight * n_new / n_units, 1);
  }
  return count;
}

/* What a .mir file says of the frame and the kernel. */

static int64_t read_key(const char *text, size_t length, const char *key) {
  const char *found = text ? memmem(text, length, key, strlen(key)) : NULL;
  return found ? (int64_t)MIN(g_ascii_strtoull(found + strlen(key), NULL, 10), UINT32_MAX)
               : MS_UNKNOWN_FIGURE;
}

static void read_header(const MsFunctionHeader *header, int64_t *figures) {
  /* The size is also 0 before the frame is laid out. */
  int64_t stack = read_key(header->document, header->body_start, " stackSize:");
  if (stack > 0)
    figures[MS_FIGURE_SCRATCH] = stack;
  if (header->document && header->machine_info)
    figures[MS_FIGURE_LDS] =
        read_key(header->machine_info, strlen(header->machine_info), " ldsSize:");
}

static void work_out_occupancy(const MsFunction *function, MsResources *resources) {
  int64_t *figures = resources->figures;
  MsWaveRoom room = ms_wave_room(function->target);
  MsWaveNeeds needs = ms_wave_needs(function);
  needs.vgprs = figures[MS_FIGURE_VGPRS];
  needs.agprs = figures[MS_FIGURE_AGPRS];
  needs.sgprs = figures[MS_FIGURE_SGPRS];
  needs.lds_bytes = MAX(figures[MS_FIGURE_LDS], 0);
  figures[MS_FIGURE_OCCUPANCY] = ms_occupancy(&room, &needs);
  resources->most_waves = room.most_waves;
  resources->limits = ms_occupancy_limits(&room, &needs, figures[MS_FIGURE_OCCUPANCY]);
}

static bool shows_registers(const MsFunction *function) {
  return function->header->language == MS_LANGUAGE_ASM
             ? ms_asm_dialect(ms_target_spec(function->target)->triple, false).isa != MS_ISA_OTHER
             : ms_target_arch(function->target) != ms_arch_generic();
}

MsResources ms_resources_count(const MsFunction *function) {
  const MsArch *arch = ms_target_arch(function->target);
  bool is_amdgpu = ms_arch_is_amdgpu(arch);
  MsResources resources = ms_resources_unknown();
  if (function->header->language == MS_LANGUAGE_IR)
    return resources;
  count_instructions(function, is_amdgpu, &resources);
  if (function->header->language == MS_LANGUAGE_MIR)
    read_header(function->header, resources.figures);

  g_autoptr(GHashTable) used = find_registers(function);
  if (!used)
    return resources;
  MsSpillCount count = ms_count_spills(function);
  if (!function->header->lacks_comments || count.spills + count.reloads > 0) {
    resources.figures[MS_FIGURE_SPILLS] = count.spills;
    resources.figures[MS_FIGURE_RELOADS] = count.reloads;
  }
  g_autoptr(GList) regs =
      g_list_sort_with_data(g_hash_table_get_keys(used), compare_widths, (void *)arch);
  if (is_amdgpu)
    count_amdgpu_registers(function->target, regs, resources.figures);
  else if (shows_registers(function))
    resources.figures[MS_FIGURE_REGISTERS] = count_plain_registers(arch, regs);
  if (is_amdgpu && ms_amdgpu_has_processor(function->target))
    work_out_occupancy(function, &resources);
  return resources;
}
