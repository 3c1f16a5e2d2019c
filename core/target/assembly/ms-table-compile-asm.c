/* Compiles the lines of the table that tell how assembly is spelt. */
#include "target/ms-table-builder.h"

#include <glib/gi18n-lib.h>

/* In the order of MsAsmReach. */
static const char *const reach_names[] = {"exact", "paired", "inexact", NULL};

static void read_name(MsTableBuilder *builder) {
  MsTableWord spelling = ms_builder_word(builder);
  MsTableName name = {
      .reg =
          ms_builder_number(builder, ms_builder_word(builder), builder->registers.entries->len + 1),
  };
  MsTableWord family = ms_builder_word(builder);
  if (family.length != 1 || !g_ascii_isupper(*family.text))
    ms_builder_fail(builder, family, _("unknown keyword"));
  else
    name.family = (uint8_t)*family.text;
  ms_builder_add(builder, &builder->names, spelling, &name, sizeof name);
}

static void read_fields(MsTableBuilder *builder) {
  MsTableWord kinds = ms_builder_list(builder);
  MsTableFields fields = {.marks =
                              ms_builder_number(builder, ms_builder_word(builder), UINT16_MAX)};
  MsTableWord roles = ms_builder_list(builder);
  if (roles.length != 2 * kinds.length)
    ms_builder_fail(builder, roles, _("expected two roles for each field"));
  fields.kinds = ms_builder_put_text(builder, kinds);
  fields.roles = ms_builder_put_text(builder, roles);
  builder->asm_flags = ms_builder_opcode_flags(builder);
  fields.implicit_defs = ms_builder_registers(builder);
  fields.implicit_uses = ms_builder_registers(builder);
  if (ms_builder_has_word(builder))
    fields.reach = ms_builder_keyword(builder, ms_builder_word(builder), reach_names);
  builder->fields = ms_builder_put(builder, &fields, sizeof fields);
}

/* The opcode itself, or a copy that no index has. */
static MsRef opcode_with_flags(MsTableBuilder *builder, MsRef ref, uint32_t flags) {
  MsOpcode opcode = *MS_BUILDER_AT(builder, MsOpcode, ref);
  MsTableForm form;
  memcpy(&form, MS_BUILDER_AT(builder, MsTableForm, opcode.form), sizeof form);
  if (form.flags == flags)
    return ref;
  form.flags = flags;
  opcode.form = ms_builder_put(builder, &form, sizeof form);
  return ms_builder_put(builder, &opcode, sizeof opcode);
}

static void read_spelling(MsTableBuilder *builder) {
  MsPendingIndex *index = builder->is_intel ? &builder->intel_mnemonics : &builder->mnemonics;
  MsTableWord word = ms_builder_word(builder);
  MsRef opcode = ms_builder_find(builder, &builder->opcodes, ms_builder_word(builder));
  if (!builder->fields)
    ms_builder_fail(builder, word, _("a mnemonic must follow its fields"));
  if (builder->error)
    return;
  g_autofree char *key = g_strndup(word.text, word.length);
  MsRef mnemonic = GPOINTER_TO_UINT(g_hash_table_lookup(index->by_name, key));
  if (!mnemonic)
    mnemonic = ms_builder_add(builder, index, word, NULL, sizeof(MsTableMnemonic));
  MsTableSpelling spelling = {.next = MS_BUILDER_AT(builder, MsTableMnemonic, mnemonic)->first,
                              .fields = builder->fields};
  spelling.opcode = opcode_with_flags(builder, opcode, builder->asm_flags);
  MsRef first = ms_builder_put(builder, &spelling, sizeof spelling);
  MS_BUILDER_AT(builder, MsTableMnemonic, mnemonic)->first = first;
}

bool ms_builder_asm_line(MsTableBuilder *builder, MsTableWord keyword) {
  if (ms_word_is(keyword, "as"))
    read_spelling(builder);
  else if (ms_word_is(keyword, "fields"))
    read_fields(builder);
  else if (ms_word_is(keyword, "name"))
    read_name(builder);
  else if (ms_word_is(keyword, "intel"))
    builder->is_intel = true;
  else
    return false;
  return true;
}
