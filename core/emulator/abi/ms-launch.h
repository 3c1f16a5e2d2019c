/* How a wave starts: which registers the hardware or the caller fills, and with what. */
#pragma once

#include "emulator/abi/ms-parameters.h"
#include "emulator/ms-storage.h"

typedef enum {
  MS_ROLE_NONE, /* It holds a value that is easy to tell from any other. */
  MS_ROLE_INPUT,
  MS_ROLE_ZERO,
  MS_ROLE_DISPATCH, /* The high word of a pointer, like the next two. */
  MS_ROLE_KERNARG,
  MS_ROLE_HIDDEN,
  MS_ROLE_STACK_POINTER,
  MS_ROLE_GROUP_ID,
  MS_ROLE_WORK_ITEM_X,
  MS_ROLE_WORK_ITEM_Y,
  MS_ROLE_WORK_ITEM_PACKED,
} MsRole;

/* Its program's arena owns it. */
typedef struct {
  uint8_t *roles; /* MsRole, by physical cell. */
  uint32_t mode;
  uint32_t n_parameters;
  const MsParameter *parameters;
  uint32_t first_parameter, first_hidden; /* Offsets in the kernarg segment; MS_NO_ID if unknown. */
} MsLaunch;

typedef struct MsProgram MsProgram;
typedef struct MsWave MsWave;

/* The program's uses must have been found. */
MsLaunch ms_launch_find(const MsProgram *program);
/* Sets the physical registers, and puts the dispatch into the wave's world. */
void ms_launch(MsWave *wave);

/* The first cell of a physical register, by its name. */
static inline uint32_t ms_named_cell(const char *name) {
  return ms_amdgpu_register_place(ms_amdgpu_register(name)).first_unit / 2;
}
