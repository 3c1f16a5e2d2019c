#include "ms-random-valu.h"

#include <string.h>

typedef struct {
  const char *klass;
  bool scalar;
  const char *inputs[4];
} Pool;

/* The aligned class is a subclass of the plain one, so it serves on every processor. */
static const Pool pools[] = {
    {"vgpr_32", false, {"%0", "%1", "%2.sub1", "%3.sub0"}},
    {"vreg_64_align2", false, {"%2", "%3", "%2", "%3"}},
    {"vgpr_16", false, {"%7", "%7", "%7", "%7"}},
    {"sreg_32_xm0_xexec", true, {"%4", "%5", "%4", "%6.sub1"}},
    {"sreg_64_xexec", true, {"%6", "%6", "%6", "%6"}},
};

void ms_valu_write_inputs(MsValuWriter *writer) {
  g_string_append(writer->body, "    %0:vgpr_32 = COPY $vgpr0\n"
                                "    %1:vgpr_32 = COPY $vgpr1\n"
                                "    %2:vreg_64_align2 = COPY $vgpr2_vgpr3\n"
                                "    %3:vreg_64_align2 = COPY $vgpr4_vgpr5\n"
                                "    %4:sreg_32_xm0_xexec = COPY $sgpr0\n"
                                "    %5:sreg_32_xm0_xexec = COPY $sgpr1\n"
                                "    %6:sreg_64_xexec = COPY $sgpr2_sgpr3\n");
  if (ms_amdgpu_has_feature(writer->target, "real-true16"))
    g_string_append(writer->body, "    %7:vgpr_16 = COPY %1.lo16\n");
  writer->n_regs = 8;
}

bool ms_valu_chance(const MsValuWriter *writer, int percent) {
  return g_rand_int_range(writer->rand, 0, 100) < percent;
}

uint32_t ms_valu_pick(const MsValuWriter *writer, size_t count) {
  return (uint32_t)g_rand_int_range(writer->rand, 0, (int32_t)count);
}

const char *ms_valu_input(const MsValuWriter *writer, uint32_t bits) {
  return pools[bits == 64].inputs[ms_valu_pick(writer, 4)];
}

const char *ms_valu_vgpr_class(uint32_t bits) {
  return pools[bits == 64].klass;
}

const char *ms_valu_mask(const MsValuWriter *writer) {
  return ms_amdgpu_wave_size(writer->target) == 32 ? "%5" : "%6";
}

const char *ms_valu_wave_suffix(const MsValuWriter *writer) {
  return ms_amdgpu_wave_size(writer->target) == 32 ? "_lo" : "";
}

static bool pool_fits(const MsTarget *target, const Pool *pool, const MsRegClass *wanted) {
  const MsRegClass *given = ms_amdgpu_find_class(pool->klass, strlen(pool->klass));
  return wanted && ms_reg_class_is_subclass(given, wanted) &&
         (ms_reg_class_bits(given) != 16 || ms_amdgpu_has_feature(target, "real-true16"));
}

static const Pool *find_pool(const MsTarget *target, const MsOpcode *opcode, uint32_t slot,
                             bool scalar) {
  for (size_t i = 0; i < G_N_ELEMENTS(pools); i++) {
    if (pools[i].scalar == scalar &&
        pool_fits(target, &pools[i], ms_amdgpu_slot_class(opcode, slot, target)))
      return &pools[i];
  }
  return NULL;
}

static const Pool *any_pool(const MsTarget *target, const MsOpcode *opcode, uint32_t slot) {
  const Pool *pool = find_pool(target, opcode, slot, false);
  return pool ? pool : find_pool(target, opcode, slot, true);
}

bool ms_valu_can_write(const MsTarget *target, const MsOpcode *opcode) {
  for (uint32_t i = 0; i < ms_opcode_n_operands(opcode); i++) {
    if (ms_amdgpu_slot_class(opcode, i, target) && !any_pool(target, opcode, i))
      return false;
  }
  return true;
}

bool ms_valu_takes(const MsTarget *target, const MsOpcode *opcode, MsOpName name, uint32_t bits) {
  int slot = ms_amdgpu_operand_index(opcode, name);
  return slot >= 0 && find_pool(target, opcode, (uint32_t)slot, false) == &pools[bits == 64];
}

/* One instruction being written. */
typedef struct {
  MsValuWriter *writer;
  const MsOpcode *opcode;
  int bus; /* How many more scalar values it may read. */
} Line;

static bool lists(const MsPhysReg *regs, uint32_t count, const char *name) {
  for (uint32_t i = 0; i < count; i++) {
    if (regs[i] == ms_amdgpu_register(name))
      return true;
  }
  return false;
}

static bool reads_implicitly(const MsOpcode *opcode, const char *name) {
  uint32_t count = 0;
  const MsPhysReg *regs = ms_amdgpu_implicit_uses(opcode, &count);
  return lists(regs, count, name);
}

static int free_bus(const MsTarget *target, const MsOpcode *opcode) {
  bool wide_shift =
      strstr(ms_opcode_name(opcode), "REV_B64") || strstr(ms_opcode_name(opcode), "REV_I64");
  int bus = ms_amdgpu_generation(target) >= MS_GFX10 && !wide_shift ? 2 : 1;
  bus -= reads_implicitly(opcode, "vcc");
  for (uint32_t i = ms_opcode_n_defs(opcode); i < ms_opcode_n_operands(opcode); i++)
    bus -= ms_amdgpu_slot_class(opcode, i, target) && !find_pool(target, opcode, i, false);
  return bus;
}

static const char *constant(Line *line, MsSlot slot) {
  const MsValuWriter *writer = line->writer;
  bool has_literal = !ms_amdgpu_is(line->opcode, MS_AMDGPU_VOP3) ||
                     ms_amdgpu_generation(writer->target) >= MS_GFX10;
  if (slot.kind == MS_SLOT_SOURCE && has_literal && line->bus > 0 && ms_valu_chance(writer, 30) &&
      slot.type != MS_VALUE_F64) {
    line->bus = 0;
    return "1234";
  }
  if (ms_valu_chance(writer, 30) && (slot.type == MS_VALUE_F32 || slot.type == MS_VALUE_F16))
    return slot.type == MS_VALUE_F32 ? "1065353216" : "15360";
  return ms_valu_chance(writer, 50) ? "3" : "-1";
}

static const char *source(Line *line, uint32_t index) {
  const MsValuWriter *writer = line->writer;
  MsSlot slot = ms_amdgpu_slot(line->opcode, index);
  const Pool *pool = any_pool(writer->target, line->opcode, index);
  const Pool *scalar = find_pool(writer->target, line->opcode, index, true);
  bool is_free = slot.tied_to < 0 && !pool->scalar;
  if (is_free && slot.kind != MS_SLOT_REGISTER && ms_valu_chance(writer, 12))
    return constant(line, slot);
  if (is_free && scalar && line->bus > 0 && ms_valu_chance(writer, 15)) {
    line->bus--;
    pool = scalar;
  }
  return pool->inputs[ms_valu_pick(writer, 4)];
}

static int modifiers(const Line *line, uint32_t index) {
  const MsValuWriter *writer = line->writer;
  MsValueType type = ms_amdgpu_slot(line->opcode, index + 1).type;
  bool has_op_sel = ms_amdgpu_operand_index(line->opcode, MS_OPNAME_OP_SEL) >= 0;
  int bits = 0;
  if ((type == MS_VALUE_F16 || type == MS_VALUE_F32 || type == MS_VALUE_F64) &&
      ms_amdgpu_slot(line->opcode, index + 1).tied_to < 0 && ms_valu_chance(writer, 25))
    bits |= (int)ms_valu_pick(writer, 4);
  if (has_op_sel && ms_valu_chance(writer, 8))
    bits |= MS_SRC_MOD_OP_SEL_0;
  if (ms_amdgpu_is(line->opcode, MS_AMDGPU_VOP3P))
    return ms_valu_chance(writer, 93) ? bits | MS_SRC_MOD_OP_SEL_1 : bits;
  if (has_op_sel && ms_amdgpu_slot(line->opcode, index).name == MS_OPNAME_SRC0_MODIFIERS &&
      ms_valu_chance(writer, 8))
    bits |= MS_SRC_MOD_OP_SEL_1;
  return bits;
}

static int immediate(const Line *line, uint32_t index) {
  MsSlot slot = ms_amdgpu_slot(line->opcode, index);
  if (slot.kind == MS_SLOT_MODIFIERS)
    return modifiers(line, index);
  if (slot.name == MS_OPNAME_CLAMP && ms_amdgpu_is(line->opcode, MS_AMDGPU_INT_CLAMP) &&
      ms_amdgpu_generation(line->writer->target) < MS_GFX9)
    return 0;
  bool may_be_set = slot.name == MS_OPNAME_CLAMP || slot.name == MS_OPNAME_OMOD ||
                    slot.name == MS_OPNAME_BYTE_SEL || slot.name == MS_OPNAME_BITOP3;
  return may_be_set && ms_valu_chance(line->writer, 12);
}

static void write_results(Line *line) {
  MsValuWriter *writer = line->writer;
  uint32_t n_defs = ms_opcode_n_defs(line->opcode);
  for (uint32_t i = 0; i < n_defs; i++) {
    const Pool *pool = any_pool(writer->target, line->opcode, i);
    uint32_t reg = writer->n_regs++;
    g_string_append_printf(writer->body, "%s%%%u:%s%s",
                           ms_amdgpu_slot(line->opcode, i).early_clobber ? "early-clobber " : "",
                           reg, pool->klass, i + 1 < n_defs ? ", " : " = ");
    if (!pool->scalar || ms_valu_chance(writer, n_defs == 1 ? 85 : 40))
      g_string_append_printf(writer->results, ", implicit %%%u", reg);
  }
}

static void write_implicit(const Line *line, const MsPhysReg *regs, uint32_t count,
                           const char *word) {
  for (uint32_t i = 0; i < count; i++)
    g_string_append_printf(line->writer->body, ", %s $%s", word,
                           ms_arch_register_name(ms_amdgpu_arch(), regs[i]));
}

static void write_operand(Line *line, uint32_t index, const char *const sources[3]) {
  MsOpName name = ms_amdgpu_slot(line->opcode, index).name;
  GString *body = line->writer->body;
  if (name >= MS_OPNAME_SRC0 && name <= MS_OPNAME_SRC2 && sources[name - MS_OPNAME_SRC0])
    g_string_append(body, sources[name - MS_OPNAME_SRC0]);
  else if (ms_amdgpu_slot_class(line->opcode, index, line->writer->target))
    g_string_append(body, source(line, index));
  else
    g_string_append_printf(body, "%d", immediate(line, index));
}

void ms_valu_write(MsValuWriter *writer, const MsOpcode *opcode, const char *const sources[3]) {
  Line line = {writer, opcode, free_bus(writer->target, opcode)};
  if (reads_implicitly(opcode, "vcc"))
    g_string_append_printf(writer->body, "    $vcc%s = COPY %s\n", ms_valu_wave_suffix(writer),
                           ms_valu_mask(writer));
  g_string_append(writer->body, "    ");
  write_results(&line);
  g_string_append_printf(writer->body, "%s%s ", ms_valu_chance(writer, 10) ? "nofpexcept " : "",
                         ms_opcode_name(opcode));
  for (uint32_t i = ms_opcode_n_defs(opcode); i < ms_opcode_n_operands(opcode); i++) {
    g_string_append(writer->body, i > ms_opcode_n_defs(opcode) ? ", " : "");
    write_operand(&line, i, sources);
  }
  uint32_t count = 0;
  const MsPhysReg *regs = ms_amdgpu_implicit_defs(opcode, &count);
  bool writes_vcc = lists(regs, count, "vcc");
  write_implicit(&line, regs, count, "implicit-def");
  regs = ms_amdgpu_implicit_uses(opcode, &count);
  write_implicit(&line, regs, count, "implicit");
  g_string_append_c(writer->body, '\n');
  if (writes_vcc && ms_opcode_n_defs(opcode) == 0)
    g_string_append_printf(writer->body, "    S_NOP 0, implicit $vcc%s\n",
                           ms_valu_wave_suffix(writer));
}
