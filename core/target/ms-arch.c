#include "target/ms-arch.h"

#include "target/ms-table.h"
#include "target/ms-triple.h"

const MsArch *ms_arch_generic(void) {
  return ms_index_nth(&ms_table_header()->arches, 0);
}

const MsArch *ms_arch_nth(size_t index) {
  return ms_index_nth(&ms_table_header()->arches, index + 1);
}

static size_t longest_prefix(const MsArch *arch, const char *triple) {
  const MsRef *prefixes = ms_table_at(arch->prefixes.items);
  size_t longest = 0;
  for (uint32_t i = 0; i < arch->prefixes.count; i++) {
    const char *prefix = ms_table_at(prefixes[i]);
    if (g_str_has_prefix(triple, prefix))
      longest = MAX(longest, strlen(prefix));
  }
  return longest;
}

/* A triple may carry a version, as "thumbv7em" does, and the longest match tells "arm64" from
 * "armv8". */
const MsArch *ms_arch_for_triple(const char *triple) {
  if (ms_triple_is_amdgpu(triple))
    return ms_amdgpu_arch();
  const MsArch *best = NULL;
  size_t best_length = 0;
  for (size_t i = 0; triple && ms_arch_nth(i); i++) {
    size_t length = longest_prefix(ms_arch_nth(i), triple);
    if (length > best_length) {
      best = ms_arch_nth(i);
      best_length = length;
    }
  }
  return best;
}

const char *ms_arch_name(const MsArch *arch) {
  return ms_table_at(arch->entry.name);
}

const char *ms_arch_default_triple(const MsArch *arch) {
  return ms_table_at(arch->triple);
}

bool ms_arch_is_amdgpu(const MsArch *arch) {
  return arch == ms_amdgpu_arch();
}

const MsOpcode *ms_arch_find_opcode(const MsArch *arch, const char *name, size_t length) {
  return ms_index_find(&arch->opcodes, name, length);
}

const MsOpcode *ms_arch_nth_opcode(const MsArch *arch, size_t index) {
  return ms_index_nth(&arch->opcodes, index);
}

const char *ms_opcode_name(const MsOpcode *opcode) {
  return ms_table_at(opcode->entry.name);
}

MsOpcodeFlags ms_opcode_flags(const MsOpcode *opcode) {
  return opcode ? ms_table_form(opcode)->flags : 0;
}

uint32_t ms_opcode_n_operands(const MsOpcode *opcode) {
  return ms_table_form(opcode)->n_operands;
}

uint32_t ms_opcode_n_defs(const MsOpcode *opcode) {
  return ms_table_form(opcode)->n_defs;
}

MsPhysReg ms_arch_find_register(const MsArch *arch, const char *name, size_t length) {
  const MsTableRegister *found = ms_index_find(&arch->registers, name, length);
  return found ? found->number : 0;
}

static const MsTableRegister *register_entry(const MsArch *arch, MsPhysReg reg) {
  return reg ? ms_index_nth(&arch->registers, reg - 1) : NULL;
}

const char *ms_arch_register_name(const MsArch *arch, MsPhysReg reg) {
  const MsTableRegister *found = register_entry(arch, reg);
  return found ? ms_table_at(found->entry.name) : "noreg";
}

const uint16_t *ms_arch_register_units(const MsArch *arch, MsPhysReg reg, uint32_t *n_units) {
  const MsTableRegister *found = register_entry(arch, reg);
  *n_units = found ? found->units.count : 0;
  return found ? ms_table_at(found->units.items) : NULL;
}

uint32_t ms_arch_n_units(const MsArch *arch) {
  return arch->n_units;
}

static uint32_t count_units_in(const MsArch *arch, MsPhysReg reg, MsList list, uint32_t *n_units) {
  const uint16_t *units = ms_arch_register_units(arch, reg, n_units);
  const uint16_t *members = ms_table_at(list.items);
  uint32_t count = 0;
  for (uint32_t i = 0; i < *n_units; i++)
    for (uint32_t j = 0; j < list.count; j++)
      count += units[i] == members[j];
  return count;
}

bool ms_arch_register_is_reserved(const MsArch *arch, MsPhysReg reg) {
  uint32_t n_units;
  uint32_t count = count_units_in(arch, reg, arch->reserved_units, &n_units);
  return count == n_units;
}

bool ms_arch_register_is_of_frame(const MsArch *arch, MsPhysReg reg) {
  uint32_t n_units;
  return count_units_in(arch, reg, arch->frame_units, &n_units) > 0;
}

bool ms_arch_registers_overlap(const MsArch *arch, MsPhysReg a, MsPhysReg b) {
  uint32_t n_a, n_b;
  const uint16_t *units_a = ms_arch_register_units(arch, a, &n_a);
  const uint16_t *units_b = ms_arch_register_units(arch, b, &n_b);
  for (uint32_t i = 0, j = 0; i < n_a && j < n_b;) {
    if (units_a[i] == units_b[j])
      return true;
    if (units_a[i] < units_b[j])
      i++;
    else
      j++;
  }
  return false;
}
