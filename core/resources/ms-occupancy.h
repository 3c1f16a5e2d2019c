/* How many waves an AMDGPU processor runs on each SIMD, by the arithmetic of LLVM's back end. */
#pragma once

#include "resources/ms-resources.h"
#include "target/ms-amdgpu-subtarget.h"

/* What a processor has to share among waves. */
typedef struct {
  MsGeneration generation;
  uint32_t most_waves;
  uint32_t n_vgprs; /* In a SIMD, for each lane. */
  uint32_t nameable_vgprs;
  uint32_t vgpr_granule; /* A wave gets a multiple of this. */
  bool shares_agprs;     /* AGPRs come out of those VGPRs. */
  uint32_t wave_size;
  uint32_t n_simds; /* Those that one work-group is spread over. */
  uint32_t n_barriers;
  uint32_t lds_bytes;
} MsWaveRoom;

MsWaveRoom ms_wave_room(const MsTarget *target);

/* What a function asks for. */
typedef struct {
  uint32_t vgprs, agprs, sgprs, lds_bytes;
  uint32_t least_group_size, most_group_size; /* In work-items. */
  uint32_t least_waves, most_waves;           /* "amdgpu-waves-per-eu", or 0. */
} MsWaveNeeds;

/* The group sizes and waves that the function's attributes, or else its convention, give. */
MsWaveNeeds ms_wave_needs(const MsFunction *function);

uint32_t ms_waves_with_vgprs(const MsWaveRoom *room, uint32_t vgprs_and_agprs);
uint32_t ms_waves_with_sgprs(const MsWaveRoom *room, uint32_t sgprs);
/* How many VGPRs a wave takes with its AGPRs. */
uint32_t ms_total_vgprs(const MsWaveRoom *room, uint32_t vgprs, uint32_t agprs);
/* Code allows for XNACK unless it is told not to. */
bool ms_may_use_xnack(const MsTarget *target);
/* What VCC, flat scratch and XNACK add to the numbered SGPRs. */
uint32_t ms_extra_sgprs(const MsTarget *target, bool vcc, bool flat_scratch, bool xnack);

/* The most that `needs` allow. */
uint32_t ms_occupancy(const MsWaveRoom *room, const MsWaveNeeds *needs);
/* Which of `needs` allow no more than `waves`. */
MsOccupancyLimits ms_occupancy_limits(const MsWaveRoom *room, const MsWaveNeeds *needs,
                                      uint32_t waves);
