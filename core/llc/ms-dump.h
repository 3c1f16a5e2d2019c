/* Makes a function of a dump. */
#pragma once

#include "llc/ms-log-reader.h"
#include "mir/ms-function.h"

/* What a function needs that its dump does not hold. Owns nothing. */
typedef struct {
  const char *name;
  MsTarget *target;
  const char *calling_convention; /* May be NULL. */
  bool strictfp;
  bool optnone;
  MsIrFreedom ir_freedom;
  const char *signature, *attributes, *machine_info; /* As in MsFunctionHeader. */
  const MsAsmData *data;                             /* For its assembly, or NULL. */
} MsDumpOrigin;

/* Of a dump that is cut short it reads what there is, and a block that is only referred to is
 * empty. An instruction's `line` is its line in the body. The function needs neither argument
 * afterwards. The caller gets a reference. */
MsFunction *ms_dump_parse(const MsDump *dump, const MsDumpOrigin *origin, GError **error);

/* Whether AMDGPU code holds its lane masks in 32 bits. */
bool ms_dump_is_wave32(const MsDump *dump);
