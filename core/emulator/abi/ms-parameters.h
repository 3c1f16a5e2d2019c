/* Lays out a kernel's arguments from the IR's signature. */
#pragma once

#include "emulator/abi/ms-world.h"

typedef struct {
  uint32_t offset, size;
  MsUse use; /* Of its last word. MS_USE_DATA leaves it to the code. */
} MsParameter;

/* Appends an MsParameter for each, from offset 0 on. Returns false if it had to stop at one whose
 * size the signature does not tell, such as a structure. */
bool ms_parameters_read(const char *signature, GArray *parameters);
