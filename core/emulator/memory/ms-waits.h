/* The memory operations that a wave has issued and not waited for. The emulator completes each at
 * once; this says where hardware might not have. */
#pragma once

#include "emulator/ms-wave.h"

typedef enum {
  MS_HAZARD_REGISTER,    /* One is read or written before its load has landed. */
  MS_HAZARD_ARGUMENT,    /* The same, for a load that the caller may have left outstanding. */
  MS_HAZARD_RETURN,      /* A function returns before an access is complete. */
  MS_HAZARD_SCALAR_LOAD, /* A store may overtake a scalar load of its address. */
  MS_HAZARD_COPY,        /* LDS is accessed where a load into it has not landed. */
  MS_HAZARD_BARRIER,     /* This processor cannot enter one with anything outstanding. */
  MS_HAZARD_RELEASE,     /* Earlier accesses must be complete. */
  MS_HAZARD_DEALLOC,     /* The wave gives up scratch memory that a store has yet to reach. */
  MS_N_HAZARDS
} MsHazardKind;

typedef struct {
  const MsAction *cause; /* The operation that is outstanding; NULL if it is the caller's. */
  const MsLocation *at;  /* The register, or NULL. */
} MsHazard;

/* The accesses that other waves can see. */
typedef enum {
  MS_TRAFFIC_GLOBAL_LOADS,
  MS_TRAFFIC_GLOBAL_STORES,
  MS_TRAFFIC_LDS,
  MS_TRAFFIC_COPIES, /* Into LDS. */
  MS_N_TRAFFICS
} MsTraffic;

/* An operation, by its place in its queue. They are counted from 1. */
typedef struct {
  const MsAction *action;
  uint32_t number;
  MsQueue queue;
} MsTicket;

typedef struct {
  uint32_t issued[MS_N_TRAFFICS];
  const MsAction *outstanding[MS_N_TRAFFICS]; /* The latest, or NULL if all are complete. */
} MsTrafficState;

enum {
  MS_MAX_RANGES = 64
};

/* Memory that an outstanding operation has yet to read or to write. */
typedef struct {
  MsTicket ticket;
  uint64_t start, end;
} MsPendingRange;

typedef struct {
  MsGeneration generation;
  bool barrier_needs_all, shares_cache, may_reach_lds;
  uint32_t issued[MS_N_QUEUES], complete[MS_N_QUEUES];
  MsTicket (*loads)[2]; /* By physical cell and half: the latest load into it. */
  MsTicket latest[MS_N_TRAFFICS];
  MsTicket scratch_store; /* The latest. */
  uint32_t n_issued[MS_N_TRAFFICS];
  uint32_t n_ranges;
  MsPendingRange ranges[MS_MAX_RANGES]; /* Of scalar loads, and of copies into LDS. */
  uint32_t found; /* A bit for each kind of hazard that the current action has met. */
  MsHazard hazards[MS_N_HAZARDS];
} MsWaits;

void ms_waits_init(MsWaits *waits, const MsProgram *program);
void ms_waits_clear(MsWaits *waits);
void ms_waits_reset(MsWaits *waits, const MsWave *wave);

/* For each action, before and after it is executed. Both may add to `found`. */
void ms_waits_check(MsWaits *waits, const MsWave *wave, const MsAction *action);
void ms_waits_issue(MsWaits *waits, const MsWave *wave, const MsAction *action);
MsTrafficState ms_waits_traffic(const MsWaits *waits);
