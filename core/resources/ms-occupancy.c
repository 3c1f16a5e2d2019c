#include "resources/ms-occupancy.h"

#include "mir/ms-attribute.h"

enum {
  LARGEST_GROUP = 1024,
  AGPR_ALIGNMENT = 4, /* Where they follow the VGPRs. */
};

static uint32_t divide_up(uint32_t a, uint32_t b) {
  return a / b + (a % b != 0);
}

static uint32_t find_lds_bytes(const MsTarget *target) {
  static const uint32_t sizes[] = {327680, 163840, 65536};
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
    char feature[48];
    g_snprintf(feature, sizeof feature, "addressablelocalmemorysize%u", sizes[i]);
    if (ms_amdgpu_has_feature(target, feature))
      return sizes[i];
  }
  return 32768;
}

MsWaveRoom ms_wave_room(const MsTarget *target) {
  MsWaveRoom room = {.generation = ms_amdgpu_generation(target),
                     .most_waves = 10,
                     .n_vgprs = 256,
                     .nameable_vgprs =
                         ms_amdgpu_has_feature(target, "1024-addressable-vgprs") ? 1024 : 256,
                     .vgpr_granule = 4,
                     .wave_size = ms_amdgpu_wave_size(target),
                     .n_simds = 4,
                     .n_barriers = 16,
                     .lds_bytes = find_lds_bytes(target)};
  if (room.generation >= MS_GFX10) {
    bool is_later = ms_amdgpu_has_feature(target, "gfx10-3-insts");
    bool is_larger = ms_amdgpu_has_feature(target, "allocate1_5xvgprs");
    uint32_t scale = 64 / room.wave_size;
    room.most_waves = is_later ? 16 : 20;
    room.n_vgprs = (is_larger ? 768 : 512) * scale;
    room.vgpr_granule = (is_larger ? 12 : is_later ? 8 : 4) * scale;
    /* A work-group gets one compute unit in CU mode, and otherwise a pair. */
    if (!ms_amdgpu_has_feature(target, "cumode")) {
      room.n_barriers *= 2;
      room.lds_bytes *= 2;
    } else if (!ms_amdgpu_has_feature(target, "gfx1250-insts")) {
      room.n_simds = 2;
    }
  } else if (ms_amdgpu_has_feature(target, "gfx90a-insts")) {
    room.most_waves = 8;
    room.n_vgprs = 512;
    room.vgpr_granule = 8;
    room.shares_agprs = true;
  }
  return room;
}

/* "1,256" or "4". What is absent stays. */
static void read_range(const char *value, uint32_t *least, uint32_t *most) {
  if (*value != '"')
    return;
  char *end;
  uint64_t first = g_ascii_strtoull(value + 1, &end, 10);
  uint64_t second = *end == ',' ? g_ascii_strtoull(end + 1, NULL, 10) : *most;
  if (first > 0 && first <= LARGEST_GROUP && second <= LARGEST_GROUP &&
      (first <= second || second == *most)) {
    *least = first;
    *most = second;
  }
}

MsWaveNeeds ms_wave_needs(const MsFunction *function) {
  static const char *const graphics[] = {"amdgpu_vs", "amdgpu_ls", "amdgpu_hs", "amdgpu_es",
                                         "amdgpu_gs", "amdgpu_ps", NULL};
  const MsFunctionHeader *header = function->header;
  bool is_graphics =
      header->calling_convention && g_strv_contains(graphics, header->calling_convention);
  MsWaveNeeds needs = {.least_group_size = 1,
                       .most_group_size =
                           is_graphics ? ms_amdgpu_wave_size(function->target) : LARGEST_GROUP};
  read_range(ms_header_attribute(header, "\"amdgpu-flat-work-group-size\""),
             &needs.least_group_size, &needs.most_group_size);
  read_range(ms_header_attribute(header, "\"amdgpu-waves-per-eu\""), &needs.least_waves,
             &needs.most_waves);
  return needs;
}

uint32_t ms_waves_with_vgprs(const MsWaveRoom *room, uint32_t vgprs_and_agprs) {
  uint32_t granules = MAX(divide_up(vgprs_and_agprs, room->vgpr_granule), 1);
  return CLAMP(room->n_vgprs / room->vgpr_granule / granules, 1, room->most_waves);
}

uint32_t ms_waves_with_sgprs(const MsWaveRoom *room, uint32_t sgprs) {
  /* The most that leave room for 10 waves, for 9, and so on. */
  static const uint32_t early[] = {48, 56, 64, 72, 80, UINT32_MAX};
  static const uint32_t late[] = {80, 88, 100, UINT32_MAX};
  if (room->generation >= MS_GFX10)
    return room->most_waves;
  uint32_t waves = 10;
  for (const uint32_t *most = room->generation >= MS_GFX8 ? late : early; sgprs > *most; most++)
    waves--;
  return MIN(waves, room->most_waves);
}

uint32_t ms_total_vgprs(const MsWaveRoom *room, uint32_t vgprs, uint32_t agprs) {
  return room->shares_agprs && agprs > 0 ? divide_up(vgprs, AGPR_ALIGNMENT) * AGPR_ALIGNMENT + agprs
                                         : MAX(vgprs, agprs);
}

bool ms_may_use_xnack(const MsTarget *target) {
  const char *features = ms_target_spec(target)->features;
  return ms_amdgpu_has_feature(target, "xnack-support") &&
         !(features && strstr(features, "-xnack"));
}

uint32_t ms_extra_sgprs(const MsTarget *target, bool vcc, bool flat_scratch, bool xnack) {
  MsGeneration generation = ms_amdgpu_generation(target);
  if (generation < MS_GFX8 && flat_scratch)
    return 4;
  if (generation >= MS_GFX8 && generation < MS_GFX10) {
    if (flat_scratch || ms_amdgpu_has_feature(target, "architected-flat-scratch"))
      return 6;
    if (xnack)
      return 4;
  }
  return vcc ? 2 : 0;
}

/* A group of several waves takes a barrier, and all groups share the LDS. */
static uint32_t count_groups(const MsWaveRoom *room, uint32_t waves_each, uint32_t lds_bytes) {
  uint32_t slots = room->most_waves * room->n_simds;
  return MIN(waves_each == 1 ? slots : MIN(slots / waves_each, room->n_barriers),
             room->lds_bytes / MAX(lds_bytes, 1));
}

/* llc takes the better of the smallest and the largest group. If that is the smallest, it lets
 * those grow into the slots that are left. */
static uint32_t waves_with_groups(const MsWaveRoom *room, const MsWaveNeeds *needs,
                                  uint32_t lds_bytes) {
  uint32_t large = MAX(divide_up(MIN(needs->most_group_size, LARGEST_GROUP), room->wave_size), 1);
  uint32_t small = CLAMP(divide_up(needs->least_group_size, room->wave_size), 1, large);
  uint32_t n_small = count_groups(room, small, lds_bytes);
  uint32_t waves = large * count_groups(room, large, lds_bytes);
  if (small * n_small > waves)
    waves = n_small * MIN(room->most_waves * room->n_simds / n_small, large);
  return CLAMP(divide_up(waves, room->n_simds), 1, room->most_waves);
}

uint32_t ms_occupancy(const MsWaveRoom *room, const MsWaveNeeds *needs) {
  uint32_t waves = 1;
  while (waves < room->most_waves && !ms_occupancy_limits(room, needs, waves))
    waves++;
  return waves;
}

MsOccupancyLimits ms_occupancy_limits(const MsWaveRoom *room, const MsWaveNeeds *needs,
                                      uint32_t waves) {
  MsOccupancyLimits limits = 0;
  if (waves >= room->most_waves)
    return limits;
  if (ms_waves_with_vgprs(room, ms_total_vgprs(room, needs->vgprs, needs->agprs)) <= waves)
    limits |= MS_LIMITED_BY_VGPRS;
  if (ms_waves_with_sgprs(room, needs->sgprs) <= waves)
    limits |= MS_LIMITED_BY_SGPRS;
  if (waves_with_groups(room, needs, 0) <= waves)
    limits |= MS_LIMITED_BY_GROUP_SIZE;
  else if (waves_with_groups(room, needs, needs->lds_bytes) <= waves)
    limits |= MS_LIMITED_BY_LDS;
  if (needs->most_waves > 0 && needs->most_waves <= waves)
    limits |= MS_LIMITED_BY_ATTRIBUTE;
  return limits;
}
