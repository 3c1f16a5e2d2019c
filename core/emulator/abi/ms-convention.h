/* The calling convention: which registers a function must give back, and which a call destroys. */
#pragma once

#include "emulator/ms-wave.h"

/* A register that is not at a return what it was at the entry. */
typedef struct {
  uint32_t cell, lane;
  uint32_t expected, found;
  bool is_lane_off; /* The lane was off at the entry; then any vector register must be kept. */
} MsUnrestored;

/* The registers of a callable function as it starts, for it to be held to. */
GArray *ms_convention_remember(const MsWave *wave, GArray *reused);
/* Appends an MsUnrestored for each such register, in the order of their cells. */
void ms_convention_check(const MsWave *wave, const GArray *remembered, const MsAction *leaving,
                         GArray *unrestored);
/* Whether `pass` is the one that has to save that register, in a function of that kind. */
bool ms_convention_is_job_of(const char *pass, const MsProgram *program, const MsUnrestored *lost);
/* "$vgpr40", for the caller to free. */
char *ms_convention_name(uint32_t cell);
