#include "target/ms-amdgpu.h"

#include "target/ms-target-private.h"

const MsArch *ms_amdgpu_arch(void) {
  return ms_table_at(ms_table_header()->amdgpu);
}

const MsOpcode *ms_amdgpu_opcode(const char *name) {
  return ms_arch_find_opcode(ms_amdgpu_arch(), name, strlen(name));
}

static const MsTableForm *form_of(const MsOpcode *opcode) {
  static const MsTableForm none;
  return opcode ? ms_table_form(opcode) : &none;
}

bool ms_amdgpu_is(const MsOpcode *opcode, MsAmdgpuFlag flag) {
  return form_of(opcode)->formats >> flag & 1;
}

int ms_amdgpu_operand_index(const MsOpcode *opcode, MsOpName name) {
  return form_of(opcode)->named[name] - 1;
}

const char *ms_opname_text(MsOpName name) {
  return ms_table_opnames[name];
}

static const MsTableSlot *slot_of(const MsOpcode *opcode, uint32_t index) {
  static const MsTableSlot none;
  MsList slots = form_of(opcode)->slots;
  return index < slots.count ? (const MsTableSlot *)ms_table_at(slots.items) + index : &none;
}

MsSlot ms_amdgpu_slot(const MsOpcode *opcode, uint32_t index) {
  const MsTableSlot *slot = slot_of(opcode, index);
  return (MsSlot){slot->name, slot->kind, slot->type, slot->tied_to - 1, slot->early_clobber};
}

const MsRegClass *ms_amdgpu_slot_class(const MsOpcode *opcode, uint32_t index,
                                       const MsTarget *target) {
  const MsRef *classes = ms_table_at(slot_of(opcode, index)->classes);
  return classes ? ms_table_at(classes[target->mode]) : NULL;
}

const MsPhysReg *ms_amdgpu_implicit_uses(const MsOpcode *opcode, uint32_t *count) {
  *count = form_of(opcode)->implicit_uses.count;
  return ms_table_at(form_of(opcode)->implicit_uses.items);
}

const MsPhysReg *ms_amdgpu_implicit_defs(const MsOpcode *opcode, uint32_t *count) {
  *count = form_of(opcode)->implicit_defs.count;
  return ms_table_at(form_of(opcode)->implicit_defs.items);
}

const MsOpcode *ms_amdgpu_map(const MsOpcode *opcode, MsAmdgpuMap map) {
  const MsRef *maps = opcode ? ms_table_at(opcode->maps) : NULL;
  return maps ? ms_table_at(maps[map]) : NULL;
}

bool ms_amdgpu_has_encoding(const MsOpcode *opcode, const MsTarget *target) {
  return opcode && target->processor && opcode->families >> target->processor->family & 1;
}
