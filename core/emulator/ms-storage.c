#include "emulator/ms-storage.h"

#include "emulator/abi/ms-world.h"

#include <string.h>

enum {
  CELL_BITS = 32,
  MAX_REGISTER_BITS = 1024
};

static MsLocation constant(uint64_t value) {
  return (MsLocation){MS_LOCATION_CONSTANT, .bits = 64, .constant = value};
}

static MsLocation misfit(MsStorage *storage, const MsOperand *operand) {
  if (!storage->misfit)
    storage->misfit = operand;
  return constant(0);
}

static MsLocation use_cells(MsStorage *storage, MsLocation location) {
  uint32_t count = (location.bits + CELL_BITS - 1) / CELL_BITS;
  if (location.cell + count > storage->cells->len)
    g_byte_array_set_size(storage->cells, location.cell + count);
  memset(storage->cells->data + location.cell,
         MS_CELL_USED | (location.kind == MS_LOCATION_VECTOR ? MS_CELL_VECTOR : 0), count);
  return location;
}

static MsLocation physical(MsStorage *storage, MsPhysReg reg) {
  MsRegPlace place = ms_amdgpu_register_place(reg);
  const char *name = ms_arch_register_name(ms_amdgpu_arch(), reg);
  if (place.bits == 0 || (place.bank == MS_BANK_SPECIAL && g_str_has_prefix(name, "sgpr_null")))
    return constant(0);
  /* The high half of an aperture has no register of its own. */
  if (place.bank == MS_BANK_SPECIAL && g_str_has_prefix(name, "src_shared_base"))
    return constant(g_str_has_suffix(name, "base") ? (uint64_t)MS_APERTURE_LDS << 32 : 0);
  if (place.bank == MS_BANK_SPECIAL && g_str_has_prefix(name, "src_private_base"))
    return constant(g_str_has_suffix(name, "base") ? (uint64_t)MS_APERTURE_PRIVATE << 32 : 0);
  bool is_vector = place.bank == MS_BANK_VGPR || place.bank == MS_BANK_AGPR;
  MsLocation location = {is_vector ? MS_LOCATION_VECTOR : MS_LOCATION_SCALAR, place.first_unit / 2,
                         place.bits, place.bits == 16 ? place.first_unit % 2 * 16 : 0};
  if (place.bank == MS_BANK_SPECIAL && g_str_equal(name, "scc"))
    location.bits = 1;
  return use_cells(storage, location);
}

void ms_storage_init(MsStorage *storage, const MsFunction *function, const MsAbi *abi) {
  *storage = (MsStorage){
      .function = function,
      .abi = abi,
      .n_lanes = ms_amdgpu_wave_size(function->target),
      .n_physical_cells = (ms_arch_n_units(ms_amdgpu_arch()) + 1) / 2,
      .registers = g_new0(MsLocation, function->n_regs),
      .spill_slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
  };
  storage->cells =
      g_byte_array_new_take(g_malloc0(storage->n_physical_cells), storage->n_physical_cells);
  bool is_wave32 = storage->n_lanes == 32;
  storage->exec = physical(storage, ms_amdgpu_register(is_wave32 ? "exec_lo" : "exec"));
  storage->vcc = physical(storage, ms_amdgpu_register(is_wave32 ? "vcc_lo" : "vcc"));
  storage->scc = physical(storage, ms_amdgpu_register("scc"));
  storage->m0 = physical(storage, ms_amdgpu_register("m0"));
  storage->mode = physical(storage, ms_amdgpu_register("mode"));
  storage->stack_pointer = physical(storage, ms_amdgpu_register("sgpr32"));
}

void ms_storage_clear(MsStorage *storage) {
  g_byte_array_unref(storage->cells);
  g_free(storage->registers);
  g_hash_table_unref(storage->spill_slots);
}

MsLocation ms_storage_temporary(MsStorage *storage, MsLocation like) {
  if (like.kind == MS_LOCATION_CONSTANT)
    return like;
  return use_cells(storage, (MsLocation){like.kind, storage->cells->len, like.bits});
}

MsLocation ms_storage_spill_slot(MsStorage *storage, const MsOperand *slot, MsLocation like) {
  char *key = g_strdup_printf("%s %d", slot->text, like.kind);
  uint32_t cell = GPOINTER_TO_UINT(g_hash_table_lookup(storage->spill_slots, key));
  const MsObject *object = ms_objects_find(storage->function->objects, slot);
  uint16_t bits =
      object && object->size <= MAX_REGISTER_BITS / 8 ? 8 * object->size : MAX_REGISTER_BITS;
  if (!cell || like.bits > bits)
    cell =
        ms_storage_temporary(storage, (MsLocation){like.kind, .bits = MAX(bits, like.bits)}).cell;
  g_hash_table_insert(storage->spill_slots, key, GUINT_TO_POINTER(cell));
  return (MsLocation){like.kind, cell, like.bits, .operand = slot};
}

/* A constant if the register has no class, as in GlobalISel. */
static MsLocation shape_of_class(const MsStorage *storage, const char *name) {
  const MsRegClass *reg_class = name ? ms_amdgpu_find_class(name, strlen(name)) : NULL;
  uint32_t bits = ms_reg_class_bits(reg_class);
  bool is_scalar = ms_reg_class_is_bank(reg_class, MS_BANK_SGPR);
  if (bits == 0)
    return constant(0);
  if (bits == 1)
    return (MsLocation){is_scalar ? MS_LOCATION_SCALAR : MS_LOCATION_BOOLEAN,
                        .bits = storage->n_lanes};
  return (MsLocation){is_scalar ? MS_LOCATION_SCALAR : MS_LOCATION_VECTOR, .bits = bits};
}

MsLocation ms_storage_register(MsStorage *storage, MsReg reg) {
  if (!ms_reg_has_index(reg))
    return physical(storage, reg);
  if (ms_reg_index(reg) >= storage->function->n_regs)
    return constant(0);
  MsLocation *location = &storage->registers[ms_reg_index(reg)];
  const char *class_name = storage->function->regs[ms_reg_index(reg)].klass;
  if (location->kind == MS_LOCATION_CONSTANT)
    *location = ms_storage_temporary(storage, shape_of_class(storage, class_name));
  return *location;
}

MsLocation ms_storage_part(MsStorage *storage, MsLocation whole, const char *subreg,
                           const MsOperand *blame) {
  const MsSubreg *index = ms_amdgpu_find_subreg(subreg, strlen(subreg));
  uint32_t offset = ms_subreg_offset(index), bits = ms_subreg_bits(index);
  if (!index || whole.kind == MS_LOCATION_BOOLEAN || offset + bits > whole.bits ||
      (bits > 16 && offset % CELL_BITS != 0))
    return misfit(storage, blame);
  whole.cell += offset / CELL_BITS;
  whole.shift += offset % CELL_BITS;
  whole.bits = bits;
  return whole;
}

static MsLocation register_operand(MsStorage *storage, const MsOperand *operand) {
  MsLocation location = ms_storage_register(storage, operand->reg);
  location.undefined = ms_operand_is_use(operand) && operand->flags & MS_OPERAND_UNDEF;
  bool lacks_class = ms_reg_has_index(operand->reg) && location.kind == MS_LOCATION_CONSTANT;
  if (lacks_class && !location.undefined)
    return misfit(storage, operand);
  if (operand->subreg && !lacks_class)
    location = ms_storage_part(storage, location, operand->subreg, operand);
  /* A physical register keeps its bits. They count as an input wherever they come from, so a pass
   * that rightly adds `undef` would otherwise seem to lose them. */
  if (location.undefined && ms_reg_is_virtual(operand->reg))
    location.constant = ms_seed_from_text(operand->text);
  return location;
}

MsLocation ms_storage_operand(MsStorage *storage, const MsOperand *operand) {
  MsLocation location;
  if (operand->kind == MS_OPERAND_REG)
    location = register_operand(storage, operand);
  else if (operand->kind == MS_OPERAND_IMM)
    location = constant(operand->imm);
  else if (operand->kind == MS_OPERAND_FRAME_INDEX)
    location = constant(ms_stack_frame_address(&storage->abi->frame, operand));
  else
    location = constant(ms_symbol_value(operand, storage->pc_distance));
  location.operand = operand;
  return location;
}
