#include "ms-sharp-functions.h"

#include <stdint.h>

typedef struct {
  GString *out;
  GRand *random;
  uint32_t n_regs, n_blocks;
  uint32_t block;
} Writer;

/* Writes `%N:klass = …` and returns N. */
G_GNUC_PRINTF(3, 4)
static uint32_t define(Writer *writer, const char *klass, const char *format, ...) {
  g_string_append_printf(writer->out, "    %%%u:%s = ", writer->n_regs, klass);
  va_list args;
  va_start(args, format);
  g_string_append_vprintf(writer->out, format, args);
  va_end(args);
  g_string_append_c(writer->out, '\n');
  return writer->n_regs++;
}

static void begin_block(Writer *writer, uint32_t block) {
  g_string_append_printf(writer->out, "  bb.%u:\n", block);
  writer->block = block;
}

/* A volatile load gives other values each time round a loop. */
static uint32_t new_mask(Writer *writer) {
  uint32_t data =
      define(writer, "vgpr_32",
             "GLOBAL_LOAD_DWORD $vgpr0_vgpr1, %u, 0, implicit $exec :: (volatile load (s32))",
             4 * writer->n_regs);
  return define(writer, "sreg_64", "V_CMP_GT_U32_e64 %%%u, $vgpr2, implicit $exec", data);
}

static uint32_t new_truth(Writer *writer) {
  uint32_t mask = new_mask(writer);
  return define(writer, "vreg_1", "COPY %%%u", mask);
}

static void store(Writer *writer, uint32_t truth) {
  uint32_t mask = define(writer, "sreg_64_xexec", "COPY %%%u", truth);
  uint32_t data =
      define(writer, "vgpr_32", "V_CNDMASK_B32_e64 0, 0, 0, 1, %%%u, implicit $exec", mask);
  g_string_append_printf(writer->out,
                         "    GLOBAL_STORE_DWORD $vgpr0_vgpr1, %%%u, 0, 0, implicit $exec\n", data);
}

#define CONTROL "implicit-def $exec, implicit-def $scc, implicit $exec"

static uint32_t write_region(Writer *writer, int depth);

static uint32_t write_if(Writer *writer, int depth) {
  uint32_t skipped = new_truth(writer), condition = new_mask(writer);
  uint32_t head = writer->block, then = writer->n_blocks++, join = writer->n_blocks++;
  uint32_t parked = define(writer, "sreg_64", "SI_IF %%%u, %%bb.%u, " CONTROL, condition, join);
  begin_block(writer, then);
  uint32_t taken = write_region(writer, depth - 1), last = writer->block;
  begin_block(writer, join);
  uint32_t result =
      define(writer, "vreg_1", "PHI %%%u, %%bb.%u, %%%u, %%bb.%u", skipped, head, taken, last);
  g_string_append_printf(writer->out, "    SI_END_CF %%%u, " CONTROL "\n", parked);
  store(writer, result);
  return result;
}

static uint32_t write_loop(Writer *writer, int depth) {
  uint32_t none = define(writer, "sreg_64", "S_MOV_B64 0"), entry = writer->block;
  uint32_t head = writer->n_blocks++, latch = writer->n_blocks++, exit = writer->n_blocks++;
  uint32_t left = writer->n_regs++;
  begin_block(writer, head);
  uint32_t earlier =
      define(writer, "sreg_64", "PHI %%%u, %%bb.%u, %%%u, %%bb.%u", none, entry, left, latch);
  uint32_t inner = write_region(writer, depth - 1);
  begin_block(writer, latch);
  uint32_t condition = new_mask(writer);
  g_string_append_printf(writer->out,
                         "    %%%u:sreg_64 = SI_IF_BREAK %%%u, %%%u, implicit-def $scc\n"
                         "    SI_LOOP %%%u, %%bb.%u, " CONTROL "\n",
                         left, condition, earlier, left, head);
  begin_block(writer, exit);
  uint32_t result = define(writer, "vreg_1", "PHI %%%u, %%bb.%u", inner, latch);
  g_string_append_printf(writer->out, "    SI_END_CF %%%u, " CONTROL "\n", left);
  store(writer, result);
  return result;
}

static uint32_t write_region(Writer *writer, int depth) {
  if (depth == 0)
    return new_truth(writer);
  return g_rand_boolean(writer->random) ? write_if(writer, depth) : write_loop(writer, depth);
}

void ms_sharp_masks(GString *out, GRand *random) {
  Writer writer = {out, random, .n_blocks = 1};
  begin_block(&writer, 0);
  write_region(&writer, g_rand_int_range(random, 1, 4));
  g_string_append(out, "    S_ENDPGM 0\n");
}

void ms_sharp_folds(GString *out, GRand *random) {
  static const char *const uses[][2] = {
      {"V_ADD_U32", "0"},          {"V_OR_B32", "0"},
      {"V_XOR_B32", "0"},          {"V_MAX_U32", "0"},
      {"V_AND_B32", "-1"},         {"V_MIN_U32", "-1"},
      {"V_MIN_I32", "2147483647"}, {"V_MAX_I32", "-2147483648"},
  };
  static const int controls[] = {0x1b,  0xb1,  0x101, 0x111, 0x114, 0x123,
                                 0x130, 0x138, 0x140, 0x142, 0x143};
  const char *const *use = uses[g_rand_int_range(random, 0, G_N_ELEMENTS(uses))];
  int control = controls[g_rand_int_range(random, 0, G_N_ELEMENTS(controls))];
  int rows = g_rand_boolean(random) ? 15 : g_rand_int_range(random, 1, 16);
  int banks = g_rand_boolean(random) ? 15 : g_rand_int_range(random, 1, 16);
  g_string_append_printf(out,
                         "  bb.0:\n"
                         "    %%0:vgpr_32 = COPY $vgpr0\n"
                         "    %%1:vgpr_32 = COPY $vgpr1\n"
                         "    %%2:vgpr_32 = V_MOV_B32_e32 %s, implicit $exec\n"
                         "    %%3:vgpr_32 = V_MOV_B32_dpp %%2, %%0, %d, %d, %d, 0, implicit $exec\n"
                         "    %%4:vgpr_32 = %s_e32 %%3, %%1, implicit $exec\n"
                         "    S_ENDPGM 0, implicit %%4\n",
                         use[1], control, rows, banks, use[0]);
}
