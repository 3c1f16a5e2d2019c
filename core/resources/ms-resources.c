#include "resources/ms-resources.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const char *key;
  const char *name;
} Names;

static const Names figure_names[MS_N_FIGURES] = {
    [MS_FIGURE_INSTRUCTIONS] = {"instructions", N_("Instructions")},
    [MS_FIGURE_LOOP_INSTRUCTIONS] = {"loop_instructions", N_("In loops")},
    [MS_FIGURE_BYTES] = {"bytes", N_("Code")},
    [MS_FIGURE_VGPRS] = {"vgprs", N_("VGPRs")},
    [MS_FIGURE_AGPRS] = {"agprs", N_("AGPRs")},
    [MS_FIGURE_SGPRS] = {"sgprs", N_("SGPRs")},
    [MS_FIGURE_REGISTERS] = {"registers", N_("Registers")},
    [MS_FIGURE_SPILLS] = {"spills", N_("Spills")},
    [MS_FIGURE_RELOADS] = {"reloads", N_("Reloads")},
    [MS_FIGURE_WAITS] = {"waits", N_("Waits")},
    [MS_FIGURE_SCRATCH] = {"scratch", N_("Scratch")},
    [MS_FIGURE_LDS] = {"lds", N_("LDS")},
    [MS_FIGURE_OCCUPANCY] = {"occupancy", N_("Occupancy")},
};

static const Names mix_names[MS_N_MIX_KINDS] = {
    [MS_MIX_VALU] = {"valu", N_("VALU")},
    [MS_MIX_SALU] = {"salu", N_("SALU")},
    [MS_MIX_MATRIX] = {"matrix", N_("Matrix")},
    [MS_MIX_VMEM] = {"vmem", N_("Vector memory")},
    [MS_MIX_SMEM] = {"smem", N_("Scalar memory")},
    [MS_MIX_LDS] = {"lds", N_("LDS")},
    [MS_MIX_WAIT] = {"wait", N_("Waits")},
    [MS_MIX_COMPUTE] = {"compute", N_("Computation")},
    [MS_MIX_LOAD] = {"load", N_("Loads")},
    [MS_MIX_STORE] = {"store", N_("Stores")},
    [MS_MIX_BRANCH] = {"branch", N_("Branches")},
    [MS_MIX_CALL] = {"call", N_("Calls")},
    [MS_MIX_OTHER] = {"other", N_("Others")},
};

MsResources ms_resources_unknown(void) {
  MsResources resources = {0};
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    resources.figures[figure] = MS_UNKNOWN_FIGURE;
  return resources;
}

void ms_resources_complete(MsResources *resources, const MsResources *other) {
  if (!ms_resources_has(resources, MS_FIGURE_INSTRUCTIONS))
    memcpy(resources->mix, other->mix, sizeof resources->mix);
  if (!ms_resources_has(resources, MS_FIGURE_OCCUPANCY)) {
    resources->most_waves = other->most_waves;
    resources->limits = other->limits;
  }
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    if (ms_resources_has(resources, figure))
      continue;
    resources->figures[figure] = other->figures[figure];
    resources->callees[figure] = other->callees[figure];
  }
  resources->is_reported |= other->is_reported;
}

const char *ms_figure_key(MsFigure figure) {
  return figure_names[figure].key;
}

const char *ms_figure_name(MsFigure figure) {
  return _(figure_names[figure].name);
}

const char *ms_mix_kind_key(MsMixKind kind) {
  return mix_names[kind].key;
}

const char *ms_mix_kind_name(MsMixKind kind) {
  return _(mix_names[kind].name);
}
