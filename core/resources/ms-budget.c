#include "resources/ms-budget.h"

#include "mir/ms-attribute.h"
#include "resources/ms-occupancy.h"

/* From this share of a budget, tuples and fixed registers can force a spill. */
static const double TIGHT = 0.9;

enum {
  TRAP_HANDLER_SGPRS = 16,
};

static uint32_t read_count(const MsFunction *function, const char *quoted_name) {
  const char *value = ms_header_attribute(function->header, quoted_name);
  return *value == '"' ? MIN(g_ascii_strtoull(value + 1, NULL, 10), UINT16_MAX) : 0;
}

/* A whole work-group must fit, and the attribute can only ask for more. */
static uint32_t count_least_waves(const MsFunction *function, const MsWaveRoom *room) {
  if (!function->header->signature && !function->header->attributes)
    return 1;
  MsWaveNeeds needs = ms_wave_needs(function);
  uint32_t lanes = room->wave_size * room->n_simds;
  uint32_t waves = MAX((needs.most_group_size + lanes - 1) / lanes, 1);
  return needs.least_waves <= room->most_waves ? MAX(waves, needs.least_waves) : waves;
}

static uint32_t lower_to_request(uint32_t most, uint32_t requested) {
  return requested > 0 ? MIN(most, requested) : most;
}

static uint32_t sgpr_budget(const MsFunction *function, const MsWaveRoom *room, uint32_t waves) {
  const MsTarget *target = function->target;
  bool is_late = room->generation >= MS_GFX8;
  uint32_t nameable = room->generation >= MS_GFX10 ? 106 : is_late ? 102 : 104;
  uint32_t most = 108;
  if (room->generation < MS_GFX10) {
    uint32_t granule = is_late ? 16 : 8;
    most = (is_late ? 800 : 512) / waves -
           (ms_amdgpu_has_feature(target, "trap-handler") ? TRAP_HANDLER_SGPRS : 0);
    most = MIN(most - most % granule, is_late ? 112 : nameable);
  }
  most = lower_to_request(most, read_count(function, "\"amdgpu-num-sgpr\""));
  bool flat_scratch = strstr(ms_target_spec(target)->triple, "amdhsa") &&
                      !*ms_header_attribute(function->header, "\"amdgpu-no-flat-scratch-init\"");
  uint32_t reserved = ms_extra_sgprs(target, true, flat_scratch, ms_may_use_xnack(target));
  return MIN(most - MIN(most, reserved), nameable);
}

static MsLoad amdgpu_budget(const MsFunction *function) {
  if (!ms_amdgpu_has_processor(function->target))
    return (MsLoad){0};
  MsWaveRoom room = ms_wave_room(function->target);
  uint32_t waves = count_least_waves(function, &room);
  uint32_t requested = read_count(function, "\"amdgpu-num-vgpr\"") * (room.shares_agprs ? 2 : 1);
  uint32_t vgprs =
      lower_to_request(room.n_vgprs / waves / room.vgpr_granule * room.vgpr_granule, requested);
  vgprs = MIN(vgprs, room.nameable_vgprs);
  return (MsLoad){{
      [MS_POOL_VGPR] = vgprs,
      [MS_POOL_AGPR] = ms_amdgpu_has_feature(function->target, "mai-insts") ? vgprs : 0,
      [MS_POOL_SGPR] = sgpr_budget(function, &room, waves),
  }};
}

static bool has_call(const MsFunction *function) {
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      if (ms_instr_is(function->blocks[b]->instrs[i], MS_OPCODE_CALL))
        return true;
  return false;
}

static bool has_frame_pointer(const MsFunction *function) {
  const char *wish = ms_header_attribute(function->header, "\"frame-pointer\"");
  for (uint32_t i = 0; i < function->objects.count; i++)
    if (function->objects.items[i].is_variable_sized)
      return true;
  if (g_str_has_prefix(wish, "\"non-leaf-no-reserve"))
    return has_call(function);
  return *wish && !g_str_has_prefix(wish, "\"none");
}

MsLoad ms_register_budget(const MsFunction *function) {
  return ms_arch_is_amdgpu(ms_target_arch(function->target))
             ? amdgpu_budget(function)
             : ms_target_pool_limits(function->target, has_frame_pointer(function));
}

MsRegPool ms_tightest_pool(MsLoad peak, MsLoad budget) {
  MsRegPool tightest = 0;
  double highest = TIGHT;
  for (MsRegPool pool = 0; pool < MS_N_POOLS; pool++) {
    double share = budget.pools[pool] > 0 ? (double)peak.pools[pool] / budget.pools[pool] : 0;
    if (share > highest || (peak.pools[tightest] == 0 && peak.pools[pool] > 0)) {
      tightest = pool;
      highest = MAX(highest, share);
    }
  }
  return tightest;
}

bool ms_pool_is_tight(MsLoad peak, MsLoad budget, MsRegPool pool) {
  return budget.pools[pool] > 0 && peak.pools[pool] > TIGHT * budget.pools[pool];
}
