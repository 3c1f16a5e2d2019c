/* The lane permutations of DPP. A row is 16 lanes and a bank is 4 lanes of each row. */
#include "target/ms-amdgpu.h"
#include "target/ms-decode.h"

typedef enum {
  QUAD_PERM,
  ROW_SHL,
  ROW_SHR,
  ROW_ROR,
  WAVE_SHL,
  WAVE_ROL,
  WAVE_SHR,
  WAVE_ROR,
  ROW_MIRROR,
  ROW_HALF_MIRROR,
  ROW_BCAST15,
  ROW_BCAST31,
  ROW_SHARE,
  ROW_XMASK,
  N_CONTROLS,
} Control;

static const struct {
  const char *name;
  int first, last;
} controls[N_CONTROLS] = {
    [QUAD_PERM] = {"quad_perm", 0x000, 0x0ff},
    [ROW_SHL] = {"row_shl", 0x101, 0x10f},
    [ROW_SHR] = {"row_shr", 0x111, 0x11f},
    [ROW_ROR] = {"row_ror", 0x121, 0x12f},
    [WAVE_SHL] = {"wave_shl:1", 0x130, 0x130},
    [WAVE_ROL] = {"wave_rol:1", 0x134, 0x134},
    [WAVE_SHR] = {"wave_shr:1", 0x138, 0x138},
    [WAVE_ROR] = {"wave_ror:1", 0x13c, 0x13c},
    [ROW_MIRROR] = {"row_mirror", 0x140, 0x140},
    [ROW_HALF_MIRROR] = {"row_half_mirror", 0x141, 0x141},
    [ROW_BCAST15] = {"row_bcast:15", 0x142, 0x142},
    [ROW_BCAST31] = {"row_bcast:31", 0x143, 0x143},
    [ROW_SHARE] = {"row_share", 0x150, 0x15f},
    [ROW_XMASK] = {"row_xmask", 0x160, 0x16f},
};

static Control find_control(int64_t dpp_ctrl) {
  Control control = QUAD_PERM;
  while (control < N_CONTROLS &&
         (dpp_ctrl < controls[control].first || dpp_ctrl > controls[control].last))
    control++;
  return control;
}

static int within(int source, int first, int count) {
  return source >= first && source < first + count ? source : MS_DPP_OUT_OF_BOUNDS;
}

int ms_dpp_source_lane(int64_t dpp_ctrl, uint32_t lane, uint32_t wave_size) {
  int self = (int)lane, wave = (int)wave_size, row = self & ~15, amount = (int)(dpp_ctrl & 15);
  switch (find_control(dpp_ctrl)) {
  case QUAD_PERM:
    return (self & ~3) + (int)(dpp_ctrl >> 2 * (self & 3) & 3);
  case ROW_SHL:
    return within(self + amount, row, 16);
  case ROW_SHR:
    return within(self - amount, row, 16);
  case ROW_ROR:
    return row + (self + 16 - amount) % 16;
  case WAVE_SHL:
    return within(self + 1, 0, wave);
  case WAVE_ROL:
    return (self + 1) % wave;
  case WAVE_SHR:
    return within(self - 1, 0, wave);
  case WAVE_ROR:
    return (self + wave - 1) % wave;
  case ROW_MIRROR:
    return self ^ 15;
  case ROW_HALF_MIRROR:
    return self ^ 7;
  case ROW_BCAST15:
    return within(row - 1, 0, wave);
  case ROW_BCAST31:
    return self >= 32 ? 31 : MS_DPP_OUT_OF_BOUNDS;
  case ROW_SHARE:
    return row + amount;
  case ROW_XMASK:
    return self ^ amount;
  default:
    return MS_DPP_INVALID;
  }
}

int ms_dpp8_source_lane(int64_t dpp8, uint32_t lane) {
  return (int)(lane & ~7U) + (int)(dpp8 >> 3 * (lane & 7) & 7);
}

bool ms_dpp_lane_enabled(int64_t row_mask, int64_t bank_mask, uint32_t lane) {
  return row_mask >> lane / 16 & bank_mask >> lane / 4 % 4 & 1;
}

bool ms_dpp_describe(const MsTarget *target, int64_t dpp_ctrl, GString *out) {
  Control control = find_control(dpp_ctrl);
  if (control == N_CONTROLS)
    return false;
  bool is_renamed = control == ROW_SHARE && ms_amdgpu_has_feature(target, "gfx90a-insts");
  g_string_append(out, is_renamed ? "row_newbcast" : controls[control].name);
  int bits = (int)dpp_ctrl;
  if (control == QUAD_PERM)
    g_string_append_printf(out, ":[%d,%d,%d,%d]", bits & 3, bits >> 2 & 3, bits >> 4 & 3,
                           bits >> 6);
  else if (controls[control].first != controls[control].last)
    g_string_append_printf(out, ":%d", bits & 15);
  return true;
}
