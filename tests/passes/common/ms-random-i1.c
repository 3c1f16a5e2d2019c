/* Structured control flow. Each construct starts in the current block and leaves another current.
 */
#include "ms-random-i1-writer.h"

enum {
  MAX_DEPTH = 3,
  MAX_PHIS = 3,
  MAX_BLOCKS = 24
};

/* A block that leads to a join, with a value for each of the join's PHIs. */
typedef struct {
  uint32_t block;
  uint32_t values[MAX_PHIS];
} Arm;

static void write_region(MsI1Writer *w, uint32_t depth);

static Arm end_arm(MsI1Writer *w, uint32_t n_phis) {
  Arm arm = {w->current};
  for (uint32_t i = 0; i < n_phis; i++)
    arm.values[i] = ms_i1_some_boolean(w);
  return arm;
}

/* `second` may be NULL. */
static void write_phi(MsI1Writer *w, uint32_t block, uint32_t reg, const char *klass,
                      const Arm *first, const Arm *second, uint32_t index) {
  GString *phis = ms_i1_writer_block(w, block)->phis;
  g_string_append_printf(phis, "    %%%u:%s = PHI %%%u, %%bb.%u", reg, klass, first->values[index],
                         first->block);
  if (second)
    g_string_append_printf(phis, ", %%%u, %%bb.%u", second->values[index], second->block);
  g_string_append_c(phis, '\n');
}

static void join_arms(MsI1Writer *w, uint32_t join, uint32_t n_phis, const Arm *first,
                      const Arm *second) {
  w->current = join;
  for (uint32_t i = 0; i < n_phis; i++) {
    uint32_t reg = w->next_reg++;
    write_phi(w, join, reg, "vreg_1", first, second, i);
    g_array_append_val(w->booleans, reg);
  }
}

/* Fills `start` and what follows it, up to a branch to `join`. */
static Arm write_arm(MsI1Writer *w, uint32_t start, uint32_t join, uint32_t n_phis,
                     uint32_t depth) {
  uint32_t visible = w->booleans->len;
  w->current = start;
  write_region(w, depth + 1);
  Arm arm = end_arm(w, n_phis);
  ms_i1_write_branch(w, join);
  g_array_set_size(w->booleans, visible);
  return arm;
}

static void write_divergent_if(MsI1Writer *w, uint32_t depth, bool with_else) {
  uint32_t n_phis = ms_i1_pick(w, MAX_PHIS + 1);
  uint32_t body = ms_i1_new_block(w);
  uint32_t join = ms_i1_new_block(w);
  Arm head = end_arm(w, n_phis);
  uint32_t saved = ms_i1_write_if(w, ms_i1_write_condition(w), body, join);
  Arm arm = write_arm(w, body, join, n_phis, depth);
  join_arms(w, join, n_phis, &head, &arm);

  if (with_else) {
    /* The flow block only hands on what the first side left. */
    Arm flow = {join};
    for (uint32_t i = 0; i < n_phis; i++)
      flow.values[i] = g_array_index(w->booleans, uint32_t, w->booleans->len - 1 - i);
    body = ms_i1_new_block(w);
    join = ms_i1_new_block(w);
    uint32_t flipped = w->next_reg++;
    ms_i1_write(w, "%%%u:%s = SI_ELSE %%%u, %%bb.%u, " MS_I1_FLOW_OPERANDS, flipped, w->mask, saved,
                join);
    ms_i1_write_branch(w, body);
    ms_i1_add_edge(w, join);
    saved = flipped;
    arm = write_arm(w, body, join, n_phis, depth);
    join_arms(w, join, n_phis, &flow, &arm);
  }
  ms_i1_write(w, "SI_END_CF %%%u, " MS_I1_FLOW_OPERANDS, saved);
}

static void write_uniform_if(MsI1Writer *w, uint32_t depth, bool with_else) {
  uint32_t n_phis = ms_i1_pick(w, MAX_PHIS + 1);
  uint32_t body = ms_i1_new_block(w);
  uint32_t other = ms_i1_new_block(w);
  uint32_t join = with_else ? ms_i1_new_block(w) : other;
  Arm second = end_arm(w, n_phis);
  ms_i1_write_uniform_branch(w, body, other);
  Arm first = write_arm(w, body, join, n_phis, depth);
  if (with_else)
    second = write_arm(w, other, join, n_phis, depth);
  join_arms(w, join, n_phis, &first, &second);
}

/* A counter that starts between 0 and 3 in each lane, and goes down. */
static uint32_t write_count(MsI1Writer *w) {
  uint32_t count = w->next_reg++;
  ms_i1_write(w, "%%%u:vgpr_32 = V_AND_B32_e64 3, %%%u, implicit $exec", count, w->varying);
  return count;
}

/* Closes the loop, and returns the mask of the lanes that have left it. */
static uint32_t write_latch(MsI1Writer *w, const Arm *before, uint32_t header, uint32_t counter,
                            uint32_t exit) {
  uint32_t left = w->next_reg++;
  uint32_t done = w->next_reg++;
  Arm latch = {w->current, {w->next_reg, w->next_reg + 1}};
  w->next_reg += 2;
  ms_i1_write(w, "%%%u:vgpr_32 = V_ADD_U32_e64 -1, %%%u, 0, implicit $exec", latch.values[0],
              counter);
  ms_i1_write(w, "%%%u:%s = V_CMP_EQ_U32_e64 0, %%%u, implicit $exec", done, w->mask, counter);
  ms_i1_write(w, "%%%u:%s = SI_IF_BREAK %%%u, %%%u, implicit-def dead $scc", latch.values[1],
              w->mask, done, left);
  ms_i1_add_edge(w, header);
  ms_i1_write(w, "SI_LOOP %%%u, %%bb.%u, " MS_I1_FLOW_OPERANDS, latch.values[1], header);
  ms_i1_write_branch(w, exit);
  write_phi(w, header, counter, "vgpr_32", before, &latch, 0);
  write_phi(w, header, left, w->mask, before, &latch, 1);
  return latch.values[1];
}

static void write_loop(MsI1Writer *w, uint32_t depth) {
  uint32_t n_phis = ms_i1_pick(w, MAX_PHIS + 1);
  uint32_t n_exit_phis = ms_i1_pick(w, 2);
  uint32_t header = ms_i1_new_block(w);
  uint32_t outer_varying = w->varying;
  Arm entry = end_arm(w, n_phis);
  Arm counters = {w->current, {write_count(w)}};
  counters.values[1] = w->next_reg++;
  ms_i1_write(w, "%%%u:%s = S_MOV_B%u 0", counters.values[1], w->mask, w->wave_size);
  ms_i1_write_branch(w, header);

  uint32_t visible = w->booleans->len;
  w->current = header;
  uint32_t counter = w->varying = w->next_reg++;
  uint32_t first_phi = w->next_reg;
  for (uint32_t i = 0; i < n_phis; i++, w->next_reg++)
    g_array_append_val(w->booleans, w->next_reg);
  write_region(w, depth + 1);
  Arm back = end_arm(w, n_phis);
  Arm out = end_arm(w, n_exit_phis);
  for (uint32_t i = 0; i < n_phis; i++)
    write_phi(w, header, first_phi + i, "vreg_1", &entry, &back, i);

  uint32_t exit = ms_i1_new_block(w);
  uint32_t left = write_latch(w, &counters, header, counter, exit);
  w->current = exit;
  ms_i1_write(w, "SI_END_CF %%%u, " MS_I1_FLOW_OPERANDS, left);
  /* The pass counts on loop-closed SSA. It copes with a direct read of the loop's other values, but
   * a header's PHI, or a value for a later PHI, must leave through a PHI in the exit. */
  uint32_t n_readable = w->booleans->len - visible - n_phis;
  if (n_readable > 0)
    ms_i1_write_use(
        w, g_array_index(w->booleans, uint32_t, visible + n_phis + ms_i1_pick(w, n_readable)));
  g_array_set_size(w->booleans, visible);
  join_arms(w, exit, n_exit_phis, &out, NULL);
  w->varying = outer_varying;
}

static void write_region(MsI1Writer *w, uint32_t depth) {
  ms_i1_write_statements(w);
  for (uint32_t n = ms_i1_pick(w, 2) + (depth == 0);
       n > 0 && depth < MAX_DEPTH && w->blocks->len < MAX_BLOCKS; n--) {
    uint32_t kind = ms_i1_pick(w, 8);
    if (kind < 3)
      write_divergent_if(w, depth, kind == 0);
    else if (kind < 5)
      write_uniform_if(w, depth, kind == 3);
    else
      write_loop(w, depth);
    ms_i1_write_statements(w);
  }
}

void ms_random_i1_function(GString *out, const char *name, uint32_t seed, uint32_t wave_size) {
  MsI1Writer w = ms_i1_writer_new(seed, wave_size);
  write_region(&w, 0);
  for (uint32_t i = w.booleans->len; i > 0 && i + MAX_PHIS > w.booleans->len; i--)
    ms_i1_write_use(&w, g_array_index(w.booleans, uint32_t, i - 1));
  ms_i1_write(&w, "S_ENDPGM 0");
  ms_i1_writer_finish(&w, out, name, ms_i1_pick(&w, 2));
}
