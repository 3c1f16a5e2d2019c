/* Compiles the lines of the table that only AMDGPU has. */
#include "target/ms-table-builder.h"

#include <glib/gi18n-lib.h>

/* Each list is in the order of its enum. */
const char *const ms_table_opnames[MS_N_OPNAMES + 1] = {
    "",
    "vdst",
    "sdst",
    "old",
    "vdst_in",
    "src0",
    "src1",
    "src2",
    "src0_modifiers",
    "src1_modifiers",
    "src2_modifiers",
    "clamp",
    "omod",
    "op_sel",
    "op_sel_hi",
    "neg_lo",
    "neg_hi",
    "byte_sel",
    "bitop3",
    "dpp_ctrl",
    "row_mask",
    "bank_mask",
    "bound_ctrl",
    "fi",
    "dpp8",
    "dst_sel",
    "dst_unused",
    "src0_sel",
    "src1_sel",
    "simm16",
    "imm",
    "round",
    "vaddr",
    "saddr",
    "vdata",
    "offset",
    "cpol",
    "addr",
    "data",
    "data0",
    "data1",
    "offset0",
    "offset1",
    "gds",
    "sbase",
    "soffset",
    "sdata",
    "srsrc",
    "swz",
    "format",
    "ssamp",
    "dmask",
    "unorm",
    "r128",
    "tfe",
    "lwe",
    "da",
    "d16",
    "dim",
    "a16",
    "vaddr0",
    "vaddr1",
    "vaddr2",
    "vaddr3",
    "rsrc",
    "samp",
    NULL,
};
static const char *const format_names[MS_AMDGPU_N_FLAGS + 1] = {
    "SALU",  "VALU",  "SOP1",   "SOP2",    "SOPC",   "SOPK",    "SOPP",     "VOP1",
    "VOP2",  "VOPC",  "VOP3",   "VOP3P",   "VINTRP", "SDWA",    "DPP",      "TRANS",
    "MUBUF", "MTBUF", "SMRD",   "MIMG",    "VIMAGE", "VSAMPLE", "EXP",      "FLAT",
    "DS",    "Spill", "LDSDIR", "VINTERP", "OpSel",  "FPClamp", "IntClamp", "Packed",
    "FPDP",  "MAI",   "DOT",    "WMMA",    "SWMMAC", "True16",  NULL,
};
static const char *const kind_names[] = {"",       "reg",     "imm",  "src",
                                         "inline", "literal", "mods", NULL};
static const char *const type_names[] = {
    "",    "i16",   "i32",   "i64",    "f16",   "bf16",  "f32",
    "f64", "v2i16", "v2f16", "v2bf16", "v2i32", "v2f32", NULL,
};
static const char *const map_names[] = {"dpp32", "dpp64", "e32", "e64", "rev", "orig", NULL};
static const char *const symbol_names[] = {"hwreg", "message", "operation", NULL};
static const char *const bank_names[] = {"special", "sgpr", "vgpr", "agpr", "ttmp", NULL};

enum {
  MAX_REGISTER_BITS = 1024
};

/* The class of an operand in each hardware mode. */
typedef struct {
  MsTableEntry entry;
  MsRef classes[MS_TABLE_MAX_MODES];
} Choice;

static uint32_t next_number(MsTableBuilder *builder, uint32_t limit) {
  return ms_builder_number(builder, ms_builder_word(builder), limit);
}

static void read_bank(MsTableBuilder *builder) {
  uint32_t bank = ms_builder_keyword(builder, ms_builder_word(builder), bank_names);
  builder->arch.banks[bank].first_unit = next_number(builder, UINT16_MAX);
  builder->arch.banks[bank].n_registers = next_number(builder, UINT16_MAX);
}

static void read_subreg(MsTableBuilder *builder) {
  MsTableWord name = ms_builder_word(builder);
  MsSubreg subreg = {.offset = next_number(builder, MAX_REGISTER_BITS)};
  subreg.bits = next_number(builder, MAX_REGISTER_BITS + 1 - subreg.offset);
  if (subreg.bits == 0 || (subreg.offset | subreg.bits) % 16 != 0)
    ms_builder_fail(builder, name, _("a subregister must be made of 16-bit units"));
  ms_builder_add(builder, &builder->subregs, name, &subreg, sizeof subreg);
}

static void read_members(MsTableBuilder *builder, MsRegClass *reg_class) {
  g_autoptr(GArray) members = ms_builder_ranges(builder, builder->registers.entries->len + 1);
  g_autoptr(GArray) words = g_array_new(false, true, sizeof(uint64_t));
  for (uint32_t i = 0; i < members->len; i++) {
    uint32_t reg = g_array_index(members, uint16_t, i);
    if (i == 0)
      reg_class->first_word = reg / 64;
    g_array_set_size(words, reg / 64 - reg_class->first_word + 1);
    g_array_index(words, uint64_t, words->len - 1) |= (uint64_t)1 << reg % 64;
  }
  reg_class->n_members = members->len;
  reg_class->members = ms_builder_put_array(builder, words);
}

static void read_class(MsTableBuilder *builder) {
  MsTableWord name = ms_builder_word(builder);
  MsRegClass reg_class = {.bits = next_number(builder, MAX_REGISTER_BITS + 1)};
  reg_class.banks = ms_builder_flags(builder, bank_names);
  read_members(builder, &reg_class);
  MsRef ref = ms_builder_add(builder, &builder->classes, name, &reg_class, sizeof reg_class);

  Choice always = {0};
  for (uint32_t mode = 0; mode < MS_TABLE_MAX_MODES; mode++)
    always.classes[mode] = ref;
  ms_builder_add(builder, &builder->choices, name, &always, sizeof always);
}

static void read_choice(MsTableBuilder *builder) {
  MsTableWord name = ms_builder_word(builder);
  Choice choice = {0};
  for (uint32_t mode = 0; mode < MS_TABLE_MAX_MODES && ms_builder_has_word(builder); mode++) {
    MsTableWord class_name = ms_builder_list(builder);
    if (class_name.length > 0)
      choice.classes[mode] = ms_builder_find(builder, &builder->classes, class_name);
  }
  ms_builder_add(builder, &builder->choices, name, &choice, sizeof choice);
}

static void read_feature(MsTableBuilder *builder) {
  MsTableWord name = ms_builder_word(builder);
  uint32_t number = builder->features.entries->len;
  if (number == MS_TABLE_MAX_FEATURES) {
    ms_builder_fail(builder, name, _("there are too many features"));
    return;
  }
  MsRef ref = ms_builder_add(builder, &builder->features, name, NULL, sizeof(MsFeature));
  MsFeature *feature = MS_BUILDER_AT(builder, MsFeature, ref);
  feature->number = number;
  feature->closure.words[number / 64] = (uint64_t)1 << number % 64;
}

static void read_feature_set(MsTableBuilder *builder, MsFeatureSet *set) {
  while (ms_builder_has_word(builder)) {
    MsRef ref = ms_builder_find(builder, &builder->features, ms_builder_word(builder));
    if (ref)
      ms_feature_set_add(set, &MS_BUILDER_AT(builder, MsFeature, ref)->closure);
  }
}

static void read_implies(MsTableBuilder *builder) {
  MsRef ref = ms_builder_find(builder, &builder->features, ms_builder_word(builder));
  if (ref)
    read_feature_set(builder, &MS_BUILDER_AT(builder, MsFeature, ref)->closure);
}

static void read_processor(MsTableBuilder *builder) {
  MsTableWord name = ms_builder_word(builder);
  MsRef ref = ms_builder_add(builder, &builder->processors, name, NULL, sizeof(MsProcessor));
  MsProcessor *processor = MS_BUILDER_AT(builder, MsProcessor, ref);
  processor->number = builder->processors.entries->len - 1;
  processor->family = next_number(builder, MS_TABLE_MAX_FAMILIES);
  processor->wave32_mode = next_number(builder, MS_TABLE_MAX_MODES);
  processor->wave64_mode = next_number(builder, MS_TABLE_MAX_MODES);
  read_feature_set(builder, &processor->features);
}

static void read_symbol(MsTableBuilder *builder) {
  MsSymbol symbol = {.kind = ms_builder_keyword(builder, ms_builder_word(builder), symbol_names)};
  symbol.value = next_number(builder, UINT16_MAX);
  symbol.name = ms_builder_put_text(builder, ms_builder_word(builder));
  g_autoptr(GArray) processors = ms_builder_ranges(builder, UINT8_MAX);
  symbol.processors = ms_builder_put_array(builder, processors);
  g_array_append_val(builder->symbols, symbol);
}

static void read_map(MsTableBuilder *builder) {
  MsRef from = ms_builder_find(builder, &builder->opcodes, ms_builder_word(builder));
  uint32_t map = ms_builder_keyword(builder, ms_builder_word(builder), map_names);
  MsRef to = ms_builder_find(builder, &builder->opcodes, ms_builder_word(builder));
  if (builder->error)
    return;
  MsRef maps = MS_BUILDER_AT(builder, MsOpcode, from)->maps;
  if (!maps)
    maps = ms_builder_put(builder, NULL, MS_AMDGPU_N_MAPS * sizeof(MsRef));
  MS_BUILDER_AT(builder, MsOpcode, from)->maps = maps;
  MS_BUILDER_AT(builder, MsRef, maps)[map] = to;
}

bool ms_builder_amdgpu_line(MsTableBuilder *builder, MsTableWord keyword) {
  static const struct {
    const char *keyword;
    void (*read)(MsTableBuilder *builder);
  } lines[] = {
      {"map", read_map},         {"bank", read_bank},           {"subreg", read_subreg},
      {"class", read_class},     {"choice", read_choice},       {"feature", read_feature},
      {"implies", read_implies}, {"processor", read_processor}, {"symbol", read_symbol},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
    if (ms_word_is(keyword, lines[i].keyword)) {
      lines[i].read(builder);
      return true;
    }
  }
  return false;
}

/* name:kind.type:class=tie! where every part may be empty. */
static void read_slot(MsTableBuilder *builder, const MsTableForm *form, MsTableSlot *slot) {
  MsTableWord word = ms_builder_word(builder);
  MsTableWord tie = word;
  tie = ms_word_split(&tie, '!');
  slot->early_clobber = tie.length < word.length;
  MsTableWord class_name = ms_word_split(&tie, '=');
  slot->name = ms_builder_keyword(builder, ms_word_split(&class_name, ':'), ms_table_opnames);
  MsTableWord type = ms_word_split(&class_name, ':');
  slot->kind = ms_builder_keyword(builder, ms_word_split(&type, '.'), kind_names);
  slot->type = ms_builder_keyword(builder, type, type_names);
  if (class_name.length > 0)
    slot->classes =
        ms_builder_find(builder, &builder->choices, class_name) + offsetof(Choice, classes);
  if (tie.length > 0)
    slot->tied_to = ms_builder_number(builder, tie, form->n_operands) + 1;
}

void ms_builder_amdgpu_form(MsTableBuilder *builder, MsTableForm *form) {
  if (form->n_operands >= UINT8_MAX)
    ms_builder_fail(builder, builder->line, _("there are too many operands"));
  form->formats = ms_builder_flags(builder, format_names);
  form->implicit_defs = ms_builder_registers(builder);
  form->implicit_uses = ms_builder_registers(builder);
  form->slots.count = form->n_operands;
  form->slots.items = ms_builder_put(builder, NULL, form->n_operands * sizeof(MsTableSlot));
  for (uint32_t i = 0; i < form->n_operands; i++) {
    MsTableSlot *slot = MS_BUILDER_AT(builder, MsTableSlot, form->slots.items) + i;
    read_slot(builder, form, slot);
    if (slot->name != MS_OPNAME_NONE)
      form->named[slot->name] = i + 1;
  }
}

void ms_builder_amdgpu_finish(MsTableBuilder *builder) {
  g_autoptr(GArray) spans = g_array_new(false, false, sizeof(MsTableSpan));
  for (uint32_t i = 0; i < builder->registers.entries->len; i++) {
    MsRef ref = g_array_index(builder->registers.entries, MsRef, i);
    const MsTableRegister *reg = MS_BUILDER_AT(builder, MsTableRegister, ref);
    const uint16_t *units = MS_BUILDER_AT(builder, uint16_t, reg->units.items);
    uint32_t count = reg->units.count;
    if (count == 0 || count > MAX_REGISTER_BITS / 16 || units[count - 1] != units[0] + count - 1) {
      ms_builder_fail(builder, builder->line, _("an AMDGPU register's units must be consecutive"));
      return;
    }
    MsTableSpan span = {units[0], count, reg->number};
    g_array_append_val(spans, span);
  }
  if (builder->processors.entries->len == 0)
    ms_builder_fail(builder, builder->line, _("the table has no AMDGPU processor"));
  g_array_sort(spans, ms_table_compare_spans);
  builder->arch.symbols = ms_builder_put_array(builder, builder->symbols);
  builder->arch.spans = ms_builder_put_array(builder, spans);
}
