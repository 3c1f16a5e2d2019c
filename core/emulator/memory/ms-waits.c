#include "emulator/memory/ms-waits.h"

#include "emulator/isa/ms-vgpr-release.h"

#include <string.h>

void ms_waits_init(MsWaits *waits, const MsProgram *program) {
  const MsTarget *target = program->function->target;
  MsGeneration generation = ms_amdgpu_generation(target);
  *waits = (MsWaits){
      .generation = generation,
      .barrier_needs_all = generation < MS_GFX12 &&
                           !ms_amdgpu_has_feature(target, "back-off-barrier") &&
                           !ms_amdgpu_has_feature(target, "auto-waitcnt-before-barrier"),
      .shares_cache = generation < MS_GFX10 ? !ms_amdgpu_has_feature(target, "tgsplit")
                                            : ms_amdgpu_has_feature(target, "cumode"),
      .may_reach_lds = !ms_amdgpu_has_feature(target, "tgsplit"),
      .loads = g_malloc_n(program->storage.n_physical_cells, sizeof *waits->loads),
  };
}

void ms_waits_clear(MsWaits *waits) {
  g_free(waits->loads);
}

/* A caller waits for nothing, so any register may yet be loaded. Those loads count as the first of
 * their queue. */
static void expect_callers_loads(MsWaits *waits, const MsWave *wave) {
  enum {
    N_SGPRS = 106
  };
  const MsStorage *storage = &wave->program->storage;
  uint32_t first_sgpr = ms_named_cell("sgpr0");
  MsQueue vector_queue = wave->input.seed % 2 ? MS_QUEUE_LDS : MS_QUEUE_LOAD;
  waits->issued[vector_queue] = waits->issued[MS_QUEUE_SCALAR] = 1;
  for (uint32_t cell = 0; cell < storage->n_physical_cells; cell++) {
    bool is_vector = storage->cells->data[cell] & MS_CELL_VECTOR;
    if (is_vector || cell - first_sgpr < N_SGPRS)
      waits->loads[cell][0] = waits->loads[cell][1] =
          (MsTicket){.number = 1, .queue = is_vector ? vector_queue : MS_QUEUE_SCALAR};
  }
}

void ms_waits_reset(MsWaits *waits, const MsWave *wave) {
  *waits = (MsWaits){.generation = waits->generation,
                     .barrier_needs_all = waits->barrier_needs_all,
                     .shares_cache = waits->shares_cache,
                     .may_reach_lds = waits->may_reach_lds,
                     .loads = waits->loads};
  if (wave->program->abi.has_virtual_registers)
    return;
  memset(waits->loads, 0, wave->program->storage.n_physical_cells * sizeof *waits->loads);
  if (wave->program->abi.is_callable)
    expect_callers_loads(waits, wave);
}

static bool is_outstanding(const MsWaits *waits, MsTicket ticket) {
  return ticket.number > waits->complete[ticket.queue];
}

static void report(MsWaits *waits, MsHazardKind kind, MsHazard hazard) {
  if (!(waits->found >> kind & 1))
    waits->hazards[kind] = hazard;
  waits->found |= 1U << kind;
}

/* MS_N_QUEUES if no counter that is modelled counts it. */
static MsQueue queue_of(const MsWaits *waits, const MsAction *action) {
  const MsInstr *instr = action->instr;
  const MsMemoryAccess *access = ms_action_access(action);
  const MsOpcode *opcode = instr->desc;
  if (access ? ms_access_is_scalar(access)
             : ms_amdgpu_is(opcode, MS_AMDGPU_SMRD) ||
                   g_str_has_prefix(instr->opcode, "S_SENDMSG_RTN"))
    return MS_QUEUE_SCALAR;
  if (access ? access->addressing == MS_ADDRESS_LDS : ms_amdgpu_is(opcode, MS_AMDGPU_DS))
    return MS_QUEUE_LDS;
  bool is_image = !access && g_str_has_prefix(instr->opcode, "IMAGE_");
  if (!access && !is_image && !ms_amdgpu_is(opcode, MS_AMDGPU_FLAT) &&
      !ms_amdgpu_is(opcode, MS_AMDGPU_MUBUF) && !ms_amdgpu_is(opcode, MS_AMDGPU_MTBUF))
    return MS_N_QUEUES;
  if (is_image && waits->generation >= MS_GFX12 && strstr(instr->opcode, "BVH"))
    return MS_QUEUE_BVH;
  if (is_image && waits->generation >= MS_GFX12 && ms_amdgpu_is(opcode, MS_AMDGPU_VSAMPLE))
    return MS_QUEUE_SAMPLE;
  bool loads =
      ms_action_is(action, MS_EFFECT_COPY) || instr->n_defs > 0 ||
      (!access && (strstr(instr->opcode, "_LDS") || g_str_equal(instr->opcode, "GLOBAL_INV")));
  return loads || waits->generation < MS_GFX10 ? MS_QUEUE_LOAD : MS_QUEUE_STORE;
}

static bool is_physical(const MsWave *wave, const MsLocation *at) {
  return at->kind != MS_LOCATION_CONSTANT && at->cell < wave->program->storage.n_physical_cells;
}

/* An operation may follow a load into the same register if they are in order in `queue`. */
static void check_register(MsWaits *waits, const MsWave *wave, const MsLocation *at,
                           MsQueue queue) {
  if (!is_physical(wave, at) || at->undefined)
    return;
  uint32_t first = 2 * at->cell + at->shift / 16;
  for (uint32_t unit = first; unit < first + at->bits / 16; unit++) {
    MsTicket load = waits->loads[unit / 2][unit % 2];
    if (is_outstanding(waits, load) && (load.queue != queue || queue == MS_QUEUE_SCALAR))
      report(waits, load.action ? MS_HAZARD_REGISTER : MS_HAZARD_ARGUMENT,
             (MsHazard){load.action, at});
  }
}

static bool may_be_counted(const MsAction *action) {
  return action->kind == MS_DO_MEMORY
             ? ms_action_access(action) || ms_action_is(action, MS_EFFECT_CACHE)
             : action->instr && action->instr->opcode[0] != 'V' &&
                   ms_instr_is(action->instr, MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE |
                                                  MS_OPCODE_CONVERGENT | MS_OPCODE_SIDE_EFFECTS);
}

static void check_registers(MsWaits *waits, const MsWave *wave, const MsAction *action) {
  const MsMemoryAccess *access = ms_action_access(action);
  MsQueue queue = may_be_counted(action) ? queue_of(waits, action) : MS_N_QUEUES;
  /* The callee waits for its arguments, and what is returned is looked at as a whole. */
  uint32_t n_sources =
      ms_instr_is(action->instr, MS_OPCODE_CALL) ? MIN(action->n_sources, 1) : action->n_sources;
  for (uint32_t i = 0; i < n_sources; i++) {
    const MsLocation *at = &action->sources[i].at;
    bool is_merged = access ? i >= access->n_data + access->n_terms
                            : action->n_results > 0 && at->cell == action->results[0].cell;
    check_register(waits, wave, at, is_merged ? queue : MS_N_QUEUES);
  }
  for (uint32_t i = 0; i < action->n_results && !ms_instr_is(action->instr, MS_OPCODE_CALL); i++)
    check_register(waits, wave, &action->results[i], queue);
}

/* The caller takes every counter for zero, but that of stores. */
static void check_return(MsWaits *waits, const MsWave *wave) {
  for (MsTraffic traffic = 0; traffic < MS_N_TRAFFICS; traffic++)
    if (waits->latest[traffic].queue != MS_QUEUE_STORE &&
        is_outstanding(waits, waits->latest[traffic]))
      report(waits, MS_HAZARD_RETURN, (MsHazard){waits->latest[traffic].action});
  for (uint32_t cell = 0; cell < wave->program->storage.n_physical_cells; cell++)
    if (waits->loads[cell][0].action && is_outstanding(waits, waits->loads[cell][0]))
      report(waits, MS_HAZARD_RETURN, (MsHazard){waits->loads[cell][0].action});
}

static void require_complete(MsWaits *waits, MsHazardKind kind, MsTraffic end) {
  for (MsTraffic traffic = 0; traffic < end; traffic++)
    if (is_outstanding(waits, waits->latest[traffic]))
      report(waits, kind, (MsHazard){waits->latest[traffic].action});
}

static bool is_idle(const MsWaits *waits) {
  return memcmp(waits->issued, waits->complete, sizeof waits->issued) == 0;
}

void ms_waits_check(MsWaits *waits, const MsWave *wave, const MsAction *action) {
  if (!action->instr || is_idle(waits) || ms_instr_is(action->instr, MS_OPCODE_META))
    return;
  check_registers(waits, wave, action);
  const MsMemoryAccess *access = ms_action_access(action);
  if (ms_action_is(action, MS_EFFECT_RETURN) && wave->program->abi.is_callable)
    check_return(waits, wave);
  else if (ms_action_is(action, MS_EFFECT_BARRIER) && waits->barrier_needs_all)
    require_complete(waits, MS_HAZARD_BARRIER, MS_N_TRAFFICS);
  else if (access && access->promises.releases && access->promises.address_space <= 1 && wave->exec)
    require_complete(waits, MS_HAZARD_RELEASE, MS_TRAFFIC_LDS);
  else if (is_outstanding(waits, waits->scratch_store) &&
           ms_is_dealloc_message(action->instr, wave->program->function->target))
    report(waits, MS_HAZARD_DEALLOC, (MsHazard){waits->scratch_store.action});
}

static void wait_for(MsWaits *waits, const uint8_t *limits) {
  for (MsQueue queue = 0; queue < MS_N_QUEUES; queue++)
    if (limits[queue] != MS_NO_LIMIT &&
        waits->issued[queue] - waits->complete[queue] > limits[queue])
      waits->complete[queue] = waits->issued[queue] - limits[queue];
  uint32_t kept = 0;
  for (uint32_t i = 0; i < waits->n_ranges; i++)
    if (is_outstanding(waits, waits->ranges[i].ticket))
      waits->ranges[kept++] = waits->ranges[i];
  waits->n_ranges = kept;
}

static bool touches(const MsAccessed *accessed, const MsMemoryAccess *access, MsSpace space,
                    const MsPendingRange *range) {
  for (MS_EACH_LANE(lane, accessed->lanes & ~accessed->blind))
    for (uint32_t part = 0; accessed->spaces[lane] == space && part < access->n_parts; part++) {
      uint64_t start = accessed->addresses[lane] + access->offsets[part] - access->offsets[0];
      if (start + access->bytes > range->start && start < range->end)
        return true;
    }
  return false;
}

/* Scalar loads and stores go through different caches, and a copy writes LDS when its data comes.
 * Alias scopes may tell llc that an access is to another part of LDS. */
static void check_ranges(MsWaits *waits, const MsAccessed *accessed, const MsAction *action) {
  const MsMemoryAccess *access = ms_action_access(action);
  for (const MsPendingRange *range = waits->ranges; range < waits->ranges + waits->n_ranges;
       range++) {
    const MsAction *cause = range->ticket.action;
    uint32_t scope = access->promises.alias_scope;
    if (range->ticket.queue == MS_QUEUE_SCALAR) {
      if (access->n_data > 0 && touches(accessed, access, MS_SPACE_GLOBAL, range))
        report(waits, MS_HAZARD_SCALAR_LOAD, (MsHazard){cause});
    } else if ((!scope || scope == ms_action_access(cause)->promises.alias_scope) &&
               touches(accessed, access, MS_SPACE_LDS, range)) {
      report(waits, MS_HAZARD_COPY, (MsHazard){cause});
    }
  }
}

static void add_range(MsWaits *waits, MsTicket ticket, uint64_t start, uint32_t bytes) {
  if (waits->n_ranges < MS_MAX_RANGES)
    waits->ranges[waits->n_ranges++] = (MsPendingRange){ticket, start, start + bytes};
}

static void note_access(MsWaits *waits, const MsWave *wave, MsTicket ticket) {
  const MsAccessed *accessed = &wave->accessed;
  const MsMemoryAccess *access = ms_action_access(ticket.action);
  uint32_t lane = ms_first_lane(accessed->lanes);
  bool copies = ms_action_is(ticket.action, MS_EFFECT_COPY);
  check_ranges(waits, accessed, ticket.action);
  if (ticket.queue == MS_QUEUE_STORE && accessed->spaces[lane] == MS_SPACE_PRIVATE)
    waits->scratch_store = ticket;
  if (copies)
    add_range(waits, ticket, ms_copy_start(wave, ticket.action) + lane * ms_copy_stride(access),
              (g_bit_storage(accessed->lanes) - lane) * ms_copy_stride(access));
  else if (access->promises.is_invariant || accessed->spaces[lane] == MS_SPACE_PRIVATE)
    return;
  if (ticket.queue != MS_QUEUE_SCALAR) {
    MsTraffic traffic = copies                         ? MS_TRAFFIC_COPIES
                        : ticket.queue == MS_QUEUE_LDS ? MS_TRAFFIC_LDS
                        : ticket.action->n_results     ? MS_TRAFFIC_GLOBAL_LOADS
                                                       : MS_TRAFFIC_GLOBAL_STORES;
    waits->latest[traffic] = ticket;
    waits->n_issued[traffic]++;
  } else if (!accessed->blind) {
    add_range(waits, ticket, accessed->addresses[lane], access->bytes);
  }
}

/* A flat access counts for both kinds of memory, and is complete once its own kind is. */
static void issue(MsWaits *waits, const MsWave *wave, const MsAction *action, MsQueue queue) {
  const MsMemoryAccess *access = ms_action_access(action);
  const MsAccessed *accessed = &wave->accessed;
  waits->issued[queue]++;
  if (g_str_has_prefix(action->instr->opcode, "FLAT_")) {
    waits->issued[MS_QUEUE_LDS]++;
    if (access && accessed->spaces[ms_first_lane(accessed->lanes)] == MS_SPACE_LDS)
      queue = MS_QUEUE_LDS;
  }
  MsTicket ticket = {action, waits->issued[queue], queue};
  if (access && !accessed->lanes)
    return;
  if (access)
    note_access(waits, wave, ticket);
  /* Every made-up pointer is global, but one that the IR leaves generic may lead to LDS. */
  if (access && access->addressing == MS_ADDRESS_FLAT && access->promises.address_space == 0 &&
      wave->input.seed % 2 && waits->may_reach_lds)
    ticket = (MsTicket){action, waits->issued[MS_QUEUE_LDS], MS_QUEUE_LDS};
  const MsLocation *at = action->results;
  if (action->instr->n_defs == 0 || action->n_results == 0 || !is_physical(wave, at))
    return;
  uint32_t first = 2 * at->cell + at->shift / 16;
  for (uint32_t unit = first; unit < first + at->bits / 16; unit++)
    waits->loads[unit / 2][unit % 2] = ticket;
}

void ms_waits_issue(MsWaits *waits, const MsWave *wave, const MsAction *action) {
  /* A callee waits for everything at its start, but not for its own stores at its end. */
  static const uint8_t after_call[MS_N_QUEUES] = {[MS_QUEUE_STORE] = MS_NO_LIMIT};
  if (ms_action_is(action, MS_EFFECT_WAIT)) {
    wait_for(waits, ms_action_effect(action)->limits);
  } else if (action->instr && ms_instr_is(action->instr, MS_OPCODE_CALL)) {
    wait_for(waits, after_call);
  } else if (may_be_counted(action)) {
    MsQueue queue = queue_of(waits, action);
    if (queue < MS_N_QUEUES)
      issue(waits, wave, action, queue);
  }
}

MsTrafficState ms_waits_traffic(const MsWaits *waits) {
  MsTrafficState state;
  for (MsTraffic traffic = 0; traffic < MS_N_TRAFFICS; traffic++) {
    MsTicket latest = waits->latest[traffic];
    state.issued[traffic] = waits->n_issued[traffic];
    state.outstanding[traffic] = is_outstanding(waits, latest) ? latest.action : NULL;
  }
  return state;
}
