#include "emulator/abi/ms-launch.h"

#include "emulator/ms-wave.h"
#include "mir/ms-attribute.h"

#include <string.h>

enum {
  MAX_USER_SGPRS = 32
};

static bool triple_has(const MsProgram *program, const char *system) {
  const char *triple = ms_target_spec(program->function->target)->triple;
  return triple && strstr(triple, system);
}

static void set_pointer(uint8_t *roles, uint32_t cell, MsRole role) {
  roles[cell] = MS_ROLE_ZERO;
  roles[cell + 1] = role;
}

/* Which user SGPRs a kernel gets depends on attributes that llc infers for itself, and a dump does
 * not say. But their order is fixed: the scratch descriptor, then the dispatch, queue and kernarg
 * pointers. So the last pointer is the kernarg's, and the others share one packet. */
static void find_kernel_roles(const MsProgram *program, uint8_t *roles) {
  enum {
    LAST_KERNARG_POINTER = 8
  };
  const uint8_t *uses = program->entry_uses;
  uint32_t sgpr = ms_named_cell("sgpr0"), vgpr = ms_named_cell("vgpr0");
  MsRole pointer = MS_ROLE_KERNARG;
  for (uint32_t cell = sgpr; cell < sgpr + MAX_USER_SGPRS; cell++)
    if (uses[cell] <= MS_USE_INDEX || uses[cell] == MS_USE_SHORT_POINTER)
      roles[cell] = MS_ROLE_GROUP_ID;
  for (int i = LAST_KERNARG_POINTER; i >= 0; i -= 2)
    if (uses[sgpr + i + 1] == MS_USE_POINTER_HIGH) {
      set_pointer(roles, sgpr + i, pointer);
      pointer = MS_ROLE_DISPATCH;
    }
  bool is_packed = ms_amdgpu_has_feature(program->function->target, "packed-tid");
  roles[vgpr] = is_packed ? MS_ROLE_WORK_ITEM_PACKED : MS_ROLE_WORK_ITEM_X;
  roles[vgpr + 1] = MS_ROLE_WORK_ITEM_Y;
  roles[vgpr + 2] = MS_ROLE_ZERO;
}

static void find_callable_roles(const MsProgram *program, uint8_t *roles) {
  uint32_t sgpr = ms_named_cell("sgpr0");
  const char *convention = program->function->header->calling_convention;
  if (!program->abi.is_from_ir || (convention && g_str_has_prefix(convention, "amdgpu_")))
    return;
  set_pointer(roles, sgpr + 4, MS_ROLE_DISPATCH);
  set_pointer(roles, sgpr + 6, MS_ROLE_DISPATCH);
  set_pointer(roles, sgpr + 8, MS_ROLE_HIDDEN);
  memset(roles + sgpr + 12, MS_ROLE_GROUP_ID, 3);
  roles[ms_named_cell("vgpr31")] = MS_ROLE_WORK_ITEM_PACKED;
}

/* Tests often leave out their live-ins. */
static void find_inputs(const MsProgram *program, uint8_t *roles) {
  const MsBlock *entry = program->function->blocks[0];
  if (!program->abi.is_from_ir)
    memset(roles, MS_ROLE_INPUT, program->storage.n_physical_cells);
  for (uint32_t i = 0; i < entry->n_live_ins; i++)
    if (ms_reg_is_physical(entry->live_ins[i].reg)) {
      MsRegPlace place = ms_amdgpu_register_place(entry->live_ins[i].reg);
      memset(roles + place.first_unit / 2, MS_ROLE_INPUT, (place.bits + 31) / 32);
    }
}

static uint8_t *find_roles(const MsProgram *program) {
  const MsAbi *abi = &program->abi;
  uint8_t *roles = ms_arena_alloc0(program->arena, program->storage.n_physical_cells);
  find_inputs(program, roles);
  if (abi->is_kernel)
    find_kernel_roles(program, roles);
  else if (abi->is_callable)
    find_callable_roles(program, roles);
  if (abi->is_callable || abi->has_calls || abi->frame.objects.count > 0)
    roles[ms_named_cell("sgpr32")] = MS_ROLE_STACK_POINTER;
  roles[ms_named_cell("sp_reg")] = MS_ROLE_STACK_POINTER;
  roles[ms_named_cell("ttmp7")] = roles[ms_named_cell("ttmp9")] = MS_ROLE_GROUP_ID;
  roles[ms_named_cell("ttmp8")] = MS_ROLE_ZERO;
  return roles;
}

/* "preserve-sign,ieee" says what becomes of results and then of sources. */
static uint32_t read_denormals(const char *value, uint32_t absent) {
  if (!*value++)
    return absent;
  const char *second = value + strcspn(value, ",\"");
  return (*value != 'p') << 1 | (*second == ',' ? second[1] != 'p' : *value != 'p');
}

static uint32_t find_mode(const MsProgram *program) {
  static const char *const keys[] = {"fp32-input-denormals:",
                                     "fp32-output-denormals:",
                                     "fp64-fp16-input-denormals:",
                                     "fp64-fp16-output-denormals:",
                                     "dx10-clamp:",
                                     "ieee:"};
  enum {
    FIRST_BIT = 4
  };
  const MsFunctionHeader *header = program->function->header;
  const char *convention = header->calling_convention,
             *ieee = ms_header_attribute(header, "\"amdgpu-ieee\"");
  bool is_shader = convention && g_str_has_prefix(convention, "amdgpu_") &&
                   !program->abi.is_kernel && !g_str_has_prefix(convention, "amdgpu_gfx");
  uint32_t wide = read_denormals(ms_header_attribute(header, "\"denormal-fp-math\""), 3);
  uint32_t mode =
      read_denormals(ms_header_attribute(header, "\"denormal-fp-math-f32\""), wide) | wide << 2 |
      !g_str_has_prefix(ms_header_attribute(header, "\"amdgpu-dx10-clamp\""), "\"false") << 4 |
      (*ieee ? g_str_has_prefix(ieee, "\"true") : !is_shader) << 5;
  const char *info = header->machine_info;
  for (uint32_t i = 0; info && i < G_N_ELEMENTS(keys); i++) {
    const char *found = strstr(info, keys[i]);
    const char *value = found ? found + strlen(keys[i]) : "";
    mode &= ~(1U << i);
    mode |= !g_str_has_prefix(value + strspn(value, " "), "false") << i;
  }
  return mode << FIRST_BIT;
}

MsLaunch ms_launch_find(const MsProgram *program) {
  enum {
    LEGACY_HEADER = 36
  };
  MsLaunch launch = {
      .roles = find_roles(program), .mode = find_mode(program), .first_hidden = MS_NO_ID};
  const char *signature = program->function->header->signature;
  if (!program->abi.is_kernel || !signature)
    return launch;
  g_autoptr(GArray) parameters = g_array_new(false, false, sizeof(MsParameter));
  bool is_whole = ms_parameters_read(signature, parameters);
  launch.n_parameters = parameters->len;
  launch.parameters =
      ms_arena_memdup(program->arena, parameters->data, parameters->len * sizeof(MsParameter));
  if (!triple_has(program, "amdhsa") && !triple_has(program, "mesa3d") &&
      !triple_has(program, "amdpal"))
    launch.first_parameter = LEGACY_HEADER;
  MsParameter last = parameters->len ? launch.parameters[parameters->len - 1] : (MsParameter){0};
  if (is_whole && triple_has(program, "amdhsa"))
    launch.first_hidden = (last.offset + last.size + 7) / 8 * 8;
  return launch;
}

static void put_words(MsWorld *world, uint64_t address, const uint32_t *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    ms_world_set(world, ms_word_key(MS_SPACE_GLOBAL, address + 4 * i), words[i]);
}

#define PUT(world, address, ...)                             \
  put_words(world, address, (const uint32_t[]){__VA_ARGS__}, \
            sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* In x, y and z. */
static const uint32_t *count_groups(const MsWorld *world) {
  static const uint32_t row[] = {3, 1, 1}, large[] = {6, 4, 5};
  return ms_input_range(world->input) == MS_RANGE_FAR ? large : row;
}

/* Version 5 of the code object: group counts, sizes and remainders, offsets, and apertures. */
static void put_hidden_arguments(MsWorld *world, uint64_t address) {
  const uint32_t *size = world->group_size, *count = count_groups(world);
  PUT(world, address, count[0], count[1], count[2], size[0] | size[1] << 16, 1, 0);
  bool is_offset = ms_input_range(world->input) == MS_RANGE_FAR;
  PUT(world, address + 40, 3 * is_offset, 0, 2 * is_offset, 0, is_offset, 0, 2);
  PUT(world, address + 192, MS_APERTURE_PRIVATE, MS_APERTURE_LDS);
}

static void put_kernargs(MsWorld *world, const MsLaunch *launch) {
  const uint64_t segment = (uint64_t)MS_REGION_KERNARG << 32;
  const uint32_t *size = world->group_size, *count = count_groups(world);
  if (launch->first_parameter > 0)
    PUT(world, segment, count[0], count[1], count[2], count[0] * size[0], count[1] * size[1],
        count[2], size[0], size[1], 1);
  for (const MsParameter *parameter = launch->parameters;
       parameter && parameter < launch->parameters + launch->n_parameters; parameter++) {
    uint64_t last = segment + launch->first_parameter + parameter->offset + parameter->size - 4;
    if (parameter->use == MS_USE_POINTER_HIGH)
      ms_world_read(world, ms_word_key(MS_SPACE_GLOBAL, last - 4), MS_USE_POINTER_LOW);
    if (parameter->use != MS_USE_DATA)
      ms_world_read_argument(world, ms_word_key(MS_SPACE_GLOBAL, last), parameter->use);
  }
  if (launch->first_hidden != MS_NO_ID)
    put_hidden_arguments(world, segment + launch->first_hidden);
}

/* The sizes of an hsa_kernel_dispatch_packet_t, and past its end the apertures of an amd_queue_t.
 */
static void put_dispatch(MsWorld *world) {
  const uint64_t packet = (uint64_t)MS_REGION_DISPATCH << 32;
  const uint32_t *size = world->group_size, *count = count_groups(world);
  PUT(world, packet + 4, size[0] | size[1] << 16, 1, count[0] * size[0], count[1] * size[1],
      count[2]);
  PUT(world, packet + 64, MS_APERTURE_LDS, MS_APERTURE_PRIVATE);
}

/* Two compilers may put the ids in different registers, so they are all alike for them. */
static uint32_t role_value(MsWave *wave, uint32_t cell, uint32_t lane) {
  static const uint32_t constants[] = {[MS_ROLE_DISPATCH] = MS_REGION_DISPATCH,
                                       [MS_ROLE_KERNARG] = MS_REGION_KERNARG,
                                       [MS_ROLE_HIDDEN] = MS_REGION_HIDDEN};
  MsWorld *world = wave->memory.world;
  const MsStackFrame *frame = &wave->program->abi.frame;
  MsRole role = wave->program->launch.roles[cell];
  uint32_t item = world->first_work_item + lane;
  switch (role) {
  case MS_ROLE_STACK_POINTER:
    return frame->stack_pointer * frame->scale;
  case MS_ROLE_GROUP_ID:
    return ms_world_read_group_id(world, wave->input.two_compilers ? 0 : cell);
  case MS_ROLE_WORK_ITEM_X:
    return item % world->group_size[0];
  case MS_ROLE_WORK_ITEM_Y:
    return item / world->group_size[0];
  case MS_ROLE_WORK_ITEM_PACKED:
    return item % world->group_size[0] | item / world->group_size[0] << 10;
  default:
    return constants[role];
  }
}

/* A test that was written by hand is best served by edge cases in whatever is no pointer. */
static void launch_cell(MsWave *wave, uint32_t cell, uint32_t n_columns) {
  const MsProgram *program = wave->program;
  MsWord *row = wave->cells[cell];
  MsUse use = program->entry_uses[cell];
  if (!program->abi.is_from_ir && use < MS_USE_SHORT_POINTER)
    use = MS_USE_DATA;
  if (program->launch.roles[cell] == MS_ROLE_NONE) {
    uint32_t garbage = ms_seed_mix(wave->noise, cell);
    for (uint32_t lane = 0; lane < n_columns; lane++)
      row[lane] = (MsWord){garbage + lane};
  } else if (program->launch.roles[cell] != MS_ROLE_INPUT) {
    for (uint32_t lane = 0; lane < n_columns; lane++)
      row[lane] = (MsWord){role_value(wave, cell, lane)};
  } else if (n_columns > 1) {
    ms_world_read_lanes(wave->memory.world, cell, use, n_columns, row);
  } else {
    row[0] = (MsWord){ms_world_read_argument(
        wave->memory.world, ms_word_key(MS_SPACE_REGISTER, 4 * (uint64_t)cell), use)};
  }
}

/* A kernel's last wave may be short. A function may be called with any lanes. */
static uint64_t first_exec(const MsWave *wave) {
  if (!wave->program->abi.is_kernel)
    return ms_input_exec(wave->input);
  return wave->input.seed % 4 == 1 && !wave->input.two_compilers
             ? ms_low_bits(wave->n_lanes - 1 - wave->noise % 16)
             : UINT64_MAX;
}

/* Of IR that is not at hand, anything may have been known. */
static bool may_alias(const MsProgram *program) {
  const char *signature = program->function->header->signature;
  return signature ? !strstr(signature, "noalias") && !strstr(signature, "byval") &&
                         !strstr(signature, "byref")
                   : !program->abi.names_ir_values;
}

void ms_launch(MsWave *wave) {
  const MsProgram *program = wave->program;
  const MsStorage *storage = &program->storage;
  MsWorld *world = wave->memory.world;
  if (world->words.count == 0)
    world->pointers_alias = wave->input.seed % 2 == 0 && wave->input.seed % 3 != 0 &&
                            !wave->input.two_compilers && may_alias(program);
  put_dispatch(world);
  if (program->abi.is_kernel)
    put_kernargs(world, &program->launch);
  else
    put_hidden_arguments(world, (uint64_t)MS_REGION_HIDDEN << 32);
  for (uint32_t cell = 0; cell < storage->n_physical_cells; cell++)
    if (storage->cells->data[cell] & MS_CELL_USED)
      launch_cell(wave, cell, storage->cells->data[cell] & MS_CELL_VECTOR ? wave->n_lanes : 1);
  /* A kernel's prologue has yet to set it. */
  for (uint32_t half = 0; program->abi.is_kernel && half < 2; half++)
    wave->cells[ms_named_cell("flat_scr_lo") + half][0].undefined = UINT32_MAX;
  ms_wave_set_scalar(wave, &storage->mode, (MsValue){program->launch.mode});
  ms_wave_set_scalar(wave, &storage->exec, (MsValue){first_exec(wave)});
}
