/* Compiles the lines of the table that every back end has. */
#include "target/ms-table-builder.h"
#include "target/pools/ms-pool-table.h"

#include <glib/gi18n-lib.h>

enum {
  MAX_TUPLE = 64
};

/* In the order of MsOpcodeFlags. */
static const char *const flag_names[] = {
    "branch",     "indirect", "barrier",    "terminator", "return",   "call",     "load",
    "store",      "effects",  "commutable", "variadic",   "move-reg", "move-imm", "compare",
    "convergent", "meta",     "debug",      "phi",        NULL,
};

uint32_t ms_builder_opcode_flags(MsTableBuilder *builder) {
  return (uint32_t)ms_builder_flags(builder, flag_names);
}

MsList ms_builder_registers(MsTableBuilder *builder) {
  g_autoptr(GArray) regs = g_array_new(false, false, sizeof(MsPhysReg));
  for (MsTableWord list = ms_builder_list(builder); list.length > 0 && !builder->error;) {
    MsRef ref = ms_builder_find(builder, &builder->registers, ms_word_split(&list, ','));
    g_array_append_val(regs, MS_BUILDER_AT(builder, MsTableRegister, ref)->number);
  }
  return ms_builder_put_array(builder, regs);
}

static void init_index(MsPendingIndex *index) {
  index->entries = g_array_new(false, false, sizeof(MsRef));
  index->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void free_index(MsPendingIndex *index) {
  g_array_unref(index->entries);
  g_hash_table_unref(index->by_name);
}

static void empty_index(MsPendingIndex *index) {
  free_index(index);
  init_index(index);
}

/* Leaves out the opcodes, since the generic ones carry over from one back end to the next. */
static void for_each_arch_index(MsTableBuilder *builder, void (*apply)(MsPendingIndex *)) {
  apply(&builder->registers);
  apply(&builder->classes);
  apply(&builder->pool_classes);
  apply(&builder->choices);
  apply(&builder->subregs);
  apply(&builder->features);
  apply(&builder->processors);
  apply(&builder->names);
  apply(&builder->mnemonics);
  apply(&builder->intel_mnemonics);
}

static void finish_arch(MsTableBuilder *builder) {
  if (!builder->arch_ref)
    return;
  MsArch *arch = &builder->arch;
  arch->entry = *MS_BUILDER_AT(builder, MsTableEntry, builder->arch_ref);
  if (builder->arch_ref == MS_BUILDER_AT(builder, MsTableHeader, 0)->amdgpu)
    ms_builder_amdgpu_finish(builder);
  arch->opcodes = ms_builder_put_index(builder, &builder->opcodes);
  arch->registers = ms_builder_put_index(builder, &builder->registers);
  arch->classes = ms_builder_put_index(builder, &builder->classes);
  arch->pool_classes = ms_builder_put_index(builder, &builder->pool_classes);
  arch->subregs = ms_builder_put_index(builder, &builder->subregs);
  arch->features = ms_builder_put_index(builder, &builder->features);
  arch->processors = ms_builder_put_index(builder, &builder->processors);
  arch->names = ms_builder_put_index(builder, &builder->names);
  arch->mnemonics = ms_builder_put_index(builder, &builder->mnemonics);
  arch->intel_mnemonics = ms_builder_put_index(builder, &builder->intel_mnemonics);
  *MS_BUILDER_AT(builder, MsArch, builder->arch_ref) = *arch;

  if (builder->arches.entries->len == 1)
    builder->n_generic = builder->opcodes.entries->len;
  g_array_set_size(builder->opcodes.entries, builder->n_generic);
  g_hash_table_remove_all(builder->opcodes.by_name);
  for_each_arch_index(builder, empty_index);
}

static void read_arch(MsTableBuilder *builder) {
  finish_arch(builder);
  MsTableWord name = ms_builder_word(builder);
  builder->arch = (MsArch){.triple = ms_builder_put_text(builder, ms_builder_word(builder))};
  builder->arch_ref = ms_builder_add(builder, &builder->arches, name, NULL, sizeof(MsArch));
  builder->form = builder->fields = 0;
  builder->is_intel = false;
  if (ms_word_is(name, "AMDGPU"))
    MS_BUILDER_AT(builder, MsTableHeader, 0)->amdgpu = builder->arch_ref;

  g_autoptr(GArray) prefixes = g_array_new(false, false, sizeof(MsRef));
  while (ms_builder_has_word(builder)) {
    MsRef prefix = ms_builder_put_text(builder, ms_builder_word(builder));
    g_array_append_val(prefixes, prefix);
  }
  builder->arch.prefixes = ms_builder_put_array(builder, prefixes);
}

/* "vgpr4..6" stands for vgpr4_vgpr5_vgpr6. */
static GString *expand_register_name(MsTableBuilder *builder, MsTableWord word) {
  MsTableWord last_text = word;
  MsTableWord first_name = ms_word_split(&last_text, '.');
  GString *name = g_string_new_len(first_name.text, (gssize)first_name.length);
  if (first_name.length == word.length)
    return name;

  ms_word_split(&last_text, '.');
  size_t stem = strcspn(name->str, "0123456789");
  MsTableWord first_text = {first_name.text + stem, first_name.length - stem};
  uint32_t first = ms_builder_number(builder, first_text, UINT16_MAX);
  uint32_t last = ms_builder_number(builder, last_text, first + MAX_TUPLE);
  for (uint32_t n = first + 1; n <= last; n++)
    g_string_append_printf(name, "_%.*s%u", (int)stem, word.text, n);
  return name;
}

static void read_register(MsTableBuilder *builder) {
  g_autoptr(GString) name = expand_register_name(builder, ms_builder_word(builder));
  g_autoptr(GArray) units = ms_builder_ranges(builder, UINT16_MAX);
  MsTableRegister reg = {
      .number = builder->registers.entries->len + 1,
      .units = ms_builder_put_array(builder, units),
  };
  if (reg.number >= UINT16_MAX)
    ms_builder_fail(builder, builder->line, _("there are too many registers"));
  if (units->len > 0)
    builder->arch.n_units =
        MAX(builder->arch.n_units, g_array_index(units, uint16_t, units->len - 1) + 1U);
  ms_builder_add(builder, &builder->registers, (MsTableWord){name->str, name->len}, &reg,
                 sizeof reg);
}

static void read_reserved(MsTableBuilder *builder) {
  g_autoptr(GArray) always = ms_builder_ranges(builder, UINT16_MAX);
  g_autoptr(GArray) of_frame = ms_builder_ranges(builder, UINT16_MAX);
  builder->arch.reserved_units = ms_builder_put_array(builder, always);
  builder->arch.frame_units = ms_builder_put_array(builder, of_frame);
}

static void read_form(MsTableBuilder *builder) {
  MsTableForm form;
  memset(&form, 0, sizeof form); /* Padding too, so that builds are reproducible. */
  form.flags = ms_builder_opcode_flags(builder);
  MsTableWord n_defs = ms_builder_word(builder);
  form.n_operands = ms_builder_number(builder, ms_builder_word(builder), UINT16_MAX);
  form.n_defs = ms_builder_number(builder, n_defs, form.n_operands + 1);
  if (ms_builder_has_word(builder))
    ms_builder_amdgpu_form(builder, &form);
  builder->form = ms_builder_put(builder, &form, sizeof form);
}

static void read_opcode(MsTableBuilder *builder) {
  MsTableWord name = ms_builder_word(builder);
  MsOpcode opcode = {.form = builder->form, .families = UINT32_MAX};
  if (!builder->form)
    ms_builder_fail(builder, name, _("an opcode must follow a form"));
  if (ms_builder_has_word(builder)) {
    g_autoptr(GArray) families = ms_builder_ranges(builder, MS_TABLE_MAX_FAMILIES);
    opcode.families = 0;
    for (uint32_t i = 0; i < families->len; i++)
      opcode.families |= 1U << g_array_index(families, uint16_t, i);
  }
  ms_builder_add(builder, &builder->opcodes, name, &opcode, sizeof opcode);
}

static void read_line(MsTableBuilder *builder) {
  MsTableWord keyword = ms_word_split(&builder->line, ' ');
  if (ms_word_is(keyword, "#"))
    return;
  if (ms_word_is(keyword, "arch"))
    read_arch(builder);
  else if (!builder->arch_ref)
    ms_builder_fail(builder, keyword, _("expected a line that begins with “arch”"));
  else if (keyword.length == 0)
    read_opcode(builder);
  else if (ms_word_is(keyword, "reg"))
    read_register(builder);
  else if (ms_word_is(keyword, "reserved"))
    read_reserved(builder);
  else if (ms_word_is(keyword, "form"))
    read_form(builder);
  else if (!ms_builder_pool_line(builder, keyword) && !ms_builder_asm_line(builder, keyword) &&
           !ms_builder_amdgpu_line(builder, keyword))
    ms_builder_fail(builder, keyword, _("unknown keyword"));
  if (ms_builder_has_word(builder))
    ms_builder_fail(builder, builder->line, _("expected the end of the line"));
}

static void read_heading(MsTableBuilder *builder) {
  if (!ms_word_is(ms_word_split(&builder->line, ' '), "mirscope-table") ||
      !ms_word_is(ms_word_split(&builder->line, ' '), "1"))
    ms_builder_fail(builder, builder->source,
                    _("this is not a target table for this version of Mirscope"));
  MsRef version = ms_builder_put_text(builder, ms_builder_word(builder));
  MS_BUILDER_AT(builder, MsTableHeader, 0)->version = version;
}

static void read_table(MsTableBuilder *builder) {
  MsTableWord rest = builder->source;
  const char *invalid;
  if (!g_utf8_validate_len(rest.text, rest.length, &invalid))
    ms_builder_fail(builder, (MsTableWord){invalid, 0}, _("a target table must be text"));
  builder->line = ms_word_split(&rest, '\n');
  ms_builder_put(builder, NULL, sizeof(MsTableHeader));
  read_heading(builder);

  while (!builder->error) {
    if (rest.length == 0)
      ms_builder_fail(builder, rest, _("the table is cut short"));
    builder->line = ms_word_split(&rest, '\n');
    if (ms_word_is(builder->line, "end"))
      break;
    read_line(builder);
  }
  finish_arch(builder);
  if (!MS_BUILDER_AT(builder, MsTableHeader, 0)->amdgpu)
    ms_builder_fail(builder, builder->line, _("the table has no AMDGPU back end"));
  MsIndex arches = ms_builder_put_index(builder, &builder->arches);
  MS_BUILDER_AT(builder, MsTableHeader, 0)->arches = arches;
}

GBytes *ms_table_compile(const char *file, GBytes *text, GError **error) {
  MsTableBuilder builder = {.file = file, .block = g_byte_array_new()};
  builder.source.text = g_bytes_get_data(text, &builder.source.length);
  if (!builder.source.text)
    builder.source.text = "";
  builder.symbols = g_array_new(false, false, sizeof(MsSymbol));
  init_index(&builder.arches);
  init_index(&builder.opcodes);
  for_each_arch_index(&builder, init_index);

  read_table(&builder);

  g_array_unref(builder.symbols);
  free_index(&builder.arches);
  free_index(&builder.opcodes);
  for_each_arch_index(&builder, free_index);
  g_autoptr(GBytes) table = g_byte_array_free_to_bytes(builder.block);
  if (builder.error) {
    g_propagate_error(error, builder.error);
    return NULL;
  }
  return g_steal_pointer(&table);
}
