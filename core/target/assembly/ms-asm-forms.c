#include "target/assembly/ms-asm-forms.h"

#include "target/ms-table.h"

MsAsmRegister ms_asm_find_register(const MsArch *arch, const char *name, size_t length) {
  const MsTableName *found = ms_index_find(&arch->names, name, length);
  return found ? (MsAsmRegister){found->reg, (char)found->family} : (MsAsmRegister){0};
}

/* Of a register's several names, the last is the one that llc prints: `s0` after `fp`. */
const char *ms_asm_register_name(const MsArch *arch, MsPhysReg reg) {
  const char *own = ms_arch_register_name(arch, reg);
  const MsRef *names = ms_table_at(arch->names.entries.items);
  for (uint32_t i = arch->names.entries.count; i-- > 0;) {
    const MsTableName *name = ms_table_at(names[i]);
    if (name->reg == reg && g_strcmp0(ms_table_at(name->entry.name), own) != 0)
      return ms_table_at(name->entry.name);
  }
  return own;
}

MsAsmForms ms_asm_find_forms(const MsArch *arch, MsAsmSyntax syntax, const char *mnemonic,
                             size_t length) {
  const MsIndex *index = syntax == MS_ASM_SYNTAX_INTEL ? &arch->intel_mnemonics : &arch->mnemonics;
  const MsTableMnemonic *found = ms_index_find(index, mnemonic, length);
  return (MsAsmForms){found ? found->first : 0};
}

bool ms_asm_next_form(MsAsmForms *forms, MsAsmForm *form) {
  const MsTableSpelling *spelling = ms_table_at(forms->next);
  if (!spelling)
    return false;
  const MsTableFields *fields = ms_table_at(spelling->fields);
  forms->next = spelling->next;
  *form = (MsAsmForm){
      .opcode = ms_table_at(spelling->opcode),
      .kinds = ms_table_at(fields->kinds),
      .roles = ms_table_at(fields->roles),
      .marks = fields->marks,
      .reach = fields->reach,
      .n_defs = fields->implicit_defs.count,
      .n_uses = fields->implicit_uses.count,
      .defs = ms_table_at(fields->implicit_defs.items),
      .uses = ms_table_at(fields->implicit_uses.items),
  };
  return true;
}
