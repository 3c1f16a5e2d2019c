/* What the simulator computes, against values worked out from AMD's manuals. */
#include "emulator/ms-run.h"
#include "ms-test.h"

typedef struct {
  const char *code; /* It may use %lane, and must define %r. */
  uint32_t lane;
  uint64_t expected;
} Case;

#define UNDEFINED 0xdead0000dead
#define V "%r:vgpr_32 = "
#define S "%r:sreg_32 = "
#define S64 "%r:sreg_64 = "
#define SCC "\n%r:sreg_32 = S_CSELECT_B32 1, 0"
#define SEVEN "%old:vgpr_32 = V_MOV_B32_e32 7\n"
#define BELOW_8 "%low:sreg_64 = V_CMP_GT_U32_e64 8, %lane\n"

static const Case cases[] = {
    {V "COPY %lane", 37, 37},
    {V "V_SUB_U32_e32 10, %lane", 3, 7},
    {V "V_SUBREV_U32_e32 10, %lane", 13, 3},
    {V "V_LSHLREV_B32_e32 33, %lane", 3, 6},
    {V "V_ASHRREV_I32_e64 1, -8", 0, 0xfffffffc},
    {V "V_MIN_I32_e32 -1, %lane", 3, 0xffffffff},
    {V "V_MIN_U32_e32 -1, %lane", 3, 3},
    {V "V_MAX3_I32_e64 -1, %lane, 2", 1, 2},
    {V "V_MUL_U32_U24_e64 16777219, 2, 0", 0, 6},
    {V "V_MUL_I32_I24_e64 16777215, 2, 0", 0, 0xfffffffe},
    {V "V_MAD_U32_U24_e64 2, 3, 16777216, 0", 0, 16777222},
    {V "V_MUL_HI_I32_e64 -1, 2", 0, 0xffffffff},
    {V "V_MUL_HI_U32_e64 -1, 2", 0, 1},
    {V "V_BFE_I32_e64 240, 4, 4", 0, 0xffffffff},
    {V "V_BFI_B32_e64 15, 5, 58", 0, 53},
    {V "V_LSHL_ADD_U32_e64 %lane, 2, 1", 3, 13},
    {V "V_ADD_U16_e32 65535, %lane", 3, 2},
    {V "V_ADD_U32_e64 -2, %lane, 1", 3, 0xffffffff},
    {V "V_SUB_U32_e64 2, %lane, 1", 3, 0},
    {V "V_ADD_I32_e64 2147483647, %lane, 1", 3, 0x7fffffff},
    {"%r:vreg_64 = V_LSHLREV_B64_e64 33, 3", 0, 0x600000000},
    {"%x:vgpr_32, %r:sreg_64 = V_ADD_CO_U32_e64 -62, %lane, 0", 0, 0xc000000000000000},
    {BELOW_8 "%r:vgpr_32, %c:sreg_64 = V_SUBB_U32_e64 %lane, 1, %low, 0", 5, 3},
    /* Floats: 0x40400000 is 3. */
    {V "V_ADD_F32_e64 1, 1065353216, 2, -1065353216, 0, 0", 0, 0x40400000},
    {"S_SETREG_IMM32_B32 0, 10497\n" V "V_MUL_F32_e64 0, 1077936128, 0, 1065353216, 0, 1", 0,
     0x40c00000},
    {V "V_ADD_F32_e64 0, 1077936128, 0, 0, 1, 0", 0, 0x3f800000},
    {V "V_FMA_F32_e64 0, 1073741824, 0, 1073741824, 1, 1065353216, 0, 0", 0, 0x40400000},
    {V "V_MAX_F32_e64 0, 2143289344, 0, 1077936128, 0, 0", 0, 0x40400000},
    {V "V_ADD_F16_e64 0, 15360, 0, 16384, 0, 0", 0, 0x4200},
    {V "V_CVT_F32_U32_e32 %lane", 3, 0x40400000},
    {V "V_CVT_U32_F32_e32 -1082130432", 0, 0},
    {S64 "V_CMP_NLT_F32_e64 0, 2143289344, 0, 0, 0", 0, UINT64_MAX},
    {V "V_ADD_U32_sdwa 0, 513, 0, %lane, 0, 5, 0, 1, 6", 3, 0x50000},
    /* Scalars. */
    {"%x:sreg_32 = S_ADD_U32 -1, 1" SCC, 0, 1},
    {"%x:sreg_32 = S_ADD_I32 -1, 1" SCC, 0, 0},
    {"%x:sreg_32 = S_ADD_I32 2147483647, 1" SCC, 0, 1},
    {"%x:sreg_32 = S_SUB_U32 0, 1\n" S "S_SUBB_U32 5, 1", 0, 3},
    {"S_BITCMP1_B32 4, 2" SCC, 0, 1},
    {"%x:sreg_32 = S_MOV_B32 7\n" S "S_BITSET0_B32 1, %x", 0, 5},
    {"%x:sreg_64 = S_ANDN2_B64 4, 6" SCC, 0, 0},
    {"%x:sreg_32 = S_MOVK_I32 65535\nS_CMPK_LT_I32 %x, 0" SCC, 0, 1},
    {"$exec = S_MOV_B64 6\n%x:sreg_64 = S_ANDN2_SAVEEXEC_B64 3\n" S64 "COPY $exec", 0, 1},
    {"$exec = S_MOV_B64 6\n" S64 "S_AND_SAVEEXEC_B64 3", 0, 6},
    {"S_SETREG_IMM32_B32 3, 2177\n" S "S_GETREG_B32 14337", 0, 0xfc},
    /* Lanes. */
    {"$exec = S_MOV_B64 12\n" S64 "V_CMP_EQ_U32_e64 0, 0", 0, 12},
    {"$exec = S_MOV_B64 12\n" S "V_READFIRSTLANE_B32 %lane", 0, 2},
    {"$exec = S_MOV_B64 12\n" V "COPY %lane", 4, UNDEFINED},
    {"%w:vgpr_32 = V_WRITELANE_B32 9, 5, %lane\n" S "V_READLANE_B32 %w, 5", 0, 9},
    {BELOW_8 V "V_CNDMASK_B32_e64 0, 1, 0, 2, %low", 7, 2},
    {SEVEN "%r:vgpr_32, %x:vgpr_32 = V_SWAP_B32 %lane, %old", 3, 3},
    {SEVEN
     "%x:vreg_64 = REG_SEQUENCE %old, %subreg.sub1, %lane, %subreg.sub0\n%r:vreg_64 = COPY %x",
     3, 0x700000003},
    {SEVEN "%x:vgpr_32 = COPY %lane\n%x.hi16:vgpr_32 = COPY %old.lo16\n" V "COPY %x", 3, 0x70003},
    /* DPP: 273 is row_shr:1. */
    {SEVEN V "V_MOV_B32_dpp %old, %lane, 273, 15, 15, 0", 18, 17},
    {SEVEN V "V_MOV_B32_dpp %old, %lane, 273, 15, 15, 0", 16, 7},
    {SEVEN V "V_ADD_U32_dpp %old, %lane, %lane, 273, 15, 15, 1", 16, 16},
    {SEVEN V "V_MOV_B32_dpp %old, %lane, 273, 13, 15, 1", 18, 7},
    {SEVEN V "V_MOV_B32_dpp %old, %lane, 273, 15, 14, 1", 18, 7},
    {SEVEN "$exec = S_MOV_B64 12\n" V "V_MOV_B32_dpp %old, %lane, 273, 15, 15, 0", 2, 7},
    /* Undefined bits. */
    {"%x:sreg_64 = IMPLICIT_DEF\n" S64 "S_ANDN2_B64 %x, $exec", 0, 0},
    {"%x:sreg_32 = IMPLICIT_DEF\n" S "S_ADD_U32 %x, 1", 0, UNDEFINED},
    /* A PHI takes the value of the edge that each lane came by. */
    {BELOW_8 SEVEN "%p:sreg_64 = SI_IF %low, %bb.2\nbb.1:\nbb.2:\n" V
                   "PHI %old, %bb.0, %lane, %bb.1\nSI_END_CF %p",
     9, 7},
    {BELOW_8 SEVEN "%p:sreg_64 = SI_IF %low, %bb.2\nbb.1:\nbb.2:\n" V
                   "PHI %old, %bb.0, %lane, %bb.1\nSI_END_CF %p",
     2, 2},
    {BELOW_8
     "%p:sreg_64 = SI_IF %low, %bb.2\nbb.1:\nbb.2:\n%q:sreg_64 = SI_ELSE %p, %bb.4\nbb.3:\n" S64
     "COPY $exec\nbb.4:\nSI_END_CF %q",
     0, ~(uint64_t)0xff},
    /* A lane that has left a loop keeps the count that it left with. */
    {"%z:sreg_64 = S_MOV_B64 0\n%i:vgpr_32 = V_MOV_B32_e32 0\nbb.1:\n"
     "%m:sreg_64 = PHI %z, %bb.0, %b, %bb.1\n" V "PHI %i, %bb.0, %n, %bb.1\n"
     "%n:vgpr_32 = V_ADD_U32_e32 1, %r\n%c:sreg_64 = V_CMP_EQ_U32_e64 %r, %lane\n"
     "%b:sreg_64 = SI_IF_BREAK %c, %m\nSI_LOOP %b, %bb.1\nbb.2:\nSI_END_CF %b",
     5, 5},
};

static MsLocation find_result(MsProgram *program) {
  for (uint32_t i = 0; i < program->function->n_regs; i++)
    if (g_strcmp0(program->function->regs[i].name, "r") == 0)
      return program->storage.registers[i];
  g_assert_not_reached();
}

static void run_case(const void *data) {
  const Case *test = data;
  g_autofree char *body = g_strconcat("bb.0:\n%half:vgpr_32 = V_MBCNT_LO_U32_B32_e64 -1, 0\n"
                                      "%lane:vgpr_32 = V_MBCNT_HI_U32_B32_e64 -1, %half\n",
                                      test->code, "\nS_ENDPGM 0\n", NULL);
  g_autoptr(MsFunction) function = ms_test_read_body(body, "gfx900");
  g_autoptr(MsProgram) program = ms_program_new(function);
  g_assert_cmpstr(program->refusal, ==, NULL);
  MsRun run;
  ms_run_init(&run, program);
  ms_run_start(&run, (MsWaveInput){0, false, MS_NO_ID}, 10000);
  ms_run_to_end(&run);
  MsLocation result = find_result(program);
  MsValue value = ms_wave_get(&run.wave, &result, 0, test->lane);
  if (!run.trace.finished || (value.undefined ? UNDEFINED : value.bits) != test->expected)
    g_test_fail_printf("%s gives 0x%" G_GINT64_MODIFIER "x", test->code, value.bits);
  ms_run_clear(&run);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strdup_printf("/simulator/%zu", i);
    g_test_add_data_func(path, &cases[i], run_case);
  }
  return g_test_run();
}
