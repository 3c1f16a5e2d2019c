#include "target/ms-amdgpu-register.h"

#include "target/ms-table.h"

#include <stdlib.h>

enum {
  UNIT_BITS = 16
};

MsPhysReg ms_amdgpu_register(const char *name) {
  return ms_arch_find_register(ms_amdgpu_arch(), name, strlen(name));
}

MsRegPlace ms_amdgpu_register_place(MsPhysReg reg) {
  const MsArch *arch = ms_amdgpu_arch();
  uint32_t n_units;
  const uint16_t *units = ms_arch_register_units(arch, reg, &n_units);
  if (n_units == 0)
    return (MsRegPlace){0};

  MsRegPlace place = {MS_BANK_SPECIAL, 0, n_units * UNIT_BITS, units[0]};
  for (MsRegBank bank = MS_BANK_SGPR; bank <= MS_BANK_TTMP; bank++) {
    uint32_t index = (place.first_unit - arch->banks[bank].first_unit) / 2;
    if (index < arch->banks[bank].n_registers) {
      place.bank = bank;
      place.index = index;
    }
  }
  return place;
}

MsPhysReg ms_amdgpu_register_subreg(MsPhysReg reg, const MsSubreg *subreg) {
  if (!subreg)
    return reg;
  MsRegPlace place = ms_amdgpu_register_place(reg);
  if (subreg->bits >= place.bits || subreg->offset + subreg->bits > place.bits)
    return 0;
  MsList spans = ms_amdgpu_arch()->spans;
  MsTableSpan key = {place.first_unit + subreg->offset / UNIT_BITS, subreg->bits / UNIT_BITS, 0};
  const MsTableSpan *found =
      bsearch(&key, ms_table + spans.items, spans.count, sizeof key, ms_table_compare_spans);
  return found ? found->reg : 0;
}

const MsRegClass *ms_amdgpu_find_class(const char *name, size_t length) {
  return ms_index_find(&ms_amdgpu_arch()->classes, name, length);
}

static const MsRegClass *nth_class(size_t index) {
  return ms_index_nth(&ms_amdgpu_arch()->classes, index);
}

const char *ms_reg_class_name(const MsRegClass *reg_class) {
  return reg_class ? ms_table_at(reg_class->entry.name) : NULL;
}

uint32_t ms_reg_class_number(const MsRegClass *reg_class) {
  uint32_t number = 0;
  while (ms_index_nth(&ms_amdgpu_arch()->classes, number) != reg_class)
    number++;
  return number;
}

uint32_t ms_reg_class_bits(const MsRegClass *reg_class) {
  return reg_class ? reg_class->bits : 0;
}

bool ms_reg_class_has_bank(const MsRegClass *reg_class, MsRegBank bank) {
  return reg_class && reg_class->banks >> bank & 1;
}

bool ms_reg_class_is_bank(const MsRegClass *reg_class, MsRegBank bank) {
  return reg_class && reg_class->banks == 1U << bank;
}

/* Which of the registers from 64 * `word` on are members. */
static uint64_t member_word(const MsRegClass *reg_class, uint32_t word) {
  const uint64_t *words = ms_table_at(reg_class->members.items);
  uint32_t index = word - reg_class->first_word;
  return index < reg_class->members.count ? words[index] : 0;
}

bool ms_reg_class_contains(const MsRegClass *reg_class, MsPhysReg reg) {
  return reg_class && member_word(reg_class, reg / 64) >> reg % 64 & 1;
}

/* LLVM lists a class before its subclasses, which settles the case of equal members. */
bool ms_reg_class_is_subclass(const MsRegClass *sub, const MsRegClass *super) {
  if (!sub || !super || sub < super || sub->bits < super->bits)
    return false;
  if (sub->n_members == 0)
    return sub == super;
  for (uint32_t word = sub->first_word; word < sub->first_word + sub->members.count; word++)
    if (member_word(sub, word) & ~member_word(super, word))
      return false;
  return true;
}

const MsRegClass *ms_reg_class_common_subclass(const MsRegClass *a, const MsRegClass *b) {
  if (ms_reg_class_is_subclass(a, b))
    return a;
  const MsRegClass *common;
  for (size_t i = 0; (common = nth_class(i)); i++)
    if (ms_reg_class_is_subclass(common, a) && ms_reg_class_is_subclass(common, b))
      break;
  return common;
}

/* That part of each member, or NULL if one lacks it. */
static GArray *member_parts(const MsRegClass *reg_class, const MsSubreg *subreg) {
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(MsPhysReg));
  MsPhysReg end = 64 * (reg_class->first_word + reg_class->members.count);
  for (MsPhysReg reg = 64 * reg_class->first_word; reg < end; reg++) {
    if (!ms_reg_class_contains(reg_class, reg))
      continue;
    MsPhysReg part = ms_amdgpu_register_subreg(reg, subreg);
    if (!part)
      return NULL;
    g_array_append_val(parts, part);
  }
  return g_steal_pointer(&parts);
}

static bool contains_all(const MsRegClass *reg_class, const GArray *regs) {
  for (uint32_t i = 0; i < regs->len; i++)
    if (!ms_reg_class_contains(reg_class, g_array_index(regs, MsPhysReg, i)))
      return false;
  return true;
}

const MsRegClass *ms_reg_class_of_subreg(const MsRegClass *reg_class, const MsSubreg *subreg) {
  if (!reg_class || !subreg)
    return reg_class;
  g_autoptr(GArray) parts = member_parts(reg_class, subreg);
  if (!parts || parts->len == 0)
    return NULL;

  const MsRegClass *smallest = NULL, *other;
  for (size_t i = 0; (other = nth_class(i)); i++)
    if (other->bits == subreg->bits && (!smallest || other->n_members < smallest->n_members) &&
        other->n_members >= parts->len && contains_all(other, parts))
      smallest = other;
  return smallest;
}

const MsSubreg *ms_amdgpu_find_subreg(const char *name, size_t length) {
  return ms_index_find(&ms_amdgpu_arch()->subregs, name, length);
}

const MsSubreg *ms_amdgpu_subreg_by_number(int64_t number) {
  return number > 0 ? ms_index_nth(&ms_amdgpu_arch()->subregs, number - 1) : NULL;
}

const MsSubreg *ms_amdgpu_subreg_at(uint32_t offset, uint32_t bits) {
  const MsSubreg *subreg;
  for (size_t i = 0; (subreg = ms_index_nth(&ms_amdgpu_arch()->subregs, i)); i++)
    if (subreg->offset == offset && subreg->bits == bits)
      break;
  return subreg;
}

const char *ms_subreg_name(const MsSubreg *subreg) {
  return subreg ? ms_table_at(subreg->entry.name) : NULL;
}

uint32_t ms_subreg_offset(const MsSubreg *subreg) {
  return subreg ? subreg->offset : 0;
}

uint32_t ms_subreg_bits(const MsSubreg *subreg) {
  return subreg ? subreg->bits : 0;
}

uint64_t ms_subreg_lane_mask(const MsSubreg *subreg) {
  if (!subreg)
    return UINT64_MAX;
  return UINT64_MAX >> (64 - subreg->bits / UNIT_BITS) << subreg->offset / UNIT_BITS;
}

const MsSubreg *ms_subreg_compose(const MsSubreg *outer, const MsSubreg *inner) {
  if (!outer || !inner)
    return outer ? outer : inner;
  if (inner->offset + inner->bits > outer->bits)
    return NULL;
  return ms_amdgpu_subreg_at(outer->offset + inner->offset, inner->bits);
}
