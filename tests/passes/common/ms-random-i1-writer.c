#include "ms-random-i1-writer.h"

/* The registers that the entry block defines. */
enum {
  ADDRESS,
  LANE_INPUT,
  UNIFORM_INPUT,
  FIRST_FREE
};

uint32_t ms_i1_pick(MsI1Writer *w, uint32_t count) {
  return (uint32_t)g_rand_int_range(w->rand, 0, (int32_t)count);
}

uint32_t ms_i1_new_block(MsI1Writer *w) {
  MsI1Block block = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
  g_array_append_val(w->blocks, block);
  return w->blocks->len - 1;
}

MsI1Block *ms_i1_writer_block(const MsI1Writer *w, uint32_t block) {
  return &g_array_index(w->blocks, MsI1Block, block);
}

void ms_i1_write(MsI1Writer *w, const char *format, ...) {
  GString *body = ms_i1_writer_block(w, w->current)->body;
  va_list args;
  va_start(args, format);
  g_string_append(body, "    ");
  g_string_append_vprintf(body, format, args);
  g_string_append_c(body, '\n');
  va_end(args);
}

MsI1Writer ms_i1_writer_new(uint32_t seed, uint32_t wave_size) {
  MsI1Writer w = {.rand = g_rand_new_with_seed(seed),
                  .wave_size = wave_size,
                  .mask = wave_size == 32 ? "sreg_32" : "sreg_64",
                  .blocks = g_array_new(false, false, sizeof(MsI1Block)),
                  .next_reg = FIRST_FREE,
                  .booleans = g_array_new(false, false, sizeof(uint32_t)),
                  .varying = LANE_INPUT};
  ms_i1_new_block(&w);
  ms_i1_write(&w, "liveins: $vgpr0_vgpr1, $vgpr2, $sgpr4");
  ms_i1_write(&w, "%%%d:vreg_64_align2 = COPY $vgpr0_vgpr1", ADDRESS);
  ms_i1_write(&w, "%%%d:vgpr_32 = COPY $vgpr2", LANE_INPUT);
  ms_i1_write(&w, "%%%d:sreg_32 = COPY $sgpr4", UNIFORM_INPUT);
  return w;
}

void ms_i1_writer_finish(MsI1Writer *w, GString *out, const char *name, bool shuffle) {
  g_autofree uint32_t *order = g_new0(uint32_t, w->blocks->len);
  for (uint32_t i = 1; i < w->blocks->len; i++) {
    uint32_t other = shuffle ? 1 + ms_i1_pick(w, i) : i;
    order[i] = order[other];
    order[other] = i;
  }
  g_string_append_printf(out, "---\nname: %s\ntracksRegLiveness: true\nbody: |\n", name);
  for (uint32_t i = 0; i < w->blocks->len; i++) {
    MsI1Block *block = ms_i1_writer_block(w, order[i]);
    g_string_append_printf(out, "  bb.%u:\n%s%s%s%s", order[i], block->successors->str,
                           block->successors->len ? "\n" : "", block->phis->str, block->body->str);
    g_string_free(block->successors, true);
    g_string_free(block->phis, true);
    g_string_free(block->body, true);
  }
  g_string_append(out, "...\n");
  g_array_unref(w->blocks);
  g_array_unref(w->booleans);
  g_rand_free(w->rand);
}

void ms_i1_add_edge(MsI1Writer *w, uint32_t to) {
  GString *list = ms_i1_writer_block(w, w->current)->successors;
  g_string_append_printf(list, "%s%%bb.%u", list->len ? ", " : "    successors: ", to);
}

void ms_i1_write_branch(MsI1Writer *w, uint32_t to) {
  ms_i1_add_edge(w, to);
  ms_i1_write(w, "S_BRANCH %%bb.%u", to);
}

static uint32_t old_boolean(MsI1Writer *w) {
  uint32_t count = w->booleans->len;
  uint32_t back = ms_i1_pick(w, ms_i1_pick(w, 2) ? MIN(count, 3) : count);
  return g_array_index(w->booleans, uint32_t, count - 1 - back);
}

static uint32_t write_compare(MsI1Writer *w) {
  uint32_t bits = w->next_reg++;
  uint32_t mask = w->next_reg++;
  ms_i1_write(w, "%%%u:vgpr_32 = V_AND_B32_e64 %u, %%%u, implicit $exec", bits,
              1U << ms_i1_pick(w, 5), ms_i1_pick(w, 2) ? w->varying : LANE_INPUT);
  ms_i1_write(w, "%%%u:%s = V_CMP_%s_U32_e64 0, %%%u, implicit $exec", mask, w->mask,
              ms_i1_pick(w, 2) ? "EQ" : "NE", bits);
  return mask;
}

uint32_t ms_i1_write_condition(MsI1Writer *w) {
  if (w->booleans->len == 0 || ms_i1_pick(w, 3) != 0)
    return write_compare(w);
  uint32_t mask = w->next_reg++;
  ms_i1_write(w, "%%%u:%s = COPY %%%u", mask, w->mask, old_boolean(w));
  return mask;
}

static uint32_t write_boolean(MsI1Writer *w) {
  uint32_t kind = ms_i1_pick(w, 16);
  uint32_t boolean = w->next_reg++;
  if (kind == 0) {
    ms_i1_write(w, "%%%u:vreg_1 = IMPLICIT_DEF", boolean);
  } else if (kind < 6) {
    uint32_t mask = w->next_reg++;
    ms_i1_write(w, "%%%u:%s = S_MOV_B%u %d", mask, w->mask, w->wave_size, kind % 2 ? -1 : 0);
    ms_i1_write(w, "%%%u:vreg_1 = COPY %%%u, implicit $exec", boolean, mask);
  } else {
    uint32_t mask = ms_i1_write_condition(w);
    ms_i1_write(w, "%%%u:vreg_1 = COPY %s%%%u", boolean, kind == 6 ? "killed " : "", mask);
  }
  /* An undefined value may reach a PHI, but nothing branches on it at once. */
  if (kind != 0)
    g_array_append_val(w->booleans, boolean);
  return boolean;
}

uint32_t ms_i1_some_boolean(MsI1Writer *w) {
  return w->booleans->len > 0 && ms_i1_pick(w, 2) ? old_boolean(w) : write_boolean(w);
}

void ms_i1_write_use(MsI1Writer *w, uint32_t boolean) {
  uint32_t value = w->next_reg++;
  if (ms_i1_pick(w, 8) == 0) {
    ms_i1_write(w, "%%%u:vgpr_32 = COPY %%%u", value, boolean);
  } else {
    uint32_t mask = w->next_reg++;
    ms_i1_write(w, "%%%u:%s = COPY %%%u", mask,
                w->wave_size == 32 ? "sreg_32_xm0_xexec" : "sreg_64_xexec", boolean);
    ms_i1_write(w, "%%%u:vgpr_32 = V_CNDMASK_B32_e64 0, 0, 0, 1, %%%u, implicit $exec", value,
                mask);
  }
  ms_i1_write(w, "GLOBAL_STORE_DWORD %%%d, %%%u, %u, 0, implicit $exec", ADDRESS, value,
              4 * (value % 256));
}

void ms_i1_write_statements(MsI1Writer *w) {
  for (uint32_t n = ms_i1_pick(w, 3); n > 0; n--) {
    if (w->booleans->len > 0 && ms_i1_pick(w, 2))
      ms_i1_write_use(w, old_boolean(w));
    else
      write_boolean(w);
  }
}

void ms_i1_write_uniform_branch(MsI1Writer *w, uint32_t taken, uint32_t other) {
  ms_i1_write(w, "S_BITCMP1_B32 %%%d, %u, implicit-def $scc", UNIFORM_INPUT, ms_i1_pick(w, 4));
  ms_i1_add_edge(w, taken);
  ms_i1_write(w, "S_CBRANCH_SCC1 %%bb.%u, implicit $scc", taken);
  ms_i1_write_branch(w, other);
}

uint32_t ms_i1_write_if(MsI1Writer *w, uint32_t condition, uint32_t body, uint32_t join) {
  uint32_t saved = w->next_reg++;
  ms_i1_write(w, "%%%u:%s = SI_IF %%%u, %%bb.%u, " MS_I1_FLOW_OPERANDS, saved, w->mask, condition,
              join);
  ms_i1_write_branch(w, body);
  ms_i1_add_edge(w, join);
  return saved;
}
