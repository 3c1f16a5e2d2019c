/* What the emulator computes, against values worked out from AMD's manuals. */
#include "emulator/isa/ms-meaning.h"
#include "emulator/ms-run.h"
#include "ms-test.h"

typedef struct {
  const char *code; /* It may use %lane, and must define %r. */
  uint32_t lane;
  uint64_t expected;
  uint64_t undefined; /* Bits, which do not count in `expected`. */
  const char *cpu;    /* NULL for gfx900. */
} Case;

#define UNDEFINED 0, UINT32_MAX
#define V "%r:vgpr_32 = "
#define S "%r:sreg_32 = "
#define S64 "%r:sreg_64 = "
#define SCC "\n%r:sreg_32 = S_CSELECT_B32 1, 0"
#define SEVEN "%old:vgpr_32 = V_MOV_B32_e32 7\n"
#define V64 "%r:vreg_64 = "
#define HALF_UNDEFINED "%u:vgpr_32 = IMPLICIT_DEF\n%h:vgpr_32 = V_LSHL_OR_B32_e64 %u, 16, 3\n"
#define PAIR "%p:vreg_64 = REG_SEQUENCE %lane, %subreg.sub0, %old, %subreg.sub1\n"
#define FLUSH "S_SETREG_IMM32_B32 0, 6401\n"
#define ROUND_UP "S_SETREG_IMM32_B32 5, 6145\n"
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
    /* MODE. */
    {V "V_MUL_F32_e64 0, 1077936128, 0, 1065353216, 0, 1", 0, 0x40400000},
    {FLUSH V "V_ADD_F32_e32 1, %lane", 3, 0},
    {V "V_ADD_F32_e32 1, %lane", 3, 4},
    {V "V_MAD_F32_e64 0, 0, 0, 0, 0, %lane, 0, 0", 3, 0},
    {ROUND_UP V "V_ADD_F32_e32 1065353216, %lane", 1, 0x3f800001},
    {ROUND_UP V "V_CVT_F16_F32_e32 -1082130431", 0, 0xbc00},
    {ROUND_UP V64 "V_ADD_F64_e64 0, 4607182418800017408, 0, 1, 0, 0", 0, 0x3ff0000000000001},
    {V "V_CVT_PKRTZ_F16_F32_e64 0, 2130706432, 0, 1065361407, 0, 0", 0, 0x3c007bff},
    {V "V_MAX_F32_e64 0, 2139095041, 0, 0, 0, 0", 0, 0x7fc00000, 0x803fffff},
    {V "V_MAX_F32_e64 0, 2139095041, 0, 0, 0, 0", 0, 0, .cpu = "gfx1200"},
    {V "V_SQRT_F32_e64 1, 1065353216, 1, 0", 0, 0},
    {V "V_SIN_F32_e32 1048576000", 0, 0x3f800000},
    /* Halves and parts. 15360 is 1 as a half, and 16384 is 2. */
    {V "V_ADD_F16_e64 0, 15360, 0, 15360, 0, 0", 0, 0x4000, 0xffff0000, "gfx1030"},
    {V "V_MAD_U16_gfx9_e64 12, 131072, 0, 3, 0, 1, 0, 0", 0, 0x70000, 0xffff},
    {V "V_PK_ADD_U16 4, 131073, 8, 1048592, 0, 0, 0, 0, 0", 0, 0x110012},
    {V "V_PK_MUL_F16 10, 1073757184, 0, 16384, 0, 0, 0, 0, 0", 0, 0xc4004000},
    {SEVEN PAIR V64 "V_PK_MOV_B32 12, %p, 8, %p, 0, 0, 0, 0, 0", 3, 0x300000007, .cpu = "gfx90a"},
    {SEVEN V "V_MAD_MIXHI_F16 12, 1073741824, 0, 1073741824, 8, 15360, 0, %old, 0, 0", 0,
     0x45000007},
    {V "V_ADD_U32_sdwa 16, 65535, 0, %lane, 0, 6, 0, 4, 6", 3, 2},
    {V "V_ADD_U32_sdwa 1, 65535, 0, %lane, 0, 6, 0, 4, 6", 3, 2},
    {V "V_MOV_B32_sdwa 0, 128, 0, 1, 1, 6", 0, 0xffff8000},
    {SEVEN V "V_MOV_B32_sdwa 0, %lane, 0, 5, 2, 6, implicit %old(tied-def 0)", 3, 0x30007},
    {V "V_CVT_F32_UBYTE2_e32 196608", 0, 0x40400000},
    {V "V_DOT4_I32_I8 8, 511, 8, 770, 8, 10, 0, 0, 0", 0, 11, .cpu = "gfx906"},
    {V "V_SAD_U8_e64 261, 770, 10, 0", 0, 15},
    {V "V_BITOP3_B32_e64 240, 204, 170, 106", 0, 106, .cpu = "gfx950"},
    {"$vgpr0 = COPY %lane\n$vgpr0, $vgpr1 = V_DUAL_MOV_B32_e32_X_ADD_U32_e32_gfx11 9, 1, "
     "$vgpr0\n" V64 "COPY $vgpr0_vgpr1",
     3, 0x400000009, .cpu = "gfx1100"},
    /* Scalars. */
    {"%x:sreg_32 = S_BFE_U32 15, 196612" SCC, 0, 0},
    {S "S_BFE_I32 112, 196612", 0, 0xffffffff},
    {"%x:sreg_32 = S_BCNT1_I32_B32 8" SCC, 0, 1},
    {S "S_FLBIT_I32 -2", 0, 31},
    {S "S_WQM_B32 264", 0, 0xf0f},
    {S "S_QUADMASK_B32 264", 0, 5},
    {S64 "S_BITREPLICATE_B64_B32 5", 0, 0x33},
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
    {V "V_PERMLANEX16_B32_e64 0, %lane, 0, 80, 0, 0, %lane, 0", 1, 21, .cpu = "gfx1030"},
    {SEVEN "$exec_lo = S_MOV_B32 2\n" V "V_PERMLANE16_B32_e64 0, %lane, 0, 80, 0, 0, %old, 0", 1, 7,
     .cpu = "gfx1030"},
    {SEVEN V "DS_BPERMUTE_B32 %old, %lane, 16", 0, 5},
    {"%a:vgpr_32 = V_LSHLREV_B32_e32 2, %lane\n" V "DS_PERMUTE_B32 %a, %lane, 4", 0, 63},
    {V "DS_SWIZZLE_B32 %lane, 1055, 0", 34, 35},
    /* Indexing. */
    {SEVEN PAIR V "SI_INDIRECT_SRC_V2 %p, %lane, 0", 1, 7},
    {SEVEN PAIR V "SI_INDIRECT_SRC_V2 %p, %lane, 0", 2, UNDEFINED},
    {SEVEN PAIR "$m0 = S_MOV_B32 -1\n" V "V_MOVRELS_B32_e32 %p.sub1, implicit $m0, implicit %p", 3,
     3},
    {SEVEN PAIR "$m0 = S_MOV_B32 1\n" V64 "V_INDIRECT_REG_WRITE_MOVREL_B32_V2 %p, 9, 3", 3,
     0x900000003},
    /* What later passes lower. */
    {"$exec = S_MOV_B64 2\n$sgpr2_sgpr3 = S_OR_SAVEEXEC_B64 -1\n" V
     "V_CNDMASK_B32_e64 0, 9, 0, %lane, undef $sgpr2_sgpr3",
     0, 9},
    {"$exec = S_MOV_B64 44\n" S "WAVE_REDUCE_SUB_PSEUDO_I32 %lane, 0", 0, 0xfffffff6},
    {"$exec = S_MOV_B64 44\n" S "WAVE_REDUCE_UMIN_PSEUDO_U32 %lane, 0", 0, 2},
    {"%s:sreg_32 = COPY %lane\n%t:sreg_32 = S_ADD_I32 %s, 1\n" V "COPY %t", 3, 4},
    {BELOW_8 "SI_KILL_I1_PSEUDO %low, 0\n" S64 "COPY $exec", 0, 0xff},
    {"SI_KILL_F32_COND_IMM_PSEUDO %lane, 3, 4\n" S64 "COPY $exec", 0, 7},
    {"$exec = S_MOV_B64 2\n%u:sreg_64 = IMPLICIT_DEF\n%a:vgpr_32 = V_SET_INACTIVE_B32 0, %lane, 0, "
     "9, %u\n"
     "%b:vgpr_32 = V_ADD_U32_dpp %a, %a, %a, 273, 15, 15, 0\n" V "STRICT_WWM %b",
     1, 10},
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
    {HALF_UNDEFINED V "V_ADD_U32_e32 1, %h", 0, 4, 0xffff0000},
    {HALF_UNDEFINED V "V_LSHRREV_B32_e32 1, %h", 0, 1, 0x7fff8000},
    {HALF_UNDEFINED V "V_PERM_B32_e64 0, %h, 202113538", 0, 0, 0xffff},
    {HALF_UNDEFINED V "V_CVT_F32_UBYTE0_e32 %h", 0, 0x40400000},
    {HALF_UNDEFINED S64 "V_CMP_NE_U32_e64 0, %h", 0, UINT64_MAX},
    {HALF_UNDEFINED S64 "V_CMP_NE_U32_e64 3, %h", 0, 0, UINT64_MAX},
    {HALF_UNDEFINED "%c:vreg_64 = REG_SEQUENCE %lane, %subreg.sub0, %u, %subreg.sub1\n"
                    "%r:vreg_64, %o:sreg_64 = V_MAD_U64_U32_e64 2, 3, %c, 0",
     1, 7, 0xffffffff00000000},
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
    {"%z:sreg_64 = S_MOV_B64 0\n%p:sreg_64 = SI_IF %z, %bb.2\n" S64
     "S_MOV_B64_term %p\nbb.1:\nbb.2:",
     0, UINT64_MAX},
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
  g_autoptr(MsFunction) function = ms_test_read_body(body, test->cpu ? test->cpu : "gfx900");
  g_autoptr(MsProgram) program = ms_program_new(function);
  g_assert_cmpstr(program->refusal, ==, NULL);
  MsRun run;
  ms_run_init(&run, program);
  ms_run_start(&run, (MsWaveInput){0, false, MS_NO_ID}, 10000);
  ms_run_to_end(&run);
  MsLocation result = find_result(program);
  MsValue value = ms_wave_get(&run.wave, &result, 0, test->lane);
  if (!run.trace.finished || value.undefined != test->undefined ||
      (value.bits & ~value.undefined) != test->expected)
    g_test_fail_printf("%s gives 0x%" G_GINT64_MODIFIER "x, undefined in 0x%" G_GINT64_MODIFIER "x",
                       test->code, value.bits, value.undefined);
  ms_run_clear(&run);
}

static bool declares(const MsOpcode *opcode, const char *name) {
  uint32_t count;
  const MsPhysReg *regs = ms_amdgpu_implicit_defs(opcode, &count);
  for (uint32_t i = 0; i < count; i++)
    if (regs[i] == ms_amdgpu_register(name))
      return true;
  return false;
}

static bool writes(const MsAction *action, const MsLocation *at) {
  for (uint32_t i = 0; i < action->n_results; i++)
    if (action->results[i].kind == at->kind && action->results[i].cell == at->cell)
      return true;
  return false;
}

/* An instruction with a register of the right class, or a zero, for each operand. */
static MsFunction *instance_of(const MsOpcode *opcode, const MsTarget *target) {
  g_autoptr(GString) body = g_string_new("bb.0:\n");
  uint32_t n_defs = ms_opcode_n_defs(opcode);
  for (uint32_t i = 0; i < ms_opcode_n_operands(opcode); i++) {
    const MsRegClass *reg_class = ms_amdgpu_slot_class(opcode, i, target);
    if (i == n_defs)
      g_string_append_printf(body, "%s%s ", i ? " = " : "", ms_opcode_name(opcode));
    else if (i > 0)
      g_string_append(body, ", ");
    if (i < n_defs)
      g_string_append_printf(body, "%%%u:%s", i,
                             reg_class ? ms_reg_class_name(reg_class) : "sreg_64");
    else
      g_string_append(body, "0");
  }
  if (n_defs == ms_opcode_n_operands(opcode))
    g_string_append_printf(body, " = %s", ms_opcode_name(opcode));
  return ms_test_read_body(body->str, "gfx900");
}

/* The table and LLVM say, each by itself, what operands there are and which registers are set. */
static void test_every_form(void) {
  g_autoptr(MsTarget) target = ms_target_new(&(MsTargetSpec){"amdgcn", "gfx900"});
  const MsOpcode *opcode;
  uint32_t count = 0;
  for (size_t i = 0; (opcode = ms_arch_nth_opcode(ms_amdgpu_arch(), i)); i++) {
    const char *name = ms_opcode_name(opcode);
    g_autofree char *stem = g_strndup(name, ms_opcode_stem_length(name));
    if (!(ms_amdgpu_is(opcode, MS_AMDGPU_SALU) || ms_amdgpu_is(opcode, MS_AMDGPU_VALU)) ||
        !ms_meaning_find(stem))
      continue;
    g_autoptr(MsFunction) function = instance_of(opcode, target);
    g_autoptr(MsProgram) program = ms_program_new(function);
    const MsAction *action = ms_program_action(program, 0, 0);
    const MsStorage *storage = &program->storage;
    bool agrees = writes(action, &storage->scc) == declares(opcode, "scc") &&
                  writes(action, &storage->vcc) == declares(opcode, "vcc") &&
                  writes(action, &storage->exec) == declares(opcode, "exec");
    /* A pseudo declares what its expansion clobbers, and these name VCC twice. */
    bool declares_more = strstr(name, "_PSEUDO") || g_pattern_match_simple("*_CLASS_*_sdwa", name);
    if (action->kind == MS_DO_UNKNOWN || (!agrees && !declares_more)) {
      g_test_message("%s does not fit its meaning", name);
      g_test_fail();
    }
    count++;
  }
  g_test_message("%u opcodes", count);
  g_assert_cmpuint(count, >, 3000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strdup_printf("/instructions/%zu", i);
    g_test_add_data_func(path, &cases[i], run_case);
  }
  g_test_add_func("/instructions/every-form", test_every_form);
  return g_test_run();
}
