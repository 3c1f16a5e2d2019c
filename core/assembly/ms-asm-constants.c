/* A function's constants: the data that its rows name. */
#include "assembly/ms-asm-private.h"

static int compare_lines(const void *left, const void *right) {
  const MsAsmConstant *a = left, *b = right;
  return (a->line > b->line) - (a->line < b->line);
}

static void find_named(const MsAsmData *data, const MsInstr *row, GHashTable *named) {
  for (const MsOperand *op = row->operands; op < row->operands + row->n_operands; op++) {
    MsSlice rest = {op->text, op->kind == MS_OPERAND_SYMBOL ? strlen(op->text) : 0};
    for (const MsAsmConstant *found; (found = ms_asm_data_take_named(data, &rest));)
      g_hash_table_add(named, (void *)found);
  }
}

void ms_asm_add_constants(MsAsmReader *reader) {
  const MsAsmData *data = reader->text->data;
  if (!data)
    return;
  g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
  for (uint32_t r = 0; r < reader->rows->len; r++)
    find_named(data, reader->rows->pdata[r], named);
  for (uint32_t i = 0; i < reader->jump_tables->len; i++) {
    const char *label = reader->jump_tables->pdata[i];
    g_hash_table_remove(named, ms_asm_data_take_named(data, &(MsSlice){label, strlen(label)}));
  }
  g_autoptr(GList) constants = g_list_sort(g_hash_table_get_keys(named), compare_lines);
  uint32_t number = 0;
  for (const GList *at = constants; at; at = at->next) {
    MsObject object = {.kind = MS_OBJECT_CONSTANT,
                       .number = number++,
                       .value = ((const MsAsmConstant *)at->data)->value};
    g_array_append_val(reader->objects, object);
  }
}
