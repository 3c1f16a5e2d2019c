#include "ms-random-dpp.h"

#include "ms-random-valu.h"

#include <string.h>

struct MsRandomDpp {
  MsTarget *target;
  MsRandomDppFlags flags;
  GPtrArray *common;
  GPtrArray *opcodes;
  MsValuWriter writer;
  GStringChunk *names;
  uint32_t n_blocks;
};

/* Operations with an identity, then some without. */
static const char *const common_operations[] = {
    "V_ADD_U32",  "V_ADD_CO_U32", "V_SUBREV_U32", "V_SUB_U32",     "V_SUB_CO_U32",  "V_OR_B32",
    "V_XOR_B32",  "V_AND_B32",    "V_MIN_U32",    "V_MAX_U32",     "V_MIN_I32",     "V_MAX_I32",
    "V_MOV_B32",  "V_NOT_B32",    "V_ADD_F32",    "V_MUL_F32",     "V_SUB_F32",     "V_LSHLREV_B32",
    "V_ADD3_U32", "V_FMA_F32",    "V_CMP_LT_U32", "V_CNDMASK_B32", "V_MUL_U32_U24", "V_CEIL_F64",
};

static const char *const old_values[] = {"0",  "0",          "0",           "-1", "4294967295",
                                         "42", "2147483647", "-2147483648", "1"};
static const char *const wide_old_values[] = {"0", "0", "-1", "4294967295", "4294967296"};

static bool is_usable(const MsTarget *target, const MsOpcode *opcode) {
  if (!ms_amdgpu_is(opcode, MS_AMDGPU_VALU) || !ms_amdgpu_has_encoding(opcode, target) ||
      ms_amdgpu_operand_index(opcode, MS_OPNAME_SRC0) < 0 || !ms_valu_can_write(target, opcode))
    return false;
  /* The verifier has rules for the operands of these that no table describes. */
  return !strstr(ms_opcode_name(opcode), "MOVREL") &&
         !strstr(ms_opcode_name(opcode), "DIV_SCALE") &&
         (ms_valu_takes(target, opcode, MS_OPNAME_SRC0, 32) ||
          ms_valu_takes(target, opcode, MS_OPNAME_SRC0, 64) ||
          ms_valu_takes(target, opcode, MS_OPNAME_SRC1, 32));
}

static bool has_dpp_form(const MsOpcode *opcode) {
  return ms_amdgpu_map(opcode, MS_AMDGPU_MAP_DPP32) || ms_amdgpu_map(opcode, MS_AMDGPU_MAP_DPP64) ||
         ms_amdgpu_map(ms_amdgpu_map(opcode, MS_AMDGPU_MAP_E32), MS_AMDGPU_MAP_DPP32);
}

MsRandomDpp *ms_random_dpp_new(const MsTargetSpec *spec, MsRandomDppFlags flags) {
  MsRandomDpp *random = g_new0(MsRandomDpp, 1);
  random->target = ms_target_new(spec);
  random->flags = flags;
  random->common = g_ptr_array_new();
  for (size_t i = 0; i < 2 * G_N_ELEMENTS(common_operations); i++) {
    g_autofree char *name = g_strconcat(common_operations[i / 2], i % 2 ? "_e64" : "_e32", NULL);
    if (is_usable(random->target, ms_amdgpu_opcode(name)))
      g_ptr_array_add(random->common, (void *)ms_amdgpu_opcode(name));
  }
  bool all = flags & MS_RANDOM_DPP_ANY_OPCODE;
  random->opcodes = all ? g_ptr_array_new() : g_ptr_array_ref(random->common);
  const MsOpcode *opcode = NULL;
  for (size_t i = 0; all && (opcode = ms_arch_nth_opcode(ms_amdgpu_arch(), i)); i++) {
    if (has_dpp_form(opcode) && is_usable(random->target, opcode))
      g_ptr_array_add(random->opcodes, (void *)opcode);
  }
  random->writer = (MsValuWriter){random->target, g_rand_new_with_seed(0), g_string_new(NULL),
                                  g_string_new(NULL), 0};
  random->names = g_string_chunk_new(256);
  return random;
}

void ms_random_dpp_free(MsRandomDpp *random) {
  g_string_chunk_free(random->names);
  g_string_free(random->writer.results, true);
  g_string_free(random->writer.body, true);
  g_rand_free(random->writer.rand);
  g_ptr_array_unref(random->opcodes);
  g_ptr_array_unref(random->common);
  ms_target_unref(random->target);
  g_free(random);
}

uint32_t ms_random_dpp_n_opcodes(const MsRandomDpp *random) {
  return random->opcodes->len;
}

static bool chance(const MsRandomDpp *random, int percent) {
  return ms_valu_chance(&random->writer, percent);
}

#define PICK(random, array) (array)[ms_valu_pick(&(random)->writer, G_N_ELEMENTS(array))]

static const char *part_of(MsRandomDpp *random, const char *reg, const char *subreg) {
  g_autofree char *name = g_strconcat(reg, ".", subreg, NULL);
  return g_string_chunk_insert(random->names, name);
}

/* Writes `%N:klass = …` and returns `%N`. */
G_GNUC_PRINTF(3, 4)
static const char *define(MsRandomDpp *random, const char *klass, const char *format, ...) {
  g_autofree char *name = g_strdup_printf("%%%u", random->writer.n_regs++);
  g_string_append_printf(random->writer.body, "    %s:%s = ", name, klass);
  va_list args;
  va_start(args, format);
  g_string_append_vprintf(random->writer.body, format, args);
  va_end(args);
  g_string_append_c(random->writer.body, '\n');
  return g_string_chunk_insert(random->names, name);
}

static const char *pair(MsRandomDpp *random, const char *low, const char *high) {
  return define(random, ms_valu_vgpr_class(64), "REG_SEQUENCE %s, %%subreg.sub0, %s, %%subreg.sub1",
                low, high);
}

static const char *narrow_constant(MsRandomDpp *random) {
  return define(random, "vgpr_32", "V_MOV_B32_e32 %s, implicit $exec", PICK(random, old_values));
}

static const char *write_old(MsRandomDpp *random, uint32_t bits) {
  const char *klass = ms_valu_vgpr_class(bits);
  if (chance(random, 25))
    return define(random, klass, "IMPLICIT_DEF");
  if (chance(random, 12))
    return ms_valu_input(&random->writer, bits);
  const char *old = NULL;
  if (bits == 32 && chance(random, 85)) {
    old = narrow_constant(random);
  } else {
    const char *low = narrow_constant(random);
    old = chance(random, 50)
              ? pair(random, low, narrow_constant(random))
              : define(random, ms_valu_vgpr_class(64), "V_MOV_B64_PSEUDO %s, implicit $exec",
                       PICK(random, wide_old_values));
    if (bits == 32)
      old = part_of(random, old, chance(random, 50) ? "sub0" : "sub1");
  }
  return chance(random, 15) ? define(random, klass, "COPY %s", old) : old;
}

static int pick_control(MsRandomDpp *random, uint32_t bits) {
  static const int everywhere[] = {0x1B,  0xB1,  0x4E,  0x101, 0x104,
                                   0x111, 0x118, 0x123, 0x140, 0x141};
  static const int before_gfx10[] = {0x130, 0x134, 0x138, 0x13C, 0x142, 0x143};
  static const int from_gfx10[] = {0x150, 0x15F, 0x161, 0x16A};
  bool newer = ms_amdgpu_generation(random->target) >= MS_GFX10;
  if ((newer || ms_amdgpu_has_feature(random->target, "gfx90a-insts")) &&
      chance(random, bits == 64 ? 70 : 15))
    return 0x151;
  if (chance(random, 70))
    return PICK(random, everywhere);
  return newer ? PICK(random, from_gfx10) : PICK(random, before_gfx10);
}

static const char *write_move(MsRandomDpp *random, uint32_t bits, const char *old,
                              const char *source, bool plain) {
  int control = pick_control(random, bits);
  bool all_lanes = plain || chance(random, 65);
  uint32_t row_mask = all_lanes ? 15 : ms_valu_pick(&random->writer, 16);
  uint32_t bank_mask = all_lanes || chance(random, 50) ? 15 : ms_valu_pick(&random->writer, 16);
  bool bound_ctrl = plain || chance(random, all_lanes ? 60 : 25);
  return define(random, ms_valu_vgpr_class(bits), "%s %s, %s, %d, %u, %u, %d, implicit $exec",
                bits == 64 ? "V_MOV_B64_DPP_PSEUDO" : "V_MOV_B32_dpp", old, source, control,
                row_mask, bank_mask, bound_ctrl);
}

/* Returns false, with nothing written, if the opcode has no source of that width. */
static bool write_use(MsRandomDpp *random, const MsOpcode *opcode, const char *value,
                      uint32_t bits) {
  const char *sources[3] = {NULL};
  uint32_t first = chance(random, 62) ? 0 : chance(random, 88) ? 1 : 2;
  for (uint32_t i = 0, placed = 0; i < 3; i++) {
    uint32_t at = (first + i) % 3;
    if (ms_valu_takes(random->target, opcode, MS_OPNAME_SRC0 + at, bits) &&
        (placed++ == 0 || chance(random, 3)))
      sources[at] = value;
  }
  if (!sources[0] && !sources[1] && !sources[2])
    return false;
  ms_valu_write(&random->writer, opcode, sources);
  return true;
}

static void write_any_use(MsRandomDpp *random, const char *value, uint32_t bits) {
  for (int attempt = chance(random, 97) ? 0 : 100; attempt < 100; attempt++) {
    const GPtrArray *choice = chance(random, 55) ? random->common : random->opcodes;
    if (write_use(random, choice->pdata[ms_valu_pick(&random->writer, choice->len)], value, bits))
      return;
  }
  g_string_append_printf(random->writer.body, "    S_NOP 0, implicit %s\n", value);
}

static void write_obstacle(MsRandomDpp *random, const char *value) {
  MsValuWriter *writer = &random->writer;
  const char *suffix = ms_valu_wave_suffix(writer);
  if (chance(random, 4)) {
    g_string_append_printf(writer->body, "    $exec%s = S_AND_B%u $exec%s, %s, implicit-def $scc\n",
                           suffix, ms_amdgpu_wave_size(random->target), suffix,
                           ms_valu_mask(writer));
  } else if (chance(random, 3)) {
    g_string_append_printf(writer->body, "  bb.%u:\n", random->n_blocks++);
  } else if (chance(random, 8)) {
    for (uint32_t n = 15 + ms_valu_pick(writer, 7); n > 0; n--)
      g_string_append(writer->body, "    S_NOP 0\n");
  }
  if (chance(random, 10))
    g_string_append_printf(writer->body, "    DBG_VALUE %s, $noreg\n", value);
}

static void write_uses(MsRandomDpp *random, const char *value, uint32_t bits) {
  uint32_t count =
      chance(random, 70) ? 1 : ms_valu_pick(&random->writer, chance(random, 85) ? 4 : 13);
  for (uint32_t i = 0; i < count; i++) {
    if (count < 4)
      write_obstacle(random, value);
    bool holds_vcc = chance(random, 6);
    const char *suffix = ms_valu_wave_suffix(&random->writer);
    if (holds_vcc)
      g_string_append_printf(random->writer.body, "    $vcc%s = COPY %s\n", suffix,
                             ms_valu_mask(&random->writer));
    if (count < 4 || !write_use(random, ms_amdgpu_opcode("V_XOR_B32_e32"), value, bits))
      write_any_use(random, value, bits);
    if (holds_vcc)
      g_string_append_printf(random->writer.body, "    S_NOP 0, implicit $vcc%s\n", suffix);
  }
}

static void write_part_uses(MsRandomDpp *random, const char *whole) {
  if (chance(random, 85))
    write_uses(random, part_of(random, whole, "sub0"), 32);
  if (chance(random, 70))
    write_uses(random, part_of(random, whole, "sub1"), 32);
  if (chance(random, 15))
    g_string_append_printf(random->writer.results, ", implicit %s", whole);
}

static void write_sequence(MsRandomDpp *random, const char *value) {
  bool twice = (random->flags & MS_RANDOM_DPP_CRASHES) && chance(random, 15);
  const char *other = twice ? value : ms_valu_input(&random->writer, 32);
  if (chance(random, 30))
    write_uses(random, value, 32);
  const char *whole = chance(random, 50) ? pair(random, value, other) : pair(random, other, value);
  if (chance(random, 30))
    write_uses(random, value, 32);
  if (chance(random, 10))
    ms_valu_write(&random->writer, ms_amdgpu_opcode("V_XOR_B32_e32"),
                  (const char *[]){part_of(random, whole, "sub0"), value, NULL});
  write_part_uses(random, whole);
}

static void write_episode(MsRandomDpp *random) {
  uint32_t bits = chance(random, 20) ? 64 : 32;
  const char *old = write_old(random, bits);
  const char *source = ms_valu_input(&random->writer, bits);
  bool dies = chance(random, 8);
  if (dies)
    source = define(random, ms_valu_vgpr_class(bits), "COPY %s", source);
  else if (bits == 64 && chance(random, 10))
    source = part_of(random,
                     define(random, "vreg_128_align2",
                            "REG_SEQUENCE %%2, %%subreg.sub0_sub1, %%3, %%subreg.sub2_sub3"),
                     "sub2_sub3");
  const char *value = write_move(random, bits, old, source, false);
  if (dies)
    g_string_append_printf(random->writer.body, "    S_NOP 0, implicit killed %s\n", source);

  if (bits == 64 && chance(random, 60))
    write_part_uses(random, value);
  else if (bits == 32 && chance(random, 15))
    write_sequence(random, value);
  else
    write_uses(random, value, bits);
}

static void begin(MsRandomDpp *random, uint32_t seed) {
  g_rand_set_seed(random->writer.rand, seed);
  g_string_truncate(random->writer.body, 0);
  g_string_truncate(random->writer.results, 0);
  g_string_chunk_clear(random->names);
  random->n_blocks = 1;
  ms_valu_write_inputs(&random->writer);
}

static void finish(const MsRandomDpp *random, GString *out, const char *name) {
  g_string_append_printf(out,
                         "---\nname: %s\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
                         "    liveins: " MS_VALU_LIVE_INS "\n%s    S_ENDPGM 0%s\n...\n",
                         name, random->writer.body->str, random->writer.results->str);
}

void ms_random_dpp_function(MsRandomDpp *random, GString *out, const char *name, uint32_t seed) {
  begin(random, seed);
  for (uint32_t n = 1 + ms_valu_pick(&random->writer, 3); n > 0; n--)
    write_episode(random);
  finish(random, out, name);
}

void ms_random_dpp_single(MsRandomDpp *random, GString *out, const char *name, uint32_t opcode,
                          uint32_t seed) {
  const MsOpcode *use = random->opcodes->pdata[opcode];
  begin(random, seed);
  bool wide = ms_valu_takes(random->target, use, MS_OPNAME_SRC0, 64) &&
              !(ms_valu_takes(random->target, use, MS_OPNAME_SRC1, 32) && chance(random, 50));
  uint32_t bits = wide ? 64 : 32;
  const char *old = define(random, ms_valu_vgpr_class(bits), "IMPLICIT_DEF");
  write_use(random, use, write_move(random, bits, old, ms_valu_input(&random->writer, bits), true),
            bits);
  finish(random, out, name);
}
