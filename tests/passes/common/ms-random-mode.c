#include "ms-random-functions.h"

enum {
  MAX_BLOCKS = 10,
  MAX_INSTRS = 4
};

typedef struct {
  GString *out;
  GRand *rand;
  MsRandomModeFlags flags;
  uint32_t n_blocks;
} Writer;

static uint32_t pick(const Writer *w, uint32_t count) {
  return (uint32_t)g_rand_int_range(w->rand, 0, (int32_t)count);
}

/* Mostly MODE.round_dp, but also half of it, more than it, other fields and another register. */
static int pick_field(const Writer *w) {
  static const struct {
    uint32_t id, offset, width;
  } fields[] = {{1, 2, 2}, {1, 2, 2}, {1, 2, 1},  {1, 3, 1}, {1, 0, 4}, {1, 0, 2},
                {1, 4, 2}, {1, 3, 3}, {1, 0, 32}, {1, 1, 2}, {3, 2, 2}};
  size_t i = pick(w, G_N_ELEMENTS(fields));
  return (int16_t)(fields[i].id | fields[i].offset << 6 | (fields[i].width - 1) << 11);
}

static void write_need(const Writer *w) {
  uint32_t kind = pick(w, 8);
  if (kind < 4)
    g_string_append(w->out, "$vgpr0_vgpr1 = V_FRACT_F64_e32 undef $vgpr0_vgpr1, implicit $mode");
  else if (kind < 6)
    g_string_append(w->out, "$vgpr1 = V_INTERP_P1LL_F16 0, undef $vgpr0, 2, 1, 0, 0, 0, "
                            "implicit $mode, implicit $m0");
  else
    g_string_append_printf(w->out, "$vgpr1 = FPTRUNC_ROUND_%s, %u, implicit $mode",
                           kind == 6 ? "F16_F32_PSEUDO undef $vgpr0"
                                     : "F32_F64_PSEUDO undef $vgpr0_vgpr1",
                           pick(w, 4));
  g_string_append(w->out, ", implicit $exec\n");
}

static void write_instr(const Writer *w) {
  static const char mode_operands[] = "implicit-def $mode, implicit $mode";
  uint32_t kind = pick(w, 12);
  g_string_append(w->out, "    ");
  if (kind < 2 && (w->flags & MS_RANDOM_MODE_WRITES)) {
    uint32_t value = pick(w, 16);
    g_string_append_printf(w->out, "S_SETREG_IMM32_B32 %u, %d, %s\n", value, pick_field(w),
                           mode_operands);
  } else if ((kind == 2 || kind == 3) && (w->flags & MS_RANDOM_MODE_OWN)) {
    if (pick(w, 4) == 0)
      g_string_append_printf(w->out, "S_ROUND_MODE %u, %s\n", pick(w, 16), mode_operands);
    else
      g_string_append_printf(w->out, "S_SETREG_B32 undef $sgpr0, %d, %s\n", pick_field(w),
                             mode_operands);
  } else if (kind == 4 && (w->flags & MS_RANDOM_MODE_CALLS)) {
    g_string_append(w->out, "$sgpr30_sgpr31 = SI_CALL undef $sgpr4_sgpr5, 0, csr_amdgpu\n");
  } else if (kind == 5) {
    g_string_append(w->out, "S_NOP 0\n");
  } else {
    write_need(w);
  }
}

static void write_instrs(const Writer *w) {
  for (uint32_t n = pick(w, 3) == 0 ? 0 : pick(w, MAX_INSTRS + 1); n > 0; n--) {
    if (!(w->flags & MS_RANDOM_MODE_BUNDLES) || pick(w, 8) != 0) {
      write_instr(w);
      continue;
    }
    g_string_append(w->out, "    BUNDLE implicit $mode, implicit $exec {\n");
    write_instr(w);
    write_instr(w);
    g_string_append(w->out, "    }\n");
  }
}

static void write_exit(const Writer *w) {
  static const char *const exits[] = {"S_ENDPGM 0", "SI_RETURN", "SI_RETURN",
                                      "SI_TCRETURN undef $sgpr4_sgpr5, 0, 0, csr_amdgpu"};
  g_string_append_printf(w->out, "    %s\n",
                         exits[w->flags & MS_RANDOM_MODE_CALLS ? pick(w, G_N_ELEMENTS(exits)) : 0]);
}

/* A random tree, whose root is the entry and whose blocks come in any order. */
static void grow_tree(const Writer *w, uint32_t succs[][2], uint32_t *n_succs) {
  uint32_t order[MAX_BLOCKS] = {0};
  for (uint32_t i = 1; i < w->n_blocks; i++) {
    uint32_t other = pick(w, 3) == 0 ? 1 + pick(w, i) : i;
    order[i] = order[other];
    order[other] = i;
  }
  for (uint32_t i = 1; i < w->n_blocks; i++) {
    uint32_t parent = order[pick(w, 2) ? i - 1 : pick(w, i)];
    if (n_succs[parent] == 2)
      parent = order[i - 1];
    if (!(w->flags & MS_RANDOM_MODE_ANY_GRAPH) || pick(w, 10) != 0)
      succs[parent][n_succs[parent]++] = order[i];
  }
}

static void write_block(const Writer *w, uint32_t block, const uint32_t *succs, uint32_t n_succs) {
  g_string_append_printf(w->out, "  bb.%u:\n", block);
  for (uint32_t i = 0; i < n_succs; i++)
    g_string_append_printf(w->out, "%s%%bb.%u%s", i ? ", " : "    successors: ", succs[i],
                           i + 1 == n_succs ? "\n" : "");
  write_instrs(w);
  if (n_succs == 2)
    g_string_append_printf(w->out, "    S_CBRANCH_VCCZ %%bb.%u, implicit undef $vcc\n", succs[0]);
  if (n_succs > 0)
    g_string_append_printf(w->out, "    S_BRANCH %%bb.%u\n", succs[n_succs - 1]);
  else
    write_exit(w);
}

void ms_random_mode_function(GString *out, const char *name, uint32_t seed,
                             MsRandomModeFlags flags) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  Writer w = {out, rand, flags};
  w.n_blocks = 1 + pick(&w, MAX_BLOCKS);
  uint32_t succs[MAX_BLOCKS][2] = {{0}};
  uint32_t n_succs[MAX_BLOCKS] = {0};
  grow_tree(&w, succs, n_succs);

  g_string_append_printf(out, "---\nname: %s\nbody: |\n", name);
  for (uint32_t block = 0; block < w.n_blocks; block++) {
    for (uint32_t tries = pick(&w, 3); tries > 0 && n_succs[block] < 2; tries--) {
      uint32_t to = pick(&w, w.n_blocks);
      if ((to > 0 || block == 0 || (flags & MS_RANDOM_MODE_ANY_GRAPH)) &&
          (n_succs[block] == 0 || succs[block][0] != to))
        succs[block][n_succs[block]++] = to;
    }
    write_block(&w, block, succs[block], n_succs[block]);
  }
  g_string_append(out, "...\n");
}
